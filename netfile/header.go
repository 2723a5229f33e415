package netfile

import (
	"bytes"
	"slices"
)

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
		if r.filled() > 1 && !(odd && (t.overhangs(n) || t.width > 3 && r.width() < t.width-1)) {
			break
		}
	}
	return n
}

// overhangs reports whether row n is text that runs on past the last column of an
// otherwise even table, with something other than a weight, a remark or networkx's attributes.
func (t *table) overhangs(n int) bool {
	r := &t.sample[n]
	extra := r.cell(t.width)
	return t.separator != 0 && isText(r.cell(0)) && len(r.cells) > len(t.sample[len(t.sample)-1].cells) &&
		len(extra) > 0 && !isDecimal(extra) && !startsWith(extra, "{", "#") &&
		!slices.ContainsFunc(t.sample[(n+1+len(t.sample))/2:], func(r row) bool { return r.width() != t.width })
}

// setApart reports whether the first row is text with a blank line below it, unlike the second.
func (t *table) setApart() bool {
	s := t.sample
	return len(s) > 2 && s[1].line > s[0].line+1 && s[2].line == s[1].line+1 && isText(s[0].cell(0))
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
	if len(t.sample) > 1 && !slices.ContainsFunc(t.sample[0].cells, func(c []byte) bool {
		return len(c) > 0 && !bytes.Contains(c, []byte("--")) || len(bytes.Trim(c, "-:+")) > 0
	}) {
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
