package measure

import (
	"container/heap"
	"math"
)

// chains is a graph of long filaments, reduced to its junctions, which are the
// nodes of degree other than 2, and the chains between them. A search then costs
// the same however long the chains are.
type chains struct {
	at      []spot    // by node
	list    []chain   // the first few are the junctions themselves, as chains of no length
	leaving [][]int32 // each junction's chains
}

// A chain runs from junction a to junction b.
type chain struct{ a, b, length int32 }

// A spot is a place on a chain, so many edges from its start.
type spot struct{ chain, offset int32 }

// newChains returns nil if there are too many junctions for it to pay.
func newChains(l *layout, nodesPerEnd int) *chains {
	n := l.nodes()
	var junctions []int32
	ends := 0
	for _, p := range l.parts {
		for v := p.from; v < p.to; v++ {
			if v == p.from || len(l.neighbours(v)) != 2 { // a bare ring needs a junction too
				junctions, ends = append(junctions, v), ends+len(l.neighbours(v))
			}
			if nodesPerEnd*ends > n {
				return nil
			}
		}
	}
	c := &chains{at: make([]spot, n), leaving: make([][]int32, len(junctions))}
	placed := make([]bool, n)
	for i, v := range junctions {
		c.at[v], placed[v] = spot{int32(i), 0}, true
		c.list = append(c.list, chain{int32(i), int32(i), 0})
	}
	for a, start := range junctions {
		for _, v := range l.neighbours(start) {
			if placed[v] && (c.at[v].offset > 0 || v < start) {
				continue // this chain was followed from its other end
			}
			id, last, length := int32(len(c.list)), start, int32(1)
			for ; !placed[v]; length++ {
				c.at[v], placed[v] = spot{id, length}, true
				both := l.neighbours(v)
				last, v = v, both[0]^both[1]^last
			}
			b := c.at[v].chain
			c.list = append(c.list, chain{int32(a), b, length})
			c.leaving[a] = append(c.leaving[a], id)
			if b != int32(a) {
				c.leaving[b] = append(c.leaving[b], id)
			}
		}
	}
	return c
}

// A chainWalker searches chains by Dijkstra's method, and keeps its memory between searches.
type chainWalker struct {
	distance []int32 // one more than the least found so far to each junction, or 0
	settled  []bool
	visited  []int32
	arrivals arrivals
}

// walk adds the distances from a node to the histogram.
func (w *chainWalker) walk(c *chains, source int32, h *histogram) {
	w.distance, w.settled = lengthened(w.distance, len(c.leaving)), lengthened(w.settled, len(c.leaving))
	start := c.at[source]
	own := c.list[start.chain]
	w.arrive(own.a, start.offset)
	w.arrive(own.b, own.length-start.offset)
	for len(w.arrivals) > 0 {
		a, d := w.arrivals.take()
		if w.settled[a] {
			continue
		}
		w.settled[a], w.visited = true, append(w.visited, a)
		if d > 0 {
			h.add(int(d), int(d)+1, 1)
		}
		for _, id := range c.leaving[a] {
			next := c.list[id]
			if b := next.a ^ next.b ^ a; !w.settled[b] {
				w.arrive(b, d+next.length)
			} else if id != start.chain {
				h.addChain(d, w.distance[b]-1, next.length)
			}
		}
	}
	h.addChain(0, w.distance[own.a]-1, start.offset)
	h.addChain(0, w.distance[own.b]-1, own.length-start.offset)
	for _, a := range w.visited {
		w.distance[a], w.settled[a] = 0, false
	}
	w.visited = w.visited[:0]
}

func (w *chainWalker) arrive(junction, distance int32) {
	if w.distance[junction] == 0 || distance+1 < w.distance[junction] {
		w.distance[junction] = distance + 1
		w.arrivals.put(junction, distance)
	}
}

// addChain adds the nodes inside a chain whose ends are at distances a and b.
func (h *histogram) addChain(a, b, length int32) {
	fromA := min(length-1, (b+length-a)/2)
	if fromA > 0 {
		h.add(int(a+1), int(a+1+fromA), 1)
	}
	if fromB := length - 1 - fromA; fromB > 0 {
		h.add(int(b+1), int(b+1+fromB), 1)
	}
}

// arrivals is a heap of junctions by distance, each packed below its distance.
type arrivals []int64

func (a arrivals) Len() int           { return len(a) }
func (a arrivals) Less(i, j int) bool { return a[i] < a[j] }
func (a arrivals) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }

// Push and Pop carry no item, which would have to be allocated.
func (a *arrivals) Push(any) {}
func (a *arrivals) Pop() any { *a = (*a)[:len(*a)-1]; return nil }

func (a *arrivals) put(junction, distance int32) {
	*a = append(*a, int64(distance)<<32|int64(junction))
	heap.Push(a, nil)
}

func (a *arrivals) take() (junction, distance int32) {
	least := (*a)[0]
	heap.Pop(a)
	return int32(least & math.MaxInt32), int32(least >> 32)
}
