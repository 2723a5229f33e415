package figure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/measure"
	"example.org/plexus/network"
	"example.org/plexus/planar"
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
		{Axis{}, []float64{0, 4e6}, "0 10⁶ 2×10⁶ 3×10⁶ 4×10⁶"},
		{Axis{Min: 0, Max: 1}, []float64{0.5, 7}, "0 0.2 0.4 0.6 0.8 1.0"},
		{Axis{Log: true}, []float64{0, -1, 1, 300}, "1 10 100"},
		{Axis{Log: true}, []float64{2, 30}, "2 5 10 20"},
		{Axis{Log: true}, []float64{1e-4, 0.2}, "10⁻⁴ 10⁻³ 10⁻² 10⁻¹"},
		{Axis{Names: []string{"a", "b"}}, nil, "a b"},
	} {
		var labels []string
		for _, tick := range c.axis.fit(c.values, 0).ticks(5) {
			if tick.label != "" {
				labels = append(labels, tick.label)
			}
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.axis, got, c.want)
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

func sample(t *testing.T, name string, net *network.Network, view planar.View) Sample {
	result, err := measure.Compute(t.Context(), net, measure.Options{View: view})
	if err != nil {
		t.Fatal(err)
	}
	return Sample{Name: name, Result: result}
}

func TestKinds(t *testing.T) {
	raw, observed := sample(t, "first", squares(t, 6, 0), planar.Raw), sample(t, "second", squares(t, 7, 0), planar.Observed)
	for _, kind := range Kinds() {
		for _, copies := range []int{1, 4, 20} {
			p, err := kind.Plot(slices.Repeat([]Sample{raw}, copies))
			if err != nil {
				t.Fatal(err)
			}
			checkSheet(t, p.Figure())
			if texts := svgTexts(t, p.Figure()); !slices.Contains(texts, "raw view") || slices.Contains(texts, "no data") {
				t.Errorf("%s of %d shows %q", kind.Name, copies, texts)
			}
		}
		if _, err := kind.Plot([]Sample{raw, observed}); err == nil || !strings.Contains(err.Error(), "first is in the raw view and second in the observed") {
			t.Errorf("%s of mixed views: %v", kind.Name, err)
		}
	}
}

// Two ring sizes give two points, and the line with the measured slope must pass through both.
func TestLawsAgreeWithTheirStatistics(t *testing.T) {
	for _, name := range []string{"aboav-weaire", "lewis"} {
		kind, _ := FindKind(name)
		p, err := kind.Plot([]Sample{sample(t, "", squares(t, 8, 0), "")})
		if err != nil {
			t.Fatal(err)
		}
		if line, points := p.Series[0], p.Series[1]; !slices.EqualFunc(line.Y, points.Y, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%s: the line has %v, the points %v", name, line.Y, points.Y)
		}
	}
}

func TestLandscape(t *testing.T) {
	sites := func(view planar.View, values ...string) (list []Site) {
		for i, value := range values {
			list = append(list, Site{Group: "runs", View: view, Value: value, DegreeVariance: Estimate{Value: float64(i)}, RingAssortativity: Estimate{0.1, 0, 0.2}})
		}
		return list
	}
	published := []Site{{Group: "Table 1", View: planar.Paper}}
	for _, c := range []struct {
		sites        []Site
		color        string
		legend, fail string
	}{
		{sites: sites(planar.Raw, "", ""), legend: "runs; Table 1"},
		{sites: sites(planar.Observed, "", ""), legend: "runs"},
		{sites: sites(planar.Paper, "100", "2", "", "2"), color: "k", legend: "k = 2; k = 100; runs; Table 1"},
		{sites: sites(planar.Observed, "switch", "mix"), color: "move", legend: "move = mix; move = switch"},
		{sites: sites(planar.Observed, strings.Fields("1 2 3 4 5 6 7 800")...), color: "k", legend: ""},
		{sites: sites(planar.Raw, strings.Split("abcdefghijklmnopqrstuvwxyzABCDEF", "")...), color: "k", fail: "too many"},
		{sites: append(sites(planar.Raw, ""), sites(planar.Paper, "")...), fail: "cannot be compared"},
		{sites: []Site{{RingAssortativity: Estimate{Value: math.NaN()}}}, fail: "empty"},
	} {
		p, err := Landscape(c.sites, LandscapeOptions{Color: c.color, Published: published})
		if err != nil || c.fail != "" {
			if c.fail == "" || !strings.Contains(fmt.Sprint(err), c.fail) {
				t.Errorf("error %v, want %q", err, c.fail)
			}
			continue
		}
		var names []string
		for _, s := range p.named() {
			names = append(names, s.Name)
		}
		if got := strings.Join(names, "; "); got != c.legend || p.Note != string(c.sites[0].View)+" view" || p.Series[0].High[0] != 0.2 {
			t.Errorf("legend %q, want %q, in %+v", got, c.legend, p)
		}
		if bar := (Axis{Label: "k", Log: true}); c.legend == "" && (p.Shade.Label != bar.Label || !p.Shade.Log) {
			t.Errorf("colour bar %+v, want %+v", p.Shade, bar)
		}
	}
}
