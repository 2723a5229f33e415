package structured

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

func TestDistances(t *testing.T) {
	paper := []string{"AB =", "BA =", "AA = BB", "BB = AA"}
	chain := []string{"AA = BB", "BB = CC"}
	for _, c := range []struct {
		a, b string
		rule Params
		want int
	}{
		// Frisco's worked examples.
		{"ABCABC", "ABBABC", Params{Unit: 1}, 1},
		{"ABBABBC", "ABBABC", Params{Unit: 1}, 1},
		{"ABBABBC", "ABCABC", Params{Unit: 1}, 2},
		{"ABBABC", "BABCAB", Params{Unit: 1}, 5},
		{"ABBABC", "BABCAB", Params{Unit: 2}, 2},
		{"ABBABC", "BABCAB", Params{Unit: 3}, 0},
		{"ABBB", "ABAA", Params{Unit: 2, Matches: paper}, 0},
		{"ABBB", "ABAA", Params{Unit: 2}, 1},
		// What the paper leaves open.
		{"AB", "BA", Params{Unit: 2, Ordered: true}, 1},
		{"AB", "BA", Params{Unit: 2, Matches: paper}, 1},
		{"BBCC", "AABB", Params{Unit: 2, Matches: chain}, 0},
		{"AA", "CC", Params{Unit: 2, Matches: chain}, 1},
		{"ABA", "ABBA", Params{Unit: 2}, 1},
		{"ABCAB", "ABCBAC", Params{Unit: 3}, 0},
	} {
		symbols := alphabet("ABC")
		r, err := newRule(c.rule, symbols)
		if err != nil {
			t.Fatal(err)
		}
		a, _ := symbols.parse(c.a)
		b, _ := symbols.parse(c.b)
		if got := r.distance(a, b, len(a)); got != c.want {
			t.Errorf("%s to %s under %+v: got %d, want %d", c.a, c.b, c.rule, got, c.want)
		}
	}
}

func TestPapersWorkedNetwork(t *testing.T) {
	s, err := compile(Params{Nodes: 5, Alphabet: "ABC", Initial: []string{"ABCABC"}, Insert: 1, Edits: 1, Unit: 1, MaxDistance: 1})
	if err != nil {
		t.Fatal(err)
	}
	g := newGrowth(s, model.Run{})
	for i, text := range []string{"ABCABC", "ABBABC", "ABBABBC", "ABCBC", "ABBBBABBC", "ABBABC"} {
		symbols, _ := s.alphabet.parse(text)
		g.offer(symbols, i == 0)
	}
	net, _ := g.network(t.Context())
	if !slices.Equal(net.Words, []string{"ABCABC", "ABBABC", "ABBABBC"}) || net.Graph.Edges() != 2 || net.Graph.Degree(1) != 2 {
		t.Errorf("got %v with %d edges, want a path of the first three words", net.Words, net.Graph.Edges())
	}
}

// The reference is an independent, plain implementation of the same rules.
func TestPresetsMatchTheReference(t *testing.T) {
	names := []string{"mean_degree", "path_length", "clustering", "heterogeneity"}
	for _, c := range []struct {
		preset, nodes string
		seeds         int // of the reference
		slow          bool
		mean, sd      [4]float64 // an sd of 0 is not known
	}{
		{"celegans", "282", 1000, false, [4]float64{13.92, 3.617, 0.301, 0.055}, [4]float64{1.6, 0.094, 0.020, 0.006}},
		{"ecoli", "230", 1000, false, [4]float64{5.70, 4.14, 0.494, 0.248}, [4]float64{1.3, 0.80, 0.062, 0.079}},
		{"growth", "500", 100, false, [4]float64{14.8, 3.81, 0.723, 0.105}, [4]float64{1.8, 0.31, 0.009}},
		{"growth", "3000", 100, true, [4]float64{17.4, 4.93, 0.707, 0.107}, [4]float64{1.3, 0.31, 0.006}},
	} {
		t.Run(c.preset+c.nodes, func(t *testing.T) {
			if c.slow {
				testenv.Thorough(t)
			}
			var samples [4][]float64
			for seed := range uint64(c.seeds) {
				net := generate(t, c.preset, model.Settings{"nodes": c.nodes}, seed)
				result, err := measure.Compute(t.Context(), net, measure.Options{Only: names, Workers: 1})
				if err != nil {
					t.Fatal(err)
				}
				for i, name := range names {
					samples[i] = append(samples[i], result.Number(name))
				}
			}
			for i, name := range names {
				mean, sd := stat.MeanStdDev(samples[i], nil)
				t.Logf("%s: %.4g ± %.2g", name, mean, sd)
				// Both means have a sampling error, and the reference is rounded.
				if want := cmp.Or(c.sd[i], sd); math.Abs(mean-c.mean[i]) > 3.5*want*math.Sqrt(2/float64(c.seeds))+0.0005 || math.Abs(sd/want-1) > 0.35 {
					t.Errorf("%s is %.4g ± %.2g, want %g ± %g", name, mean, sd, c.mean[i], c.sd[i])
				}
			}
		})
	}
}

