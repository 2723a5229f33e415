package reproduce

import (
	"context"
	"fmt"
	"math"
	"strings"

	"example.org/plexus/sweep"
)

func judgeFrisco(_ context.Context, r *Result) ([]Claim, error) {
	grown, scaleFree := r.Experiment("growth").Runs, r.Experiment("barabasi-albert").Runs
	pruned, worm, bacterium := r.Experiment("pruned").Runs, r.Experiment("celegans").Runs, r.Experiment("ecoli").Runs
	return []Claim{
		constantClustering(grown, scaleFree),
		slowDegree(grown, scaleFree),
		samePaths(grown, scaleFree),
		sameTriples(grown, scaleFree),
		powerLaw("power-law", "Above degree 5 the degrees follow a power law", grown, scaleFree),
		constantExponent(grown, scaleFree),
		prunedSize(pruned),
		powerLaw("pruned-power-law", "After pruning, the degrees follow a power law", pruned, scaleFree),
		allAtOnce(r.Experiment("all-at-once")),
		figures("celegans", "C. elegans", worm, 13.94, 3.61, 0.30),
		typicalShare("celegans-spread", "C. elegans", worm, 3, 10, 61),
		bacteriumFigures(bacterium),
		typicalShare("ecoli-spread-10", "E. coli", bacterium, 4, 10, 3),
		typicalShare("ecoli-spread-20", "E. coli", bacterium, 4, 20, 24),
		slopes(bacterium),
		duplication(r.Experiment("duplication")),
	}, nil
}

// quoted names the statistics that the paper gives for its fits, in its order.
func quoted() []string { return []string{"mean_degree", "path_length", "clustering", "heterogeneity"} }

func staged(stage int, name string) reading {
	return func(r *sweep.Run) float64 { return r.Stages[stage].Number(name) }
}

// growth is the factor by which a statistic changes from the first stage to the last, run by run.
func growth(runs []*sweep.Run, name string) quantity {
	return meanOf(runs, func(r *sweep.Run) float64 { return r.Number(name) / r.Stages[0].Number(name) })
}

func bothGrowths(model, scaleFree quantity) string {
	return fmt.Sprintf("from 500 to 3000 nodes it is multiplied by %s, and in Barabási–Albert by %s", model.full(), scaleFree.full())
}

func constantClustering(grown, scaleFree []*sweep.Run) Claim {
	a, b := growth(grown, "clustering"), growth(scaleFree, "clustering")
	return Claim{"clustering", "Clustering stays constant as the network grows, while it falls fast in Barabási–Albert",
		bothGrowths(a, b), "the first factor is within 10% of 1, and the second under 0.5", all(a.near(1), b.below(0.5))}
}

func slowDegree(grown, scaleFree []*sweep.Run) Claim {
	a, b := growth(grown, "mean_degree"), growth(scaleFree, "mean_degree")
	return Claim{"degree", "The mean degree grows slowly, while it is constant in Barabási–Albert",
		bothGrowths(a, b), "the first factor is from 1 to 1.5, and the second within 10% of 1", all(a.within(1, 1.5), b.near(1))}
}

func constantExponent(grown, scaleFree []*sweep.Run) Claim {
	factor := func(runs []*sweep.Run) quantity {
		return mean(runs, "power_law_alpha").over(meanOf(runs, staged(0, "power_law_alpha")))
	}
	a, b := factor(grown), factor(scaleFree)
	return Claim{"exponent", "The power law's exponent does not change during growth, in either model",
		bothGrowths(a, b), "both factors are within 10% of 1, for the exponent fitted with its best cut-off", all(a.near(1), b.near(1))}
}

func samePaths(grown, scaleFree []*sweep.Run) Claim {
	var verdicts []Verdict
	for stage := range grown[0].Stages {
		read := staged(stage, "path_length")
		verdicts = append(verdicts, meanOf(grown, read).over(meanOf(scaleFree, read)).near(1))
	}
	return Claim{"path-length", "The path length follows the same curve as in Barabási–Albert",
		fmt.Sprintf("%s against %s at 3000 nodes", mean(grown, "path_length").full(), mean(scaleFree, "path_length").full()),
		"they are within 10% at every size", all(verdicts...)}
}

func sameTriples(grown, scaleFree []*sweep.Run) Claim {
	var verdicts []Verdict
	var largest float64
	for _, part := range []string{"0_edges", "1_edge", "2_edges", "3_edges"} {
		difference := compare(scaleFree, grown, func(r *sweep.Run) float64 {
			n := r.Number("nodes")
			return r.Number("triple_counts_"+part) / (n * (n - 1) * (n - 2) / 6)
		}).by()
		verdicts, largest = append(verdicts, difference.within(-0.02, 0.02)), max(largest, math.Abs(difference.value))
	}
	triangles := mean(grown, "triple_counts_3_edges").over(mean(scaleFree, "triple_counts_3_edges"))
	return Claim{"triples", "The shares of triples with 0 to 3 edges are like Barabási–Albert's",
		fmt.Sprintf("they differ by at most %s, since nearly all triples are empty; triangles are %v times as common", short(largest), triangles),
		"each share is within 0.02", all(verdicts...)}
}

