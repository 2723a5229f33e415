package layout

import "context"

const (
	leafSize = 12
	// A cell acts as one charge on a leaf if their radii sum to less than this share of their distance.
	opening = 0.8
)

// A tree sums the repulsion of all nodes on each other. It halves the plane again
// and again, and for each leaf lists once the charges and cells that act on it.
type tree struct {
	bodies []body
	cells  []cell // each followed by those inside it
	result []field
}

type source struct {
	at     point
	charge float64
}

type body struct {
	source
	node int32
}

type cell struct {
	source
	radius      float64
	first, last int32 // its bodies
	next        int32 // the first cell that is not inside it
}

// A field is the push on a unit charge, and a bound on how fast that changes as it moves.
type field struct {
	push      point
	stiffness float64
}

func newTree(charge []float64) *tree {
	t := &tree{bodies: make([]body, len(charge)), result: make([]field, len(charge))}
	for v, q := range charge {
		t.bodies[v] = body{source{charge: q}, int32(v)}
	}
	return t
}

// fields returns the field at each node. A charge q at distance d adds
// (1 + near/d²) q/d, whose second term keeps nodes from overlapping. The next call reuses the slice.
func (t *tree) fields(ctx context.Context, places []point, near float64, workers int) ([]field, error) {
	for i := range t.bodies {
		t.bodies[i].at = places[t.bodies[i].node]
	}
	t.cells = t.cells[:0]
	t.split(0, int32(len(t.bodies)))
	return t.result, inStretches(ctx, len(t.cells), workers, func(from, to int) {
		acting := make([]source, 0, 64)
		for i := from; i < to; i++ {
			if leaf := t.cells[i]; leaf.next == int32(i+1) {
				acting = t.gather(acting[:0], leaf)
				for _, b := range t.bodies[leaf.first:leaf.last] {
					t.result[b.node] = fieldAt(b.at, acting, near)
				}
			}
		}
	})
}

func fieldAt(at point, sources []source, near float64) field {
	var x, y, stiffness float64
	for _, s := range sources {
		dx, dy := at.X-s.at.X, at.Y-s.at.Y
		if square := dx*dx + dy*dy; square > 0 {
			inverse := 1 / square
			far := s.charge * inverse
			extra := far * near * inverse
			x, y, stiffness = x+(far+extra)*dx, y+(far+extra)*dy, stiffness+far+3*extra
		}
	}
	return field{point{X: x, Y: y}, stiffness}
}

// gather appends the sources that act on a leaf.
func (t *tree) gather(acting []source, leaf cell) []source {
	for i := int32(0); i < int32(len(t.cells)); {
		c := &t.cells[i]
		d, reach := c.at.Sub(leaf.at), (c.radius+leaf.radius)/opening
		switch {
		case d.Dot(d) > reach*reach:
			acting, i = append(acting, c.source), c.next
			continue
		case c.next == i+1:
			for _, b := range t.bodies[c.first:c.last] {
				acting = append(acting, b.source)
			}
		}
		i++
	}
	return acting
}

// split makes the cell of some bodies, and those inside it.
func (t *tree) split(first, last int32) {
	bodies := t.bodies[first:last]
	around := box{bodies[0].at, bodies[0].at}
	c := cell{first: first, last: last}
	for _, b := range bodies {
		c.at, c.charge = c.at.Add(b.at.Scale(b.charge)), c.charge+b.charge
		around.include(b.at)
	}
	size := around.size()
	c.at, c.radius = c.at.Scale(1/c.charge), norm(size)/2
	place := len(t.cells)
	t.cells = append(t.cells, c)
	if len(bodies) > leafSize {
		across := point{X: 1}
		if size.Y > size.X {
			across = point{Y: 1}
		}
		middle, before := around.low.Add(around.high).Dot(across)/2, int32(0)
		for i, b := range bodies {
			if b.at.Dot(across) < middle {
				bodies[i], bodies[before] = bodies[before], b
				before++
			}
		}
		if before == 0 || first+before == last { // they lie at one point
			before = (last - first) / 2
		}
		t.split(first, first+before)
		t.split(first+before, last)
	}
	t.cells[place].next = int32(len(t.cells))
}
