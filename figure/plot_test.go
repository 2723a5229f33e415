package figure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis   Axis
		values []float64
		want   string
	}{
		{Axis{}, []float64{-0.21, 0.2}, "−0.2 −0.1 0 0.1 0.2"},
		{Axis{}, []float64{3, 4}, "3 4"},
		{Axis{}, []float64{3, 12}, "3 4 5 6 7 8 9 10 11 12"},
		{Axis{}, []float64{6}, "5 6 7"},
		{Axis{}, []float64{0, 4e6}, "0 1 2 3 4 (×10⁶)"},
		{Axis{}, []float64{-3e-5, 2e-4}, "0 0.5 1.0 1.5 2.0 (×10⁻⁴)"},
		{Axis{}, []float64{0, 0}, "0 0.2 0.4 0.6 0.8 1.0"},
		{Axis{Log: true}, []float64{1.3, 80}, "2 5 10 20 50"},
		{Axis{Log: true}, []float64{2.3e4, 9e4}, "40000 60000 80000"},
		{Axis{Log: true}, []float64{1e-30, 1e30}, "10⁻³⁰ 10⁻²⁰ 10⁻¹⁰ 10⁰ 10¹⁰ 10²⁰ 10³⁰"},
		{Axis{Min: 0, Max: 1}, []float64{0.5, 7}, "0 0.2 0.4 0.6 0.8 1.0"},
		{Axis{Log: true}, []float64{0, -1, 1, 300}, "1 10 100"},
		{Axis{Log: true}, []float64{2, 30}, "2 5 10 20"},
		{Axis{Log: true}, []float64{1e-4, 0.2}, "10⁻⁴ 10⁻³ 10⁻² 10⁻¹"},
		{Axis{Names: []string{"a", "b"}}, nil, "a b"},
	} {
		var labels []string
		ticks, factor := c.axis.fit(c.values, 0).ticks(5)
		for _, tick := range ticks {
			if tick.label != "" {
				labels = append(labels, tick.label)
			}
		}
		if got := strings.TrimSpace(strings.Join(labels, " ") + " " + factor); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.axis, got, c.want)
		}
	}
}

func TestEveryAxisCanBeRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for i := range 5000 {
		axis, low := Axis{Log: i%2 == 0}, math.Pow(10, 20*random.Float64()-10)
		high, count := low*(1+math.Pow(10, 12*random.Float64()-4)), 1+8*random.Float64()
		least := 3
		if axis.Log && high > 10*low { // two powers of ten are enough
			least = 2
		}
		ticks, _ := axis.fit([]float64{low, high}, 0).ticks(count)
		names := map[string]bool{"": true}
		for _, tick := range ticks {
			names[tick.label] = true
		}
		if labelled(ticks) < least || len(names)-1 != labelled(ticks) {
			t.Fatalf("%+v from %v to %v has the ticks %v", axis, low, high, ticks)
		}
	}
}

func TestNarrowPlotsKeepTheirWords(t *testing.T) {
	x := []float64{0, 1, 2, 3}
	for _, c := range []struct {
		plot Plot
		want []string
	}{
		{Plot{X: Axis{Names: []string{"honeycomb", "square", "triangular", "kagome"}}, Series: []Series{{X: x, Y: x}}}, []string{"honeycomb", "square", "triangular", "kagome"}},
		{Plot{Series: []Series{{X: []float64{-19, 79}, Y: []float64{5, 6}}}}, []string{"0", "40"}},
		{Plot{Note: "observed view", X: Axis{Label: "degree variance"}, Shade: Axis{Label: "k-bond"}, Series: []Series{{X: x, Y: x, Shades: []float64{0.001, 0.002, 0.003, 0.004}}}},
			[]string{"observed view", "degree variance", "k-bond", "0.001"}},
	} {
		texts := svgTexts(t, c.plot.Figure().WithWidth(40))
		for _, word := range c.want {
			if !slices.Contains(texts, word) {
				t.Errorf("%q is not among %q", word, texts)
			}
		}
	}
}

func TestPointersCrossNoName(t *testing.T) {
	random, s, c := rand.New(rand.NewPCG(1, 0)), new(sheet), newCrowd(rectAt(point{}, 200, 200))
	for range 300 {
		c.name(s, "a name", point{X: 200 * random.Float64(), Y: 200 * random.Float64()}, 2)
	}
	var pointers [][]point
	var boxes []rect
	for _, m := range s.marks {
		if h, ok := m.(*shape); ok && len(h.points) == 2 {
			pointers = append(pointers, h.points)
		} else if ok {
			boxes = append(boxes, bounds(h.points).grown(-0.5))
		}
	}
	if len(pointers) < 5 {
		t.Fatalf("there are only %d pointers", len(pointers))
	}
	for _, line := range pointers {
		for _, box := range boxes {
			if _, _, crosses := box.clipSegment(line[0], line[1]); crosses {
				t.Fatalf("the pointer %v crosses the name in %v", line, box)
			}
		}
	}
}

