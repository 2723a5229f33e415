package measure

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.org/plexus/graph"
	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// Options choose what [Compute] measures, and how. The zero value asks for
// every statistic that applies, on all cores.
type Options struct {
	// Only names the statistics to compute, in the order wanted.
	Only []string
	// Cheap keeps to the statistics that cost about a pass over the network.
	// Those that need the triangles count among them up to 200,000 edges.
	Cheap bool
	// Exact forbids sampling path lengths, however large the network.
	Exact bool
	// Sample estimates path lengths in every component of over 1,024 nodes, so that
	// they take time in proportion to the edges. Exact overrides it.
	Sample bool
	// View is how a planar network is seen. If it is empty the map is measured
	// as it stands, and the result names the view that it already shows.
	View planar.View
	// MergeRadius is the observed view's resolution in ring widths; nil means the default.
	MergeRadius *float64
	// Workers limits the goroutines, and does not change the result.
	Workers int
	// Progress, if set, is told how far a slow statistic has got. Each one
	// starts again from nothing. Calls never overlap.
	Progress func(done, total int64)
}

// A Result holds the statistics of one network.
type Result struct {
	Values []Value
	// View is the view that was measured, and "" for a network that is not planar.
	View planar.View
}

// Get returns the named value, if it was computed.
func (r *Result) Get(name string) (Value, bool) {
	for _, v := range r.Values {
		if v.Name == name {
			return v, true
		}
	}
	return Value{}, false
}

// Number returns the named statistic, or NaN if it is undefined or was not computed.
func (r *Result) Number(name string) float64 {
	if v, ok := r.Get(name); ok {
		return v.Number
	}
	return math.NaN()
}

// subject is a network being measured, with the work that statistics share.
type subject struct {
	ctx     context.Context
	net     *network.Network // as seen through the view
	options Options
	graph   graphWork
	planar  planarWork

	reporting sync.Mutex // held while Options.Progress is called
}

// cheapTriangles is the most edges at which [Options.Cheap] counts triangles.
const cheapTriangles = 200_000

// wanted lists the statistics that the options ask for on a network.
func (o Options) wanted(net *network.Network) (wanted []*Statistic, err error) {
	for _, name := range o.Only {
		statistic, err := Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(wanted, statistic) {
			wanted = append(wanted, statistic)
		}
	}
	if wanted != nil {
		return wanted, nil
	}
	return slices.DeleteFunc(Statistics(), func(s *Statistic) bool {
		costly := !s.Cheap || s.needsTriangles && net.Graph.Edges() > cheapTriangles
		return o.Cheap && costly || s.Planar && net.Map == nil
	}), nil
}

// Compute measures a network. Work that several statistics share is done once.
func Compute(ctx context.Context, net *network.Network, options Options) (*Result, error) {
	wanted, err := options.wanted(net)
	if err != nil {
		return nil, err
	}
	s := &subject{ctx: ctx, net: net, options: options}
	if net.Graph.Edges() < slowPasses {
		return s.compute(wanted)
	}
	defer s.reporting.Unlock()
	defer s.reporting.Lock() // wait for a report under way; abandoned work makes no more
	return parallel.Await(ctx, func() (*Result, error) { return s.compute(wanted) })
}

// slowPasses is the number of edges from which one pass over a network, which
// does not look at the context, would delay a stop.
const slowPasses = 100_000

func (s *subject) compute(wanted []*Statistic) (*Result, error) {
	view, err := s.applyView()
	if err != nil {
		return nil, err
	}
	if err := checkMemory(s.net.Graph, wanted); err != nil {
		return nil, err
	}
	result := &Result{View: view, Values: make([]Value, len(wanted))}
	// The searches for paths take the most memory, so they come last, when the other work can go.
	for _, paths := range [...]bool{false, true} {
		for i, statistic := range wanted {
			if statistic.needsPaths != paths {
				continue
			}
			value := undefined("the network is not planar")
			if s.net.Map != nil || !statistic.Planar {
				value = statistic.compute(s)
			}
			if err := s.ctx.Err(); err != nil {
				return nil, err
			}
			value.Statistic = statistic
			result.Values[i] = value
		}
		s.graph = graphWork{}
	}
	return result, nil
}

// checkMemory refuses statistics that would need more memory than the process can
// have. Triangles and paths each work on a second copy of the graph.
func checkMemory(g *graph.Graph, wanted []*Statistic) error {
	copies := 16*g.Edges() + 8*g.Nodes()
	for _, statistic := range wanted {
		var bytes int
		switch {
		case statistic.needsPaths:
			bytes = copies + waveBytes*min(g.Nodes(), 2*g.Edges())
		case statistic.needsTriangles:
			bytes = copies + 16*g.Nodes()
		}
		if err := memory.Check(float64(bytes)); err != nil {
			return fmt.Errorf("for %s, %w", statistic.Name, err)
		}
	}
	return nil
}

// Seen returns the network that [Compute] would measure: a planar one through
// the options' view, and any other as it is.
func Seen(ctx context.Context, net *network.Network, options Options) (*network.Network, error) {
	s := &subject{ctx: ctx, net: net, options: options}
	_, err := s.applyView()
	return s.net, err
}
