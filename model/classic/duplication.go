package classic

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/network"
)

// DuplicationParams are the parameters of [Duplication]: the paper's q is
// Divergence, and its p is Pairing.
type DuplicationParams struct {
	Nodes               int
	Divergence, Pairing float64
}

// Duplication is the model of gene duplication and divergence with complementation.
var Duplication = model.Define(model.Definition[DuplicationParams]{
	Name:    "duplication",
	Summary: "Gene duplication and divergence, with complementation",
	Help: "The network starts as two joined nodes. Each step copies a random node with its edges. Each neighbour then " +
		"has a chance of losing one of its two edges, to the original or to the copy but never both, and the " +
		"twins have a chance of being joined. Nodes that are left without edges stay.",
	Example:  "plexus generate duplication --nodes 2000 --divergence 0.7 --pairing 0.1 -o proteins.edges",
	Cite:     "A. Vázquez, A. Flammini, A. Maritan and A. Vespignani, Modeling of protein interaction networks, Complexus 1, 38 (2003)",
	Defaults: func() DuplicationParams { return DuplicationParams{Nodes: 1000, Divergence: 0.6, Pairing: 0.5} },
	Declare: func(p *DuplicationParams) []model.Parameter {
		return []model.Parameter{
			nodesParameter(&p.Nodes, 2),
			model.Real(&p.Divergence, "divergence", 0, 1, "probability that a neighbour loses its edge to one of the twins").Searched(0.2, 1),
			model.Real(&p.Pairing, "pairing", 0, 1, "probability that the twins are joined").Searched(0, 1),
		}
	},
	Complete: func(p *DuplicationParams) error { return checkEdges(p.Nodes, p.expectedEdges()) },
	Build:    buildDuplication,
})

// expectedEdges follows dE/dN = p + 2(1−q)E/N, in steps that lengthen with N.
func (p DuplicationParams) expectedEdges() float64 {
	edges := 1.0
	for n := 2; n < p.Nodes; {
		step := min(1+n/100, p.Nodes-n)
		edges += float64(step) * (p.Pairing + 2*(1-p.Divergence)*edges/float64(n))
		n += step
	}
	return edges
}

func buildDuplication(ctx context.Context, p DuplicationParams, run model.Run) (*model.Result, error) {
	rng, room := run.Rand(), int(math.Ceil(1.2*p.expectedEdges()))
	if err := checkMemory(p.Nodes, float64(room), 16*float64(room)); err != nil {
		return nil, err
	}
	g := &linkedGraph{first: append(make([]int32, 0, p.Nodes), noEnd, noEnd), ends: make([]edgeEnd, 0, 2*room)}
	g.join(0, 1)
	pacer := pace.New(ctx, run, p.Nodes)
	pacer.Network = func() (*network.Network, error) { return network.FromEdges(len(g.first), g.edges()) }
	for work := 0; ; work = 50 + 50*g.duplicate(p, rng) {
		if err := pacer.Step(len(g.first), work); err != nil {
			return nil, err
		}
		if edges := len(g.ends) / 2; edges > room || edges > graph.MaxEdges {
			room = edges + edges/4 // the ends move to a larger slice, and the old one stays for a while
			if err := cmp.Or(checkEdges(p.Nodes, float64(edges)), checkMemory(p.Nodes, float64(room), 32*float64(room))); err != nil {
				return nil, err
			}
		}
		if len(g.first) == p.Nodes {
			return resultOf(ctx, p.Nodes, g.edges())
		}
	}
}

// A linkedGraph chains the ends of each node's edges, so that an end can pass
// from one node to another. Ends 2e and 2e+1 belong to edge e.
type linkedGraph struct {
	first []int32 // by node
	ends  []edgeEnd
}

type edgeEnd struct{ node, next int32 }

const noEnd = -1

// give puts an end at the head of a node's chain.
func (g *linkedGraph) give(end, node int32) {
	g.ends[end], g.first[node] = edgeEnd{node, g.first[node]}, end
}

func (g *linkedGraph) join(u, v int32) {
	end := int32(len(g.ends))
	g.ends = append(g.ends, edgeEnd{}, edgeEnd{})
	g.give(end, u)
	g.give(end+1, v)
}

// duplicate adds the twin of a random node, and returns the degree that the node had.
func (g *linkedGraph) duplicate(p DuplicationParams, rng *rand.Rand) (degree int) {
	original, twin := int32(rng.IntN(len(g.first))), int32(len(g.first))
	end := g.first[original]
	g.first = append(g.first, noEnd)
	for g.first[original] = noEnd; end != noEnd; degree++ {
		next, holder := g.ends[end].next, original
		if draw := rng.Float64(); draw >= p.Divergence {
			g.join(twin, g.ends[end^1].node)
		} else if draw < p.Divergence/2 {
			holder = twin
		}
		g.give(end, holder)
		end = next
	}
	if rng.Float64() < p.Pairing {
		g.join(original, twin)
	}
	return degree
}

func (g *linkedGraph) edges() []graph.Edge {
	edges := make([]graph.Edge, len(g.ends)/2)
	for e := range edges {
		edges[e] = graph.Edge{U: g.ends[2*e].node, V: g.ends[2*e+1].node}
	}
	return edges
}
