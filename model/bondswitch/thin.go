package bondswitch

import (
	"math"
	"slices"

	"example.org/plexus/model"
)

// thin makes the starting network from a whole lattice. Very stiff or soft angles
// would trap the edges that have to move, so it works in a potential of its own.
func (a *annealer) thin(rings int) error {
	wanted, neutral := a.Params, a.Params
	neutral.KBond, neutral.KAngle, neutral.FixedAngle, neutral.MinBond = 1, 1, false, max(a.MinBond, defaultMinBond)
	a.system = newSystem(neutral, a.mesh, a.source)
	if err := a.removeRings(len(a.size) - rings); err != nil {
		return err
	}
	if err := a.arrangeDegrees(); err != nil {
		return err
	}
	a.system = newSystem(wanted, a.mesh, a.source)
	return a.settle()
}

// removeRings removes edges at random until no surplus is left, and the network is
// within its limits. Narrow limits jam that, as when the last nodes with an edge to
// spare are not neighbours; they are then stirred, and heated if that is slow to help.
func (a *annealer) removeRings(surplus int) error {
	least, wasted, patience := math.MaxInt, 0, 100*len(a.nodes)+50_000
	for {
		removed, err := a.removeEdges(surplus)
		if err != nil {
			return err
		}
		surplus -= removed
		a.findRings()
		a.recount()
		left := surplus + a.beyondLimits()
		if left == 0 {
			return nil
		}
		if left < least {
			least, wasted = left, 0
		}
		if wasted > patience {
			return model.Invalid("mean-degree", "the %s lattice could not be thinned to %g within degrees %d to %d and ring sizes %d to %d; "+
				"widen those limits, or use more rings", a.Lattice, a.MeanDegree, a.MinDegree, a.MaxDegree, a.MinRing, a.MaxRing)
		}
		trials, temperature := len(a.nodes)/4+1, warm
		if wasted > patience/32 {
			temperature *= 30
		}
		if removed, err = a.stir(trials, temperature, surplus); err != nil {
			return err
		}
		surplus, wasted = surplus-removed, wasted+trials
	}
}

// stir passes spare edges from node to node by mix moves, and removes up to limit of
// them where two meet. Where no such move is legal, it makes switches nearby.
func (a *annealer) stir(trials int, temperature float64, limit int) (removed int, err error) {
	if a.MinDegree == a.MaxDegree {
		a.MaxDegree++ // for a spare edge to travel through
		defer func() { a.MaxDegree-- }()
	}
	var mobile []int32
	for v := range int32(len(a.nodes)) {
		if a.spare(v) {
			mobile = append(mobile, v)
		}
	}
	for trial := 0; trial < trials && len(mobile) > 0 && (limit == 0 || removed < limit); trial++ {
		if trial%reportEvery == 0 {
			if err := a.pause(); err != nil {
				return 0, err
			}
		}
		i := a.random.IntN(len(mobile))
		mv := a.drawAt(mobile[i], false)
		if !a.legal(&mv) {
			if mv = a.drawAt(a.drawAt(mv.b, true).b, true); a.legal(&mv) {
				a.try(&mv, temperature)
			}
		} else if fresh := !a.spare(mv.b); a.try(&mv, temperature) {
			if fresh {
				mobile = append(mobile, mv.b)
			}
			removed += bit(removed < limit && a.removeEdgeAt(mv.b))
		}
		if last := len(mobile) - 1; !a.spare(mobile[i]) {
			mobile[i], mobile = mobile[last], mobile[:last]
		}
	}
	return removed, nil
}

// removeEdgeAt removes one of a node's edges, if any can go.
func (s *system) removeEdgeAt(u int32) bool {
	for h, end := s.slots(u); h < end; h++ {
		if v := s.to(h); s.removeEdge(u, v) {
			s.nodes[u].energy, s.nodes[v].energy = s.inspect(u).energy, s.inspect(v).energy
			return true
		}
	}
	return false
}

// removeEdges removes up to limit edges in random order, starting with those of
// nodes that have too many. It leaves the rings to be numbered again.
func (a *annealer) removeEdges(limit int) (removed int, err error) {
	edges := make([][2]int32, 0, a.edges())
	for h := range a.halfEdges {
		if u, v := a.from(h), a.to(h); u < v && a.spare(u) && a.spare(v) {
			edges = append(edges, [2]int32{u, v})
		}
	}
	a.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	crowded := func(v int32) int { return bit(int(a.nodes[v].degree) > a.MaxDegree) }
	for ends := 2; ends >= 0; ends-- {
		for i, e := range edges {
			if removed == limit {
				return removed, nil
			}
			if crowded(e[0])+crowded(e[1]) >= ends && a.removeEdge(e[0], e[1]) {
				removed++
			}
			if i%(1<<15) == 0 {
				if err := a.pause(); err != nil {
					return 0, err
				}
			}
		}
	}
	return removed, nil
}

func (s *system) spare(v int32) bool { return int(s.nodes[v].degree) > s.MinDegree }

// removeEdge joins the rings on both sides of the edge u–v, if they make one
// polygon within the limits.
func (s *system) removeEdge(u, v int32) bool {
	h := s.find(u, v)
	if h < 0 || !s.spare(u) || !s.spare(v) {
		return false
	}
	t := s.twin[h]
	left, right := s.ring[h], s.ring[t]
	if int(s.size[left]+s.size[right]-2) > s.MaxRing {
		return false
	}
	touches := 0
	for g, n := h, s.size[left]; n > 0; g, n = s.along(g), n-1 {
		for f, end := s.slots(s.from(g)); f < end; f++ {
			touches += bit(s.ring[f] == right)
		}
	}
	if touches != 2 {
		return false
	}
	next := s.to(s.along(h))
	s.remove(h)
	s.remove(t)
	s.size[left] = s.label(s.find(v, next), left)
	return true
}

// beyondLimits sums by how much nodes and rings break the limits that a whole lattice can break.
func (s *system) beyondLimits() (excess int) {
	for _, n := range s.nodes {
		excess += max(0, int(n.degree)-s.MaxDegree)
	}
	for _, n := range s.size {
		excess += max(0, s.MinRing-int(n))
	}
	return excess
}

// arrangeDegrees steers a thinned lattice to its degree variance, if switches
// are to follow: they cannot change it.
func (a *annealer) arrangeDegrees() error {
	i := slices.IndexFunc(a.targets, func(t target) bool { return t.statistic == degreeVariance })
	if i < 0 || a.Move != Switch {
		return nil
	}
	a.steer = newSteering(a.system, a.targets[i:i+1])
	for trial := 0; trial < landingRounds*a.landingTrials() && !a.steer.reached(); trial++ {
		mv, ok := a.draw(false)
		if !ok {
			break
		}
		if a.try(&mv, warm); trial%reportEvery == 0 {
			if err := a.pause(); err != nil {
				return err
			}
		}
	}
	if missed := a.steer.missed(); missed != nil {
		return &UnreachableError{Missed: missed}
	}
	return nil
}
