package graph

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomEdges(r *rand.Rand) (n int, edges []Edge) {
	n = 1 + r.IntN(40)
	for range r.IntN(1 + r.IntN(8*n)) {
		edges = append(edges, Edge{r.Int32N(int32(n)), r.Int32N(int32(n))})
	}
	return n, edges
}

func same(a, b *Graph) bool {
	return slices.Equal(a.start, b.start) && slices.Equal(a.adjacent, b.adjacent)
}

func TestNewEqualsSetsOfNeighbours(t *testing.T) {
	for seed := range uint64(500) {
		n, edges := randomEdges(rand.New(rand.NewPCG(seed, 0)))
		sets := make([]map[int32]bool, n)
		for v := range sets {
			sets[v] = map[int32]bool{}
		}
		var want Dropped
		for _, e := range edges {
			switch {
			case e.U == e.V:
				want.SelfLoops++
			case sets[e.U][e.V]:
				want.Duplicates++
			default:
				sets[e.U][e.V], sets[e.V][e.U] = true, true
			}
		}
		g, dropped := New(n, edges)
		if dropped != want || g.Nodes() != n || g.Edges() != len(edges)-want.SelfLoops-want.Duplicates {
			t.Fatalf("seed %d: %d nodes, %d edges, dropped %+v, want %+v", seed, g.Nodes(), g.Edges(), dropped, want)
		}
		for v, set := range sets {
			if got, want := g.Neighbours(int32(v)), slices.Sorted(maps.Keys(set)); !slices.Equal(got, want) {
				t.Fatalf("seed %d: node %d has neighbours %v, want %v", seed, v, got, want)
			}
		}
	}
}

func TestComponentsEqualSpreadingLabels(t *testing.T) {
	for seed := range uint64(500) {
		g, _ := New(randomEdges(rand.New(rand.NewPCG(seed, 1))))
		first := make([]int32, g.Nodes())
		for v := range first {
			first[v] = int32(v)
		}
		for range first {
			for u, v := range g.All() {
				first[u], first[v] = min(first[u], first[v]), min(first[u], first[v])
			}
		}
		firsts := slices.Compact(slices.Sorted(slices.Values(first)))
		want := make([]int, len(firsts))
		component, sizes := g.Components()
		for v := range first {
			c := slices.Index(firsts, first[v])
			if want[c]++; int(component[v]) != c {
				t.Fatalf("seed %d: node %d is in component %d, want %d", seed, v, component[v], c)
			}
		}
		if !slices.Equal(sizes, want) {
			t.Fatalf("seed %d: sizes %v, want %v", seed, sizes, want)
		}
	}
}

func TestRenumberAndSubgraphEqualNew(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 2))
		n, edges := randomEdges(r)
		g, _ := New(n, edges)
		on := func(nodes []int32) *Graph {
			var kept []Edge
			for _, e := range edges {
				if u, v := slices.Index(nodes, e.U), slices.Index(nodes, e.V); u >= 0 && v >= 0 {
					kept = append(kept, Edge{int32(u), int32(v)})
				}
			}
			g, _ := New(len(nodes), kept)
			return g
		}
		var order []int32
		for _, v := range r.Perm(n) {
			order = append(order, int32(v))
		}
		some := slices.Sorted(slices.Values(order[:r.IntN(n)]))
		if !same(g.Renumber(order), on(order)) || !same(g.Subgraph(some), on(some)) {
			t.Fatalf("seed %d: wrong graph", seed)
		}
	}
}

func TestEdgeIndexCountsAsAllDoes(t *testing.T) {
	for seed := range uint64(200) {
		g, _ := New(randomEdges(rand.New(rand.NewPCG(seed, 3))))
		places := map[Edge]int{} // from 1
		for u, v := range g.All() {
			places[Edge{u, v}] = len(places) + 1
		}
		index := g.EdgeIndex()
		for u := range int32(g.Nodes()) {
			for v := range int32(g.Nodes()) {
				if got, want := index(u, v), places[Edge{min(u, v), max(u, v)}]-1; got != want {
					t.Fatalf("seed %d: %d–%d has place %d, want %d", seed, u, v, got, want)
				}
			}
		}
	}
}
