package network_test

import (
	"fmt"
	"slices"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

func ExampleNetwork_LargestComponent() {
	net := testenv.Must(network.FromEdges(5, []graph.Edge{{U: 0, V: 1}, {U: 2, V: 3}, {U: 3, V: 4}}))
	net.Names = []string{"a", "b", "c", "d", "e"}
	giant, _ := net.LargestComponent()
	fmt.Println(giant.Names, giant.Graph.Edges())
	// Output: [c d e] 2
}

func TestLargestComponentKeepsTheMap(t *testing.T) {
	net, err := network.FromDrawing(planar.Drawing{
		Points:     []planar.Point{{X: 5, Y: 5}, {}, {X: 6, Y: 5}, {X: 1}, {Y: 1}},
		Edges:      []planar.Edge{{U: 0, V: 2}, {U: 1, V: 3}, {U: 3, V: 4}, {U: 4, V: 1}},
		Confidence: []float64{0.1, 0.2, 0.3, 0.4},
	})
	if err != nil {
		t.Fatal(err)
	}
	part, err := net.LargestComponent()
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(part.Names, []string{"1", "3", "4"}) || !slices.Equal(part.Map.Confidence, []float64{0.2, 0.3, 0.4}) ||
		!slices.Equal(part.Map.Edges, []planar.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}}) {
		t.Errorf("got %v and %+v", part.Names, part.Map.Drawing)
	}
	if net.Map.Edges[1] != (planar.Edge{U: 1, V: 3}) {
		t.Error("the whole network was changed")
	}
}

func TestFromEdgesRefusesEndsOutOfRange(t *testing.T) {
	for _, e := range []graph.Edge{{U: 1, V: 3}, {U: -1, V: 0}} {
		if _, err := network.FromEdges(3, []graph.Edge{e}); err == nil {
			t.Errorf("took %v among 3 nodes", e)
		}
	}
	if _, err := network.FromEdges(-1, nil); err == nil {
		t.Error("took -1 nodes")
	}
}
