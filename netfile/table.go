package netfile

import (
	"bytes"
	"iter"
	"slices"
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

// distinct counts the different cells in a column of the sample.
func (t *table) distinct(column int) int {
	seen := map[string]bool{}
	for _, r := range t.sample {
		seen[string(r.cell(column))] = true
	}
	return len(seen)
}

// has reports whether any cell in a column of the sample is of a kind.
func (t *table) has(column int, kind func(cell []byte) bool) bool {
	return slices.ContainsFunc(t.sample, func(r row) bool { return kind(r.cell(column)) })
}