func TestTwinPointsAtTheAxisAreBothNamed(t *testing.T) {
	twins := Series{X: []float64{0, 0.002, 0.05, 1}, Y: []float64{0.1, 0.09, 0, 1}, Labels: []string{"first of two", "second of two", "below"}}
	if texts := svgTexts(t, Plot{Series: []Series{twins}}.Figure()); !slices.Contains(texts, "first of two") || !slices.Contains(texts, "second of two") {
		t.Errorf("the plot says %q", texts)
	}
}

func TestANarrowRingLegendCanBeRead(t *testing.T) {
	s := new(sheet)
	s.ringSizes[3], s.ringSizes[12] = true, true
	s.ringLegend(point{}, 140)
	for _, m := range s.marks {
		if l, ok := m.(label); ok && l.size < nameSize {
			t.Errorf("%s has %.1f points", l.text, l.size)
		}
	}
}

func TestPointsLieAtTheirTicks(t *testing.T) {
	s := checkSheet(t, Plot{
		X: Axis{Log: true, Reverse: true}, Y: Axis{Label: "y"},
		Series: []Series{{X: []float64{1, 10, 1000}, Y: []float64{0.2, 0.4, 0.9}}},
	}.Figure())
	labels := map[string]point{}
	var centres []point
	for _, m := range s.marks {
		switch m := m.(type) {
		case label:
			labels[m.text] = m.at
		case *dots:
			centres = append(centres, m.centres...)
		}
	}
	want := point{X: labels["10"].X, Y: labels["0.4"].Y - 0.35*smallSize}
	if len(centres) != 3 || distance(centres[1], want) > 0.1 || centres[0].X < centres[2].X {
		t.Errorf("points %v; want the second at %v, and the first on the right", centres, want)
	}
}

func TestAnyDataStayOnTheSheet(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		numbers := func(n int) []float64 {
			if random.IntN(4) == 0 {
				return nil
			}
			odd := []float64{0, -1, math.NaN(), math.Inf(1), 1e299, -1e308, 5e-324, 1e-299}
			offset, spread := math.Pow10(random.IntN(20)-10)*float64(random.IntN(3)-1), math.Pow10(random.IntN(20)-12)
			xs := make([]float64, n)
			for i := range xs {
				if xs[i] = offset + spread*random.Float64(); seed%2 == 0 && random.IntN(4) == 0 {
					xs[i] = odd[random.IntN(len(odd))]
				}
			}
			return xs
		}
		words := func() string { return strings.Repeat("Wide μ₂ ", random.IntN(4)*random.IntN(9)) }
		axis := func() Axis {
			a := Axis{Label: words(), Log: random.IntN(3) == 0, Reverse: random.IntN(3) == 0}
			switch random.IntN(8) {
			case 0:
				a.Min, a.Max = 0.1, 2
			case 1:
				a.Names = []string{words(), words(), "c"}
			}
			return a
		}
		p := Plot{Title: words(), Note: words(), X: axis(), Y: axis(), Shade: Axis{Label: words()}}
		p.References = []Reference{{Value: random.NormFloat64(), Vertical: seed%3 == 0, Label: words()}}
		for range random.IntN(4) {
			n := random.IntN(6)
			p.Series = append(p.Series, Series{Name: words(), Style: Style(random.IntN(5)), X: numbers(n), Y: numbers(n),
				Low: numbers(n), High: numbers(n), XLow: numbers(n), XHigh: numbers(n), Shades: numbers(n), Labels: []string{words()}})
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			f := p.Figure().WithWidth(40 + 80*random.Float64())
			if checkSheet(t, f); seed%20 == 0 {
				encode(t, f, PNG)
			}
		})
	}
}

func TestPlotsOfTheSameSeriesShareALegend(t *testing.T) {
	plot := func(name string) *Figure {
		return Plot{Series: []Series{{Name: name, X: []float64{1}, Y: []float64{1}}}}.Figure()
	}
	for second, want := range map[string]int{"worm": 1, "worm too": 2} {
		if got := strings.Count(strings.Join(svgTexts(t, Grid(2, plot("worm"), plot(second))), " "), "worm"); got != want {
			t.Errorf("beside %q there are %d keys, want %d", second, got, want)
		}
	}
}
