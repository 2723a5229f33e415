package structured

import (
	"math/bits"
	"slices"
)

// A sketch sums up a word in 128 bits. Each group flips one bit, chosen by its
// position and class, so words that differ in d groups have sketches that differ
// in at most 2d bits, however long they are.
type sketch [2]uint64

// sketchLimit is the greatest distance at which sketches reject enough words to be worth their room.
const sketchLimit = 20

// flip and set change the bit that stands for a group, given its [term].
func (s *sketch) flip(term uint64) { s[term>>39&1] ^= 1 << (term >> 33 & 63) }
func (s *sketch) set(term uint64)  { s[term>>39&1] |= 1 << (term >> 33 & 63) }

// A sketchTest passes the sketches that differ from want in at most limit bits,
// not counting those in ignore.
type sketchTest struct {
	want, ignore sketch
	limit        int
}

// sift appends the nodes whose sketches pass.
func (t *sketchTest) sift(found []int32, sketches []sketch, nodes []int32) []int32 {
	kept := len(found)
	found = slices.Grow(found, len(sketches))[:kept+len(sketches)]
	want0, want1, care0, care1, beyond := t.want[0], t.want[1], ^t.ignore[0], ^t.ignore[1], t.limit+1
	// Places are noted first, so that only the nodes that pass are read from memory.
	first := kept
	for i := range sketches {
		s := &sketches[i]
		found[kept] = int32(i)
		kept += int(uint64(bits.OnesCount64((s[0]^want0)&care0)+bits.OnesCount64((s[1]^want1)&care1)-beyond) >> 63)
	}
	for i := first; i < kept; i++ {
		found[i] = nodes[found[i]]
	}
	return found[:kept]
}
