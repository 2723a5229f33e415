package netfile

import (
	"bytes"
	"iter"
	"slices"
	"strings"
)

// How much of a table is looked at to find its header and columns.
const (
	sampleRows  = 1000
	sampleBytes = 16 << 20
	titleRows   = 50
)

// A table is rows of cells, from text or from a workbook. Its first rows are
// held in a sample, from which titles and the header are taken off the front.
type table struct {
	sample   []row
	comments []row // the last of those above, or among, the first rows
	complete bool  // the sample is the whole table
	rest     func(*row) bool

	separator byte // 0 in a workbook
	// spreadsheet is set for CSV, TSV and xlsx, whose first row is often a header.
	spreadsheet bool
	margin      int // how many empty columns were cut from the left
	width       int // the commonest in the sample
	counts      map[string]int
	// rowComments are the comments within the table that have the shape of a row.
	rowComments tally
}

// A tally counts the rows of some kind, for a note.
type tally struct{ rows, firstLine int }

func (t *tally) add(r *row) {
	if t.rows++; t.rows == 1 {
		t.firstLine = r.line
	}
}

func (t *tally) note(b *builder, format string) {
	if t.rows > 0 {
		b.note(format, count(t.rows, "row"), t.firstLine)
	}
}

func newTable(next func(*row) bool, separator byte) *table {
	t := &table{rest: next, separator: separator, spreadsheet: separator != blanks, margin: maxColumns}
	var r row
	for size := 0; len(t.sample) < sampleRows && size < sampleBytes; {
		if t.complete = !next(&r); t.complete {
			break
		}
		if r.comment && len(t.sample) > 0 {
			if t.countComment(&r); len(t.sample) > 5 {
				continue
			}
		}
		kept, n := r.clone()
		if r.comment {
			t.comments = append(t.comments[max(0, len(t.comments)-10):], kept)
			continue
		}
		t.sample, size = append(t.sample, kept), size+n
		t.margin = min(t.margin, slices.IndexFunc(r.cells, func(c []byte) bool { return len(c) > 0 }))
	}
	if len(t.sample) == 0 {
		t.margin = 0
	}
	widths := map[int]int{}
	for i := range t.sample {
		r := &t.sample[i]
		r.cells = r.cells[t.margin:]
		if w := r.width(); w > 1 {
			if widths[w]++; widths[w] >= widths[t.width] {
				t.width = w
			}
		}
	}
	return t
}

func (t *table) countComment(r *row) {
	if t.separator == blanks || r.filled() < 2 || len(t.sample) > 0 && r.width() != t.sample[len(t.sample)-1].width() {
		return
	}
	t.rowComments.add(r)
}

// textTable starts reading text as a table. format is empty, or one that the user named.
func textTable(s *scanner, format, extension string) *table {
	named := extension == ".csv" || extension == ".tsv"
	var separator byte
	switch format {
	case "edges":
		separator = blanks
	case "tsv":
		separator = '\t'
	case "csv":
		separator = chooseSeparator(s.head(sniffed), ",;", false)
	default:
		separator = chooseSeparator(s.head(sniffed), "\t,;|", !named)
	}
	t := newTable((&splitter{scanner: s, separator: separator}).next, separator)
	// Tabs also separate plain edge lists, so there the name has the last word.
	t.spreadsheet = named || t.spreadsheet && (separator != '\t' || format == "tsv" || extension == "")
	return t
}

func (t *table) format() string {
	switch t.separator {
	case blanks:
		return "edges"
	case '\t':
		return "tsv"
	}
	return "csv"
}

// rows yields the rows that are left, but for comments.
func (t *table) rows() iter.Seq[*row] {
	return func(yield func(*row) bool) {
		for i := range t.sample {
			if !yield(&t.sample[i]) {
				return
			}
		}
		for r := new(row); !t.complete && t.rest(r); {
			if r.comment {
				t.countComment(r)
				continue
			}
			if t.margin > 0 && len(r.cells) > t.margin && len(r.cells[t.margin-1]) == 0 {
				r.cells = slices.Delete(r.cells, 0, t.margin)
			}
			if !yield(r) {
				return
			}
		}
	}
}

