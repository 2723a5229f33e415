package bondswitch

import "math"

// Steering adds a cost to the Metropolis test, after Ormrod Morley and Wilson.
//
// A statistic's distance z from its goal is counted in the steps that one move
// makes it take, and the cost in units of the temperature, so the same constants
// suit every statistic, size and force constant. The cost is a spring, whose
// force is capped so that a distant goal is not rushed, plus λz. The multiplier λ
// grows while the statistic stays to one side, until it cancels whatever holds
// it there.
const (
	spring     = 0.1 // the force at one step from the goal
	maxForce   = 2
	maxLambda  = 10
	lambdaRate = 0.25 // the share of the force that λ gains in as many trials as there are rings
	// Below this temperature, in units of the force constants, the cost stops
	// falling with it, since it has the strain of a move to compete with.
	coldest = 0.05
	// A run ends when every statistic is this near, or as near as its steps allow.
	precision     = 0.003
	landingRounds = 6
)

// A term is a target's part of the cost.
type term struct {
	target
	step, tolerance float64
	value, proposed float64
	lambda          float64
	start           float64 // the value when steering began
	nearest         float64 // the value when the run as a whole was nearest
}

func newTerm(t target, nodes, rings int) term {
	step, grain := 1/float64(rings), 1/float64(rings)
	switch t.statistic {
	case degreeVariance:
		step, grain = 2/float64(nodes), 2/float64(nodes)
	case ringSizeVariance:
		step, grain = 3*step, 2*grain
	case assortativity, assortativityByEdge:
		grain /= 2
	case distributionName:
		grain *= 4 // the counts must also sum to the rings, and their sizes to twice the edges
	}
	return term{target: t, step: step, tolerance: max(precision, grain/2+1e-12)}
}

type steering struct {
	terms        []term
	nodes, rings float64
	now, next    tally
	changed      [4]int32 // the rings of the move being tried
	stiffening   float64  // multiplies the spring
	lag          float64  // the share of the way from the goals back to the start at which the springs are anchored
	least        float64  // the least distance so far
}

func newSteering(s *system, targets []target) *steering {
	st := &steering{nodes: float64(len(s.nodes)), rings: float64(len(s.size)), now: newTally(s), stiffening: 1, least: math.Inf(1)}
	st.next.copyFrom(&st.now)
	for _, t := range targets {
		st.terms = append(st.terms, newTerm(t, len(s.nodes), len(s.size)))
	}
	st.evaluate()
	st.accept()
	for i := range st.terms {
		st.terms[i].start = st.terms[i].value
	}
	return st
}

// evaluate works out the proposed values from the next tally.
func (st *steering) evaluate() {
	variance := func(squares int64, count float64) float64 {
		mean := 2 * (st.nodes + st.rings) / count
		return float64(squares)/count - mean*mean
	}
	others := st.rings
	for i := range st.terms {
		t, count := &st.terms[i], 0.0
		switch t.statistic {
		case degreeVariance:
			t.proposed = variance(st.next.degrees, st.nodes)
		case ringSizeVariance:
			t.proposed = variance(st.next.sizes, st.rings)
		case assortativity:
			t.proposed = st.next.byPair.pearson()
		case assortativityByEdge:
			t.proposed = st.next.byEdge.pearson()
		default:
			if t.size == 0 {
				count = others
			} else if int(t.size) < len(st.next.counts) {
				count = float64(st.next.counts[t.size])
			}
			if t.proposed = count / st.rings; t.statistic == distributionName {
				others -= count
			}
		}
	}
}

// before is called ahead of a move, and after follows it.
func (st *steering) before(s *system, mv *move) {
	st.changed = [...]int32{s.ring[mv.u], s.ring[mv.v], s.ring[mv.x], s.ring[mv.y]}
	st.next.copyFrom(&st.now)
	st.next.addMove(s, mv, -1, st.changed)
}

// after returns the rise in cost, in units of energy.
func (st *steering) after(s *system, mv *move, temperature float64) (rise float64) {
	st.next.addMove(s, mv, 1, st.changed)
	st.evaluate()
	for i := range st.terms {
		t := &st.terms[i]
		rise += (st.force(t, (t.value+t.proposed)/2) + t.lambda) * (t.proposed - t.value) / t.step
	}
	return rise * max(temperature, coldest*s.energyScale())
}

