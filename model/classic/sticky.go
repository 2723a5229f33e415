package classic

import (
	"cmp"
	"context"
	"slices"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
)

// StickyParams are the parameters of [Sticky].
type StickyParams struct {
	// From names the network that is passed as [model.Run.From].
	From string
}

// Sticky is Pržulj and Higham's stickiness model. Nodes of degrees j and k in a
// given network are joined with probability min(1, jk/2E). O(N log N + E).
var Sticky = model.Define(model.Definition[StickyParams]{
	Name:    "sticky",
	Summary: "Pairs joined by chance, in proportion to their degrees in a given network",
	Help: "Each node's stickiness is its degree in the given network, over the square root of the sum of all degrees. " +
		"Two nodes are joined with the product of their stickinesses as the probability, so degrees are kept on " +
		"average. Nodes keep their names.",
	Example:  "plexus generate sticky --from interactions.sif -o sticky.sif",
	Cite:     "N. Pržulj and D. J. Higham, Modelling protein–protein interaction networks via a stickiness index, J. R. Soc. Interface 3, 711 (2006)",
	Defaults: func() StickyParams { return StickyParams{} },
	Declare:  func(p *StickyParams) []model.Parameter { return []model.Parameter{fromParameter(&p.From)} },
	Complete: func(p *StickyParams) error { return checkFrom(p.From) },
	Build:    buildSticky,
})

// buildSticky takes partners in order of falling degree. The last probability
// then bounds the rest, so it can leap over most pairs (Miller and Hagberg, 2011).
func buildSticky(ctx context.Context, _ StickyParams, run model.Run) (*model.Result, error) {
	g, rng := run.From.Graph, run.Rand()
	if err := checkMemoryBeside(g, 8*float64(g.Nodes())); err != nil {
		return nil, err
	}
	type sticker struct{ node, degree int32 }
	order := make([]sticker, 0, g.Nodes())
	for v := range int32(g.Nodes()) {
		if g.Degree(v) > 0 {
			order = append(order, sticker{v, int32(g.Degree(v))})
		}
	}
	slices.SortFunc(order, func(a, b sticker) int { return cmp.Or(int(b.degree-a.degree), int(a.node-b.node)) })
	edges := make([]graph.Edge, 0, int(generous(float64(g.Edges()))))
	pacer := pace.Unstaged(ctx, run, len(order))
	for i, u := range order {
		share, bound, scale := float64(u.degree)/float64(2*g.Edges()), 1.0, 0.0
		for j := i + 1; j < len(order); j += 1 + leap(rng, scale) {
			chance := min(1, share*float64(order[j].degree))
			if chance == bound || rng.Float64()*bound < chance {
				edges = append(edges, graph.Edge{U: u.node, V: order[j].node})
			}
			if chance != bound {
				bound, scale = chance, leapScale(chance)
			}
		}
		if err := pacer.Step(i+1, 20*int(u.degree)); err != nil {
			return nil, err
		}
	}
	result, err := resultOf(ctx, g.Nodes(), edges)
	if err != nil {
		return nil, err
	}
	result.Network.Names = run.From.Names
	return result, nil
}
