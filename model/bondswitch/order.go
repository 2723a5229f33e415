package bondswitch

import "math"

// An order follows lattice_order through a steered run. Targets such as many
// hexagons favour crystals, and in a small box one grain then takes over. So a
// move may not raise the order past a ceiling, which leaves several grains.
type order struct {
	ceiling float64
	full    float64   // the modulus of a sum if all edges agree
	sums    harmonics // over all half-edges
	atNode  [][4]int32
	next    [][4]int32 // for the nodes of the patch
}

// harmonics holds the real and imaginary parts of Σ exp(4iθ) and Σ exp(6iθ). They
// are whole numbers of 1/orderUnit, so that a resumed run recounts them exactly.
type harmonics [4]int64

const (
	orderUnit = 1 << 20
	// The ceilings during the trials, and in the final relaxation, which aligns edges a little more.
	trialOrder, finalOrder = 0.09, 0.1195
)

func (h *harmonics) add(node [4]int32, sign int64) {
	for i, x := range node {
		h[i] += sign * int64(x)
	}
}

// of returns the lattice order that some sums stand for.
func (o *order) of(h harmonics) float64 {
	square := func(i int) float64 { return float64(float64(h[i]) * float64(h[i])) }
	return math.Sqrt(max(square(0)+square(1), square(2)+square(3))) / o.full
}

func newOrder(s *system) *order {
	o := &order{ceiling: trialOrder, full: 2 * float64(s.edges()) * orderUnit, atNode: make([][4]int32, len(s.nodes))}
	for v := range o.atNode {
		o.atNode[v] = s.directions(int32(v))
		o.sums.add(o.atNode[v], 1)
	}
	return o
}

// directions returns a node's part of the harmonics.
func (s *system) directions(v int32) [4]int32 {
	var four, six complex128
	first, end := s.slots(v)
	for _, t := range s.twin[first:end] {
		d := s.between(s.nodes[v].position, s.nodes[s.from(t)].position)
		scale := 1 / d.Dot(d)
		two := complex((d.X*d.X-d.Y*d.Y)*scale, 2*d.X*d.Y*scale)
		four += two * two
		six += two * two * two
	}
	return [4]int32{int32(real(four) * orderUnit), int32(imag(four) * orderUnit), int32(real(six) * orderUnit), int32(imag(six) * orderUnit)}
}

// admit takes in the patch as it now lies, unless that raises the order past the ceiling.
func (o *order) admit(s *system) bool {
	patch, sums := s.patch.sorted, o.sums
	o.next = resize(o.next, len(patch))
	for i, v := range patch {
		if v >= 0 {
			o.next[i] = s.directions(v)
			sums.add(o.next[i], 1)
			sums.add(o.atNode[v], -1)
		}
	}
	if o.of(sums) > max(o.ceiling, o.of(o.sums)) {
		return false
	}
	o.sums = sums
	for i, v := range patch {
		if v >= 0 {
			o.atNode[v] = o.next[i]
		}
	}
	return true
}
