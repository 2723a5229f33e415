package netfile

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/plexus/network"
)

// readXML reads GraphML or GEXF, whichever the text is.
func readXML(s *scanner, b *builder) error {
	x := &xmlScanner{scanner: s}
	if !x.step(false) {
		return errorAt(x.line, "expected XML that starts with <graphml> or <gexf>")
	}
	g := &xmlGraph{xmlScanner: x, b: b, keys: map[string]*xmlKey{}}
	switch b.summary.Format = string(x.name); b.summary.Format {
	case "graphml":
		g.readDocument(g.graphML)
	case "gexf":
		g.readDocument(g.gexf)
	case "html", "HTML":
		return errorAt(x.tagLine, "this is a web page, not a network; download the file itself")
	default:
		return errorAt(x.tagLine, "this XML starts with <%.40s>; plexus reads GraphML and GEXF, but not XGMML, SBML, BioPAX or the like"+exportIt, x.name)
	}
	if x.step(false) {
		x.fail("more follows the end of the document; a file holds one network")
	}
	if g.meaningfulIDs {
		b.labels = nil
	}
	return b.resolve(false)
}

// An xmlGraph is the state of reading GraphML or GEXF.
type xmlGraph struct {
	*xmlScanner
	b *builder
	// keys are the declared attributes, by id. Nodes and edges may use one id differently.
	keys                       map[string]*xmlKey
	nodeDefaults, edgeDefaults [][2]string
	edge                       edgeRecord
	// meaningfulIDs is set once an id is more than a serial number, and so is the node's name.
	meaningfulIDs bool
	// scored is set if edges have an attribute for a score.
	scored bool
}

type xmlKey struct{ node, edge, graph string }

func (g *xmlGraph) readDocument(graph func()) {
	graphs := 0
	for name := range g.inside(1) {
		switch string(name) {
		case "key":
			id, _ := g.attribute("id")
			title, _ := g.attribute("attr.name")
			domain, _ := g.attribute("for")
			g.declareKey(string(id), string(title), string(domain))
		case "graph":
			if graphs++; graphs == 1 {
				graph()
			} else if graphs == 2 {
				g.b.note("the file holds a second graph at line %d; only the first was read", g.tagLine)
			}
		}
	}
}

// declareKey reads the declaration of an attribute, with its default.
func (g *xmlGraph) declareKey(id, title, domain string) {
	if title == "" {
		title = id
	}
	if title = strings.ToLower(title); title == "id" || title == "source" || title == "target" {
		title = "" // data may not replace the element's own
	}
	if len(g.keys)+len(g.nodeDefaults)+len(g.edgeDefaults) > maxColumns {
		g.fail("there are more than the limit of %d attributes", maxColumns)
	}
	if g.keys[id] == nil {
		g.keys[id] = &xmlKey{}
	}
	key, all := g.keys[id], domain == "" || domain == "all"
	if all || domain == "node" {
		key.node = title
	}
	if all || domain == "edge" {
		key.edge, g.scored = title, g.scored || isScore(title)
	}
	key.graph = title
	for name := range g.inside(1) {
		// Only these defaults mean anything to plexus.
		if string(name) != "default" || !isScore(title) && !slices.Contains([]string{"x", "y", "weight", "value", "confidence"}, title) {
			continue
		}
		value := fmt.Sprintf("%.100s", trim(g.text(nil)))
		set := func(defaults [][2]string) [][2]string {
			return append(slices.DeleteFunc(defaults, func(d [2]string) bool { return d[0] == title }), [2]string{title, value})
		}
		if all || domain == "node" {
			g.nodeDefaults = set(g.nodeDefaults)
		}
		if all || domain == "edge" {
			g.edgeDefaults = set(g.edgeDefaults)
		}
	}
}

// key returns the attribute that the current tag refers to.
func (g *xmlGraph) key(reference string) xmlKey {
	id, _ := g.attribute(reference)
	if key := g.keys[string(id)]; key != nil {
		return *key
	}
	return xmlKey{}
}

// startNode reads a node's start tag.
func (g *xmlGraph) startNode(n *nodeRecord) {
	n.start(g.tagLine)
	for _, d := range g.nodeDefaults {
		g.b.setNode(n, d[0], []byte(d[1]))
	}
	for _, a := range g.attributes {
		g.b.setNode(n, string(a[0]), a[1])
	}
	g.meaningfulIDs = g.meaningfulIDs || len(bytes.Trim(n.id, "n0123456789:")) > 0
}

// startEdge reads an edge's start tag.
func (g *xmlGraph) startEdge() {
	g.edge.start(g.tagLine)
	for _, d := range g.edgeDefaults {
		g.b.setEdge(&g.edge, d[0], []byte(d[1]))
	}
	for _, a := range g.attributes {
		g.b.setEdge(&g.edge, string(a[0]), a[1])
	}
}

