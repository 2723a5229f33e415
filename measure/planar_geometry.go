package measure

import (
	"math"
	"math/cmplx"
	"slices"

	"example.org/plexus/planar"
)

// A spread is a running mean and variance (Welford, 1962).
type spread struct {
	count, mean, squares float64
	whyEmpty             string
}

func (s *spread) add(x float64) {
	s.count++
	step := x - s.mean
	s.mean += step / s.count
	s.squares += step * (x - s.mean)
}

func (s *spread) ifAny(x float64) Value {
	if s.count == 0 {
		return undefined(s.whyEmpty)
	}
	return number(x)
}

func (s *spread) average() Value   { return s.ifAny(s.mean) }
func (s *spread) deviation() Value { return s.ifAny(math.Sqrt(s.squares / s.count)) }
func (s *spread) variation() Value { return s.ifAny(math.Sqrt(s.squares/s.count) / s.mean) }

func (s *subject) edgeLengths() *spread {
	if m := s.net.Map; s.planar.lengths == nil {
		s.planar.lengths = &spread{whyEmpty: noWholeEdges}
		for e, edge := range m.Edges {
			if !m.IsCut(edge.U) && !m.IsCut(edge.V) {
				s.planar.lengths.add(m.Length(int32(e)))
			}
		}
	}
	return s.planar.lengths
}

// nodeAngles uses chords, since the first piece of a traced curve follows the pixel grid.
func (s *subject) nodeAngles() *spread {
	if s.planar.angles != nil {
		return s.planar.angles
	}
	m, angles := s.net.Map, &spread{whyEmpty: "no node in view has two edges"}
	var bearings []float64
	for v := range int32(len(m.Points)) {
		if m.IsCut(v) || m.Degree(v) < 2 {
			continue
		}
		bearings = bearings[:0]
		for _, h := range m.Around(v) {
			chord := m.Vector(h)
			if chord == (planar.Point{}) { // a loop
				chord = m.AppendCurve(nil, h)[1].Sub(m.Points[v])
			}
			bearings = append(bearings, math.Atan2(chord.Y, chord.X)*(180/math.Pi))
		}
		slices.Sort(bearings)
		previous := bearings[len(bearings)-1] - 360
		for _, bearing := range bearings {
			angles.add(bearing - previous)
			previous = bearing
		}
	}
	s.planar.angles = angles
	return angles
}

// latticeOrder returns max(|⟨exp 4iθ⟩|, |⟨exp 6iθ⟩|) over the directions θ of edges' chords.
func latticeOrder(s *subject) Value {
	m := s.net.Map
	var four, six complex128
	count := 0.0
	for e := range int32(len(m.Edges)) {
		chord := m.Vector(planar.Forward(e))
		if squared := chord.Dot(chord); squared > 0 {
			two := complex((chord.X*chord.X-chord.Y*chord.Y)/squared, 2*chord.X*chord.Y/squared)
			four += two * two
			six += two * two * two
			count++
		}
	}
	if count == 0 {
		return undefined("no edge has a direction")
	}
	return number(min(1, max(cmplx.Abs(four), cmplx.Abs(six))/count))
}

func (s *subject) ringAreas() *spread {
	if m := s.net.Map; s.planar.areas == nil {
		s.planar.areas = &spread{whyEmpty: noRings}
		for r := range int32(m.Rings()) {
			s.planar.areas.add(m.Area(r))
		}
	}
	return s.planar.areas
}

// ringAreaDistribution centres a bin on the mean, so that rounding does not split a lattice between two.
func ringAreaDistribution(s *subject) Value {
	const binsPerMean = 5
	m, mean := s.net.Map, s.ringAreas().mean
	if mean == 0 {
		return undefined(noRings)
	}
	var counts []int
	for r := range int32(m.Rings()) {
		bin := int(math.Round(m.Area(r) / mean * binsPerMean))
		counts = lengthened(counts, bin+1)
		counts[bin]++
	}
	var bins []Bin
	for bin, count := range counts {
		if count > 0 {
			bins = append(bins, Bin{float64(bin) / binsPerMean, float64(count) / float64(m.Rings())})
		}
	}
	return binned(bins, noRings)
}

// ringShapes holds the measures of ring shape, none of which depends on scale.
type ringShapes struct{ index, elongation, convex spread }

func (s *subject) ringShapes() *ringShapes {
	if s.planar.shapes != nil {
		return s.planar.shapes
	}
	m, empty := s.net.Map, spread{whyEmpty: noRings}
	shapes := &ringShapes{empty, empty, empty}
	var outline, steps []planar.Point
	for r := range int32(m.Rings()) {
		outline = m.AppendOutline(outline[:0], r)
		steps = appendSteps(steps[:0], outline)
		perimeter := 0.0
		for _, step := range steps {
			perimeter += step.Length()
		}
		if area, elongation := areaAndElongation(outline, perimeter); area > 0 {
			shapes.index.add(1 / math.Sqrt(area))
			shapes.elongation.add(elongation)
		}
		if n := m.RingSize(r); n >= 3 && n < len(outline) {
			steps = steps[:0]
			for _, h := range m.Sides(r) {
				steps = append(steps, m.Vector(h))
			}
		}
		if turnsLeft(steps) {
			shapes.convex.add(1)
		} else {
			shapes.convex.add(0)
		}
	}
	s.planar.shapes = shapes
	return shapes
}

// appendSteps appends the displacement along each side of a polygon.
func appendSteps(steps, polygon []planar.Point) []planar.Point {
	previous := polygon[len(polygon)-1]
	for _, p := range polygon {
		steps, previous = append(steps, p.Sub(previous)), p
	}
	return steps
}

// areaAndElongation returns a polygon's area in square units of the given
// length, and 1 − b/a for the ellipse of axes a ≥ b that has its second moments.
func areaAndElongation(polygon []planar.Point, unit float64) (area, elongation float64) {
	var x, y, xx, yy, xy float64
	var p planar.Point
	for _, corner := range polygon[1:] {
		q := corner.Sub(polygon[0]).Scale(1 / unit)
		a := p.Cross(q) / 2
		area += a
		x += a * (p.X + q.X) / 3
		y += a * (p.Y + q.Y) / 3
		xx += a * (p.X*p.X + p.X*q.X + q.X*q.X) / 6
		yy += a * (p.Y*p.Y + p.Y*q.Y + q.Y*q.Y) / 6
		xy += a * (2*p.X*p.Y + p.X*q.Y + q.X*p.Y + 2*q.X*q.Y) / 12
		p = q
	}
	xx, yy, xy = xx-x*x/area, yy-y*y/area, xy-x*y/area
	middle, split := (xx+yy)/2, math.Hypot((xx-yy)/2, xy)
	if middle <= split {
		return area, 1
	}
	return area, 1 - math.Sqrt((middle-split)/(middle+split))
}

// turnsLeft reports whether a closed chain of steps never turns right. A node
// that is off a straight line only by rounding makes no turn.
func turnsLeft(steps []planar.Point) bool {
	const straight = 1e-9 // radians
	previous := steps[len(steps)-1]
	for _, step := range steps {
		if previous.Cross(step) < -straight*previous.Dot(step) {
			return false
		}
		previous = step
	}
	return true
}
