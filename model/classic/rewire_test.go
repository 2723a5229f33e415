package classic_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/model/classic"
	"example.org/plexus/network"
)

func TestRewireKeepsDegreesAndNames(t *testing.T) {
	from := generate(t, classic.BarabasiAlbert, model.Settings{"nodes": "500", "links": "3"}, model.Run{})
	for v := range 500 {
		from.Names = append(from.Names, fmt.Sprint("gene", v))
	}
	// Isolated nodes make a graph large enough for the hash table, and change no swap.
	padded, _ := graph.New(10_000, edgeList(from.Graph))
	small, large := classic.NewRewirer(from.Graph), classic.NewRewirer(padded)
	for seed := range uint64(5) {
		net := generate(t, classic.Rewire, model.Settings{"from": "given"}, model.Run{Seed: seed, From: from})
		for _, rewirer := range []*classic.Rewirer{small, large} {
			if g, err := rewirer.Sample(t.Context(), seed, classic.DefaultSwaps); err != nil || !slices.Equal(edgeList(g), edgeList(net.Graph)) {
				t.Fatalf("seed %d: a reused rewirer differs from the model (%v)", seed, err)
			}
		}
		unmoved := 0
		for u, v := range net.Graph.All() {
			if net.Graph.Degree(u) != from.Graph.Degree(u) || net.Graph.Degree(v) != from.Graph.Degree(v) {
				t.Fatalf("the degree of %d or %d changed", u, v)
			}
			if slices.Contains(from.Graph.Neighbours(u), v) {
				unmoved++
			}
		}
		if edges := from.Graph.Edges(); net.Graph.Edges() != edges || unmoved > edges/10 || !slices.Equal(net.Names, from.Names) {
			t.Errorf("seed %d: %d of %d edges, %d unmoved, or names lost", seed, net.Graph.Edges(), edges, unmoved)
		}
	}
}

// Six nodes of degree 2 form one of 60 hexagons, or one of 10 pairs of triangles.
func TestRewireIsUniform(t *testing.T) {
	g, _ := graph.New(6, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}, {U: 3, V: 4}, {U: 4, V: 5}, {U: 5, V: 3}})
	const each = 500
	rewirer, counts := classic.NewRewirer(g), map[string]float64{}
	for seed := range uint64(70 * each) {
		sample, _ := rewirer.Sample(t.Context(), seed, classic.DefaultSwaps)
		counts[fmt.Sprint(edgeList(sample))]++
	}
	for edges, count := range counts {
		if len(counts) != 70 || math.Abs(count-each) > 4.5*math.Sqrt(each) {
			t.Errorf("%s, one of %d graphs, came %.0f times; want %d times each of 70", edges, len(counts), count, each)
		}
	}
}

func TestRigidGraphs(t *testing.T) {
	for _, edges := range [][]graph.Edge{nil, {{U: 0, V: 1}}, {{U: 0, V: 1}, {U: 0, V: 2}, {U: 0, V: 3}}} {
		run := model.Run{From: testenv.Must(network.FromEdges(4, edges))}
		if got := edgeList(generate(t, classic.Rewire, model.Settings{"from": "given"}, run).Graph); !slices.Equal(got, edges) {
			t.Errorf("%v became %v", edges, got)
		}
		if generate(t, classic.Sticky, model.Settings{"from": "given"}, run).Graph.Nodes() != 4 {
			t.Errorf("%v lost nodes", edges)
		}
	}
}
