package web

import (
	"context"
	"encoding/binary"
	"math"

	"example.org/plexus/internal/layout"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// A scene is a network as the page draws it. The byte slices hold little-endian
// 32-bit numbers, which the page uses without parsing.
type scene struct {
	// Kind is "graph", "plane", "torus" or "frame". In a frame y runs downward.
	Kind   string  `json:"kind"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Points holds x and y, from the scene's corner. The first Nodes of them are the
	// nodes; the rest lie on curves or are periodic images.
	Nodes  int    `json:"nodes"`
	Points []byte `json:"points"`
	// From holds where each point was in the scene before, from that scene's corner.
	From []byte `json:"from,omitempty"`
	// Lines holds for each edge a count and that many points. Except on a torus, line e is edge e.
	Lines []byte `json:"lines"`
	// Rings holds for each ring its size, a count and that many points, in the order of painting.
	Rings      []byte    `json:"rings"`
	Names      []string  `json:"names,omitempty"`
	Confidence []float64 `json:"confidence,omitempty"`
}

// An artist makes the scenes of a network that changes. The zero value is ready.
type artist struct {
	names  []string
	places []planar.Point
	corner planar.Point
}

// draw returns the next scene. A graph without positions is laid out from where it was.
func (a *artist) draw(ctx context.Context, net *network.Network) (_ *scene, err error) {
	earlier, places := a.earlier(net), net.Positions()
	if places == nil {
		if places, err = layout.Continue(ctx, net.Graph, earlier); err != nil {
			return nil, err
		}
	}
	b := newSketch(places, net.Map, earlier, a.corner)
	a.names, a.places, a.corner = net.Names, places, b.corner
	if net.Map != nil {
		b.addEdges(net.Map)
		b.addRings(net.Map)
	} else {
		b.addGraph(net)
	}
	return b.finish(), nil
}

// earlier returns where each node last was, or NaN, as [layout.Continue] takes it.
func (a *artist) earlier(net *network.Network) []planar.Point {
	if a.names == nil || net.Names == nil {
		return a.places
	}
	known := make(map[string]planar.Point, len(a.names))
	for v, name := range a.names {
		known[name] = a.places[v]
	}
	earlier := make([]planar.Point, len(net.Names))
	for v, name := range net.Names {
		var ok bool
		if earlier[v], ok = known[name]; !ok {
			earlier[v].X = math.NaN()
		}
	}
	return earlier
}

// tracedScene returns the scene of a map that stands still, without its rings, which the image shows.
func tracedScene(m *planar.Map) *scene {
	b := newSketch(m.Points, m, nil, planar.Point{})
	b.addEdges(m)
	return b.finish()
}

// A sketch is a scene being made.
type sketch struct {
	scene
	corner, box  planar.Point
	nodes, moves []planar.Point // where each node is, and the way back to where it was
	points, from []float32
	lines, rings []int32
}

// newSketch starts a scene with its nodes. m may be nil, and so may the nodes' earlier places.
func newSketch(nodes []planar.Point, m *planar.Map, earlier []planar.Point, earlierCorner planar.Point) *sketch {
	b := &sketch{nodes: nodes, scene: scene{Nodes: len(nodes), Kind: "graph"}}
	var size planar.Point
	switch {
	case m != nil && m.Periodic():
		b.Kind, b.box, size = "torus", m.Box, m.Box
	case m != nil && m.Frame != planar.Point{}:
		b.Kind, size, b.Confidence = "frame", m.Frame, m.Confidence
	case len(nodes) > 0:
		b.corner, size = planar.Bounds(nodes)
		if size = size.Sub(b.corner); m != nil {
			b.Kind = "plane"
		}
	}
	b.Width, b.Height = size.X, size.Y
	if earlier != nil {
		b.moves = make([]planar.Point, len(nodes))
		for v, p := range nodes {
			var move planar.Point
			if v < len(earlier) && !math.IsNaN(earlier[v].X) {
				move = earlier[v].Sub(p)
			}
			if b.Kind == "torus" {
				move = planar.Point{X: math.Remainder(move.X, b.box.X), Y: math.Remainder(move.Y, b.box.Y)}
			}
			b.moves[v] = move.Add(b.corner).Sub(earlierCorner)
		}
	}
	for v, p := range nodes {
		b.addPoint(p, int32(v))
	}
	return b
}

// addPoint adds a point that moves with node v, and returns its number.
func (b *sketch) addPoint(p planar.Point, v int32) int32 {
	p = p.Sub(b.corner)
	b.points = append(b.points, float32(p.X), float32(p.Y))
	if b.moves != nil {
		p = p.Add(b.moves[v])
		b.from = append(b.from, float32(p.X), float32(p.Y))
	}
	return int32(len(b.points)/2 - 1)
}

func (b *sketch) addGraph(net *network.Network) {
	for u, v := range net.Graph.All() {
		b.lines = append(b.lines, 2, u, v)
	}
}

// appendOwners appends the node that each point of a half's curve moves with, but for the last point.
func appendOwners(owners []int32, m *planar.Map, h planar.Half) []int32 {
	for range 1 + len(m.Path(h.Edge())) {
		owners = append(owners, m.From(h))
	}
	return owners
}

func (b *sketch) addEdges(m *planar.Map) {
	var curve []planar.Point
	var owners []int32
	for e := range int32(len(m.Edges)) {
		h := planar.Forward(e)
		curve, owners = m.AppendCurve(curve[:0], h), append(appendOwners(owners[:0], m, h), m.To(h))
		b.lines = b.appendImages(b.lines, nil, curve, owners)
	}
}

func (b *sketch) addRings(m *planar.Map) {
	var curve []planar.Point
	var owners []int32
	for _, r := range m.PaintOrder() {
		curve, owners = m.AppendOutline(curve[:0], r), owners[:0]
		for _, h := range m.Sides(r) {
			owners = appendOwners(owners, m, h)
		}
		b.rings = b.appendImages(b.rings, []int32{int32(m.RingSize(r))}, curve, owners)
	}
}

// appendImages appends head and the curve, once for each of its periodic images that reaches into the box.
func (b *sketch) appendImages(list, head []int32, curve []planar.Point, owners []int32) []int32 {
	var first, last planar.Point // in boxes
	if b.Kind == "torus" {
		low, high := planar.Bounds(curve)
		first = planar.Point{X: math.Floor(low.X / b.box.X), Y: math.Floor(low.Y / b.box.Y)}
		last = planar.Point{X: math.Floor(high.X / b.box.X), Y: math.Floor(high.Y / b.box.Y)}
	}
	same := 1e-9 * (b.Width + b.Height)
	for column := range int(last.X-first.X) + 1 {
		for row := range int(last.Y-first.Y) + 1 {
			shift := planar.Point{X: (first.X + float64(column)) * b.box.X, Y: (first.Y + float64(row)) * b.box.Y}
			list = append(append(list, head...), int32(len(curve)))
			for i, p := range curve {
				point, p := owners[i], p.Sub(shift)
				if off := p.Sub(b.nodes[point]); math.Abs(off.X)+math.Abs(off.Y) > same {
					point = b.addPoint(p, point)
				}
				list = append(list, point)
			}
		}
	}
	return list
}

func (b *sketch) finish() *scene {
	b.Points, b.From, b.Lines, b.Rings = pack(b.points), pack(b.from), pack(b.lines), pack(b.rings)
	return &b.scene
}

func pack[T float32 | int32](numbers []T) []byte {
	packed, _ := binary.Append([]byte{}, binary.LittleEndian, numbers) // numbers of fixed size cannot fail
	return packed
}
