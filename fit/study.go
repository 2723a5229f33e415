package fit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/plexus/measure"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// A study is a problem whose target has been measured.
type study struct {
	*problem
	seen       *network.Network // the target through its view
	statistics *measure.Result
	// gauges lists the fitted statistics, of which there are fitted, and then those held out.
	gauges []gauge
	fitted int
	notes  []string
}

// A gauge is one way to compare a network with the target.
type gauge struct {
	*measure.Statistic
	part   int     // which of a statistic's counts, as a share of them all
	weight float64 // in the search if it is fitted, and otherwise in the score
	minor  bool    // whether it is one of the [guides]
	value  float64
	bins   []measure.Bin
	// unit is the difference that starts to matter: 5% of the value, or half the way to the end of its interval.
	unit float64
	// floor is the size below which differences count as such, rather than as ratios.
	floor float64
	// doubt is the standard error of the target's value.
	doubt float64
}

func usuallyFitted(planar bool) []string {
	if planar {
		return []string{"mean_degree", "degree_variance", "ring_size_variance", "ring_assortativity"}
	}
	return []string{"mean_degree", "path_length", "clustering", "heterogeneity"}
}

// guides lists statistics that are usually fitted too, but lightly. They settle
// the parameters that steering leaves free, and a model may miss them and still fit in part.
func guides(planar bool) []string {
	if planar {
		return []string{"hexagon_fraction", "convex_fraction"}
	}
	return nil
}

// heldOut lists the statistics that models are ranked by, in families that count alike.
func heldOut(planar bool) [][]string {
	if planar {
		return [][]string{{"ring_size_distribution"}, {"ring_area_distribution", "ring_area_cv"}, {"ring_elongation", "edge_length_cv"}, usuallyFitted(true)}
	}
	return [][]string{{"degree_distribution", "degree_variance"}, {"degree_assortativity"}, {"transitivity", "motifs4"}, usuallyFitted(false)}
}

// plotted lists the distributions that a result gives with their bands.
func plotted(planar bool) []string {
	if planar {
		return []string{"ring_size_distribution", "ring_area_distribution", "degree_distribution"}
	}
	return []string{"degree_distribution", "path_length_distribution"}
}

// names lists all that is measured on the target, and on the networks that a model is judged by.
func (p *problem) names() []string {
	sizes := []string{"mean_degree", "mean_ring_size"}
	return slices.Concat(sizes, sortedKeys(p.weights), sortedKeys(p.target.Values), slices.Concat(heldOut(p.planar)...), plotted(p.planar))
}

// observe measures the target.
func (p *problem) observe(ctx context.Context, workers int) (*study, error) {
	s := &study{problem: p}
	if err := s.measureTarget(ctx, workers); err != nil {
		return nil, err
	}
	for _, v := range s.inOrder() {
		switch weight, fitted := p.weights[v.Name]; {
		case !fitted:
		case v.Defined():
			s.gauges = append(s.gauges, s.gaugesOf(v, weight)...)
		case p.chosen:
			return nil, invalid("the target has no %s, since %s; choose another statistic", v.Name, v.Note)
		default:
			s.notes = append(s.notes, fmt.Sprintf("%s was not fitted, since %s", v.Name, v.Note))
		}
	}
	s.fitted = len(s.gauges)
	families := heldOut(p.planar)
	if p.target.Network == nil {
		families = [][]string{slices.DeleteFunc(sortedKeys(p.target.Values), func(name string) bool { return name == p.sizeName() })}
	}
	for _, family := range families {
		first := len(s.gauges)
		for _, name := range family {
			if v, _ := s.statistics.Get(name); v.Defined() && p.weights[name] == 0 {
				s.gauges = append(s.gauges, s.gaugesOf(v, 1)...)
			}
		}
		for i := first; i < len(s.gauges); i++ {
			s.gauges[i].weight /= float64(len(s.gauges) - first)
		}
	}
	return s, nil
}

// inOrder returns the target's values, with those that are usually fitted first.
func (s *study) inOrder() []measure.Value {
	place := func(v measure.Value) uint { return uint(slices.Index(usuallyFitted(s.planar), v.Name)) }
	values := slices.Clone(s.statistics.Values)
	slices.SortStableFunc(values, func(a, b measure.Value) int { return int(min(place(a), 9)) - int(min(place(b), 9)) })
	return values
}

