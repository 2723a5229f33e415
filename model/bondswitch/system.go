package bondswitch

import (
	"math"
	"math/rand/v2"

	"example.org/plexus/planar"
)

const (
	radius         = 5    // a trial relaxes the nodes within this many edges of the move
	tolerance      = 2e-6 // in units of the force constants
	firstTolerance = 1e-2 // for the nodes next to the move, which are relaxed first
)

// warm is a temperature, in units of the force constants, at which a network
// changes freely but ties no knots.
const warm = 0.3

// A knot starts where a hot run has crowded nodes so that any relaxation there
// ends with edges crossed or too short. Every move nearby then fails, and the
// knot outlasts the cooling. So if MinBond is set, a patch that is near that
// state takes the Metropolis test as if it were no more than warm.
const (
	crowdedMargin = 0.25 // an edge is this near to MinBond
	crowdedCosine = 0.94 // or an angle is under 20°
)

// A limit is the most that the energy may rise in a trial, and in one that ends crowded.
type limit struct{ rise, crowded float64 }

func (s *system) limit(rise, temperature float64) limit {
	if s.MinBond == 0 {
		return limit{rise, rise}
	}
	return limit{rise, min(rise, rise*warm*s.energyScale()/temperature)}
}

// A system is a mesh with its energy, and the room in which trials are made.
type system struct {
	Params
	*mesh
	source *rand.PCG
	random *rand.Rand
	energy float64
	ideal  [degreeLimit + 1]float64 // the cosine of the unstrained angle, by degree
	short  map[int32]bool           // the nodes that have had an edge under MinBond from the start
	steer  *steering                // nil unless the trials are steered
	order  *order                   // nil unless lattice order is held down

	patch     patch
	minimiser minimiser
	journal   journal
	moved     []displaced
	energies  []float64 // of the patch's nodes, before they are stored
	corners   []planar.Point
	marked    marks // of rings
}

// displaced records where a node was.
type displaced struct {
	node int32
	position
}

func newSystem(p Params, m *mesh, source *rand.PCG) *system {
	s := &system{Params: p, mesh: m, source: source, random: rand.New(source)}
	s.marked.stamps = make([]uint32, len(m.size))
	s.patch.bond, s.patch.angle = float32(p.KBond/s.stiffness()), float32(p.KAngle/s.stiffness())
	potential := p.potential(m)
	for degree := 1; degree <= degreeLimit; degree++ {
		s.ideal[degree] = potential.idealCosine(degree)
	}
	s.recount()
	return s
}

// potential takes the fixed angle from the mean degree, if a starting network has no lattice.
func (p *Params) potential(m *mesh) Potential {
	potential := Potential{KBond: p.KBond, KAngle: p.KAngle}
	if p.FixedAngle && p.Lattice != "" {
		potential.FixedDegree = latticeNamed(p.Lattice).degree
	} else if p.FixedAngle {
		potential.FixedDegree = max(3, int(math.Round(2*float64(m.edges())/float64(len(m.nodes)))))
	}
	return potential
}

// stiffness is the unit of energy in a patch.
func (p *Params) stiffness() float64 { return max(p.KBond, p.KAngle) }

// energyScale is the order of the energy of one defect.
func (p *Params) energyScale() float64 { return max(math.Sqrt(p.KBond*p.KAngle), p.stiffness()/100) }

// softness is the energy scale in a patch's units. Tolerances are relative to it.
func (p *Params) softness() float32 { return float32(p.energyScale() / p.stiffness()) }

// recount works out every node's energy.
func (s *system) recount() {
	s.energy, s.short = 0, map[int32]bool{}
	for v := range int32(len(s.nodes)) {
		found := s.inspect(v)
		s.nodes[v].energy = found.energy
		s.energy += found.energy
		if found.shortest < s.MinBond {
			s.short[v] = true
		}
	}
}

// threshold draws the greatest rise in cost, over the temperature, that the
// Metropolis rule will accept. Knowing it first lets a hopeless trial end early.
func (s *system) threshold() float64 { return -math.Log(1 - s.random.Float64()) }

