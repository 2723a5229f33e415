package table

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
)

// An Entry is all that a command says about one network: a line of JSON, a row
// of CSV, or a column of a table.
type Entry struct {
	// Title heads the entry's column when there are several.
	Title string
	// Facts come before the statistics: the file, the seed, what was dropped.
	Facts  []Fact
	Result *measure.Result
	// Intervals holds the low and high ends for some statistics, by name.
	Intervals map[string][2]float64
	// Null compares some statistics with those of rewired copies.
	Null []measure.Significance
	// Bins puts every point of a distribution in tables. JSON always has them.
	Bins bool
}

// A Fact is a named piece of text or number.
type Fact struct {
	Name, Text string
	IsNumber   bool // Text is a JSON number, or "" for null
}

// Text returns a fact that is text.
func Text(name, value string) Fact { return Fact{Name: name, Text: value} }

// Number returns a fact that is a number.
func Number(name string, x float64) Fact { return Fact{name, exact(x), true} }

// Seed returns the fact "seed", with every digit.
func Seed(seed uint64) Fact { return Fact{"seed", strconv.FormatUint(seed, 10), true} }

// exact writes every digit of x, and nothing if it is not finite.
func exact(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	return text.Exact(x)
}

// facts returns the entry's facts and its view. A statistic hides a fact of the same name.
func (e Entry) facts() []Fact {
	if e.Result == nil {
		return e.Facts
	}
	facts := slices.Clone(e.Facts)
	if e.Result.View != "" {
		facts = slices.DeleteFunc(facts, func(f Fact) bool { return f.Name == "view" })
		facts = append(facts, Text("view", string(e.Result.View)))
	}
	return slices.DeleteFunc(facts, func(f Fact) bool {
		_, hidden := e.Result.Get(f.Name)
		return hidden
	})
}

func (e Entry) values() []measure.Value {
	if e.Result == nil {
		return nil
	}
	return e.Result.Values
}

// A grid gathers named cells from several entries, which need not have the same names.
type grid struct {
	names   []string
	cells   map[string][]string // by name, then by entry
	entries int
	last    int // how many names come up to and with the one last set
}

func newGrid(entries int) *grid { return &grid{cells: map[string][]string{}, entries: entries} }

// set fills a cell. A new name goes after the one last set, which keeps each entry's order.
func (g *grid) set(name string, entry int, cell string) {
	switch {
	case g.cells[name] == nil:
		g.cells[name] = make([]string, g.entries)
		g.names = slices.Insert(g.names, g.last, name)
		g.last++
	case g.last < len(g.names) && g.names[g.last] == name:
		g.last++
	default:
		g.last = slices.Index(g.names, name) + 1
	}
	g.cells[name][entry] = cell
}

// binsOf lists in ascending order every X of the named distribution in the
// entries that show their bins.
func binsOf(entries []Entry, name string) []float64 {
	var xs []float64
	for _, e := range entries {
		if e.Bins && e.Result != nil {
			v, _ := e.Result.Get(name)
			for _, bin := range v.Bins {
				xs = append(xs, bin.X)
			}
		}
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// binAt writes the distribution's Y at x, or nothing if it has none there.
func binAt(v measure.Value, x float64, write func(float64) string) string {
	i, found := slices.BinarySearchFunc(v.Bins, x, func(b measure.Bin, x float64) int { return cmp.Compare(b.X, x) })
	if !found {
		return ""
	}
	return write(v.Bins[i].Y)
}
