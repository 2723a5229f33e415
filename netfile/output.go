package netfile

import (
	"context"
	"io"
	"iter"
	"math"
	"strconv"

	"example.org/plexus/graph"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// An output gathers text for a writer. Its loops over nodes and edges pass the
// text on as they go, and end early if that fails or the context is done.
type output struct {
	ctx       context.Context
	w         io.Writer
	extension string
	buf       []byte
	err       error
	notes     []string
}

func (o *output) text(s string) *output {
	o.buf = append(o.buf, s...)
	return o
}

func (o *output) int(n int) *output {
	o.buf = strconv.AppendInt(o.buf, int64(n), 10)
	return o
}

// float writes the fewest digits that read back as x.
func (o *output) float(x float64) *output {
	format := byte('f')
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
		format = 'e'
	}
	o.buf = strconv.AppendFloat(o.buf, x, format, -1, 64)
	return o
}

// name writes node v's name as it is.
func (o *output) name(net *network.Network, v int32) *output {
	if net.Names == nil {
		return o.int(int(v))
	}
	return o.text(net.Names[v])
}

func (o *output) flush() error {
	if o.err == nil {
		o.err = o.ctx.Err()
	}
	if o.err == nil {
		_, o.err = o.w.Write(o.buf)
	}
	o.buf = o.buf[:0]
	return o.err
}

// going passes the text on if there is much, and reports whether all is well.
func (o *output) going() bool { return len(o.buf) < 256<<10 || o.flush() == nil }

// upTo yields 0 to n−1.
func (o *output) upTo(n int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := int32(0); int(i) < n && o.going() && yield(i); i++ {
		}
	}
}

func (o *output) nodes(net *network.Network) iter.Seq[int32] { return o.upTo(net.Graph.Nodes()) }

// An edgeOut is an edge being written, with its number in the map if there is one.
type edgeOut struct {
	graph.Edge
	number int
	weight float64
}

// edges yields a map's edges, or else the graph's.
func (o *output) edges(net *network.Network) iter.Seq[edgeOut] {
	weight := func(i int) float64 {
		if net.Weights == nil || i < 0 {
			return noWeight()
		}
		return net.Weights[i]
	}
	return func(yield func(edgeOut) bool) {
		if net.Map == nil {
			i := 0
			for u, v := range net.Graph.All() {
				if !o.going() || !yield(edgeOut{graph.Edge{U: u, V: v}, i, weight(i)}) {
					return
				}
				i++
			}
			return
		}
		index := net.Graph.EdgeIndex()
		for i, e := range net.Map.Edges {
			if !o.going() || !yield(edgeOut{graph.Edge{U: e.U, V: e.V}, i, weight(index(e.U, e.V))}) {
				return
			}
		}
	}
}

// hasParallelEdges reports whether two of a map's edges join the same nodes.
func hasParallelEdges(net *network.Network) bool {
	if net.Map == nil || len(net.Map.Edges) == net.Graph.Edges() {
		return false
	}
	looped := map[int32]bool{}
	for _, e := range net.Map.Edges {
		if e.U == e.V {
			looped[e.U] = true
		}
	}
	return len(net.Map.Edges) > net.Graph.Edges()+len(looped)
}

// An attribute is something stored about a node or an edge, in any format.
type attribute struct {
	key    string
	kind   attributeKind
	text   string
	pair   planar.Point // X alone for a number
	points []planar.Point
}

type attributeKind int

const (
	textKind attributeKind = iota
	numberKind
	trueKind
	pairKind
	pointsKind
)

func nodeAttributes(net *network.Network, v int32, write func(attribute)) {
	if at := net.Positions(); at != nil {
		write(attribute{key: "x", kind: numberKind, pair: planar.Point{X: at[v].X}})
		write(attribute{key: "y", kind: numberKind, pair: planar.Point{X: at[v].Y}})
	}
	if net.Words != nil {
		write(attribute{key: "structure", text: net.Words[v]})
	}
	if m := net.Map; m != nil && len(m.Cut) > 0 && m.Cut[v] {
		write(attribute{key: "cut", kind: trueKind})
	}
}

func edgeAttributes(net *network.Network, e edgeOut, write func(attribute)) {
	if !math.IsNaN(e.weight) {
		write(attribute{key: "weight", kind: numberKind, pair: planar.Point{X: e.weight}})
	}
	m, i := net.Map, e.number
	if m == nil {
		return
	}
	if wrap := m.Edges[i].Wrap; wrap != [2]int16{} {
		write(attribute{key: "wrap", kind: pairKind, pair: planar.Point{X: float64(wrap[0]), Y: float64(wrap[1])}})
	}
	if len(m.Confidence) > 0 {
		write(attribute{key: "confidence", kind: numberKind, pair: planar.Point{X: m.Confidence[i]}})
	}
	if len(m.Paths) > 0 {
		write(attribute{key: "path", kind: pointsKind, points: m.Paths[i]})
	}
}

// value writes, as JSON, an attribute that is not text.
func (o *output) value(a attribute) {
	pair := func(p planar.Point) { o.text("[").float(p.X).text(", ").float(p.Y).text("]") }
	switch a.kind {
	case numberKind:
		o.float(a.pair.X)
	case trueKind:
		o.text("true")
	case pairKind:
		pair(a.pair)
	case pointsKind:
		o.text("[")
		for i, p := range a.points {
			if i > 0 {
				o.text(", ")
			}
			pair(p)
		}
		o.text("]")
	}
}
