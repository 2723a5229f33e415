package figure

import (
	"context"
	"fmt"

	"example.org/plexus/internal/layout"
	"example.org/plexus/internal/memory"
	"example.org/plexus/network"
)

// maxParts is the most nodes and edges, together, that [Network] draws. A million
// rings have five million.
const maxParts = 8_000_000

// bytesPerPart is about the memory that a node or edge takes on its way to a PDF, which needs most.
const bytesPerPart = 250

// Options adjust the picture of a network. The zero value gives one fit for a paper.
type Options struct {
	Title string
	// Names says which nodes to name, in a network that is not planar.
	Names Naming
	// Workers is how many cores a layout may use; 0 means all. The picture does not depend on it.
	Workers int
	// Progress, if set, is told how far a layout has got, one call at a time.
	Progress func(done, total int64)
}

// A Naming is a rule for which nodes are named in a picture. A name is left out
// where it would hide a node or another name.
type Naming int

// The rules.
const (
	SomeNames Naming = iota // all in a small network and the hubs in a large one, unless the names are mere numbers
	AllNames
	NoNames
)

// Network draws a network. A planar one has its rings coloured by size. Any other
// is drawn as nodes and links, at its Layout or else in a force-directed layout, which takes
// O(E + N log N) and is the same each time. It refuses over 8 million nodes and edges
// together, and over a million nodes that need a layout.
func Network(ctx context.Context, net *network.Network, options Options) (*Figure, error) {
	parts := net.Graph.Nodes() + net.Graph.Edges()
	if parts > maxParts {
		return nil, fmt.Errorf("the network has %d nodes and edges, and a picture holds %d; plot its distributions instead, with plexus draw --plot", parts, maxParts)
	}
	if err := memory.Check(bytesPerPart * float64(parts)); err != nil {
		return nil, fmt.Errorf("for its picture, %w", err)
	}
	if net.Map != nil {
		return tiling(net.Map).WithTitle(options.Title), nil
	}
	places := net.Layout
	if !layout.Spread(places) {
		var err error
		if places, err = layout.Place(ctx, net.Graph, layout.Options{Workers: options.Workers, Progress: options.Progress}); err != nil {
			return nil, err
		}
	}
	return diagram(net, places, options.Names).WithTitle(options.Title), nil
}
