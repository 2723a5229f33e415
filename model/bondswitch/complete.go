package bondswitch

import (
	"math"
	"strings"

	"example.org/plexus/model"
)

// complete leaves what depends on a starting network to [Params.suit].
func complete(p *Params) error {
	targets, err := parseTargets(p.Targets)
	if err != nil {
		return err
	}
	p.chooseTemperatures()
	if p.TEnd > p.TStart {
		return model.Invalid("t-end", "%g is above t-start, %g; a run cools, so lower the one or raise the other", p.TEnd, p.TStart)
	}
	if math.Log10(p.TStart/p.TEnd)/p.TStep > maxStages {
		return model.Invalid("t-step", "%g makes more than %d temperatures; raise it, and steps with it", p.TStep, maxStages)
	}
	if p.MaxDegree != model.Auto && p.MinDegree > p.MaxDegree {
		return model.Invalid("min-degree", "%d is above max-degree, %d", p.MinDegree, p.MaxDegree)
	}
	if p.MaxRing != model.Auto && p.MinRing > p.MaxRing {
		return model.Invalid("min-ring", "%d is above max-ring, %d", p.MinRing, p.MaxRing)
	}
	if p.From != "" {
		if p.MeanDegree != model.Auto {
			return model.Invalid("from", "a network brings its own mean degree; leave out mean-degree")
		}
		if !p.FixedAngle {
			p.Lattice = "" // all that it could give is its angle
		}
		return nil
	}
	if err := p.chooseLattice(targets); err != nil {
		return err
	}
	cells := p.cells()
	p.suit(cells.rings(p.MeanDegree), latticeNamed(p.Lattice).maxDegree, defaultMaxRing)
	if cells.nodes()<<slotBits(p.MaxDegree) > maxSlots {
		return model.Invalid("rings", "%d rings would not fit in memory with this mean-degree and max-degree; ask for fewer", p.Rings)
	}
	return p.checkLimits()
}

func (p *Params) steered() bool { return strings.TrimSpace(strings.Join(p.Targets, "")) != "" }

// chooseTemperatures fills those left to the model. A steered run spends its
// trials where the network can still change, and stops before it grows crystals,
// which switches do sooner.
func (p *Params) chooseTemperatures() {
	start, end := 1e4, 0.01
	if p.steered() {
		start, end = decades(warm*p.energyScale(), 0), decades(0.05*p.energyScale(), 0)
		if p.Move == Switch {
			end = decades(0.1*p.energyScale(), 0)
		}
	}
	if p.TStart == model.Auto {
		p.TStart = max(start, p.TEnd)
	}
	if p.TEnd == model.Auto {
		p.TEnd = min(end, p.TStart)
	}
}

// suit fills the step counts and upper limits that are left to the model.
func (p *Params) suit(rings, maxDegree, maxRing int) {
	fill := func(field *int, value int) {
		if *field == model.Auto {
			*field = value
		}
	}
	fill(&p.MeltSteps, 25*rings)
	if p.steered() {
		fill(&p.Steps, 10*rings)
	}
	fill(&p.Steps, (5*rings+1)/2)
	fill(&p.MaxDegree, maxDegree)
	fill(&p.MaxRing, maxRing)
}

// chooseLattice settles the lattice and the mean degree, each from the other.
func (p *Params) chooseLattice(targets []target) error {
	if n := meanRingSize(targets); n > 0 && p.MeanDegree == model.Auto {
		if p.MeanDegree = math.Round(1e4*euler(n)) / 1e4; p.MeanDegree < 2.5 {
			return model.Invalid("target", "the ring sizes have a mean of %.4g, and it can be at most 10", n)
		}
	}
	if p.Lattice == "" {
		p.Lattice = latticeFor(p.MeanDegree).name
	}
	degree := float64(latticeNamed(p.Lattice).degree)
	if p.MeanDegree == model.Auto {
		p.MeanDegree = degree
	}
	if p.MeanDegree > degree {
		return model.Invalid("mean-degree", "%g is above the %s lattice's %g, and thinning only lowers it; leave lattice out",
			p.MeanDegree, p.Lattice, degree)
	}
	return nil
}

// euler turns a periodic network's mean degree into its mean ring size, and
// back: 1/⟨k⟩ + 1/⟨n⟩ = ½.
func euler(mean float64) float64 { return 2 * mean / (mean - 2) }

// checkLimits refuses limits that no network of the mean degree can keep, or
// that leave it no move.
func (p *Params) checkLimits() error {
	k, n := p.MeanDegree, euler(p.MeanDegree)
	moves := p.MeltSteps > 0 || p.Steps > 0
	for _, l := range []struct {
		name, mean, advice string
		limit              int
		value, room        float64
		mustVary           bool
	}{
		{"min-degree", "degree", "lower", p.MinDegree, k, k - float64(p.MinDegree), p.Move == Mix},
		{"max-degree", "degree", "raise", p.MaxDegree, k, float64(p.MaxDegree) - k, p.Move == Mix},
		{"min-ring", "ring size", "lower", p.MinRing, n, n - float64(p.MinRing), true},
		{"max-ring", "ring size", "raise", p.MaxRing, n, float64(p.MaxRing) - n, true},
	} {
		switch {
		case l.room < -1e-9:
			return model.Invalid(l.name, "%d is impossible when the mean %s is %.4g; %s it", l.limit, l.mean, l.value, l.advice)
		case l.room > 1e-9 || !l.mustVary || !moves:
		case k == 6 && l.name == "min-ring":
			return model.Invalid("mean-degree", "a network of triangles alone has no legal move; give a mean-degree of 5 or less")
		case l.mean == "degree":
			return model.Invalid(l.name, "%d leaves no legal move, since mix changes degrees; %s it, or use move switch", l.limit, l.advice)
		default:
			return model.Invalid(l.name, "%d leaves no legal move, since every ring must then keep that size; %s it", l.limit, l.advice)
		}
	}
	return nil
}
