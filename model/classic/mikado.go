package classic

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/planar"
)

// MikadoParams are the parameters of [Mikado].
type MikadoParams struct {
	Rings int
	// Crossings is the mean number of crossings on a fibre, which measures their density.
	Crossings float64
}

// Mikado is the network of straight fibres dropped at random on a periodic square.
var Mikado = model.Define(model.Definition[MikadoParams]{
	Name:    "mikado",
	Summary: "Straight fibres dropped at random, joined where they cross",
	Help: "Fibres of equal length fall on a periodic square, at uniform places and angles. Every crossing is a node. " +
		"Loose ends, and whatever is not attached to the main network, are removed. The number of fibres is set " +
		"to give about --rings rings, and the mean degree is close to 4 − 4/crossings.",
	Example:  "plexus generate mikado --rings 400 --crossings 10 -o fibres.svg",
	Cite:     "J. Wilhelm and E. Frey, Elasticity of stiff polymer networks, Phys. Rev. Lett. 91, 108103 (2003)",
	Planar:   true,
	Defaults: func() MikadoParams { return MikadoParams{Rings: 400, Crossings: 10} },
	Declare: func(p *MikadoParams) []model.Parameter {
		return []model.Parameter{
			model.Integer(&p.Rings, "rings", 20, maxRings, "number of rings to aim for"),
			model.Real(&p.Crossings, "crossings", 4.5, 1000, "mean number of crossings on a fibre").SearchedLog(4.5, 40),
		}
	},
	Complete: func(p *MikadoParams) error {
		if p.fibres() < 3 {
			return model.Invalid("crossings", "%d rings would take fewer than 3 fibres with %g crossings each; lower crossings or raise rings", p.Rings, p.Crossings)
		}
		return nil
	},
	Build: buildMikado,
})

// fibres returns the number that gives the rings on average. By Euler's formula
// there is a ring for each crossing, less one for each fibre that is crossed.
func (p MikadoParams) fibres() int {
	return int(math.Round(float64(p.Rings) / (p.Crossings/2 - 1 + math.Exp(-p.Crossings))))
}

func buildMikado(ctx context.Context, p MikadoParams, run model.Run) (*model.Result, error) {
	rng, fibres, side := run.Rand(), p.fibres(), math.Sqrt(float64(p.Rings))
	// Two fibres cross 2ℓ²/πA times on average.
	length := side * math.Sqrt(p.Crossings*math.Pi/2/float64(fibres-1))
	result, err := tile(ctx, p.Rings, func() (planar.Drawing, error) {
		centres := scatter(fibres, side, int(side/length), rng)
		d, err := dropFibres(centres, length, rng, pace.Unstaged(ctx, run, fibres))
		if err != nil {
			return d, err
		}
		return backbone(d)
	})
	if err != nil {
		return nil, err
	}
	result.Figures = []model.Figure{{Name: "fibres", Value: float64(fibres)}, {Name: "fibre_length", Value: length}}
	if rings := result.Network.Map.Rings(); rings != p.Rings {
		result.Notes = []string{fmt.Sprintf("the %d fibres made %d rings, for the %d asked for", fibres, rings, p.Rings)}
	}
	return result, nil
}

// A crossing is a node on a fibre, at a fraction of its length from its centre.
type crossing struct {
	along float64
	node  int32
}

// dropFibres lays a fibre through each centre, and joins the successive crossings on each.
func dropFibres(centres *grid, length float64, rng *rand.Rand, pacer *pace.Pacer) (planar.Drawing, error) {
	d := planar.Drawing{Box: planar.Point{X: centres.side, Y: centres.side}}
	spans := make([]planar.Point, len(centres.points))
	for i := range spans {
		sin, cos := math.Sincos(math.Pi * rng.Float64())
		spans[i] = planar.Point{X: length * cos, Y: length * sin}
	}
	crossings := make([][]crossing, len(spans))
	reach := int(math.Ceil(length / centres.cellWidth()))
	for i, home := range centres.all {
		for cell := range (2*reach + 1) * (2*reach + 1) {
			from, to, w := centres.periodic(home[0]+cell%(2*reach+1)-reach, home[1]+cell/(2*reach+1)-reach)
			origin := centres.points[i].Sub(w.shift(centres.side))
			for j := max(from, i+1); j < to; j++ {
				gap, sine := centres.points[j].Sub(origin), spans[i].Cross(spans[j])
				if s, t := gap.Cross(spans[j])/sine, gap.Cross(spans[i])/sine; math.Abs(s) < 0.5 && math.Abs(t) < 0.5 {
					node := addNode(&d, centres.points[i].Add(spans[i].Scale(s)))
					crossings[i], crossings[j] = append(crossings[i], crossing{s, node}), append(crossings[j], crossing{t, node})
				}
			}
		}
		on := crossings[i]
		crossings[i] = nil
		slices.SortFunc(on, func(a, b crossing) int { return cmp.Compare(a.along, b.along) })
		for k := 1; k < len(on); k++ {
			addEdge(&d, on[k-1].node, on[k].node, spans[i].Scale(on[k].along-on[k-1].along))
		}
		if err := pacer.Step(int(i)+1, 100+100*len(on)); err != nil {
			return d, err
		}
	}
	return d, nil
}

// backbone keeps the largest connected part of a drawing, less the trees that dangle from it.
func backbone(d planar.Drawing) (planar.Drawing, error) {
	edges := make([]graph.Edge, len(d.Edges))
	degree := make([]int32, len(d.Points))
	partners := make([]int32, len(d.Points)) // the exclusive or of a node's neighbours: a leaf's only one
	count := func(u, v, change int32) { degree[u], partners[u] = degree[u]+change, partners[u]^v }
	for i, e := range d.Edges {
		edges[i] = graph.Edge{U: e.U, V: e.V}
		count(e.U, e.V, 1)
		count(e.V, e.U, 1)
	}
	for leaf := range int32(len(degree)) {
		for degree[leaf] == 1 {
			stem := partners[leaf]
			count(leaf, stem, -1)
			count(stem, leaf, -1)
			leaf = stem
		}
	}
	g, _ := graph.New(len(d.Points), edges)
	component, sizes := g.Components()
	kept, largest := planar.Drawing{Box: d.Box, Points: d.Points[:0], Edges: d.Edges[:0]}, int32(0)
	if len(sizes) > 0 {
		largest = int32(slices.Index(sizes, slices.Max(sizes)))
	}
	number := make([]int32, len(d.Points))
	for v, point := range d.Points {
		if number[v] = -1; degree[v] > 0 && component[v] == largest {
			number[v], kept.Points = int32(len(kept.Points)), append(kept.Points, point)
		}
	}
	for _, e := range d.Edges {
		if e.U, e.V = number[e.U], number[e.V]; e.U >= 0 && e.V >= 0 {
			kept.Edges = append(kept.Edges, e)
		}
	}
	if len(kept.Edges) == 0 {
		return kept, errors.New("the fibres enclose no ring; raise crossings or rings, or try another seed")
	}
	return kept, nil
}