func (s *study) measureTarget(ctx context.Context, workers int) (err error) {
	if s.seen = s.target.Network; s.seen == nil {
		s.statistics = &measure.Result{View: s.view}
		for _, name := range sortedKeys(s.target.Values) {
			statistic, _ := measure.Find(name) // the plan has checked it
			s.statistics.Values = append(s.statistics.Values, measure.Value{Statistic: statistic, Number: s.target.Values[name]})
		}
		return nil
	}
	if s.view == planar.Observed {
		if s.seen, err = s.inView(ctx, s.seen.Map); err != nil {
			return err
		}
	}
	if s.statistics, err = measure.Compute(ctx, s.seen, measure.Options{Only: s.names(), Workers: workers}); err == nil {
		s.statistics.View = s.view
	}
	return err
}

func (s *study) mergeRadius() float64 {
	if s.target.MergeRadius != nil {
		return *s.target.MergeRadius
	}
	return planar.DefaultMergeRadius
}

// see shows a simulation as the target was seen. The frame is a ring's width
// larger than the box, to make up for the rings that it cuts.
func (s *study) see(ctx context.Context, net *network.Network) (*network.Network, error) {
	if !s.planar || s.view == planar.Raw {
		return net, nil
	}
	box := net.Map.Box
	corner := planar.Point{X: 0.0137 * box.X, Y: 0.0171 * box.Y} // off any lattice's lines
	m, err := net.Map.Window(corner, box.Scale(1+1/math.Sqrt(float64(max(1, net.Map.Rings())))))
	if err != nil {
		return nil, err
	}
	return s.inView(ctx, m)
}

func (s *study) inView(ctx context.Context, m *planar.Map) (*network.Network, error) {
	m, err := m.InView(ctx, s.view, s.mergeRadius())
	if err != nil {
		return nil, err
	}
	return network.FromMap(m), nil
}

// gaugesOf returns a value's gauge, or one for each motif's share. Stars are the rest.
func (s *study) gaugesOf(v measure.Value, weight float64) (gauges []gauge) {
	const matters = 0.05
	g := gauge{Statistic: v.Statistic, weight: weight, value: v.Number, bins: v.Bins, floor: s.floorOf(v.Name)}
	g.minor = s.seen != nil && !s.chosen && slices.Contains(guides(s.planar), v.Name)
	switch v.Shape {
	case measure.Distribution:
		g.unit = matters / 2
		return []gauge{g}
	case measure.Counts:
		_, total := shareOf(v, 0)
		for g.part = range v.Parts {
			if g.value, _ = shareOf(v, g.part); v.Parts[g.part] != "star" && total > 0 {
				g.floor = max(1e-3, 20/total) // so that one motif more or less is never a miss
				g.unit = 2 * matters * math.Hypot(g.value, g.floor)
				gauges = append(gauges, g)
			}
		}
		return gauges
	}
	g.unit = matters * math.Hypot(g.value, g.floor)
	if s.planar && v.Name == "mean_degree" {
		g.unit /= 5 // the plane leaves it little room
	}
	if ends, ok := s.target.Intervals[v.Name]; ok && ends[0] < ends[1] {
		reach := max(ends[1]-g.value, g.value-ends[0])
		g.unit, g.doubt, g.floor = reach/2, reach/1.645, max(g.floor, 2*reach)
	}
	return []gauge{g}
}

func (s *study) floorOf(name string) float64 {
	switch {
	case strings.Contains(name, "assortativity") || strings.Contains(name, "slope"):
		return 0.5
	case strings.Contains(name, "variance"):
		return 0.2
	case slices.Contains([]string{"triangles", "components", "diameter", "unreachable_pairs"}, name):
		return 5
	}
	return 0.05
}

func shareOf(v measure.Value, part int) (share, total float64) {
	for i, count := range v.Counts {
		x, _ := count.Float64()
		if total += x; i == part {
			share = x
		}
	}
	return share / total, total
}

// read returns a network's number, or NaN.
func (g *gauge) read(r *measure.Result) float64 {
	v, _ := r.Get(g.Name)
	if g.Shape == measure.Counts {
		share, _ := shareOf(v, g.part)
		return share
	}
	return v.Number
}

// residual returns how far x is from the target, in units. It follows the
// logarithm of their ratio, so that half and double are equally wrong.
func (g *gauge) residual(x float64) float64 {
	return (math.Asinh(x/g.floor) - math.Asinh(g.value/g.floor)) * math.Hypot(g.value, g.floor) / g.unit
}

// gaugeFor returns the place of a fitted statistic, or −1.
func (s *study) gaugeFor(name string) int {
	return slices.IndexFunc(s.gauges[:s.fitted], func(g gauge) bool { return g.Name == name })
}
