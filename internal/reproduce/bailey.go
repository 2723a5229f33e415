package reproduce

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.org/plexus/measure"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/network"
	"example.org/plexus/planar"
	"example.org/plexus/sweep"
)

// The landscape's axes, which the paper calls μ₂(k) and r.
const (
	variance      = "degree_variance"
	assortativity = "ring_assortativity"
)

// sameR is how far apart two values of r may be and count as the same: an eighth of the paper's range.
const sameR = 0.05

func judgeBailey(ctx context.Context, r *Result) ([]Claim, error) {
	cooling, degrees, heating := r.Experiment("final-temperature"), r.Experiment("max-degree"), r.Experiment("fixed-temperature")
	hot, cold := cooling.At("100"), cooling.At("0.01")
	landscape := slices.Concat(r.Experiment("force-constants").Runs, cooling.Runs, degrees.Runs, heating.Runs)
	open, err := openRings(ctx, r.Experiment("large"))
	return []Claim{
		assortativityRange(landscape),
		varianceRange(landscape, r.Experiment("large").Runs),
		spansTable1(landscape),
		fewLikeExperiments(landscape),
		moves("cooling-narrows", "Cooling further narrows the degree distribution", "from T = 100 to 0.01, μ₂(k)", -1, hot, cold, final(variance)),
		steadyAssortativity(hot, cold),
		moves("cooling-convex", "Rings become more convex on cooling", "the share of convex rings", +1, hot, cold, final("convex_fraction")),
		moves("cooling-demixes", "Similar rings cluster together on cooling", "the largest cluster of rings of one size", +1, hot, cold, largest("largest_cluster_by_ring_size")),
		bothRise("max-degree", "A higher maximum degree raises μ₂(k) and r", "from 4 to 10", degrees.At("4"), degrees.At("10")),
		randomLimit(degrees.At("4")),
		bothRise("fixed-temperature", "A higher fixed temperature raises μ₂(k) and r", "from T = 0.05 to 10", heating.At("0.05"), heating.At("10")),
		changesSign(heating.At("0.05"), heating.At("10")),
		moves("fixed-angle", "Fixing the ideal angle demixes the nodes", "once it is fixed, the largest cluster of nodes of one degree other than 3", +1,
			cold, r.Experiment("fixed-angle").Runs, largest("largest_cluster_by_degree", 3)),
		freerThanSwitching(r.Experiment("switch").Runs, cold),
		open,
	}, err
}

// largest reads the greatest value of a distribution, leaving out some of its bins.
func largest(name string, except ...float64) reading {
	return func(r *sweep.Run) (most float64) {
		for _, bin := range r.Bins(name) {
			if !slices.Contains(except, bin.X) {
				most = max(most, bin.Y)
			}
		}
		return most
	}
}

// inRange returns the share of the runs that have a statistic, in which it is from low to high.
func inRange(runs []*sweep.Run, name string, low, high float64) quantity {
	runs = those(runs, func(r *sweep.Run) bool { return !math.IsNaN(r.Number(name)) })
	return share(len(those(runs, func(r *sweep.Run) bool { return r.Number(name) >= low && r.Number(name) <= high })), len(runs))
}

const mostRuns = "at least 80% of the landscape's runs are in that range"

func assortativityRange(landscape []*sweep.Run) Claim {
	inside := inRange(landscape, assortativity, -0.2, 0.2)
	return Claim{"assortativity-range", "Simulated networks have r roughly from −0.2 to 0.2", inside.percent() + " do", mostRuns, inside.within(0.8, 1)}
}

func varianceRange(landscape, large []*sweep.Run) Claim {
	inside := inRange(landscape, variance, 0.3, 1.2)
	return Claim{"variance-range", "Simulated networks have μ₂(k) roughly from 0.3 to 1.2",
		fmt.Sprintf("%s do; the stated protocol gives %s at 400 rings", inside.percent(), mean(large, variance).full()), mostRuns, inside.within(0.8, 1)}
}

// spansTable1 has no interval. A near miss is undecided, since another seed might hit.
func spansTable1(landscape []*sweep.Run) Claim {
	var verdicts []Verdict
	reached := 0
	for _, row := range bondswitch.Table1() {
		within := func(tolerances float64) bool {
			return slices.ContainsFunc(landscape, func(r *sweep.Run) bool {
				return math.Abs(r.Number(variance)-row.DegreeVariance) <= 0.1*tolerances &&
					math.Abs(r.Number(assortativity)-row.RingAssortativity) <= sameR*tolerances
			})
		}
		switch {
		case within(1):
			reached++
		case within(2):
			verdicts = append(verdicts, Undecided)
		default:
			verdicts = append(verdicts, Fails)
		}
	}
	return Claim{"spans-experiments", "The simulations span the range of the imaged networks",
		fmt.Sprintf("a run lies near %d of the %d rows of Table 1", reached, len(bondswitch.Table1())),
		"each has a run within 0.1 in μ₂(k) and 0.05 in r; it fails if one has none within twice that", all(verdicts...)}
}

