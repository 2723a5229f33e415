package measure

import (
	"math/bits"
	"slices"
)

// A sourceSet has a bit for each place of a batch.
type sourceSet [batchSize / 64]uint64

func (s *sourceSet) add(x source) { s[x.place/64] |= 1 << (x.place % 64) }

// A tally counts pairs of a source and a node, for each 64 places of a batch.
type tally [batchSize / 64]int

// A wave is a breadth-first search from many sources at once, a bit each, after
// Then and others, "The more the merrier" (2014). A node is open from when the first
// source reaches it until the last does, and in each step takes its neighbours' bits.
type wave struct {
	start    []uint32 // the layout's
	adjacent []int32
	// The sources that have reached each node, by this step and by the next. A
	// node that all have reached goes stale in one, after its neighbours have read it.
	reached, next []sourceSet
	all           sourceSet
	held          tally // by the nodes that were open in this step

	open   []uint64 // a bit a node, in blocks of 64
	blocks []int32  // those that have open nodes
}

// together searches from sources in one component as a wave.
func (s *searcher) together(sources []source, p part, into histograms) {
	w := &s.wave
	if n := s.nodes(); w.reached == nil {
		*w = wave{start: s.start, adjacent: s.adjacent, reached: make([]sourceSet, n), next: make([]sourceSet, n), open: make([]uint64, (n+63)/64)}
	}
	w.all = sourceSet{}
	var counted tally // the pairs at open nodes that are in the histograms, or at distance 0
	for _, x := range sources {
		w.all.add(x)
		w.reached[x.node].add(x)
		s.enqueue(x.node)
		for _, v := range s.neighbours(x.node) {
			w.reached[v].add(x)
		}
		degree := len(s.neighbours(x.node))
		into[x.place/64].add(1, 2, degree)
		counted[x.place/64] += 1 + degree
	}
	s.advance()
	w.openNodes(s.queue[:s.tail])
	for distance, left := 2, p.size(); left > 0 && s.ctx.Err() == nil; distance++ {
		s.widen(p)
		closed := w.step()
		for i, held := range w.held {
			if held > counted[i] {
				into[i].add(distance, distance+1, held-counted[i])
			}
			counted[i] = held - closed*bits.OnesCount64(w.all[i])
		}
		left -= closed
	}
	s.emptyQueue()
	clear(w.reached[p.from:p.to])
	clear(w.next[p.from:p.to])
}

// widen opens the nodes that the wave reaches next. Once few are left in a
// shallow component, opening them all early costs less than finding them.
func (s *searcher) widen(p part) {
	if (p.size()-s.tail)*int(p.depth) > 8*(s.tail-s.head) {
		s.advance()
	} else {
		s.head = s.tail
		for v := p.from; s.tail < p.size(); v++ {
			s.queue[s.tail] = v
			s.tail += int(s.queued[v] ^ 1)
			s.queued[v] = 1
		}
	}
	s.wave.openNodes(s.queue[s.head:s.tail])
}

func (w *wave) openNodes(nodes []int32) {
	open := w.open
	for _, v := range nodes {
		if open[v>>6] == 0 {
			w.blocks = append(w.blocks, v>>6)
		}
		open[v>>6] |= 1 << (v & 63)
	}
}

// step moves the wave on by one edge, and returns how many nodes it closes.
func (w *wave) step() (closed int) {
	w.held = tally{}
	if len(w.blocks) > 2048 { // they outgrow the cache, so read memory in order
		slices.Sort(w.blocks)
	}
	kept := 0
	for _, block := range w.blocks {
		full := pull(w, 64*int(block), w.open[block])
		closed += bits.OnesCount64(full)
		w.open[block] &^= full
		w.blocks[kept] = block
		kept += one(w.open[block] != 0)
	}
	w.blocks, w.reached, w.next = w.blocks[:kept], w.next, w.reached
	return closed
}

// pullGo takes the step for node first+i wherever bit i of nodes is set: it sets
// next to the union of the neighbours' sources, and adds their number to held.
// It returns the bits of the nodes that have all.
func pullGo(w *wave, first int, nodes uint64) (full uint64) {
	gather(w, first, nodes)
	// Counting has a loop of its own so that each fits the registers.
	next, all := w.next[first:], &w.all
	var a, b, c, d int
	for ; nodes != 0; nodes &= nodes - 1 {
		s := &next[bits.TrailingZeros64(nodes)]
		a += bits.OnesCount64(s[0])
		b += bits.OnesCount64(s[1])
		c += bits.OnesCount64(s[2])
		d += bits.OnesCount64(s[3])
		full |= nodes & -nodes & -uint64(one(all.is(s[0], s[1], s[2], s[3])))
	}
	w.held = tally{w.held[0] + a, w.held[1] + b, w.held[2] + c, w.held[3] + d}
	return full
}

// is compares without branches.
func (s *sourceSet) is(a, b, c, d uint64) bool { return (s[0]^a)|(s[1]^b)|(s[2]^c)|(s[3]^d) == 0 }

func gather(w *wave, first int, nodes uint64) {
	reached := w.reached
	for ; nodes != 0; nodes &= nodes - 1 {
		v := first + bits.TrailingZeros64(nodes)
		var a, b, c, d uint64
		list := w.adjacent[w.start[v]:w.start[v+1]]
		for len(list) > 32 { // a hub often has all well before its list ends
			for _, u := range list[:32] {
				s := &reached[u]
				a, b, c, d = a|s[0], b|s[1], c|s[2], d|s[3]
			}
			if list = list[32:]; w.all.is(a, b, c, d) {
				list = nil
			}
		}
		for _, u := range list {
			s := &reached[u]
			a, b, c, d = a|s[0], b|s[1], c|s[2], d|s[3]
		}
		s := &w.next[v]
		s[0], s[1], s[2], s[3] = a, b, c, d
	}
}
