package planar

import (
	"math"
	"slices"
)

// bounds is a closed rectangle.
type bounds struct{ low, high Point }

func noBounds() bounds {
	return bounds{Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}}
}

func boundsOf(points ...Point) bounds {
	b := noBounds()
	for _, p := range points {
		b = b.union(bounds{p, p})
	}
	return b
}

// Bounds returns the corners of the least rectangle that holds the points of all
// the lists. Both are the origin if there are none.
func Bounds(lists ...[]Point) (low, high Point) {
	b := noBounds()
	for _, points := range lists {
		b = b.union(boundsOf(points...))
	}
	if b == noBounds() {
		return low, high
	}
	return b.low, b.high
}

func (b bounds) union(c bounds) bounds {
	if c.low.X < b.low.X {
		b.low.X = c.low.X
	}
	if c.low.Y < b.low.Y {
		b.low.Y = c.low.Y
	}
	if c.high.X > b.high.X {
		b.high.X = c.high.X
	}
	if c.high.Y > b.high.Y {
		b.high.Y = c.high.Y
	}
	return b
}

func (b bounds) meets(c bounds) bool {
	return b.low.X <= c.high.X && c.low.X <= b.high.X && b.low.Y <= c.high.Y && c.low.Y <= b.high.Y
}

// eachImage calls visit with every move by whole boxes that may bring b to meet target.
func (d *Drawing) eachImage(b, target bounds, visit func(cell)) {
	if !d.Periodic() {
		visit(cell{})
		return
	}
	first, last := d.cellOf(b.high.Sub(target.low)).neg(), d.cellOf(target.high.Sub(b.low))
	for x := first.x; x <= last.x; x++ {
		for y := first.y; y <= last.y; y++ {
			visit(cell{x, y})
		}
	}
}

// A boundsTree finds the items that may meet a rectangle. Items are grouped once,
// along a Z-shaped curve; afterwards their bounds can only grow.
type boundsTree struct {
	nodes []bounds // node i holds 2i and 2i+1; the second half are the items
	items []int32  // by leaf
	leaf  []int32  // by item
}

func newBoundsTree(items []bounds) *boundsTree {
	n, whole := len(items), noBounds()
	for _, b := range items {
		whole = whole.union(b)
	}
	scale := math.MaxUint16 / max(whole.high.X-whole.low.X, whole.high.Y-whole.low.Y, minExtent)
	keys := make([]uint64, n)
	for i, b := range items {
		centre := b.low.Add(b.high).Scale(0.5).Sub(whole.low).Scale(scale)
		keys[i] = (spreadBits(uint16(centre.X))<<1|spreadBits(uint16(centre.Y)))<<32 | uint64(i)
	}
	slices.Sort(keys)
	t := &boundsTree{make([]bounds, 2*n), make([]int32, n), make([]int32, n)}
	for leaf, key := range keys {
		item := int32(key)
		t.items[leaf], t.leaf[item], t.nodes[n+leaf] = item, int32(leaf), items[item]
	}
	for i := n - 1; i > 0; i-- {
		t.nodes[i] = t.nodes[2*i].union(t.nodes[2*i+1])
	}
	return t
}

// spreadBits puts a zero before each bit.
func spreadBits(bits uint16) uint64 {
	x := uint64(bits)
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

func (t *boundsTree) whole() bounds { return t.nodes[1] }

func (t *boundsTree) grow(item int32, b bounds) {
	for i := len(t.items) + int(t.leaf[item]); i > 0; i /= 2 {
		grown := t.nodes[i].union(b)
		if grown == t.nodes[i] {
			return
		}
		t.nodes[i] = grown
	}
}

// appendMeeting appends the items under a node whose bounds meet b. The root is node 1.
func (t *boundsTree) appendMeeting(found []int32, node int, b bounds) []int32 {
	for ; t.nodes[node].meets(b); node = 2*node + 1 {
		if node >= len(t.items) {
			return append(found, t.items[node-len(t.items)])
		}
		found = t.appendMeeting(found, 2*node, b)
	}
	return found
}