// recurs counts how many of a row's first two cells occur elsewhere in the first columns of the sample.
func (t *table) recurs(r *row) (n int) {
	const columns = 3
	if t.counts == nil {
		t.counts = map[string]int{}
		seen := map[[columns]string]bool{} // a header may be repeated whole
		for i := range t.sample {
			r := &t.sample[i]
			if start := [columns]string{string(r.cell(0)), string(r.cell(1)), string(r.cell(2))}; !seen[start] {
				seen[start] = true
				for _, c := range start {
					t.counts[c]++
				}
			}
		}
	}
	for i := range 2 {
		own := 0
		for j := range columns {
			if bytes.Equal(r.cell(i), r.cell(j)) {
				own++
			}
		}
		if len(r.cell(i)) > 0 && t.counts[string(r.cell(i))] > own {
			n++
		}
	}
	return n
}

// isMissing reports whether a cell stands for no value, in a column of numbers.
func isMissing(cell []byte) bool {
	if len(cell) > 9 {
		return false
	}
	switch strings.ToLower(string(cell)) {
	case "", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none", "#div/0!", "#value!", "#num!", "#ref!":
		return true
	}
	return false
}

func isNumber(cell []byte) bool {
	_, ok := parseNumber(cell)
	return ok
}

func isText(cell []byte) bool {
	return !isMissing(cell) && !isNumber(cell) && !isInfinite(cell)
}

func isInfinite(cell []byte) bool {
	return len(cell) > 2 && cell[len(cell)-1]|0x20 == 'f' && bytes.EqualFold(bytes.TrimLeft(cell, "+-"), []byte("inf"))
}

func isDecimal(cell []byte) bool { return isNumber(cell) && bytes.ContainsAny(cell, ".,") }

// numeric reports whether a column holds numbers, bar gaps and a few slips.
func numeric(rows []row, column int) bool {
	numbers, texts := 0, 0
	for i := range rows {
		if cell := rows[i].cell(column); isNumber(cell) {
			numbers++
		} else if isText(cell) {
			texts++
		}
	}
	return numbers > 10*texts
}

// dropTitles takes n rows off the top, as titles.
func (t *table) dropTitles(n int, b *builder) {
	if n > 0 {
		b.note("skipped %s above the table, from line %d: %.60q", count(n, "row"), t.sample[0].line, t.sample[0].text())
	}
	t.sample = t.sample[n:]
}

// titles counts the rows at the top whose shape shows that they are no part of the table.
func (t *table) titles() (n int) {
	for ; n < min(titleRows, len(t.sample)-1) && t.width > 0; n++ {
		r := &t.sample[n]
		odd := r.width() != t.width && t.recurs(r) == 0
		switch extra := r.cell(t.width); {
		case r.filled() < 2:
		case odd && t.separator != 0 && len(r.cells) > len(t.sample[len(t.sample)-1].cells) && len(extra) > 0 && !isDecimal(extra) && extra[0] != '{' && extra[0] != '#' && isText(r.cell(0)) && t.isRectangle(n+1):
		case odd && r.width() < t.width-1 && t.width > 3:
		default:
			return n
		}
	}
	return n
}

// setApart reports whether the first row is text with a blank line below it, unlike the second.
func (t *table) setApart() bool {
	s := t.sample
	return len(s) > 2 && s[1].line > s[0].line+1 && s[2].line == s[1].line+1 && isText(s[0].cell(0))
}

// isRectangle reports whether the second half of the sample, from row n on, is all of one width.
func (t *table) isRectangle(n int) bool {
	return !slices.ContainsFunc(t.sample[(n+len(t.sample))/2:], func(r row) bool { return r.width() != t.width })
}

// takeNamedHeader finds, among the first rows or the comments above them, a
// header that known accepts. It takes it off the table, with the titles above it.
func (t *table) takeNamedHeader(known func(header *row, below []row) bool, b *builder) *row {
	for i := range t.sample[:min(titleRows, len(t.sample))] {
		r := withRowNames(t.sample[i], t.sample[i+1:])
		if (t.separator != blanks || r.width() == t.width || i == 0 && r.width() < t.width) && known(&r, t.sample[i+1:]) {
			t.dropTitles(i, b)
			t.sample = t.sample[1:]
			return &r
		}
		if r.filled() > 1 && t.recurs(&t.sample[i]) == 2 {
			break
		}
	}
	for _, r := range slices.Backward(t.comments) {
		above := slices.IndexFunc(t.sample, func(s row) bool { return s.line > r.line })
		if above < 0 || above > t.titles() {
			continue
		}
		if (r.width() == t.width || t.separator != blanks && len(r.cells) == len(t.sample[above].cells)) && known(&r, t.sample[above:]) {
			t.dropTitles(above, b)
			return &r
		}
	}
	return nil
}

