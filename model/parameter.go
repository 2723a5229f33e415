package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/internal/text"
)

// Auto is the default of a number that the model works out from the others.
const Auto = -1

// A Kind is the sort of value that a parameter takes.
type Kind string

// The kinds of parameter.
const (
	KindReal        Kind = "real"
	KindInteger     Kind = "integer"
	KindProbability Kind = "probability" // a model's probabilities sum to 1
	KindBool        Kind = "bool"
	KindChoice      Kind = "choice"
	KindText        Kind = "text"
	KindList        Kind = "list"    // its flag may be repeated
	KindWords       Kind = "words"   // a list of words over the parameter "alphabet"
	KindLines       Kind = "lines"   // a list that users give as a file; the lines are stored, not the path
	KindNetwork     Kind = "network" // the path of the network that the caller passes as [Run.From]
)

// A Parameter declares one of a model's settings and binds it to a field. Its
// flag, TOML key, validation, place in a fit, form and reference entry all come from here.
type Parameter struct {
	Name, Help string
	Kind       Kind
	// Min and Max bound a number, inclusively.
	Min, Max float64
	// Choices are the values of a choice.
	Choices []string
	// Derived says in words how the value is found when it is left at [Auto] or "".
	Derived string
	// Search is where a fit looks, and nil if a fit leaves the parameter alone.
	Search *Range

	replaces  []string
	inherited bool

	number *float64
	whole  *int
	truth  *bool
	text   *string
	list   *[]string
}

// A Range is the part of a parameter's values that a fit searches. It bounds a
// number, or the length of a word; the other kinds are searched whole.
type Range struct {
	Low, High float64
	Log       bool // search evenly in the logarithm
}

// Real declares a real number from low to high.
func Real(field *float64, name string, low, high float64, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: KindReal, Min: low, Max: high, number: field}
}

// Integer declares a whole number from low to high.
func Integer(field *int, name string, low, high int, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: KindInteger, Min: float64(low), Max: float64(high), whole: field}
}

// Probability declares one of the model's probabilities that sum to 1. Setting
// any of them sets the rest to 0.
func Probability(field *float64, name, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: KindProbability, Max: 1, number: field}
}

// Bool declares a switch.
func Bool(field *bool, name, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: KindBool, truth: field}
}

// Choice declares one of a few lower-case names.
func Choice(field *string, name string, choices []string, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: KindChoice, Choices: choices, text: field}
}

// Text declares a string of kind [KindText] or [KindNetwork].
func Text(field *string, name string, kind Kind, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: kind, text: field}
}

// List declares a list of kind [KindList], [KindWords] or [KindLines].
func List(field *[]string, name string, kind Kind, help string) Parameter {
	return Parameter{Name: name, Help: help, Kind: kind, list: field}
}

// Or lets the parameter be left to the model, and says how it is then found.
func (p Parameter) Or(derived string) Parameter { p.Derived = derived; return p }

// Replacing names the parameters that this one overrules. Setting it clears them
// from the preset and from lower layers of settings.
func (p Parameter) Replacing(names ...string) Parameter { p.replaces = names; return p }

// Inherited makes a number, switch or choice take the value that [Run.From] was made
// with, if the same model made it and no preset or setting gives another.
func (p Parameter) Inherited() Parameter { p.inherited = true; return p }

// Searched lets a fit vary the parameter evenly from low to high.
func (p Parameter) Searched(low, high float64) Parameter {
	p.Search = &Range{Low: low, High: high}
	return p
}

// SearchedLog lets a fit vary the parameter evenly in its logarithm.
func (p Parameter) SearchedLog(low, high float64) Parameter {
	p.Search = &Range{Low: low, High: high, Log: true}
	return p
}

// IsNumber reports whether the parameter holds a number.
func (p Parameter) IsNumber() bool { return p.number != nil || p.whole != nil }

// IsList reports whether the parameter holds a list.
func (p Parameter) IsList() bool { return p.list != nil }

