package planar_test

import (
	"context"
	"fmt"

	"example.org/plexus/planar"
)

func ExampleNew() {
	// A square with a diagonal, and an edge that dangles from one corner.
	m, err := planar.New(planar.Drawing{
		Points: []planar.Point{{X: 0, Y: 0}, {X: 2, Y: 0}, {X: 2, Y: 2}, {X: 0, Y: 2}, {X: 1, Y: 0.5}},
		Edges:  []planar.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 3}, {U: 3, V: 0}, {U: 0, V: 2}, {U: 1, V: 4}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for r := range int32(m.Rings()) {
		fmt.Println("nodes", m.RingNodes(r), "area", m.Area(r))
	}
	// Output:
	// nodes [0 1 2] area 2
	// nodes [0 2 3] area 2
}

func ExampleWithNames() {
	_, err := planar.New(planar.Drawing{
		Points: []planar.Point{{X: 0, Y: 0}, {X: 2, Y: 2}, {X: 2, Y: 0}, {X: 0, Y: 2}},
		Edges:  []planar.Edge{{U: 0, V: 1}, {U: 2, V: 3}},
	})
	fmt.Println(planar.WithNames(err, []string{"a", "b", "c", "d"}))
	// Output: edge a–b crosses edge c–d at (1, 1); in a planar network edges meet only at nodes
}

func ExampleMap_InView() {
	// One hexagon tiles this torus. Its two nodes are too close to be told apart.
	honeycomb, _ := planar.New(planar.Drawing{
		Box:    planar.Point{X: 1, Y: 1},
		Points: []planar.Point{{X: 0.47, Y: 0.47}, {X: 0.53, Y: 0.53}},
		Edges:  []planar.Edge{{U: 0, V: 1}, {U: 1, V: 0, Wrap: [2]int16{1, 0}}, {U: 1, V: 0, Wrap: [2]int16{0, 1}}},
	})
	window, _ := honeycomb.Window(planar.Point{}, planar.Point{X: 4, Y: 4})
	observed, _ := window.InView(context.Background(), planar.Observed, planar.DefaultMergeRadius)
	fmt.Println(window.Rings(), "rings of size", window.RingSize(0))
	fmt.Println(observed.Rings(), "rings of size", observed.RingSize(0))
	// Output:
	// 9 rings of size 6
	// 9 rings of size 4
}
