package trace

import "math"

// moments are sums over a region's pixels.
type moments struct{ area, x, y, xx, xy, yy float64 }

// addRun counts the pixels of row y from start up to end.
func (m *moments) addRun(start, end, y int) {
	n, cx, cy := float64(end-start), float64(start+end)/2, float64(y)
	m.area += n
	m.x += n * cx
	m.y += n * cy
	m.xx += n * (cx*cx + n*n/12)
	m.xy += n * cx * cy
	m.yy += n * (cy*cy + 1./12)
}

func (m *moments) plus(o *moments) moments {
	return moments{m.area + o.area, m.x + o.x, m.y + o.y, m.xx + o.xx, m.xy + o.xy, m.yy + o.yy}
}

// An ellipse has a region's centre and covariance.
type ellipse struct{ x, y, xx, xy, yy float64 }

func (m *moments) ellipse() ellipse {
	k := 1 / m.area
	x, y := m.x*k, m.y*k
	return ellipse{x, y, m.xx*k - x*x, m.xy*k - x*y, m.yy*k - y*y}
}

// solidity is the share of its ellipse that a region of the given area fills:
// near 1 for any convex shape, however long, and less for a ragged or waisted one.
func (e ellipse) solidity(area float64) float64 {
	return area / (4 * math.Pi * math.Sqrt(e.xx*e.yy-e.xy*e.xy))
}

// breadth is the region's width at right angles to (dx, dy), were it a rectangle.
func (e ellipse) breadth(dx, dy float64) float64 {
	return math.Sqrt(12 * (e.xx*dy*dy - 2*e.xy*dx*dy + e.yy*dx*dx) / (dx*dx + dy*dy))
}

// The weights in [mosaic.doubt].
const (
	doubtBias     = -0.8
	doubtWaist    = 2
	doubtSolidity = 12.5
)

// doubt judges a wall by shape alone, and is positive for one that looks false.
// Two real rings meet at a waist, and together are less convex than apart. A
// false wall wanders across the full width of a ring, and leaves two ragged parts.
func (m *mosaic) doubt(w *wall) float64 {
	a, b := m.sides(w)
	both := a.plus(&b.moments)
	ea, eb := a.ellipse(), b.ellipse()
	dx, dy := ea.x-eb.x, ea.y-eb.y
	if dx == 0 && dy == 0 {
		dx = 1
	}
	waist := math.Log(float64(w.length) / min(ea.breadth(dx, dy), eb.breadth(dx, dy)))
	gain := both.ellipse().solidity(both.area) - (a.area*ea.solidity(a.area)+b.area*eb.solidity(b.area))/both.area
	return doubtBias + doubtWaist*waist + doubtSolidity*gain
}
