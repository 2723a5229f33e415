package structured

// A cover says which sets of a word's groups serve as keys, so that two words
// which differ in few groups always have a key in common.
//
// The groups are dealt into parts, and each part into 2^rank − 1 blocks, named by
// the vectors of rank bits other than 0. Each such vector v also names a key: the
// part's blocks whose product with v is odd. Fewer than rank vectors always have
// a v at right angles to them all, so rank − 1 differences spare one of a part's
// keys (Pagh, CoveringLSH, arXiv:1507.03225). At rank 1 a key is just a block.
//
// A higher rank has more keys, but each holds more of the word and so is shared
// by fewer relatives.
type cover struct {
	parts, rank int
	spared      int // the parts in which near words must have a key in common
}

const maxRank = 6

// newCover returns the cover of a rank for words that differ in at most limit groups.
// Past [sketchLimit] it has parts to spare, since one key in common then says too little.
func newCover(limit, rank int) cover {
	spared := 1
	if limit > sketchLimit {
		spared += limit / rank / 6
	}
	return cover{limit/rank + spared, rank, spared}
}

// keysInPart returns the number of keys, and of blocks, that a part has.
func (c cover) keysInPart() int { return 1<<c.rank - 1 }

// blocks returns the number of blocks, which is also the number of keys.
func (c cover) blocks() int { return c.parts * c.keysInPart() }

// share returns the part of a word that a key holds.
func (c cover) share() float64 { return float64(int(1)<<(c.rank-1)) / float64(c.blocks()) }

// finer returns the next cover whose keys are clearly longer, if there is one.
func (c cover) finer(limit int) (cover, bool) {
	for rank := c.rank + 1; rank <= maxRank; rank++ {
		if next := newCover(limit, rank); next.share() > 1.25*c.share() {
			return next, true
		}
	}
	return c, false
}

// A keySet holds key first+i for each bit i of set.
type keySet struct {
	first int
	set   uint64
}

func (s keySet) has(key int) bool { return s.set>>uint(key-s.first)&1 != 0 }

// holding returns the keys that hold a group.
func (c cover) holding(group int) keySet {
	block := group % c.blocks()
	u := block % c.keysInPart()
	// Bit v of each pattern is one bit of v, so theirs combine to the parity of a product.
	var odd uint64
	for i, pattern := range [maxRank]uint64{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000} {
		odd ^= pattern & -uint64((u+1)>>i&1)
	}
	return keySet{block - u, odd >> 1 & (1<<c.keysInPart() - 1)}
}

// term returns what a group adds to the hash of a key. It has 40 bits, so no sum overflows.
func term(group int, class uint16) uint64 { return mix(mix(uint64(group)<<16+uint64(class))) >> 24 }

// combine turns the hashes of blocks into those of keys, by a Walsh–Hadamard transform.
func (c cover) combine(hashes []uint64) {
	if c.rank == 1 {
		return
	}
	var room [1 << maxRank]uint64
	for sums := room[:1<<c.rank]; len(hashes) > 0; hashes = hashes[len(sums)-1:] {
		sums[0] = 0
		copy(sums[1:], hashes)
		for bit := 1; bit < len(sums); bit *= 2 {
			for v := bit; v < len(sums); v = (v + 1) | bit {
				sums[v^bit], sums[v] = sums[v^bit]+sums[v], sums[v^bit]-sums[v]
			}
		}
		for v := range sums[1:] {
			hashes[v] = (sums[0] - sums[v+1]) / 2
		}
	}
}
