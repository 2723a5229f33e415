package netfile

import (
	"bytes"
	"fmt"
	"slices"
	"unicode"

	"example.org/plexus/graph"
)

// Almost any table can be read as edges. These checks refuse those that would be read wrongly.

// checkKind refuses a table of nodes, whose header may pass for a comment.
func (t *edgeTable) checkKind() error {
	for _, r := range slices.Concat(t.comments, t.sample[:1]) {
		if listsNodes(&r) {
			return errorAt(r.line, "this is a table of nodes; export the table of edges, or name the columns of their ends with --columns A,B")
		}
	}
	return nil
}

// checkShortHeader refuses whole numbers under a header that lacks either its first heading or its last.
func (t *edgeTable) checkShortHeader() error {
	if t.header == nil || len(t.header.cells) != t.width-1 || len(t.sample) < 3 || t.distinct(0) < len(t.sample) ||
		slices.ContainsFunc(t.sample, func(r row) bool { _, whole := parseIndex(r.cell(2)); return !whole || !isNumber(r.cell(0)) }) {
		return nil
	}
	return t.askForColumns("the header is one short, and the first column may only number the rows")
}

// checkLists refuses rows that each hold a node and all its neighbours: the first
// column has no name twice, and the cells after the second hold further nodes.
func (t *edgeTable) checkLists() error {
	heads, seconds := map[string]bool{}, map[string]bool{}
	for _, r := range t.sample {
		heads[string(r.cell(0))], seconds[string(r.cell(1))] = true, true
	}
	further, nodes, ragged := 0, 0, false
	relation := true // the second column holds no nodes, as in "A inhibits B"
	for _, r := range t.sample {
		ragged = ragged || r.width() != t.width
		relation = relation && r.width() == 3 && !heads[string(r.cell(1))] && !seconds[string(r.cell(2))]
		for _, c := range r.cells[min(2, r.width()):r.width()] {
			if further++; len(c) > 0 && (heads[string(c)] || seconds[string(c)]) && !bytes.Equal(c, r.cell(0)) && !bytes.Equal(c, r.cell(1)) {
				nodes++
			}
		}
	}
	switch first := &t.sample[0]; {
	case len(t.sample) == 1 && first.width() > 4 && t.header == nil && !slices.ContainsFunc(first.cells, isNumber):
		return errorAt(first.line, "the table has a header and no rows; if that is an edge, give --columns 1,2")
	case len(t.sample) == 1 && t.separator == blanks && t.header == nil && (t.spreadsheet || words(first) > 2 && isText(first.cell(2))):
		return errorAt(first.line, "the file holds one line of words, %.60q; if that is an edge, give --columns 1,2", first.text())
	case len(heads) == len(t.sample) && !relation && nodes > 2 && 2*nodes > further && (!numeric(t.sample, 0) && !numeric(t.sample, 1) || ragged && t.header == nil):
		return errorAt(first.line, "each row seems to list a node and its neighbours; give --format adjlist, or else --columns 1,2")
	}
	return nil
}

// checkWords refuses lines that spaces cut into differing numbers of words, as
// they do names with spaces and lists of neighbours. Only a weight may come and go.
func (t *edgeTable) checkWords() error {
	if t.separator != blanks {
		return nil
	}
	var short, long *row
	for i := range t.sample {
		if r := &t.sample[i]; words(r) > 1 && !r.unended {
			if short == nil || words(r) < words(short) {
				short = r
			}
			if long == nil || words(r) > words(long) {
				long = r
			}
		}
	}
	if long == nil || words(long) == words(short) || words(long) == words(short)+1 && !isText(long.cells[words(short)]) {
		return nil
	}
	return errWords(long, words(short))
}

// words counts a row's cells, up to any remark or networkx's attributes in braces.
func words(r *row) int {
	for i := 2; i < len(r.cells); i++ {
		if startsWith(r.cells[i], "#", "%", "{") {
			return i
		}
	}
	return len(r.cells)
}

func errWords(r *row, others int) error {
	return errorAt(r.line, "the row has %d words, where others have %d; put quotes around a name with spaces, choose the words with --columns 1,2, or for lists of neighbours give --format adjlist", words(r), others)
}

// shape returns the least and the most cells that the sample's rows lead one to expect.
func (t *edgeTable) shape() (least, most int) {
	least, most = maxColumns, t.width
	for i := range t.sample {
		if r := &t.sample[i]; !r.unended {
			least = min(least, len(r.cells))
		}
	}
	switch {
	case t.header != nil:
		most = max(most, len(t.header.cells))
		if least == maxColumns {
			least = len(t.header.cells)
		}
	case t.separator != blanks:
		most = maxColumns
	}
	return least % maxColumns, most
}

