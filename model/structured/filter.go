package structured

import "math/bits"

// A filter is a set of hashes that may claim, about once in a hundred, to have one
// that it has not: a Bloom filter with all of an item's bits in one word.
type filter struct {
	words []uint64
	items int
}

// newFilter returns a filter with room for at least the given number of items.
func newFilter(room int) filter {
	return filter{words: make([]uint64, 1<<bits.Len(uint(max(room/4, 512))))}
}

func (f *filter) full() bool { return f.items > 4*len(f.words) }

func (f *filter) place(hash uint64) (word *uint64, marks uint64) {
	return &f.words[hash&uint64(len(f.words)-1)], 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63) | 1<<(hash>>40&63)
}

func (f *filter) has(hash uint64) bool {
	word, marks := f.place(hash)
	return *word&marks == marks
}

func (f *filter) add(hash uint64) {
	if word, marks := f.place(hash); *word&marks != marks {
		*word |= marks
		f.items++
	}
}
