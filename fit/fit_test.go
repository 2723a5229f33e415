package fit_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/plexus/config"
	"example.org/plexus/fit"
	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/model/classic"
	"example.org/plexus/model/structured"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

func grown(t *testing.T, m model.Model, settings model.Settings) fit.Target {
	t.Helper()
	instance, err := m.Configure("", settings)
	if err != nil {
		t.Fatal(err)
	}
	made, err := instance.Generate(t.Context(), model.Run{Seed: 7})
	if err != nil {
		t.Fatal(err)
	}
	return fit.Target{Network: made.Network}
}

func checkNamed(t *testing.T, m *fit.ModelFit, name string) fit.Check {
	t.Helper()
	i := slices.IndexFunc(m.Checks, func(c fit.Check) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("%s has no check of %s", m.Model, name)
	}
	return m.Checks[i]
}

func only(models ...model.Model) []model.Model { return models }

func ringOfCliques(cliques, size int32) *network.Network {
	var edges []graph.Edge
	for v := range cliques * size {
		for u := v - v%size; u < v; u++ {
			edges = append(edges, graph.Edge{U: u, V: v})
		}
		if v%size == size-1 {
			edges = append(edges, graph.Edge{U: v, V: (v + 1) % (cliques * size)})
		}
	}
	return testenv.Must(network.FromEdges(int(cliques*size), edges))
}

func TestNoModelFitsARingOfCliques(t *testing.T) {
	r := run(t, fit.Target{Network: ringOfCliques(5, 16)}, fit.Options{Budget: 0.02, Seed: 1})
	if r.Verdict != fit.Misses || !strings.HasPrefix(r.Summary, "No model fits.") || len(r.Models) != 9 {
		t.Errorf("%d models: %s", len(r.Models), r.Summary)
	}
}

