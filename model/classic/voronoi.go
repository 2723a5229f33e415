package classic

import (
	"context"
	"math"

	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/planar"
)

// VoronoiParams are the parameters of [Voronoi].
type VoronoiParams struct{ Rings int }

// Voronoi is the Poisson–Voronoi tiling of a periodic square. O(N).
var Voronoi = model.Define(model.Definition[VoronoiParams]{
	Name:    "voronoi",
	Summary: "The Voronoi cells of random points",
	Help: "Points fall uniformly in a periodic square, and each ring is the region nearest to one of them. Every " +
		"node has degree 3, and the mean area of a ring is 1.",
	Example:  "plexus generate voronoi --rings 400 -o cells.svg",
	Cite:     "J. L. Meijering, Interface area, edge length, and number of vertices in crystal aggregates with random nucleation, Philips Res. Rep. 8, 270 (1953)",
	Planar:   true,
	Defaults: func() VoronoiParams { return VoronoiParams{Rings: 400} },
	Declare: func(p *VoronoiParams) []model.Parameter {
		return []model.Parameter{model.Integer(&p.Rings, "rings", 4, maxRings, "number of rings")}
	},
	Build: func(ctx context.Context, p VoronoiParams, run model.Run) (*model.Result, error) {
		rng, side := run.Rand(), math.Sqrt(float64(p.Rings))
		return tile(ctx, p.Rings, func() (planar.Drawing, error) {
			return voronoiDrawing(scatter(p.Rings, side, int(side/1.4), rng), pace.Unstaged(ctx, run, p.Rings))
		})
	},
})

// A wall is a side of a cell, taken anticlockwise.
type wall struct {
	from  planar.Point // its first corner, measured from the cell's site
	site  int32        // across the wall
	image image        // of that site
}

// A cutter makes a cell by cutting a polygon down.
type cutter struct {
	walls, spare []wall
	reach        float64 // the square of twice the distance to the farthest corner
}

// cell returns the walls around a site. It looks at ever wider squares of grid
// cells, until the sites beyond are too far to cut.
func (c *cutter) cell(g *grid, site int32, home [2]int) []wall {
	c.walls, c.reach = c.walls[:0], math.Inf(1)
	for _, corner := range []planar.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		c.walls = append(c.walls, wall{from: corner.Scale(g.side), site: -1})
	}
	for shell, seen := 0, 0.0; seen*seen < c.reach; shell++ {
		for dy := -shell; dy <= shell; dy++ {
			step := 2 * shell
			if dy == -shell || dy == shell {
				step = 1
			}
			for dx := -shell; dx <= shell; dx += step {
				from, to, w := g.periodic(home[0]+dx, home[1]+dy)
				origin := g.points[site].Sub(w.shift(g.side))
				for other := from; other < to; other++ {
					if d := g.points[other].Sub(origin); d.Dot(d) < c.reach && (other != site || w != image{}) {
						c.cut(d, other, w)
					}
				}
			}
		}
		seen = float64(shell) * g.cellWidth()
	}
	return c.walls
}

// cut removes the part that is nearer to a site at displacement d.
func (c *cutter) cut(d planar.Point, site int32, w image) {
	kept, half, farthest := c.spare[:0], d.Dot(d)/2, 0.0
	last := c.walls[len(c.walls)-1]
	lastExcess := last.from.Dot(d) - half
	for _, next := range c.walls {
		excess := next.from.Dot(d) - half
		if (excess > 0) != (lastExcess > 0) {
			at := last.from.Add(next.from.Sub(last.from).Scale(lastExcess / (lastExcess - excess)))
			if farthest = max(farthest, at.Dot(at)); excess > 0 {
				kept = append(kept, wall{at, site, w})
			} else {
				kept = append(kept, wall{at, last.site, last.image})
			}
		}
		if excess <= 0 {
			kept, farthest = append(kept, next), max(farthest, next.from.Dot(next.from))
		}
		last, lastExcess = next, excess
	}
	c.walls, c.spare, c.reach = kept, c.walls, 4*farthest
}

// cells holds every cell's walls, end to end.
type cells struct {
	walls []wall
	start []int32 // by site
}

// next returns the wall after one of a site's walls.
func (c *cells) next(site, wall int32) int32 {
	if wall+1 == c.start[site+1] {
		return c.start[site]
	}
	return wall + 1
}

// back returns a site's wall as the cell across it has it, or −1 if that cell does not.
func (c *cells) back(site, wall int32) int32 {
	w := c.walls[wall]
	for i := c.start[w.site]; i < c.start[w.site+1]; i++ {
		if c.walls[i].site == site && c.walls[i].image == (image{-w.image[0], -w.image[1]}) {
			return i
		}
	}
	return -1
}

func voronoiDrawing(g *grid, pacer *pace.Pacer) (planar.Drawing, error) {
	c := cells{make([]wall, 0, 6*len(g.points)), make([]int32, 1, len(g.points)+1)}
	var cutter cutter
	for site, home := range g.all {
		c.walls = append(c.walls, cutter.cell(g, site, home)...)
		c.start = append(c.start, int32(len(c.walls)))
		if err := pacer.Step(int(site)+1, 1000); err != nil {
			return planar.Drawing{}, err
		}
	}
	return c.stitch(g)
}

// stitch makes a node where the walls of three cells start, and an edge of each pair of walls.
func (c *cells) stitch(g *grid) (planar.Drawing, error) {
	n := len(g.points)
	d := planar.Drawing{Box: planar.Point{X: g.side, Y: g.side}, Points: make([]planar.Point, 0, 2*n), Edges: make([]planar.Edge, 0, 3*n)}
	node := make([]int32, len(c.walls)) // one more than the node at which a wall starts
	for site := range int32(n) {
		for first := c.start[site]; first < c.start[site+1]; first++ {
			if node[first] != 0 {
				continue
			}
			v, s, w := addNode(&d, g.points[site].Add(c.walls[first].from)), site, first
			for range 3 {
				back := c.back(s, w)
				if back < 0 {
					return d, errDegenerate
				}
				node[w], s = v+1, c.walls[w].site
				w = c.next(s, back)
			}
			if w != first {
				return d, errDegenerate
			}
		}
		for w := c.start[site]; w < c.start[site+1]; w++ {
			if next := c.next(site, w); c.back(site, w) > w {
				addEdge(&d, node[w]-1, node[next]-1, c.walls[next].from.Sub(c.walls[w].from))
			}
		}
	}
	return d, nil
}
