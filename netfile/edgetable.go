package netfile

import (
	"bytes"
	"cmp"
	"slices"

	"example.org/plexus/internal/text"
)

// readTable reads a table of edges, or an adjacency matrix.
func (b *builder) readTable(source *table) error {
	t := &edgeTable{table: source}
	o := &b.options
	if len(t.sample) == 0 {
		return errorAt(1, "the file holds nothing but comments and blank lines")
	}
	if t.width == 0 && len(t.sample[0].cells) < 2 {
		return errorAt(t.sample[0].line, "each row has one cell, such as %.60q; an edge needs two names, with a space, tab, comma or semicolon between", t.sample[0].cell(0))
	}
	if o.Columns == nil && (o.Format == "" || o.Format == "matrix" || o.Format == b.summary.Format) {
		if m, err := findMatrix(t.table, b); m != nil || err != nil {
			b.summary.Format = "matrix"
			if err != nil {
				return err
			}
			return m.read(b)
		}
	}
	if err := t.plan(b); err != nil {
		return err
	}
	b.summary.Layout, b.summary.Header = t.layout.name, HeaderNo
	b.summary.Columns = []string{t.columnName(t.source), t.columnName(t.target)}
	if t.layout.joined {
		b.summary.Columns = b.summary.Columns[:1]
	}
	if t.header != nil {
		b.summary.Header = HeaderYes
	}
	if t.weight >= 0 {
		b.summary.Columns = append(b.summary.Columns, t.columnName(t.weight))
	}
	for column := range min(t.width, 100) {
		if column != t.source && column != t.target && column != t.weight && (t.header == nil || len(t.header.cell(column)) > 0) {
			b.leave(t.columnName(column))
		}
	}
	b.summary.Directed = t.saysDirected()
	t.findSpellings(b)
	if err := t.read(b); err != nil {
		return err
	}
	b.takeIDs()
	return cmp.Or(t.checkStars(b), t.settleFirstRow(b), t.checkCells(b))
}

// plan finds the header and the columns.
func (t *edgeTable) plan(b *builder) error {
	o := &b.options
	known := t.findHeader(b)
	if !known {
		t.columns = columns{weight: -1}
		if o.Columns == nil && o.Header != HeaderNo {
			if err := t.checkKind(); err != nil {
				return err
			}
		}
	}
	switch {
	case t.header != nil:
	case isMITAB(&t.sample[0]):
		t.columns, known = columns{mitabLayout(), 0, 1, 14}, true
	default:
		t.guessHeader(b)
	}
	if len(t.sample) == 0 {
		return errorAt(t.header.line, "the table has a header and no rows; if that is an edge, give --header no")
	}
	if t.header != nil {
		// Two cells in brackets may be names, as plexus itself writes them.
		if t.dropRule(); t.width > 2 || string(t.sample[0].cell(0)) == "-" {
			t.dropUnits(b)
		}
	}
	if !known && t.header != nil {
		t.weight = findColumn(plainNames(t.header), weightNames)
	}
	var err error
	if o.Columns != nil {
		err = t.chooseColumns(o.Columns)
	} else if err = cmp.Or(t.checkWords(), t.checkShortHeader()); err == nil && !known {
		if err = t.checkLists(); err == nil {
			err = t.guessColumns(b)
		}
	}
	if err != nil {
		return err
	}
	return t.planWeights(o)
}

// saysDirected looks for the word in Gephi's Type column, and in SNAP's comments.
func (t *edgeTable) saysDirected() bool {
	if t.layout.name == "Gephi" {
		column := findColumn(plainNames(t.header), "type")
		return t.has(column, func(cell []byte) bool { return startsWith(cell, "directed") })
	}
	return slices.ContainsFunc(t.comments, func(r row) bool { return startsWith(r.cell(0), "directed") })
}

// findSpellings looks for nodes that are whole numbers, which programs write in several ways.
// pandas adds ".0" in a column that has had an empty cell, and R writes 100000 as 1e+05.
func (t *edgeTable) findSpellings(b *builder) {
	t.numbered = !slices.ContainsFunc([]int{t.source, t.target}, func(column int) bool {
		return t.has(column, isText) || t.has(column, isFraction)
	})
	all := func(column int, suffix string) bool {
		return !slices.ContainsFunc(t.sample, func(r row) bool {
			digits, ok := bytes.CutSuffix(r.cell(column), []byte(suffix))
			_, whole := ownNumber(digits)
			return !(ok && whole) && len(r.cell(column)) > 0
		})
	}
	if t.floated = len(t.sample) > 2 && (all(t.source, "") && all(t.target, ".0") || all(t.source, ".0") && all(t.target, "")); t.floated {
		b.note("one column has names such as 7 and the other such as 7.0; they were read as the same nodes")
	}
}

