package planar

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/internal/text"
)

// A View is a way of seeing a map, so that simulations and images can be compared.
type View string

// The views.
const (
	// Raw changes nothing.
	Raw View = "raw"
	// Observed keeps what a microscope shows: it drops nodes of degree 2 and
	// merges junctions that are too close to be told apart.
	Observed View = "observed"
	// Paper keeps nodes of degree 2 and removes the edges that the frame cuts,
	// as Bailey, Ormrod Morley and Wilson (2020) counted their images.
	Paper View = "paper"
)

// The observed view's resolution, in ring widths.
const (
	DefaultMergeRadius = 0.15
	MaxMergeRadius     = 1
)

// ParseView returns the view of the given name, in any letter case.
func ParseView(name string) (View, error) {
	names := []string{string(Raw), string(Observed), string(Paper)}
	if !slices.Contains(names, strings.ToLower(name)) {
		return "", text.Unknown("view", name, names)
	}
	return View(strings.ToLower(name)), nil
}

// CheckMergeRadius returns an error for a radius that [Map.InView] would refuse.
func CheckMergeRadius(radius float64) error {
	if !(radius >= 0 && radius <= MaxMergeRadius) {
		return fmt.Errorf("the merge radius is %g; it is measured in ring widths and must lie between 0 and %d", radius, MaxMergeRadius)
	}
	return nil
}

// InView returns the map as seen through a view. Only [Observed] uses the merge
// radius, which is in units of [Map.RingWidth]. If the view changes nothing, the
// result is m itself; that is always so for a map that came from the same view.
// Otherwise nodes and edges are numbered afresh.
func (m *Map) InView(ctx context.Context, view View, mergeRadius float64) (*Map, error) {
	view, err := ParseView(string(view))
	switch {
	case err != nil:
		return nil, err
	case view == Observed:
		return parallel.Await(ctx, func() (*Map, error) { return m.observe(ctx, mergeRadius) })
	case view == Paper:
		return parallel.Await(ctx, m.withoutCutEdges)
	}
	return m, nil
}

// OwnView names the view that a map is already in. A map with a frame is
// [Observed], or else [Paper], if that view would not change it. Any other is [Raw].
func (m *Map) OwnView() View {
	switch {
	case m.Frame == Point{}:
		return Raw
	case !hasChains(&m.Drawing) && !canMerge(&m.Drawing, DefaultMergeRadius*m.RingWidth()):
		return Observed
	case slices.ContainsFunc(m.Edges, m.isCutEdge):
		return Raw
	}
	if seen, _ := m.withoutCutEdges(); seen == m {
		return Paper
	}
	return Raw
}

func (d *Drawing) isCutEdge(e Edge) bool { return d.IsCut(e.U) || d.IsCut(e.V) }

// observe repeats until nothing changes, since merging alters the ring width
// and can leave nodes of degree 2. Each round removes nodes or edges, so it ends.
func (m *Map) observe(ctx context.Context, mergeRadius float64) (*Map, error) {
	if err := CheckMergeRadius(mergeRadius); err != nil {
		return nil, err
	}
	const edgeBytes, pointBytes = 380, 100 // at the peak, this map's own included
	if err := memory.Check(edgeBytes*float64(len(m.Edges)) + pointBytes*float64(m.pathPoints())); err != nil {
		return nil, fmt.Errorf("for the observed view, %w", err)
	}
	for {
		radius := mergeRadius * m.RingWidth()
		d := m.Drawing
		for changed := true; changed; changed = hasChains(&d) {
			if d = mergeJunctions(ctx, joinChains(d), radius); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		if len(d.Points) == len(m.Points) && len(d.Edges) == len(m.Edges) {
			return m, nil
		}
		var err error
		if m, err = New(d); err != nil {
			return nil, fmt.Errorf("making the observed view: %w", err)
		}
	}
}

func (m *Map) withoutCutEdges() (*Map, error) {
	if !slices.Contains(m.Cut, true) {
		return m, nil
	}
	whole := func(e int32) bool { return !m.isCutEdge(m.Edges[e]) }
	seen, err := New(m.subset(func(v int32) bool { return !m.Cut[v] }, whole))
	if err != nil || seen.Rings() == m.Rings() {
		return seen, err
	}
	// Edges surround a part that is out of view, as with a mask. The cut nodes
	// stay, without their edges, to show that this face is no ring.
	d := m.subset(all, whole)
	if len(d.Edges) == len(m.Edges) {
		return m, nil
	}
	return New(d)
}

func all(int32) bool { return true }

// subset returns a copy of the drawing with the chosen nodes and edges, in their
// old order. The ends of a chosen edge must be chosen.
func (d *Drawing) subset(keepNode, keepEdge func(int32) bool) Drawing {
	part := Drawing{Box: d.Box, Frame: d.Frame, Unit: d.Unit,
		Points: chosen(d.Points, keepNode), Cut: chosen(d.Cut, keepNode),
		Edges: chosen(d.Edges, keepEdge), Paths: chosen(d.Paths, keepEdge), Confidence: chosen(d.Confidence, keepEdge)}
	renumbered, kept := make([]int32, len(d.Points)), int32(0)
	for v := range renumbered {
		if renumbered[v] = kept; keepNode(int32(v)) {
			kept++
		}
	}
	for i, e := range part.Edges {
		part.Edges[i].U, part.Edges[i].V = renumbered[e.U], renumbered[e.V]
	}
	return part
}

func chosen[T any](items []T, keep func(int32) bool) []T {
	if len(items) == 0 {
		return nil
	}
	kept := make([]T, 0, len(items))
	for i, item := range items {
		if keep(int32(i)) {
			kept = append(kept, item)
		}
	}
	return kept
}
