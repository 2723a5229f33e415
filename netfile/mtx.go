package netfile

import (
	"math"
	"slices"
	"strings"
)

// A marketMatrix is what the first lines of a Matrix Market file declare.
type marketMatrix struct {
	dense         bool
	values        int // how many numbers make an entry's value: 0, 1, or 2 if complex
	symmetry      string
	size, entries int
}

// readMatrixMarket reads a square matrix in NIST's exchange format.
func readMatrixMarket(s *scanner, b *builder) error {
	s.peek()
	at := s.line
	banner, _ := s.nextLine()
	words := strings.Fields(strings.ToLower(string(banner[:min(len(banner), 200)])))
	if len(words) != 5 || !strings.HasSuffix(words[0], "%matrixmarket") || words[1] != "matrix" ||
		!slices.Contains([]string{"coordinate", "array"}, words[2]) ||
		!slices.Contains([]string{"real", "double", "integer", "complex", "pattern"}, words[3]) ||
		!slices.Contains([]string{"general", "symmetric", "skew-symmetric", "hermitian"}, words[4]) || words[2] == "array" && words[3] == "pattern" {
		return errorAt(at, `expected a banner such as "%%%%MatrixMarket matrix coordinate pattern symmetric"`)
	}
	m := marketMatrix{dense: words[2] == "array", values: 1, symmetry: words[4]}
	switch words[3] {
	case "pattern":
		m.values = 0
	case "complex":
		m.values = 2
	}
	rows, r := &splitter{scanner: s, separator: blanks}, new(row)
	next := func() bool {
		for rows.next(r) {
			if at = r.line; !r.comment {
				return true
			}
		}
		return false
	}
	if !next() {
		return errorAt(at, "the file ends before its size line")
	}
	if err := m.readSize(r); err != nil {
		return err
	}
	sizeAt := at
	row, column := m.firstRow(0), 0 // of a dense matrix, which runs down each column in turn
	for i := range m.entries {
		if !next() {
			return errorAt(at, "the file ends after %d of the %d entries that line %d declares; it is cut short", i, m.entries, sizeAt)
		}
		if err := m.readEntry(b, r, row, column); err != nil {
			return err
		}
		if row++; row == m.size {
			column++
			row = m.firstRow(column)
		}
	}
	if next() {
		return errorAt(at, "there are more entries than the %d that line %d declares", m.entries, sizeAt)
	}
	b.summary.Directed = m.symmetry == "general" && b.isLopsided()
	return b.numberFromOne(m.size, sizeAt, at)
}

// firstRow returns the first row that a dense matrix stores of a column.
func (m *marketMatrix) firstRow(column int) int {
	switch m.symmetry {
	case "general":
		return 0
	case "skew-symmetric":
		return column + 1
	}
	return column
}

func (m *marketMatrix) readSize(r *row) error {
	var okRows, okEntries bool
	m.size, okRows = parseIndex(r.cell(0))
	columns, okColumns := parseIndex(r.cell(1))
	if m.entries, okEntries = parseIndex(r.cell(2)); m.dense {
		n := m.size - m.firstRow(0)
		if m.entries, okEntries = n*(n+1)/2, len(r.cells) == 2; m.symmetry == "general" {
			m.entries = n * n
		}
	}
	if !okRows || !okColumns || !okEntries || len(r.cells) > 3 {
		return errorAt(r.line, "the size line is missing or wrong: it gives the rows, columns and entries, in up to nine digits each; to read the lines as edges, give --format edges")
	}
	if columns != m.size {
		return errorAt(r.line, "the matrix is %d by %d, and a network's is square", m.size, columns)
	}
	return nil
}

func (m *marketMatrix) readEntry(b *builder, r *row, u, v int) error {
	cells := r.cells
	if !m.dense {
		u, _ = parseIndex(r.cell(0))
		v, _ = parseIndex(r.cell(1))
		if u, v = u-1, v-1; min(u, v) < 0 || max(u, v) >= m.size {
			return errorAt(r.line, "expected a row and a column from 1 to %d, not %.20q and %.20q", m.size, r.cell(0), r.cell(1))
		}
		cells = cells[2:]
	}
	if len(cells) < m.values || m.dense && len(cells) > m.values {
		return errorAt(r.line, "the entry has %s, where the banner calls for %d", count(len(cells), "value"), m.values)
	}
	weight := noWeight()
	for i, cell := range cells[:m.values] {
		x, ok := parseNumber(cell)
		if !ok {
			return errorAt(r.line, "the value %.40q is not a number", cell)
		}
		if i > 0 {
			x = math.Hypot(weight, x)
		}
		weight = x
	}
	if weight == 0 {
		return nil
	}
	return b.join(r.line, int32(u), int32(v), weight)
}