// tailExponent reads the exponent of a power law from degree least up, by
// equation 3.7 of Clauset, Shalizi and Newman (2009).
func tailExponent(least float64) reading {
	return func(r *sweep.Run) float64 {
		var tail, logs float64
		for _, bin := range r.Bins("degree_distribution") {
			if bin.X >= least {
				tail, logs = tail+bin.Y, logs+bin.Y*math.Log(bin.X/(least-0.5))
			}
		}
		return 1 + tail/logs
	}
}

// powerLaw uses that a power law has one exponent, wherever its tail is taken to start.
func powerLaw(name, says string, runs, scaleFree []*sweep.Run) Claim {
	early, late := tailExponent(6), tailExponent(48)
	drift := func(r *sweep.Run) float64 { return late(r) - early(r) }
	return Claim{name, says,
		fmt.Sprintf("the exponent is %v from degree 6 and %v from degree 48, a drift of %s; Barabási–Albert's drifts by %v",
			meanOf(runs, early), meanOf(runs, late), meanOf(runs, drift).full(), meanOf(scaleFree, drift)),
		"the exponent drifts by under 0.5", meanOf(runs, drift).within(-0.5, 0.5)}
}

func prunedSize(pruned []*sweep.Run) Claim {
	nodes := mean(pruned, "nodes")
	return Claim{"pruned-size", "55,000 steps, pruned below degree 5, leave about 3,000 nodes",
		nodes.full() + " nodes, with the parameters of the growth runs; the paper does not give the ones that it used here",
		"there are 1,500 to 6,000", nodes.within(1500, 6000)}
}

func allAtOnce(e *Experiment) Claim {
	stated := e.At("false", "1")
	clustering := mean(stated, "clustering")
	measured := fmt.Sprintf("%s, in a network of %v nodes", clustering.full(), mean(stated, "nodes"))
	for _, point := range e.Summary.Points {
		if low := point.Final.Get("clustering").Mean(); low < 0.01 {
			measured += fmt.Sprintf("; it falls to %s with edits = %s and keep-isolated = %s", short(low), point.Values[1], point.Values[0])
			break
		}
	}
	return Claim{"all-at-once", "Adding all nodes at once, from the initial word, gives a clustering of about 0.002",
		measured, "it is under 0.01, with one edit a node as the paper describes", clustering.below(0.01)}
}

// figures compares means with the paper's values for the first of the [quoted] statistics.
func figures(name, organism string, runs []*sweep.Run, values ...float64) Claim {
	var says, measured []string
	var verdicts []Verdict
	for i, value := range values {
		q := mean(runs, quoted()[i])
		says = append(says, fmt.Sprintf("%s %.2f", strings.ReplaceAll(quoted()[i], "_", " "), value))
		measured, verdicts = append(measured, q.full()), append(verdicts, q.near(value))
	}
	return Claim{name, "The " + organism + " instance has " + strings.Join(says, ", "),
		strings.Join(measured, ", "), "each mean is within 10%", all(verdicts...)}
}

func bacteriumFigures(runs []*sweep.Run) Claim {
	claim := figures("ecoli", "E. coli", runs, 6.03, 3.85, 0.47, 0.26)
	claim.Measured += "; ordered groups stand in for the paper's unpublished matches file"
	return claim
}

// typical returns the runs within some percent of the mean on each of the first n [quoted] statistics.
func typical(runs []*sweep.Run, n, percent int) []*sweep.Run {
	kept := runs
	for _, name := range quoted()[:n] {
		centre := mean(runs, name).value
		kept = those(kept, func(r *sweep.Run) bool { return math.Abs(r.Number(name)/centre-1) <= float64(percent)/100 })
	}
	return kept
}

// typicalShare compares the share of typical runs with the paper's count out of 100.
func typicalShare(name, organism string, runs []*sweep.Run, n, percent, count int) Claim {
	ours, theirs := share(len(typical(runs, n, percent)), len(runs)), share(count, 100)
	return Claim{name, fmt.Sprintf("%d%% of %s runs are within %d%% of the means", count, organism, percent), ours.percent(),
		fmt.Sprintf("it is from %.0f%% to %.0f%%, the uncertainty of the paper's 100 runs", 100*theirs.low, 100*theirs.high),
		ours.within(theirs.low, theirs.high)}
}

func slopes(bacterium []*sweep.Run) Claim {
	degrees, clustering := mean(bacterium, "degree_slope"), mean(typical(bacterium, 4, 20), "clustering_slope")
	return Claim{"ecoli-slopes", "In the E. coli instance P(k) falls with slope 0.72, and C(k) with slope 0.47",
		fmt.Sprintf("%s and %s, unbinned; the paper does not give its method", degrees.full(), clustering.full()),
		"they are within 10% of −0.72 and −0.47", all(degrees.near(-0.72), clustering.near(-0.47))}
}

func duplication(e *Experiment) Claim {
	// The spread is each run's distance from its mean, as in Levene's test.
	spread := func(runs []*sweep.Run) quantity {
		centre := mean(runs, "heterogeneity").value
		return meanOf(runs, func(r *sweep.Run) float64 { return math.Abs(r.Number("heterogeneity") - centre) })
	}
	none, usual := e.At("0"), e.At("0.6")
	level, scatter := compare(none, usual, final("heterogeneity")), change{spread(none), spread(usual)}
	return Claim{"duplication", "Duplication raises the heterogeneity, and the spread between runs",
		fmt.Sprintf("with duplicate from 0 to 0.6, heterogeneity goes %v, and its mean deviation %v", level, scatter),
		"both rise", all(level.by().above(0), scatter.by().above(0))}
}
