package measure

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

func star(n int) (edges []graph.Edge) {
	for v := 1; v < n; v++ {
		edges = append(edges, edge(0, v))
	}
	return edges
}

func TestKnownValues(t *testing.T) {
	nan := math.NaN()
	for name, c := range map[string]struct {
		nodes int
		edges []graph.Edge
		want  map[string]float64
	}{
		"empty":    {0, nil, map[string]float64{"components": 0, "mean_degree": nan, "clustering": nan, "path_length": nan, "unreachable_pairs": 0}},
		"isolated": {3, nil, map[string]float64{"components": 3, "clustering": 0, "transitivity": nan, "heterogeneity": 0, "diameter": nan, "unreachable_pairs": 3}},
		"one edge": {2, lattice(2, 1), map[string]float64{"heterogeneity": nan, "clustering_excluding_leaves": nan, "path_length": 1, "degree_slope": nan}},
		"two parts": {5, []graph.Edge{edge(0, 1), edge(1, 2), edge(3, 4)},
			map[string]float64{"components": 2, "path_length": 5. / 4, "diameter": 2, "unreachable_pairs": 6, "degree_slope": -2}},
		"triangle with a tail": {5, []graph.Edge{edge(0, 1), edge(1, 2), edge(0, 2), edge(2, 3), edge(3, 4)},
			map[string]float64{"clustering": 7. / 15, "clustering_excluding_leaves": 7. / 12, "transitivity": 0.5, "clustering_slope": math.Log(0.5) / math.Log(1.5)}},
		"square": {4, lattice(2, 2), map[string]float64{"degree_assortativity": nan, "heterogeneity": 0, "power_law_alpha": nan}},
		"star":   {1000, star(1000), map[string]float64{"degree_assortativity": -1, "heterogeneity": 1, "path_length": 2 - 2./1000}},
		"chain":  {50_000, lattice(50_000, 1), map[string]float64{"path_length": 50_001. / 3, "diameter": 49_999, "degree_assortativity": -1. / 49_998}},
		"grid":   {3600, lattice(60, 60), map[string]float64{"path_length": 40, "diameter": 118}},
	} {
		result := measured(t, testenv.Must(network.FromEdges(c.nodes, c.edges)), Options{})
		for statistic, want := range c.want {
			if got := result.Number(statistic); !agree(got, want) {
				t.Errorf("%s: %s is %v, want %v", name, statistic, got, want)
			}
		}
		for _, v := range result.Values {
			if v.Defined() == (v.Note != "") || math.IsInf(v.Number, 0) {
				t.Errorf("%s: %s is %v with the note %q", name, v.Name, v.Number, v.Note)
			}
		}
	}
}

// The figures are those of igraph 1.0.
func TestBiologicalNetworks(t *testing.T) {
	names := []string{"nodes", "edges", "mean_degree", "path_length", "clustering", "transitivity", "heterogeneity",
		"degree_assortativity", "power_law_alpha", "power_law_xmin"}
	for file, want := range map[string]struct {
		numbers         []float64
		triples, motifs []int64
	}{
		"ecoli_ppi_butland": {[]float64{230, 695, 6.0435, 3.7844, 0.2235, 0.1552, 0.2413, -0.0151, 3.690866, 13},
			[]int64{1851759, 141420, 7803, 478}, []int64{54613, 42464, 5785, 12612, 2425, 230}},
		"celegans_ws297": {[]float64{297, 2148, 14.4646, 2.4553, 0.2924, 0.1807, 0.1718, -0.1632, 3.342723, 15},
			[]int64{3739243, 535775, 44081, 3241}, []int64{516426, 650925, 15863, 186292, 22743, 2010}},
		"celegans_varshney279": {[]float64{279, 2287, 16.3943, 2.4356, 0.3371, 0.2135, 0.1204, -0.0927, 3.564577, 20},
			[]int64{3000209, 531696, 44819, 4055}, []int64{590133, 479275, 15052, 217226, 32563, 3209}},
		"yeast_ppi_bu": {[]float64{2284, 6646, 5.8196, 4.3762, 0.1345, 0.1023, 0.2928, -0.0991, 3.261788, 14},
			[]int64{1968133286, 14969754, 92914, 3530}, nil},
	} {
		net, _, err := netfile.Read(t.Context(), testenv.Shared(t, "data/biology/"+file+".edges"), netfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		result := measured(t, net, Options{})
		for i, name := range names {
			if got := result.Number(name); !(math.Abs(got-want.numbers[i]) <= 5e-5) {
				t.Errorf("%s: %s is %v, want %v", file, name, got, want.numbers[i])
			}
		}
		if got := countsOf(result, "triple_counts"); !slices.Equal(got, want.triples) {
			t.Errorf("%s: triple_counts %v, want %v", file, got, want.triples)
		}
		if got := countsOf(result, "motifs4"); want.motifs != nil && !slices.Equal(got, want.motifs) {
			t.Errorf("%s: motifs4 %v, want %v", file, got, want.motifs)
		}
	}
}

func TestNumberingAndWorkersChangeNothing(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 3))
		n, edges := anyGraph(r, 4000)
		net := testenv.Must(network.FromEdges(n, edges))
		first := measured(t, net, Options{Workers: 1})
		parallel, renumbered := measured(t, net, Options{Workers: 5}), measured(t, shuffled(r, n, edges), Options{})
		for i, v := range first.Values {
			p, w := parallel.Values[i], renumbered.Values[i]
			if math.Float64bits(v.Number) != math.Float64bits(p.Number) || !agree(v.Number, w.Number) ||
				!reflect.DeepEqual([]any{v.Counts, v.Bins, v.Counts, v.Bins}, []any{p.Counts, p.Bins, w.Counts, w.Bins}) {
				t.Errorf("seed %d: %s is %v, in parallel %v, and renumbered %v", seed, v.Name, v, p, w)
			}
		}
	}
}

