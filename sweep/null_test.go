package sweep

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/classic"
	"example.org/plexus/network"
)

// necklace joins each node to the next two, and every fifth to one far away.
func necklace(n int32) *network.Network {
	var edges []graph.Edge
	for v := range n {
		edges = append(edges, graph.Edge{U: v, V: (v + 1) % n}, graph.Edge{U: v, V: (v + 2) % n})
		if v%5 == 0 {
			edges = append(edges, graph.Edge{U: v, V: (v + n/3) % n})
		}
	}
	return testenv.Must(network.FromEdges(int(n), edges))
}

func ExampleNull() {
	tests, err := Null(context.Background(), necklace(100), 999, 1, measure.Options{Only: []string{"clustering"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tests[0].Name, tests[0].Z > 10, tests[0].P)
	// Output: clustering true 0.002
}

func TestNullEqualsRewiringOneByOne(t *testing.T) {
	const copies, seed = 40, 7
	net := necklace(60)
	values := map[string][]float64{}
	for i := range uint64(copies) {
		g, _ := classic.NewRewirer(net.Graph).Sample(t.Context(), model.DeriveSeed(seed, i), classic.DefaultSwaps)
		result, _ := measure.Compute(t.Context(), &network.Network{Graph: g}, measure.Options{})
		for _, v := range result.Values {
			for name, x := range v.Scalars() {
				values[name] = append(values[name], x)
			}
		}
	}
	tests, err := Null(t.Context(), net, copies, seed, measure.Options{Workers: 1})
	if err != nil || len(tests) != len(values) {
		t.Fatalf("%d tests of %d numbers: %v", len(tests), len(values), err)
	}
	for _, test := range tests {
		mean, sd := stat.MeanStdDev(values[test.Name], nil)
		if math.Abs(test.Mean-mean) > 1e-9 || math.Abs(test.SD-sd) > 1e-9 || sd > 1e-9 && test.Z != (test.Observed-mean)/sd {
			t.Errorf("%+v, want mean %v and sd %v", test, mean, sd)
		}
		if math.IsNaN(test.Z) && test.Note == "" || test.Name == "mean_degree" && !strings.Contains(test.Note, "fixed by the degrees") {
			t.Errorf("%+v does not say why it has no z", test)
		}
	}
	parallel, _ := Null(t.Context(), net, copies, seed, measure.Options{Workers: 5})
	if fmt.Sprint(parallel) != fmt.Sprint(tests) {
		t.Errorf("five workers give %v, and one %v", parallel, tests)
	}
}

func TestEmpiricalP(t *testing.T) {
	for _, c := range []struct {
		observed float64
		copies   []float64
		p        float64
		note     string
	}{
		{9, []float64{1, 2, 3, 4}, 2. / 5, ""},
		{0, []float64{1, 2, 3, 4}, 2. / 5, ""},
		{4, []float64{1, 2, 3, 4}, 4. / 5, ""},
		{9, []float64{1, 2, 3, math.NaN()}, 2. / 4, "undefined in 1 of the 4 copies"},
		{5, []float64{1, 1, 1, 1}, 2. / 5, "the same in every copy, so there is no z"},
		{0.3, []float64{0.3 + 1e-16, 0.3 + 2e-16, 0.3 + 1e-16}, 1, "the same in every copy, so there is no z"},
		{1e15 + 2, []float64{1e15, 1e15 + 1, 1e15}, 2. / 4, ""},
	} {
		test := measure.Significance{Observed: c.observed}
		if compare(&test, c.copies); test.P != c.p || test.Note != c.note {
			t.Errorf("%v among %v: got %+v, want p = %v", c.observed, c.copies, test, c.p)
		}
	}
}

func TestNullRefusesAndStops(t *testing.T) {
	if _, err := Null(t.Context(), necklace(20), 1, 1, measure.Options{}); err == nil {
		t.Error("one copy was accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := measure.Options{Only: []string{"clustering"}, Progress: func(_, _ int64) { cancel() }}
	if _, err := Null(ctx, necklace(20), maxCopies, 1, options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}
