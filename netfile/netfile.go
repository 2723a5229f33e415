// Package netfile reads and writes networks in the formats that biologists use.
//
// A file's format is told from its content, and from its name where content
// cannot tell. Every reader and writer streams, and stops with its context.
package netfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"example.org/plexus/internal/text"
	"example.org/plexus/planar"
)

// Limits on what is read. docs/formats.md states them.
const (
	maxToken   = 64 << 20 // bytes in a line, tag or string
	maxName    = 64 << 10 // bytes in a node's name
	maxDepth   = 200      // of nested JSON, XML and GML
	maxColumns = 1 << 20
	// A compressed file may unpack to freeUnpacked bytes, or to maxRatio times its size.
	freeUnpacked = 64 << 20
	maxRatio     = 200
	maxInMemory  = 1 << 30 // bytes in a workbook, or in a zip that comes as a stream
	// A file may declare freeNodes nodes, and nodesPerLine more for each of its lines.
	freeNodes    = 1_000_000
	nodesPerLine = 10
)

// A Header says whether a table's first row names its columns.
type Header string

// With HeaderAuto the table's content decides.
const (
	HeaderAuto Header = ""
	HeaderYes  Header = "yes"
	HeaderNo   Header = "no"
)

// Options settle how a file is read. The zero value suits nearly all files.
// Errors name an option by its flag in the plexus command.
type Options struct {
	// Format is one of [Formats], or empty to tell it from the file.
	Format string
	// Encoding names the text's encoding, such as "windows-1252". Without it the
	// text is UTF-8, or UTF-16 with a byte-order mark.
	Encoding string
	// Columns are the two columns of a table that hold an edge's ends, and
	// perhaps a third with its weight, by name or by number from 1.
	Columns []string
	Header  Header
	// Split is the character between the names in a cell that lists several, or "none"
	// to take each cell as one name. Without it, cells that seem to be lists are refused.
	Split string
	// Sheet names the sheet of a workbook.
	Sheet string
	// MinWeight, if set, keeps only the edges of at least that weight.
	MinWeight *float64
	// SkipWeights leaves the weights out of the network, which saves time and memory.
	SkipWeights bool
	// LargestComponent keeps only the connected part with the most nodes.
	LargestComponent bool
	// Positions is the path of a table of the nodes' positions. It makes the network planar.
	Positions string
	// Planar takes the positions in the file itself for a planar map.
	Planar bool
	// Box makes a planar network periodic. Each edge runs to the nearest image of its end.
	Box planar.Point
}

// Check refuses options that no file could satisfy.
func (o Options) Check() error {
	if o.Format != "" && !slices.Contains(Formats(), o.Format) {
		return fmt.Errorf("--format: %w", text.Unknown("format", o.Format, Formats()))
	}
	if _, err := htmlindex.Get(o.Encoding); o.Encoding != "" && err != nil {
		return fmt.Errorf("--encoding: %q is not known; common ones are windows-1252, macintosh and utf-16le", o.Encoding)
	}
	switch n := len(o.Columns); {
	case n == 1 || n > 3:
		return errors.New("--columns takes the two columns of names, and perhaps one of weights, as in --columns bait,prey")
	case o.Header != HeaderAuto && o.Header != HeaderYes && o.Header != HeaderNo:
		return fmt.Errorf("--header must be yes or no, not %q", o.Header)
	case o.Split != "none" && utf8.RuneCountInString(o.Split) > 1:
		return fmt.Errorf("--split takes one character, as in --split ';', or the word none; not %q", o.Split)
	case o.MinWeight != nil && !finite(*o.MinWeight):
		return fmt.Errorf("--min-weight must be a number, not %v", *o.MinWeight)
	case o.Box != planar.Point{} && !isSize(o.Box):
		return errors.New("--box takes a width and a height above 0, as in --box 100,80")
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func isSize(p planar.Point) bool { return p.X > 0 && p.Y > 0 && finite(p.X) && finite(p.Y) }

// A Summary says what was read.
type Summary struct {
	// Format is one of [Formats].
	Format string
	// Layout names a table's known arrangement of columns, such as "STRING".
	Layout string
	// Columns are the columns that were read from a table, and Header says
	// whether its first row named them.
	Columns []string
	Header  Header
	// Directed reports that the file gave directions, which were dropped.
	Directed bool
	// Unused names up to 20 of the columns and attributes that the network does not hold.
	Unused []string
	// SelfLoops and Duplicates count the edges left out to make the graph
	// simple, and BelowWeight those that Options.MinWeight left out.
	SelfLoops, Duplicates, BelowWeight int
	// Notes are what the user should know about the reading.
	Notes []string
}

// An Error is a fault in a file.
type Error struct {
	File string
	Line int // from 1, or 0 if the fault lies in no one line
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s: line %d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// errorAt returns a fault at a line. [inFile] adds the file.
func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Err: fmt.Errorf(format, args...)}
}

// inFile names the file in an error that names none yet.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	e, ok := errors.AsType[*Error](err)
	if !ok {
		return &Error{File: name, Err: err}
	}
	if e.File == "" {
		e.File = name
	}
	return e
}

// count writes a number with its noun, as in "1 edge" and "2 edges".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// list joins items as a sentence does.
func list(items []string) string {
	if n := len(items) - 1; n > 0 {
		return strings.Join(items[:n], ", ") + " and " + items[n]
	}
	return strings.Join(items, "")
}
