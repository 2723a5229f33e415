package measure

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

func drawn(t *testing.T, d planar.Drawing) *network.Network {
	t.Helper()
	net, err := network.FromDrawing(d)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

func wantNumbers(t *testing.T, r *Result, tolerance float64, want map[string]float64) {
	t.Helper()
	for name, x := range want {
		v, ok := r.Get(name)
		if !ok || math.IsNaN(x) != (v.Note != "") || math.IsNaN(x) != math.IsNaN(v.Number) || math.Abs(v.Number-x) > tolerance {
			t.Errorf("%s is %v (%s), want %v", name, v.Number, v.Note, x)
		}
	}
}

func wantBins(t *testing.T, r *Result, want map[string][]Bin) {
	t.Helper()
	for name, bins := range want {
		if v, _ := r.Get(name); !v.Defined() || !slices.EqualFunc(v.Bins, bins, func(a, b Bin) bool { return agree(a.X, b.X) && agree(a.Y, b.Y) }) {
			t.Errorf("%s is %v, want %v", name, v.Bins, bins)
		}
	}
}

// The assortativity by edge and α are as NetMC printed them for these structures.
func TestNetMCStructures(t *testing.T) {
	names := []string{"rings", "degree_variance", "ring_size_variance", "hexagon_fraction", "ring_assortativity",
		"ring_assortativity_by_edge", "aboav_weaire_alpha", "ring_size_entropy", "ring_joint_entropy", "ring_mutual_information"}
	for folder, values := range map[string][]float64{
		"mix100_T0.1":        {100, 0.56, 1.10, 0.37, -0.088335, -0.060773, -0.013987, 1.431126, 2.892568, 0.026114},
		"mix64_annealed":     {64, 1.421875, 3.1875, 0.234375, -0.032571, -0.053113, -0.038318, 1.853945, 3.741026, 0.137363},
		"switch100_annealed": {100, 0, 1.64, 0.32, -0.150725, -0.150725, 0.095327, 1.540711, 3.160047, 0.085201},
	} {
		t.Run(folder, func(t *testing.T) {
			net, _, err := netfile.Read(t.Context(), testenv.Shared(t, "data/planar/netmc/"+folder+"/test_A_net.dat"), netfile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			want := map[string]float64{}
			for i, name := range names {
				want[name] = values[i]
			}
			wantNumbers(t, measured(t, net, Options{Cheap: true}), 1e-6, want)
		})
	}
}

// The counts come with the tables, from the tests of WilsonGroupOxford/rings.
func TestKnownRings(t *testing.T) {
	for name, c := range map[string]struct {
		box    float64
		counts []Bin
	}{
		"coll":       {100, []Bin{{4, 6}, {5, 1}, {6, 7}, {7, 5}, {8, 4}, {10, 2}, {12, 1}, {14, 1}, {18, 1}, {19, 1}, {31, 1}}},
		"procrystal": {10, []Bin{{4, 25}, {6, 11}, {8, 8}, {10, 2}, {12, 3}, {14, 1}}},
	} {
		t.Run(name, func(t *testing.T) {
			stem := filepath.Join(testenv.Shared(t, "data/planar/tables"), name)
			net, _, err := netfile.Read(t.Context(), stem+"_edges.dat", netfile.Options{Positions: stem + "_coords.dat", Box: planar.Point{X: c.box, Y: c.box}})
			if err != nil {
				t.Fatal(err)
			}
			r := measured(t, net, Options{Cheap: true})
			for i := range c.counts {
				c.counts[i].Y /= r.Number("rings")
			}
			wantBins(t, r, map[string][]Bin{"ring_size_distribution": c.counts})
		})
	}
}

// honeycomb returns two hexagons of unit side on a torus.
func honeycomb() planar.Drawing {
	w := math.Sqrt(3)
	return planar.Drawing{
		Box:    planar.Point{X: w, Y: 3},
		Points: []planar.Point{{X: 0, Y: 0}, {X: 0, Y: 1}, {X: w / 2, Y: 1.5}, {X: w / 2, Y: 2.5}},
		Edges: []planar.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 1, Wrap: [2]int16{1, 0}},
			{U: 2, V: 3}, {U: 3, V: 0, Wrap: [2]int16{0, 1}}, {U: 3, V: 0, Wrap: [2]int16{1, 1}}},
	}
}

func TestHoneycomb(t *testing.T) {
	area, nan := 1.5*math.Sqrt(3), math.NaN()
	r := measured(t, drawn(t, honeycomb()), Options{})
	wantNumbers(t, r, 1e-9, map[string]float64{
		"rings": 2, "mean_degree": 3, "mean_ring_size": 6, "ring_size_variance": 0, "hexagon_fraction": 1, "lemaitre_variance": 0,
		"ring_assortativity": nan, "ring_assortativity_by_edge": nan, "aboav_weaire_alpha": nan, "lewis_slope": nan,
		"ring_size_entropy": 0, "ring_joint_entropy": 0, "ring_mutual_information": 0, "lattice_order": 1,
		"mean_edge_length": 1, "edge_length_sd": 0, "mean_angle": 120, "angle_sd": 0, "mean_ring_area": area, "ring_area_cv": 0,
		"ring_shape_index": 6 / math.Sqrt(area), "ring_elongation": 0, "convex_fraction": 1,
	})
	wantBins(t, r, map[string][]Bin{"ring_area_distribution": {{1, 1}}, "largest_cluster_by_degree": {{3, 4}}})
}

