package netfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/graph"
	"example.org/plexus/internal/memory"
	"example.org/plexus/planar"
)

// A builder gathers what a parser finds. Parsers of tables call link and lone;
// those of formats that declare their nodes call declare and connect, or join.
type builder struct {
	options Options
	summary Summary

	ids nameTable
	// nodes and names are the outcome: how many nodes, and their names unless those are their numbers.
	nodes int
	names []string
	edges []graph.Edge
	// The ends of the edges that link has yet to look up.
	waiting     []byte
	waitingEnds []int

	// Each of these is nil, or has an entry for every node up to the last that needs one.
	labels, words []string
	points        []planar.Point
	cut           []bool
	placed        int // how many nodes have a position
	// And these for every edge.
	wraps      [][2]int16
	paths      [][]planar.Point
	confidence []float64
	weights    []float64 // NaN for none

	allowed int // bytes that the process is known to have room for

	declarations
	properties properties
	// misfit is the first attribute that has one of our names but not our
	// meaning. It is a fault only in a file that proves to be ours.
	misfit error
	weighing
}

func (b *builder) note(format string, args ...any) {
	b.summary.Notes = append(b.summary.Notes, fmt.Sprintf(format, args...))
}

// leave records a column or an attribute that the network does not hold.
func (b *builder) leave(name string) {
	if unused := &b.summary.Unused; name != "" && len(*unused) < 20 && len(name) < 80 && !slices.Contains(*unused, name) {
		*unused = append(*unused, strings.Clone(name))
	}
}

// nextEdge returns the number that the next edge will have.
func (b *builder) nextEdge() int { return len(b.edges) + len(b.waitingEnds)/2 }

// link adds an edge between two names, if its weight passes.
func (b *builder) link(line int, source, target []byte, weight float64) error {
	if len(source) > maxName || len(target) > maxName {
		return nameTooLong(line)
	}
	if !b.weigh(weight) {
		return nil
	}
	b.waiting = append(b.waiting, source...)
	b.waitingEnds = append(b.waitingEnds, len(b.waiting), len(b.waiting)+len(target))
	b.waiting = append(b.waiting, target...)
	if len(b.waitingEnds) < batch {
		return nil
	}
	b.flush()
	return b.checkSize(line)
}

// flush looks up the edges that are waiting.
func (b *builder) flush() {
	var numbers [batch]int32
	known := b.ids.count
	b.ids.numberAll(b.waiting, b.waitingEnds, &numbers)
	for i := 0; b.waitingLines != nil && known < b.ids.count; i++ {
		if int(numbers[i]) == known {
			setAt(&b.firstUse, known, b.waitingLines[i/2])
			known++
		}
	}
	b.edges = grown(b.edges, len(b.waitingEnds)/2)
	for i := 0; i < len(b.waitingEnds); i += 2 {
		b.edges = append(b.edges, graph.Edge{U: numbers[i], V: numbers[i+1]})
	}
	b.waiting, b.waitingEnds = b.waiting[:0], b.waitingEnds[:0]
}

// lone adds a node, which may have no edges, and returns its number.
func (b *builder) lone(line int, name []byte) (int32, error) {
	if len(name) > maxName {
		return 0, nameTooLong(line)
	}
	if len(b.waitingEnds) > 0 {
		b.flush()
	}
	return b.ids.number(name), b.checkSize(line)
}

// join adds an edge between two numbered nodes, if its weight passes.
func (b *builder) join(line int, u, v int32, weight float64) error {
	if !b.weigh(weight) {
		return nil
	}
	b.edges = append(grown(b.edges, 1), graph.Edge{U: u, V: v})
	return b.checkSize(line)
}

func (b *builder) checkSize(line int) error {
	if nodes := max(b.ids.count, len(b.points)); nodes > graph.MaxNodes || len(b.edges) > graph.MaxEdges {
		return &Error{Line: line, Err: graph.CheckSize(float64(nodes), float64(len(b.edges)))}
	}
	// The tables' outgrown copies count too, since they keep their addresses.
	bytes := 32*(len(b.edges)+len(b.weights)) + b.ids.bytesSoon() + 200*len(b.points) + 64*len(b.labels)
	if bytes <= b.allowed {
		return nil
	}
	b.allowed = bytes + bytes/8
	if err := memory.Check(float64(b.allowed)); err != nil {
		return errorAt(line, "up to here, %v", err)
	}
	return nil
}

func nameTooLong(line int) error {
	return errorAt(line, "a name is longer than the limit of %d kB", maxName>>10)
}

// numberFromOne makes the n nodes of a file that declares a count and numbers
// them from 1.
func (b *builder) numberFromOne(n, declaredAt, lines int) error {
	if err := checkDeclared(n, declaredAt, lines); err != nil {
		return err
	}
	b.nodes, b.names = n, make([]string, n)
	for v := range n {
		b.names[v] = strconv.Itoa(v + 1)
	}
	return nil
}

// takeIDs ends a file whose nodes are simply the names that were met.
func (b *builder) takeIDs() {
	b.flush()
	b.nodes, b.names = b.ids.count, b.ids.strings()
}

// checkDeclared believes a count of nodes only in proportion to the lines that back it.
func checkDeclared(n, declaredAt, lines int) error {
	if err := cmp.Or(graph.CheckSize(float64(n), 0), memory.Check(48*float64(n))); err != nil {
		return &Error{Line: declaredAt, Err: err}
	}
	if n > freeNodes+nodesPerLine*lines {
		return errorAt(declaredAt, "%d nodes are declared in %s; the limit is %d, and %d more for each line",
			n, count(lines, "line"), freeNodes, nodesPerLine)
	}
	return nil
}
