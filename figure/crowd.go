package figure

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.org/plexus/internal/palette"
)

// A crowd records which parts of an area are drawn on, to the nearest point, so
// that names and legends can go where they hide nothing.
type crowd struct {
	area  rect
	size  image.Point
	cells []cover
}

// cover says what lies on a cell.
type cover uint8

const (
	bare cover = iota
	lined
	taken
	written // by a name or its pointer
)

func newCrowd(area rect) *crowd {
	size := image.Pt(int(area.width())+1, int(area.height())+1)
	return &crowd{area, size, make([]cover, size.X*size.Y)}
}

// each calls visit with every cell under r.
func (c *crowd) each(r rect, visit func(*cover)) {
	x, y := c.area.min.X, c.area.min.Y
	under := image.Rect(int(r.min.X-x), int(r.min.Y-y), int(r.max.X-x)+1, int(r.max.Y-y)+1).Intersect(image.Rectangle{Max: c.size})
	for y := under.Min.Y; y < under.Max.Y; y++ {
		for x := under.Min.X; x < under.Max.X; x++ {
			visit(&c.cells[y*c.size.X+x])
		}
	}
}

// take marks a rectangle that nothing may cover.
func (c *crowd) take(r rect) { c.each(r, func(cell *cover) { *cell = max(*cell, taken) }) }

// touch marks a rectangle that a name may cover if it must.
func (c *crowd) touch(r rect) { c.each(r, func(cell *cover) { *cell = max(*cell, lined) }) }

// along calls visit with the cells along a line.
func (c *crowd) along(path []point, visit func(*cover)) {
	for i := range path {
		a, b, ok := c.area.grown(0.5).clipSegment(path[max(i-1, 0)], path[i])
		for t, step := 0.0, 1/(1+distance(a, b)); ok && t <= 1; t += step {
			p := between(a, b, t)
			c.each(rect{p, p}, visit)
		}
	}
}

// line touches the cells along a line.
func (c *crowd) line(path []point) { c.along(path, func(cell *cover) { *cell = max(*cell, lined) }) }

func (c *crowd) empty() bool { return slices.Max(c.cells) == bare }

// count returns how many cells under r have each cover. Reaching the area's border counts as one taken.
func (c *crowd) count(r rect) (counts [taken + 1]int) {
	if inner := c.area.grown(-1); !inner.holds(r.min) || !inner.holds(r.max) {
		counts[taken]++
	}
	c.each(r, func(cell *cover) { counts[min(*cell, taken)]++ })
	return counts
}

func (c *crowd) free(r rect) bool {
	counts := c.count(r)
	return counts[lined]+counts[taken] == 0
}

// pointer returns the line from a symbol to the box of its name, or nil if the two are close.
func pointer(at point, radius float64, box rect) []point {
	nearest := point{X: min(max(at.X, box.min.X-1), box.max.X+1), Y: min(max(at.Y, box.min.Y-1), box.max.Y+1)}
	if length := distance(at, nearest); length > radius+3 {
		return []point{between(at, nearest, radius/length), nearest}
	}
	return nil
}

func (c *crowd) crossesName(path []point) (crosses bool) {
	c.along(path, func(cell *cover) { crosses = crosses || *cell == written })
	return crosses
}

// name writes text beside a symbol of the given radius, where it hides least:
// next to it if it can, or else further off at the end of a pointer. If every
// place is taken it writes nothing.
func (c *crowd) name(s *sheet, text string, at point, radius float64) {
	if text == "" || !c.area.grown(0.01).holds(at) {
		return
	}
	text = shorten(text, nameSize, 110)
	width, height := textWidth(text, nameSize), 0.9*nameSize
	var best rect
	least := math.Inf(1)
	for _, gap := range []float64{1.2, 7, 14} {
		for _, side := range [...]point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1},
			{X: 0.3, Y: -1}, {X: -0.3, Y: -1}, {X: 0.3, Y: 1}, {X: -0.3, Y: 1}} {
			reach := (radius + gap) / math.Sqrt(side.Length())
			box := rectAt(shifted(at, side.X*reach+float64(cmp.Compare(side.X, 0)-1)*width/2, side.Y*(reach+height/2)-height/2), width, height)
			counts := c.count(box)
			if cost := float64(counts[lined]) + 8*gap; counts[taken] == 0 && cost < least && !c.crossesName(pointer(at, radius, box)) {
				best, least = box, cost
			}
		}
	}
	if math.IsInf(least, 1) {
		return
	}
	write := func(cell *cover) { *cell = written }
	if line := pointer(at, radius, best); line != nil {
		s.stroke(palette.Ink(), 0.3).add(line...)
		c.along(line, write)
	}
	s.fill(palette.Translucent(palette.White(), 0.7)).add(best.grown(0.4).outline()...)
	s.text(label{text: text, at: shifted(best.min, 0, 0.75*nameSize), size: nameSize})
	c.each(best.grown(0.4), write)
}
