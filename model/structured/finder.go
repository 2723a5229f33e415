package structured

import "example.org/plexus/internal/memory"

// A finder holds the nodes' words and finds those near a new one. It takes
// candidates from the index or the sieve, whichever has less to do for that
// word, and checks them in full. Costs and work are in about nanoseconds.
type finder struct {
	*packing
	words  *store
	groups int  // in the first word
	fixed  bool // whether all words have its length

	sieve     *sieve // it catches up with the words only when it is used
	index     *index
	cover     cover
	indexFrom float64 // the sieve's cost from which an index is worth keeping
	slack     float64 // by how much the index may cost more than the sieve, and still be used
	// The cost of checking false candidates, for each node sifted and each entry searched.
	sieveWaste, indexWaste rate
	// The cost of the nodes that a search rejects, for each bucket that it probes.
	crowding rate

	work int // done since the caller last cleared it
}

// A rate is the ratio of two sums in which the latest terms weigh most.
type rate struct{ cost, items float64 }

func (r *rate) add(cost, items int) {
	r.cost, r.items = 0.98*r.cost+float64(cost), 0.98*r.items+float64(items)
}

func (r *rate) value() float64 { return r.cost / (r.items + 1) }

func newFinder(s *setup, room int) *finder {
	length := len(s.initial[0])
	f := &finder{packing: newPacking(s), words: newStore(room, length), groups: length / s.Unit, fixed: s.fixedLength(), slack: 100}
	f.cover = newCover(f.limit, 1)
	f.indexFrom = float64(128*(s.MaxDistance+1) + 2*f.groups)
	if f.fixed {
		f.sieve = newSieve(f.packing, f.groups)
	} else {
		f.sieve = newSieve(f.packing, maxWord)
		f.indexFrom *= 8
	}
	return f
}

// bytes returns the memory that every node costs.
func (f *finder) bytes() int {
	total := f.words.bytes()
	if f.index != nil {
		total += f.index.bytes()
	}
	return total
}

// neighbours returns the nodes near w, in no particular order, in the room of found.
func (f *finder) neighbours(found []int32, w word) []int32 {
	var waste *rate
	var items, rejecting int // what was searched, and the cost of the nodes that it left out
	if entries, ok := f.consult(w); ok {
		found, waste, items = f.index.search(found), &f.indexWaste, entries
		rejecting = entries - len(found)
	} else {
		for f.sieve.nodes < f.words.len() {
			f.sieve.add(f.words.word(int32(f.sieve.nodes)))
		}
		found, waste, items = f.sieve.sift(found[:0], w), &f.sieveWaste, f.words.len()
		rejecting = int(f.sieve.cost() * float64(items))
	}
	if f.index != nil {
		f.words.fetch(found)
	}
	kept, check := found[:0], 10+2*len(w.chunks)
	for _, node := range found {
		if f.near(w, f.words.word(node)) {
			kept = append(kept, node)
		}
	}
	wasted := check * (len(found) - len(kept))
	if waste.add(wasted, items); f.index != nil {
		f.crowding.add(rejecting+wasted, len(f.index.probes))
	}
	f.work += rejecting + check*len(found)
	return kept
}

// consult looks w up in the index, if there is one. It returns the number of
// entries to search, and whether that will be quicker than the sieve.
func (f *finder) consult(w word) (entries int, quicker bool) {
	sieveCost := float64(f.words.len()) * (f.sieve.cost() + f.sieveWaste.value())
	if f.index == nil {
		if sieveCost < f.indexFrom {
			return 0, false
		}
		f.index = newIndex(f.packing, f.words, f.groups, f.fixed, f.cover)
	}
	budget := sieveCost + f.slack
	work, complete := f.index.lookUp(w, int(budget))
	f.work += work
	entries = f.index.entries()
	return entries, complete && float64(entries)*(1+f.indexWaste.value()) <= budget
}

// probeCost is what it costs to probe a bucket and to file a word there.
const probeCost = 120

// refine rebuilds the index with longer keys, once that will pay, if it will then
// fit easily in memory with the given number of nodes. Without sketches it never
// pays: longer keys leave fewer to spare, and so more candidates to check.
func (f *finder) refine(nodes float64) {
	if f.index == nil || f.limit > sketchLimit {
		return
	}
	next, ok := f.cover.finer(f.limit)
	growth := float64(next.blocks()) / float64(f.cover.blocks())
	if !ok || f.crowding.value() < probeCost*growth {
		return
	}
	bytes := (float64(f.words.bytes()) + growth*float64(f.index.bytes())) / float64(f.words.len()) * nodes
	if bytes < maxBytes/4 && memory.Check(10*bytes) == nil {
		f.cover, f.index, f.crowding = next, nil, rate{}
		f.indexFrom = 0
	}
}

// add makes a node of the word whose neighbours were last sought.
func (f *finder) add(w word, hash uint32) {
	if f.index != nil {
		f.index.add(int32(f.words.len()))
	}
	f.words.add(w, hash)
}
