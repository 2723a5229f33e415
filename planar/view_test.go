package planar

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func windowOn(t testing.TB, m *Map, corner, size Point) *Map {
	t.Helper()
	w, err := m.Window(corner, size)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// In a tissue the short edges share no node, so merging one just takes a side from the rings beside it.
func TestObservedAgreesWithCountingSides(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 1))
	for trial := range 40 {
		m := must(t, tissue(r, 1+trial%9, trial%4))
		radius := 0.35 * r.Float64()
		got := seen(t, m, Observed, radius)
		width := max(m.RingWidth(), got.RingWidth())
		sizesAt := func(width float64) (sizes []int) {
			for ring := range int32(m.Rings()) {
				short := func(h Half) bool { return m.Vector(h).Length() < radius*width }
				sizes = append(sizes, len(slices.DeleteFunc(slices.Clone(m.Sides(ring)), short)))
			}
			slices.Sort(sizes)
			return sizes
		}
		if want := sizesAt(width); !slices.Equal(sizesOf(got), want) {
			t.Errorf("trial %d: sizes %v, want %v", trial, sizesOf(got), want)
		}
		if !near(totalArea(got), totalArea(m)) {
			t.Errorf("trial %d: area %v, want %v", trial, totalArea(got), totalArea(m))
		}
		checkViews(t, m, radius)
	}
}

func TestObservedJoinsChains(t *testing.T) {
	d := squareWith(nil, chain(0, 2))
	d.Confidence = []float64{0.9, 0.4, 0.7, 0.8, 1}
	m := seen(t, must(t, d), Observed, DefaultMergeRadius)
	if len(m.Points) != 2 || !slices.Equal(sizesOf(m), []int{2, 2}) || totalArea(m) != 100 {
		t.Errorf("got %+v", m.Drawing)
	}
	if want := []float64{0.4, 0.7, 1}; !slices.Equal(m.Confidence, want) {
		t.Errorf("confidences %v, want %v", m.Confidence, want)
	}
	if m := seen(t, must(t, squareWith(points(3, 3))), Observed, 0); len(m.Points) != 1 || m.Area(0) != 100 {
		t.Errorf("a closed curve became %+v", m.Drawing)
	}
}

func TestObservedLosesWhatIsTooSmall(t *testing.T) {
	spokes := slices.Concat(chain(0, 4), chain(1, 5), chain(2, 6), chain(3, 7))
	for name, c := range map[string]struct {
		Drawing
		nodes int
		sizes []int
	}{
		"a tiny ring":        {squareWith(points(4.9, 4.9, 5.1, 4.9, 5.1, 5.1, 4.9, 5.1), spokes, chain(4, 5, 6, 7, 4)), 5, []int{3, 3, 3, 3}},
		"a row of junctions": {squareWith(points(4.25, 5, 4.75, 5, 5.25, 5, 5.75, 5), chain(0, 4, 5, 6, 7, 2), chain(3, 4), chain(1, 7), chain(0, 5), chain(2, 6)), 5, []int{2, 2, 3, 3, 3, 3}},
		"a short spur":       {squareWith(points(0.3, 0.1), chain(0, 2), chain(0, 4)), 2, []int{2, 2}},
		"a long free end":    {squareWith(points(6, 2), chain(0, 2), chain(0, 4)), 3, []int{2, 2}},
		"a thin triangle":    {squareWith(points(4.9, 5, 5.1, 5), chain(0, 4, 5, 0), chain(3, 4), chain(2, 5, 1)), 5, []int{2, 3, 3, 3, 3}},
	} {
		m := seen(t, must(t, c.Drawing), Observed, DefaultMergeRadius)
		if len(m.Points) != c.nodes || !slices.Equal(sizesOf(m), c.sizes) || !near(totalArea(m), 100) {
			t.Errorf("%s: sizes %v in %+v", name, sizesOf(m), m.Drawing)
		}
	}
}

// An edge longer than the radius whose ends are merged by way of other edges is
// no loop that an image could show, so it adds nothing to the degree.
func TestObservedLeavesNoLoopInsideAJunction(t *testing.T) {
	d := squareWith(points(4.5, 5, 5, 4.8, 5.5, 5), chain(3, 4, 5, 6, 2), chain(4, 6), chain(0, 5, 1))
	m := seen(t, must(t, d), Observed, DefaultMergeRadius)
	if len(m.Points) != 5 || m.Degree(4) != 4 || !slices.Equal(sizesOf(m), []int{3, 3, 3, 3}) {
		t.Errorf("sizes %v in %+v", sizesOf(m), m.Drawing)
	}
}

func TestAViewStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	m := must(t, tissue(rand.New(rand.NewPCG(9, 1)), 3, 0))
	if _, err := m.observe(ctx, 0.35); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}

func TestWindowKeepsTheRingsInside(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 1))
	for trial := range 40 {
		m := must(t, tissue(r, 1+trial%6, trial%3))
		corner, size := Point{9 * r.NormFloat64(), r.NormFloat64()}, Point{9 * r.Float64(), 9 * r.Float64()}
		var want []int
		for ring := range int32(m.Rings()) {
			b := boundsOf(m.AppendOutline(nil, ring)...)
			for x := range int32(101) {
				for y := range int32(101) {
					by := cell{x - 50, y - 50}
					low, high := m.image(b.low, by).Sub(corner), m.image(b.high, by).Sub(corner)
					if low.X > 0 && low.Y > 0 && high.X < size.X && high.Y < size.Y {
						want = append(want, m.RingSize(ring))
					}
				}
			}
		}
		slices.Sort(want)
		w := windowOn(t, m, corner, size)
		if !slices.Equal(sizesOf(w), want) {
			t.Errorf("trial %d: sizes %v, want %v", trial, sizesOf(w), want)
		}
		for v, p := range w.Points {
			if onFrame := p.X == 0 || p.Y == 0 || p.X == size.X || p.Y == size.Y; w.Cut[v] != onFrame || !onFrame && w.Degree(int32(v)) != 3 {
				t.Errorf("trial %d: node at %v has degree %d and cut %v", trial, p, w.Degree(int32(v)), w.Cut[v])
			}
		}
	}
}

