package classic

import "math/bits"

// A pairMatrix is a set of unordered pairs of nodes, with a bit for each pair. It suits small or dense graphs.
type pairMatrix struct {
	nodes uint
	bits  []uint64
}

func newPairMatrix(nodes int) pairMatrix {
	return pairMatrix{uint(nodes), make([]uint64, nodes*nodes/64+1)}
}

// ordered returns the lower node first, without a branch that could be mispredicted.
func ordered(u, v int32) (low, high uint) {
	turn := (u ^ v) & ((v - u) >> 31)
	return uint(u ^ turn), uint(v ^ turn)
}

func (m pairMatrix) place(u, v int32) uint {
	low, high := ordered(u, v)
	return low*m.nodes + high
}

// bit returns 1 if the pair at a place is in the set, and otherwise 0.
func (m pairMatrix) bit(place uint) uint64 { return m.bits[place/64] >> (place % 64) & 1 }

// flip adds the pair at a place if it is absent, and removes it if it is present.
func (m pairMatrix) flip(place uint) { m.bits[place/64] ^= 1 << (place % 64) }

// A pairTable is a set of unordered pairs of different nodes, in a hash table with linear probing.
type pairTable struct {
	slots []uint64 // 0 where empty
	shift int
}

// newPairTable returns a table with room for the given number of pairs.
func newPairTable(room int) *pairTable {
	size := pairTableBits(room)
	return &pairTable{make([]uint64, 1<<size), 64 - size}
}

// pairTableBits returns the logarithm of the slots that keep a table under half full.
func pairTableBits(room int) int { return bits.Len(uint(2*room + 1)) }

func pairKey(u, v int32) uint64 {
	low, high := ordered(u, v)
	return uint64(low)<<32 | uint64(high)
}

func (t *pairTable) home(key uint64) int { return int(key * 0x9e3779b97f4a7c15 >> (t.shift & 63)) }

// find returns the key's slot, or the empty one where it belongs.
func (t *pairTable) find(key uint64) int {
	i := t.home(key)
	for t.slots[i] != key && t.slots[i] != 0 {
		i = (i + 1) & (len(t.slots) - 1)
	}
	return i
}

// first returns the slot at which the search for a pair starts.
func (t *pairTable) first(u, v int32) uint64 { return t.slots[t.home(pairKey(u, v))] }

func (t *pairTable) has(u, v int32) bool { return t.slots[t.find(pairKey(u, v))] != 0 }

// flip adds a pair that is absent, and removes one that is present.
func (t *pairTable) flip(u, v int32) {
	hole, mask := t.find(pairKey(u, v)), len(t.slots)-1
	if t.slots[hole] == 0 {
		t.slots[hole] = pairKey(u, v)
		return
	}
	// Later keys move back into the hole if they were pushed past it.
	for i := (hole + 1) & mask; t.slots[i] != 0; i = (i + 1) & mask {
		if (i-t.home(t.slots[i]))&mask >= (i-hole)&mask {
			t.slots[hole], hole = t.slots[i], i
		}
	}
	t.slots[hole] = 0
}