func TestSaturation(t *testing.T) {
	for seed := range uint64(5) {
		for _, settings := range []model.Settings{{"nodes": "4096"}, {"attempts": "1e10"}} {
			if g := generate(t, "celegans", settings, seed).Graph; g.Nodes() != 4096 || g.Edges() != 254560 {
				t.Errorf("%v: %d nodes and %d edges, want 4096 and 254560", settings, g.Nodes(), g.Edges())
			}
		}
	}
	if g := generate(t, "", model.Settings{"all-at-once": "true", "attempts": "55000"}, 1).Graph; g.Nodes() != 229 || g.Edges() != 229*228/2 {
		t.Errorf("all at once: %d nodes and %d edges, want a clique of 229", g.Nodes(), g.Edges())
	}
}

func TestStalls(t *testing.T) {
	for _, c := range []struct {
		preset   string
		settings model.Settings
		nodes    int
		why      string
	}{
		{"celegans", model.Settings{"nodes": "4097"}, 4096, "only 4096 such words"},
		{"growth", model.Settings{"all-at-once": "true"}, 229, "already has"},
		{"growth", model.Settings{"all-at-once": "true", "attempts": "1e10"}, 229, "already has"},
		{"growth", model.Settings{"unit": "1", "max-distance": "0"}, 1, "too far from every node"},
		{"celegans", model.Settings{"initial": "AT", "delete": "1"}, 3, "already has"},
	} {
		_, err := configure(t, c.preset, c.settings).Generate(t.Context(), model.Run{})
		if stall, ok := errors.AsType[*StallError](err); !ok || stall.Nodes != c.nodes || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%v: got %v, want a stall at %d nodes: %s", c.settings, err, c.nodes, c.why)
		}
	}
}

func TestRefusesWhatCannotFit(t *testing.T) {
	long := strings.Repeat("ABCDEFGHIJ", 100)
	for _, c := range []struct {
		settings model.Settings
		want     string
	}{
		{model.Settings{"nodes": "5e7"}, "edges are too many"},
		{model.Settings{"attempts": "1e10"}, "nodes are too many"},
		{model.Settings{"nodes": "1e6", "max-distance": "6"}, "edges are too many"},
		{model.Settings{"nodes": "1e6", "unit": "6"}, "edges are too many"},
		{model.Settings{"nodes": "5e6", "initial": long}, "GB of memory"},
		{model.Settings{"duplicate": "1", "edits": "100"}, "a word grew past the limit"},
		{model.Settings{"prune": "3000"}, "pruning removed all 3000 nodes"},
	} {
		if _, err := configure(t, "", c.settings).Generate(t.Context(), model.Run{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60v: got %v, want %q", c.settings, err, c.want)
		}
	}
}

func TestRefusesBadParameters(t *testing.T) {
	for _, c := range []struct {
		settings   model.Settings
		name, want string
	}{
		{model.Settings{"mutate": "0.5", "insert": "0.4"}, "mutate", "must sum to 1"},
		{model.Settings{"mutate": "NaN"}, "mutate", "not a number"},
		{model.Settings{"initial": "ABZ"}, "initial", "'Z', which is not in the alphabet"},
		{model.Settings{"initial": "AB\nab"}, "initial", "twice"},
		{model.Settings{"initial": ""}, "initial", "no word"},
		{model.Settings{"initial": "AB\nAC", "nodes": "1"}, "nodes", "fewer than the 2 initial words"},
		{model.Settings{"alphabet": ""}, "alphabet", "empty"},
		{model.Settings{"alphabet": "ABA"}, "alphabet", "twice"},
		{model.Settings{"alphabet": "A=B"}, "alphabet", "cannot be a symbol"},
		{model.Settings{"alphabet": "A", "initial": "AAA"}, "alphabet", "another symbol"},
		{model.Settings{"nodes": "10", "attempts": "10"}, "attempts", "not both"},
		{model.Settings{"nodes": "1e12"}, "nodes", "out of range"},
	} {
		_, err := Model.Configure("", c.settings)
		if p, ok := errors.AsType[*model.ParameterError](err); !ok || p.Name != c.name || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %s: %s", c.settings, err, c.name, c.want)
		}
	}
}

