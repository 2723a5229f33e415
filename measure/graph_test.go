package measure

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/network"
)

func measured(t testing.TB, net *network.Network, options Options) *Result {
	t.Helper()
	result, err := Compute(t.Context(), net, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// agree reports whether two numbers are equal but for rounding, or both NaN.
func agree(a, b float64) bool {
	return math.Abs(a-b) <= 1e-9*max(1, math.Abs(b)) || math.IsNaN(a) && math.IsNaN(b)
}

func countsOf(r *Result, name string) (counts []int64) {
	v, _ := r.Get(name)
	for _, c := range v.Counts {
		counts = append(counts, c.Int64())
	}
	return counts
}

func TestPathsEqualPlainSearch(t *testing.T) {
	for seed := range uint64(180) {
		r := rand.New(rand.NewPCG(seed, 0))
		n, edges := anyGraph(r, []int{10, 300, 1200}[seed%3])
		net := shuffled(r, n, edges)
		if net.Graph.Edges() == 0 {
			continue
		}
		s := &subject{ctx: t.Context(), net: net, options: Options{Workers: 1 + r.IntN(4)}}
		if got, want := s.paths().atDistance, plainDistances(net.Graph, nil); !slices.Equal(got, want) {
			t.Fatalf("seed %d: pairs at each distance are\n%v, want\n%v", seed, got, want)
		}
	}
}

func TestLocalStatisticsEqualTheirDefinitions(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		n, edges := anyGraph(r, []int{8, 60, 260}[seed%3])
		net := shuffled(r, n, edges)
		g := net.Graph
		result := measured(t, net, Options{Cheap: true, Workers: 1 + r.IntN(4)})
		triples, atNode := plainTriples(g)
		if got := countsOf(result, "triple_counts"); !slices.Equal(got, triples[:]) {
			t.Errorf("seed %d: triple_counts %v, want %v", seed, got, triples)
		}
		var degrees, from, to []float64
		var local, inner, estrada float64
		for u := range int32(n) {
			k := float64(g.Degree(u))
			degrees = append(degrees, k)
			if k > 1 {
				local, inner = local+2*float64(atNode[u])/(k*(k-1)), inner+1
			}
			for _, v := range g.Neighbours(u) {
				from, to = append(from, k), append(to, float64(g.Degree(v)))
				estrada += math.Pow(1/math.Sqrt(k)-1/math.Sqrt(float64(g.Degree(v))), 2) / 2
			}
		}
		for name, want := range map[string]float64{
			"mean_degree":                 stat.Mean(degrees, nil),
			"degree_variance":             stat.PopVariance(degrees, nil),
			"triangles":                   float64(triples[3]),
			"clustering":                  local / float64(n),
			"clustering_excluding_leaves": local / inner,
			"transitivity":                float64(3*triples[3]) / float64(3*triples[3]+triples[2]),
			"heterogeneity":               estrada / (float64(n) - 2*math.Sqrt(float64(n-1))),
			"degree_assortativity":        stat.Correlation(from, to, nil),
		} {
			if got := result.Number(name); !agree(got, want) && n > 2 {
				t.Errorf("seed %d: %s is %v, want %v", seed, name, got, want)
			}
		}
	}
}

func TestTripleCountsPass64Bits(t *testing.T) {
	const n = 5_000_000
	v, _ := measured(t, testenv.Must(network.FromEdges(n, lattice(3, 1))), Options{Only: []string{"triple_counts"}}).Get("triple_counts")
	want, _ := new(big.Int).SetString("20833320833325000005", 10)
	if v.Counts[0].Cmp(want) != 0 || v.Counts[1].Int64() != 2*(n-3) {
		t.Errorf("got %v, want %v first", v.Counts, want)
	}
}

func TestMotifsEqualPlainCount(t *testing.T) {
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 2))
		n, edges := anyGraph(r, []int{8, 40, 90}[seed%3])
		if seed%20 == 0 { // dense enough for rows of several words, and for the complement
			n = 150
			edges = randomEdges(r, n, int(seed+10)*n*n/60)
		}
		net := shuffled(r, n, edges)
		got := countsOf(measured(t, net, Options{Only: []string{"motifs4"}, Workers: 1 + r.IntN(4)}), "motifs4")
		if want := plainMotifs(net.Graph); !slices.Equal(got, want[:]) {
			t.Errorf("seed %d: motifs4 %v, want %v", seed, got, want)
		}
	}
}
