package planar

import (
	"errors"
	"fmt"
	"math"
)

// maxWindowPieces limits how much of a periodic network a window may repeat.
const maxWindowPieces = 1 << 25

// Window returns the open map seen through a frame of the given corner and size,
// moved so that the corner is the origin. Wherever an edge meets the frame it ends
// at a cut node. A window larger than the periodic box shows the network repeated.
func (m *Map) Window(corner, size Point) (*Map, error) {
	if !(size.X > 0 && size.Y > 0) {
		return nil, fmt.Errorf("the window is %g by %g; both sides must be positive", size.X, size.Y)
	}
	if why := m.misplaced(corner) + m.misplaced(corner.Add(size)); why != "" {
		return nil, errors.New("the window must have a finite position and size, and lie near the network")
	}
	if m.Periodic() {
		pieces := len(m.Points) + len(m.Edges) + m.pathPoints()
		if repeats := max(1, size.X/m.Box.X) * max(1, size.Y/m.Box.Y); repeats > 4 && repeats*float64(pieces) > maxWindowPieces {
			return nil, fmt.Errorf("the window would repeat the network %.0f times; make it smaller", repeats)
		}
	}
	w := window{source: &m.Drawing, corner: corner, nodes: map[Point]int32{}, Frame: size, Unit: m.Unit}
	frame := bounds{corner, corner.Add(size)}
	var curve []Point
	for v, p := range m.Points {
		m.eachImage(bounds{p, p}, frame, func(by cell) {
			if q := w.place(m.image(p, by)); w.isInside(q) {
				w.node(q, m.IsCut(int32(v)))
			}
		})
	}
	for e := range int32(len(m.Edges)) {
		curve = m.AppendCurve(curve[:0], Forward(e))
		m.eachImage(boundsOf(curve...), frame, func(by cell) {
			curve = m.appendImage(curve[:0], Forward(e), by)
			w.addCurve(curve, e)
		})
	}
	return New(w.Drawing)
}

// A window collects the parts of a drawing that lie strictly inside a frame.
type window struct {
	Drawing
	source *Drawing
	corner Point
	nodes  map[Point]int32
}

// place returns p in the window's coordinates. A point that misses the frame
// only by rounding, as a lattice's often does, is put on it.
func (w *window) place(p Point) Point {
	snap := func(x, side float64) float64 {
		for _, end := range [...]float64{0, side} {
			if math.Abs(x-end) <= 1e-9*side {
				return end
			}
		}
		return x
	}
	return Point{snap(p.X-w.corner.X, w.Frame.X), snap(p.Y-w.corner.Y, w.Frame.Y)}
}

func (w *window) isInside(p Point) bool {
	return p.X > 0 && p.X < w.Frame.X && p.Y > 0 && p.Y < w.Frame.Y
}

// node returns the node at p, adding it if need be.
func (w *window) node(p Point, cut bool) int32 {
	v, ok := w.nodes[p]
	if !ok {
		v = int32(len(w.Points))
		w.nodes[p] = v
		w.Points, w.Cut = append(w.Points, p), append(w.Cut, cut)
	}
	return v
}

// addCurve adds an edge for each stretch of an image of edge e that lies inside.
func (w *window) addCurve(curve []Point, e int32) {
	var start Point
	var path []Point
	open := false
	for i := 1; i < len(curve); i++ {
		a, b, ok := w.clip(w.place(curve[i-1]), w.place(curve[i]))
		if !ok {
			continue
		}
		if !open {
			start, path = a, nil
		}
		if open = w.isInside(b) && i < len(curve)-1; open {
			path = append(path, b)
			continue
		}
		w.Edges, w.Paths = append(w.Edges, Edge{U: w.node(start, true), V: w.node(b, true)}), append(w.Paths, path)
		if len(w.source.Confidence) > 0 {
			w.Confidence = append(w.Confidence, w.source.Confidence[e])
		}
	}
}

// clip returns the part of the segment ab that is in the frame, if any is strictly inside.
func (w *window) clip(a, b Point) (_, _ Point, ok bool) {
	if w.isInside(a) && w.isInside(b) {
		return a, b, true
	}
	if !(segment{a, b}).mayMeet(bounds{high: w.Frame}) {
		return a, b, false
	}
	p, q := w.enter(a, b), w.enter(b, a)
	return p, q, w.isInside(a) || w.isInside(b) || q.Sub(p).Dot(b.Sub(a)) > 0 && w.isInside(p.Add(q).Scale(0.5)) && w.holds(p) && w.holds(q)
}

func (w *window) holds(p Point) bool { return (bounds{p, p}).meets(bounds{high: w.Frame}) }

// enter slides a towards b until it has passed the lines of the frame that it lay beyond.
func (w *window) enter(a, b Point) Point {
	p, step := a, b.Sub(a)
	if x := min(max(p.X, 0), w.Frame.X); x != p.X {
		p = Point{x, a.Y + step.Y*((x-a.X)/step.X)}
	}
	if y := min(max(p.Y, 0), w.Frame.Y); y != p.Y {
		p = Point{a.X + step.X*((y-a.Y)/step.Y), y}
	}
	return p
}