// try makes a move, and keeps it if it passes the Metropolis test and leaves a
// valid tiling. Otherwise it restores the system exactly.
func (s *system) try(mv *move, temperature float64) bool {
	allowance := s.threshold() * temperature
	if s.steer != nil {
		s.steer.adapt()
		s.steer.before(s, mv)
	}
	s.make(mv, &s.journal)
	if s.steer != nil {
		allowance -= s.steer.after(s, mv, temperature)
	}
	if s.polygonal(mv) && s.relaxMove(mv, s.limit(allowance, temperature)) {
		if s.steer != nil {
			s.steer.accept()
		}
		return true
	}
	s.undo(&s.journal)
	return false
}

// polygonal is the test of the rings that follows a mix.
func (s *system) polygonal(mv *move) bool {
	return mv.swap || !s.pinched(s.side(s.find(mv.b, mv.a), mv.left)) && !s.pinched(s.side(s.find(mv.e, mv.b), mv.left))
}

// relaxMove relaxes the nodes around a move. It puts them back and returns
// false if the energy rises past the limit, or the tiling is not valid.
func (s *system) relaxMove(mv *move, l limit) bool {
	s.moved = s.moved[:0]
	s.firstGuess(mv)
	return s.relax(mv.a, mv.b, radius, l)
}

// firstGuess relaxes the ends of the move's edge and their neighbours, roughly.
func (s *system) firstGuess(mv *move) {
	s.gather(mv.a, mv.b, 1)
	s.minimiser.minimise(&s.patch, unlimited(firstTolerance*s.softness()))
	s.displace()
}

// relax is [system.relaxMove] for the nodes within radius edges of a–b, less the first guess.
func (s *system) relax(a, b int32, radius int, l limit) bool {
	before := s.gather(a, b, radius)
	ceiling := func(rise float64) float32 { return float32(min((before+rise)/s.stiffness(), math.MaxFloat32)) }
	g := goal{tolerance: tolerance * s.softness(), softness: s.softness(), ceiling: ceiling(l.rise)}
	if len(s.short) == 0 && s.KAngle <= 2*s.KBond { // between stiff angles, a short edge may yet open again
		g.minBond, g.crowdedBond, g.crowdedCeiling = float32(s.MinBond), float32(s.MinBond+crowdedMargin), ceiling(l.crowded)
	}
	if _, ok := s.minimiser.minimise(&s.patch, g); ok {
		s.displace()
		if s.commit(l.crowded) {
			return true
		}
	}
	for i := len(s.moved) - 1; i >= 0; i-- {
		s.nodes[s.moved[i].node].position = s.moved[i].position
	}
	return false
}

// displace moves the patch's free nodes to where the minimiser left them.
func (s *system) displace() {
	perX, perY := 1/s.unit.X, 1/s.unit.Y
	for i, v := range s.patch.sorted[:s.patch.free] {
		n := &s.nodes[v]
		dx, dy := pairAt(s.minimiser.x, int32(lanes+i))
		s.moved = append(s.moved, displaced{v, n.position})
		n.x += int32(int64(float64(dx) * perX))
		n.y += int32(int64(float64(dy) * perY))
	}
}

// commit stores the energies of the patch's nodes, if the tiling is valid and
// the energy of a crowded patch rises by no more than given.
func (s *system) commit(crowdedRise float64) bool {
	p := &s.patch
	s.energies = resize(s.energies, len(p.sorted))
	rise, crowded := 0.0, false
	for i, v := range p.sorted {
		if v < 0 {
			continue
		}
		found := s.inspect(v)
		if !found.ordered || found.shortest < s.MinBond && !s.short[v] {
			return false
		}
		crowded = crowded || found.shortest < s.MinBond+crowdedMargin || found.sharpest > crowdedCosine
		s.energies[i] = found.energy
		rise += found.energy - s.nodes[v].energy
	}
	if crowded && rise > crowdedRise || !s.embedded() || s.order != nil && !s.order.admit(s) {
		return false
	}
	s.energy += rise
	for i, v := range p.sorted {
		if v < 0 {
			continue
		}
		s.nodes[v].energy = s.energies[i]
		if len(s.short) > 0 && s.short[v] && s.inspect(v).shortest >= s.MinBond {
			delete(s.short, v)
		}
	}
	return true
}
