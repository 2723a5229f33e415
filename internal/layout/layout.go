// Package layout places the nodes of a graph in the plane, for drawing.
//
// Edges pull like springs and nodes repel like charges. The graph is coarsened
// step by step, and the layout of each level starts the next finer one, as in
// Graphviz's sfdp. Distant nodes repel as groups, in a Barnes–Hut tree, so the
// time is O(E + N log N).
//
// The same graph always gets the same layout. It is centred on the origin, and as
// wide as a disc with a unit of area for each node.
package layout

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"example.org/plexus/graph"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/planar"
)

type point = planar.Point

// maxNodes is the size of the largest graph that is laid out.
const maxNodes = 1_000_000

func checkSize(g *graph.Graph) error {
	if g.Nodes() > maxNodes {
		return fmt.Errorf("%d nodes are too many to lay out; the limit is %d, so plot the distributions instead, with plexus draw --plot", g.Nodes(), maxNodes)
	}
	return nil
}

// Spread reports whether positions are fit to draw. They are not if there are none,
// if any is out of all range, or if all coincide, as in a file saved before any layout.
func Spread(places []planar.Point) bool {
	return slices.ContainsFunc(places, func(p point) bool { return p != places[0] }) &&
		!slices.ContainsFunc(places, func(p point) bool { return !(math.Abs(p.X)+math.Abs(p.Y) < 1e299) })
}

// Options say how [Place] goes about its work, and never change the layout.
type Options struct {
	// Workers is how many cores to use; 0 means all.
	Workers int
	// Progress, if set, is told how far the work has got, one call at a time.
	Progress func(done, total int64)
}