func TestResultDependsOnNeitherWorkersNorRivals(t *testing.T) {
	target := grown(t, classic.Duplication, model.Settings{"nodes": "60"})
	var texts []string
	for workers, models := range [][]model.Model{only(structured.Model), only(classic.Sticky, structured.Model)} {
		m := *modelNamed(t, run(t, target, fit.Options{Models: models, Budget: 0.01, Seed: 5, Workers: 1 + 2*workers}), "structured")
		m.Rank, m.Tied = 0, false
		text, err := json.Marshal(m)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	if texts[0] != texts[1] {
		t.Errorf("the fits differ:\n%s\n%s", texts[0], texts[1])
	}
}

func TestGivenDegreesEarnNoCredit(t *testing.T) {
	target := grown(t, classic.ErdosRenyi, model.Settings{"nodes": "150"})
	r := run(t, target, fit.Options{Models: only(classic.Rewire, classic.ErdosRenyi), Budget: 0.1, Seed: 1})
	first, second := r.Models[0], r.Models[1]
	if first.Model != "erdos-renyi" || second.Rank != 1 || !first.Tied || !strings.Contains(r.Summary, "tied with rewire") {
		t.Errorf("want a tie, with the simpler first: %s", r.Summary)
	}
	if !checkNamed(t, second, "degree_distribution").Given || checkNamed(t, first, "degree_distribution").Given {
		t.Error("only rewire is given the degrees")
	}
	if source, _ := second.Instance.From(); source.Value() != fit.TargetFile {
		t.Errorf("rewire starts from %q", source.Value())
	}
}

// A small network strays from its model's means, and rewired copies of it do not.
func TestGivenDegreesDoNotDisplaceTheTrueModel(t *testing.T) {
	for seed := range uint64(4) {
		made, err := classic.BarabasiAlbert.Generate(t.Context(), classic.BarabasiAlbertParams{Nodes: 80, Links: 3}, model.Run{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		r := run(t, fit.Target{Network: made.Network}, fit.Options{Models: only(classic.Rewire, classic.BarabasiAlbert), Budget: 0.05, Seed: 2})
		if r.Models[0].Model != "barabasi-albert" {
			t.Errorf("seed %d: %s", seed, r.Summary)
		}
	}
}

func TestTypedStatisticsAndWeights(t *testing.T) {
	// No random graph has both, so the weights decide.
	target := fit.Target{Values: map[string]float64{"nodes": 100, "path_length": 3, "clustering": 0.2}}
	for name, other := range map[string]string{"path_length": "clustering", "clustering": "path_length"} {
		r := run(t, target, fit.Options{Models: only(classic.ErdosRenyi), Statistics: map[string]float64{name: 1000, other: 1}, Seed: 1, Budget: 0.3})
		if m := r.Models[0]; !checkNamed(t, m, name).Close || checkNamed(t, m, other).Close || r.Verdict != fit.Misses {
			t.Errorf("weighting %s: %s", name, r.Summary)
		}
	}
	r := run(t, target, fit.Options{Models: only(classic.WattsStrogatz), Seed: 1, Budget: 0.3})
	c, err := config.Parse("best.toml", string(r.Models[0].Config().TOML()), nil)
	if err != nil || r.Verdict != fit.Fits || c.Settings["nodes"] != "100" || c.Seed != nil {
		t.Errorf("%s; %v; %+v", r.Summary, err, c)
	}
}

func TestTable1IsReachedByItsSteering(t *testing.T) {
	target, err := fit.Table1("Bos")
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, target, fit.Options{Budget: 0.01, Seed: 1})
	if m := r.Models[0]; m.Model != "bondswitch" || r.Verdict != fit.Fits || !strings.Contains(r.Summary, "no credit") || r.View != planar.Raw {
		t.Error(r.Summary)
	}
}

func TestFramedTargetIsComparedThroughItsView(t *testing.T) {
	whole := grown(t, classic.Voronoi, model.Settings{"rings": "200"}).Network.Map
	m, err := whole.Window(planar.Point{}, planar.Point{X: 13, Y: 10})
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, fit.Target{Network: network.FromMap(m)}, fit.Options{Models: only(classic.Mikado, classic.Voronoi), Budget: 0.05, Seed: 1})
	best := r.Models[0]
	if best.Model != "voronoi" || best.Verdict != fit.Fits || r.View != planar.Observed {
		t.Errorf("in the %s view: %s", r.View, r.Summary)
	}
	if c := checkNamed(t, best, "degree_variance"); c.Mean < 0.05 || best.Example.Map.Periodic() {
		t.Errorf("the simulations were not framed and merged: degree variance %g", c.Mean)
	}
}

// A model needs nothing but its declarations, and need not be in the catalog.
func TestAModelOfOnesOwnIsFitted(t *testing.T) {
	type params struct{ Nodes, Size int }
	cliques := model.Define(model.Definition[params]{
		Name:     "cliques",
		Defaults: func() params { return params{100, 4} },
		Declare: func(p *params) []model.Parameter {
			return []model.Parameter{model.Integer(&p.Nodes, "nodes", 1, 1000, ""), model.Integer(&p.Size, "size", 2, 1000, "").Searched(3, 20)}
		},
		Build: func(_ context.Context, p params, _ model.Run) (*model.Result, error) {
			return &model.Result{Network: ringOfCliques(int32(p.Nodes/p.Size), int32(p.Size))}, nil
		},
	})
	r := run(t, fit.Target{Network: ringOfCliques(5, 16)}, fit.Options{Models: only(classic.Geometric, cliques), Budget: 0.02, Seed: 1})
	if m := r.Models[0]; m.Model != "cliques" || m.Verdict != fit.Fits || m.Instance.Settings()["size"] != "16" {
		t.Error(r.Summary)
	}
}

func TestStoppedFitKeepsItsBest(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var last fit.Progress
	calls := 0
	target := grown(t, classic.Duplication, model.Settings{"nodes": "60"})
	r, err := fit.Run(ctx, target, fit.Options{
		Models: only(structured.Model, classic.Sticky),
		Progress: func(p fit.Progress) {
			if p.Done < last.Done || p.Done > p.Total {
				t.Errorf("progress went from %v to %v", last, p)
			}
			if last = p; p.Model == "structured" {
				if calls++; calls == 10 {
					stop()
				}
			}
		},
	})
	if !errors.Is(err, context.Canceled) || r == nil || !r.Stopped || len(r.Models) != 2 || modelNamed(t, r, "structured").Config() == nil {
		t.Fatalf("got %+v, %v", r, err)
	}
	if r, err := fit.Run(ctx, target, fit.Options{}); r != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("stopped before it began, got %v, %v", r, err)
	}
}

