package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// position gives the network its map, or its layout.
func (b *builder) position(net *network.Network) error {
	p, o := &b.properties, &b.options
	asked := o.Planar || o.Positions != "" || o.Box != planar.Point{}
	stored := p.ours() && (p.Planar == nil || *p.Planar) && (b.placed > 0 || p.Box != nil || p.Frame != nil)
	switch {
	case !asked && !stored:
		// Some programs write the same position for every node that has none.
		if b.placed == b.nodes && (p.ours() || slices.ContainsFunc(b.points, func(at planar.Point) bool { return at != b.points[0] })) {
			net.Layout = b.points
		}
		return nil
	case b.placed == 0 && asked:
		return errors.New("a planar network needs its nodes' positions; give them with --positions")
	case b.placed < b.nodes:
		return cmp.Or(b.unplaced, errors.New("some nodes have no position; give them all with --positions"))
	}
	d := planar.Drawing{Points: b.points, Box: point(p.Box), Frame: point(p.Frame), Unit: p.Unit}
	if stored && o.Positions == "" && (o.Box == planar.Point{} || o.Box == d.Box) {
		b.storedEdges(&d)
	} else {
		if o.Box != (planar.Point{}) {
			d.Box, d.Frame = o.Box, planar.Point{}
		}
		d.Edges = make([]planar.Edge, 0, net.Graph.Edges())
		for u, v := range net.Graph.All() {
			d.Edges = append(d.Edges, planar.Edge{U: u, V: v})
		}
		if d.WrapNearest(); o.Box != (planar.Point{}) && b.summary.Format != "netmc" {
			b.noteBox("width", o.Box.X, func(at planar.Point) float64 { return at.X })
			b.noteBox("height", o.Box.Y, func(at planar.Point) float64 { return at.Y })
		}
	}
	b.edges, b.wraps = nil, nil
	var err error
	if net.Map, err = planar.New(d); err == nil {
		return nil
	}
	if b.names != nil {
		err = planar.WithNames(err, b.names)
	}
	switch _, crossing := errors.AsType[*planar.CrossingError](err); {
	case crossing && asked && !d.Periodic():
		err = fmt.Errorf("%w; if the network is periodic, give its size with --box", err)
	case crossing && o.Box != planar.Point{}:
		err = fmt.Errorf("%w; check --box, and that the edges and the positions number the nodes alike", err)
	}
	return err
}

// noteBox points out a side of the user's box that does not suit the positions. Neither
// sign is proof: positions may be unwrapped, and a network may have a gap at its border.
func (b *builder) noteBox(side string, size float64, coordinate func(planar.Point) float64) {
	sorted := make([]float64, len(b.points))
	for v, at := range b.points {
		sorted[v] = coordinate(at)
	}
	slices.Sort(sorted)
	span, widest := sorted[len(sorted)-1]-sorted[0], 0.0
	for i := 1; i < len(sorted); i++ {
		widest = max(widest, sorted[i]-sorted[i-1])
	}
	switch {
	case span > size:
		b.note("the box's %s is %.6g, but the nodes span %.6g, which shortens the edges that cross its border unless the positions are unwrapped; check --box", side, size, span)
	case size-span > 1.9*widest && len(sorted) >= 20: // which n nodes at random do about twice in n² networks
		b.note("the box's %s is %.6g, but the nodes span only %.6g, which stretches the edges that cross its border; check --box", side, size, span)
	}
}

// storedEdges gives a drawing the edges as the file has them, less any straight
// one that repeats another or has no length.
func (b *builder) storedEdges(d *planar.Drawing) {
	n := len(b.edges)
	d.Cut, d.Paths, d.Confidence = padded(b.cut, b.nodes), padded(b.paths, n), padded(b.confidence, n)
	d.Edges = make([]planar.Edge, n)
	for i, e := range b.edges {
		d.Edges[i] = planar.Edge{U: e.U, V: e.V}
		if i < len(b.wraps) {
			d.Edges[i].Wrap = b.wraps[i]
		}
	}
	if b.summary.SelfLoops+b.summary.Duplicates == 0 || d.Paths != nil || d.Confidence != nil {
		return
	}
	seen := map[planar.Edge]bool{}
	kept := d.Edges[:0]
	for _, e := range d.Edges {
		back := planar.Edge{U: e.V, V: e.U, Wrap: [2]int16{-e.Wrap[0], -e.Wrap[1]}}
		if e != back && !seen[e] && !seen[back] {
			seen[e], kept = true, append(kept, e)
		}
	}
	d.Edges = kept
}
