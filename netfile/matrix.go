package netfile

import (
	"bytes"
	"slices"
	"strings"

	"example.org/plexus/internal/text"
)

// A matrix is a table with a row and a column for each node.
type matrix struct {
	*table
	names    [][]byte // of the columns, or nil
	labelled bool     // each row starts with its name
	size     int      // the number of columns
	// square is false where rows and columns may be different nodes.
	square bool
}

// entry reads a cell of a matrix. One with no value is 0.
func entry(cell []byte) (float64, bool) {
	if len(cell) == 1 && cell[0]-'0' <= 9 {
		return float64(cell[0] - '0'), true
	}
	if x, ok := parseNumber(cell); ok {
		return x, true
	}
	if bytes.EqualFold(cell, []byte("true")) {
		return 1, true
	}
	return 0, isMissing(cell) || bytes.EqualFold(cell, []byte("false"))
}

// allEntries reports whether the first rows hold only entries, from a column on.
func allEntries(rows []row, from int) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows[:min(len(rows), 2)], func(r row) bool {
		return slices.ContainsFunc(r.cells[min(from, len(r.cells)):], func(c []byte) bool { _, ok := entry(c); return !ok })
	})
}

// findMatrix returns the table as a matrix, or nil if it is not one.
func findMatrix(t *table, b *builder) (*matrix, error) {
	forced := b.options.Format == "matrix"
	if b.options.Header != HeaderNo {
		for i := range t.sample[:min(titleRows, len(t.sample))] {
			if m := headedMatrix(t, &t.sample[i], t.sample[i+1:]); m != nil {
				m.square = !forced
				t.dropTitles(i, b)
				t.sample = t.sample[1:]
				return m, nil
			}
			if _, known := knownColumns(&t.sample[i], nil); t.sample[i].width() == t.width && (known || t.recurs(&t.sample[i]) > 0) {
				break
			}
		}
		if n := len(t.comments); n > 0 && t.comments[n-1].line < t.sample[0].line {
			if m := headedMatrix(t, &t.comments[n-1], t.sample); m != nil {
				return m, nil
			}
		}
	}
	titles := t.titles()
	top, below := &t.sample[titles], t.sample[titles+1:]
	width := top.width()
	m := &matrix{table: t, size: width, square: true}
	_, known := knownColumns(top, below)
	// Above numbers, a row of names: of the nodes, or of a second kind of node.
	named := b.options.Header != HeaderNo && len(below) > 0 && (!known || width > 3 && !isText(below[0].cell(0))) && slices.ContainsFunc(top.cells, isText)
	switch {
	case b.options.Header != HeaderNo && width > 3 && len(below) == width && allEntries(below, 0) && t.looksSquare(below, width) && isDistinct(top.cells[:width]):
		m.names = top.cells[:width]
	case allEntries(t.sample[titles:], 0) && (forced || t.looksSquare(t.sample[titles:], width)):
		t.dropTitles(titles, b)
		return m, nil
	case named && allEntries(below, 0) && (forced || t.looksSquare(below, width)):
		m.names = top.cells[:width]
	case named && allEntries(below, 1) && forced:
		m.names, m.labelled, m.square = top.cells[1:width], true, false
		if len(below[0].cells) > len(top.cells) {
			m.names = top.cells[:width]
		}
	case forced:
		return nil, errorAt(top.line, "this is not a matrix of numbers; leave out --format")
	case named && allEntries(below, 1) && width > 2 && isText(below[0].cell(0)) && (len(top.cells[0]) == 0 || width > 4 && isBinary(below, 1)):
		if len(top.cells[0]) == 0 && width == 3 && !isBinary(below, 1) {
			return nil, nil
		}
		return nil, errorAt(top.line, "this is a matrix whose rows and columns have different names; to join each row to the columns where it is not 0, give --format matrix")
	default:
		return nil, nil
	}
	t.dropTitles(titles, b)
	t.sample, m.size = below, len(m.names)
	return m, nil
}

// headedMatrix returns the matrix whose columns a row names, if the rows below start with the same names.
func headedMatrix(t *table, header *row, below []row) *matrix {
	if header.width() < 2 || len(below) == 0 || t.width < 3 && len(header.cell(0)) > 0 {
		return nil
	}
	corner := 1
	if len(below[0].cells) > len(header.cells) && len(header.cells[0]) > 0 {
		corner = 0
	}
	m := &matrix{table: t, names: header.cells[corner:header.width()], labelled: true, square: true}
	if m.size = len(m.names); m.size < 2 || len(below) > 2*m.size {
		return nil
	}
	// Without text in the header, this may be the first row of numbers.
	if corner == 1 && isNumber(header.cells[0]) {
		return nil
	}
	columns := m.columnsByName()
	// It is enough that most rows fit, so that a slip in one is reported and not read as an edge.
	rows := map[int]bool{}
	for i := range below {
		if column, ok := columns.find(below[i].cell(0)); ok && allEntries(below[i:i+1], 1) && len(below[i].cells) > min(1+len(rows), m.size-1) {
			rows[column] = true
		}
	}
	if 2*len(rows) <= len(below) || len(rows) < 2 && len(header.cells[0]) > 0 {
		return nil
	}
	return m
}

