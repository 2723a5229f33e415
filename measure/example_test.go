package measure_test

import (
	"context"
	"fmt"
	"log"

	"example.org/plexus/graph"
	"example.org/plexus/measure"
	"example.org/plexus/network"
)

func ExampleCompute() {
	net, err := network.FromEdges(4, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}, {U: 2, V: 3}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := measure.Compute(context.Background(), net, measure.Options{Only: []string{"transitivity", "diameter"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range result.Values {
		fmt.Printf("%s = %g (%s)\n", v.Name, v.Number, v.Definition)
	}
	// Output:
	// transitivity = 0.6 (3 × triangles / connected triples)
	// diameter = 2 (largest distance over connected pairs)
}

func ExampleFitPowerLaw() {
	var degrees []int
	for k := 1; k <= 100; k++ {
		for range 1_000_000 / (k * k * k) {
			degrees = append(degrees, k)
		}
	}
	fit, err := measure.FitPowerLaw(degrees, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("exponent %.2f\n", fit.Alpha)
	// Output: exponent 3.00
}
