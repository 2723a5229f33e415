package netfile

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"example.org/plexus/graph"
	"example.org/plexus/planar"
)

// JSON, GraphML, GEXF and GML all list nodes and edges with attributes. Their
// parsers fill in these records, and the meaning of an attribute is settled here.

// A nodeRecord is a node as a file declares it.
type nodeRecord struct {
	line            int
	id, label, word []byte
	hasID           bool
	labelRank       int // of the attribute that gave the label
	at              planar.Point
	hasX, hasY, cut bool
}

// start empties the record, and keeps its buffers.
func (n *nodeRecord) start(line int) {
	*n = nodeRecord{line: line, id: n.id[:0], label: n.label[:0], word: n.word[:0]}
}

// setNode gives a node an attribute, if it is one that plexus uses.
func (b *builder) setNode(n *nodeRecord, key string, value []byte) {
	label := func(rank int) {
		if rank > n.labelRank && len(value) > 0 {
			n.label, n.labelRank = append(n.label[:0], value...), rank
		}
	}
	ok := true
	switch key {
	case "id":
		n.id, n.hasID = append(n.id[:0], value...), true
	case "name":
		label(3)
	case "shared name", "shared_name":
		label(2)
	case "label":
		label(1)
	case "structure":
		n.word = append(n.word[:0], value...)
	case "x":
		n.at.X, n.hasX = parseNumber(trim(value))
		ok = n.hasX
	case "y":
		n.at.Y, n.hasY = parseNumber(trim(value))
		ok = n.hasY
	case "cut":
		n.cut = string(value) == "1" || bytes.EqualFold(value, []byte("true"))
	default:
		b.leave(key)
	}
	if !ok && b.misfit == nil {
		b.misfit = errorAt(n.line, "a node's position has %.40q, which is not a finite number", value)
	}
}

// An edgeRecord is an edge as a file declares it.
type edgeRecord struct {
	line                 int
	source, target       []byte
	hasSource, hasTarget bool
	weight, confidence   float64
	weightRank           int // of the attribute that gave the weight
	hasConfidence        bool
	wrap                 [2]int16
	path                 []planar.Point
}

// start empties the record, and keeps its buffers.
func (e *edgeRecord) start(line int) {
	*e = edgeRecord{line: line, source: e.source[:0], target: e.target[:0], weight: noWeight()}
}

// setEdge gives an edge an attribute, if it is one that plexus uses.
func (b *builder) setEdge(e *edgeRecord, key string, value []byte) {
	weight := func(rank int) bool {
		x, ok := parseNumber(trim(value))
		if ok && rank >= e.weightRank {
			e.weight, e.weightRank = x, rank
		}
		return ok
	}
	want := ""
	switch key {
	case "source":
		e.source, e.hasSource = append(e.source[:0], value...), true
	case "target":
		e.target, e.hasTarget = append(e.target[:0], value...), true
	case "weight":
		weight(4)
	case "value":
		weight(2)
	case "confidence":
		e.confidence, _ = parseNumber(trim(value))
		if e.hasConfidence = weight(1); !e.hasConfidence {
			want = "confidence must be a number"
		}
	case "wrap":
		if p, ok := parsePoints(value); ok && len(p) == 1 && isWrap(p[0].X) && isWrap(p[0].Y) {
			e.wrap = [2]int16{int16(p[0].X), int16(p[0].Y)}
		} else if len(value) > 0 {
			want = "wrap must be two small whole numbers"
		}
	case "path":
		var ok bool
		if e.path, ok = parsePoints(value); !ok {
			want = "path must be a list of points, each with x and y"
		}
	case "id", "directed":
	default:
		if !isScore(key) || !weight(3) {
			b.leave(key)
		}
	}
	if want != "" && b.misfit == nil {
		b.misfit = errorAt(e.line, "an edge's %s, not %.40q", want, value)
	}
}

func isScore(key string) bool {
	return key == "score" || key == "combined_score" || key == "stringdb::score"
}

func isWrap(x float64) bool { return x == math.Trunc(x) && math.Abs(x) <= math.MaxInt16 }

