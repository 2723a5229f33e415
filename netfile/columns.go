package netfile

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"example.org/plexus/internal/text"
)

// An edgeTable is a table with its header, if it has one, and its columns found.
type edgeTable struct {
	*table
	header *row
	columns
	// doubtful is set if nothing yet shows whether the first row is a header or an edge.
	doubtful bool
	// guessed is set if neither a heading nor the user named the ends of the edges.
	guessed bool
	// floated is set if one column of ends has 7.0 where the other has 7.
	floated bool
	// numbered is set if the ends are whole numbers.
	numbered bool
	// edgeRows counts the rows with two names that have been read.
	edgeRows int
}

// findHeader takes off the titles and the header, and reports whether the header gave the columns.
func (t *edgeTable) findHeader(b *builder) (known bool) {
	o := &b.options
	if o.Header != HeaderNo {
		t.header = t.takeNamedHeader(func(header *row, below []row) bool {
			t.columns, known = knownColumns(header, below)
			return known || hasColumns(header, o.Columns)
		}, b)
		if t.header != nil {
			return known
		}
	}
	t.dropTitles(t.titles(), b)
	return false
}

// guessHeader takes off a header whose names are not known.
func (t *edgeTable) guessHeader(b *builder) {
	above := t.textAboveNumbers()
	switch first := &t.sample[0]; {
	case b.options.Header == HeaderNo:
	case above >= 0:
		t.dropTitles(above, b)
		t.header = t.takeHeader()
	case b.options.Header == HeaderYes, len(first.cell(0)) == 0 && first.filled() > 1: // above row numbers
		if t.setApart() && t.recurs(first)+t.recurs(&t.sample[1]) == 0 {
			t.dropTitles(1, b)
		}
		t.header = t.takeHeader()
	case isKind(first.cell(0)) && isKind(first.cell(1)) && t.recurs(first) == 0:
		t.header = t.takeHeader()
	default:
		t.doubtful = true
	}
}

// hasColumns reports whether a row holds each name that the user gave, of which there is at least one.
func hasColumns(header *row, wanted []string) (has bool) {
	for _, name := range wanted {
		if _, numbered := parseIndex([]byte(name)); !numbered {
			if has = columnNamed(header, name) >= 0; !has {
				break
			}
		}
	}
	return has
}

func columnNamed(header *row, name string) int {
	if header == nil {
		return -1
	}
	if i := slices.IndexFunc(header.cells, func(c []byte) bool { return string(c) == name }); i >= 0 || plainName([]byte(name)) == "" {
		return i
	}
	return slices.Index(plainNames(header), plainName([]byte(name)))
}

// chooseColumns finds the columns that the user gave.
func (t *edgeTable) chooseColumns(wanted []string) error {
	top := t.header
	if top == nil {
		top = &t.sample[0]
	}
	for i, name := range wanted {
		column := columnNamed(t.header, name)
		n, numbered := parseIndex([]byte(name))
		switch width := max(t.width, len(top.cells)); {
		case column >= 0:
		case numbered && n > t.margin && n <= t.margin+width:
			column = n - t.margin - 1
		case numbered:
			return errorAt(top.line, "--columns: there is no column %d; they run from %d to %d", n, t.margin+1, t.margin+width)
		default:
			var names []string
			for _, c := range top.cells[:min(len(top.cells), 50)] {
				names = append(names, fmt.Sprintf("%.60s", c))
			}
			return errorAt(top.line, "--columns: %w", text.Unknown("column", name, names))
		}
		*[]*int{&t.source, &t.target, &t.weight}[i] = column
	}
	if t.layout.joined = false; t.source == t.target {
		return errorAt(top.line, "--columns names one column twice; an edge's ends need two")
	}
	return nil
}

// A profile describes a column of the sample.
type profile struct {
	place            int
	values           map[string]bool
	numeric, decimal bool
	counting         bool // it numbers the rows
}

func (t *edgeTable) profiles() []profile {
	var profiles []profile
	for column := range min(max(t.width, 2), 16) {
		p := profile{place: column, values: map[string]bool{}, numeric: numeric(t.sample, column), counting: len(t.sample) > 2}
		for i := range t.sample {
			cell := t.sample[i].cell(column)
			if len(cell) > 0 {
				p.values[string(cell)] = true
			}
			x, _ := parseNumber(cell)
			first, _ := parseIndex(t.sample[0].cell(column))
			p.counting = p.counting && p.numeric && x == float64(first+i)
		}
		p.decimal = p.numeric && t.has(column, isFraction)
		unnamed := t.header != nil && column == 0 && len(t.header.cell(0)) == 0 && t.width > 2
		if len(p.values) > 0 && !unnamed {
			profiles = append(profiles, p)
		}
	}
	return profiles
}

// A pair is two columns that might hold the ends of the edges.
type pair struct {
	p, q profile
	// names counts their distinct values, and overlap is the share of those that are in both.
	names   int
	overlap float64
	// aliases is set if they are the same in most rows, as a name and its synonym are.
	aliases bool
}