func TestEstimateGrowsWithTheTarget(t *testing.T) {
	estimate := func(nodes float64) time.Duration {
		plan, err := fit.NewPlan(fit.Target{Values: map[string]float64{"nodes": nodes, "mean_degree": 6}}, fit.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		return plan.Duration()
	}
	if small, large, huge := estimate(300), estimate(2e6), estimate(2e7); small > 3*time.Minute || large < time.Hour || huge > 11*large {
		t.Errorf("estimates of %v, %v and %v", small, large, huge)
	}
}

func TestBadTargetsAreRefused(t *testing.T) {
	type values = map[string]float64
	cliques := fit.Target{Network: ringOfCliques(5, 5)}
	for _, c := range []struct {
		target  fit.Target
		options fit.Options
		want    string
	}{
		{fit.Target{}, fit.Options{}, "either a network or"},
		{fit.Target{Network: testenv.Must(network.FromEdges(50, nil))}, fit.Options{}, "no edges"},
		{fit.Target{Network: ringOfCliques(3, 4)}, fit.Options{}, "12 nodes"},
		{grown(t, classic.Voronoi, model.Settings{"rings": "10"}), fit.Options{}, "10 whole rings"},
		{fit.Target{Values: values{"clustering": 1.5}}, fit.Options{}, "clustering=1.5 is impossible"},
		{fit.Target{Values: values{"clustering": math.NaN()}}, fit.Options{}, "impossible"},
		{fit.Target{Values: values{"nodes": 50, "mean_degree": 60}}, fit.Options{}, "impossible with 50 nodes"},
		{fit.Target{Values: values{"path_length": 0.5}}, fit.Options{}, "impossible"},
		{fit.Target{Values: values{"rings": 50, "mean_degree": 7}}, fit.Options{}, "in the plane"},
		{fit.Target{Values: values{"mean_degree": 3.5, "degree_variance": 0.1}}, fit.Options{}, "with a mean degree of 3.5"},
		{fit.Target{Values: values{"nodes": 5, "clustering": 0.1}}, fit.Options{}, "nodes=5"},
		{fit.Target{Values: values{"nodes": 50}}, fit.Options{}, "nothing to fit"},
		{fit.Target{Values: values{"clustring": 0.1}}, fit.Options{}, "clustering"},
		{fit.Target{Values: values{"clustering": 0.1}}, fit.Options{Models: only(classic.Rewire)}, "needs a network's degrees"},
		{fit.Target{Values: values{"clustering": 0.1}}, fit.Options{Statistics: values{"diameter": 1}}, "gives no value"},
		{cliques, fit.Options{Models: only(bondswitch.Model)}, "has no rings"},
		{cliques, fit.Options{Statistics: values{"motifs4": 1}}, "not a single number"},
		{cliques, fit.Options{Statistics: values{"clustering": -1}}, "weight"},
		{cliques, fit.Options{Statistics: values{"hexagon_fraction": 1}}, "needs a planar target"},
		{cliques, fit.Options{Budget: -1}, "budget"},
		{grown(t, classic.WattsStrogatz, model.Settings{"nodes": "50", "rewiring": "0"}), fit.Options{Statistics: values{"degree_assortativity": 1}}, "has no degree_assortativity"},
	} {
		if _, err := fit.Run(t.Context(), c.target, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}
