package structured

import "slices"

// An index finds the nodes that may be near a word.
//
// It files a word under each key of a [cover], so that near words meet in at least
// one bucket. Close relatives meet there too, and their sketches tell most apart.
//
// Past [sketchLimit] there are no sketches. The cover then has parts to spare, and
// near words meet in several of them.
//
// Words are compared over the shorter one's length, so lengths are rounded down
// to the rungs of a ladder, and two words meet at the lower of their rungs. A
// word is filed at its own rung, and apart, as longer, at each rung in use below.
type index struct {
	*packing
	words   *store
	fixed   bool // whether all words have one length
	cover   cover
	buckets buckets
	ladder  []int  // numbers of groups, ascending from 0
	inUse   []bool // by rung: whether a word has been looked up from there
	chain   *chain // set under a chained rule

	// The word in hand: its classes, its top rung, and at each rung its sketch and its keys' hashes.
	unpacked []uint16
	top      int
	sketches []sketch
	hashes   []uint64

	// The last look-up: the buckets to search, and at each rung the test for their entries.
	probes []probe
	tests  []sketchTest
	hits   []int32 // by node; all 0 between searches
}

// newIndex indexes the stored words, which stem from one with the given number of groups.
func newIndex(p *packing, words *store, groups int, fixed bool, c cover) *index {
	if !fixed {
		groups -= groups / 32 // so that a few deletions leave a word on its rung
	}
	x := &index{packing: p, words: words, fixed: fixed, cover: c, ladder: newLadder(groups, p.limit)}
	x.buckets.sketched = p.limit <= sketchLimit
	x.inUse, x.sketches, x.tests = make([]bool, len(x.ladder)), make([]sketch, len(x.ladder)), make([]sketchTest, len(x.ladder))
	x.buckets.slots = make([]bucket, 1024)
	if p.chained {
		x.chain = newChain(p, words, c)
	}
	for node := range int32(words.len()) {
		x.inUse[x.rung(words.word(node))] = true
	}
	for node := range int32(words.len()) {
		x.take(words.word(node))
		x.add(node)
	}
	return x
}

// newLadder returns 0 and numbers of groups above limit. The index cannot see a
// word beyond its rung, so they lie closest around centre, where most words are.
func newLadder(centre, limit int) []int {
	step := func(g int) int { return max(1, min(g/4, max(2, centre/16, g-centre, centre-g))) }
	ladder := []int{0}
	for g := centre; g > limit; g -= step(g) {
		ladder = append(ladder, g)
	}
	for g := max(centre+step(centre), limit+1); g < maxWord; g += step(g) {
		ladder = append(ladder, g)
	}
	slices.Sort(ladder)
	return ladder
}

func (x *index) bytes() int {
	if x.chain != nil {
		return x.buckets.bytes() + 8*len(x.chain.beginnings.words)
	}
	return x.buckets.bytes()
}

// rung returns the highest rung that a word reaches.
func (x *index) rung(w word) int {
	above, _ := slices.BinarySearch(x.ladder, len(w.symbols)/x.unit+1)
	return above - 1
}

// take makes w the word in hand.
func (x *index) take(w word) {
	x.top = x.rung(w)
	blocks := x.cover.blocks()
	x.hashes = slices.Grow(x.hashes[:0], (x.top+2)*blocks)[:(x.top+2)*blocks]
	running := x.hashes[(x.top+1)*blocks:]
	clear(running)
	x.unpacked = x.unpack(x.unpacked[:0], w, x.ladder[x.top])
	var s sketch
	group, block := 0, 0
	for rung := range x.top + 1 {
		if !x.inUse[rung] {
			continue
		}
		for ; group < x.ladder[rung]; group++ {
			if class := x.unpacked[group]; x.chain == nil {
				t := term(group, class)
				running[block] += t
				s.flip(t)
			} else if !x.chain.usual(group, class) {
				running[block] += term(group, class)
				x.chain.mark(&s, group, class)
			}
			if block++; block == blocks {
				block = 0
			}
		}
		copy(x.hashes[rung*blocks:], running)
		x.cover.combine(x.hashes[rung*blocks:][:blocks])
		x.sketches[rung] = s
	}
}

// hashesAt returns the keys' hashes of the word in hand at a rung. The words on the
// lowest rung are too short to tell apart, and share one bucket.
func (x *index) hashesAt(rung int) []uint64 {
	if rung == 0 {
		return x.hashes[:1]
	}
	return x.hashes[rung*x.cover.blocks():][:x.cover.blocks()]
}

func key(hash uint64, rung, block int, longer bool) uint32 {
	hash = mix(hash) + uint64(rung)<<32 + uint64(block)<<1
	if longer {
		hash++
	}
	return uint32(mix(hash) >> 32)
}

// add files the word in hand.
func (x *index) add(node int32) {
	x.hits = append(x.hits, 0)
	for rung := range x.top + 1 {
		if x.inUse[rung] {
			x.file(node, rung)
		}
	}
	if x.chain != nil {
		x.chain.add(node, x.unpacked)
	}
}

func (x *index) file(node int32, rung int) {
	for block, hash := range x.hashesAt(rung) {
		x.buckets.add(key(hash, rung, block, rung < x.top), x.sketches[rung], node)
	}
}

// open puts a rung to use, by filing the longer words there.
func (x *index) open(rung int) {
	x.inUse[rung] = true
	for node := range int32(x.words.len()) {
		if w := x.words.word(node); x.rung(w) > rung {
			x.take(w)
			x.file(node, rung)
		}
	}
}
