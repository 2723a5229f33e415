package netfile

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/graph"
	"example.org/plexus/internal/text"
	"example.org/plexus/planar"
)

const idNames = "id nodeid node name vertex vertexid label index"

// axisNames lists the headings of a coordinate, as [plainName] writes them.
func axisNames(axis string) string {
	return strings.ReplaceAll("? ?coord ?coordinate ?pos pos? position? coord? centroid? ?um ?µm ?μm ?nm ?mm ?px ?m", "?", axis)
}

// readPositions reads a table of the nodes' positions, and numbers the nodes by its rows.
func (b *builder) readPositions(ctx context.Context, r io.Reader, name string) error {
	return b.open(ctx, r, name, "", b.placeNodes, func(s *scanner, extension string) error {
		return b.placeNodes(textTable(s, "", extension))
	})
}

// positionColumns finds the columns of ids, x, y and z. There may be none of ids, or of z.
func positionColumns(t *table, b *builder) (id, x, y, z int, err error) {
	header := t.takeNamedHeader(func(header *row, _ []row) bool {
		names := plainNames(header)
		id, x, y, z = findColumn(names, idNames), findColumn(names, axisNames("x")), findColumn(names, axisNames("y")), findColumn(names, axisNames("z"))
		return x >= 0 && y >= 0
	}, b)
	if header != nil {
		if t.dropUnits(b); id < 0 && min(x, y) > 0 && z != 0 && t.startsWithIDs() {
			id = 0
		}
		return id, x, y, z, nil
	}
	t.dropTitles(t.titles(), b)
	if len(t.sample) > 1 && (isText(t.sample[0].cell(t.width-1)) || t.hasPandasHeader()) {
		t.takeHeader()
	}
	switch {
	case t.width < 2 || t.width > 4:
		return 0, 0, 0, 0, errorAt(1, "expected a table of x and y, perhaps after a column of ids; head the columns id, x and y")
	case t.width > 2 && !t.startsWithIDs() && isText(t.sample[0].cell(0)): // the elements of an XYZ file
		return -1, 1, 2, 3, nil
	case t.width == 2 || !t.startsWithIDs() || t.distinct(0) < len(t.sample) && t.distinct(2) == 1:
		return -1, 0, 1, 2, nil
	}
	return 0, 1, 2, 3, nil
}

// startsWithIDs reports whether the first column has no fractions, and most of its cells differ.
func (t *table) startsWithIDs() bool {
	return 2*t.distinct(0) > len(t.sample) && !t.has(0, isFraction)
}

// hasPandasHeader recognises the headings 0 and 1 of an array saved by pandas, which writes each number below with a point.
func (t *table) hasPandasHeader() bool {
	top := string(t.sample[0].text())
	return t.separator != blanks && t.separator != 0 && (top == "0 1" || top == "0 1 2") &&
		!slices.ContainsFunc(t.sample[1:], func(r row) bool { return !isDecimal(r.cell(t.width-2)) || !isDecimal(r.cell(t.width-1)) })
}

func (b *builder) placeNodes(t *table) error {
	id, x, y, z, err := positionColumns(t, b)
	if err != nil {
		return err
	}
	if t.distinct(z) > 1 && numeric(t.sample, z) {
		b.note("column %d of the positions varies, and was not used; if it is z, the network is seen from above", t.margin+z+1)
	}
	var ids nameTable
	b.points = nil
	for r := range t.rows() {
		if isText(r.cell(0)) && isTotal(r.cell(0)) && !slices.Contains(b.names, string(r.cell(0))) {
			b.note("skipped line %d of the positions, %.40q", r.line, r.cell(0))
			continue
		}
		var at planar.Point
		var okX, okY bool
		at.X, okX = parseNumber(r.cell(x))
		if at.Y, okY = parseNumber(r.cell(y)); !okX || !okY {
			return errorAt(r.line, "expected numbers for x and y, not %.40q and %.40q", r.cell(x), r.cell(y))
		}
		if name := r.cell(id); id >= 0 && (len(name) == 0 || len(name) > maxName || int(ids.number([]byte(text.Uncell(string(wholeNumber(name)))))) != len(b.points)) {
			return errorAt(r.line, "each row needs an id of its own, unlike %.80q", name)
		}
		b.points = append(grown(b.points, 1), at)
		if err := b.checkSize(r.line); err != nil {
			return err
		}
	}
	if id < 0 {
		b.numberRows(&ids)
	}
	return b.renumber(&ids)
}

// numberRows gives ids to rows that have none: from 0, unless the edges show that they count from 1.
func (b *builder) numberRows(ids *nameTable) {
	least, most := math.MaxInt, 0
	for v := range b.nodes {
		n, _ := parseIndex(wholeNumber([]byte(b.name(v))))
		least, most = min(least, n), max(most, n)
	}
	first := 0
	if least > 0 && most == len(b.points) {
		first = 1
	} else if least > 0 {
		b.note("the positions have no ids, so their rows were counted from 0")
	}
	var name []byte
	for v := range b.points {
		name = strconv.AppendInt(name[:0], int64(first+v), 10)
		ids.number(name)
	}
}

// renumber makes the nodes those of the table of positions.
func (b *builder) renumber(ids *nameTable) error {
	row := make([]int32, b.nodes)
	var words []string
	for v := range row {
		if row[v] = ids.find(wholeNumber([]byte(b.name(v)))); row[v] < 0 {
			return fmt.Errorf("there is no position for node %.80q; add a row for it, or check that the ids are those of the edges", b.name(v))
		}
		if v < len(b.words) {
			setAt(&words, int(row[v]), b.words[v])
		}
	}
	for i, e := range b.edges {
		b.edges[i] = graph.Edge{U: row[e.U], V: row[e.V]}
	}
	b.nodes, b.placed, b.names, b.words = ids.count, ids.count, ids.strings(), words
	return nil
}
