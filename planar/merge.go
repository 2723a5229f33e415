package planar

import (
	"cmp"
	"context"
	"slices"
)

// maxStretch is how many merge radii long a short edge may grow, as its ends
// merge with other nodes, and still be contracted. It keeps each merge local.
const maxStretch = 3

// mergeJunctions contracts the edges that are too short to be seen, so that
// junctions linked by a series of them become one. It keeps the drawing free of
// crossings, and leaves off if the context ends.
func mergeJunctions(ctx context.Context, d Drawing, radius float64) Drawing {
	short := shortEdges(&d, radius, all)
	if len(short) == 0 {
		return d
	}
	m := newMerger(&d, radius)
	for changed := true; changed; short = shortEdges(&m.Drawing, radius, m.hasEdge) {
		changed = false
		for _, e := range short {
			changed = ctx.Err() == nil && m.hasEdge(e) && m.isShort(e, maxStretch*radius) && m.absorb(e) || changed
		}
	}
	return m.result()
}

// canMerge reports whether [mergeJunctions] would change the drawing.
func canMerge(d *Drawing, radius float64) bool {
	short := shortEdges(d, radius, all)
	return len(short) > 0 && slices.ContainsFunc(short, newMerger(d, radius).absorb)
}

func shortEdges(d *Drawing, radius float64, exists func(int32) bool) []int32 {
	var short []int32
	for e := range int32(len(d.Edges)) {
		if exists(e) && d.isShort(e, radius) {
			short = append(short, e)
		}
	}
	slices.SortFunc(short, func(e, f int32) int {
		a, b := d.Vector(Forward(e)), d.Vector(Forward(f))
		return cmp.Or(cmp.Compare(a.Dot(a), b.Dot(b)), cmp.Compare(e, f))
	})
	return short
}

// isShort reports whether an edge joins nodes in view that lie within the radius
// of each other, by a curve that stays near them.
func (d *Drawing) isShort(e int32, radius float64) bool {
	edge, chord := d.Edges[e], d.Vector(Forward(e))
	return chord.Dot(chord) < radius*radius && !d.isCutEdge(edge) &&
		(edge.U != edge.V || edge.Wrap == [2]int16{}) && d.staysNear(e, radius)
}

func (d *Drawing) staysNear(e int32, radius float64) bool {
	middle := d.Points[d.Edges[e].U].Add(d.Vector(Forward(e)).Scale(0.5))
	return !slices.ContainsFunc(d.Path(e), func(p Point) bool { return p.Sub(middle).Length() >= radius })
}

// A merger contracts the edges of a drawing one at a time.
type merger struct {
	Drawing
	radius  float64
	around  [][]Half  // by node, anticlockwise
	weight  []float64 // by node: how many junctions it stands for, and 0 once it is gone
	removed []bool    // by edge

	index *boundsTree // of the edges, then of bare
	bare  []int32     // nodes that had no edges
	home  []cell      // by item: the image that is in the index

	saved         []savedEdge
	found         []int32
	curve         []Point
	fresh, nearby []segment
}

type savedEdge struct {
	e    int32
	edge Edge
	path []Point
	home cell
}

func newMerger(d *Drawing, radius float64) *merger {
	m := &merger{Drawing: d.editable(), radius: radius, around: make([][]Half, len(d.Points)),
		weight: slices.Repeat([]float64{1}, len(d.Points)), removed: make([]bool, len(d.Edges))}
	rotation := newRotation(d)
	for v := range int32(len(d.Points)) {
		if m.around[v] = rotation.Around(v); len(m.around[v]) == 0 {
			m.bare = append(m.bare, v)
		}
	}
	m.home = make([]cell, 0, len(d.Edges)+len(m.bare))
	for _, e := range d.Edges {
		m.home = append(m.home, d.cellOf(d.Points[e.U]).neg())
	}
	for _, v := range m.bare {
		m.home = append(m.home, d.cellOf(d.Points[v]).neg())
	}
	items := make([]bounds, len(m.home))
	for i := range items {
		items[i] = boundsOf(m.itemCurve(int32(i), cell{})...)
	}
	m.index = newBoundsTree(items)
	return m
}

func (m *merger) hasEdge(e int32) bool { return !m.removed[e] }

func (m *merger) result() Drawing {
	return m.subset(func(v int32) bool { return m.weight[v] > 0 }, m.hasEdge)
}

// absorb makes a short edge vanish, and reports whether it could. A loop or a
// free end is just removed. A node that has come to have degree 2 is no longer a
// junction, so its edges wait until they are joined.
func (m *merger) absorb(e int32) bool {
	u, v := m.Edges[e].U, m.Edges[e].V
	switch ku, kv := len(m.around[u]), len(m.around[v]); {
	case u != v && (ku == 2 || kv == 2):
		return false
	case u != v && ku > 2 && kv > 2:
		return m.contract(Forward(e))
	}
	m.removed[e] = true
	for _, end := range [...]int32{u, v} {
		m.around[end] = slices.DeleteFunc(m.around[end], func(h Half) bool { return h.Edge() == e })
		if len(m.around[end]) == 0 {
			m.weight[end] = 0
		}
	}
	return true
}