func TestSampledPathsLieWithinTheirErrors(t *testing.T) {
	var squares float64
	const trials = 24
	for seed := range uint64(trials) {
		r := rand.New(rand.NewPCG(seed, 4))
		n := 3000
		edges := [][]graph.Edge{preferential(r, n, 2), lattice(60, 50), lattice(n, 1), randomEdges(r, n, n)}[seed%4]
		for v := range 500 { // a small component beside, which is counted exactly
			edges = append(edges, edge(n+v, n+v/2))
		}
		s := &subject{ctx: t.Context(), net: shuffled(r, n+500, edges), options: Options{Workers: 1}}
		exact, longest := pathLength(s), diameter(s)
		s.options.Sample, s.graph.paths = true, nil
		sampled := pathLength(s)
		if sampled.Note == "" || !(sampled.StandardError > 0) || exact.Note != "" || exact.StandardError != 0 {
			t.Fatalf("seed %d: exact %v, sampled %v", seed, exact, sampled)
		}
		if bound := diameter(s); bound.Number > longest.Number || bound.Number < longest.Number-2 || bound.Note == "" {
			t.Errorf("seed %d: the sampled diameter is %v, and the true one %v", seed, bound, longest.Number)
		}
		squares += math.Pow((sampled.Number-exact.Number)/sampled.StandardError, 2)

		s.options.Workers = 4
		if !reflect.DeepEqual(s.countPaths(), s.graph.paths) {
			t.Errorf("seed %d: the workers change the sample", seed)
		}
		if s.options.Exact = true; s.countPaths().sampled {
			t.Errorf("seed %d: sampled despite Exact", seed)
		}
	}
	if rms := math.Sqrt(squares / trials); rms < 0.6 || rms > 1.6 {
		t.Errorf("the errors are %.2f standard errors, want about 1", rms)
	}
}

func TestCheapLeavesOutTrianglesOfLargeNetworks(t *testing.T) {
	for width, want := range map[int]bool{10: true, 400: false} {
		result := measured(t, testenv.Must(network.FromEdges(width*width, lattice(width, width))), Options{Cheap: true})
		_, clustering := result.Get("clustering")
		if _, paths := result.Get("path_length"); paths || clustering != want || result.Number("components") != 1 {
			t.Errorf("width %d: clustering %v, path_length %v", width, clustering, paths)
		}
	}
}

func TestCancellingStopsEachSlowStatistic(t *testing.T) {
	net := testenv.Must(network.FromEdges(20_000, preferential(rand.New(rand.NewPCG(1, 5)), 20_000, 6)))
	for _, name := range []string{"path_length", "clustering", "motifs4"} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		_, err := Compute(ctx, net, Options{Only: []string{name}, Workers: 1, Progress: func(_, _ int64) { calls++; cancel() }})
		if !errors.Is(err, context.Canceled) || calls != 1 {
			t.Errorf("%s: %v after %d reports of progress", name, err, calls)
		}
		cancel()
	}
}

func TestExportedFiles(t *testing.T) {
	dir := testenv.Shared(t, "data/networks")
	expected, err := os.ReadFile(filepath.Join(dir, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(expected)), "\n")
	for _, row := range rows[1:] {
		cells := strings.Split(row, "\t")
		net, _, err := netfile.Read(t.Context(), filepath.Join(dir, cells[0]), netfile.Options{})
		if err != nil {
			t.Error(err)
			continue
		}
		result := measured(t, net, Options{})
		for i, name := range strings.Fields(rows[0]) {
			if name == "file" || name == "self_loops_dropped" {
				continue
			}
			if want, _ := strconv.ParseFloat(cells[i], 64); !agree(result.Number(name), want) {
				t.Errorf("%s: %s is %v, want %v", cells[0], name, result.Number(name), want)
			}
		}
	}
}
