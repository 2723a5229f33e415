package planar

import "slices"

// underfoot gives the half that lies directly under each site from which no
// piece runs left. The site is in the face to the left of that half.
type underfoot struct {
	halves    []Half
	firstSite []int32
}

// point returns the half under the i-th point of h.
func (u underfoot) point(d *Drawing, h Half, i int32) Half {
	switch e := h.Edge(); {
	case i == 0:
		return u.halves[d.From(h)]
	case h.backward():
		return u.halves[u.firstSite[e]+int32(len(d.Path(e)))-i]
	default:
		return u.halves[u.firstSite[e]+i-1]
	}
}

// A span is a piece that the sweep line meets, from left to right.
type span struct {
	a, b Point
	end  int32 // the place of b among the sites
	half Half
}

// sweep passes a vertical line over the drawing and compares the pieces that
// become neighbours on it (Shamos and Hoey, 1976). It takes O(n log n) however
// long or crowded the pieces are.
func sweep(d *Drawing) (underfoot, error) {
	l, err := newLayout(d)
	if err != nil {
		return underfoot{}, err
	}
	first := l.order()
	for i := 1; i < len(l.sites); i++ {
		if s, t := l.sites[i-1], l.sites[i]; s.Point == t.Point {
			return underfoot{}, crossing(l.part(s.id), l.part(t.id), s.Point)
		}
	}
	under := underfoot{slices.Repeat([]Half{noHalf}, int(l.primaries)), l.firstSite}
	line := sweepLine{blocks: [][]span{nil}}
	var starting []span
	for i, s := range l.sites {
		starting = starting[:0]
		for _, p := range l.pieces[first[i]:first[i+1]] {
			starting = append(starting, span{s.Point, l.sites[p.to].Point, p.to, p.half})
		}
		if err := l.sortFan(starting); err != nil {
			return under, err
		}
		at := line.find(s.Point, int32(i))
		ending := 0
		below, above := line.before(at), line.get(at, 0)
		for ; above != nil && int(above.end) == i; above = line.get(at, ending) {
			ending++
		}
		if above != nil && turn(above.a, above.b, s.Point) == 0 {
			return under, crossing(l.part(s.id), l.edgePart(above.half.Edge()), s.Point)
		}
		if ending == 0 && s.id < l.primaries {
			under.halves[s.id] = l.halfUnder(s.Point, below, &line)
		}
		if len(starting) == 0 {
			err = l.compare(below, above)
		} else if err = l.compare(below, &starting[0]); err == nil {
			err = l.compare(&starting[len(starting)-1], above)
		}
		if err != nil {
			return under, err
		}
		line.replace(at, ending, starting)
	}
	return under, nil
}

// sortFan orders spans that start at one site from bottom to top.
func (l *layout) sortFan(fan []span) error {
	if len(fan) < 2 {
		return nil
	}
	slices.SortFunc(fan, func(s, t span) int { return compareDirections(s.a, s.b, t.b) })
	for i, t := range fan[1:] {
		if s := fan[i]; turn(s.a, s.b, t.b) == 0 {
			return crossing(l.edgePart(s.half.Edge()), l.edgePart(t.half.Edge()), l.sites[min(s.end, t.end)].Point)
		}
	}
	return nil
}

// compare returns an error if s, which is the lower on the sweep line, crosses t.
func (l *layout) compare(s, t *span) error {
	if s == nil || t == nil || s.end == t.end || s.a.Y < t.a.Y && s.a.Y < t.b.Y && s.b.Y < t.a.Y && s.b.Y < t.b.Y ||
		!crosses(s.a, s.b, t.a, t.b) {
		return nil
	}
	before, after := turn(t.a, t.b, s.a), turn(t.a, t.b, s.b)
	at := s.a.Add(s.b.Sub(s.a).Scale(before / (before - after)))
	return crossing(l.edgePart(s.half.Edge()), l.edgePart(t.half.Edge()), at)
}

func crossing(a, b part, at Point) error {
	if a.edge > b.edge {
		a, b = b, a
	}
	return &CrossingError{at, a, b}
}

// halfUnder returns the half of the span below p. On a torus, a search that
// reaches the bottom of the box goes on from the top.
func (l *layout) halfUnder(p Point, below *span, line *sweepLine) Half {
	if l.Periodic() && (below == nil || turn(below.a, below.b, Point{p.X, 0}) > 0) {
		below = line.before(line.find(Point{p.X, l.Box.Y}, -1))
	}
	if below == nil {
		return noHalf
	}
	return below.half
}
