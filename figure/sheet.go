package figure

import (
	"image"
	"image/color"
	"iter"
	"math"
	"slices"

	"example.org/plexus/internal/palette"
	"example.org/plexus/planar"
)

type point = planar.Point

// A sheet is a figure laid out: marks in the order of painting, measured in
// points from the top left corner. Each format has one encoder for it.
type sheet struct {
	width, height float64
	title         string
	marks         []mark
	ringSizes     [palette.LargestRing + 1]bool // those that the legend must explain
}

// A mark is a *shape, *dots, label or photo.
type mark interface{ isMark() }

// A shape is many polygons or lines painted alike.
type shape struct {
	color color.NRGBA
	width float64 // of the pen; polygons have none and are filled
	dash  float64 // the length of dashes and gaps, if any

	points []point
	ends   []int32 // where each path ends in points
}

// dots are discs of one colour and size.
type dots struct {
	color   color.NRGBA
	radius  float64
	centres []point
}

// A photo is an image stretched over an area.
type photo struct {
	area  rect
	image image.Image
}

func (*shape) isMark() {}
func (*dots) isMark()  {}
func (label) isMark()  {}
func (photo) isMark()  {}

// fill begins a shape of polygons, to be painted over the marks so far.
func (s *sheet) fill(c color.NRGBA) *shape { return s.stroke(c, 0) }

// stroke begins a shape of lines, to be painted over the marks so far.
func (s *sheet) stroke(c color.NRGBA, width float64) *shape {
	h := &shape{color: c, width: width}
	s.marks = append(s.marks, h)
	return h
}

func (s *sheet) dots(c color.NRGBA, radius float64, centres ...point) {
	s.marks = append(s.marks, &dots{c, radius, centres})
}

func (s *sheet) photo(area rect, img image.Image) { s.marks = append(s.marks, photo{area, img}) }

// add appends a polygon or a line.
func (h *shape) add(path ...point) {
	if len(path) > 1 {
		h.points = append(h.points, path...)
		h.ends = append(h.ends, int32(len(h.points)))
	}
}

// addWithin appends as much of a polygon or a line as lies in r.
func (h *shape) addWithin(r rect, path ...point) {
	switch {
	case !slices.ContainsFunc(path, func(p point) bool { return !r.holds(p) }):
		h.add(path...)
	case h.width == 0:
		h.add(r.clipPolygon(path)...)
	default:
		var run []point
		for i := 1; i < len(path); i++ {
			a, b, ok := r.clipSegment(path[i-1], path[i])
			if !ok {
				continue
			}
			if len(run) == 0 || run[len(run)-1] != a {
				h.add(run...)
				run = append(run[:0], a)
			}
			run = append(run, b)
		}
		h.add(run...)
	}
}

// paths yields each polygon or line with its number.
func (h *shape) paths() iter.Seq2[int, []point] {
	return func(yield func(int, []point) bool) {
		start := int32(0)
		for i, end := range h.ends {
			if !yield(i, h.points[start:end]) {
				return
			}
			start = end
		}
	}
}

// batch returns how many paths a vector format paints in one go. Translucent
// paths darken each other only when painted apart.
func (h *shape) batch() int {
	if h.color.A < 255 {
		return 1 + min(len(h.ends)/2000, 30)
	}
	return 500
}

// A rect is an upright rectangle.
type rect struct{ min, max point }

func rectAt(corner point, width, height float64) rect {
	return rect{corner, point{X: corner.X + width, Y: corner.Y + height}}
}

// bounds returns the smallest rectangle around some points.
func bounds(points []point) rect {
	low, high := planar.Bounds(points)
	return rect{low, high}
}

func (r rect) width() float64  { return r.max.X - r.min.X }
func (r rect) height() float64 { return r.max.Y - r.min.Y }

func (r rect) grown(by float64) rect {
	return rect{point{X: r.min.X - by, Y: r.min.Y - by}, point{X: r.max.X + by, Y: r.max.Y + by}}
}

func (r rect) holds(p point) bool {
	return r.min.X <= p.X && p.X <= r.max.X && r.min.Y <= p.Y && p.Y <= r.max.Y
}

// outline returns the corners, with the first again at the end.
func (r rect) outline() []point {
	return []point{r.min, {X: r.max.X, Y: r.min.Y}, r.max, {X: r.min.X, Y: r.max.Y}, r.min}
}

// depths returns how far p lies inside each of the four sides.
func (r rect) depths(p point) [4]float64 {
	return [4]float64{p.X - r.min.X, r.max.X - p.X, p.Y - r.min.Y, r.max.Y - p.Y}
}

// clipPolygon cuts a polygon by each side in turn.
func (r rect) clipPolygon(polygon []point) []point {
	for side := range 4 {
		var kept []point
		for i, b := range polygon {
			a := polygon[(i+len(polygon)-1)%len(polygon)]
			da, db := r.depths(a)[side], r.depths(b)[side]
			if (da < 0) != (db < 0) {
				kept = append(kept, between(a, b, da/(da-db)))
			}
			if db >= 0 {
				kept = append(kept, b)
			}
		}
		polygon = kept
	}
	return polygon
}

// clipSegment returns the part of a segment that lies in r, if any does.
func (r rect) clipSegment(a, b point) (from, to point, ok bool) {
	for side := range 4 {
		switch da, db := r.depths(a)[side], r.depths(b)[side]; {
		case da < 0 && db < 0:
			return a, b, false
		case da < 0:
			a = between(a, b, da/(da-db))
		case db < 0:
			b = between(a, b, da/(da-db))
		}
	}
	return a, b, true
}

func between(a, b point, t float64) point {
	return point{X: a.X + t*(b.X-a.X), Y: a.Y + t*(b.Y-a.Y)}
}

func shifted(p point, dx, dy float64) point { return point{X: p.X + dx, Y: p.Y + dy} }

func distance(a, b point) float64 { return math.Sqrt((a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y)) }

// grain is how many units of the vector formats make a point. Whole units keep their files small.
const grain = 25

func units(x float64) int64 { return int64(math.Round(x * grain)) }