func TestSettingsReplaceEachOther(t *testing.T) {
	got := configure(t, "ecoli", model.Settings{"attempts": "50", "matches": "AT = TA", "insert": "1"}).Settings()
	if got["nodes"] != "" || got["ordered"] != "false" || got["duplicate"] != "0" {
		t.Errorf("got %v", got)
	}
	if again := configure(t, "", got).Settings(); !maps.Equal(again, got) {
		t.Errorf("%v came back as %v", got, again)
	}
}

func TestAnySymbols(t *testing.T) {
	latin := generate(t, "ecoli", nil, 1)
	greek := generate(t, "ecoli", model.Settings{"alphabet": "α, β, γ", "initial": "ΑβγΑβγβγΑβγΑγβ"}, 1)
	for v, word := range greek.Words {
		greek.Words[v] = strings.NewReplacer("α", "A", "β", "T", "γ", "C").Replace(word)
	}
	if !sameNetwork(latin, greek) {
		t.Error("renaming the symbols changed the network")
	}
}

func TestPruneIsOnePass(t *testing.T) {
	whole, pruned := generate(t, "ecoli", nil, 2), generate(t, "ecoli", model.Settings{"prune": "5"}, 2)
	var kept []int32
	want := &network.Network{}
	for v, word := range whole.Words {
		if whole.Graph.Degree(int32(v)) >= 5 {
			kept, want.Words = append(kept, int32(v)), append(want.Words, word)
		}
	}
	if want.Graph = whole.Graph.Subgraph(kept); len(kept) == len(whole.Words) || !sameNetwork(pruned, want) {
		t.Errorf("kept %d nodes, want the %d of degree 5 or more", len(pruned.Words), len(kept))
	}
}

func TestStagesAreTheSmallerNetworks(t *testing.T) {
	for _, preset := range []string{"growth", "ecoli"} {
		for _, size := range []string{"nodes", "attempts"} {
			var ends []int64
			watch := func(m model.Moment) error {
				net, err := m.Network()
				if m.EndsStage {
					ends = append(ends, m.Done)
					if !sameNetwork(net, generate(t, preset, model.Settings{size: strconv.Itoa(int(m.Done))}, 3)) {
						t.Errorf("%s at %d %s differs from a run that ends there", preset, m.Done, size)
					}
				}
				return err
			}
			settings := model.Settings{size: "1000"}
			result, err := configure(t, preset, settings).Generate(t.Context(), model.Run{Seed: 3, Stages: 3, Watch: watch})
			if err != nil || !slices.Equal(ends, []int64{333, 666, 1000}) || !sameNetwork(result.Network, generate(t, preset, settings, 3)) {
				t.Errorf("%s by %s: stages at %v, error %v, or watching changed the run", preset, size, ends, err)
			}
		}
	}
}

func TestStops(t *testing.T) {
	for _, last := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		watch := func(m model.Moment) error {
			if m.EndsStage == last {
				cancel()
			}
			return nil
		}
		if _, err := configure(t, "", model.Settings{"nodes": "1e5"}).Generate(ctx, model.Run{Watch: watch}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		cancel()
	}
}
