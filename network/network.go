// Package network defines what the rest of plexus passes around: a graph, its
// names, its map if it is planar, and where it came from.
package network

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"example.org/plexus/graph"
	"example.org/plexus/planar"
)

// A Network is a graph and what is known about it. Only Graph is required.
// Names, Words and Layout are nil or have an entry for every node.
type Network struct {
	Graph *graph.Graph
	// Names are the nodes' names, all different. Without them a node's name is its number.
	Names []string
	// Words are the nodes' structures in the structured-node model.
	Words []string
	// Weights is nil, or has an entry for every edge in the order of [graph.Graph.All]: a finite
	// number, or NaN for none. Weights pass from file to file; no statistic or model uses them.
	Weights []float64
	// Map is set for a planar network. Its nodes are the graph's.
	Map *planar.Map
	// Layout places the nodes of a network that is not planar.
	Layout []planar.Point
	// Origin is set for a generated network.
	Origin *Origin
}

// An Origin holds all that is needed to generate a network again.
type Origin struct {
	Model      string
	Parameters json.RawMessage // an object, by parameter name
	Seed       uint64
}

// FromEdges returns the network on nodes 0 to n−1 with the given edges, less
// loops and repeats. An end outside that range is an error.
func FromEdges(n int, edges []graph.Edge) (*Network, error) {
	if n < 0 {
		return nil, fmt.Errorf("a network cannot have %d nodes", n)
	}
	if err := graph.CheckSize(float64(n), float64(len(edges))); err != nil {
		return nil, err
	}
	for _, e := range edges {
		if max(uint32(e.U), uint32(e.V)) >= uint32(n) {
			return nil, fmt.Errorf("an edge joins %d and %d, but the %d nodes are numbered from 0", e.U, e.V, n)
		}
	}
	g, _ := graph.New(n, edges)
	return &Network{Graph: g}, nil
}

// FromMap returns the network of a planar map.
func FromMap(m *planar.Map) *Network {
	edges := make([]graph.Edge, len(m.Edges))
	for i, e := range m.Edges {
		edges[i] = graph.Edge{U: e.U, V: e.V}
	}
	g, _ := graph.New(len(m.Points), edges)
	return &Network{Graph: g, Map: m}
}

// FromDrawing returns the planar network of a drawing, or the error of [planar.New].
func FromDrawing(d planar.Drawing) (*Network, error) {
	m, err := planar.New(d)
	if err != nil {
		return nil, err
	}
	return FromMap(m), nil
}

// Name returns node v's name.
func (n *Network) Name(v int32) string {
	if n.Names == nil {
		return strconv.Itoa(int(v))
	}
	return n.Names[v]
}

// Positions returns where the nodes lie, or nil if that is not known.
func (n *Network) Positions() []planar.Point {
	if n.Map != nil {
		return n.Map.Points
	}
	return n.Layout
}

// LargestComponent returns the connected part with the most nodes, the first of
// them if several tie. It keeps its names and weights. A connected network is
// returned as it is; a proper part has no Origin, which would remake the whole.
func (n *Network) LargestComponent() (*Network, error) {
	component, sizes := n.Graph.Components()
	if len(sizes) < 2 {
		return n, nil
	}
	largest := int32(slices.Index(sizes, slices.Max(sizes)))
	var nodes []int32
	var names []string
	for v, c := range component {
		if c == largest {
			nodes = append(nodes, int32(v))
			names = append(names, n.Name(int32(v)))
		}
	}
	part := &Network{Graph: n.Graph.Subgraph(nodes), Names: names, Words: pick(n.Words, nodes), Layout: pick(n.Layout, nodes)}
	if weights := n.Weights; weights != nil {
		for u := range n.Graph.All() {
			if component[u] == largest {
				part.Weights = append(part.Weights, weights[0])
			}
			weights = weights[1:]
		}
	}
	if n.Map == nil {
		return part, nil
	}
	d := n.Map.Drawing
	var edges []int32
	for i, e := range d.Edges {
		if component[e.U] == largest {
			edges = append(edges, int32(i))
		}
	}
	d.Points, d.Cut = pick(d.Points, nodes), pick(d.Cut, nodes)
	d.Edges, d.Paths, d.Confidence = pick(d.Edges, edges), pick(d.Paths, edges), pick(d.Confidence, edges)
	for i, e := range d.Edges {
		u, _ := slices.BinarySearch(nodes, e.U)
		v, _ := slices.BinarySearch(nodes, e.V)
		d.Edges[i].U, d.Edges[i].V = int32(u), int32(v)
	}
	var err error
	part.Map, err = planar.New(d)
	return part, err
}

// pick returns the items at the given places, or nil if there are no items.
func pick[T any](items []T, places []int32) []T {
	if len(items) == 0 {
		return nil
	}
	picked := make([]T, len(places))
	for i, p := range places {
		picked[i] = items[p]
	}
	return picked
}
