package planar

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits on a drawing. Within them areas neither overflow nor vanish, and wraps fit their type.
const (
	maxCoordinate = 1e100
	minExtent     = 1e-100
	maxBoxesAway  = 10000 // how far from the box a point may lie
	maxBoxesLong  = 8     // how many times a straight piece may cross the box
	maxPieces     = 1 << 29
)

// check reports what is wrong with a drawing, crossings aside.
func (d *Drawing) check() error {
	if d.Periodic() && !(inRange(d.Box) && min(d.Box.X, d.Box.Y) >= minExtent) {
		return fmt.Errorf("the box is %g by %g; both sides must be positive and finite", d.Box.X, d.Box.Y)
	}
	if d.Frame != (Point{}) && !(inRange(d.Frame) && min(d.Frame.X, d.Frame.Y) > 0) {
		return fmt.Errorf("the frame is %g by %g; both sides must be positive and finite", d.Frame.X, d.Frame.Y)
	}
	if d.Periodic() && d.Frame != (Point{}) {
		return errors.New("a network has either a periodic box or a frame, not both")
	}
	fits := func(have, want int) bool { return have == 0 || have == want }
	if !fits(len(d.Cut), len(d.Points)) || !fits(len(d.Paths), len(d.Edges)) || !fits(len(d.Confidence), len(d.Edges)) {
		return errors.New("cut marks, paths and confidences must each be given for all or for none")
	}
	extent := 0.0
	for v, p := range d.Points {
		if why := d.misplaced(p); why != "" {
			return &partError{nodePart(int32(v)), why}
		}
		extent = max(extent, math.Abs(p.X), math.Abs(p.Y))
	}
	if extent > 0 && extent < minExtent {
		return fmt.Errorf("all coordinates are under %g; use a smaller unit of length", minExtent)
	}
	for e := range int32(len(d.Edges)) {
		if why := d.badEdge(e); why != "" {
			return &partError{d.edgePart(e), why}
		}
	}
	if len(d.Points)+len(d.Edges)+d.pathPoints() > maxPieces {
		return fmt.Errorf("the network has over %d nodes and straight pieces, which is the limit", maxPieces)
	}
	return nil
}

func inRange(p Point) bool { return math.Abs(p.X) <= maxCoordinate && math.Abs(p.Y) <= maxCoordinate }

func (d *Drawing) misplaced(p Point) string {
	if !inRange(p) {
		return fmt.Sprintf("has the position %v; coordinates must be numbers no larger than %g", p, maxCoordinate)
	}
	if d.Periodic() && (math.Abs(p.X) > maxBoxesAway*d.Box.X || math.Abs(p.Y) > maxBoxesAway*d.Box.Y) {
		return fmt.Sprintf("lies over %d boxes from the origin; check the size of the box", maxBoxesAway)
	}
	return ""
}

func (d *Drawing) badEdge(e int32) string {
	switch edge := d.Edges[e]; {
	case !d.hasNode(edge.U) || !d.hasNode(edge.V):
		return "ends at a node that does not exist"
	case edge.Wrap != [2]int16{} && !d.Periodic():
		return "wraps, but the network has no periodic box"
	case len(d.Confidence) > 0 && !(d.Confidence[e] >= 0 && d.Confidence[e] <= 1):
		return fmt.Sprintf("has the confidence %g, which is not between 0 and 1", d.Confidence[e])
	}
	for _, p := range d.Path(e) {
		if why := d.misplaced(p); why != "" {
			return "has a point that " + why
		}
	}
	return ""
}

// dropRepeatedPoints removes the points of paths that repeat a neighbour,
// without writing to the caller's slices.
func (d *Drawing) dropRepeatedPoints() {
	var curve []Point
	shared := true
	for e, path := range d.Paths {
		if len(path) == 0 {
			continue
		}
		curve = slices.Compact(d.AppendCurve(curve[:0], Forward(int32(e))))
		if len(curve) == len(path)+2 {
			continue
		}
		if shared {
			d.Paths, shared = slices.Clone(d.Paths), false
		}
		d.Paths[e] = slices.Clone(curve[1:max(1, len(curve)-1)])
	}
}
