package netfile

import (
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
