package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/plexus/graph"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// The least that a target must have for its statistics to tell models apart.
const (
	minNodes = 20
	minRings = 20
)

// The sizes taken for typed statistics that give none.
const (
	defaultNodes = 300
	defaultRings = 200
)

// A Target is what a fit tries to match: a network, or else some statistics.
type Target struct {
	// Name is what to call it, such as its file's name.
	Name string
	// Network is a graph or a planar network, such as one traced from an image.
	Network *network.Network
	// Values are statistics by name. "nodes" or "rings" gives the size.
	Values map[string]float64
	// Intervals holds 90% intervals for some statistics, as tracing gives them.
	Intervals map[string][2]float64
	// MergeRadius is the one that an image was traced with; nil means the default.
	MergeRadius *float64
}

// Table1 returns a row of Table 1 in Bailey, Ormrod Morley and Wilson (2020), by
// its name in [bondswitch.Table1]. The row's mean ring size is left out: in a
// periodic network the mean degree fixes it, and in these small images it does not.
func Table1(name string) (Target, error) {
	var names []string
	for _, row := range bondswitch.Table1() {
		if strings.EqualFold(row.Name, name) {
			return Target{Name: row.Source, Values: map[string]float64{
				"rings": float64(row.Rings), "mean_degree": row.MeanDegree,
				"degree_variance": row.DegreeVariance, "ring_assortativity": row.RingAssortativity,
			}}, nil
		}
		names = append(names, row.Name)
	}
	return Target{}, InputError{text.Unknown("row of Table 1", name, names)}
}

func findScalar(name string) (*measure.Statistic, error) {
	s, err := measure.Find(name)
	if err != nil {
		return nil, InputError{err}
	}
	if s.Shape != measure.Scalar {
		return nil, invalid("%s is not a single number, so it cannot be fitted; choose one such as clustering or ring_size_variance", name)
	}
	return s, nil
}

// A problem is a target whose kind, size and fitted statistics are settled.
type problem struct {
	target  Target
	planar  bool
	view    planar.View // through which simulations are seen
	size    int         // in nodes, or in rings if planar
	edges   float64     // about how many a graph has
	weights map[string]float64
	chosen  bool // whether the user chose the statistics
	notes   []string
}

func newProblem(target Target, options Options) (*problem, error) {
	p := &problem{target: target, weights: options.Statistics, chosen: len(options.Statistics) > 0}
	some := func(planar bool) bool {
		return slices.ContainsFunc(options.Models, func(m model.Model) bool { return m.Info().Planar == planar })
	}
	var err error
	switch {
	case (target.Network == nil) == (len(target.Values) == 0):
		err = invalid("a target is either a network or some statistics")
	case target.Network != nil:
		err = p.settleNetwork(some(false) && !some(true))
	default:
		err = p.settleValues(some(true))
	}
	if err != nil {
		return nil, err
	}
	return p, p.checkWeights()
}

// settleNetwork takes a planar network for its graph alone, if asGraph is set.
func (p *problem) settleNetwork(asGraph bool) error {
	net := p.target.Network
	if net.Map != nil && asGraph {
		net = &network.Network{Graph: net.Graph, Names: net.Names, Layout: net.Map.Points}
		p.target.Network, p.target.Intervals = net, nil
	}
	p.size, p.edges = net.Graph.Nodes(), float64(net.Graph.Edges())
	if p.planar = net.Map != nil; p.planar {
		p.size, p.view = net.Map.Rings(), viewOf(net.Map)
	}
	switch {
	case p.edges == 0:
		return fmt.Errorf("the network has no edges, so there is nothing to fit; check the file, and how it was read")
	case p.planar && p.size < minRings:
		return fmt.Errorf("the network is too small to fit: it has %d whole rings, and it takes %d to tell models apart; use a wider field of view", p.size, minRings)
	case !p.planar && p.size < minNodes:
		return fmt.Errorf("the network is too small to fit: it has %d nodes, and it takes %d to tell models apart", p.size, minNodes)
	case p.edges < minNodes/2:
		return fmt.Errorf("the network is too small to fit: it has %g edges, and it takes %d to tell models apart", p.edges, minNodes/2)
	}
	if !p.chosen {
		p.weights = map[string]float64{}
		for _, name := range usuallyFitted(p.planar) {
			p.weights[name] = 1
		}
		for _, name := range guides(p.planar) {
			p.weights[name] = 0.25
		}
	}
	return nil
}

// viewOf returns the view that shows a simulation as a map was seen.
func viewOf(m *planar.Map) planar.View {
	switch {
	case m.Periodic():
		return planar.Raw
	case m.Frame == planar.Point{} || m.OwnView() == planar.Paper:
		return planar.Paper // in both, nodes at the border have lost the edges that would leave
	}
	return planar.Observed
}

