package bondswitch

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
)

func TestPresetsReachTable1(t *testing.T) {
	for i, row := range Table1() {
		t.Run(row.Name, func(t *testing.T) {
			if i != 1 {
				testenv.Thorough(t)
			}
			r := generate(t, "preset="+row.Name, model.Run{Seed: 1})
			statistics := measured(t, r.Network)
			for name, want := range map[string]float64{"mean_degree": row.MeanDegree, degreeVariance: row.DegreeVariance, assortativity: row.RingAssortativity} {
				if got := statistics.Number(name); math.Abs(got-want) > 0.005 {
					t.Errorf("%s is %g, want %g", name, got, want)
				}
			}
			energy := figure(r.Figures, "energy")
			if order := statistics.Number("lattice_order"); order > 0.12 || energy/statistics.Number("nodes") > 0.07 {
				t.Errorf("lattice order %g, energy %g", order, energy)
			}
			again := generate(t, "from=it melt-steps=1 melt-temperature=1e-9 steps=0", model.Run{From: r.Network})
			if fall := energy - figure(again.Figures, "energy"); fall > 0.01*energy {
				t.Errorf("relaxing again lowered the energy of %g by %g", energy, fall)
			}
		})
	}
}

func TestSteering(t *testing.T) {
	for _, words := range []string{
		"target=hexagon_fraction=0.4 target=ring_assortativity_by_edge=-0.1",
		"target=degree_variance=2.2 target=ring_size_variance=3",
		"move=switch target=ring_size_variance=0.6 target=ring_assortativity=-0.25",
		"move=switch mean-degree=3.2 min-degree=3 max-degree=5 target=degree_variance=0.25 target=ring_size_variance=1.5",
		"mean-degree=3.2 min-degree=3 max-degree=4 target=ring_size_variance=1",
		"move=switch target=ring_size_distribution=4:5,5:26,6:40,7:22,8:7",
		"target=ring_size_distribution=4:0.2,5:0.4,6:0.3,7:0.1",
		"steps=0 melt-steps=0 target=degree_variance=0.5",
	} {
		statistics := measured(t, generate(t, "rings=100 "+words, model.Run{Seed: 2}).Network)
		targets, _ := parseTargets(strings.Split(settings(words)["target"], "\n"))
		for _, target := range targets {
			got, allowed := statistics.Number(target.statistic), 0.0101 // the ring variance moves in steps of 0.02
			if target.statistic == distributionName {
				v, _ := statistics.Get(distributionName)
				got, allowed = 0, 0.021
				for _, bin := range v.Bins {
					got += bin.Y * float64(bit(bin.X == float64(target.size)))
				}
			}
			if !(math.Abs(got-target.goal) <= allowed) {
				t.Errorf("%s: %s is %g", words, target.name(), got)
			}
		}
	}
}

func TestSteeringGrowsNoSingleCrystal(t *testing.T) {
	for _, words := range []string{
		"rings=144 mean-degree=4 target=degree_variance=0.5", "rings=144 move=switch target=hexagon_fraction=0.75",
		"rings=16 preset=wang", "rings=36 preset=wang", "rings=36 move=switch target=ring_size_variance=0.4",
	} {
		statistics := measured(t, generate(t, words, model.Run{Seed: 1}).Network)
		if order := statistics.Number("lattice_order"); order > 0.12 {
			t.Errorf("%s: lattice_order is %.3f", words, order)
		}
	}
}

func TestSteeringOwnsUpToACrystal(t *testing.T) {
	r := generate(t, "rings=16 move=switch target=hexagon_fraction=1", model.Run{Seed: 1})
	if want := fmt.Sprintf("lattice_order of %.2f", measured(t, r.Network).Number("lattice_order")); !strings.Contains(fmt.Sprint(r.Notes), want) {
		t.Errorf("got %q, want %q", r.Notes, want)
	}
}

func TestThinningFreesTrappedEdges(t *testing.T) {
	for words, want := range map[string]float64{
		"rings=350 min-degree=3 max-degree=5 max-ring=10 mean-degree=3.003": 3.003,
		"rings=100 lattice=square min-degree=3 mean-degree=3":               3,
		"rings=100 lattice=triangular min-degree=4 mean-degree=4":           4,
	} {
		for seed := range uint64(4) {
			r := generate(t, words+" k-angle=5 move=switch"+still, model.Run{Seed: seed})
			if k := measured(t, r.Network).Number("mean_degree"); math.Abs(k-want) > 0.002 {
				t.Errorf("%s: the mean degree is %g", words, k)
			}
		}
	}
}

func TestUnreachableTargets(t *testing.T) {
	for _, c := range []struct {
		words     string
		low, high float64 // of the nearest value
		ran       bool
	}{
		{"target=degree_variance=9", 4, 4, false},
		{"move=switch target=degree_variance=0.5", 0, 0, false},
		{"mean-degree=3.5 target=degree_variance=0.1", 0.24, 0.25, false},
		{"mean-degree=3 target=ring_size_distribution=4:1,5:1", 6, 6, false},
		{"rings=36 move=switch target=ring_assortativity=0.95", 0, 0.9, true},
	} {
		_, err := attempt(t, c.words, model.Run{Seed: 1})
		e, ok := errors.AsType[*UnreachableError](err)
		if !ok || e.Missed[0].Nearest < c.low || e.Missed[0].Nearest > c.high || (e.Network != nil) != c.ran {
			t.Errorf("%s: %v", c.words, err)
		}
	}
}

func FuzzTargets(f *testing.F) {
	f.Add("degree_variance=0.4")
	f.Add("Ring-Size-Distribution = 5: 30%; 6: 40%; 7: 30%")
	f.Fuzz(func(t *testing.T, item string) {
		targets, _ := parseTargets([]string{item})
		for _, target := range targets {
			if math.IsNaN(target.goal) || math.IsInf(target.goal, 0) || target.size < 0 || target.size > ringLimit {
				t.Errorf("accepted %+v", target)
			}
		}
	})
}
