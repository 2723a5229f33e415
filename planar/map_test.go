package planar

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// squareWith returns a square of side 10, on nodes 0 to 3, with further nodes and edges.
func squareWith(more []Point, edges ...[]Edge) Drawing {
	return Drawing{Points: append(points(0, 0, 10, 0, 10, 10, 0, 10), more...), Edges: append(chain(0, 1, 2, 3, 0), slices.Concat(edges...)...)}
}

func withCut(d Drawing, nodes ...int) Drawing {
	d.Cut = make([]bool, len(d.Points))
	for _, v := range nodes {
		d.Cut[v] = true
	}
	return d
}

func TestAwkwardRings(t *testing.T) {
	island := points(2, 2, 4, 2, 2, 4)
	right, up := [2]int16{1, 0}, [2]int16{0, 1}
	for name, c := range map[string]struct {
		Drawing
		sizes []int
		area  float64 // of the largest ring
	}{
		"nothing":             {Drawing{}, nil, 0},
		"a tree":              {Drawing{Points: points(0, 0, 1, 0, 2, 1, 2, -1), Edges: append(chain(0, 1, 2), chain(1, 3)...)}, nil, 0},
		"dangling inside":     {squareWith(island, chain(0, 4, 5), chain(4, 6)), []int{4}, 100},
		"dangling outside":    {squareWith(points(-1, 0, -2, 3), chain(0, 4, 5)), []int{4}, 100},
		"an island":           {squareWith(island, chain(4, 5, 6, 4)), []int{3, 4}, 98},
		"a bridged island":    {squareWith(island, chain(0, 4, 5, 6, 4)), []int{3, 4}, 98},
		"stacked islands":     {squareWith(append(points(3, 5, 5, 5, 3, 7), island...), chain(4, 5, 6, 4), chain(7, 8, 9, 7)), []int{3, 3, 4}, 96},
		"a bridge outside":    {squareWith(points(12, 0, 14, 0, 12, 2), chain(1, 4, 5, 6, 4)), []int{3, 4}, 100},
		"a pinched ring":      {squareWith(points(4, 2, 2, 4), chain(0, 4, 5, 0)), []int{3, 7}, 94},
		"a node on a side":    {Drawing{Points: points(0, 0, 1, 0, 2, 0, 0, 2), Edges: chain(0, 1, 2, 3, 0)}, []int{4}, 2},
		"a loop":              {Drawing{Points: points(0, 0), Edges: chain(0, 0), Paths: [][]Point{points(2, 0, 0, 2)}}, []int{1}, 2},
		"parallel edges":      {Drawing{Points: points(0, 0, 2, 0), Edges: chain(0, 1, 0), Paths: [][]Point{nil, points(1, 3)}}, []int{2}, 3},
		"repeated points":     {Drawing{Points: points(0, 0, 2, 0), Edges: chain(0, 1, 0), Paths: [][]Point{points(0, 0), points(2, 0, 1, 3, 1, 3, 0, 0)}}, []int{2}, 3},
		"a cut end outside":   {withCut(squareWith(points(-1, 0), chain(0, 4)), 4), []int{4}, 100},
		"a cut end inside":    {withCut(squareWith(points(1, 1), chain(0, 4)), 4), nil, 0},
		"a cut node inside":   {withCut(squareWith(points(1, 1)), 4), nil, 0},
		"its own images":      {Drawing{Box: Point{2, 3}, Points: points(1, 1), Edges: []Edge{{Wrap: right}, {Wrap: up}}}, []int{4}, 6},
		"bands round a torus": {Drawing{Box: Point{2, 3}, Points: points(1, 1, 1, 2), Edges: []Edge{{0, 0, right}, {1, 1, right}}}, nil, 0},
		"a rung in a band":    {Drawing{Box: Point{2, 3}, Points: points(1, 1, 1, 2), Edges: []Edge{{0, 0, right}, {1, 1, right}, {U: 0, V: 1}}}, []int{4}, 2},
		"an island alone":     {Drawing{Box: Point{3, 3}, Points: island, Edges: chain(0, 1, 2, 0)}, []int{3}, 2},
		"an island at the seam": {Drawing{Box: Point{10, 10}, Points: points(5, 5, 9, 1, 1, 1, 9, -1),
			Edges: []Edge{{Wrap: right}, {Wrap: up}, {1, 2, right}, {3, 2, right}, {U: 3, V: 1}}}, []int{3, 4}, 98},
	} {
		t.Run(name, func(t *testing.T) {
			m := must(t, c.Drawing)
			checkRings(t, m)
			if got := sizesOf(m); !slices.Equal(got, c.sizes) {
				t.Errorf("ring sizes %v, want %v", got, c.sizes)
			}
			if got := slices.Max(append([]float64{0}, m.areas...)); got != c.area {
				t.Errorf("largest area %v, want %v", got, c.area)
			}
		})
	}
}

