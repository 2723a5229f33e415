package measure

import (
	"context"
	"slices"
)

// batchSize is how many sources are searched from at once.
const batchSize = 256

// A source is a node to search from, and its place in its batch.
type source struct{ node, place int32 }

// histograms has one for each 64 places of a batch. They may be the same.
type histograms [batchSize / 64]*histogram

// A histogram counts pairs by distance. It is kept as the change from each
// distance to the next, so that a run of distances is added in one step.
type histogram struct{ changes []int64 }

// add adds count pairs at each distance d with from ≤ d < to.
func (h *histogram) add(from, to, count int) {
	h.changes = lengthened(h.changes, to+1)
	h.changes[from] += int64(count)
	h.changes[to] -= int64(count)
}

// addTo adds the counts to a list. They are whole numbers below 2⁵³, so the
// order in which histograms are added does not matter.
func (h *histogram) addTo(atDistance []float64) []float64 {
	atDistance = lengthened(atDistance, len(h.changes)-1)
	var count int64
	for d := 1; d < len(h.changes)-1; d++ {
		count += h.changes[d]
		atDistance[d] += float64(count)
	}
	return atDistance
}

// A searcher does one goroutine's searches, and keeps its memory between them.
type searcher struct {
	*layout
	ctx context.Context

	// queue[head:tail] is the front of a breadth-first search, and the nodes up
	// to tail are marked in queued.
	queue      []int32
	head, tail int
	queued     []uint8

	wave   wave
	walker chainWalker
}

func newSearcher(ctx context.Context, l *layout) *searcher {
	return &searcher{layout: l, ctx: ctx, queue: make([]int32, l.nodes()+1), queued: make([]uint8, l.nodes())}
}

// run searches from a batch of sources, which are in order of their nodes, by the quickest means.
func (s *searcher) run(batch []source, into histograms) {
	if s.chains != nil {
		for i := 0; i < len(batch) && s.ctx.Err() == nil; i++ {
			s.walker.walk(s.chains, batch[i].node, into[batch[i].place/64])
		}
		return
	}
	for lonely := 0; len(batch) > 0 && s.ctx.Err() == nil; {
		p, n := s.partOf(batch[0].node), 1
		if lonely&(lonely-1) == 0 { // looking costs too, so do it less often while it finds nothing
			n = s.company(batch, p)
		}
		if n > 1 {
			s.together(batch[:n], p, into)
			lonely = 0
		} else {
			s.alone(batch[0].node, into[batch[0].place/64])
			lonely++
		}
		batch = batch[n:]
	}
}

// stepsPerSearch is about how many steps of a wave cost as much, at one node, as a search from one source.
const stepsPerSearch = 3

// company moves to the front the sources that it pays to search from together
// with the first, and returns their number. A wave stays on a node for about as
// many steps as its sources lie apart, so they are those within the radius that saves most.
func (s *searcher) company(batch []source, p part) int {
	if beyond := slices.IndexFunc(batch, func(x source) bool { return x.node >= p.to }); beyond >= 0 {
		batch = batch[:beyond]
	}
	if 2*int(p.depth) <= stepsPerSearch*len(batch) {
		return len(batch)
	}
	s.enqueue(batch[0].node)
	found, best, gain := 1, 1, stepsPerSearch
	for radius := 1; found < len(batch) && stepsPerSearch*len(batch)-radius > gain; radius++ {
		s.advance()
		for i := found; i < len(batch); i++ {
			if s.queued[batch[i].node] != 0 {
				batch[found], batch[i] = batch[i], batch[found]
				found++
			}
		}
		if saved := stepsPerSearch*found - radius; saved > gain {
			best, gain = found, saved
		}
	}
	s.emptyQueue()
	return best
}

// alone searches from one source, and returns the largest distance.
func (s *searcher) alone(source int32, h *histogram) (distance int) {
	s.enqueue(source)
	for s.advance(); s.head < s.tail; s.advance() {
		distance++
		h.add(distance, distance+1, s.tail-s.head)
	}
	s.emptyQueue()
	return distance
}

// enqueue adds a node to the front, unless it has been there.
func (s *searcher) enqueue(v int32) {
	if s.queued[v] == 0 {
		s.queue[s.tail], s.queued[v] = v, 1
		s.tail++
	}
}

// advance moves the front out by one edge.
func (s *searcher) advance() {
	front, tail := s.queue[s.head:s.tail], s.tail
	start, adjacent, queue, queued := s.start, s.adjacent, s.queue, s.queued
	if len(front) <= 32 { // on a narrow front, branches repeat and are foreseen
		for _, u := range front {
			for _, v := range adjacent[start[u]:start[u+1]] {
				if queued[v] == 0 {
					queue[tail], queued[v] = v, 1
					tail++
				}
			}
		}
	} else {
		for _, u := range front {
			for _, v := range adjacent[start[u]:start[u+1]] {
				queue[tail] = v
				tail += int(queued[v] ^ 1)
				queued[v] = 1
			}
		}
	}
	s.head, s.tail = s.tail, tail
}

func (s *searcher) emptyQueue() {
	if 32*s.tail > len(s.queued) {
		clear(s.queued)
	} else {
		for _, v := range s.queue[:s.tail] {
			s.queued[v] = 0
		}
	}
	s.head, s.tail = 0, 0
}
