package netfile

import (
	"encoding/json"
	"strconv"

	"example.org/plexus/network"
)

// A jsonReader reads node-link JSON: ours, networkx's, d3's and Cytoscape's.
type jsonReader struct {
	jsonScanner
	b                  *builder
	node               nodeRecord
	edge               edgeRecord
	hasNodes, hasEdges bool
	// labelled is set where the ids are the file's own, and "name" is the user's.
	labelled bool
}

func readJSON(s *scanner, b *builder) error {
	j := &jsonReader{scanner: s, b: b}
	if j.peek() == '[' {
		return errorAt(j.line, "this JSON is a list, as NDEx's CX is, and not in node-link form"+exportIt)
	}
	j.document()
	if j.peek() != 0 {
		j.fail("more follows the end of the network; a file holds one network")
	}
	if !j.hasNodes || !j.hasEdges {
		return errorAt(1, `this JSON is not a network, which has a list of "nodes" and one of "edges" or "links"`)
	}
	return b.resolve(!b.properties.ours())
}

func (j *jsonReader) document() {
	for range j.items('{') {
		switch string(j.member()) {
		case "directed":
			j.b.summary.Directed = string(j.value()) == "true"
		case "graph":
			j.check(j.b.setProperties(j.line, j.value()))
		case "elements":
			j.labelled = true
			j.document()
		case "nodes":
			j.hasNodes = true
			for i := range j.items('[') {
				j.readNode(i)
			}
		case "edges", "links":
			j.hasEdges = true
			for range j.items('[') {
				j.readEdge()
			}
		default:
			j.walk(false)
		}
	}
}

// attributes reads an object, and those that Cytoscape nests in it.
func (j *jsonReader) attributes(set func(key, value []byte)) {
	for range j.items('{') {
		key := j.member()
		switch c := j.peek(); {
		case c == '{' && (string(key) == "data" || string(key) == "position") && j.labelled:
			j.attributes(set)
		case c == '{' && (string(key) == "source" || string(key) == "target"): // d3 after a simulation
			end := string(key)
			j.attributes(func(key, value []byte) {
				if string(key) == "id" {
					set([]byte(end), value)
				}
			})
		case c == '{':
			j.walk(false)
		case c == 'n':
			j.literal()
		default:
			set(key, j.value())
		}
	}
}

func (j *jsonReader) readNode(place int) {
	n := &j.node
	open := j.peek()
	n.start(j.line)
	if open == '{' {
		j.attributes(func(key, value []byte) { j.b.setNode(n, string(key), value) })
	} else {
		j.b.setNode(n, "id", j.value())
	}
	switch {
	case n.hasID || j.b.properties.ours():
	case len(n.label) > 0 && !j.b.isDeclared(j.b.ids.find(n.label)):
		j.b.setNode(n, "id", n.label)
	default:
		j.b.setNode(n, "id", strconv.AppendInt(nil, int64(place), 10))
	}
	if !j.labelled {
		n.label = n.label[:0]
	}
	j.check(j.b.declare(n))
}

func (j *jsonReader) readEdge() {
	e := &j.edge
	open := j.peek()
	e.start(j.line)
	if open == '[' {
		for i := range j.items('[') {
			j.b.setEdge(e, [...]string{"source", "target", "weight", ""}[min(i, 3)], j.value())
		}
	} else {
		j.attributes(func(key, value []byte) { j.b.setEdge(e, string(key), value) })
	}
	j.check(j.b.connect(e))
}

func writeJSON(o *output, net *network.Network) error {
	properties, err := marshalProperties(net)
	if err != nil {
		return err
	}
	o.text(`{"directed": false, "multigraph": `).text(strconv.FormatBool(hasParallelEdges(net)))
	o.text(",\n \"graph\": ").text(string(properties)).text(",\n \"nodes\": [")
	name := func(v int32) {
		if net.Names == nil {
			o.text(`"`).int(int(v)).text(`"`)
		} else {
			o.buf = appendJSONString(o.buf, net.Names[v])
		}
	}
	attribute := func(a attribute) {
		o.text(`, "`).text(a.key).text(`": `)
		if a.kind == textKind {
			o.buf = appendJSONString(o.buf, a.text)
		} else {
			o.value(a)
		}
	}
	before := "\n  "
	for v := range o.nodes(net) {
		o.text(before).text(`{"id": `)
		name(v)
		nodeAttributes(net, v, attribute)
		o.text("}")
		before = ",\n  "
	}
	o.text("],\n \"edges\": [")
	before = "\n  "
	for e := range o.edges(net) {
		o.text(before).text(`{"source": `)
		name(e.U)
		o.text(`, "target": `)
		name(e.V)
		edgeAttributes(net, e, attribute)
		o.text("}")
		before = ",\n  "
	}
	o.text("]}\n")
	return nil
}

func appendJSONString(b []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' || c == '<' {
			quoted, _ := json.Marshal(s)
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}
