package fit

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/internal/text"
	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/planar"
)

// A model is fitted from its declarations alone, with the one exception in this
// file. Bond switching is slow, and can be steered in one run to statistics that
// a search would take hundreds to reach.

func isSteered(m model.Model) bool { return m == model.Model(bondswitch.Model) }

// steeredWork returns the work between two of a run's reports, and for each of
// its rings. The mix move, which only a view that keeps nodes of degree 2 needs, is the slower.
func (p *problem) steeredWork() (perMoment, perRing float64) {
	if p.view == planar.Observed {
		return 2500, 800
	}
	return 6000, 2000
}

// steer shortens the schedule, takes the limits on degrees and rings from the
// target, and adds an axis for each statistic to steer to.
func (s *study) steer(sp *space) {
	cooling := &sp.axes[sp.find("t-end")]
	cooling.start = cooling.place(0.1)
	if s.seen != nil {
		// A cold network meets a variance with a few giant rings in a crystal, which no tissue does.
		cooling.start = cooling.place(0.5)
		s.limit(sp)
	}
	if s.view == planar.Observed {
		sp.fix("move", bondswitch.Switch)
	}
	first := len(sp.axes)
	for _, name := range bondswitch.Steerable() {
		if i := s.gaugeFor(name); i >= 0 && !s.gauges[i].minor {
			low, high, _ := s.limits(name)
			sp.follow(s, i, name, "", low, high)
		}
	}
	if s.gaugeFor("ring_size_variance") >= 0 {
		sp.given = append(sp.given, "ring_size_distribution") // by Lemaître's law
	}
	sp.pull = 3
	sp.adjust = func(settings model.Settings, values []float64, rings int) {
		var goals []string
		for i := first; i < len(values); i++ {
			goal := values[i]
			if sp.axes[i].name == "degree_variance" {
				goal = reachableVariance(goal, settings, rings)
			}
			goals = append(goals, fmt.Sprintf("%s=%.4g", sp.axes[i].name, goal))
		}
		settings["target"] = strings.Join(goals, "\n")
		settings["melt-steps"], settings["steps"] = strconv.Itoa(10*rings), strconv.Itoa(5*rings/2)
		settings["t-start"] = text.Exact(rounded(max(1, 100*values[sp.find("t-end")]), 3))
	}
}

// limit keeps degrees and ring sizes to about the target's range.
func (s *study) limit(sp *space) {
	degrees, _ := s.statistics.Get("degree_distribution")
	sizes, _ := s.statistics.Get("ring_size_distribution")
	if !degrees.Defined() || !sizes.Defined() {
		return
	}
	mean, most := s.statistics.Number("mean_degree"), degrees.Bins[len(degrees.Bins)-1].X
	sp.fixed["max-degree"] = text.Exact(min(max(most, math.Floor(mean)+2), 31))
	sp.fixed["max-ring"] = text.Exact(min(max(sizes.Bins[len(sizes.Bins)-1].X, math.Ceil(s.statistics.Number("mean_ring_size"))+4), 100))
	if s.view == planar.Observed || degrees.Bins[0].X >= 3 {
		s.keepToJunctions(sp, mean)
	}
}

// keepToJunctions forbids nodes of degree 2. A target that cannot be told from a
// honeycomb's degrees gets those, rather than one or two nodes with a fourth edge.
func (s *study) keepToJunctions(sp *space, mean float64) {
	sp.fixed["min-degree"] = "3"
	k, surplus := sp.find("mean-degree"), mean-3
	sp.axes[sp.find("t-end")].narrow(0.1, 5)
	if g := sp.axes[k].follows; g >= 0 && (surplus < min(0.005, 1.5*s.gauges[g].unit) || surplus*float64(s.simulated()) < 0.75) {
		sp.fix("mean-degree", "3")
	} else {
		sp.axes[k].narrow(3, 6)
	}
}

// reachableVariance keeps a goal above the least that whole degrees allow, even
// once the mean degree has been rounded to a whole number of edges.
func reachableVariance(goal float64, settings model.Settings, rings int) float64 {
	k, _ := strconv.ParseFloat(settings["mean-degree"], 64)
	fraction := k - math.Floor(k)
	if k == 3 && settings["min-degree"] == "3" {
		return 0
	} else if fraction == 0 {
		return goal
	}
	return max(goal, fraction*(1-fraction)+0.25/float64(rings))
}

// unsteer gives up steering, for a target that it cannot reach. It reports whether there was any.
func (sp *space) unsteer() bool {
	n := len(sp.axes)
	sp.axes = slices.DeleteFunc(sp.axes, func(a axis) bool { return a.kind == "" && a.follows >= 0 })
	if len(sp.axes) == n {
		return false
	}
	sp.given = slices.DeleteFunc(sp.given, func(name string) bool { return name != "mean_degree" })
	return true
}