func TestPaperView(t *testing.T) {
	lattice := must(t, Drawing{Box: Point{0.1, 0.1}, Points: points(0, 0), Edges: []Edge{{Wrap: [2]int16{1, 0}}, {Wrap: [2]int16{0, 1}}}})
	w := windowOn(t, lattice, Point{0.3, 0.7}, Point{0.4, 0.4})
	paper := seen(t, w, Paper, 0)
	if len(w.Points) != 21 || len(paper.Points) != 9 || len(paper.Edges) != 12 || paper.Rings() != 4 {
		t.Errorf("the window is %+v, and its paper view %+v", w.Drawing, paper.Drawing)
	}
	if got := []View{lattice.OwnView(), w.OwnView(), paper.OwnView()}; !slices.Equal(got, []View{Raw, Observed, Paper}) {
		t.Errorf("own views %v", got)
	}
	if masked := seen(t, must(t, withCut(squareWith(points(1, 1), chain(0, 4)), 4)), Paper, 0); masked.Rings() != 0 || len(masked.Edges) != 4 {
		t.Errorf("a masked face became %+v", masked.Drawing)
	}
}

func TestEdits(t *testing.T) {
	m := must(t, squareWith(nil))
	step := func(next *Map, err error) *Map {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		checkRings(t, next)
		return next
	}
	split, node, err := m.SplitEdge(0, Point{4, 1})
	if step(split, err); node != 4 || split.Points[4] != (Point{4, 0}) || split.RingSize(0) != 5 {
		t.Errorf("split gave node %d in %+v", node, split.Drawing)
	}
	if same, node, _ := m.SplitEdge(0, Point{12, 1}); same != m || node != 1 {
		t.Errorf("a split beyond the end gave node %d", node)
	}
	added := step(split.AddEdge(node, 2, nil))
	for name, c := range map[string]struct {
		*Map
		sizes []int
	}{
		"added":           {added, []int{3, 4}},
		"removed":         {step(added.RemoveEdges(5)), []int{5}},
		"merged along":    {step(added.MergeNodes(0, 4)), []int{3, 3}},
		"merged across":   {step(added.MergeNodes(0, 2)), []int{2, 2, 3}},
		"left unmodified": {m, []int{4}},
	} {
		if got := sizesOf(c.Map); !slices.Equal(got, c.sizes) {
			t.Errorf("%s: sizes %v, want %v", name, got, c.sizes)
		}
	}
	var crossing *CrossingError
	if _, err := added.AddEdge(1, 3, nil); !errors.As(err, &crossing) {
		t.Errorf("an edge across another gave %v", err)
	}
	if _, err := added.MergeNodes(1, 3); !errors.As(err, &crossing) {
		t.Errorf("a merge across an edge gave %v", err)
	}
}

func TestEditsOfScribblesStayValid(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 1))
	merges := 0
	for range 500 {
		m := untangled(scribble(r.IntN), nil)
		u, v := int32(r.IntN(len(m.Points))), int32(r.IntN(len(m.Points)))
		if merged, err := m.MergeNodes(u, v); err == nil {
			if merges++; len(merged.Points) != len(m.Points)-1 || merged.Validate() != nil {
				t.Fatalf("merging %d and %d of %+v gave %+v", u, v, m.Drawing, merged.Drawing)
			}
		}
		if len(m.Edges) > 0 {
			split, _, err := m.SplitEdge(int32(r.IntN(len(m.Edges))), Point{4 * r.Float64(), 4 * r.Float64()})
			if err != nil || split.Rings() != m.Rings() || !near(totalArea(split), totalArea(m)) {
				t.Fatalf("splitting an edge of %+v: %v", m.Drawing, err)
			}
		}
	}
	if merges < 100 {
		t.Errorf("only %d merges succeeded", merges)
	}
}

func TestBadRequests(t *testing.T) {
	m := must(t, tissue(rand.New(rand.NewPCG(9, 1)), 3, 0))
	refused := func(_ *Map, err error) bool { return err != nil }
	_, _, splitErr := m.SplitEdge(0, Point{math.NaN(), 0})
	for i, ok := range []bool{
		refused(m.InView(t.Context(), "seen", 0)), refused(m.InView(t.Context(), Observed, -1)), refused(m.InView(t.Context(), Observed, math.NaN())), refused(m.InView(t.Context(), Observed, 2)),
		refused(m.Window(Point{}, Point{})), refused(m.Window(Point{math.NaN(), 0}, Point{1, 1})), refused(m.Window(Point{}, Point{2e4, 2e4})),
		refused(m.RemoveEdges(-1)), refused(m.AddEdge(0, 99, nil)), refused(m.MergeNodes(1, 1)), splitErr != nil,
	} {
		if !ok {
			t.Errorf("request %d was not refused", i)
		}
	}
}