// read reads the rows as edges.
func (t *edgeTable) read(b *builder) error {
	scale := t.weightScale(b)
	least, most := t.shape()
	if b.options.Columns != nil && t.separator == blanks {
		most = maxColumns
	}
	var lone, footer, unweighed tally
	var misplaced error // the footer's first row, should an edge follow it
	previous := 0
	for r := range t.rows() {
		apart := r.line > previous+1
		previous = r.line
		if n := len(r.cells); n < least || n > most {
			if err := t.checkShape(r, least, most); err != nil && (footer.rows == 0 && !apart || n > most || r.filled() > 1) {
				return err
			}
		}
		source, target := t.ends(r)
		switch {
		case r.lone:
			if _, err := b.lone(r.line, r.cells[0]); err != nil {
				return err
			}
			continue
		case t.header != nil && bytes.Equal(source, t.header.cell(t.source)) && t.repeatsHeader(r):
			continue
		case len(source) == 0 || len(target) == 0:
			name, err := t.loneName(r, source, target, apart)
			if err != nil && t.header != nil && t.edgeRows > 0 && (footer.rows > 0 || isFooter(r, apart)) {
				misplaced = cmp.Or(misplaced, err)
				footer.add(r)
				continue
			}
			if lone.add(r); err == nil {
				_, err = b.lone(r.line, name)
			}
			if err != nil {
				return err
			}
			continue
		case misplaced != nil:
			return misplaced
		}
		t.edgeRows++
		first := r == &t.sample[0]
		weight, ok := t.weightOf(r)
		if !ok && b.options.MinWeight != nil && !(first && t.doubtful) {
			return errorAt(r.line, "the weight %.40q in column %s is not a number", r.cell(t.weight), t.columnName(t.weight))
		} else if !ok {
			unweighed.add(r)
		}
		if err := t.link(b, r.line, source, target, weight/scale); err != nil {
			return err
		}
		t.doubtful = t.doubtful && !(first && b.nextEdge() == 0)
	}
	unweighed.note(b, "%s, from line %d, had a weight that is no number, and so have none")
	t.rowComments.note(b, "skipped %s that began with # or %%, from line %d, as comments")
	lone.note(b, "read %s with one name, from line %d, as nodes without edges")
	footer.note(b, "skipped %s below the table, from line %d")
	return nil
}

// link adds a row's edge, or with Options.Split one from each of its sources to each of its targets.
func (t *edgeTable) link(b *builder, line int, source, target []byte, weight float64) error {
	separator := b.options.Split
	if separator == "" || separator == "none" {
		return b.link(line, source, target, weight)
	}
	targets := splitList(string(target), separator)
	for _, source := range splitList(string(source), separator) {
		for _, target := range targets {
			if err := b.link(line, []byte(source), []byte(target), weight); err != nil {
				return err
			}
		}
	}
	return nil
}

// isFooter reports whether an incomplete row is a total, or a remark with a blank line above it.
func isFooter(r *row, apart bool) bool {
	return isTotal(r.cell(0)) || apart && r.filled() == 1 && bytes.IndexByte(r.cell(0), ' ') > 0
}

func isTotal(cell []byte) bool {
	return findColumn([]string{plainName(cell)}, "total totals sum mean average") == 0
}

// repeatsHeader spots the header of a second table that was appended to the first.
func (t *edgeTable) repeatsHeader(r *row) bool {
	return !t.header.comment && slices.EqualFunc(r.cells, t.header.cells, bytes.Equal)
}

// ends returns the names in a row.
func (t *edgeTable) ends(r *row) (source, target []byte) {
	source, target = r.cell(t.source), r.cell(t.target)
	if t.layout.joined {
		var ok bool
		name := plainSpaces(source)
		if source, target, ok = bytes.Cut(name, slices.Concat([]byte(" ("), target, []byte(") "))); !ok {
			source, target, _ = bytes.Cut(name, []byte(" ("))
			_, target, _ = bytes.Cut(target, []byte(") "))
		}
	}
	return t.name(source), t.name(target)
}

// plainSpaces replaces no-break spaces, which pasting leaves in some copies of a name.
func plainSpaces(cell []byte) []byte {
	if bytes.IndexByte(cell, 0xa0) < 0 {
		return cell
	}
	return bytes.ReplaceAll(cell, []byte("\u00a0"), []byte(" "))
}

func (t *edgeTable) name(cell []byte) []byte {
	if t.separator != blanks {
		cell = plainSpaces(cell)
	}
	switch {
	case t.numbered && len(cell) > 4 && cell[len(cell)-3] == '+' && cell[len(cell)-2] == '0': // a larger number may have lost digits
		return wholeNumber(cell)
	case t.floated:
		return bytes.TrimSuffix(cell, []byte(".0"))
	case len(cell) == 0 || cell[0] != '\'' && cell[0] != '-':
	case string(cell) == t.layout.none:
		return nil
	case t.separator != blanks:
		return []byte(text.Uncell(string(cell)))
	}
	return cell
}

// loneName returns the node in a row that names just one. That is allowed where
// the layout has a mark for no node, or where an empty target is all that follows.
func (t *edgeTable) loneName(r *row, source, target []byte, apart bool) ([]byte, error) {
	switch {
	case t.layout.none != "" && len(source)+len(target) > 0 && len(r.cell(t.source)) > 0 && len(r.cell(t.target)) > 0:
		return slices.Concat(source, target), nil
	case len(source) > 0 && t.header != nil && r.filled() == 1 && !r.unended && (len(r.cells) > t.target || t.separator == 0) && !t.layout.joined && t.isName(source, apart):
		return source, nil
	case t.layout.joined:
		return nil, errorAt(r.line, `expected an edge's name such as "A (pp) B", not %.80q`, r.cell(t.source))
	}
	missing := t.target
	if len(source) == 0 {
		missing = t.source
	}
	return nil, errorAt(r.line, "an edge needs two names, and column %s is empty in %.80q; complete the row or remove it",
		t.columnName(missing), r.text())
}

// isName tells a lone node from a remark below the table: it has spaces only in a table as plexus writes it.
func (t *edgeTable) isName(cell []byte, apart bool) bool {
	return !bytes.Contains(cell, []byte{' '}) || string(t.header.cell(0)) == "source" && string(t.header.cell(1)) == "target" && !apart
}
