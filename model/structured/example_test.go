package structured_test

import (
	"context"
	"fmt"
	"log"

	"example.org/plexus/model"
	"example.org/plexus/model/structured"
)

// The C. elegans instance has only 2¹² words. Grow it until it holds them all.
func Example() {
	p, err := structured.Model.Preset("celegans")
	if err != nil {
		log.Fatal(err)
	}
	p.Nodes = 4096
	result, err := structured.Model.Generate(context.Background(), p, model.Run{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	net := result.Network
	fmt.Println(net.Graph.Nodes(), "nodes,", net.Graph.Edges(), "edges, from", net.Words[0])
	// Output: 4096 nodes, 254560 edges, from ATATATATATAT
}
