package netfile_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"example.org/plexus/graph"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

func ExampleReadFrom() {
	links := `protein1 protein2 combined_score
TP53 MDM2 999
MDM2 TP53 999
TP53 ATM 850
ATM ACTB 200
`
	net, summary, err := netfile.ReadFrom(context.Background(), strings.NewReader(links), "links.txt", netfile.Options{MinWeight: new(0.7)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Layout, net.Names, net.Graph.Edges(), "edges,", summary.Duplicates, "duplicate")
	// Output: STRING [TP53 MDM2 ATM] 2 edges, 1 duplicate
}

func ExampleWriteTo() {
	net, err := network.FromEdges(3, []graph.Edge{{U: 0, V: 1}})
	if err != nil {
		log.Fatal(err)
	}
	net.Names = []string{"GAL4", "GAL80", "MEL1"}
	net.Weights = []float64{0.9}
	if _, err := netfile.WriteTo(context.Background(), os.Stdout, "yeast.csv", net); err != nil {
		log.Fatal(err)
	}
	// Output:
	// source,target,weight
	// GAL4,GAL80,0.9
	// MEL1,,
}