func TestRingGeometry(t *testing.T) {
	m := must(t, squareWith(nil, chain(0, 2)))
	r := m.RingOf(Forward(0))
	if got := m.Centroid(r); !near(got.X, 20.0/3) || !near(got.Y, 10.0/3) {
		t.Errorf("centroid %v", got)
	}
	if got := m.Perimeter(r); !near(got, 20+10*math.Sqrt2) {
		t.Errorf("perimeter %v", got)
	}
	if got := m.Neighbours(r); !slices.Equal(got, []int32{NoRing, NoRing, 1 - r}) {
		t.Errorf("neighbours %v", got)
	}
	if got := m.Around(0); !slices.Equal(got, []Half{Forward(0), Forward(4), Forward(3).Twin()}) {
		t.Errorf("halves round node 0: %v", got)
	}
	if got := m.RingWidth(); !near(got, math.Sqrt(50)) {
		t.Errorf("ring width %v", got)
	}
	m.Points[2].X++
	if m.Validate() == nil {
		t.Error("Validate missed a moved node")
	}
}

func TestRefusals(t *testing.T) {
	box := Point{10, 10}
	for want, d := range map[string]Drawing{
		"edge a–c crosses edge b–d at (5, 5)": squareWith(nil, chain(0, 2), chain(1, 3)),
		"node e lies on edge a–b at (5, 0)":   squareWith(points(5, 0), chain(4, 2)),
		"node b and node e are both at":       squareWith(points(10, 0)),
		"node a and node b are both at":       {Box: box, Points: points(0, 3, 10, 3)},
		"edge a–b crosses edge b–a":           {Points: points(0, 0, 1, 1), Edges: chain(0, 1, 0)},
		"edge a–b crosses edge c–d at (0, 5)": {Box: box, Points: points(9, 5, 1, 5, 0, 4, 0, 6), Edges: []Edge{{0, 1, [2]int16{1, 0}}, {U: 2, V: 3}}},
		"edge a–b crosses itself":             {Points: points(0, 0, 0, 2), Edges: chain(0, 1), Paths: [][]Point{points(2, 2, 2, 0)}},
		"edge a–a joins a node to itself":     {Points: points(0, 0), Edges: chain(0, 0)},
		"node a has the position (NaN, 0)":    {Points: points(math.NaN(), 0)},
		"edge a–b has a point that has":       {Points: points(0, 0, 1, 1), Edges: chain(0, 1), Paths: [][]Point{points(math.Inf(1), 0)}},
		"edge a–7 ends at a node that":        {Points: points(0, 0), Edges: chain(0, 7)},
		"has no periodic box":                 {Points: points(0, 0), Edges: []Edge{{Wrap: [2]int16{1, 0}}}},
		"crosses the box over 8 times":        {Box: box, Points: points(0, 0), Edges: []Edge{{Wrap: [2]int16{30000, 29999}}}},
		"boxes from the origin":               {Box: box, Points: points(1e9, 0)},
		"the box is 10 by 0":                  {Box: Point{10, 0}},
		"the frame is -1 by 1":                {Frame: Point{-1, 1}},
		"not both":                            {Box: box, Frame: box},
		"for all or for none":                 {Points: points(0, 0), Cut: make([]bool, 2)},
		"confidence 2":                        {Points: points(0, 0, 1, 1), Edges: chain(0, 1), Confidence: []float64{2}},
	} {
		_, err := New(d)
		if err = WithNames(err, strings.Split("abcde", "")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := New(squareWith(nil, chain(0, 2), chain(1, 3)))
	if crossing, ok := errors.AsType[*CrossingError](WithNames(err, nil)); !ok || crossing.a.edge != 4 || crossing.b.edge != 5 {
		t.Errorf("got %#v, want edges 4 and 5", err)
	}
}

func TestScaleAndShiftChangeNothing(t *testing.T) {
	d := tissue(rand.New(rand.NewPCG(4, 1)), 12, 0)
	want := sizesOf(seen(t, must(t, d), Observed, DefaultMergeRadius))
	for _, scale := range []float64{1e-90, 1e-9, 3, 1e90} {
		c := d.editable()
		c.Box = d.Box.Scale(scale)
		for v, p := range d.Points {
			c.Points[v] = d.image(p.Add(Point{0.4, 7}), cell{int32(v%7 - 3), int32(v % 100)}).Scale(scale)
		}
		c.WrapNearest()
		if got := sizesOf(seen(t, must(t, c), Observed, DefaultMergeRadius)); !slices.Equal(got, want) {
			t.Errorf("at scale %g the sizes are %v, want %v", scale, got, want)
		}
	}
}

// Long parallel edges and a hub defeat a grid, and make the sweep line split and join its blocks.
func TestUnevenEdges(t *testing.T) {
	const n = 20000
	d := Drawing{Points: points(-1, 0, 3*n, 0.5)}
	for i := range int32(n) {
		d.Points = append(d.Points, Point{0, float64(i)}, Point{n + float64(i%17)/100, float64(n + i)})
		d.Edges = append(d.Edges, chain(0, 2+2*i, 3+2*i, 1)...)
	}
	if got := must(t, d).Rings(); got != n-1 {
		t.Errorf("%d rings, want %d", got, n-1)
	}
	r := rand.New(rand.NewPCG(5, 1))
	for range 5 {
		i := int32(r.IntN(n - 2))
		c := d.editable()
		c.appendEdge(Edge{U: 2 + 2*i, V: 7 + 2*i}, nil, 1)
		_, err := New(c)
		if crossing, ok := errors.AsType[*CrossingError](err); !ok || crossing.a.edge != 3*i+4 || crossing.b.edge != 3*n {
			t.Errorf("got %v, want edges %d and %d to cross", err, 3*i+4, 3*n)
		}
	}
}
