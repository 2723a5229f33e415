package measure

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/network"
)

// This file has graphs to test on, and the plain methods that the fast ones must agree with.

func edge(u, v int) graph.Edge { return graph.Edge{U: int32(u), V: int32(v)} }

func randomEdges(r *rand.Rand, n, m int) (edges []graph.Edge) {
	for range m {
		edges = append(edges, edge(r.IntN(n), r.IntN(n)))
	}
	return edges
}

// preferential grows hubs.
func preferential(r *rand.Rand, n, links int) []graph.Edge {
	edges := []graph.Edge{edge(0, 1)}
	for v := 2; v < n; v++ {
		old := len(edges)
		for range links {
			e := edges[r.IntN(old)]
			edges = append(edges, edge(v, int([]int32{e.U, e.V}[r.IntN(2)])))
		}
	}
	return edges
}

func lattice(width, height int) (edges []graph.Edge) {
	for v := range width * height {
		if v%width > 0 {
			edges = append(edges, edge(v, v-1))
		}
		if v >= width {
			edges = append(edges, edge(v, v-width))
		}
	}
	return edges
}

// ringLattice joins each node to the next few, or with the given chance to any other.
func ringLattice(r *rand.Rand, n, reach int, chance float64) (edges []graph.Edge) {
	for v := range n {
		for d := 1; d <= reach; d++ {
			if r.Float64() < chance {
				edges = append(edges, edge(v, r.IntN(n)))
			} else {
				edges = append(edges, edge(v, (v+d)%n))
			}
		}
	}
	return edges
}

// subdivided makes each edge, loops and repeats too, a chain of up to longest edges.
func subdivided(r *rand.Rand, n int, edges []graph.Edge, longest int) (int, []graph.Edge) {
	var chains []graph.Edge
	for _, e := range edges {
		last := int(e.U)
		for range r.IntN(longest) {
			chains, last, n = append(chains, edge(last, n)), n, n+1
		}
		chains = append(chains, edge(last, int(e.V)))
	}
	return n, chains
}

func shuffled(r *rand.Rand, n int, edges []graph.Edge) *network.Network {
	name := r.Perm(n)
	var renamed []graph.Edge
	for _, e := range edges {
		renamed = append(renamed, edge(name[e.U], name[e.V]))
	}
	return testenv.Must(network.FromEdges(n, renamed))
}

// anyGraph returns a graph of one of many kinds, on up to about the given number of nodes.
func anyGraph(r *rand.Rand, most int) (int, []graph.Edge) {
	n := 2 + r.IntN(most-1)
	switch r.IntN(11) {
	case 0:
		return n, randomEdges(r, n, r.IntN(n))
	case 1:
		return n, randomEdges(r, n, r.IntN(4*n))
	case 2:
		n = min(n, 300)
		return n, randomEdges(r, n, r.IntN(2*n*n))
	case 3:
		return n, preferential(r, n, 1+r.IntN(4))
	case 4:
		width := 1 + r.IntN(int(math.Sqrt(float64(n))))
		return n, lattice(width, n/width)
	case 5:
		return n, ringLattice(r, n, 1+r.IntN(3), 0.05*float64(r.IntN(3)))
	case 6:
		n = 1 + n/40
		return subdivided(r, n, randomEdges(r, n, r.IntN(2*n+1)), 60)
	case 7: // two small worlds at the ends of a chain
		edges := append(lattice(n, 1), randomEdges(r, 1+n/3, n)...)
		for _, e := range randomEdges(r, 1+n/3, n) {
			edges = append(edges, edge(n-1-int(e.U), n-1-int(e.V)))
		}
		return n, edges
	case 8: // a thin tree
		var edges []graph.Edge
		for v := 1; v < n; v++ {
			edges = append(edges, edge(v, max(0, v-1-r.IntN(3))))
		}
		return n, edges
	case 9: // components of many sizes
		var edges []graph.Edge
		for from := 0; from < n; {
			size := 1 + r.IntN(n-from)
			for _, e := range randomEdges(r, size, 2*size) {
				edges = append(edges, edge(from+int(e.U), from+int(e.V)))
			}
			from += size
		}
		return n, edges
	}
	clique := min(n, 150)
	return n, append(randomEdges(r, clique, 2*clique*clique), randomEdges(r, n, n)...)
}

// plainDistances counts the ordered pairs at each distance, by one search from
// each of the given nodes, or from all if they are nil.
func plainDistances(g *graph.Graph, sources []int32) []float64 {
	counts := []float64{0}
	for source := range int32(g.Nodes()) {
		if sources != nil && !slices.Contains(sources, source) {
			continue
		}
		distance := make([]int, g.Nodes())
		for queue := []int32{source}; len(queue) > 0; queue = queue[1:] {
			for _, v := range g.Neighbours(queue[0]) {
				if v != source && distance[v] == 0 {
					distance[v], queue = distance[queue[0]]+1, append(queue, v)
					if distance[v] == len(counts) {
						counts = append(counts, 0)
					}
					counts[distance[v]]++
				}
			}
		}
	}
	return counts
}

func matrix(g *graph.Graph) [][]int {
	m := make([][]int, g.Nodes())
	for u := range m {
		m[u] = make([]int, g.Nodes())
		for _, v := range g.Neighbours(int32(u)) {
			m[u][v] = 1
		}
	}
	return m
}

// plainTriples looks at every triple. It counts them by their edges, and the triangles at each node.
func plainTriples(g *graph.Graph) (byEdges [4]int64, atNode []int) {
	m := matrix(g)
	atNode = make([]int, len(m))
	for a := range m {
		for b := range a {
			for c := range b {
				edges := m[a][b] + m[a][c] + m[b][c]
				byEdges[edges]++
				if edges == 3 {
					atNode[a]++
					atNode[b]++
					atNode[c]++
				}
			}
		}
	}
	return byEdges, atNode
}

// plainMotifs looks at every four nodes, and tells the motifs by the sum of the squares of their degrees.
func plainMotifs(g *graph.Graph) (counts [6]int64) {
	motif := map[int]int{10: 0, 12: 1, 16: 2, 18: 3, 26: 4, 36: 5}
	var bySquares [37]int64
	m := matrix(g)
	for a := range m {
		for b := range a {
			for c := range b {
				for d := range c {
					ka, kb := m[a][b]+m[a][c]+m[a][d], m[b][a]+m[b][c]+m[b][d]
					kc, kd := m[c][a]+m[c][b]+m[c][d], m[d][a]+m[d][b]+m[d][c]
					if ka*kb*kc*kd > 0 {
						bySquares[ka*ka+kb*kb+kc*kc+kd*kd]++
					}
				}
			}
		}
	}
	for squares, i := range motif {
		counts[i] = bySquares[squares]
	}
	return counts
}
