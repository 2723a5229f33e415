package netfile

import (
	"strconv"

	"example.org/plexus/graph"
	"example.org/plexus/network"
)

// finish makes the network from what has been gathered.
func (b *builder) finish() (*network.Network, error) {
	b.ids, b.firstUse, b.place = nameTable{}, nil, nil
	if err := b.checkWeights(); err != nil {
		return nil, err
	}
	if b.properties.ours() && b.misfit != nil {
		return nil, b.misfit
	}
	if b.nodes == 0 {
		return nil, errorAt(1, "the file holds no nodes or edges")
	}
	g, dropped := graph.New(b.nodes, b.edges)
	b.summary.SelfLoops, b.summary.Duplicates = dropped.SelfLoops, dropped.Duplicates
	net := &network.Network{Graph: g, Names: b.names, Words: padded(b.words, b.nodes), Weights: b.graphWeights(g)}
	if b.summary.BelowWeight == 0 {
		net.Origin = b.properties.origin()
	}
	if b.summary.Directed {
		b.note("the file is directed; it was read as undirected")
	}
	b.noteSpreadsheetNames()
	b.noteLookalikes()
	if err := b.position(net); err != nil {
		return nil, err
	}
	if !b.options.LargestComponent {
		return net, nil
	}
	part, err := net.LargestComponent()
	if part != net && err == nil {
		b.note("the largest component has %d of the %d nodes", part.Graph.Nodes(), b.nodes)
	}
	return part, err
}

// useLabels names the nodes by their labels, unless two would share a name.
func (b *builder) useLabels() {
	if b.labels == nil {
		return
	}
	var seen nameTable
	labels := padded(b.labels, b.nodes)
	for v, label := range labels {
		if label == "" {
			label = b.name(v)
		}
		if len(label) > maxName || int(seen.number([]byte(label))) != v {
			b.note("several nodes have the label %.80q, so the nodes are named by their ids", label)
			return
		}
	}
	b.names = seen.strings()
}

func (b *builder) name(v int) string {
	if b.names == nil {
		return strconv.Itoa(v)
	}
	return b.names[v]
}
