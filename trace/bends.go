package trace

import (
	"context"
	"math"

	"example.org/plexus/planar"
)

const (
	// A bend stands out from the straight line between the nodes on either side by
	// bendHeight ring widths and by two pixels, and turns the fibre by bendAngle.
	bendHeight = 0.1
	bendAngle  = 25 * math.Pi / 180
)

// withBends returns m with a node at each bend, in the paper's view.
func withBends(ctx context.Context, m *planar.Map, pixel float64) (*planar.Map, error) {
	d := planar.Drawing{Frame: m.Frame, Unit: m.Unit}
	for v, p := range m.Points {
		d.Points, d.Cut = append(d.Points, p), append(d.Cut, m.IsCut(int32(v)))
	}
	height := max(bendHeight*m.RingWidth(), 2*pixel)
	var divide func(e, u, v int32, curve []planar.Point)
	divide = func(e, u, v int32, curve []planar.Point) {
		if i := sharpestBend(curve, height); i > 0 {
			bend := int32(len(d.Points))
			d.Points, d.Cut = append(d.Points, curve[i]), append(d.Cut, false)
			divide(e, u, bend, curve[:i+1])
			divide(e, bend, v, curve[i:])
			return
		}
		d.Edges, d.Paths = append(d.Edges, planar.Edge{U: u, V: v}), append(d.Paths, curve[1:len(curve)-1:len(curve)-1])
		if m.Confidence != nil {
			d.Confidence = append(d.Confidence, m.Confidence[e])
		}
	}
	for e, edge := range m.Edges {
		divide(int32(e), edge.U, edge.V, m.AppendCurve(nil, planar.Forward(int32(e))))
	}
	bent, err := planar.New(d)
	if err != nil {
		return nil, err
	}
	return bent.InView(ctx, planar.Paper, 0)
}

// sharpestBend returns the point of a curve that is farthest from its chord if it is a bend, or else 0.
func sharpestBend(curve []planar.Point, height float64) (bend int) {
	first, last := curve[0], curve[len(curve)-1]
	for i, p := range curve {
		if away := distanceToSegment(p, first, last); away > height {
			bend, height = i, away
		}
	}
	in, out := curve[bend].Sub(first), last.Sub(curve[bend])
	if math.Abs(math.Atan2(in.Cross(out), in.Dot(out))) < bendAngle {
		return 0
	}
	return bend
}

func distanceToSegment(p, a, b planar.Point) float64 {
	along, away := b.Sub(a), p.Sub(a)
	if reach := away.Dot(along); reach > 0 {
		away = away.Sub(along.Scale(min(reach/along.Dot(along), 1)))
	}
	return math.Sqrt(away.Dot(away))
}
