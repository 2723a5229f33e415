package measure

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.org/plexus/graph"
)

func layoutOf(g *graph.Graph) *layout {
	nodes, parts := findParts(g)
	return newLayout(g, nodes, parts, effort{nodesPerEnd: 8})
}

// A sample's sources are scattered over the components, and are counted in groups.
func TestScatteredSourcesEqualPlainSearch(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 5))
		n, edges := anyGraph(r, 2000)
		l := layoutOf(shuffled(r, n, edges).Graph)
		edges = nil
		for u := range int32(l.nodes()) {
			for _, v := range l.neighbours(u) {
				edges = append(edges, graph.Edge{U: u, V: v})
			}
		}
		g, _ := graph.New(l.nodes(), edges)
		var batch []source
		groups := [len(histograms{})][]int32{{}, {}, {}, {}}
		for place, v := range r.Perm(l.nodes())[:min(batchSize, l.nodes())] {
			batch, groups[place/64] = append(batch, source{int32(v), int32(place)}), append(groups[place/64], int32(v))
		}
		slices.SortFunc(batch, func(x, y source) int { return int(x.node - y.node) })
		into := histograms{{}, {}, {}, {}}
		newSearcher(t.Context(), l).run(batch, into)
		for i, group := range groups {
			if got, want := into[i].addTo([]float64{0}), plainDistances(g, group); !slices.Equal(got, want) {
				t.Fatalf("seed %d, group %d: pairs at each distance are\n%v, want\n%v", seed, i, got, want)
			}
		}
	}
}

func TestPullEqualsItsGoTwin(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 6))
		const n = 200
		l := layoutOf(shuffled(r, n, append(lattice(n, 1), randomEdges(r, n, r.IntN(n<<(seed%7)))...)).Graph)
		w := wave{start: l.start, adjacent: l.adjacent, reached: make([]sourceSet, n), next: make([]sourceSet, n), held: tally{1, 2, 3, 4}}
		for i := range w.all {
			w.all[i] = r.Uint64() >> r.IntN(65)
			for v := range w.reached {
				w.reached[v][i] = w.all[i] & r.Uint64()
			}
		}
		twin := w
		twin.next = make([]sourceSet, n)
		for first := 0; first < n; first += 64 {
			nodes := r.Uint64()>>max(0, first+64-n) | 1
			if got, want := pull(&w, first, nodes), pullGo(&twin, first, nodes); got != want || !reflect.DeepEqual(w, twin) {
				t.Fatalf("seed %d, block at %d: full %x and held %v, want %x and %v", seed, first, got, w.held, want, twin.held)
			}
		}
	}
}
