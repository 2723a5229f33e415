package trace

import (
	"math"
	"slices"
)

// Widths in pixels.
const (
	paddingRim  = 2  // over which resampling mixes padding into an image
	rippleReach = 16 // over which JPEG spreads the step between them
)

// withoutPadding returns g with its padding out of view: the flat ground that turning,
// stitching or a field stop leaves round an image. The step at its rim would outweigh
// the network. Ground whose value is common in the rest is no padding, and a drawing has none.
func (g grid) withoutPadding() grid {
	var flat, margins []margin
	low, high := g.span()
	for _, m := range []margin{{}, {right: true}, {bottom: true}, {right: true, bottom: true}} {
		// Smaller patches may be flat by chance.
		if m.sample(g, 1); m.measure(g, nil) >= min(g.w, g.h) {
			flat = append(flat, m)
		} else if m.sample(g, min(8, g.w, g.h)); 4*m.slack < high-low && m.measure(g, nil) > len(g.v)/50 {
			flat = append(flat, m)
		}
	}
	for _, m := range flat {
		// A corner of the picture itself may seem flat beside padding, but is much rougher.
		if m.apart(g, slices.DeleteFunc(slices.Clone(flat), func(o margin) bool { return o.slack > 2*m.slack })) {
			margins = append(margins, m)
		}
	}
	if margins == nil || isDrawing(g) {
		return g
	}
	seen := g.sample(func(x, y int) bool { return !covered(g, margins, x, y) })
	for i := 0; i < len(margins) && len(seen) > 0; i++ {
		margins[i].widen(g, seen[len(seen)/2])
	}
	g.v = slices.Clone(g.v)
	for _, m := range margins {
		for y := range g.h {
			for x := range min(m.reach(y, paddingRim), g.w) {
				x, y := m.flip(g, x, y)
				g.v[y*g.w+x] = float32(math.NaN())
			}
		}
	}
	return g
}

// A margin is the staircase of like pixels at one corner of an image.
// Four of them cover all that lies outside a convex field of view.
type margin struct {
	right, bottom bool
	value, slack  float32 // its pixels are within slack of value
	runs          []int   // its width in each row, from the corner
}

// flip turns a place counted from m's corner into one counted from the top left, or back.
func (m *margin) flip(g grid, x, y int) (int, int) {
	if m.right {
		x = g.w - 1 - x
	}
	if m.bottom {
		y = g.h - 1 - y
	}
	return x, y
}

// holds reports whether v is within so many times m's slack of its value.
func (m *margin) holds(v, times float32) bool { return max(v-m.value, m.value-v) <= times*m.slack }

func (m *margin) at(g grid, x, y int) float32 {
	x, y = m.flip(g, x, y)
	return g.v[y*g.w+x]
}

// sample takes m's value and slack from a square of the given side at its corner.
func (m *margin) sample(g grid, side int) {
	var level, variance mean
	for i := range side * side {
		level.add(float64(m.at(g, i%side, i/side)))
	}
	for i := range side * side {
		variance.add(math.Pow(float64(m.at(g, i%side, i/side))-level.value(), 2))
	}
	m.value, m.slack = float32(level.value()), float32(6*math.Sqrt(variance.value()))
}

// measure finds m's runs, and returns its area.
func (m *margin) measure(g grid, within func(y int) int) (area int) {
	m.runs = nil
	for y, most := 0, g.w; y < g.h; y++ {
		run := 0
		if within != nil {
			most = min(most, within(y))
		}
		for run < most && m.holds(m.at(g, run, y), 1) {
			run++
		}
		if run == 0 {
			break
		}
		m.runs, most, area = append(m.runs, run), run, area+run
	}
	return area
}

// widen takes in the padding that JPEG's ripples leave beside an image of the given shade.
func (m *margin) widen(g grid, shade float32) {
	flat := *m
	m.slack = max(m.slack, max(shade-m.value, m.value-shade)/3)
	m.measure(g, func(y int) int { return flat.reach(y, rippleReach) })
}

// reach is the width of m and a rim, y rows from its corner.
func (m *margin) reach(y, rim int) int {
	if y = max(y-rim, 0); y >= len(m.runs) {
		return 0
	}
	return m.runs[y] + rim
}

// covered reports whether a pixel lies in one of the margins or on its rim.
func covered(g grid, margins []margin, x, y int) bool {
	return slices.ContainsFunc(margins, func(m margin) bool {
		x, y := m.flip(g, x, y)
		return x < m.reach(y, paddingRim)
	})
}

// apart reports whether m's value is rare in the part of g that the given margins leave.
func (m *margin) apart(g grid, margins []margin) bool {
	rest, alike := g.sample(func(x, y int) bool { return !covered(g, margins, x, y) }), 0
	for _, v := range rest {
		if m.holds(v, 2) {
			alike++
		}
	}
	if m.slack == 0 { // clipping may pile the image's own pixels on an exact value
		return 10*alike < len(rest)
	}
	return 100*alike < len(rest)
}