func fewLikeExperiments(landscape []*sweep.Run) Claim {
	widest := 0.0
	for _, row := range bondswitch.Table1() {
		widest = max(widest, row.DegreeVariance)
	}
	alike := share(len(those(landscape, func(r *sweep.Run) bool { return r.Number(variance) <= widest && r.Number(assortativity) < 0 })), len(landscape))
	return Claim{"few-like-experiments", "Few simulations have the low μ₂(k) and negative r of the imaged networks",
		fmt.Sprintf("%s have μ₂(k) up to %g and r below 0", alike.percent(), widest), "under 25% do", alike.below(0.25)}
}

// moves tests that a reading rises between two sets of runs, or falls if sign is negative.
func moves(name, says, what string, sign int, from, to []*sweep.Run, read reading) Claim {
	c := compare(from, to, read)
	measured := fmt.Sprintf("%s goes %v", what, c)
	if sign < 0 {
		return Claim{name, says, measured, "it falls", c.by().below(0)}
	}
	return Claim{name, says, measured, "it rises", c.by().above(0)}
}

func steadyAssortativity(hot, cold []*sweep.Run) Claim {
	c := compare(hot, cold, final(assortativity))
	return Claim{"cooling-keeps-r", "Cooling further leaves r broadly unchanged", fmt.Sprintf("r goes %v", c), "it changes by under 0.05", c.by().within(-sameR, sameR)}
}

func bothRise(name, says, over string, from, to []*sweep.Run) Claim {
	k, r := compare(from, to, final(variance)), compare(from, to, final(assortativity))
	return Claim{name, says, fmt.Sprintf("%s, μ₂(k) goes %v, and r %v", over, k, r), "both rise", all(k.by().above(0), r.by().above(0))}
}

func randomLimit(runs []*sweep.Run) Claim {
	r := mean(runs, assortativity)
	return Claim{"random-limit", "A maximum degree of 4 gives r close to the random limit, which is about −0.15", r.full(),
		"it is within 0.05 of −0.15", r.within(-0.15-sameR, -0.15+sameR)}
}

func changesSign(cool, warm []*sweep.Run) Claim {
	c := compare(cool, warm, final(assortativity))
	return Claim{"temperature-sign", "Low fixed temperatures give disassortative networks, and high ones mildly assortative",
		fmt.Sprintf("r is %s at T = 0.05 and %s at T = 10", c.from.full(), c.to.full()), "the first is below 0 and the second above", all(c.from.below(0), c.to.above(0))}
}

func freerThanSwitching(switched, mixed []*sweep.Run) Claim {
	c := compare(switched, mixed, final(assortativity))
	return Claim{"varying-degree", "Letting degrees vary lifts r from the negative values of traditional bond switching",
		fmt.Sprintf("r goes %v", c), "it starts below 0 and rises", all(c.from.below(0), c.by().above(0))}
}

// openRings looks at each network through windows that hold about 100 whole rings.
func openRings(ctx context.Context, e *Experiment) (Claim, error) {
	var rings, size sweep.Estimate
	for _, run := range e.Runs {
		net, err := e.Network(ctx, run)
		if err != nil {
			return Claim{}, err
		}
		n, mean, err := throughWindows(ctx, net.Map)
		if err != nil {
			return Claim{}, err
		}
		rings.Add(n)
		size.Add(mean)
	}
	q := estimated(size)
	return Claim{"open-ring-size", "An open network of 100 rings has a mean ring size of 5.94, near the periodic 6",
		fmt.Sprintf("%s, in windows that hold %.0f whole rings", q.full(), rings.Mean()), "it is within 0.06 of 5.94", q.within(5.88, 6)}, nil
}

// throughWindows returns the mean count and size of the whole rings in a 4 × 4 set of windows.
func throughWindows(ctx context.Context, m *planar.Map) (rings, size float64, err error) {
	const across = 4
	// The frame cuts a margin of rings, so the window is wider than 10 of them.
	side := 11.3 * math.Sqrt(m.Box.X*m.Box.Y/float64(m.Rings()))
	for i := range across * across {
		corner := planar.Point{X: m.Box.X * float64(i%across) / across, Y: m.Box.Y * float64(i/across) / across}
		window, err := m.Window(corner, planar.Point{X: side, Y: side})
		if err != nil {
			return 0, 0, err
		}
		seen, err := measure.Compute(ctx, network.FromMap(window), measure.Options{Only: []string{"rings", "mean_ring_size"}, View: planar.Raw, Workers: 1})
		if err != nil {
			return 0, 0, err
		}
		rings, size = rings+seen.Number("rings"), size+seen.Number("mean_ring_size")
	}
	return rings / (across * across), size / (across * across), nil
}
