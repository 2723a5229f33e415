// Package bondswitch makes periodic planar networks by melting and annealing a
// lattice, one bond at a time.
//
// The method is that of Bailey, Ormrod Morley and Wilson, "Simplified
// computational model for generating biological networks", RSC Advances, 2020.
// A trial moves the end of an edge, relaxes the nodes nearby in a Keating
// [Potential], and is kept or undone by the Metropolis rule. It takes the same
// time in a network of any size.
package bondswitch

import (
	"math"
	"strings"

	"example.org/plexus/model"
)

// The moves.
const (
	Mix    = "mix"    // one end of an edge slides to the next node, so degrees change
	Switch = "switch" // Wooten, Winer and Weaire's exchange, which keeps degrees
)

// The lattices.
const (
	Honeycomb  = "honeycomb"
	Square     = "square"
	Triangular = "triangular"
)

// Params are the model's parameters. Start from Model.Defaults, where the
// numbers that follow from others are [model.Auto].
type Params struct {
	Rings      int
	Lattice    string
	MeanDegree float64
	From       string // names the network that is passed as [model.Run.From]

	Move          string
	KBond, KAngle float64
	FixedAngle    bool

	MinDegree, MaxDegree int
	MinRing, MaxRing     int
	MinBond              float64

	MeltSteps           int
	MeltTemperature     float64
	TStart, TEnd, TStep float64
	Steps               int

	Targets []string // each NAME=VALUE
}

// Model is the bond-switching model.
var Model = model.Define(model.Definition[Params]{
	Info: model.Info{
		Name:    "bondswitch",
		Summary: "A periodic planar network, melted and annealed by switching bonds",
		Help: `Starts from a lattice and moves one bond at a time, relaxing the nodes nearby
and keeping the move by the Metropolis rule. The defaults are the paper's
protocol: a melt, then cooling from T = 10000 to 0.01.

--target steers the run to given statistics. The presets steer it to the
biological networks in the paper's Table 1.`,
		Example: `plexus generate bondswitch -o network.svg
plexus generate bondswitch --preset wang -o collagen.json
plexus generate bondswitch --move switch --target ring_size_variance=1.2 -o cells.png
plexus generate bondswitch --rings 100000 --checkpoint run.ckpt -o large.json`,
		Cite: "Bailey, Ormrod Morley and Wilson, Simplified computational model for generating " +
			"biological networks, RSC Advances, 2020",
		Presets: presets(), Planar: true, Resumable: true,
	},
	Defaults: defaults,
	Declare:  declare,
	Complete: complete,
	Build:    build,
})

const (
	maxRings       = 10_000_000
	maxSlots       = 1 << 28 // half-edge slots; a run with this many needs about 8 GB
	degreeLimit    = 31
	ringLimit      = 1000
	maxSteps       = 1 << 40
	defaultMaxRing = 19
	defaultMinBond = 0.25
	maxStages      = 100_000
)

func defaults() Params {
	return Params{
		Rings: 400, MeanDegree: model.Auto, Move: Mix, KBond: 1, KAngle: 1,
		MinDegree: 2, MaxDegree: model.Auto, MinRing: 3, MaxRing: model.Auto, MinBond: defaultMinBond,
		MeltSteps: model.Auto, MeltTemperature: 1e4, TStart: model.Auto, TEnd: model.Auto, TStep: 0.2, Steps: model.Auto,
	}
}

func declare(p *Params) []model.Parameter {
	return []model.Parameter{
		model.Integer(&p.Rings, "rings", 4, maxRings, "rings in the finished network, or the nearest count that fits a roughly square box"),
		model.Choice(&p.Lattice, "lattice", []string{Honeycomb, Square, Triangular}, "the starting lattice").
			Or("the sparsest that has the mean degree").Inherited(),
		model.Real(&p.MeanDegree, "mean-degree", 2.5, 6, "thin the lattice at random to this mean degree").
			Or("the lattice's").Searched(2.6, 4),
		model.Text(&p.From, "from", model.KindNetwork, "start from this periodic network, with the move, potential and limits that it was made with").
			Replacing("lattice", "mean-degree"),
		model.Choice(&p.Move, "move", []string{Mix, Switch}, "mix changes degrees; switch keeps them").Searched(0, 1).Inherited(),
		model.Real(&p.KBond, "k-bond", 1e-9, 1e9, "force constant of an edge's length").Inherited(),
		model.Real(&p.KAngle, "k-angle", 0, 1e9, "force constant of an angle's cosine").SearchedLog(0.05, 5).Inherited(),
		model.Bool(&p.FixedAngle, "fixed-angle", "keep the lattice's angle as the ideal, whatever a node's degree").Inherited(),
		model.Integer(&p.MinDegree, "min-degree", 2, degreeLimit, "least degree of a node").Inherited(),
		model.Integer(&p.MaxDegree, "max-degree", 3, degreeLimit, "greatest degree of a node").
			Or("7, or 10 for the triangular lattice; wider if --from needs it").Inherited(),
		model.Integer(&p.MinRing, "min-ring", 3, ringLimit, "least size of a ring").Inherited(),
		model.Integer(&p.MaxRing, "max-ring", 3, ringLimit, "greatest size of a ring").Or("19; wider if --from needs it").Inherited(),
		model.Real(&p.MinBond, "min-bond", 0, 0.9, "prevent knots: reject a move that leaves an edge shorter than this, and keep crowded parts cool; 0 is the paper's model").Inherited(),
		model.Integer(&p.MeltSteps, "melt-steps", 0, maxSteps, "trials in the melt").Or("25 a ring"),
		model.Real(&p.MeltTemperature, "melt-temperature", 1e-30, 1e30, "temperature of the melt"),
		model.Real(&p.TStart, "t-start", 1e-30, 1e30, "first temperature of the cooling").
			Or("10000; when steering, 0.3 times the force constants"),
		model.Real(&p.TEnd, "t-end", 1e-30, 1e30, "last temperature of the cooling").
			Or("0.01; when steering, 0.05 times the force constants, or 0.1 times for switch").SearchedLog(0.01, 5),
		model.Real(&p.TStep, "t-step", 1e-6, 100, "decades between temperatures"),
		model.Integer(&p.Steps, "steps", 0, maxSteps, "trials at each temperature").Or("2.5 a ring; when steering, 10"),
		model.List(&p.Targets, "target", model.KindList, "steer to NAME=VALUE: degree_variance, ring_size_variance, "+
			"hexagon_fraction, ring_assortativity, ring_assortativity_by_edge, or "+distributionName+"=5:0.3,6:0.4,7:0.3"),
	}
}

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
