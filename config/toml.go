package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// An entry is a key of a TOML document with its value. The decoder alone would
// not do, since it keeps neither lines nor order.
type entry struct {
	path []string
	line int
	value
}

// A value is a scalar as text, or an array.
type value struct {
	text    string
	isArray bool
	items   []value
}

// entries lists a document's keys in order, in lower case and with hyphens for underscores.
func entries(file, source string) ([]entry, error) {
	if err := toml.Unmarshal([]byte(source), &struct{}{}); err != nil {
		return nil, syntaxError(file, source, err)
	}
	w := walker{file: file, source: source, line: 1}
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(source)); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind != unstable.KeyValue {
			table = w.path(nil, node)
		} else if err := w.add(table, node); err != nil {
			return nil, err
		}
	}
	return w.entries, parser.Error()
}

func syntaxError(file, source string, err error) error {
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	at, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return &Error{File: file, Err: errors.New("not valid TOML: " + reason)}
	}
	line, column := at.Position()
	advice := "write key = value, with text in quotes and a point in decimals"
	// The decoder names only the first byte of a curly quote or a no-break space.
	if lines := strings.SplitN(source, "\n", line+1); line <= len(lines) && column <= len(lines[line-1]) {
		if r, size := utf8.DecodeRuneInString(lines[line-1][column-1:]); size > 1 {
			reason, advice = fmt.Sprintf("unexpected character %#U", r), "type it again as a plain space, quote or minus sign"
		}
	}
	return &Error{file, line, fmt.Errorf("not valid TOML: %s; %s", reason, advice)}
}

type walker struct {
	file, source string
	offset, line int // of the last key seen
	entries      []entry
}

// path returns the node's key within a table, and moves to its line.
func (w *walker) path(table []string, node *unstable.Node) []string {
	path := slices.Clone(table)
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		path = append(path, strings.ReplaceAll(strings.ToLower(string(key.Data)), "_", "-"))
		w.line += strings.Count(w.source[w.offset:key.Raw.Offset], "\n")
		w.offset = int(key.Raw.Offset)
	}
	return path
}

func (w *walker) add(table []string, node *unstable.Node) error {
	path := w.path(table, node)
	if len(path) > 3 {
		return &Error{w.file, w.line, errors.New("the key is nested too deeply")}
	}
	if node.Value().Kind == unstable.InlineTable {
		for children := node.Value().Children(); children.Next(); {
			if err := w.add(path, children.Node()); err != nil {
				return err
			}
		}
		return nil
	}
	v, err := valueOf(node.Value())
	if err != nil {
		return &Error{w.file, w.line, err}
	}
	w.entries = append(w.entries, entry{path, w.line, v})
	return nil
}

func valueOf(node *unstable.Node) (value, error) {
	switch node.Kind {
	case unstable.InlineTable:
		return value{}, errors.New("a list cannot hold a table")
	case unstable.Integer, unstable.Float:
		return value{text: strings.ReplaceAll(string(node.Data), "_", "")}, nil
	case unstable.Array:
		v := value{isArray: true}
		for children := node.Children(); children.Next(); {
			item, err := valueOf(children.Node())
			if err != nil {
				return v, err
			}
			v.items = append(v.items, item)
		}
		return v, nil
	}
	return value{text: string(node.Data)}, nil
}

// scalar returns a value that must not be an array.
func (v value) scalar() (string, error) {
	if v.isArray {
		return "", errors.New("give one value, not a list; lists to sweep over go under [grid]")
	}
	return v.text, nil
}

// list returns an array's items, or a scalar as a list of one.
func (v value) list() []value {
	if v.isArray {
		return v.items
	}
	return []value{v}
}

// texts returns a list of scalars.
func (v value) texts() ([]string, error) {
	var texts []string
	for _, item := range v.list() {
		if item.isArray {
			return nil, errors.New("give a list of values, not a list of lists")
		}
		texts = append(texts, item.text)
	}
	return texts, nil
}
