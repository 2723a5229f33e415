package figure

import (
	"cmp"
	"math"
	"strconv"

	"example.org/plexus/internal/palette"
	"example.org/plexus/planar"
)

// A window shows part of the plane on a sheet, at one scale in both directions.
type window struct {
	seen     rect // of the plane
	area     rect // of the sheet
	scale    float64
	downward bool  // y runs as in an image
	box      point // the periodic cell, if there is one
}

// newWindow shows seen across the given width, or in the middle of it if that would be very tall.
func newWindow(seen rect, corner point, width float64) window {
	size := max(seen.width(), seen.height())
	if far := max(math.Abs(seen.min.X), math.Abs(seen.min.Y), 1e-280); size < 1e-14*far { // all lies at one point
		size = max(far, 1)
	}
	spare := point{X: max(0, size/20-seen.width()) / 2, Y: max(0, size/20-seen.height()) / 2}
	seen = rect{seen.min.Sub(spare), seen.max.Add(spare)}
	scale := min(width/seen.width(), 1.3*width/seen.height())
	corner.X += (width - scale*seen.width()) / 2
	return window{seen: seen, area: rectAt(corner, scale*seen.width(), scale*seen.height()), scale: scale}
}

// drawingWindow shows a drawing's periodic cell, its frame, or else all that it holds.
func drawingWindow(d *planar.Drawing, corner point, width float64) window {
	seen := rect{max: cmp.Or(d.Box, d.Frame)}
	if seen == (rect{}) {
		all := d.Points[:len(d.Points):len(d.Points)]
		for _, path := range d.Paths {
			all = append(all, path...)
		}
		seen = bounds(all)
		seen = seen.grown(0.01 * max(seen.width(), seen.height()))
	}
	w := newWindow(seen, corner, width)
	w.box, w.downward = d.Box, d.Frame != point{}
	return w
}

// at returns the place on the sheet of a point of the plane.
func (w window) at(p point) point {
	p = p.Sub(w.seen.min).Scale(w.scale)
	if w.downward {
		return w.area.min.Add(p)
	}
	return point{X: w.area.min.X + p.X, Y: w.area.max.Y - p.Y}
}

// add appends to a shape all that shows of a polygon or line of the plane, in
// each of its periodic images. It overwrites the path.
func (w window) add(h *shape, path []point) {
	for i, p := range path {
		path[i] = w.at(p)
	}
	extent := bounds(path)
	if w.box == (point{}) || w.area.holds(extent.min) && w.area.holds(extent.max) {
		h.addWithin(w.area, path...)
		return
	}
	step := w.box.Scale(w.scale)
	first, last := w.area.min.Sub(extent.max), w.area.max.Sub(extent.min)
	moved := make([]point, len(path))
	for i := math.Ceil(first.X / step.X); i*step.X <= last.X; i++ {
		for j := math.Ceil(first.Y / step.Y); j*step.Y <= last.Y; j++ {
			for k, p := range path {
				moved[k] = shifted(p, i*step.X, j*step.Y)
			}
			h.addWithin(w.area, moved...)
		}
	}
}

// tiling draws a planar map with its rings coloured by size.
func tiling(m *planar.Map) *Figure {
	draw := func(s *sheet, corner point, width float64) float64 {
		w := drawingWindow(&m.Drawing, corner, width)
		w.rings(s, m)
		spacing := math.Sqrt(w.area.width() * w.area.height() / (1 + float64(len(m.Edges))/3))
		pen := min(max(spacing/22, 0.1), 0.9)
		w.edges(s.stroke(palette.Ink(), pen), &m.Drawing, nil)
		var lone []point
		for v, p := range m.Points {
			if m.Degree(int32(v)) == 0 && w.area.holds(w.at(p)) {
				lone = append(lone, w.at(p))
			}
		}
		s.dots(palette.Ink(), 1.5*pen, lone...)
		if m.Periodic() || w.downward {
			s.stroke(palette.Ink(), 0.6).add(w.area.outline()...)
		}
		return w.area.height() + w.scaleBar(s, m.Unit)
	}
	return &Figure{width: min(max(2*math.Sqrt(float64(len(m.Edges))), 300), 860), draw: draw}
}

// rings fills a map's rings, and has the legend explain their colours.
func (w window) rings(s *sheet, m *planar.Map) {
	var outline []point
	var fills [palette.LargestRing + 1]*shape
	for _, r := range m.PaintOrder() {
		n := min(m.RingSize(r), palette.LargestRing)
		s.ringSizes[n] = true
		outline = m.AppendOutline(outline[:0], r)
		if enclosed(outline) > m.Area(r)*(1+1e-6) { // it has islands, which must be painted after it
			w.add(s.fill(palette.Ring(n)), simplified(outline, 0.03/w.scale))
			continue
		}
		if fills[n] == nil {
			fills[n] = &shape{color: palette.Ring(n)}
		}
		w.add(fills[n], simplified(outline, 0.03/w.scale))
	}
	for _, h := range fills {
		if h != nil {
			s.marks = append(s.marks, h)
		}
	}
}

// enclosed returns the area of a polygon.
func enclosed(polygon []point) (area float64) {
	for i := 2; i < len(polygon); i++ {
		area += polygon[i-1].Sub(polygon[0]).Cross(polygon[i].Sub(polygon[0])) / 2
	}
	return math.Abs(area)
}

// simplified drops, in place, each point of a curve that lies within tolerance of
// the line through its neighbours, but never two in a row.
func simplified(path []point, tolerance float64) []point {
	if len(path) < 12 {
		return path
	}
	kept := path[:1]
	for i := 1; i < len(path); i++ {
		if i+1 < len(path) {
			chord, first := path[i+1].Sub(path[i-1]), path[i].Sub(path[i-1])
			if math.Abs(chord.Cross(first)) < tolerance*chord.Length() && first.Dot(chord.Sub(first)) > 0 {
				i++
			}
		}
		kept = append(kept, path[i])
	}
	return kept
}

// edges adds to a shape the edges that keep accepts, or all if it is nil.
func (w window) edges(h *shape, d *planar.Drawing, keep func(edge int32) bool) {
	var curve []point
	for e := range int32(len(d.Edges)) {
		if keep == nil || keep(e) {
			curve = d.AppendCurve(curve[:0], planar.Forward(e))
			w.add(h, simplified(curve, 0.03/w.scale))
		}
	}
}

// scaleBar draws a bar of a round length under the window's right corner, if
// lengths have a unit, and returns the height that it took.
func (w window) scaleBar(s *sheet, unit string) float64 {
	if unit == "" {
		return 0
	}
	length := roundBelow(w.seen.width() / 4)
	bar := rectAt(shifted(w.area.max, -length*w.scale, 6), length*w.scale, 2)
	s.fill(palette.Ink()).add(bar.outline()...)
	text := shorten(strconv.FormatFloat(length, 'g', 6, 64)+" "+unit, smallSize, max(30, w.area.width()/2))
	s.text(label{text: text, at: shifted(bar.min, -4, 1+0.35*smallSize), anchor: 1, size: smallSize})
	return 11
}
