// Package bondswitch makes periodic planar networks by melting and annealing a
// lattice, one bond at a time.
//
// The method is that of Bailey, Ormrod Morley and Wilson, "Simplified
// computational model for generating biological networks", RSC Advances, 2020.
// A trial moves the end of an edge, relaxes the nodes nearby in a Keating
// [Potential], and is kept or undone by the Metropolis rule. It takes the same
// time in a network of any size.
package bondswitch

import "example.org/plexus/model"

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
	// The start is a Lattice thinned to MeanDegree, which then has about this many Rings.
	Rings      int
	Lattice    string
	MeanDegree float64
	// From, if set, names the network that is passed as [model.Run.From] in their place.
	From string

	// Move is [Mix] or [Switch].
	Move string
	// KBond and KAngle are the force constants of the [Potential].
	KBond, KAngle float64
	// FixedAngle keeps the lattice's angle as the ideal at every degree.
	FixedAngle bool

	// The limits on degrees and ring sizes, which are inclusive.
	MinDegree, MaxDegree int
	MinRing, MaxRing     int
	// MinBond is the least length of an edge. It prevents knots; 0 is the paper's model.
	MinBond float64

	// The melt is MeltSteps trials at MeltTemperature.
	MeltSteps       int
	MeltTemperature float64
	// The cooling goes from TStart to TEnd by TStep decades, with Steps trials at each temperature.
	TStart, TEnd, TStep float64
	Steps               int

	// Targets are the statistics to steer to, each as NAME=VALUE.
	Targets []string
}

// Model is the bond-switching model.
var Model = model.Define(model.Definition[Params]{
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
