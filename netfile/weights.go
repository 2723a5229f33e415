package netfile

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.org/plexus/graph"
)

// noWeight stands for the weight of an edge that has none.
func noWeight() float64 { return math.NaN() }

// weighing counts the edges that came with a weight, and those without one that Options.MinWeight left out.
type weighing struct{ weighted, unweighted int }

// weigh reports whether the next edge passes Options.MinWeight, and if so stores its weight.
func (b *builder) weigh(weight float64) bool {
	least := b.options.MinWeight
	passes := least == nil || weight >= *least
	if !passes {
		b.summary.BelowWeight++
	}
	if math.IsNaN(weight) {
		if !passes {
			b.unweighted++
		}
		return passes
	}
	if b.weighted++; passes && !b.options.SkipWeights {
		for len(b.weights) < b.nextEdge() {
			b.weights = append(grown(b.weights, 1), noWeight())
		}
		b.weights = append(grown(b.weights, 1), weight)
	}
	return passes
}

// checkWeights refuses a MinWeight that had nothing to act on, or left nothing.
func (b *builder) checkWeights() error {
	switch {
	case b.options.MinWeight == nil:
	case b.weighted == 0:
		return errors.New("--min-weight needs weights, and the edges have none")
	case len(b.edges) == 0:
		return fmt.Errorf("no edge has a weight of %v or more; lower --min-weight", *b.options.MinWeight)
	case b.unweighted > 0:
		b.note("--min-weight left out %s with no weight", count(b.unweighted, "edge"))
	}
	return nil
}

// graphWeights returns the weights of g's edges, or nil if they say nothing: none differs
// from 1, or they are a trace's confidences. An edge that was listed more than once
// has its largest weight, which is also the one that decides Options.MinWeight.
func (b *builder) graphWeights(g *graph.Graph) []float64 {
	if g.Edges() == 0 || !slices.ContainsFunc(b.weights, func(w float64) bool { return w < 1 || w > 1 }) ||
		b.properties.ours() && slices.Equal(b.weights, b.confidence) {
		return nil
	}
	weights, index, differing := slices.Repeat([]float64{noWeight()}, g.Edges()), g.EdgeIndex(), 0
	for e, w := range b.weights {
		if i := index(b.edges[e].U, b.edges[e].V); i >= 0 {
			if w < weights[i] || w > weights[i] {
				differing++
			}
			if w > weights[i] || math.IsNaN(weights[i]) {
				weights[i] = w
			}
		}
	}
	if differing > 0 {
		b.note("%s had another weight than the edge that it repeats; each edge has its largest", count(differing, "duplicate"))
	}
	return weights
}

// planWeights settles the column of weights. Where no heading names it, it is the only other column
// of numbers; whole numbers under a heading count only if the user asks for weights.
func (t *edgeTable) planWeights(o *Options) error {
	asked := o.MinWeight != nil
	words := t.layout.weightTag == "" && t.has(t.weight, isText) && !t.has(t.weight, isNumber) // such as high and low
	if !asked && (o.SkipWeights || words) {
		t.weight = -1
		return nil
	}
	if t.weight >= 0 || t.layout.name != "" {
		return nil
	}
	var found []string
	for _, p := range t.profiles() {
		if bytes.HasPrefix(t.sample[0].cell(p.place), []byte("{")) {
			t.weight = p.place
			return nil
		}
		if p.numeric && p.place != t.source && p.place != t.target && !(p.counting && p.place == 0) && (asked || p.decimal || t.header == nil) {
			t.weight, found = p.place, append(found, t.columnName(p.place))
		}
	}
	if len(found) > 1 {
		if t.weight = -1; asked {
			return fmt.Errorf("--min-weight could mean columns %s; name one third in --columns %s,%s,WEIGHT", list(found), t.columnName(t.source), t.columnName(t.target))
		}
	}
	return nil
}

// weightScale returns what brings STRING's scores to run from 0 to 1, and brings the threshold there too.
func (t *edgeTable) weightScale(b *builder) float64 {
	if !t.layout.permille {
		return 1
	}
	if least := b.options.MinWeight; least != nil && *least > 1 {
		b.options.MinWeight = new(*least / 1000)
	}
	combined := findColumn(plainNames(t.header), t.layout.weight)
	if t.has(combined, func(cell []byte) bool { x, _ := parseNumber(cell); return x > 1 }) && !t.has(combined, isFraction) {
		return 1000
	}
	return 1
}

// weightOf returns a row's weight, and reports whether its cell holds a number or stands for none.
func (t *edgeTable) weightOf(r *row) (float64, bool) {
	cell := r.cell(t.weight)
	switch {
	case len(cell) == 0:
		return noWeight(), true
	case t.layout.weightTag != "":
		cell = numberAfter(cell, t.layout.weightTag)
	case cell[0] == '{':
		cell = numberAfter(bytes.Join(r.cells[t.weight:], nil), "'weight':")
	case isInfinite(cell) && cell[0] == '-':
		return -math.MaxFloat64, true
	case isInfinite(cell): // as −log p is where p is 0
		return math.MaxFloat64, true
	}
	if x, ok := parseNumber(cell); ok {
		return x, true
	}
	return noWeight(), isMissing(cell)
}

// numberAfter returns the number that follows a tag, as in "author score:high|intact-miscore:0.56", or nil.
func numberAfter(cell []byte, tag string) (number []byte) {
	if i := bytes.Index(cell, []byte("mi"+tag)); i >= 0 {
		cell = cell[i:]
	}
	_, cell, _ = bytes.Cut(cell, []byte(tag))
	if end := bytes.IndexAny(cell, "|(,}"); end >= 0 {
		cell = cell[:end]
	}
	if !isNumber(cell) {
		return nil
	}
	return cell
}
