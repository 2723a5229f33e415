package netfile

import (
	"bytes"
	"slices"
	"strings"
)

// sifTable splits Cytoscape's simple interaction format: at tabs if it has any, or else at spaces.
func sifTable(s *scanner) *table {
	separator := byte(blanks)
	if bytes.IndexByte(s.head(sniffed), '\t') >= 0 {
		separator = '\t'
	}
	return newTable((&splitter{scanner: s, separator: separator}).next, separator)
}

// isSIF recognises SIF by the relations that are customary in its second column.
func (t *table) isSIF() bool {
	relations := strings.Fields("pp pd pr rc cr gl pm mp interacts interactswith")
	return t.width > 2 && (t.separator == blanks || t.separator == '\t') && !slices.ContainsFunc(t.sample, func(r row) bool {
		return r.width() == 2 || r.width() > 2 && !slices.Contains(relations, plainName(r.cells[1]))
	})
}

// readSIF reads lines of a node, a relation and any number of targets, or of a node alone.
func (b *builder) readSIF(t *table) error {
	if len(t.sample) == 0 {
		return nil
	}
	o, first := &b.options, &t.sample[0]
	c, known := knownColumns(first, t.sample[1:])
	headed := o.Header == HeaderYes || o.Header == HeaderAuto && known && c.source == 0 && c.target == 2 && len(first.cells[1]) > 2
	// Under a heading, or as scores, what follows the third column describes the edge.
	if o.Columns == nil && (t.hasScores() || headed && first.width() > 3) {
		o.Columns = []string{"1", "3"}
	}
	if o.Columns != nil {
		return b.readTable(t)
	}
	if headed {
		t.sample, b.summary.Header = t.sample[1:], HeaderYes
	}
	for r := range t.rows() {
		var err error
		switch width := r.width(); {
		case width == 1:
			_, err = b.lone(r.line, r.cells[0])
		case width == 2 || len(r.cells[0]) == 0:
			err = errorAt(r.line, "a line of SIF holds a node, a relation and targets, or a node alone; this one lacks a part")
		default:
			err = b.linkAll(r.line, r.cells[0], r.cells[2:width])
		}
		if err != nil {
			return err
		}
	}
	b.takeIDs()
	return nil
}

// hasScores reports whether SIF's fourth column holds numbers unlike the names in its third.
func (t *table) hasScores() bool {
	return t.width > 3 && numeric(t.sample, 3) && (!numeric(t.sample, 2) || t.has(3, isDecimal) && !t.has(2, isDecimal))
}

// readNeighbours reads rows of a node and any number of its neighbours, as networkx's write_adjlist saves them.
func (b *builder) readNeighbours(t *table) error {
	if len(t.sample) > 0 && b.options.Header == HeaderYes {
		t.sample, b.summary.Header = t.sample[1:], HeaderYes
	}
	for r := range t.rows() {
		if len(r.cells[0]) == 0 {
			return errorAt(r.line, "the row lists neighbours, but no node before them")
		}
		source, first, _ := bytes.Cut(r.cells[0], []byte(": ")) // as in "a: b, c"
		source, r.cells[0] = bytes.TrimSuffix(source, []byte(":")), trim(first)
		if err := b.linkAll(r.line, source, r.cells); err != nil {
			return err
		}
	}
	b.takeIDs()
	return nil
}

// linkAll adds edges from one name to each of several, or the name alone if they are all empty.
func (b *builder) linkAll(line int, source []byte, targets [][]byte) (err error) {
	linked := false
	for _, target := range targets {
		if len(target) > 0 && err == nil {
			linked, err = true, b.link(line, source, target, noWeight())
		}
	}
	if !linked {
		_, err = b.lone(line, source)
	}
	return err
}