// A 4×1 rectangle under a roof of area 2, which is dented from the other side by a third ring.
func TestThreeRings(t *testing.T) {
	r := measured(t, drawn(t, planar.Drawing{
		Points: []planar.Point{{X: 0, Y: 0}, {X: 4, Y: 0}, {X: 4, Y: 1}, {X: 0, Y: 1}, {X: 2, Y: 2}, {X: 2, Y: 5}},
		Edges:  []planar.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 3}, {U: 3, V: 0}, {U: 2, V: 4}, {U: 4, V: 3}, {U: 2, V: 5}, {U: 5, V: 3}},
	}), Options{})
	// The triangle's second moments are as 2/3 to 1/18, and the dart's as 2/3 to 13/18.
	elongation := (0.75 + 1 - math.Sqrt(1.0/12) + 1 - math.Sqrt(12.0/13)) / 3
	wantNumbers(t, r, 1e-9, map[string]float64{
		"rings": 3, "mean_ring_size": 11.0 / 3, "ring_size_variance": 2.0 / 9, "hexagon_fraction": 0, "lemaitre_variance": math.NaN(),
		"ring_assortativity": -1, "aboav_weaire_alpha": 1, "lewis_slope": 0.75, "ring_mutual_information": math.Ln2,
		"mean_ring_area": 4, "ring_area_sd": math.Sqrt(8.0 / 3), "convex_fraction": 2.0 / 3, "ring_elongation": elongation,
		"mean_angle": 360 * 6.0 / 16,
	})
	wantBins(t, r, map[string][]Bin{
		"neighbour_size_by_ring_size": {{3, 4}, {4, 3}}, "area_by_ring_size": {{3, 0.5}, {4, 1.25}},
		"largest_cluster_by_ring_size": {{3, 1}, {4, 1}}, "largest_cluster_by_degree": {{2, 2}, {4, 2}},
	})
}

func TestStatisticsSeeTheView(t *testing.T) {
	window, err := drawn(t, honeycomb()).Map.Window(planar.Point{X: -0.1, Y: -0.6}, planar.Point{X: 2, Y: 2.2})
	if err != nil {
		t.Fatal(err)
	}
	net := network.FromMap(window)
	for view, want := range map[planar.View]map[string]float64{
		planar.Raw:      {"rings": 1, "nodes": 12, "mean_degree": 3, "mean_edge_length": 1},
		planar.Observed: {"rings": 1, "nodes": 12, "mean_degree": 3},
		planar.Paper:    {"rings": 1, "nodes": 6, "edges": 6, "mean_degree": 2},
	} {
		r := measured(t, net, Options{View: view})
		if wantNumbers(t, r, 1e-9, want); r.View != view {
			t.Errorf("asked for view %s, got %s", view, r.View)
		}
	}
	paper, _ := window.InView(t.Context(), planar.Paper, 0)
	if r := measured(t, network.FromMap(paper), Options{}); r.View != planar.Paper || r.Number("mean_ring_size") != 6 {
		t.Errorf("a saved paper view was measured as %s, with rings of size %v", r.View, r.Number("mean_ring_size"))
	}
	if _, err := Compute(t.Context(), net, Options{View: "microscope"}); err == nil {
		t.Error("an unknown view was accepted")
	}
}

func TestWithoutRingsNothingIsSilentlyUndefined(t *testing.T) {
	for _, d := range []planar.Drawing{{}, {Points: []planar.Point{{}, {X: 1}}, Edges: []planar.Edge{{V: 1}}, Cut: []bool{true, true}}} {
		for _, v := range measured(t, drawn(t, d), Options{}).Values {
			if v.Planar && v.Note == "" && v.Name != "rings" && v.Name != "lattice_order" {
				t.Errorf("%s is %v, with no reason given", v.Name, v.Number)
			}
		}
	}
}

// The law tends to 1 − p₆ and to 1/(2πp₆²); at its least p₆ the sizes are geometric.
func TestLemaitre(t *testing.T) {
	for p6, want := range map[float64]float64{1: 0, 0.9999: 0.0001, 0.9: 0.1, 0.8: 0.2, 0.5: 2 / math.Pi, 0.4: 1 / (0.32 * math.Pi), MinLemaitreHexagons: 12} {
		if got := Lemaitre(p6); !(math.Abs(got-want) <= 0.04*want) {
			t.Errorf("Lemaitre(%v) = %v, want about %v", p6, got, want)
		}
	}
	for p6, last := 0.11, 12.0; p6 < 1; p6 += 0.01 {
		got := Lemaitre(p6)
		if !(got < last) {
			t.Errorf("Lemaitre(%v) = %v, after %v", p6, got, last)
		}
		last = got
	}
	if !math.IsNaN(Lemaitre(0.05)) {
		t.Error("the law is defined at 5% hexagons")
	}
}