func (p *problem) settleValues(flat bool) error {
	values := p.target.Values
	for _, name := range sortedKeys(values) {
		s, err := findScalar(name)
		if err != nil {
			return err
		}
		flat = flat || s.Planar
	}
	p.planar = flat
	unit, least, most, size := p.sizeName(), minNodes, graph.MaxNodes, float64(defaultNodes)
	if flat {
		least, most, size, p.view = minRings, 1_000_000, defaultRings, planar.Raw
	}
	if given, ok := values[unit]; ok {
		size = given
	} else {
		p.notes = append(p.notes, fmt.Sprintf("no size was given, so the networks have %g %s; add %s=N to the target for another", size, unit, unit))
	}
	if !(size >= float64(least) && size <= float64(most)) || size != math.Trunc(size) {
		return invalid("%s=%s cannot be fitted; give a whole number from %d to %d", unit, text.Exact(size), least, most)
	}
	p.size, p.edges = int(size), 5*size
	if k, ok := values["mean_degree"]; ok {
		p.edges = k * size / 2
	} else if edges, ok := values["edges"]; ok {
		p.edges = edges
	}
	weights := map[string]float64{}
	for _, name := range sortedKeys(values) {
		if low, high, why := p.limits(name); !(values[name] >= low && values[name] <= high) {
			return invalid("%s=%s is impossible%s; give a value from %s to %s", name, text.Exact(values[name]), why, text.Short(low), text.Short(high))
		}
		if name != unit {
			weights[name] = 1
		}
	}
	if !p.chosen {
		p.weights = weights
	}
	return nil
}

// mostRings is the largest planar network that a fit simulates. Ring statistics
// do not depend on size, so the parameters carry over to a larger target.
const mostRings = 400

// simulated returns the size of the networks that are made during the fit.
func (p *problem) simulated() int {
	if p.planar {
		return min(p.size, mostRings)
	}
	return p.size
}

func (p *problem) sizeName() string {
	if p.planar {
		return "rings"
	}
	return "nodes"
}

// limits returns the values that a statistic can have in a network with edges, of the problem's kind and size.
func (p *problem) limits(name string) (low, high float64, why string) {
	n, sized := float64(p.size), fmt.Sprintf(" with %d %s", p.size, p.sizeName())
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	k, hasDegree := p.target.Values["mean_degree"]
	switch {
	case name == "mean_degree" && p.planar:
		return 2, 6, " in the plane"
	case name == "mean_degree":
		return 2 / n, n - 1, sized
	case name == "mean_ring_size":
		return 3, 1000, ""
	case name == "degree_variance" && hasDegree && k > 0 && k < n:
		fraction := k - math.Floor(k)
		return max(0, fraction*(1-fraction)-0.005), k * (n - 1 - k), fmt.Sprintf(" with a mean degree of %g", k)
	case p.planar && has("path_length", "diameter", "edges"):
		return 1, 1e15, ""
	case name == "path_length":
		return 1, (n + 1) / 3, sized
	case name == "diameter" || name == "components":
		return 1, n - 1, sized
	case name == "edges":
		return 1, n * (n - 1) / 2, sized
	case has("slope", "alpha", "_vs_") && !strings.HasSuffix(name, "_p"):
		return -1000, 1000, ""
	case has("assortativity"):
		return -1, 1, ""
	case has("clustering", "transitivity", "heterogeneity", "fraction", "order", "elongation", "_vs_"):
		return 0, 1, ""
	}
	return 0, 1e15, ""
}

func (p *problem) checkWeights() error {
	if len(p.weights) == 0 {
		return invalid("a size alone leaves nothing to fit; add a statistic, such as mean_degree=3")
	}
	for _, name := range sortedKeys(p.weights) {
		s, err := findScalar(name)
		_, typed := p.target.Values[name]
		switch weight := p.weights[name]; {
		case err != nil:
			return err
		case !(weight >= 1e-6 && weight <= 1e6):
			return invalid("the weight of %s must be from 1e-6 to 1e6, not %g; to ignore a statistic, leave it out", name, weight)
		case s.Planar && !p.planar:
			return invalid("%s needs a planar target and planar models; choose another statistic", name)
		case p.target.Network == nil && !typed:
			return invalid("%s is to be fitted, but the target gives no value for it", name)
		case slices.Contains([]string{"mean_edge_length", "edge_length_sd", "mean_ring_area", "ring_area_sd"}, name):
			return invalid("%s depends on the unit of length, which models do not have; use edge_length_cv or ring_area_cv", name)
		}
	}
	return nil
}