// graphML reads a graph, and flattens into it the graphs that its nodes hold.
func (g *xmlGraph) graphML() {
	kind, _ := g.attribute("edgedefault")
	directed := string(kind) == "directed"
	var n nodeRecord
	for name := range g.inside(1) {
		switch string(name) {
		case "node":
			g.graphMLNode(&n)
		case "edge":
			own, ok := g.attribute("directed")
			g.b.summary.Directed = g.b.summary.Directed || string(own) == "true" || directed && !ok
			g.startEdge()
			for name := range g.inside(1) {
				if key := g.key("key").edge; string(name) == "data" && key != "" {
					g.b.setEdge(&g.edge, key, g.text(nil))
				} else if string(name) == "graph" {
					g.fail("a graph inside an edge cannot be read")
				}
			}
			g.check(g.b.connect(&g.edge))
		case "hyperedge":
			g.fail("a hyperedge joins more than two nodes, which plexus's networks cannot")
		case "data":
			if g.key("key").graph == "plexus" {
				g.check(g.b.setProperties(g.tagLine, g.text(nil)))
			}
		}
	}
}

func (g *xmlGraph) graphMLNode(n *nodeRecord) {
	g.startNode(n)
	// yEd keeps the label and the position in elements of its own.
	yEd := func(name []byte) {
		switch string(name) {
		case "NodeLabel", "Label":
			g.b.setNode(n, "label", trim(g.text(nil)))
			g.gathered = g.gathered[:0]
		case "Geometry":
			for _, a := range g.attributes {
				g.b.setNode(n, string(a[0]), a[1])
			}
		}
	}
	for name := range g.inside(1) {
		switch string(name) {
		case "data":
			key := g.key("key").node
			if value := g.text(yEd); key == "structure" {
				g.b.setNode(n, key, value)
			} else {
				g.b.setNode(n, key, trim(value))
			}
		case "graph":
			g.graphML()
		}
	}
	g.check(g.b.declare(n))
}

// fitsXML reports whether XML 1.0 has every character of a name.
func fitsXML(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff
	})
}

func writeGraphML(o *output, net *network.Network) error {
	if err := cmp.Or(checkNames(net.Names, "GraphML", fitsXML), checkNames(net.Words, "GraphML", fitsXML)); err != nil {
		return err
	}
	properties, err := marshalProperties(net)
	if err != nil {
		return err
	}
	o.text(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	writeGraphMLKeys(o, net)
	o.text(`<graph edgedefault="undirected">`+"\n"+`<data key="plexus">`).escaped(string(properties), false).text("</data>\n")
	id := func(v int32) *output {
		if net.Names == nil {
			return o.int(int(v))
		}
		return o.escaped(net.Names[v], false)
	}
	data := func(a attribute) {
		if o.text(`<data key="`).text(a.key).text(`">`); a.kind == textKind {
			o.escaped(a.text, false)
		} else {
			o.value(a)
		}
		o.text("</data>")
	}
	for v := range o.nodes(net) {
		o.text(`<node id="`)
		if id(v).text(`">`); net.Names != nil {
			data(attribute{key: "name", text: net.Names[v]})
		}
		nodeAttributes(net, v, data)
		o.text("</node>\n")
	}
	for e := range o.edges(net) {
		o.text(`<edge source="`)
		id(e.U).text(`" target="`)
		id(e.V).text(`">`)
		before := len(o.buf)
		if edgeAttributes(net, e, data); len(o.buf) > before {
			o.text("</edge>\n")
		} else {
			o.buf = append(o.buf[:before-1], "/>\n"...)
		}
	}
	o.text("</graph>\n</graphml>\n")
	return nil
}

func writeGraphMLKeys(o *output, net *network.Network) {
	key := func(needed bool, domain, name, kind string) {
		if needed {
			o.text(`<key id="` + name + `" for="` + domain + `" attr.name="` + name + `" attr.type="` + kind + `"/>` + "\n")
		}
	}
	key(true, "graph", "plexus", "string")
	key(net.Names != nil, "node", "name", "string")
	key(net.Positions() != nil, "node", "x", "double")
	key(net.Positions() != nil, "node", "y", "double")
	key(net.Words != nil, "node", "structure", "string")
	key(net.Weights != nil, "edge", "weight", "double")
	if m := net.Map; m != nil {
		key(len(m.Cut) > 0, "node", "cut", "boolean")
		key(m.Periodic(), "edge", "wrap", "string")
		key(len(m.Confidence) > 0, "edge", "confidence", "double")
		key(len(m.Paths) > 0, "edge", "path", "string")
	}
}