func (st *steering) force(t *term, value float64) float64 {
	anchor := t.goal + st.lag*(t.start-t.goal)
	return st.stiffening * max(-maxForce, min(maxForce, spring*(value-anchor)/t.step))
}

func (st *steering) accept() {
	st.now, st.next = st.next, st.now
	distance := 0.0
	for i := range st.terms {
		t := &st.terms[i]
		t.value = t.proposed
		distance += (t.value - t.goal) * (t.value - t.goal) / (t.tolerance * t.tolerance)
	}
	if distance < st.least {
		st.least = distance
		for i := range st.terms {
			st.terms[i].nearest = st.terms[i].value
		}
	}
}

// adapt comes before every trial.
func (st *steering) adapt() {
	for i := range st.terms {
		t := &st.terms[i]
		t.lambda = max(-maxLambda, min(maxLambda, t.lambda+lambdaRate*st.force(t, t.value)/st.stiffening/st.rings))
	}
}

func (st *steering) reached() bool {
	for i := range st.terms {
		if t := &st.terms[i]; math.Abs(t.value-t.goal) > t.tolerance {
			return false
		}
	}
	return true
}

// missed returns nil if there are no targets, or all are reached.
func (st *steering) missed() []Miss {
	if st == nil || st.reached() {
		return nil
	}
	var neverNear, notNow []Miss
	for _, t := range st.terms {
		if math.Abs(t.nearest-t.goal) > t.tolerance {
			neverNear = append(neverNear, Miss{t.name(), t.goal, t.nearest})
		} else if math.Abs(t.value-t.goal) > t.tolerance {
			notNow = append(notNow, Miss{t.name(), t.goal, t.value})
		}
	}
	if neverNear != nil {
		return neverNear
	}
	return notNow
}

// startSteering does nothing if there are no targets, or it has begun.
func (a *annealer) startSteering() {
	if a.steer == nil && a.targets != nil {
		a.steer = newSteering(a.system, a.targets)
		if a.MeltSteps > 0 { // without a melt, the start's order is wanted
			a.order = newOrder(a.system)
		}
	}
}

// lead eases the springs' anchors to the goals over the first three quarters of
// the cooling. A goal such as a low degree variance leaves few moves open, and
// would freeze the melt if it were met at once.
func (a *annealer) lead() {
	left := max(0, 1-float64(a.Trials-int64(a.MeltSteps))/(0.75*float64(a.total-int64(a.MeltSteps))))
	a.steer.lag = left * left
}

func (a *annealer) landingTrials() int { return 40*len(a.size) + 10_000 }

// land goes on until the targets are reached, and then relaxes the whole network.
// Its first round stays at the last temperature, with an ever stiffer spring.
// Each later round first warms the network, to free the defects that are trapped.
func (a *annealer) land() error {
	if a.startSteering(); a.steer == nil {
		return nil
	}
	round := int64(a.landingTrials())
	for a.StageTrials < landingRounds*round {
		share := float64(a.StageTrials%round) / float64(round)
		temperature := a.TEnd
		if a.StageTrials >= round {
			temperature = max(a.TEnd, warm*a.energyScale()*min(1, 3.2-4*share))
		}
		if temperature == a.TEnd && a.steer.reached() {
			break
		}
		if share == 0 && a.StageTrials > 0 {
			for i := range a.steer.terms {
				a.steer.terms[i].lambda = 0
			}
		}
		if a.StageTrials >= landingRounds/2*round {
			a.order = nil // the targets may need a crystal
		}
		a.steer.lag, a.steer.stiffening = 0, math.Exp2(7*max(0, 2*share-1))
		if err := a.step(temperature); err != nil {
			return err
		}
	}
	if a.order != nil {
		a.order.ceiling = finalOrder
	}
	err := a.settle()
	if o := newOrder(a.system); a.MeltSteps > 0 && o.of(o.sums) > 0.12 {
		a.note("the network is partly a crystal, with a lattice_order of %.2f; more rings leave room for several grains", o.of(o.sums))
	}
	return err
}