// withRowNames gives a header an empty first cell if it is one short of rows that
// start with their numbers, as R's write.table and pandas leave it. The numbers
// have gaps, or another order, if the table was filtered or sorted.
func withRowNames(header row, below []row) row {
	if len(below) == 0 || len(header.cells) < 2 {
		return header
	}
	seen, numbered := map[int]bool{}, true
	for i := range below {
		n, ok := parseIndex(below[i].cell(0))
		if !ok || seen[n] || len(below[i].cells) != len(header.cells)+1 {
			return header
		}
		_, ok = parseIndex(below[i].cell(1))
		weighted := len(header.cells) == 2 && isText(below[i].cell(1)) && isNumber(below[i].cell(2))
		seen[n], numbered = true, numbered && (ok || weighted)
	}
	// Rows of numbers may as well be edges whose last column has no heading.
	if !numbered || header.framed {
		header.cells = append([][]byte{nil}, header.cells...)
	}
	return header
}

// dropUnits takes off a row of units, such as "(µm)", from under the header.
func (t *table) dropUnits(b *builder) {
	other := func(c []byte) bool {
		n := len(c)
		return n > 0 && string(c) != "-" && !(c[0] == '(' && c[n-1] == ')' || c[0] == '[' && c[n-1] == ']')
	}
	if len(t.sample) > 1 && !slices.ContainsFunc(t.sample[0].cells, other) && slices.ContainsFunc(t.sample[1].cells, other) && t.recurs(&t.sample[0]) == 0 {
		b.note("skipped line %d, as the columns' units", t.sample[0].line)
		t.sample = t.sample[1:]
	}
}

// dropRule takes off the line of dashes that Markdown and SQL put under a header.
func (t *table) dropRule() {
	if len(t.sample) > 1 && !slices.ContainsFunc(t.sample[0].cells, func(c []byte) bool { return len(c) > 0 && !bytes.Contains(c, []byte("--")) || len(bytes.Trim(c, "-:+")) > 0 }) {
		t.sample = t.sample[1:]
	}
}

// takeHeader takes the first row off as the header.
func (t *table) takeHeader() *row {
	header := withRowNames(t.sample[0], t.sample[1:])
	t.sample = t.sample[1:]
	return &header
}

// textAboveNumbers returns the place of the last row at the top with text above
// a column of numbers, or −1. Rows whose names recur are edges, and no such row.
func (t *table) textAboveNumbers() int {
	from := 0
	if t.setApart() && t.recurs(&t.sample[0]) == 0 {
		from = 1 // a title may hold a number
	}
	for column := range min(t.width, 100) {
		first := from + slices.IndexFunc(t.sample[from:], func(r row) bool { return isNumber(r.cell(column)) })
		for first > 0 && first <= titleRows && !isText(t.sample[first-1].cell(column)) {
			first--
		}
		if first < 1 || first > min(titleRows, 3+len(t.sample)/2) || !numeric(t.sample[first:], column) {
			continue
		}
		isEdge := func(i int) bool {
			r := &t.sample[i]
			switch {
			case i < from:
				return false
			case column < 2:
				return t.recurs(r) > 0 || r.width() == t.width && isNumber(r.cell(1-column))
			case findColumn([]string{plainName(r.cell(column))}, weightNames) == 0:
				return false
			}
			return t.recurs(r) > 1 || t.recurs(r) == 1 && i > 0
		}
		header := -1
		for header+1 < first && !isEdge(header+1) {
			header++
		}
		if header >= 0 && (column > 1 || header == first-1) {
			return header
		}
	}
	return -1
}

// distinct counts the different cells in a column of the sample.
func (t *table) distinct(column int) int {
	seen := map[string]bool{}
	for _, r := range t.sample {
		seen[string(r.cell(column))] = true
	}
	return len(seen)
}
