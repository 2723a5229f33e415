package planar

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// plainIsValid compares every piece with every image of every other. It is
// exact for small whole coordinates.
func plainIsValid(d Drawing) bool {
	d.dropRepeatedPoints()
	sites := slices.Concat(d.Points, slices.Concat(d.Paths...))
	var pieces []segment
	for e := range int32(len(d.Edges)) {
		curve := d.AppendCurve(nil, Forward(e))
		for i, b := range curve[1:] {
			if curve[i] == b {
				return false
			}
			pieces = append(pieces, segment{curve[i], b})
		}
	}
	side := func(s segment, p Point) float64 { return s.b.Sub(s.a).Cross(p.Sub(s.a)) }
	reach := 0.0
	if d.Periodic() {
		reach = 3
	}
	for x := -reach; x <= reach; x++ {
		for y := -reach; y <= reach; y++ {
			by, same := Point{x * d.Box.X, y * d.Box.Y}, x == 0 && y == 0
			for i, p := range sites {
				p = p.Add(by)
				for j, q := range sites {
					if p == q && !(same && i == j) {
						return false
					}
				}
				for _, s := range pieces {
					if side(s, p) == 0 && p.Sub(s.a).Dot(p.Sub(s.b)) < 0 {
						return false
					}
				}
			}
			for i, s := range pieces {
				s = segment{s.a.Add(by), s.b.Add(by)}
				for j, t := range pieces[:i+1] {
					if !(same && i == j) && (s == t || s == segment{t.b, t.a} ||
						side(s, t.a)*side(s, t.b) < 0 && side(t, s.a)*side(t, s.b) < 0) {
						return false
					}
				}
			}
		}
	}
	return true
}

// plainRings counts the bounded faces by Euler's formula. On a torus they number
// E − V + C less the number of independent ways in which the drawing winds.
// It also returns that number, taken over all components together.
func plainRings(d *Drawing) (rings, windings int) {
	component, at := slices.Repeat([]int{-1}, len(d.Points)), make([]cell, len(d.Points))
	rings = len(d.Edges) - len(d.Points)
	rank := map[int]int{}
	for start := range d.Points {
		if component[start] >= 0 {
			continue
		}
		rings++
		component[start] = start
		var first cell
		for queue := []int32{int32(start)}; len(queue) > 0; queue = queue[1:] {
			for h := range Half(2 * len(d.Edges)) {
				if d.From(h) != queue[0] {
					continue
				}
				v, reached := d.To(h), at[queue[0]].add(d.wrap(h))
				if component[v] < 0 {
					component[v], at[v], queue = start, reached, append(queue, v)
				} else if loop := reached.add(at[v].neg()); first == (cell{}) && loop != first {
					first, rank[start] = loop, 1
				} else if first.x*loop.y != first.y*loop.x {
					rank[start] = 2
				}
			}
		}
		rings -= min(1, rank[start])
		windings = max(windings, rank[start])
	}
	return rings, windings
}

// inside reports whether p is in a polygon, by counting crossings.
func inside(polygon []Point, p Point) (in bool) {
	for i, a := range polygon {
		if b := polygon[(i+1)%len(polygon)]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			in = !in
		}
	}
	return in
}

// checkRings tests what must hold of any map.
func checkRings(t testing.TB, m *Map) {
	t.Helper()
	if err := m.Validate(); err != nil {
		t.Fatalf("%v in %+v", err, m.Drawing)
	}
	d := m.Drawing
	d.Cut = nil
	uncut := must(t, d)
	want, windings := plainRings(&d)
	if uncut.Rings() != want {
		t.Fatalf("%d rings, want %d, in %+v", uncut.Rings(), want, d)
	}
	if windings == 2 && !near(totalArea(uncut), d.Box.X*d.Box.Y) {
		t.Fatalf("rings cover %v of the box in %+v", totalArea(uncut), d)
	}
	if !d.Periodic() {
		checkCover(t, uncut)
	}
}

// checkCover compares the area of all rings with that of the outlines that lie in no other.
func checkCover(t testing.TB, m *Map) {
	t.Helper()
	var outlines [][]Point
	cover := 0.0
	for _, r := range m.PaintOrder() {
		outline := m.AppendOutline(nil, r)
		step := outline[1].Sub(outline[0])
		probe := outline[0].Add(step.Scale(0.37)).Add(Point{-step.Y, step.X}.Scale(1e-8))
		if !slices.ContainsFunc(outlines, func(o []Point) bool { return inside(o, probe) }) {
			cover += signedArea(outline)
		}
		outlines = append(outlines, outline)
	}
	if !near(cover, totalArea(m)) {
		t.Fatalf("rings have area %v, want %v, in %+v", totalArea(m), cover, m.Drawing)
	}
}

func TestNewAgreesWithPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	valid, invalid := 0, 0
	for range 600 {
		checkRings(t, untangled(scribble(r.IntN), func(d Drawing, err error) {
			if want := plainIsValid(d); want != (err == nil) {
				t.Fatalf("error %v, but valid is %v, for %+v", err, want, d)
			} else if want {
				valid++
			} else {
				invalid++
			}
		}))
	}
	if valid < 1000 || invalid < 1000 {
		t.Errorf("only %d valid and %d invalid drawings were tried", valid, invalid)
	}
}

func TestTurnIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	exact := func(x float64) *big.Rat { return new(big.Rat).SetFloat64(x) }
	product := func(a, b, c, d float64) *big.Rat {
		x, y := exact(a), exact(c)
		return x.Mul(x.Sub(x, exact(b)), y.Sub(y, exact(d)))
	}
	for range 5000 {
		a, b := Point{r.NormFloat64(), r.NormFloat64()}, Point{r.NormFloat64(), r.NormFloat64()}.Scale(math.Exp(5*r.NormFloat64()))
		c := a.Add(b.Sub(a).Scale(float64(r.IntN(9)-3) / 3))
		want := product(b.X, a.X, c.Y, a.Y).Cmp(product(b.Y, a.Y, c.X, a.X))
		if got := exact(turn(a, b, c)).Sign(); got != want {
			t.Fatalf("turn(%#v, %#v, %#v) has sign %d, want %d", a, b, c, got, want)
		}
	}
}

// checkViews tests what must hold of every view of any map.
func checkViews(t testing.TB, m *Map, radius float64) {
	t.Helper()
	before := m.editable()
	for _, view := range []View{Observed, Paper} {
		result, err := m.InView(t.Context(), view, radius)
		if err != nil {
			t.Fatalf("%s view at %v: %v, of %+v", view, radius, err, m.Drawing)
		}
		if want, _ := plainRings(&result.Drawing); result.Rings() > want || result.Validate() != nil {
			t.Fatalf("the %s view of %+v is not valid", view, m.Drawing)
		}
		if seen(t, must(t, result.Drawing), view, radius).Rings() != result.Rings() || seen(t, result, view, radius) != result {
			t.Fatalf("the %s view of %+v changes when it is taken twice", view, m.Drawing)
		}
		if view == Observed && hasChains(&result.Drawing) || view == Paper && result.Rings() != m.Rings() {
			t.Fatalf("the %s view of %+v is wrong: %+v", view, m.Drawing, result.Drawing)
		}
	}
	own := Raw
	for _, view := range []View{Paper, Observed} {
		if m.Frame != (Point{}) && seen(t, m, view, DefaultMergeRadius) == m {
			own = view
		}
	}
	if m.OwnView() != own {
		t.Fatalf("%+v claims the %s view, want %s", m.Drawing, m.OwnView(), own)
	}
	if !slices.Equal(before.Points, m.Points) || !slices.Equal(before.Edges, m.Edges) || m.Validate() != nil {
		t.Fatal("a view changed its map")
	}
}

func checkAll(t testing.TB, next func(int) int) {
	t.Helper()
	m := untangled(scribble(next), nil)
	checkRings(t, m)
	checkViews(t, m, float64(next(11))/10)
	corner, size := Point{float64(next(9) - 4), float64(next(9)-4) / 2}, Point{float64(1 + next(24)), float64(1+next(48)) / 2}
	window, err := m.Window(corner, size)
	if err != nil {
		t.Fatalf("window %v %v: %v, of %+v", corner, size, err, m.Drawing)
	}
	checkViews(t, window, DefaultMergeRadius)
	checkViews(t, seen(t, window, []View{Observed, Paper}[next(2)], DefaultMergeRadius), DefaultMergeRadius)
}

func TestViewsOfScribbles(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 1))
	for range 1500 {
		checkAll(t, r.IntN)
	}
}

func FuzzNewAndViews(f *testing.F) {
	r := rand.NewChaCha8([32]byte{})
	for range 8 {
		seed := make([]byte, 300)
		r.Read(seed)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		checkAll(t, func(n int) (x int) {
			if len(data) > 0 {
				x, data = int(data[0])%n, data[1:]
			}
			return x
		})
	})
}

// FuzzCoordinates gives one point any bits at all. There must be an error or a valid map.
func FuzzCoordinates(f *testing.F) {
	for i, x := range []float64{math.NaN(), math.Inf(1), 1e300, 1e99, 5e-324, -1e-200, 0.5, 3 - 1e-15, 29999} {
		f.Add(uint8(i), x, 0.25, 3.0)
		f.Add(uint8(i), x, x, 0.0)
		f.Add(uint8(i), 1.0, 1.0, x)
	}
	f.Fuzz(func(t *testing.T, node uint8, x, y, box float64) {
		d := tissue(rand.New(rand.NewPCG(uint64(node), 1)), 3, int(node%2))
		if box == 0 {
			d = d.subset(all, func(e int32) bool { return d.Edges[e].Wrap == [2]int16{} })
		}
		d.Points[int(node)%len(d.Points)], d.Box = Point{x, y}, Point{box, box}
		m, err := New(d)
		if err != nil {
			return
		}
		if err := m.Validate(); err != nil {
			t.Fatal(err)
		}
		if view, err := m.InView(t.Context(), Observed, DefaultMergeRadius); err == nil && view.Validate() != nil {
			t.Fatal(view.Validate())
		}
	})
}

func BenchmarkNew(b *testing.B) {
	for _, c := range []struct {
		name       string
		n, wiggles int
	}{{"3000 rings", 55, 0}, {"3000 curved rings", 55, 4}, {"a million rings", 1000, 0}} {
		b.Run(c.name, func(b *testing.B) {
			d := tissue(rand.New(rand.NewPCG(1, 1)), c.n, c.wiggles)
			for b.Loop() {
				must(b, d)
			}
		})
	}
}

func BenchmarkObserved(b *testing.B) {
	for name, wiggles := range map[string]int{"straight": 0, "curved": 4} {
		b.Run(name, func(b *testing.B) {
			m := must(b, tissue(rand.New(rand.NewPCG(1, 1)), 55, wiggles))
			for b.Loop() {
				seen(b, m, Observed, DefaultMergeRadius)
			}
		})
	}
}
