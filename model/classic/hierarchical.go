package classic

import (
	"context"
	"fmt"
	"math"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/network"
)

// HierarchicalParams are the parameters of [Hierarchical].
type HierarchicalParams struct{ Nodes, Module int }

// Hierarchical is Ravasz and Barabási's deterministic network of nested modules. O(N + E).
var Hierarchical = model.Define(model.Definition[HierarchicalParams]{
	Name:    "hierarchical",
	Summary: "Cliques copied level by level around a hub",
	Help: "The first level is a clique of --module nodes: a hub and its rim. Each further level sets copies around the " +
		"network, making it --module times larger, and joins their rims to the first hub; those nodes are the new " +
		"rim. The number of nodes is the power of --module nearest to --nodes. Nothing is random.",
	Example:  "plexus generate hierarchical --nodes 125 -o modules.svg\nplexus generate hierarchical --module 4 --nodes 4096",
	Cite:     "E. Ravasz and A.-L. Barabási, Hierarchical organization in complex networks, Phys. Rev. E 67, 026112 (2003)",
	Defaults: func() HierarchicalParams { return HierarchicalParams{Nodes: 625, Module: 5} },
	Declare: func(p *HierarchicalParams) []model.Parameter {
		return []model.Parameter{
			nodesParameter(&p.Nodes, 3),
			model.Integer(&p.Module, "module", 3, 10_000, "nodes in the smallest clique, and copies at each level").Searched(3, 20),
		}
	},
	Complete: func(p *HierarchicalParams) error {
		nodes, edges := p.size()
		return checkEdges(nodes, edges)
	},
	Build: buildHierarchical,
})

// size returns the size of the level that is nearest, as a ratio, to the nodes asked for.
func (p HierarchicalParams) size() (nodes int, edges float64) {
	m := float64(p.Module)
	nodes, edges = p.Module, pairs(p.Module)
	for rim := m - 1; float64(nodes)*math.Sqrt(m) < float64(p.Nodes); {
		rim *= m - 1
		nodes, edges = nodes*p.Module, edges*m+rim
	}
	return nodes, edges
}

// buildHierarchical reads a node's number in base Module. The node is on the rim
// of each level up to its first digit 0, counting from the last.
func buildHierarchical(ctx context.Context, p HierarchicalParams, run model.Run) (*model.Result, error) {
	nodes, count := p.size()
	if err := checkMemory(nodes, count, 0); err != nil {
		return nil, err
	}
	edges, m, done := make([]graph.Edge, 0, int(count)), int32(p.Module), 0
	pacer := pace.New(ctx, run, nodes)
	pacer.Network = func() (*network.Network, error) { return network.FromEdges(done, edges) }
	for v := range int32(nodes) {
		if v%m != 0 {
			for size, digits := m*m, v/m; digits%m != 0; size, digits = size*m, digits/m {
				edges = append(edges, graph.Edge{U: v - v%size, V: v})
			}
		}
		for u := v - v%m; u < v; u++ {
			edges = append(edges, graph.Edge{U: u, V: v})
		}
		done++
		if err := pacer.Step(done, 5*p.Module); err != nil {
			return nil, err
		}
	}
	result, err := resultOf(ctx, nodes, edges)
	if err != nil {
		return nil, err
	}
	if nodes != p.Nodes {
		result.Notes = []string{fmt.Sprintf("made %d nodes, the power of %d nearest to the %d asked for", nodes, p.Module, p.Nodes)}
	}
	return result, nil
}
