// Package planar holds networks drawn without crossings on the plane or on a
// torus, and finds their rings.
package planar

import (
	"math"
	"slices"
)

// An Edge runs from node U to node V's position plus Wrap × the box.
type Edge struct {
	U, V int32
	Wrap [2]int16
}

// A Drawing says where a network's nodes and edges lie. Only Points and Edges
// are required. Edges may be parallel, or loops, where their curves or wraps differ.
type Drawing struct {
	Points []Point
	Edges  []Edge

	// Box is the size of the periodic cell, and zero for an open network.
	Box Point

	// Frame is the size of the window through which an open network was seen,
	// and zero if there was none. As in an image, its corner is the origin and
	// y runs downward.
	Frame Point
	// Unit names the unit of length, such as "µm" or "px".
	Unit string
	// Cut marks the nodes at which an edge leaves the frame. A face that touches
	// or holds one is not a ring.
	Cut []bool
	// Paths gives each edge's curve as the points strictly between its ends,
	// from U to V. An edge with none is straight. On a torus the curve starts at
	// U's position and runs on without wrapping.
	Paths [][]Point
	// Confidence gives each traced edge's chance of being real, from 0 to 1.
	Confidence []float64
}

// Periodic reports whether the drawing lies on a torus.
func (d *Drawing) Periodic() bool { return d.Box != Point{} }

// IsCut reports whether node v is a place where an edge leaves the frame.
func (d *Drawing) IsCut(v int32) bool { return len(d.Cut) > 0 && d.Cut[v] }

// Path returns the points strictly between the ends of edge e.
func (d *Drawing) Path(e int32) []Point {
	if len(d.Paths) == 0 {
		return nil
	}
	return d.Paths[e]
}

// pathPoints returns the number of points in all paths.
func (d *Drawing) pathPoints() (n int) {
	for _, path := range d.Paths {
		n += len(path)
	}
	return n
}

// A Half is an edge taken in one direction: 2e runs from edge e's U to its V,
// and 2e+1 runs back.
type Half int32

// Forward returns the half of edge e that runs from U to V.
func Forward(e int32) Half { return Half(2 * e) }

// Edge returns the number of h's edge.
func (h Half) Edge() int32 { return int32(h >> 1) }

// Twin returns the same edge in the other direction.
func (h Half) Twin() Half { return h ^ 1 }

func (h Half) backward() bool { return h&1 == 1 }

// From returns the node that h leaves.
func (d *Drawing) From(h Half) int32 {
	if h.backward() {
		return d.Edges[h>>1].V
	}
	return d.Edges[h>>1].U
}

// To returns the node that h reaches.
func (d *Drawing) To(h Half) int32 { return d.From(h.Twin()) }

// Vector returns the displacement from the start of h to its end.
func (d *Drawing) Vector(h Half) Point {
	return d.image(d.Points[d.To(h)], d.wrap(h)).Sub(d.Points[d.From(h)])
}

// Length returns the length of edge e along its curve.
func (d *Drawing) Length(e int32) float64 {
	edge := d.Edges[e]
	length, at := 0.0, d.Points[edge.U]
	for _, p := range d.Path(e) {
		length += p.Sub(at).Length()
		at = p
	}
	return length + d.image(d.Points[edge.V], d.wrap(Forward(e))).Sub(at).Length()
}

// AppendCurve appends the points of h, both ends included. The curve starts at
// its first node's position and is not wrapped.
func (d *Drawing) AppendCurve(curve []Point, h Half) []Point { return d.appendImage(curve, h, cell{}) }

// appendImage appends the points of the image of h that starts in the given cell.
func (d *Drawing) appendImage(curve []Point, h Half, at cell) []Point {
	return append(d.appendOpenCurve(curve, h, at), d.image(d.Points[d.To(h)], at.add(d.wrap(h))))
}

// appendOpenCurve appends all points but the last of the image of h that starts in the given cell.
func (d *Drawing) appendOpenCurve(curve []Point, h Half, at cell) []Point {
	curve = append(curve, d.image(d.Points[d.From(h)], at))
	start := len(curve)
	if h.backward() {
		at = at.add(d.wrap(h))
	}
	for _, p := range d.Path(h.Edge()) {
		curve = append(curve, d.image(p, at))
	}
	if h.backward() {
		slices.Reverse(curve[start:])
	}
	return curve
}

// second returns the point that follows the start of h.
func (d *Drawing) second(h Half) Point {
	switch path := d.Path(h.Edge()); {
	case len(path) == 0:
		return d.image(d.Points[d.To(h)], d.wrap(h))
	case h.backward():
		return d.image(path[len(path)-1], d.wrap(h))
	default:
		return path[0]
	}
}

// A cell names a periodic image of the box.
type cell struct{ x, y int32 }

func (c cell) add(d cell) cell { return cell{c.x + d.x, c.y + d.y} }
func (c cell) neg() cell       { return cell{-c.x, -c.y} }
func (c cell) wrap() [2]int16  { return [2]int16{int16(c.x), int16(c.y)} }

func (d *Drawing) wrap(h Half) cell {
	w := d.Edges[h>>1].Wrap
	if h.backward() {
		return cell{-int32(w[0]), -int32(w[1])}
	}
	return cell{int32(w[0]), int32(w[1])}
}

// image returns p moved by a whole number of boxes.
func (d *Drawing) image(p Point, c cell) Point {
	if c == (cell{}) {
		return p
	}
	// The conversions forbid fused arithmetic, so an image has the same bits wherever it is computed.
	return Point{p.X + float64(float64(c.x)*d.Box.X), p.Y + float64(float64(c.y)*d.Box.Y)}
}

// cellOf returns the image of the box in which p lies.
func (d *Drawing) cellOf(p Point) cell {
	if !d.Periodic() {
		return cell{}
	}
	return cell{int32(math.Floor(p.X / d.Box.X)), int32(math.Floor(p.Y / d.Box.Y))}
}

// WrapNearest makes every edge of a periodic drawing run to the nearest image
// of its far end, for sources that give positions and a box but no wraps.
func (d *Drawing) WrapNearest() {
	if !d.Periodic() {
		return
	}
	for i, e := range d.Edges {
		if d.hasNode(e.U) && d.hasNode(e.V) {
			d.Edges[i].Wrap = d.nearestWrap(d.Points[e.U], d.Points[e.V])
		}
	}
}

func (d *Drawing) nearestWrap(from, to Point) [2]int16 {
	if !d.Periodic() {
		return [2]int16{}
	}
	return [2]int16{int16(math.Round((from.X - to.X) / d.Box.X)), int16(math.Round((from.Y - to.Y) / d.Box.Y))}
}

func (d *Drawing) hasNode(v int32) bool { return v >= 0 && int(v) < len(d.Points) }
