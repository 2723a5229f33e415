package classic

import (
	"context"
	"math/rand/v2"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/network"
)

// BarabasiAlbertParams are the parameters of [BarabasiAlbert].
type BarabasiAlbertParams struct{ Nodes, Links int }

// BarabasiAlbert is growth by preferential attachment, from a clique of as many
// nodes as each newcomer has links. O(N + E).
var BarabasiAlbert = model.Define(model.Definition[BarabasiAlbertParams]{
	Name:    "barabasi-albert",
	Summary: "Growth by preferential attachment: a scale-free network",
	Help: "The network starts as a clique of --links nodes. Each new node is joined to that many different nodes, " +
		"chosen in proportion to their degrees. The mean degree tends to twice the links.",
	Example:  "plexus generate barabasi-albert --nodes 3000 --links 6 -o scale-free.edges",
	Cite:     "A.-L. Barabási and R. Albert, Emergence of scaling in random networks, Science 286, 509 (1999)",
	Defaults: func() BarabasiAlbertParams { return BarabasiAlbertParams{Nodes: 3000, Links: 6} },
	Declare: func(p *BarabasiAlbertParams) []model.Parameter {
		return []model.Parameter{
			nodesParameter(&p.Nodes, 1),
			model.Integer(&p.Links, "links", 1, graph.MaxNodes, "edges that each new node brings").SearchedLog(1, 50),
		}
	},
	Complete: func(p *BarabasiAlbertParams) error {
		if p.Links > p.Nodes {
			return model.Invalid("links", "%d links need a starting clique of as many nodes, but there are only %d; lower links or raise nodes", p.Links, p.Nodes)
		}
		return checkEdges(p.Nodes, p.edges())
	},
	Build: buildBarabasiAlbert,
})

func (p BarabasiAlbertParams) edges() float64 {
	return pairs(p.Links) + float64(p.Nodes-p.Links)*float64(p.Links)
}

func buildBarabasiAlbert(ctx context.Context, p BarabasiAlbertParams, run model.Run) (*model.Result, error) {
	if err := checkMemory(p.Nodes, p.edges(), 0); err != nil {
		return nil, err
	}
	rng, nodes := run.Rand(), 0
	edges := make([]graph.Edge, 0, int(p.edges()))
	chosen := make([]bool, p.Nodes)
	pacer := pace.New(ctx, run, p.Nodes)
	pacer.Network = func() (*network.Network, error) { return network.FromEdges(nodes, edges) }
	for v := range int32(p.Nodes) {
		if nodes++; int(v) <= p.Links {
			for u := range v {
				edges = append(edges, graph.Edge{U: u, V: v})
			}
		} else {
			edges = attach(edges, v, p.Links, chosen, rng)
		}
		if err := pacer.Step(nodes, 20*p.Links); err != nil {
			return nil, err
		}
	}
	return resultOf(ctx, nodes, edges)
}

// attach joins v to different nodes, each found at a random end of a random edge.
// All are drawn before any is checked, so that the reads from memory overlap.
func attach(edges []graph.Edge, v int32, links int, chosen []bool, rng *rand.Rand) []graph.Edge {
	old, fresh := edges, edges[len(edges):len(edges)+links]
	draw := func() int32 {
		end := rng.IntN(2 * len(old))
		e := old[end>>1]
		return e.U ^ (e.U^e.V)&-int32(end&1)
	}
	for i := range fresh {
		fresh[i] = graph.Edge{U: draw(), V: v}
	}
	for i := range fresh {
		for chosen[fresh[i].U] {
			fresh[i].U = draw()
		}
		chosen[fresh[i].U] = true
	}
	for _, e := range fresh {
		chosen[e.U] = false
	}
	return edges[:len(edges)+links]
}