// Place returns a position for each node. Components are laid out one by one and
// packed in rows, the largest first.
func Place(ctx context.Context, g *graph.Graph, options Options) ([]planar.Point, error) {
	if err := checkSize(g); err != nil {
		return nil, err
	}
	component, sizes := g.Components()
	members := make([][]int32, len(sizes))
	local := make([]int32, g.Nodes())
	for v, c := range component {
		local[v] = int32(len(members[c]))
		members[c] = append(members[c], int32(v))
	}
	parts := make([][]point, len(members))
	advance := meter(g.Nodes(), options.Progress)
	// The workers take a component each, and any that is large spreads over as many again.
	err := parallel.Each(ctx, len(members), options.Workers, func(ctx context.Context, c int) (err error) {
		s := solver{rand.New(rand.NewPCG(1, 1+uint64(c))), g.Nodes(), options.Workers, advance}
		if parts[c], err = s.solve(ctx, newLevel(g, members[c], local), pressure{0.55, 2}, float64(len(members[c]))); err == nil {
			drawIn(parts[c])
			lieFlat(parts[c])
			standardise(parts[c])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	pack(parts)
	places := make([]point, g.Nodes())
	for v, c := range component {
		places[v] = parts[c][local[v]]
	}
	standardise(places)
	return places, nil
}

// meter returns a function that adds up work, and reports each thousandth of the total. Goroutines may call it.
func meter(total int, report func(done, total int64)) func(work float64) {
	if report == nil {
		return func(float64) {}
	}
	var mu sync.Mutex
	var sum float64
	var shown int64
	return func(work float64) {
		mu.Lock()
		defer mu.Unlock()
		if sum += 1000 * work / float64(total); int64(sum+0.5) > shown {
			shown = int64(sum + 0.5)
			report(shown, 1000)
		}
	}
}

// Continue lays out a graph that has grown or changed, moving its nodes little
// from their earlier positions, as an animation needs. Node v was at earlier[v];
// nodes beyond the end of earlier, or whose X is NaN there, are new. It costs a
// fraction of [Place], and the layout improves with each call. Components are not
// packed in rows but drift to the rim. It uses one core.
func Continue(ctx context.Context, g *graph.Graph, earlier []planar.Point) ([]planar.Point, error) {
	if err := checkSize(g); err != nil {
		return nil, err
	}
	places := make([]point, g.Nodes())
	known := make([]bool, g.Nodes())
	nodes := make([]int32, g.Nodes())
	var queue []int32
	for v := range nodes {
		nodes[v] = int32(v)
		if v < len(earlier) && earlier[v].Length() < math.MaxFloat32 {
			places[v], known[v], queue = earlier[v], true, append(queue, int32(v))
		}
	}
	if len(queue) < 3 {
		return Place(ctx, g, Options{Workers: 1})
	}
	// A new node starts beside the neighbour that first reaches it, or else anywhere.
	random := rand.New(rand.NewPCG(2, uint64(g.Nodes())))
	reach := math.Sqrt(float64(len(queue)))
	for i := 0; i < len(queue); i++ {
		for _, v := range g.Neighbours(queue[i]) {
			if !known[v] {
				places[v], known[v], queue = places[queue[i]].Add(scatter(random)), true, append(queue, v)
			}
		}
	}
	middle := mean(places)
	for v := range places {
		if !known[v] {
			places[v] = middle.Add(scatter(random).Scale(reach))
		}
		places[v] = places[v].Add(scatter(random).Scale(1e-6))
	}
	start := slices.Clone(places)
	if err := newLevel(g, nodes, nodes).relax(ctx, places, 20, pressure{0.7, 1}, 1, func() {}); err != nil {
		return nil, err
	}
	standardise(places)
	// No force holds the whole from turning, so it is turned back.
	var along, across float64
	for v, p := range places {
		along, across = along+start[v].Dot(p), across+start[v].Cross(p)
	}
	sin, cos := math.Sincos(math.Atan2(across, along))
	for v, p := range places {
		places[v] = turned(p, sin, cos)
	}
	return places, nil
}

// turned turns p clockwise by an angle.
func turned(p point, sin, cos float64) point {
	return point{X: p.X*cos + p.Y*sin, Y: p.Y*cos - p.X*sin}
}

// A solver lays out one component of a graph.
type solver struct {
	random  *rand.Rand
	total   int // the nodes in the whole graph
	workers int
	advance func(work float64)
}

// solve lays out a connected level, which with its coarser ones counts as the given amount of work.
func (s solver) solve(ctx context.Context, l *level, last pressure, work float64) ([]point, error) {
	places := make([]point, l.nodes())
	if l.nodes() <= 2 {
		for v := range places {
			places[v].X = float64(v)
		}
		s.advance(work)
		return places, nil
	}
	coarse, group, err := l.coarsen(ctx, s.random)
	if err != nil {
		return nil, err
	}
	coarser := work * float64(coarse.nodes()) / float64(l.nodes())
	centres, err := s.solve(ctx, coarse, pressure{gravity: last.gravity / 2}, coarser)
	if err != nil {
		return nil, err
	}
	spread := 0.3
	if len(centres) > 1 {
		spread *= coarse.meanLength(centres)
	}
	for v := range places {
		places[v] = centres[group[v]].Add(scatter(s.random).Scale(spread))
	}
	// Steps are cheap on coarse levels and small graphs, so those get more.
	steps := max(int(2500/math.Sqrt(math.Sqrt(float64(l.nodes())*float64(s.total))+30)), 30)
	return places, l.relax(ctx, places, steps, last, s.workers, func() { s.advance((work - coarser) / float64(steps)) })
}

// inStretches calls work on stretches that together run from 0 to n, and shares them among workers.
func inStretches(ctx context.Context, n, workers int, work func(from, to int)) error {
	const length = 512
	if n <= length {
		work(0, n)
		return ctx.Err()
	}
	return parallel.Each(ctx, (n+length-1)/length, workers, func(_ context.Context, i int) error {
		work(i*length, min((i+1)*length, n))
		return nil
	})
}

func scatter(random *rand.Rand) point {
	return point{X: random.NormFloat64(), Y: random.NormFloat64()}.Scale(0.5)
}

func mean(places []point) (middle point) {
	for _, p := range places {
		middle = middle.Add(p)
	}
	return middle.Scale(1 / float64(len(places)))
}

// lieFlat turns a layout so that it fills a small box, wider than it is tall.
func lieFlat(places []point) {
	const turns = 36
	// Turns are counted from the line through two nodes, so that a pair lies level.
	first := places[len(places)-1].Sub(places[0])
	least, bestSin, bestCos := math.Inf(1), 0.0, 1.0
	for i := range turns {
		sin, cos := math.Sincos(math.Atan2(first.Y, first.X) + math.Pi*float64(i)/turns)
		var b box
		for _, p := range places {
			b.include(turned(p.Sub(places[0]), sin, cos))
		}
		if cost := b.size().X + 1.3*b.size().Y; cost < least {
			least, bestSin, bestCos = cost, sin, cos
		}
	}
	for v, p := range places {
		places[v] = turned(p, bestSin, bestCos)
	}
}

// drawIn shortens the tendrils that reach beyond most of a layout, and would
// leave the rest little room in a picture.
func drawIn(places []point) {
	middle := mean(places)
	radii := make([]float64, len(places))
	for v, p := range places {
		radii[v] = norm(p.Sub(middle))
	}
	most := slices.Sorted(slices.Values(radii))[len(places)*9/10]
	for v, p := range places {
		if beyond := radii[v] - most; beyond > 0 {
			soft := 0.35 * most
			places[v] = middle.Add(p.Sub(middle).Scale((most + soft*math.Atan(beyond/soft)) / radii[v]))
		}
	}
}

// standardise centres a layout, and spreads it as widely as a disc with a unit of area for each node.
func standardise(places []point) {
	middle, squares := mean(places), 0.0
	for _, p := range places {
		squares += p.Sub(middle).Dot(p.Sub(middle))
	}
	scale := float64(len(places)) / math.Sqrt(2*math.Pi*max(squares, 1e-300))
	for v, p := range places {
		places[v] = p.Sub(middle).Scale(scale)
	}
}
