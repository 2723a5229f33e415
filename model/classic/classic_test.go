package classic_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/classic"
	"example.org/plexus/network"
)

func generate(t testing.TB, m model.Model, settings model.Settings, run model.Run) *network.Network {
	t.Helper()
	instance, err := m.Configure("", settings)
	if err != nil {
		t.Fatal(settings, err)
	}
	result, err := instance.Generate(t.Context(), run)
	if err != nil {
		t.Fatal(settings, err)
	}
	return result.Network
}

func edgeList(g *graph.Graph) []graph.Edge {
	var edges []graph.Edge
	for u, v := range g.All() {
		edges = append(edges, graph.Edge{U: u, V: v})
	}
	return edges
}

func number(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// expect checks the mean of a statistic over seeds, to within four standard errors and some slack.
func expect(t *testing.T, m model.Model, settings model.Settings, seeds uint64, name string, want, slack float64) {
	t.Helper()
	var values []float64
	for seed := range seeds {
		net := generate(t, m, settings, model.Run{Seed: seed})
		result, err := measure.Compute(t.Context(), net, measure.Options{Only: []string{name}, Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, result.Number(name))
	}
	mean, sd := stat.MeanStdDev(values, nil)
	t.Logf("%s %v: %s is %.4g ± %.2g, against %.4g", m.Info().Name, settings, name, mean, sd, want)
	if !(math.Abs(mean-want) <= 4*sd/math.Sqrt(float64(seeds))+slack) {
		t.Errorf("%s %v: %s is %.4g ± %.2g, want %.4g", m.Info().Name, settings, name, mean, sd, want)
	}
}

// expectPairs checks how often each pair of nodes is joined.
func expectPairs(t *testing.T, m model.Model, settings model.Settings, from *network.Network, chance func(u, v int32) float64) {
	t.Helper()
	const seeds = 4000
	counts, nodes := map[graph.Edge]float64{}, int32(0)
	for seed := range uint64(seeds) {
		g := generate(t, m, settings, model.Run{Seed: seed, From: from}).Graph
		nodes = int32(g.Nodes())
		for _, e := range edgeList(g) {
			counts[e]++
		}
	}
	for v := range nodes {
		for u := range v {
			p, got := chance(u, v), counts[graph.Edge{U: u, V: v}]/seeds
			if math.Abs(got-p) > 4.5*math.Sqrt(p*(1-p)/seeds) {
				t.Errorf("%v: %d and %d are joined with probability %.3f, want %.3f", settings, u, v, got, p)
			}
		}
	}
}

func TestMeanDegreeIsExact(t *testing.T) {
	for _, m := range []model.Model{classic.ErdosRenyi, classic.WattsStrogatz} {
		for nodes := 3; nodes <= 14; nodes++ {
			for edges := nodes; edges <= nodes*(nodes-1)/2; edges++ {
				settings := model.Settings{"nodes": strconv.Itoa(nodes), "mean-degree": number(2 * float64(edges) / float64(nodes))}
				if m == classic.WattsStrogatz {
					settings["rewiring"] = number(float64(edges%3) / 2)
				}
				if got := generate(t, m, settings, model.Run{Seed: uint64(edges)}).Graph.Edges(); got != edges {
					t.Errorf("%s %v: %d edges, want %d", m.Info().Name, settings, got, edges)
				}
			}
		}
	}
}

func TestErdosRenyi(t *testing.T) {
	for _, p := range []float64{0, 0.3, 1} {
		expectPairs(t, classic.ErdosRenyi, model.Settings{"nodes": "7", "probability": number(p)}, nil, func(_, _ int32) float64 { return p })
	}
	expectPairs(t, classic.ErdosRenyi, model.Settings{"nodes": "11", "mean-degree": "2"}, nil, func(_, _ int32) float64 { return 0.2 })
	expect(t, classic.ErdosRenyi, nil, 50, "degree_variance", 6, 0.05)
	generate(t, classic.ErdosRenyi, model.Settings{"nodes": "1", "mean-degree": "0"}, model.Run{})
}

// A triangle of the lattice survives with probability (1−p)³, so C is close to 3(k−2)/4(k−1) × (1−p)³.
func TestWattsStrogatz(t *testing.T) {
	for _, p := range []float64{0, 0.1, 0.3} {
		settings := model.Settings{"nodes": "5000", "mean-degree": "10", "rewiring": number(p)}
		expect(t, classic.WattsStrogatz, settings, 10, "transitivity", 2.0/3*math.Pow(1-p, 3), 0.005)
		expect(t, classic.WattsStrogatz, settings, 10, "degree_variance", 5*p*(2-p), 0.01)
	}
}

// The reference is the paper's rule applied to a table of all pairs.
func TestDenseWattsStrogatz(t *testing.T) {
	const nodes, reach, runs = 70, 32, 300
	rng, total := rand.New(rand.NewPCG(1, 1)), 0.0
	for range runs {
		var joined [nodes][nodes]bool
		set := func(u, v int, to bool) { joined[u][v], joined[v][u] = to, to }
		free := func(u int) (others []int) {
			for v := range nodes {
				if v != u && !joined[u][v] {
					others = append(others, v)
				}
			}
			return others
		}
		for e := range nodes * reach {
			set(e/reach, (e/reach+1+e%reach)%nodes, true)
		}
		for e := range nodes * reach {
			if u := e / reach; rng.Float64() < 0.1 {
				if others := free(u); others != nil {
					set(u, (u+1+e%reach)%nodes, false)
					set(u, others[rng.IntN(len(others))], true)
				}
			}
		}
		for u := range nodes {
			total += math.Pow(float64(nodes-1-len(free(u))-2*reach), 2) / nodes
		}
	}
	settings := model.Settings{"nodes": "70", "mean-degree": "64", "rewiring": "0.1"}
	expect(t, classic.WattsStrogatz, settings, runs, "degree_variance", total/runs, 0.1)
	expect(t, classic.WattsStrogatz, settings, 10, "edges", nodes*reach, 0)
}

// The reference is an independent implementation's mean over 100 seeds.
func TestBarabasiAlbert(t *testing.T) {
	expect(t, classic.BarabasiAlbert, nil, 10, "edges", 15+6*2994, 0)
	expect(t, classic.BarabasiAlbert, nil, 10, "path_length", 3.14, 0.015)
	expect(t, classic.BarabasiAlbert, nil, 10, "clustering", 0.021, 0.0005)
	// In a tree of three nodes, the fourth joins the middle one half the time.
	expectPairs(t, classic.BarabasiAlbert, model.Settings{"nodes": "4", "links": "1"}, nil, func(u, v int32) float64 {
		return [][]float64{1: {1}, 2: {0.5, 0.5}, 3: {0.375, 0.375, 0.25}}[v][u]
	})
}

func TestHierarchicalIsCopiedLevelByLevel(t *testing.T) {
	for _, module := range []int32{3, 4, 5} {
		var edges []graph.Edge
		var rim []int32
		for v := int32(1); v < module; v++ {
			rim = append(rim, v)
			for u := range v {
				edges = append(edges, graph.Edge{U: u, V: v})
			}
		}
		for nodes := module; nodes < 700; nodes *= module {
			settings := model.Settings{"nodes": strconv.Itoa(int(nodes + nodes/3)), "module": strconv.Itoa(int(module))}
			want, _ := graph.New(int(nodes), edges)
			if !slices.Equal(edgeList(generate(t, classic.Hierarchical, settings, model.Run{}).Graph), edgeList(want)) {
				t.Errorf("%v differs from the construction", settings)
			}
			oldEdges, oldRim := edges, rim
			rim = nil
			for shift := nodes; shift < module*nodes; shift += nodes {
				for _, e := range oldEdges {
					edges = append(edges, graph.Edge{U: e.U + shift, V: e.V + shift})
				}
				for _, v := range oldRim {
					rim, edges = append(rim, v+shift), append(edges, graph.Edge{U: 0, V: v + shift})
				}
			}
		}
	}
}

func TestDuplication(t *testing.T) {
	for _, c := range [][2]float64{{0.7, 0.1}, {0.4, 0.6}, {1, 1}, {0, 0}} {
		q, p, edges := c[0], c[1], 1.0
		for n := 2.0; n < 100; n++ {
			edges += p + 2*(1-q)*edges/n
		}
		expect(t, classic.Duplication, model.Settings{"nodes": "100", "divergence": number(q), "pairing": number(p)}, 300, "edges", edges, 1e-9)
	}
	// The first edge is kept twice, or passes to the twin, or stays.
	const q, p = 0.6, 0.2
	expectPairs(t, classic.Duplication, model.Settings{"nodes": "3", "divergence": number(q), "pairing": number(p)}, nil, func(_, v int32) float64 {
		return []float64{1: 1 - q/2, 2: (p + 1 - q/2) / 2}[v]
	})
}

func TestGeometric(t *testing.T) {
	for _, radius := range []float64{0, 0.01, 0.1, 0.34, 0.6, 1.2} {
		net := generate(t, classic.Geometric, model.Settings{"nodes": "300", "radius": number(radius)}, model.Run{Seed: 1})
		var want []graph.Edge
		for u, a := range net.Layout {
			for v, b := range net.Layout {
				if u < v && a.Sub(b).Length() <= radius {
					want = append(want, graph.Edge{U: int32(u), V: int32(v)})
				}
			}
		}
		if !slices.Equal(edgeList(net.Graph), want) {
			t.Errorf("radius %g: the edges differ from those of an all-pairs scan", radius)
		}
	}
	for _, degree := range []float64{1, 8, 40, 98, 99} {
		expect(t, classic.Geometric, model.Settings{"nodes": "100", "mean-degree": number(degree)}, 200, "mean_degree", degree, 1e-6)
	}
}

func TestSticky(t *testing.T) {
	from := testenv.Must(network.FromEdges(9, []graph.Edge{{U: 3, V: 0}, {U: 3, V: 1}, {U: 3, V: 2}, {U: 3, V: 4}, {U: 3, V: 5}, {U: 5, V: 6}, {U: 5, V: 7}, {U: 5, V: 1}}))
	from.Names = strings.Fields("a b c d e f g h i")
	settings := model.Settings{"from": "given"}
	expectPairs(t, classic.Sticky, settings, from, func(u, v int32) float64 {
		return min(1, float64(from.Graph.Degree(u)*from.Graph.Degree(v))/16)
	})
	if !slices.Equal(generate(t, classic.Sticky, settings, model.Run{From: from}).Names, from.Names) {
		t.Error("the names were lost")
	}
}

func TestStagesAreTheSmallerNetworks(t *testing.T) {
	for _, m := range []model.Model{classic.BarabasiAlbert, classic.Duplication} {
		var ends []int64
		generate(t, m, model.Settings{"nodes": "1000"}, model.Run{Seed: 3, Stages: 4, Watch: func(moment model.Moment) error {
			net, err := moment.Network()
			if moment.EndsStage {
				ends = append(ends, moment.Done)
				want := generate(t, m, model.Settings{"nodes": strconv.Itoa(int(moment.Done))}, model.Run{Seed: 3})
				if net.Graph.Nodes() != want.Graph.Nodes() || !slices.Equal(edgeList(net.Graph), edgeList(want.Graph)) {
					t.Errorf("%s at %d nodes differs from a run that ends there", m.Info().Name, moment.Done)
				}
			}
			return err
		}})
		if !slices.Equal(ends, []int64{250, 500, 750, 1000}) {
			t.Errorf("%s has stages at %v", m.Info().Name, ends)
		}
	}
}

func TestStops(t *testing.T) {
	from := generate(t, classic.ErdosRenyi, model.Settings{"nodes": "5e4"}, model.Run{})
	for size, models := range map[string][]model.Model{
		"nodes": {classic.ErdosRenyi, classic.WattsStrogatz, classic.BarabasiAlbert, classic.Hierarchical, classic.Duplication, classic.Geometric},
		"rings": {classic.Voronoi, classic.Mikado},
		"from":  {classic.Sticky, classic.Rewire},
	} {
		for _, m := range models {
			ctx, cancel := context.WithCancel(t.Context())
			instance, err := m.Configure("", model.Settings{size: "3e5"})
			if err == nil {
				_, err = instance.Generate(ctx, model.Run{From: from, Watch: func(model.Moment) error { cancel(); return nil }})
			}
			if cancel(); !errors.Is(err, context.Canceled) {
				t.Errorf("%s: got %v", m.Info().Name, err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		model    model.Model
		settings model.Settings
		want     string
	}{
		{classic.ErdosRenyi, model.Settings{"nodes": "5", "mean-degree": "4.1"}, "more than the 4 other nodes"},
		{classic.ErdosRenyi, model.Settings{"mean-degree": "4", "probability": "0.1"}, "either"},
		{classic.ErdosRenyi, model.Settings{"nodes": "1e6", "probability": "0.5"}, "too many"},
		{classic.WattsStrogatz, model.Settings{"nodes": "1e7", "mean-degree": "100"}, "too many"},
		{classic.BarabasiAlbert, model.Settings{"nodes": "5"}, "starting clique"},
		{classic.BarabasiAlbert, model.Settings{"nodes": "5e7", "links": "1e7"}, "too many"},
		{classic.Hierarchical, model.Settings{"nodes": "5e7", "module": "1e4"}, "too many"},
		{classic.Duplication, model.Settings{"nodes": "1e6", "divergence": "0"}, "too many"},
		{classic.Geometric, model.Settings{"nodes": "1e6", "radius": "0.1"}, "too many"},
		{classic.Mikado, model.Settings{"rings": "20", "crossings": "100"}, "fewer than 3 fibres"},
		{classic.Sticky, nil, "needs a network"},
		{classic.Rewire, nil, "needs a network"},
	} {
		_, err := c.model.Configure("", c.settings)
		if _, ok := errors.AsType[*model.ParameterError](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %v: got %v, want %q", c.model.Info().Name, c.settings, err, c.want)
		}
	}
}