func (t *edgeTable) pair(p, q profile) pair {
	shared, same := 0, 0
	for value := range p.values {
		if q.values[value] {
			shared++
		}
	}
	for i := range t.sample {
		if bytes.Equal(t.sample[i].cell(p.place), t.sample[i].cell(q.place)) {
			same++
		}
	}
	names := len(p.values) + len(q.values) - shared
	return pair{p, q, names, float64(shared) / float64(names), 10*same > 9*len(t.sample)}
}

// guessColumns finds the ends of the edges where no heading names them. They are
// the first two columns that can hold names, unless the cells speak for others.
// The sign of an edge's ends is that the same names turn up in both.
func (t *edgeTable) guessColumns(b *builder) error {
	t.source, t.target, t.guessed = 0, 1, true
	all := t.profiles()
	if t.width <= 2 {
		if t.weight == 0 || t.weight == 1 || len(all) == 2 && (all[0].decimal || all[1].decimal) && len(t.sample) > 2 {
			return t.askForColumns("one seems to hold weights or positions")
		}
		return nil
	}
	candidates := slices.DeleteFunc(all, func(p profile) bool { return p.decimal || p.place == t.weight })
	if len(candidates) < 2 {
		return t.askForColumns("fewer than two columns hold names")
	}
	first := t.pair(candidates[0], candidates[1])
	best := first
	for i, p := range candidates {
		for _, q := range candidates[i+1:] {
			// Few names for so many rows make two columns of categories.
			other := t.pair(p, q)
			if other.overlap > max(best.overlap, 0.1) && !other.aliases && p.numeric == q.numeric && other.names*other.names > 2*len(t.sample) {
				best = other
			}
		}
	}
	chosen, doubt := t.choose(first, best, candidates)
	if doubt != "" {
		return t.askForColumns(doubt)
	}
	if t.source, t.target = chosen.p.place, chosen.q.place; t.target != first.q.place {
		b.note("the edges were read from columns %s and %s, which share names; --columns chooses others", t.columnName(t.source), t.columnName(t.target))
	}
	return nil
}

// choose decides between the first pair and the one that shares most names, or says why it cannot.
func (t *edgeTable) choose(first, best pair, candidates []profile) (chosen pair, doubt string) {
	p, q, rows := first.p, first.q, len(t.sample)
	rival := best.overlap > first.overlap
	plain := t.header == nil && p.numeric && q.numeric // as most edge lists are
	varied, counts := 0, 0
	for _, c := range candidates {
		if !c.numeric && len(c.values) > 1 {
			varied++
		} else if c.numeric && t.pair(c, best.p).overlap > 0.1 {
			counts++
		}
	}
	// A serial number, a relation, or a number beside a name is no end of an edge.
	serial := (p.counting || rows > 5 && len(p.values) == rows) && best.p.place == q.place
	unlike := serial || p.numeric != q.numeric || 2*min(len(p.values), len(q.values)) < best.names
	switch {
	case p.numeric && q.numeric && t.width > 3 && rows > 3 && first.names <= 2:
		return first, "the first two hold so few values that this may be a matrix (--format matrix)"
	case plain && rival && p.counting && rows > 5 && 2*best.names < 3*max(len(best.p.values), len(best.q.values)) && best.p.place == 1:
		return first, "the first column may only number the rows"
	case plain && p.counting && len(candidates) > 3 && 10*len(q.values) < rows && t.pair(candidates[2], candidates[3]).overlap > 0.3:
		return first, "the first two may be a serial number and a type"
	case plain, first.overlap > 0 && !first.aliases && !(rival && p.counting):
		return first, ""
	case rival && !p.numeric && best.p.numeric && (counts > 2 || best.p.place != q.place):
		return first, "this seems to be a table of counts"
	case rival && (unlike && (p.numeric || q.numeric || !best.p.numeric) || first.aliases):
		return best, ""
	case rival:
		return first, "the first two share no names, and another two do"
	case first.aliases && rows > 2:
		return first, "the first two are the same"
	case !p.numeric && t.headsNodes(q.place):
		return first, ""
	case t.header != nil && rows > 3 && len(q.values) == 1:
		return first, "the second never changes"
	case varied >= 2 && (p.numeric != q.numeric || rows > 3 && len(q.values) == 1):
		return first, "the first two are unlike, and others hold names"
	}
	return first, ""
}

// headsNodes reports whether a column holds text under a heading such as "gene" or "Viral protein".
func (t *edgeTable) headsNodes(column int) bool {
	return t.header != nil && isKind(bytes.ReplaceAll(t.header.cell(column), []byte(" "), []byte("_"))) && !numeric(t.sample, column)
}

func (t *edgeTable) askForColumns(why string) error {
	line := t.sample[0].line
	if t.header != nil {
		line = t.header.line
	}
	return errorAt(line, "cannot tell which columns hold the ends of the edges, as %s; give them by name or number with --columns A,B", why)
}

// columnName returns a column's heading, or else its number.
func (t *edgeTable) columnName(column int) string {
	if t.header != nil && len(t.header.cell(column)) > 0 {
		return fmt.Sprintf("%.80s", t.header.cell(column))
	}
	return strconv.Itoa(t.margin + column + 1)
}