// checkShape refuses a row that has been cut short, or that a separator in a name has put out of step.
func (t *edgeTable) checkShape(r *row, least, most int) error {
	if len(r.cells) < least && r.unended && (t.separator != blanks || least <= words(&t.sample[0])) {
		return errorAt(r.line, "the last row has %s, where the others have %d; the file is cut short", count(len(r.cells), "cell"), least)
	}
	if r.width() <= most || t.separator == 0 {
		return nil
	}
	if t.separator != blanks {
		return errorAt(r.line, "the row has %d cells, where the header has %d; put quotes around a cell that holds %q", r.width(), most, t.separator)
	}
	if n := words(r); n <= most || n == most+1 && !isText(r.cells[most]) {
		return nil
	}
	return errWords(r, most)
}

// settleFirstRow deals with a first row that was read as an edge for want of evidence. If
// either of its names came again, it is one.
func (t *edgeTable) settleFirstRow(b *builder) error {
	if !t.doubtful || len(b.edges) < 2 {
		return nil
	}
	r := &t.sample[0]
	nodes, _ := parseIndex(r.cell(0))
	if edges, _ := parseIndex(r.cell(r.width() - 1)); edges == t.edgeRows-1 && edges >= 10 && nodes+2 >= b.nodes && nodes <= 2*edges && (r.width() == 2 || bytes.Equal(r.cell(0), r.cell(1))) {
		return errorAt(r.line, "cannot tell whether %q counts the nodes and edges or is an edge; give --header yes or --header no", r.text())
	}
	first := b.edges[0]
	if slices.ContainsFunc(b.edges[1:], func(e graph.Edge) bool { return min(e.U, e.V) <= first.V }) {
		return nil
	}
	source, target := t.ends(r)
	if t.spreadsheet || t.setApart() || t.startsWithWords() {
		return errorAt(r.line, "cannot tell whether %.40q and %.40q head the columns or are an edge, as neither occurs again; give --header yes or --header no", source, target)
	}
	if isText(source) {
		b.note("line %d was read as an edge, though neither %.40q nor %.40q occurs again; if it is a header or a title, give --header yes", r.line, source, target)
	}
	return nil
}

// startsWithWords reports whether the first row has plain words, above names of
// which nearly all are unlike them: by a digit, by having small letters or none, or by a first capital.
func (t *edgeTable) startsWithWords() bool {
	type style struct{ digits, small, capital bool }
	source, target := t.ends(&t.sample[0])
	capital := func(c []byte) bool { return bytes.IndexFunc(c, unicode.IsUpper) == 0 }
	styleOf := func(c []byte) style {
		return style{bytes.ContainsFunc(c, unicode.IsDigit), bytes.ContainsFunc(c, unicode.IsLower), capital(c) && capital(source) && capital(target)}
	}
	words, alike := styleOf(source), 0
	for _, r := range t.sample[1:] {
		if styleOf(r.cell(t.source)) == words || styleOf(r.cell(t.target)) == words {
			alike++
		}
	}
	return !words.digits && styleOf(target) == words && 10*alike < len(t.sample)-1 && (words.small || len(t.sample) > 10)
}

// checkStars refuses a table that describes one thing in each row, as those of nodes,
// of expression and of places in a genome do. Read as edges, one of its columns
// has nearly no name that occurs anywhere else. So has a list of leaves and
// their hubs, and therefore a table passes if it has nothing but two like columns and a weight,
// or if a heading shows that the names which recur are nodes and no categories.
func (t *edgeTable) checkStars(b *builder) error {
	if !t.guessed || len(b.edges) < 5 || b.summary.BelowWeight > 0 {
		return nil
	}
	unlike := numeric(t.sample, t.source) != numeric(t.sample, t.target)
	bare := t.width == 2 || t.width == 3 && (t.header == nil || findColumn(plainNames(t.header), weightNames) >= 0)
	if bare && !unlike {
		return nil
	}
	uses := make([]uint8, b.nodes)
	for _, e := range b.edges {
		uses[e.U], uses[e.V] = min(uses[e.U]+1, 2), min(uses[e.V]+1, 2)
	}
	var sources, targets int // that occur once
	for _, e := range b.edges {
		sources, targets = sources+int(uses[e.U]&1), targets+int(uses[e.V]&1)
	}
	most := len(b.edges) - len(b.edges)/20
	hubs := 2*targets < len(b.edges) && !unlike && t.headsNodes(t.target)
	if sources >= most && !hubs || targets >= most && unlike {
		return errorAt(t.sample[0].line, "this seems to be a table of nodes or measurements, as each row names a new one; if it lists edges, give their ends with --columns %s,%s", t.columnName(t.source), t.columnName(t.target))
	}
	return nil
}

// checkCells refuses cells that seem to list several names. The databases' cells are single names, whatever they hold.
func (t *edgeTable) checkCells(b *builder) error {
	if b.options.Split != "" || t.layout.name != "" || len(b.edges) == 0 {
		return nil
	}
	if separator, example := listSeparator(b.names); separator != "" {
		return fmt.Errorf("cells such as %.60q seem to list several names; give --split '%s' for an edge to each, or --split none if each cell is one node", example, separator)
	}
	return nil
}