// parsePoints reads pairs of numbers, whatever brackets and commas lie among them.
func parsePoints(b []byte) (points []planar.Point, ok bool) {
	n := 0
	for field := range bytes.FieldsFuncSeq(b, func(r rune) bool { return r <= ' ' || r == ',' || r == '[' || r == ']' }) {
		x, ok := parseNumber(field)
		if !ok {
			return nil, false
		}
		if n++; n%2 == 1 {
			points = append(points, planar.Point{X: x})
		} else {
			points[len(points)-1].Y = x
		}
	}
	return points, n%2 == 0
}

// declarations track which of the ids met so far have been declared as nodes,
// since edges may come first.
type declarations struct {
	declared  int
	place     []int32 // by id's number: one more than its place among the declared
	reordered bool
	unplaced  error // names the first node that has no position
	// firstUse is, by id's number, the line of the edge that brought it in, if one did.
	firstUse     []int32
	waitingLines *[batch / 2]int32
}

func (d *declarations) isDeclared(v int32) bool {
	return uint(v) < uint(len(d.place)) && d.place[v] != 0
}

// declare adds a node.
func (b *builder) declare(n *nodeRecord) error {
	if !n.hasID {
		return errorAt(n.line, "a node has no id")
	}
	v, err := b.lone(n.line, n.id)
	if err != nil {
		return err
	}
	if b.isDeclared(v) {
		return errorAt(n.line, "two nodes have the id %.80q; each needs its own", n.id)
	}
	i := b.declared
	b.declared++
	b.reordered = b.reordered || int(v) != i
	setAt(&b.place, int(v), int32(i+1))
	if len(n.label) > 0 && !bytes.Equal(n.label, n.id) {
		setAt(&b.labels, i, string(n.label))
	}
	if len(n.word) > 0 {
		setAt(&b.words, i, string(n.word))
	}
	if n.hasX && n.hasY {
		setAt(&b.points, i, n.at)
		b.placed++
	} else if b.unplaced == nil {
		b.unplaced = errorAt(n.line, "node %.80q lacks x or y, which each node of a planar network needs", n.id)
	}
	if n.cut {
		setAt(&b.cut, i, true)
	}
	return nil
}

// connect adds an edge, whose ends must be declared by the end of the file.
func (b *builder) connect(e *edgeRecord) error {
	if !e.hasSource || !e.hasTarget {
		return errorAt(e.line, "an edge lacks its source or its target")
	}
	if b.waitingLines == nil {
		b.waitingLines = new([batch / 2]int32)
	}
	b.waitingLines[len(b.waitingEnds)/2] = int32(e.line)
	i := b.nextEdge()
	if err := b.link(e.line, e.source, e.target, e.weight); err != nil || b.nextEdge() == i {
		return err
	}
	if e.wrap != [2]int16{} {
		setAt(&b.wraps, i, e.wrap)
	}
	if len(e.path) > 0 {
		setAt(&b.paths, i, e.path)
	}
	if e.hasConfidence {
		setAt(&b.confidence, i, e.confidence)
	}
	return nil
}

// resolve numbers the nodes in the order they were declared.
// With byPlace, edges that name no id at all may give places in the list.
func (b *builder) resolve(byPlace bool) error {
	b.flush()
	b.nodes = b.declared
	b.place = append(b.place, make([]int32, b.ids.count-len(b.place))...)
	byPlace = byPlace && !slices.ContainsFunc(b.edges, func(e graph.Edge) bool { return b.place[e.U]|b.place[e.V] != 0 })
	if !b.reordered && b.declared == b.ids.count {
		b.names = b.ids.strings()
		return nil
	}
	ids, numbered := make([]string, b.declared), true
	for v, place := range b.place {
		id := b.ids.name(int32(v))
		if place != 0 {
			ids[place-1] = id
			numbered = numbered && ids[place-1] == strconv.Itoa(int(place-1))
		} else if i, ok := parseIndex([]byte(id)); byPlace && ok && i < b.declared {
			b.place[v] = int32(i + 1)
		} else {
			return errorAt(int(b.firstUse[v]), "an edge names the node %.80q, which the file does not declare", id)
		}
	}
	for i, e := range b.edges {
		b.edges[i] = graph.Edge{U: b.place[e.U] - 1, V: b.place[e.V] - 1}
	}
	if !numbered {
		b.names = ids
	}
	return nil
}
