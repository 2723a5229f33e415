package classic

import (
	"context"
	"math"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
)

// GeometricParams are the parameters of [Geometric]. One of MeanDegree and Radius
// must be [model.Auto].
type GeometricParams struct {
	Nodes              int
	MeanDegree, Radius float64
}

// Geometric is the random geometric graph in the unit square. O(N + E).
var Geometric = model.Define(model.Definition[GeometricParams]{
	Name:    "geometric",
	Summary: "Random points in a square, joined when they are close",
	Help: "Nodes fall uniformly in the unit square, and two are joined if they lie within a radius. With " +
		"--mean-degree the radius is the one that gives that degree on average, allowing for the square's sides. " +
		"The nodes keep their positions in files and pictures.",
	Example:  "plexus generate geometric --nodes 500 --mean-degree 8 -o points.svg",
	Cite:     "E. N. Gilbert, Random plane networks, J. Soc. Indust. Appl. Math. 9, 533 (1961)",
	Defaults: func() GeometricParams { return GeometricParams{Nodes: 1000, MeanDegree: 6, Radius: model.Auto} },
	Declare: func(p *GeometricParams) []model.Parameter {
		return []model.Parameter{
			nodesParameter(&p.Nodes, 1),
			meanDegreeParameter(&p.MeanDegree, 0, "expected mean degree").Or("set by the radius").Replacing("radius"),
			model.Real(&p.Radius, "radius", 0, 2, "greatest length of an edge").Or("set by the mean degree").Replacing("mean-degree"),
		}
	},
	Complete: func(p *GeometricParams) error {
		if err := checkEither("mean-degree", p.MeanDegree, "radius", p.Radius); err != nil {
			return err
		}
		if p.MeanDegree == model.Auto {
			return checkEdges(p.Nodes, chanceWithin(p.Radius)*pairs(p.Nodes))
		}
		return checkMeanDegree(p.Nodes, p.MeanDegree)
	},
	Build: buildGeometric,
})

// chanceWithin returns the probability that two uniform points of the unit square lie within r.
func chanceWithin(r float64) float64 {
	switch s := r * r; {
	case s <= 1:
		return math.Pi*s - 8*s*r/3 + s*s/2
	case s < 2:
		return 1.0/3 + (math.Pi-2)*s - s*s/2 + 4*(2*s+1)*math.Sqrt(s-1)/3 - 4*s*math.Acos(1/r)
	}
	return 1
}

func (p GeometricParams) radius() float64 {
	if p.Radius != model.Auto {
		return p.Radius
	}
	low, high := 0.0, math.Sqrt2
	for range 60 {
		if middle := (low + high) / 2; chanceWithin(middle)*float64(p.Nodes-1) < p.MeanDegree {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

func buildGeometric(ctx context.Context, p GeometricParams, run model.Run) (*model.Result, error) {
	radius := p.radius()
	if err := checkMemory(p.Nodes, chanceWithin(radius)*pairs(p.Nodes), 20*float64(p.Nodes)); err != nil {
		return nil, err
	}
	g := scatter(p.Nodes, 1, int(min(1/radius, math.Sqrt(float64(p.Nodes)))), run.Rand())
	edges := make([]graph.Edge, 0, int(generous(1.02*chanceWithin(radius)*pairs(p.Nodes))))
	link := func(v, from, to int32) {
		for u := from; u < to; u++ {
			if d := g.points[u].Sub(g.points[v]); d.Dot(d) <= radius*radius {
				edges = append(edges, graph.Edge{U: u, V: v})
			}
		}
	}
	pacer := pace.Unstaged(ctx, run, p.Nodes)
	for v, cell := range g.all {
		row, left, right, before := cell[1]*g.cells, max(cell[0]-1, 0), min(cell[0]+2, g.cells), len(edges)
		if row > 0 {
			link(v, g.start[row-g.cells+left], g.start[row-g.cells+right])
		}
		link(v, g.start[row+left], v)
		if err := pacer.Step(int(v)+1, 20+10*(len(edges)-before)); err != nil {
			return nil, err
		}
	}
	result, err := resultOf(ctx, p.Nodes, edges)
	if err != nil {
		return nil, err
	}
	result.Network.Layout = g.points
	result.Figures = []model.Figure{{Name: "radius", Value: radius}}
	return result, nil
}
