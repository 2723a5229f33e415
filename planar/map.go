package planar

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

// NoRing stands for a face that is not a ring.
const NoRing int32 = -1

// A Map is a drawing with its rings found. It never changes once made, and the
// slices that its methods return must not be written to.
//
// Left and anticlockwise are meant with y running upward. In an image, where y
// runs downward, they look mirrored.
type Map struct {
	Drawing
	rotation
	ringOf    []int32 // by half
	firstSide []int32 // by ring, into sides
	sides     []Half
	areas     []float64
}

// New checks a drawing and finds its rings, in O(n log n) for n nodes and
// straight pieces. The map keeps the drawing's slices. Parts that meet where
// they may not give a [*CrossingError]. Errors call nodes by number; see [WithNames].
func New(d Drawing) (*Map, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	d.dropRepeatedPoints()
	under, err := sweep(&d)
	if err != nil {
		return nil, err
	}
	m := &Map{Drawing: d, rotation: newRotation(&d)}
	m.findRings(under)
	return m, nil
}

// A rotation lists the halves that leave each node.
type rotation struct {
	first  []int32 // by node, into around
	around []Half
}

func newRotation(d *Drawing) rotation {
	r := rotation{make([]int32, len(d.Points)+2), make([]Half, 2*len(d.Edges))}
	for _, e := range d.Edges {
		r.first[e.U+2]++
		r.first[e.V+2]++
	}
	accumulate(r.first)
	for h := range Half(len(r.around)) {
		place := &r.first[d.From(h)+1]
		r.around[*place] = h
		*place++
	}
	for v, p := range d.Points {
		if around := r.Around(int32(v)); len(around) > 2 {
			slices.SortFunc(around, func(g, h Half) int { return compareDirections(p, d.second(g), d.second(h)) })
		}
	}
	return r
}

// accumulate replaces counts by their running totals.
func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}

// Around returns the halves that leave node v, anticlockwise.
func (r *rotation) Around(v int32) []Half { return r.around[r.first[v]:r.first[v+1]] }

// Degree returns the number of edge ends at node v. Parallel edges all count, and a loop counts twice.
func (r *rotation) Degree(v int32) int { return int(r.first[v+1] - r.first[v]) }

// Rings returns the number of rings, which are numbered from 0.
func (m *Map) Rings() int { return len(m.areas) }

// Sides returns the halves that bound ring r, anticlockwise. Dangling trees and
// islands inside the ring are left out. Where a ring meets its own periodic
// image, both halves of the edge are sides.
func (m *Map) Sides(r int32) []Half { return m.sides[m.firstSide[r]:m.firstSide[r+1]] }

// RingSize returns the number of sides of ring r.
func (m *Map) RingSize(r int32) int { return int(m.firstSide[r+1] - m.firstSide[r]) }

// RingOf returns the ring of which h is a side, and which lies to its left, or [NoRing].
func (m *Map) RingOf(h Half) int32 { return m.ringOf[h] }

// RingNodes returns the node at the start of each side of ring r.
func (m *Map) RingNodes(r int32) []int32 {
	nodes := make([]int32, m.RingSize(r))
	for i, h := range m.Sides(r) {
		nodes[i] = m.From(h)
	}
	return nodes
}

// Neighbours returns the ring across each side of ring r, or [NoRing].
func (m *Map) Neighbours(r int32) []int32 {
	rings := make([]int32, m.RingSize(r))
	for i, h := range m.Sides(r) {
		rings[i] = m.ringOf[h.Twin()]
	}
	return rings
}

// Area returns the area of ring r, less that of any islands in it.
func (m *Map) Area(r int32) float64 { return m.areas[r] }

// Perimeter returns the length of the outline of ring r.
func (m *Map) Perimeter(r int32) float64 {
	length := 0.0
	for _, h := range m.Sides(r) {
		length += m.Length(h.Edge())
	}
	return length
}

// AppendOutline appends the polygon of ring r, curves included, without repeating
// the first point. It starts at the position of the ring's first node and is not
// wrapped, so on a torus it may leave the box.
func (m *Map) AppendOutline(outline []Point, r int32) []Point {
	var at cell
	for _, h := range m.Sides(r) {
		outline = m.appendOpenCurve(outline, h, at)
		at = at.add(m.wrap(h))
	}
	return outline
}

// Centroid returns the centre of area of the outline of ring r.
func (m *Map) Centroid(r int32) Point {
	outline := m.AppendOutline(make([]Point, 0, 32), r)
	var moment Point
	area := 0.0
	for i := 2; i < len(outline); i++ {
		p, q := outline[i-1].Sub(outline[0]), outline[i].Sub(outline[0])
		area += p.Cross(q)
		moment = moment.Add(p.Add(q).Scale(p.Cross(q)))
	}
	if area <= 0 {
		return outline[0]
	}
	return outline[0].Add(moment.Scale(1 / (3 * area)))
}

// PaintOrder lists the rings so that each comes before the islands inside its outline.
func (m *Map) PaintOrder() []int32 {
	order, enclosed := make([]int32, m.Rings()), make([]float64, m.Rings())
	var outline []Point
	for r := range int32(m.Rings()) {
		outline = m.AppendOutline(outline[:0], r)
		order[r], enclosed[r] = r, signedArea(outline)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(enclosed[b], enclosed[a]), cmp.Compare(a, b)) })
	return order
}

// RingWidth returns the square root of the median ring area, or 0 if there are no rings.
func (m *Map) RingWidth() float64 {
	n := m.Rings()
	if n == 0 {
		return 0
	}
	areas := slices.Clone(m.areas)
	slices.Sort(areas)
	return math.Sqrt((areas[(n-1)/2] + areas[n/2]) / 2)
}

// Validate checks that the map still fits its drawing, whose slices it shares
// with the caller of [New], and that every ring is a closed walk.
func (m *Map) Validate() error {
	fresh, err := New(m.Drawing)
	if err != nil {
		return err
	}
	if !slices.Equal(fresh.sides, m.sides) || !slices.Equal(fresh.areas, m.areas) {
		return errors.New("the drawing has changed since its rings were found")
	}
	for r := range int32(m.Rings()) {
		sides := m.Sides(r)
		var at cell
		for i, h := range sides {
			if m.ringOf[h] != r || m.To(h) != m.From(sides[(i+1)%len(sides)]) {
				return fmt.Errorf("ring %d breaks off at node %d", r, m.To(h))
			}
			at = at.add(m.wrap(h))
		}
		if at != (cell{}) {
			return fmt.Errorf("ring %d winds round the torus", r)
		}
	}
	return nil
}
