package classic

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
)

// ErdosRenyiParams are the parameters of [ErdosRenyi]. One of MeanDegree and
// Probability must be [model.Auto].
type ErdosRenyiParams struct {
	Nodes                   int
	MeanDegree, Probability float64
}

// ErdosRenyi is the uniform random graph: G(N, M) for a mean degree, and G(N, p)
// for a probability. O(N + E).
var ErdosRenyi = model.Define(model.Definition[ErdosRenyiParams]{
	Name:    "erdos-renyi",
	Summary: "Edges placed uniformly at random",
	Help: "With --mean-degree, every graph with the matching number of edges is equally likely. " +
		"With --probability, each pair of nodes is joined independently.",
	Example: "plexus generate erdos-renyi --nodes 1000 --mean-degree 6 -o random.edges\n" +
		"plexus generate erdos-renyi --nodes 200 --probability 0.05",
	Cite:     "P. Erdős and A. Rényi, On random graphs I, Publ. Math. Debrecen 6, 290 (1959)",
	Defaults: func() ErdosRenyiParams { return ErdosRenyiParams{Nodes: 1000, MeanDegree: 6, Probability: model.Auto} },
	Declare: func(p *ErdosRenyiParams) []model.Parameter {
		return []model.Parameter{
			nodesParameter(&p.Nodes, 1),
			meanDegreeParameter(&p.MeanDegree, 0, "mean degree, which fixes the number of edges").Or("set by the probability").Replacing("probability"),
			model.Real(&p.Probability, "probability", 0, 1, "probability that a pair is joined").Or("set by the mean degree").Replacing("mean-degree"),
		}
	},
	Complete: func(p *ErdosRenyiParams) error {
		if err := checkEither("mean-degree", p.MeanDegree, "probability", p.Probability); err != nil {
			return err
		}
		if p.MeanDegree == model.Auto {
			return checkEdges(p.Nodes, p.Probability*pairs(p.Nodes))
		}
		return checkMeanDegree(p.Nodes, p.MeanDegree)
	},
	Build: buildErdosRenyi,
})

// buildErdosRenyi makes G(N, M) by drawing a slightly denser G(N, p) and thinning it.
func buildErdosRenyi(ctx context.Context, p ErdosRenyiParams, run model.Run) (*model.Result, error) {
	rng, probability, want := run.Rand(), p.Probability, 0
	if p.MeanDegree != model.Auto {
		want = edgesFor(p.Nodes, p.MeanDegree)
		probability = min(1, generous(float64(want))/pairs(p.Nodes))
	}
	if err := checkMemory(p.Nodes, probability*pairs(p.Nodes), 0); err != nil {
		return nil, err
	}
	for {
		edges, err := joinPairs(p.Nodes, probability, rng, pace.Unstaged(ctx, run, p.Nodes))
		if err != nil {
			return nil, err
		}
		if p.MeanDegree == model.Auto {
			return resultOf(ctx, p.Nodes, edges)
		}
		if len(edges) >= want {
			return resultOf(ctx, p.Nodes, thin(edges, want, rng))
		}
	}
}

// joinPairs joins each pair with the given probability, leaping from one edge to
// the next (Batagelj and Brandes, Phys. Rev. E 71, 036113, 2005).
func joinPairs(nodes int, probability float64, rng *rand.Rand, pacer *pace.Pacer) ([]graph.Edge, error) {
	edges := make([]graph.Edge, 0, int(generous(probability*pairs(nodes))))
	scale := leapScale(probability)
	u := leap(rng, scale)
	for v := range nodes {
		before := len(edges)
		for ; u < v; u += 1 + leap(rng, scale) {
			edges = append(edges, graph.Edge{U: int32(u), V: int32(v)})
		}
		u -= v
		if err := pacer.Step(v+1, 5+10*(len(edges)-before)); err != nil {
			return nil, err
		}
	}
	return edges, nil
}

// thin keeps a uniform choice of the edges, in order.
func thin(edges []graph.Edge, keep int, rng *rand.Rand) []graph.Edge {
	for excess := len(edges) - keep; excess > 0; {
		if e := &edges[rng.IntN(len(edges))]; e.U >= 0 {
			e.U = -1
			excess--
		}
	}
	return slices.DeleteFunc(edges, func(e graph.Edge) bool { return e.U < 0 })
}
