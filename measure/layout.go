package measure

import (
	"slices"

	"example.org/plexus/graph"
)

// A layout is a graph's nodes that have edges, renumbered for searching. Each
// component is a run of numbers, and each batch of [batchSize] numbers is as near
// a ball as may be: searches from nodes that are close move as one wave, and so
// share their work.
type layout struct {
	start    []uint32 // node v's neighbours are adjacent[start[v]:start[v+1]]
	adjacent []int32
	parts    []part // smallest first
	// chains is set if nearly every node has degree 2.
	chains *chains
}

func (l *layout) nodes() int                 { return len(l.start) - 1 }
func (l *layout) neighbours(v int32) []int32 { return l.adjacent[l.start[v]:l.start[v+1]] }

// A part is the component on the nodes from ≤ v < to.
type part struct {
	from, to int32
	edges    int32
	// depth is the distance from one of its nodes to the farthest, which is far.
	depth, far int32
}

func (p part) size() int { return int(p.to - p.from) }

// partOf returns a node's component.
func (l *layout) partOf(v int32) part {
	i, _ := slices.BinarySearchFunc(l.parts, v, func(p part, v int32) int { return int(p.to - 1 - v) })
	return l.parts[i]
}

// findParts lists the nodes that have edges, each component in breadth-first
// order, and returns the components as runs of that list.
func findParts(g *graph.Graph) (nodes []int32, parts []part) {
	nodes = make([]int32, 0, g.Nodes())
	seen := make([]bool, g.Nodes())
	for root := range int32(g.Nodes()) {
		if seen[root] || g.Degree(root) == 0 {
			continue
		}
		p, ends := part{from: int32(len(nodes))}, 0
		seen[root], nodes = true, append(nodes, root)
		for i, levelEnd := len(nodes)-1, len(nodes); i < len(nodes); i++ {
			if i == levelEnd {
				p.depth, levelEnd = p.depth+1, len(nodes)
			}
			ends += g.Degree(nodes[i])
			for _, v := range g.Neighbours(nodes[i]) {
				if !seen[v] {
					seen[v], nodes = true, append(nodes, v)
				}
			}
		}
		p.to, p.edges, p.far = int32(len(nodes)), int32(ends/2), nodes[len(nodes)-1]
		parts = append(parts, p)
	}
	slices.SortFunc(parts, func(p, q part) int { return p.size() - q.size() })
	return nodes, parts
}

// An effort says how a layout is tuned to the number of searches that it will serve.
type effort struct {
	// detour is how many edges a ball may follow from nodes that earlier balls hold.
	detour int
	// nodesPerEnd is how many nodes there must be for each edge at a junction for [chains] to pay.
	nodesPerEnd int
}

// newLayout takes over what [findParts] returned.
func newLayout(g *graph.Graph, nodes []int32, parts []part, e effort) *layout {
	b := balls{Graph: g, detour: e.detour, order: make([]int32, 0, len(nodes)), state: make([]uint8, g.Nodes())}
	for i, p := range parts {
		from := len(b.order)
		for _, seed := range nodes[p.from:p.to] {
			if b.state[seed] == free {
				b.grow(seed)
			}
		}
		parts[i].from, parts[i].to = int32(from), int32(len(b.order))
		for from < len(b.order) {
			to := min(len(b.order), batchEnd(from))
			sortByDegree(g, b.order[from:to])
			from = to
		}
	}
	l := &layout{start: make([]uint32, len(nodes)+1), adjacent: make([]int32, 0, 2*g.Edges()), parts: parts}
	number := nodes[:g.Nodes()]
	for i, v := range b.order {
		number[v] = int32(i)
	}
	for i, v := range b.order {
		for _, u := range g.Neighbours(v) {
			l.adjacent = append(l.adjacent, number[u])
		}
		l.start[i+1] = uint32(len(l.adjacent))
	}
	for i, p := range parts {
		parts[i].far = number[p.far]
	}
	l.chains = newChains(l, e.nodesPerEnd)
	return l
}

// batchEnd returns where the batch that holds node v ends.
func batchEnd(v int) int { return (v/batchSize + 1) * batchSize }

// balls puts a graph's nodes in order, a ball at a time.
type balls struct {
	*graph.Graph
	detour, spent int // edges allowed for each batch, and used by this one
	order, queue  []int32
	state         []uint8
}

// The states of a node.
const (
	free = iota
	taken
	queued
)

// grow adds the free nodes nearest to a seed, until the batch is full or the seed is hemmed in.
func (b *balls) grow(seed int32) {
	full := batchEnd(len(b.order))
	if len(b.order)%batchSize == 0 {
		b.spent = 0
	}
	b.state[seed], b.order, b.queue = queued, append(b.order, seed), append(b.queue[:0], seed)
	for i := 0; i < len(b.queue) && len(b.order) < full; i++ {
		for _, v := range b.Neighbours(b.queue[i]) {
			switch {
			case b.state[v] == free && len(b.order) < full:
				b.order = append(b.order, v)
			case b.state[v] == taken && b.spent < b.detour && b.spent+b.Degree(v) <= b.detour:
				b.spent += b.Degree(v)
			default:
				continue
			}
			b.state[v], b.queue = queued, append(b.queue, v)
		}
	}
	for _, v := range b.queue {
		b.state[v] = taken
	}
}

// sortByDegree puts nodes of like degree together, so that the processor can
// foresee where their lists end.
func sortByDegree(g *graph.Graph, nodes []int32) {
	const top = 31
	var next [top + 2]int
	for _, v := range nodes {
		next[min(top, g.Degree(v))+1]++
	}
	for k := 1; k <= top; k++ {
		next[k] += next[k-1]
	}
	var sorted [batchSize]int32
	for _, v := range nodes {
		k := min(top, g.Degree(v))
		sorted[next[k]] = v
		next[k]++
	}
	copy(nodes, sorted[:])
}
