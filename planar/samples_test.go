package planar

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func must(t testing.TB, d Drawing) *Map {
	t.Helper()
	m, err := New(d)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func seen(t testing.TB, m *Map, view View, radius float64) *Map {
	t.Helper()
	result, err := m.InView(t.Context(), view, radius)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// points reads x, y, x, y and so on.
func points(xy ...float64) (ps []Point) {
	for p := range slices.Chunk(xy, 2) {
		ps = append(ps, Point{p[0], p[1]})
	}
	return ps
}

// chain joins each of the nodes to the next.
func chain(nodes ...int32) (edges []Edge) {
	for i, v := range nodes[1:] {
		edges = append(edges, Edge{U: nodes[i], V: v})
	}
	return edges
}

func sizesOf(m *Map) (sizes []int) {
	for r := range int32(m.Rings()) {
		sizes = append(sizes, m.RingSize(r))
	}
	slices.Sort(sizes)
	return sizes
}

func totalArea(m *Map) (area float64) {
	for _, a := range m.areas {
		area += a
	}
	return area
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b)) }

// tissue returns a periodic tiling of n×n unit squares whose corners are each
// split into two junctions up to 0.45 apart. Its edges wiggle through the given
// number of points.
func tissue(r *rand.Rand, n, wiggles int) Drawing {
	d := Drawing{Box: Point{float64(n), float64(n)}}
	rising := make([]bool, n*n)
	for i := range rising {
		rising[i] = r.IntN(2) == 0
		centre := Point{float64(i%n) + 0.2*r.Float64(), float64(i/n) + 0.2*r.Float64()}
		half := Point{1, -1}.Scale(0.16 * (0.01 + 0.99*r.Float64()))
		if rising[i] {
			half.Y = half.X
		}
		d.Points = append(d.Points, centre.Sub(half), centre.Add(half))
	}
	top := func(i int) int32 {
		if rising[i] {
			return int32(2*i + 1)
		}
		return int32(2 * i)
	}
	for i := range rising {
		x, y := i%n, i/n
		d.Edges = append(d.Edges, Edge{U: int32(2 * i), V: int32(2*i + 1)},
			Edge{int32(2*i + 1), int32(2 * (y*n + (x+1)%n)), [2]int16{int16((x + 1) / n), 0}},
			Edge{top(i), top((y+1)%n*n+x) ^ 1, [2]int16{0, int16((y + 1) / n)}})
	}
	if wiggles > 0 {
		paths := make([][]Point, len(d.Edges))
		for e, edge := range d.Edges {
			step := d.Vector(Forward(int32(e))).Scale(1 / float64(wiggles+1))
			for i := range wiggles {
				aside := Point{-step.Y, step.X}.Scale(0.3 * (r.Float64() - 0.5))
				paths[e] = append(paths[e], d.Points[edge.U].Add(step.Scale(float64(i+1))).Add(aside))
			}
			d.Confidence = append(d.Confidence, r.Float64())
		}
		d.Paths = paths
	}
	return d
}

// scribble returns a small drawing on a coarse grid, where parts often touch,
// overlap or coincide. next gives numbers below its argument.
func scribble(next func(int) int) Drawing {
	var d Drawing
	grid := []int{4, 8, 64}[next(3)]
	if next(2) == 0 {
		d.Box = Point{float64(grid), float64(grid)}
	}
	point := func() Point { return Point{float64(next(grid+2) - 1), float64(next(grid+2) - 1)} }
	for range 1 + next(14) {
		d.Points, d.Cut = append(d.Points, point()), append(d.Cut, next(24) == 23)
	}
	for range next(60) {
		edge := Edge{U: int32(next(len(d.Points))), V: int32(next(len(d.Points)))}
		if d.Periodic() && next(2) == 0 {
			edge.Wrap = [2]int16{int16(next(3) - 1), int16(next(3) - 1)}
		}
		var path []Point
		for range max(0, next(6)-3) {
			path = append(path, point())
		}
		d.Edges, d.Paths = append(d.Edges, edge), append(d.Paths, path)
	}
	return d
}

// untangled returns what is left of a drawing when each node and edge is kept
// only if it fits those before. It shows each attempt to try.
func untangled(d Drawing, try func(Drawing, error)) *Map {
	m, _ := New(Drawing{Box: d.Box})
	attempt := func(c Drawing) bool {
		next, err := New(c)
		if try != nil {
			try(c, err)
		}
		if err == nil {
			m = next
		}
		return err == nil
	}
	for v, p := range d.Points {
		c := m.editable()
		c.Points, c.Cut = append(c.Points, p), append(c.Cut, d.Cut[v])
		attempt(c)
	}
	for e, edge := range d.Edges {
		c, n := m.editable(), int32(len(m.Points))
		c.appendEdge(Edge{edge.U % n, edge.V % n, edge.Wrap}, d.Paths[e], 1)
		attempt(c)
	}
	return m
}