// A columnIndex finds a column by its name, even if R's make.names or a change of case altered that.
type columnIndex map[string]int

func (m *matrix) columnsByName() columnIndex {
	index := columnIndex{}
	for i, name := range m.names {
		index[string(name)] = i
	}
	return index
}

func (index columnIndex) find(name []byte) (int, bool) {
	if i, ok := index[string(name)]; ok {
		return i, true
	}
	dotted := strings.Map(func(r rune) rune {
		if r < 0x80 && r != '_' && plainName([]byte{byte(r)}) == "" {
			return '.'
		}
		return r
	}, string(name))
	for _, altered := range []string{dotted, "X" + dotted, "V" + dotted, strings.ToUpper(string(name)), strings.ToLower(string(name))} {
		if i, ok := index[altered]; ok {
			return i, true
		}
	}
	return 0, false
}

func isDistinct(names [][]byte) bool {
	return len((&matrix{names: names}).columnsByName()) == len(names)
}

func isBinary(rows []row, from int) bool {
	return !slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.cells[min(from, len(r.cells)):], func(c []byte) bool { x, ok := entry(c); return !ok || x != 0 && x != 1 })
	})
}

// looksSquare tells a matrix with no row names from an edge list of numbers.
// What passes without being square is a matrix that was cut short.
func (t *table) looksSquare(rows []row, width int) bool {
	if width < 3 || len(rows) < 2 {
		return false
	}
	if isBinary(rows, 0) && (width > 3 || len(rows) == 3) {
		return true
	}
	at := func(i, j int) float64 { x, _ := entry(rows[i].cell(j)); return x }
	diagonal, symmetric := true, true
	for i := range min(len(rows), width, 50) {
		diagonal = diagonal && at(i, i) == at(0, 0)
		for j := range i {
			symmetric = symmetric && at(i, j) == at(j, i)
		}
	}
	if len(rows) == width {
		return diagonal && (symmetric || at(0, 0) == 0 && width > 3) || symmetric && width > 3 || width > 8
	}
	return len(rows) < width && width > 8 && (!t.complete || len(rows) > 2 && (diagonal || symmetric))
}

// read makes an edge of each entry that is not 0.
func (m *matrix) read(b *builder) error {
	if b.summary.Header = HeaderNo; m.names != nil {
		b.summary.Header = HeaderYes
	}
	index, names := m.columnsByName(), make([]string, m.size)
	for i, name := range m.names {
		if names[i] = text.Uncell(string(name)); len(name) == 0 || index[string(name)] != i || len(name) > maxName {
			return errorAt(max(1, m.sample[0].line-1), "each column of a matrix needs a name of its own, unlike %.80q", name)
		}
	}
	seen := map[int]bool{}
	rows, line := 0, 0
	for r := range m.rows() {
		u, cells := rows, r.cells
		if line = r.line; m.labelled {
			var ok bool
			name := cells[0]
			if u, ok = index.find(name); !ok && (m.square || len(name) == 0 || len(name) > maxName) {
				return errorAt(line, "no column of the matrix is named %.80q; if rows and columns differ, give --format matrix", name)
			} else if !ok {
				u, names = len(names), append(names, "")
				index[string(name)] = u
			}
			if seen[u] {
				return errorAt(line, "two rows of the matrix are named %.80q", name)
			}
			seen[u], names[u], cells = true, text.Uncell(string(name)), cells[1:]
		}
		if rows++; m.square && rows > m.size {
			return errorAt(line, "the matrix has more rows than its %d columns; it must be square", m.size)
		}
		if err := m.readRow(b, r, u, cells); err != nil {
			return err
		}
	}
	if m.square && rows < m.size {
		return errorAt(line, "the matrix ends after %s, but has %d columns; it is cut short, or if rows and columns differ, needs --format matrix", count(rows, "row"), m.size)
	}
	if b.nodes = len(names); m.names != nil {
		b.names = names
	}
	b.summary.Directed = b.isLopsided()
	return nil
}

func (m *matrix) readRow(b *builder, r *row, u int, cells [][]byte) error {
	if r.width()-(len(r.cells)-len(cells)) > m.size || len(cells) < m.size && m.separator != 0 && (len(cells) < u || len(cells) > u+1 || r.unended) {
		return errorAt(r.line, "the row has %s, where the matrix has %d columns", count(len(cells), "value"), m.size)
	}
	for v, cell := range cells {
		x, ok := entry(cell)
		if !ok {
			return errorAt(r.line, "%.40q in the matrix is not a number", cell)
		}
		if x != 0 {
			if err := b.join(r.line, int32(u), int32(v), x); err != nil {
				return err
			}
		}
	}
	return nil
}

// isLopsided reports whether the entries of a matrix are neither symmetric nor all in one triangle.
func (b *builder) isLopsided() bool {
	var balance uint64 // of hashes: above the diagonal less below
	above, below := false, false
	for _, e := range b.edges {
		hash := (uint64(min(e.U, e.V))<<32 | uint64(max(e.U, e.V))) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>29) * 0xd6e8feb86659fd93
		if hash ^= hash >> 32; e.U < e.V {
			balance, above = balance+hash, true
		} else if e.U > e.V {
			balance, below = balance-hash, true
		}
	}
	return above && below && balance != 0
}
