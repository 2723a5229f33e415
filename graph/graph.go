// Package graph holds a simple undirected graph compactly, as sorted lists of
// neighbours laid end to end.
package graph

import (
	"fmt"
	"iter"
	"slices"
)

// The largest graph that plexus makes or reads. One of this size needs about 5 GB.
const (
	MaxNodes = 50_000_000
	MaxEdges = 250_000_000
)

// CheckSize refuses a graph beyond [MaxNodes] or [MaxEdges]. It takes floats so
// that an estimate, or a product that would overflow, can be checked before any work.
func CheckSize(nodes, edges float64) error {
	if nodes > MaxNodes {
		return fmt.Errorf("%.0f nodes are too many to hold in memory; the limit is %d", nodes, MaxNodes)
	}
	if edges > MaxEdges {
		return fmt.Errorf("%.0f edges are too many to hold in memory; the limit is %d", edges, MaxEdges)
	}
	return nil
}

// An Edge joins two nodes, which are numbered from 0.
type Edge struct{ U, V int32 }

// A Graph is a simple undirected graph. It never changes once made, so
// goroutines may share it.
type Graph struct {
	start    []uint32 // node v's neighbours are adjacent[start[v]:start[v+1]]
	adjacent []int32
}

// Dropped counts the edges left out to make a graph simple.
type Dropped struct{ SelfLoops, Duplicates int }

// New returns the simple graph on nodes 0 to n−1 with the given edges, whose
// ends must lie in that range. O(N + E).
//
// It compares nothing. A node's list is its lower neighbours and then its higher
// ones, and each half comes out sorted when it is filled from the other halves in
// order of their nodes.
func New(n int, edges []Edge) (*Graph, Dropped) {
	var dropped Dropped
	start := make([]uint32, n+1)
	for _, e := range edges {
		if e.U == e.V {
			dropped.SelfLoops++
			continue
		}
		start[e.U]++
		start[e.V]++
	}
	var total uint32
	for v, room := range start {
		start[v], total = total, total+room
	}
	adjacent := make([]int32, total)

	// Lower neighbours, in any order and with repeats, from the front of each list.
	next := slices.Clone(start)
	for _, e := range edges {
		if low, high := min(e.U, e.V), max(e.U, e.V); low != high {
			adjacent[next[high]] = low
			next[high]++
		}
	}
	// Higher neighbours, sorted, after them. Repeats are now side by side.
	for v := range int32(n) {
		for _, low := range adjacent[start[v]:next[v]] {
			adjacent[next[low]] = v
			next[low]++
		}
	}
	// Lower neighbours again, sorted. When v's turn comes, its own are all in place.
	copy(next, start)
	for v := range int32(n) {
		last := v
		for _, high := range adjacent[next[v]:start[v+1]] {
			adjacent[next[high]] = v
			next[high]++
			if high == last {
				dropped.Duplicates++
			}
			last = high
		}
	}
	g := &Graph{start, adjacent}
	if dropped.Duplicates > 0 {
		g.dropRepeats()
	}
	return g, dropped
}

func (g *Graph) dropRepeats() {
	var from, kept uint32
	for v, to := range g.start[1:] {
		last := int32(-1)
		for _, u := range g.adjacent[from:to] {
			g.adjacent[kept] = u
			if u != last {
				kept++
			}
			last = u
		}
		from, g.start[v+1] = to, kept
	}
	if room := len(g.adjacent); int(kept) < room/4*3 { // as when a file lists each edge both ways
		g.adjacent = slices.Clone(g.adjacent[:kept])
	}
	g.adjacent = g.adjacent[:kept]
}

// Nodes returns the number of nodes.
func (g *Graph) Nodes() int { return len(g.start) - 1 }

// Edges returns the number of edges.
func (g *Graph) Edges() int { return len(g.adjacent) / 2 }

// Degree returns the number of v's neighbours.
func (g *Graph) Degree(v int32) int { return int(g.start[v+1] - g.start[v]) }

// Neighbours returns v's neighbours in ascending order. The caller must not change them.
func (g *Graph) Neighbours(v int32) []int32 { return g.adjacent[g.start[v]:g.start[v+1]] }

// All yields each edge once, as (u, v) with u < v, in ascending order.
func (g *Graph) All() iter.Seq2[int32, int32] {
	return func(yield func(u, v int32) bool) {
		for u := range int32(g.Nodes()) {
			for _, v := range g.Neighbours(u) {
				if u < v && !yield(u, v) {
					return
				}
			}
		}
	}
}

// EdgeIndex returns a function that gives an edge's place in the order of
// [Graph.All], or −1 if u and v are not joined. Making it is O(N + E), and a call is O(log k).
func (g *Graph) EdgeIndex() func(u, v int32) int {
	later := make([]uint32, g.Nodes()) // counts a node's edges to higher nodes, and then those of all nodes up to it
	for u := range g.All() {
		later[u]++
	}
	for u := 1; u < len(later); u++ {
		later[u] += later[u-1]
	}
	return func(u, v int32) int {
		u, v = min(u, v), max(u, v)
		i, joined := slices.BinarySearch(g.Neighbours(u), v)
		if !joined {
			return -1
		}
		return int(later[u]) - g.Degree(u) + i
	}
}
