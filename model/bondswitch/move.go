package bondswitch

// A move acts on the edge a–b and on ring v, to its left or right; u is the
// ring on the other side. Along v, a's other neighbour is e and b's is f. Along
// u they are c and d. Ring x lies across a–e from v, and y across b–d from u.
//
//	 e   v   f           e   v   f          e  v  f
//	  \     /             `-._  /            \   /
//	x  a---b  y   mix    x    `b    switch     b
//	  /     \              a--' \           x  |  y
//	 c   u   d            c   u  d             a
//	                                         /   \
//	                                        c  u  d
type move struct {
	swap             bool // a switch, not a mix
	left             bool
	a, b, c, d, e, f int32
	u, v, x, y       int32 // a half-edge of each ring, until the move is made
}

// describe names the nodes and rings of the move on half-edge h.
func (m *mesh) describe(h int32, left, swap bool) move {
	t := m.twin[h]
	ae, bd := m.turn(h, left), m.turn(t, left)
	return move{
		swap: swap, left: left,
		a: m.from(h), b: m.from(t), c: m.to(m.turn(h, !left)), d: m.to(bd), e: m.to(ae), f: m.to(m.turn(t, !left)),
		u: m.side(t, left), v: m.side(h, left), x: m.side(ae, left), y: m.side(bd, left),
	}
}

// draw returns a random legal move, and false if there is none.
func (s *system) draw(swap bool) (move, bool) {
	for failures := 1; ; failures++ {
		if mv := s.drawAt(s.random.Int32N(int32(len(s.nodes))), swap); s.legal(&mv) {
			return mv, true
		}
		if failures%1024 == 0 && !s.canMove(swap) {
			return move{}, false
		}
	}
}

// drawAt returns a random move on one of a node's edges, legal or not.
func (s *system) drawAt(a int32, swap bool) move {
	h, end := s.slots(a)
	choice := s.random.Int32N(2 * (end - h))
	return s.describe(h+choice>>1, choice&1 == 0, swap)
}

func (s *system) canMove(swap bool) bool {
	for h := range s.halfEdges {
		for _, left := range [...]bool{true, false} {
			if mv := s.describe(h, left, swap); s.legal(&mv) {
				return true
			}
		}
	}
	return false
}

// legal reports whether a move keeps the limits, and leaves every ring a polygon.
func (s *system) legal(mv *move) bool {
	if !mv.swap && (int(s.nodes[mv.a].degree) <= s.MinDegree || int(s.nodes[mv.b].degree) >= s.MaxDegree) {
		return false
	}
	u, v, x, y := s.ring[mv.u], s.ring[mv.v], s.ring[mv.x], s.ring[mv.y]
	if mv.c == mv.d || mv.e == mv.f || u == v || x == v || s.find(mv.b, mv.e) >= 0 {
		return false
	}
	resize := func(shrinks, grows int32) bool {
		return int(s.size[shrinks]) > s.MinRing && int(s.size[grows]) < s.MaxRing
	}
	if !mv.swap {
		// If b has degree 2, v loses no neighbour. NetMC refuses that move all the
		// same, which among triangles would trap every spare side for good.
		keeps := s.MeanDegree > 4 && s.nodes[mv.b].degree == 2
		return resize(v, x) && (keeps || s.markNeighbours(mv.v) > 3) && (s.markNeighbours(mv.u) > 3 || !s.marked.has(x))
	}
	switch {
	case x == y || y == u || s.find(mv.a, mv.d) >= 0:
		return false
	case x == u: // a has degree 2, and passes from one edge of b to another
		return y != v && resize(v, y)
	case y == v:
		return resize(u, x)
	}
	s.markNeighbours(mv.x)
	return resize(v, x) && resize(u, y) && !s.marked.has(y)
}

// markNeighbours marks and counts the distinct rings that border h's ring.
func (s *system) markNeighbours(h int32) (count int) {
	s.marked.clear()
	for range s.size[s.ring[h]] {
		if s.marked.add(s.ring[s.twin[h]]) {
			count++
		}
		h = s.along(h)
	}
	return count
}

// slide moves a's next edge to the left or right of a–b over to b.
func (m *mesh) slide(a, b int32, left bool) {
	h := m.find(a, b)
	ae, slot := m.turn(h, left), m.twin[h]
	v, x := m.side(h, left), m.ring[m.side(ae, left)]
	m.size[m.ring[v]]--
	m.size[x]++
	m.ring[v] = x
	if !left {
		slot++
	}
	m.insert(b, slot, m.twin[ae], m.ring[ae])
	m.remove(ae)
}

// A journal holds what a move overwrites.
type journal struct {
	ends [2]struct {
		node, degree int32
		twin, ring   [degreeLimit + 1]int32
	}
	rings, sizes [4]int32
}

// make changes the edges, and notes how to undo that.
func (m *mesh) make(mv *move, j *journal) {
	for i, v := range [...]int32{mv.a, mv.b} {
		first, end := m.slots(v)
		saved := &j.ends[i]
		saved.node, saved.degree = v, end-first
		copy(saved.twin[:], m.twin[first:end])
		copy(saved.ring[:], m.ring[first:end])
	}
	for i, h := range [...]int32{mv.u, mv.v, mv.x, mv.y} {
		j.rings[i], j.sizes[i] = m.ring[h], m.size[m.ring[h]]
	}
	m.slide(mv.a, mv.b, mv.left)
	if mv.swap {
		m.slide(mv.b, mv.a, mv.left)
	}
}

func (m *mesh) undo(j *journal) {
	for i := range j.ends {
		saved := &j.ends[i]
		m.nodes[saved.node].degree = saved.degree
		first, _ := m.slots(saved.node)
		for k := range saved.degree {
			m.link(first+k, saved.twin[k])
			m.ring[first+k] = saved.ring[k]
		}
	}
	for i, ring := range j.rings {
		m.size[ring] = j.sizes[i]
	}
}

// pinched reports whether the ends of some edge of h's ring share more than two rings.
func (s *system) pinched(h int32) bool {
	for range s.size[s.ring[h]] {
		s.marked.clear()
		for g, end := s.slots(s.from(h)); g < end; g++ {
			s.marked.add(s.ring[g])
		}
		shared := 0
		for g, end := s.slots(s.to(h)); g < end; g++ {
			if s.marked.has(s.ring[g]) {
				shared++
			}
		}
		if shared > 2 {
			return true
		}
		h = s.along(h)
	}
	return false
}
