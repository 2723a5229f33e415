// Package classic holds the well-known models that others are compared with:
// random, small-world, scale-free, hierarchical, duplicating and geometric
// graphs, null models of a given network, and random tilings of the plane.
package classic

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"example.org/plexus/graph"
	"example.org/plexus/internal/memory"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
)

func nodesParameter(field *int, least int) model.Parameter {
	return model.Integer(field, "nodes", least, graph.MaxNodes, "number of nodes")
}

func meanDegreeParameter(field *float64, least float64, help string) model.Parameter {
	return model.Real(field, "mean-degree", least, graph.MaxNodes, help).SearchedLog(max(1, least), 100)
}

func fromParameter(field *string) model.Parameter {
	return model.Text(field, "from", model.KindNetwork, "file of the network whose degrees are used")
}

func checkFrom(path string) error {
	if path == "" {
		return model.Invalid("from", "this model needs a network to start from; name its file")
	}
	return nil
}

// checkEdges refuses a graph that would not fit in memory.
func checkEdges(nodes int, edges float64) error {
	if err := graph.CheckSize(float64(nodes), edges); err != nil {
		return model.Invalid("nodes", "%w; ask for a smaller or sparser network", err)
	}
	return nil
}

// Bytes that a run and its basic statistics take at their peak.
const nodeBytes, edgeBytes, ringBytes = 48, 20, 500

// checkMemory refuses a run that this process cannot hold. Unlike [checkEdges]
// it depends on the machine, so it waits until the run starts.
func checkMemory(nodes int, edges, otherBytes float64) error {
	if err := memory.Check(nodeBytes*float64(nodes) + edgeBytes*edges + otherBytes); err != nil {
		return fmt.Errorf("%w; ask for a smaller or sparser network", err)
	}
	return nil
}

// checkMemoryBeside is [checkMemory] for a graph as large as one that is already held.
func checkMemoryBeside(g *graph.Graph, otherBytes float64) error {
	return checkMemory(g.Nodes(), float64(g.Edges()), otherBytes+8*float64(g.Nodes()+g.Edges()))
}

// checkMeanDegree refuses a mean degree that the nodes cannot have, or memory cannot hold.
func checkMeanDegree(nodes int, meanDegree float64) error {
	if meanDegree > float64(nodes-1) {
		return model.Invalid("mean-degree", "%g is more than the %d other nodes that a node can have as neighbours; lower mean-degree or raise nodes", meanDegree, nodes-1)
	}
	return checkEdges(nodes, float64(nodes)*meanDegree/2)
}

// checkEither refuses two parameters that say the same thing, unless just one is set.
func checkEither(a string, x float64, b string, y float64) error {
	if (x == model.Auto) == (y == model.Auto) {
		return model.Invalid(b, "give either %s or %s, and leave the other out", a, b)
	}
	return nil
}

// edgesFor returns the number of edges that comes nearest to a mean degree.
func edgesFor(nodes int, meanDegree float64) int {
	return int(math.Round(float64(nodes) * meanDegree / 2))
}

func pairs(nodes int) float64 { return float64(nodes) * float64(nodes-1) / 2 }

// generous returns a count that a random one of the given mean very rarely exceeds.
func generous(mean float64) float64 { return mean + 4*math.Sqrt(mean) + 8 }

// leap draws the number of failures before a success, given [leapScale] of its probability.
func leap(rng *rand.Rand, scale float64) int {
	if failures := rng.ExpFloat64() * scale; failures < 1e18 {
		return int(failures)
	}
	return 1e18
}

func leapScale(probability float64) float64 { return 1 / math.Abs(math.Log1p(-probability)) }

// resultOf returns the result of a run that has made the given edges.
func resultOf(ctx context.Context, nodes int, edges []graph.Edge) (*model.Result, error) {
	net, err := pace.Network(ctx, nodes, edges)
	if err != nil {
		return nil, err
	}
	return &model.Result{Network: net}, nil
}