// A route is a way to lead edges to a merged node. Each edge loses the part of its
// curve within reach of the node, and runs straight there from its first point
// beyond, or with bend from a new point near where it came within reach.
type route struct {
	reach float64 // in lengths of the contracted edge
	bend  bool
}

// contract merges the end of h into its start. It tries their centre of weight,
// then either end, each with several routes, and takes the first that crosses
// nothing and keeps the order of edges round every node. If none does, it
// changes nothing and reports false.
func (m *merger) contract(h Half) bool {
	u, v := m.From(h), m.To(h)
	start, chord, aroundU := m.Points[u], m.Vector(h), m.around[u]
	var vanishing []int32
	for _, g := range aroundU {
		if g == h || m.To(g) == v && m.wrap(g) == m.wrap(h) && m.staysNear(g.Edge(), m.radius) {
			vanishing = append(vanishing, g.Edge())
			m.removed[g.Edge()] = true
		}
	}
	m.around[u] = m.appendAfter(m.appendAfter(make([]Half, 0, len(aroundU)+len(m.around[v])), h), h.Twin())
	m.saved = m.saved[:0]
	for _, g := range m.around[u] {
		if e, far := g.Edge(), m.To(g); far != u && far != v || !g.backward() {
			m.saved = append(m.saved, savedEdge{e, m.Edges[e], m.Paths[e], m.home[e]})
		}
	}
	for _, share := range [...]float64{m.weight[v] / (m.weight[u] + m.weight[v]), 0, 1} {
		for _, r := range [...]route{{1, false}, {1, true}, {0, false}, {0.5, true}, {2, true}, {2, false}, {0.1, true}, {4, true}} {
			r.reach *= chord.Length()
			if m.lead(h, start.Add(chord.Scale(share)), r) && m.isClear(u, r.bend) {
				m.weight[u], m.weight[v], m.around[v] = m.weight[u]+m.weight[v], 0, nil
				return true
			}
			m.Points[u] = start
			for _, s := range m.saved {
				m.Edges[s.e], m.Paths[s.e], m.home[s.e] = s.edge, s.path, s.home
			}
		}
	}
	m.around[u] = aroundU
	for _, e := range vanishing {
		m.removed[e] = false
	}
	return false
}

// appendAfter appends the remaining halves round the start of h, from the one after h.
func (m *merger) appendAfter(halves []Half, h Half) []Half {
	around := m.around[m.From(h)]
	place := slices.Index(around, h)
	for i := range around {
		if g := around[(place+i)%len(around)]; m.hasEdge(g.Edge()) {
			halves = append(halves, g)
		}
	}
	return halves
}

// lead moves the start of h to centre, and leads the saved edges there from both
// ends of h. It reports whether the edges round each node are still in order.
func (m *merger) lead(h Half, centre Point, r route) bool {
	u, v := m.From(h), m.To(h)
	for _, s := range m.saved {
		edge, shift := s.edge, cell{} // shift moves the curve to start from u's own image
		if edge.U == v {
			edge.U, shift = u, m.wrap(h)
		}
		wrap := m.wrap(Forward(s.e)).add(shift)
		if edge.V == v {
			edge.V, wrap = u, wrap.add(m.wrap(h).neg())
		}
		curve := m.appendImage(m.curve[:0], Forward(s.e), shift)
		if edge.U == u {
			curve = r.redirect(curve, centre)
		}
		if edge.V == u {
			slices.Reverse(curve)
			curve = r.redirect(curve, m.image(centre, wrap))
			slices.Reverse(curve)
		}
		edge.Wrap, m.curve = wrap.wrap(), curve
		m.Edges[s.e], m.Paths[s.e], m.home[s.e] = edge, nil, s.home.add(shift.neg())
		if len(curve) > 2 {
			m.Paths[s.e] = slices.Clone(curve[1 : len(curve)-1])
		}
	}
	m.Points[u] = centre
	for _, s := range m.saved {
		m.index.grow(s.e, boundsOf(m.itemCurve(s.e, cell{})...))
	}
	return m.inOrder(u) && !slices.ContainsFunc(m.around[u], func(g Half) bool { return m.To(g) != u && !m.inOrder(m.To(g)) })
}

// redirect makes a curve start at centre.
func (r route) redirect(curve []Point, centre Point) []Point {
	beyond := 1
	for beyond < len(curve)-1 && curve[beyond].Sub(centre).Length() <= r.reach {
		beyond++
	}
	if !r.bend {
		return slices.Replace(curve, 0, beyond, centre)
	}
	step := curve[beyond].Sub(curve[beyond-1])
	return slices.Replace(curve, 0, beyond, centre, curve[beyond-1].Add(step.Scale(min(0.5, r.reach/step.Length()))))
}

// inOrder reports whether the halves listed for node v still run anticlockwise.
func (m *merger) inOrder(v int32) bool {
	around := m.around[v]
	if len(around) < 3 {
		return true
	}
	falls, previous := 0, m.second(around[len(around)-1])
	for _, h := range around {
		next := m.second(h)
		if compareDirections(m.Points[v], previous, next) >= 0 {
			falls++
		}
		previous = next
	}
	return falls == 1
}