// Value returns the bound field's value as [Settings] hold it, and "" if it is
// empty or left to the model.
func (p Parameter) Value() string {
	switch {
	case p.IsNumber() && p.Derived != "" && p.float() == Auto:
		return ""
	case p.IsNumber():
		return text.Exact(p.float())
	case p.truth != nil:
		return strconv.FormatBool(*p.truth)
	case p.list != nil:
		return strings.Join(*p.list, "\n")
	}
	return *p.text
}

// Literal writes one of the parameter's values, as [Settings] hold it, in the form
// that JSON and TOML share. A value of the wrong kind is written as a string.
func (p Parameter) Literal(value string) string {
	quote := func(s string) string {
		b, _ := json.Marshal(s) // a string cannot fail
		return strings.ReplaceAll(string(b), "\x7f", `\u007f`)
	}
	switch {
	case p.IsList() && value == "":
		return "[]"
	case p.IsList():
		items := strings.Split(value, "\n")
		for i, item := range items {
			items[i] = quote(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case p.IsNumber() && json.Valid([]byte(value)) && strings.Trim(value, "0123456789+-.eE") == "",
		p.Kind == KindBool && (value == "true" || value == "false"):
		return value
	}
	return quote(value)
}

func (p Parameter) float() float64 {
	if p.whole != nil {
		return float64(*p.whole)
	}
	return *p.number
}

// Set parses s into the bound field. The empty string clears the field.
func (p Parameter) Set(s string) error {
	if p.list != nil {
		*p.list = nil
		for line := range strings.Lines(s) {
			*p.list = append(*p.list, strings.TrimSpace(line))
		}
		return nil
	}
	s = strings.TrimSpace(s)
	switch {
	case p.IsNumber():
		return p.setNumber(s)
	case p.truth != nil:
		switch strings.ToLower(s) {
		case "true", "yes", "1":
			*p.truth = true
		case "false", "no", "0", "":
			*p.truth = false
		default:
			return fmt.Errorf("%q is neither true nor false", s)
		}
	case p.Kind == KindChoice:
		*p.text = strings.ToLower(s)
	default:
		*p.text = s
	}
	return p.check()
}

func (p Parameter) setNumber(s string) error {
	x := float64(Auto)
	if s != "" || p.Derived == "" {
		var err error
		if x, err = strconv.ParseFloat(s, 64); err != nil && !errors.Is(err, strconv.ErrRange) {
			return fmt.Errorf("%q is not a number; write it as 0.5, 2000 or 1e4", s)
		}
		if err := p.checkNumber(x); err != nil {
			return err
		}
	}
	if p.whole != nil {
		*p.whole = int(x)
	} else {
		*p.number = x
	}
	return nil
}

// check reports whether the bound field holds a valid value.
func (p Parameter) check() error {
	switch {
	case p.Derived != "" && p.Value() == "":
	case p.IsNumber():
		return p.checkNumber(p.float())
	case p.Kind == KindChoice && !slices.Contains(p.Choices, *p.text):
		return text.Unknown("value", *p.text, p.Choices)
	}
	return nil
}

func (p Parameter) checkNumber(x float64) error {
	switch {
	case math.IsNaN(x):
		return errors.New("NaN is not a number")
	case x < p.Min || x > p.Max:
		return fmt.Errorf("%s is out of range; give a value from %s to %s", text.Exact(x), text.Exact(p.Min), text.Exact(p.Max))
	case p.whole != nil && x != math.Trunc(x):
		return fmt.Errorf("%s is not a whole number", text.Exact(x))
	}
	return nil
}

// A ParameterError says that a run was asked for wrongly, as opposed to having failed.
type ParameterError struct {
	Name string // the parameter most to blame
	Err  error
}

func (e *ParameterError) Error() string { return e.Name + ": " + e.Err.Error() }
func (e *ParameterError) Unwrap() error { return e.Err }

// Invalid returns a [ParameterError] for the named parameter.
func Invalid(name, format string, args ...any) error {
	return &ParameterError{name, fmt.Errorf(format, args...)}
}
