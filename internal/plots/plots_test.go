package plots

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/figure"
	"example.org/plexus/measure"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// squares returns a periodic grid with a diagonal in some cells.
func squares(t *testing.T, side int32) *network.Network {
	random := rand.New(rand.NewPCG(uint64(side), 1))
	d := planar.Drawing{Box: planar.Point{X: float64(side), Y: float64(side)}}
	for v := range side * side {
		d.Points = append(d.Points, planar.Point{X: float64(v % side), Y: float64(v / side)})
		for _, step := range [][2]int32{{1, 0}, {0, 1}, {1, 1}}[:2+random.IntN(2)] {
			x, y := v%side+step[0], v/side+step[1]
			d.Edges = append(d.Edges, planar.Edge{U: v, V: x%side + y%side*side, Wrap: [2]int16{int16(x / side), int16(y / side)}})
		}
	}
	m, err := planar.New(d)
	if err != nil {
		t.Fatal(err)
	}
	return network.FromMap(m)
}

func sample(t *testing.T, name string, net *network.Network, view planar.View) Sample {
	result, err := measure.Compute(t.Context(), net, measure.Options{View: view})
	if err != nil {
		t.Fatal(err)
	}
	return Sample{Name: name, Result: result}
}

// wantBlankBorder checks that nothing runs off a figure.
func wantBlankBorder(t *testing.T, f *figure.Figure) {
	t.Helper()
	var file bytes.Buffer
	f.Encode(t.Context(), &file, figure.PNG)
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	last := img.Bounds().Max.Sub(image.Pt(1, 1))
	for i := range max(last.X, last.Y) {
		x, y := min(i, last.X), min(i, last.Y)
		for _, p := range []image.Point{{x, 0}, {x, last.Y}, {0, y}, {last.X, y}} {
			if color.GrayModel.Convert(img.At(p.X, p.Y)) != (color.Gray{255}) {
				t.Fatalf("the picture is drawn on at %v", p)
			}
		}
	}
}

func TestKinds(t *testing.T) {
	raw, observed := sample(t, "first", squares(t, 6), planar.Raw), sample(t, "second", squares(t, 7), planar.Observed)
	for _, kind := range Kinds() {
		for _, copies := range []int{1, 4, 20} {
			p, err := kind.Plot(slices.Repeat([]Sample{raw}, copies))
			if err != nil {
				t.Fatal(err)
			}
			wantBlankBorder(t, p.Figure())
			var svg strings.Builder
			if err := p.Figure().Encode(t.Context(), &svg, figure.SVG); err != nil || !strings.Contains(svg.String(), ">raw view<") || strings.Contains(svg.String(), "no data") {
				t.Errorf("%s of %d shows %s, with error %v", kind.Name, copies, &svg, err)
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
		p, err := kind.Plot([]Sample{sample(t, "", squares(t, 8), "")})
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
		for _, s := range p.Series {
			if s.Name != "" {
				names = append(names, s.Name)
			}
		}
		if got := strings.Join(names, "; "); got != c.legend || p.Note != string(c.sites[0].View)+" view" || p.Series[0].High[0] != 0.2 {
			t.Errorf("legend %q, want %q, in %+v", got, c.legend, p)
		}
		if bar := (figure.Axis{Label: "k", Log: true}); c.legend == "" && (p.Shade.Label != bar.Label || !p.Shade.Log) {
			t.Errorf("colour bar %+v, want %+v", p.Shade, bar)
		}
	}
}

func TestClusteringOfTreesAndCliquesStaysFrom0To1(t *testing.T) {
	for _, edges := range []string{"a b\nb c\n", "a b\nb c\nc a\n"} {
		net, _, err := netfile.ReadFrom(t.Context(), strings.NewReader(edges), "small.edges", netfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if y := clusteringPlot([]Sample{sample(t, "", net, "")}).Y; y.Min != -0.05 || y.Max != 1.05 {
			t.Errorf("%q has the axis %+v", edges, y)
		}
	}
}
