package classic

import (
	"context"
	"errors"
	"math"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/model"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// maxRings is the largest tiling. One of this size needs about 5 GB.
const maxRings = 10_000_000

// errDegenerate says that rounding could not tell two crossings or corners apart.
var errDegenerate = errors.New("the random points were too close to a degenerate arrangement; try another seed")

// tile makes a network from a random drawing. It draws again in the very rare
// case that rounding has spoilt one.
func tile(ctx context.Context, rings int, draw func() (planar.Drawing, error)) (result *model.Result, err error) {
	if err := checkMemory(0, 0, ringBytes*float64(rings)); err != nil {
		return nil, err
	}
	for range 5 {
		var d planar.Drawing
		var net *network.Network
		if d, err = draw(); err == nil {
			if net, err = parallel.Await(ctx, func() (*network.Network, error) { return network.FromDrawing(d) }); err == nil {
				return &model.Result{Network: net}, nil
			}
		}
		if _, crosses := errors.AsType[*planar.CrossingError](err); !crosses && !errors.Is(err, errDegenerate) {
			break
		}
	}
	return nil, err
}

// addNode adds the periodic copy of a point that lies in the box, and returns its number.
func addNode(d *planar.Drawing, p planar.Point) int32 {
	inside := func(x, side float64) float64 { return min(max(0, x-side*math.Floor(x/side)), math.Nextafter(side, 0)) }
	d.Points = append(d.Points, planar.Point{X: inside(p.X, d.Box.X), Y: inside(p.Y, d.Box.Y)})
	return int32(len(d.Points) - 1)
}

// addEdge joins u to the copy of v that lies at the given displacement from it.
func addEdge(d *planar.Drawing, u, v int32, displacement planar.Point) {
	gap := d.Points[u].Add(displacement).Sub(d.Points[v])
	d.Edges = append(d.Edges, planar.Edge{U: u, V: v, Wrap: [2]int16{int16(math.Round(gap.X / d.Box.X)), int16(math.Round(gap.Y / d.Box.Y))}})
}
