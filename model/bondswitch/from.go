package bondswitch

import (
	"math"
	"slices"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/model"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// adopt makes a mesh of the starting network, counts its rings, and completes the parameters to suit it.
func (a *annealer) adopt(p *Params) (*mesh, int, error) {
	net, name := a.run.From, p.From
	source, err := parallel.Await(a.ctx, func() (*planar.Map, error) { return tiling(net, name) })
	if err != nil {
		return nil, 0, err
	}
	if dropped := len(net.Map.Points) - len(source.Points); dropped > 0 {
		a.note("left out %d nodes of %s that are on no ring", dropped, p.From)
	}
	degrees, sizes := make([]int, len(source.Points)), make([]int, source.Rings())
	for v := range degrees {
		degrees[v] = source.Degree(int32(v))
	}
	for r := range sizes {
		sizes[r] = source.RingSize(int32(r))
	}
	p.MeanDegree = 2 * float64(len(source.Edges)) / float64(len(source.Points))
	if err := p.admit(degrees, sizes); err != nil {
		return nil, 0, err
	}

	if err := checkMemory(len(degrees), int(math.Ceil(p.MeanDegree)), p.MaxDegree); err != nil {
		return nil, 0, model.Invalid("from", "%w", err)
	}
	if p.Rings != defaults().Rings && p.Rings != len(sizes) {
		a.note("rings is not used, since %s brings its own %d", p.From, len(sizes))
	}

	box := source.Box
	if scale := math.Sqrt(areaPerNode(p.MeanDegree) * float64(len(degrees)) / box.X / box.Y); scale < 0.75 || scale > 1.0/0.75 {
		box = box.Scale(scale)
		a.note("scaled %s by %.4g, since the model's edges are about 1 long", p.From, scale)
	}
	m := newMesh(box, len(degrees), p.MaxDegree)
	slot := make([]int32, 2*len(source.Edges))
	for v, at := range source.Points {
		m.nodes[v] = node{position: positionAt(at.X/source.Box.X, at.Y/source.Box.Y), degree: int32(degrees[v])}
		for i, h := range source.Around(int32(v)) {
			slot[h] = int32(v<<m.shift + i)
		}
	}
	for e := range source.Edges {
		m.link(slot[2*e], slot[2*e+1])
	}
	m.findRings()
	return m, len(sizes), nil
}

// admit widens the default limits to hold a network's degrees and ring sizes,
// and refuses limits that it breaks.
func (p *Params) admit(degrees, sizes []int) error {
	maxDegree, maxRing := slices.Max(degrees), slices.Max(sizes)
	if maxDegree > degreeLimit || maxRing > ringLimit {
		return model.Invalid("from", "%s has a node of degree %d and a ring of %d edges; the model allows at most %d and %d",
			p.From, maxDegree, maxRing, degreeLimit, ringLimit)
	}
	p.suit(len(sizes), max(maxDegree, latticeFor(p.MeanDegree).maxDegree), max(maxRing, defaultMaxRing))
	switch minDegree, minRing := slices.Min(degrees), slices.Min(sizes); {
	case minDegree < p.MinDegree:
		return model.Invalid("min-degree", "%s has a node of degree %d; lower the limit to that", p.From, minDegree)
	case maxDegree > p.MaxDegree:
		return model.Invalid("max-degree", "%s has a node of degree %d; raise the limit to that", p.From, maxDegree)
	case minRing < p.MinRing:
		return model.Invalid("min-ring", "%s has a ring of %d edges; lower the limit to that", p.From, minRing)
	case maxRing > p.MaxRing:
		return model.Invalid("max-ring", "%s has a ring of %d edges; raise the limit to that", p.From, maxRing)
	case len(degrees)<<slotBits(p.MaxDegree) > maxSlots:
		return model.Invalid("from", "%s would not fit in memory with a max-degree of %d", p.From, p.MaxDegree)
	}
	return nil
}

// tiling returns the part of a network that bounds its rings, with straight
// edges, if that tiles a periodic box.
func tiling(net *network.Network, name string) (*planar.Map, error) {
	m := net.Map
	if m == nil || !m.Periodic() {
		return nil, model.Invalid("from", "%s is not a periodic planar network; give it positions and a box with plexus convert", name)
	}
	index := make([]int32, len(m.Points))
	var edges []planar.Edge
	pairs := make(map[[2]int32]bool, len(m.Edges))
	for i, e := range m.Edges {
		h := planar.Forward(int32(i))
		left, right, d := m.RingOf(h), m.RingOf(h.Twin()), m.Vector(h)
		pair := [2]int32{min(e.U, e.V), max(e.U, e.V)}
		switch {
		case left == planar.NoRing && right == planar.NoRing:
			continue
		case left == planar.NoRing || right == planar.NoRing:
			return nil, model.Invalid("from", "the rings of %s do not tile its box: the edge %s–%s has one on a single side; "+
				"remove islands, and check the box", name, net.Name(e.U), net.Name(e.V))
		case pairs[pair] || e.U == e.V || max(math.Abs(d.X)/m.Box.X, math.Abs(d.Y)/m.Box.Y) > 0.499:
			return nil, model.Invalid("from", "the edge %s–%s of %s is a loop, is doubled, or spans half the box; start from a larger network without such edges",
				net.Name(e.U), net.Name(e.V), name)
		}
		pairs[pair], index[e.U], index[e.V] = true, 1, 1
		edges = append(edges, e)
	}
	if edges == nil {
		return nil, model.Invalid("from", "%s has no rings", name)
	}
	var points []planar.Point
	for v, used := range index {
		if index[v] = int32(len(points)); used == 1 {
			points = append(points, m.Points[v])
		}
	}
	for i, e := range edges {
		edges[i].U, edges[i].V = index[e.U], index[e.V]
	}
	straight, err := planar.New(planar.Drawing{Points: points, Edges: edges, Box: m.Box})
	if err != nil {
		return nil, model.Invalid("from", "with its edges made straight, %s is not planar: %w", name, err)
	}
	return straight, nil
}
