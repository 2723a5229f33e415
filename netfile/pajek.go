package netfile

import (
	"bytes"
	"strings"

	"example.org/plexus/planar"
)

// A pajekReader reads the first network in a Pajek .net or .paj file.
type pajekReader struct {
	b          *builder
	section    string
	nodes      int
	firstMode  int // in a two-mode network, how many nodes are of the first kind
	declaredAt int // the line of *Vertices, or 0
	listed     int // how many nodes have had a line
	linked     bool
	entries    int // of the matrix so far
	hasMatrix  bool
}

func readPajek(s *scanner, b *builder) error {
	p := &pajekReader{b: b, section: "network"}
	rows := &splitter{scanner: s, separator: blanks}
	var r row
	last := 1
	for p.section != "second network" && rows.next(&r) {
		var err error
		switch last = r.line; {
		case r.comment:
		case bytes.HasPrefix(r.cells[0], []byte("*")):
			err = p.startSection(&r)
		case p.section == "vertices":
			err = p.vertex(&r)
		case p.section == "matrix":
			err = p.matrixRow(&r)
		case p.section == "network":
			err = errorAt(r.line, "expected *Vertices and their number")
		case p.section != "other":
			err = p.edges(&r)
		}
		if err != nil {
			return err
		}
	}
	switch {
	case p.declaredAt == 0:
		return errorAt(last, "the file has no network, which starts with *Vertices")
	case !p.linked && p.listed < p.nodes:
		return errorAt(last, "the file ends after %d of its %d vertices, before any edges; it is cut short", p.listed, p.nodes)
	}
	if err := p.endSection(last); err != nil {
		return err
	}
	b.summary.Directed = b.summary.Directed || p.hasMatrix && p.firstMode == 0 && b.isLopsided()
	return b.numberFromOne(p.nodes, p.declaredAt, last)
}

// matrixShape returns the rows and columns that a *Matrix must have.
func (p *pajekReader) matrixShape() (rows, columns int) {
	if p.firstMode > 0 {
		return p.firstMode, p.nodes - p.firstMode
	}
	return p.nodes, p.nodes
}

func (p *pajekReader) endSection(line int) error {
	if rows, columns := p.matrixShape(); p.section == "matrix" && p.entries < rows*columns {
		return errorAt(line, "the matrix ends after %d of its %d values; it is cut short", p.entries, rows*columns)
	}
	return nil
}

func (p *pajekReader) startSection(r *row) error {
	if err := p.endSection(r.line); err != nil {
		return err
	}
	word, _, _ := strings.Cut(strings.ToLower(string(r.cells[0][1:])), ":")
	switch word {
	case "network":
		if p.section = word; p.declaredAt > 0 {
			p.section = "second network"
			p.b.note("the file holds a second network at line %d; only the first was read", r.line)
		}
	case "partition", "vector", "permutation", "cluster", "hierarchy", "description":
		p.section = "other"
	case "vertices":
		if p.section == "other" {
			return nil
		}
		var ok bool
		p.nodes, ok = parseIndex(r.cell(1))
		if p.firstMode, _ = parseIndex(r.cell(2)); !ok || p.declaredAt > 0 || p.firstMode > p.nodes {
			return errorAt(r.line, "a network has one *Vertices line, which gives their number, of up to nine digits")
		}
		p.section, p.declaredAt = word, r.line
	case "arcs", "edges", "arcslist", "edgeslist", "matrix":
		if p.declaredAt == 0 {
			return errorAt(r.line, "expected *Vertices and their number before %s", r.cells[0])
		}
		p.section, p.linked, p.entries, p.hasMatrix = word, true, 0, p.hasMatrix || word == "matrix"
	default:
		return errorAt(r.line, "%.40q is not a section that plexus knows", r.cells[0])
	}
	return nil
}

// node reads the number of a vertex.
func (p *pajekReader) node(r *row, column int) (int32, error) {
	v, ok := parseIndex(r.cell(column))
	if !ok || v < 1 || v > p.nodes {
		return 0, errorAt(r.line, "expected a vertex from 1 to %d, not %.40q", p.nodes, r.cell(column))
	}
	return int32(v - 1), nil
}

func (p *pajekReader) vertex(r *row) error {
	v, err := p.node(r, 0)
	if err == nil {
		err = checkDeclared(int(v), r.line, r.line)
	}
	if err != nil {
		return err
	}
	if int(v) < len(p.b.labels) && p.b.labels[v] != "" {
		return errorAt(r.line, "vertex %d is listed twice", v+1)
	}
	label := r.cell(1)
	if bytes.HasPrefix(label, []byte{'"'}) {
		return errorAt(r.line, "the label's quote is never closed")
	}
	if len(label) == 0 {
		label = r.cells[0]
	}
	label, _ = appendUnescaped(nil, label)
	setAt(&p.b.labels, int(v), string(label))
	p.listed++
	x, okX := parseNumber(r.cell(2))
	if y, okY := parseNumber(r.cell(3)); okX && okY {
		setAt(&p.b.points, int(v), planar.Point{X: x, Y: y})
		p.b.placed++
	}
	return nil
}

// edges reads a line of *Arcs or *Edges, or of their lists.
func (p *pajekReader) edges(r *row) error {
	u, err := p.node(r, 0)
	if err != nil {
		return err
	}
	p.b.summary.Directed = p.b.summary.Directed || strings.HasPrefix(p.section, "arcs")
	targets, weight := len(r.cells)-1, 1.0
	if !strings.HasSuffix(p.section, "list") {
		targets = 1
		if x, ok := parseNumber(r.cell(2)); ok {
			weight = x
		}
	}
	for i := range targets {
		v, err := p.node(r, 1+i)
		if err == nil {
			err = p.b.join(r.line, u, v, weight)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *pajekReader) matrixRow(r *row) error {
	rows, columns := p.matrixShape()
	for _, cell := range r.cells {
		x, ok := entry(cell)
		if !ok || p.entries == rows*columns {
			return errorAt(r.line, "the matrix must be %d by %d numbers, and %.40q is not one of them", rows, columns, cell)
		}
		u, v := p.entries/columns, p.firstMode+p.entries%columns
		if p.entries++; x != 0 {
			if err := p.b.join(r.line, int32(u), int32(v), x); err != nil {
				return err
			}
		}
	}
	return nil
}
