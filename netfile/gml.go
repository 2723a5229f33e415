package netfile

import (
	"bytes"
	"fmt"
	"iter"

	"example.org/plexus/network"
)

// isGML recognises Himsolt's Graph Modelling Language, by "graph [" after at most a few keys.
func isGML(text []byte) bool {
	if !startsWith(text, "graph", "creator", "version", "comment") {
		return false
	}
	for text = text[:min(len(text), 2000)]; ; {
		var found bool
		if _, text, found = bytes.Cut(text, []byte("graph")); !found {
			return false
		}
		if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
			return true
		}
	}
}

// A gmlReader reads lists of keys, each with a number, a string or another list.
type gmlReader struct {
	*scanner
	b         *builder
	depth     int
	key, text []byte
	node      nodeRecord
	edge      edgeRecord
}

func readGML(s *scanner, b *builder) error {
	g := &gmlReader{scanner: s, b: b}
	graphs := 0
	for key := range g.pairs() {
		if string(key) != "graph" {
			g.value()
		} else if graphs++; graphs == 1 {
			g.graph()
		} else {
			if graphs == 2 {
				b.note("the file holds a second graph at line %d; only the first was read", g.line)
			}
			g.value()
		}
	}
	if graphs == 0 {
		return errorAt(1, `expected GML, which has "graph [" near its start`)
	}
	return b.resolve(false)
}

// next skips comments, and returns the next byte unread.
func (g *gmlReader) next() byte {
	for g.peek() == '#' {
		g.nextLine()
	}
	return g.peek()
}

// pairs yields each key of a list, or of the whole file at first. The loop must
// read the key's value, and the key lasts until the next.
func (g *gmlReader) pairs() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var end byte
		if g.depth > 0 {
			if end = ']'; g.next() != '[' {
				g.unexpected("[")
				return
			}
			g.pos++
		}
		g.depth++
		g.checkDepth(g.depth)
		for c := g.next(); c != end; c = g.next() {
			if c|0x20-'a' >= 26 && c != '_' {
				g.unexpected("a key or ]")
				return
			}
			if g.key = append(g.key[:0], g.word()...); !yield(g.key) {
				return
			}
		}
		g.pos += min(int(end), 1)
		g.depth--
	}
}

// value reads a number or a string. It skips a list, and returns nil.
func (g *gmlReader) value() []byte {
	switch g.next() {
	case '[':
		for range g.pairs() {
			g.value()
		}
		return nil
	case '"':
		n := g.find(1, '"')
		if n < 0 {
			g.fail("a string is opened and never closed")
			return nil
		}
		g.text, _ = appendUnescaped(g.text[:0], g.take(n + 1)[1:n])
		return g.text
	}
	word := g.word()
	if len(word) == 0 {
		g.unexpected("a value")
	}
	return word
}

func (g *gmlReader) graph() {
	for key := range g.pairs() {
		switch string(key) {
		case "directed":
			g.b.summary.Directed = string(g.value()) == "1"
		case "plexus":
			g.check(g.b.setProperties(g.line, g.value()))
		case "node":
			g.readNode()
		case "edge":
			g.edge.start(g.line)
			for key := range g.pairs() {
				if value := g.value(); value != nil {
					g.b.setEdge(&g.edge, string(key), value)
				}
			}
			g.check(g.b.connect(&g.edge))
		default:
			g.value()
		}
	}
}

func (g *gmlReader) readNode() {
	n := &g.node
	n.start(g.line)
	for key := range g.pairs() {
		if string(key) == "graphics" && g.next() == '[' {
			for key := range g.pairs() {
				if value := g.value(); value != nil && (string(key) == "x" || string(key) == "y") {
					g.b.setNode(n, string(key), value)
				}
			}
			continue
		}
		switch value := g.value(); {
		case value == nil:
		case string(key) == "label": // which in GML outranks "name"
			g.b.setNode(n, "name", value)
		case string(key) == "name":
			g.b.setNode(n, "label", value)
		default:
			g.b.setNode(n, string(key), value)
		}
	}
	if !n.hasID { // which GML allows a node without edges
		g.b.setNode(n, "id", fmt.Appendf(nil, "node %d", g.b.declared+1))
	}
	g.check(g.b.declare(n))
}

func writeGML(o *output, net *network.Network) error {
	if err := checkNames(net.Names, "GML", func(name string) bool { return name != "" }); err != nil {
		return err
	}
	properties, err := marshalProperties(net)
	if err != nil {
		return err
	}
	if o.text("graph [\n  directed 0\n"); hasParallelEdges(net) {
		o.text("  multigraph 1\n")
	}
	o.text(`  plexus "`).escaped(string(properties), true).text("\"\n")
	pair := func(a attribute) {
		switch o.text(" ").text(a.key).text(" "); a.kind {
		case textKind:
			o.text(`"`).escaped(a.text, true).text(`"`)
		case numberKind:
			o.gmlReal(a.pair.X)
		case trueKind:
			o.text("1")
		default:
			o.text(`"`).value(a)
			o.text(`"`)
		}
	}
	for v := range o.nodes(net) {
		o.text("  node [ id ").int(int(v))
		pair(attribute{key: "label", text: net.Name(v)})
		nodeAttributes(net, v, pair)
		if at := net.Positions(); at != nil { // where Cytoscape, Gephi and yEd look
			o.text(" graphics [ x ").gmlReal(at[v].X).text(" y ").gmlReal(at[v].Y).text(" ]")
		}
		o.text(" ]\n")
	}
	for e := range o.edges(net) {
		o.text("  edge [ source ").int(int(e.U)).text(" target ").int(int(e.V))
		edgeAttributes(net, e, pair)
		o.text(" ]\n")
	}
	o.text("]\n")
	return nil
}

// gmlReal writes a number with the point that makes it real in GML.
func (o *output) gmlReal(x float64) *output {
	from := len(o.buf)
	if o.float(x); bytes.IndexByte(o.buf[from:], '.') < 0 {
		mantissa, _, _ := bytes.Cut(o.buf[from:], []byte("e"))
		exponent := string(o.buf[from+len(mantissa):])
		o.buf = o.buf[:from+len(mantissa)]
		o.text(".0").text(exponent)
	}
	return o
}
