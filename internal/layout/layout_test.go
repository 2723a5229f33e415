package layout

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/plexus/graph"
)

func build(n int, edges []graph.Edge) *graph.Graph {
	g, _ := graph.New(n, edges)
	return g
}

// grown attaches each node to up to links earlier ones, so a smaller n gives a part of a larger.
func grown(n, links int, seed uint64) *graph.Graph {
	random := rand.New(rand.NewPCG(seed, 0))
	var edges []graph.Edge
	for v := int32(1); v < int32(n); v++ {
		for range random.IntN(links + 1) {
			edges = append(edges, graph.Edge{U: v, V: random.Int32N(v)})
		}
	}
	return build(n, edges)
}

func place(t *testing.T, g *graph.Graph) []point {
	t.Helper()
	places, err := Place(t.Context(), g, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return places
}

func TestTreeAgreesWithAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	places, charge := make([]point, 2000), make([]float64, 2000)
	for v := range places {
		places[v], charge[v] = scatter(random).Add(point{X: float64(v % 3)}), 1+random.ExpFloat64()
		if v < 40 {
			places[v] = point{} // more than a leaf at one point
		}
	}
	for near, tolerance := range map[float64]float64{0: 0.02, 0.01: 0.04} {
		fields, _ := newTree(charge).fields(t.Context(), places, near, 2)
		var wrong, total float64
		for v, p := range places {
			var want point
			for u, q := range places {
				if d := p.Sub(q); p != q {
					want = want.Add(d.Scale((1 + near/d.Dot(d)) * charge[u] / d.Dot(d)))
				}
			}
			wrong, total = wrong+norm(fields[v].push.Sub(want)), total+norm(want)
		}
		if !(wrong < tolerance*total) {
			t.Errorf("with near = %v the fields are off by %.1f%%", near, 100*wrong/total)
		}
	}
}

func TestGridUnfolds(t *testing.T) {
	for _, side := range []int32{4, 5, 9, 14, 20, 27, 33, 45, 70} {
		name := rand.New(rand.NewPCG(3, 0)).Perm(int(side * side))
		at := func(x, y int32) int32 { return int32(name[x+side*y]) }
		var edges []graph.Edge
		for i := range side * (side - 1) {
			a, b := i%side, i/side
			edges = append(edges, graph.Edge{U: at(a, b), V: at(a, b+1)}, graph.Edge{U: at(b, a), V: at(b+1, a)})
		}
		places := place(t, build(len(name), edges))
		turns := map[bool]int{}
		for i := range (side - 1) * (side - 1) {
			x, y := i%(side-1), i/(side-1)
			corner := places[at(x, y)]
			turns[places[at(x+1, y)].Sub(corner).Cross(places[at(x, y+1)].Sub(corner)) > 0]++
		}
		if len(turns) != 1 {
			t.Errorf("the grid of side %d is folded: %v", side, turns)
		}
	}
}

func TestComponentsLieApartAndLayoutsRepeat(t *testing.T) {
	for seed := range uint64(40) {
		g := grown(int(seed*seed/4), 1+int(seed%3), seed)
		places := place(t, g)
		if !slices.Equal(places, place(t, g)) {
			t.Fatalf("seed %d: the layout differs the second time", seed)
		}
		component, _ := g.Components()
		for v, p := range places {
			for u, q := range places[:v] {
				if d := norm(p.Sub(q)); !(d > 0.01) || component[u] != component[v] && d < 0.3 {
					t.Fatalf("seed %d: nodes %d and %d are %v apart", seed, u, v, d)
				}
			}
		}
	}
}

func TestWorkersChangeNothingAndProgressEnds(t *testing.T) {
	g := grown(4000, 3, 1) // one large component and many small
	var first []point
	for _, workers := range []int{1, 5} {
		var last, whole int64
		places, err := Place(t.Context(), g, Options{workers, func(done, total int64) {
			if done <= last || done-last > total/10 {
				t.Errorf("progress went from %d to %d of %d", last, done, total)
			}
			last, whole = done, total
		}})
		if err != nil || last == 0 || last != whole {
			t.Fatalf("progress ended at %d of %d, with error %v", last, whole, err)
		}
		if first == nil {
			first = places
		} else if !slices.Equal(places, first) {
			t.Errorf("%d workers give another layout than one", workers)
		}
	}
}

func TestContinueMovesNodesLittle(t *testing.T) {
	var places []point
	for n := 10; n <= 400; n += 10 {
		g := grown(n, 3, 1)
		next, err := Continue(t.Context(), g, places)
		if err != nil || len(next) != n {
			t.Fatal(err, len(next))
		}
		var moved, length float64
		for v, p := range places {
			moved += norm(next[v].Sub(p)) / float64(len(places))
		}
		for u, v := range g.All() {
			length += norm(next[u].Sub(next[v])) / float64(g.Edges())
		}
		// Next nodes lie about 1 apart, and two at random 0.51 √n.
		if size := math.Sqrt(float64(n)); n > 100 && !(moved < 1.5 && length < 0.3*size) {
			t.Errorf("at %d nodes they moved %.2f, and edges are %.2f long", n, moved, length)
		}
		places = next
	}
}

func TestStopsAndRefuses(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Place(ctx, grown(100, 3, 1), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("stopped: %v", err)
	}
	if _, err := Place(t.Context(), build(maxNodes+1, nil), Options{}); err == nil {
		t.Error("a graph past the limit was laid out")
	}
}

func ExamplePlace() {
	star, _ := graph.New(4, []graph.Edge{{U: 0, V: 1}, {U: 0, V: 2}, {U: 0, V: 3}})
	places, _ := Place(context.Background(), star, Options{})
	a, b := places[1].Sub(places[0]), places[2].Sub(places[0])
	fmt.Printf("two arms meet at %.0f°\n", math.Acos(a.Dot(b)/a.Length()/b.Length())*180/math.Pi)
	// Output: two arms meet at 120°
}
