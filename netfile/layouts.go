package netfile

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// A layout is a known arrangement of an edge table's columns. Each field lists
// names for a column, best first, as [plainName] writes them.
type layout struct {
	name           string
	source, target string
	weight         string
	// needs names a further column that must be there.
	needs string
	// joined means that the source column holds both ends, as "A (pp) B", and
	// the target column the word in brackets.
	joined bool
	// permille means that weights run from 0 to 1000 in some files, and to 1 in others.
	permille bool
	// weightTag precedes the weight in a cell of several values.
	weightTag string
	// none stands in a cell for no node.
	none string
}

const (
	sourceNames = "source from src sourceid sourcenode sourcename fromnode fromnodeid fromid bait baitgene pre presynaptic preneuron " +
		"bodyidpre preptrootid regulator tf transcriptionfactor origin start startnode startid tail parent sender ligand predator consumer"
	targetNames = "target to dst dest tgt destination targetid targetnode targetname targetgene tonode tonodeid toid prey preygene hit post postsynaptic postneuron " +
		"bodyidpost postptrootid regulated regulatedgene end endnode endid head child receiver receptor resource"
	weightNames = "weight weights edgeweight combinedscore score confidence confidencescore synapses syncount strength value count correlation"
	// kinds head a column of nodes, without showing that it holds an end of the edges.
	kinds = "node gene protein target bait prey partner interactor hub parent mother cell taxon species host virus pathogen drug compound " +
		"disease complex subunit ligand receptor regulator tf mirna kinase enzyme substrate product metabolite"
	// A pair of columns may also be one of these stems with 1 and 2, A and B, or the like.
	stems = "node nodeid gene genename genesymbol geneid protein proteinid interactor partner symbol id name vertex neuron cell " +
		"species otu orf uniprot entrez item atom participant var v x"
)

func mitabLayout() layout {
	return layout{name: "PSI-MITAB", source: "idsinteractora idinteractora uida", target: "idsinteractorb idinteractorb uidb",
		weight: "confidencevalues confidence", weightTag: "score:", none: "-"}
}

// layouts lists the known layouts in the order they are tried.
func layouts() []layout {
	const relation = "interaction sharedinteraction"
	return []layout{
		{name: "STRING", source: "node1 protein1 preferrednamea itemida", target: "node2 protein2 preferrednameb itemidb",
			needs: "combinedscore stringida itemida node1accession", weight: "combinedscore score", permille: true},
		{name: "BioGRID", source: "biogrididinteractora", target: "biogrididinteractorb", weight: "score", none: "-"},
		mitabLayout(),
		{name: "Gephi", source: "source", target: "target", needs: "type", weight: weightNames},
		{source: "source", target: "target", weight: weightNames},
		{name: "Cytoscape", source: "name", target: relation, joined: true, weight: "stringdbscore " + weightNames},
		{name: "Cytoscape", source: "sharedname", target: relation, joined: true, weight: "stringdbscore " + weightNames},
		{source: sourceNames, target: targetNames, weight: weightNames},
	}
}

// plainName reduces a column's name to its letters and digits, in lower case.
func plainName(cell []byte) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, string(cell))
}

// plainNames reduces the headings, of which only the first thousand can be known ones.
func plainNames(header *row) []string {
	names := make([]string, min(len(header.cells), 1000))
	for i := range names {
		names[i] = plainName(header.cells[i])
	}
	return names
}

// findColumn returns the place of the first of the wanted names that is there, or −1.
func findColumn(names []string, wanted string) int {
	for name := range strings.FieldsSeq(wanted) {
		if i := slices.Index(names, name); i >= 0 {
			return i
		}
	}
	return -1
}

// columns say where an edge lies in a row. The weight is −1 if there is none.
type columns struct {
	layout                 layout
	source, target, weight int
}

// knownColumns matches a header to a layout.
func knownColumns(header *row, below []row) (columns, bool) {
	names := plainNames(header)
	for _, l := range layouts() {
		c := columns{l, findColumn(names, l.source), findColumn(names, l.target), findColumn(names, l.weight)}
		if c.source < 0 || c.target < 0 || l.needs != "" && findColumn(names, l.needs) < 0 {
			continue
		}
		if l.joined && len(below) > 0 && !slices.ContainsFunc(below, func(r row) bool { return bytes.Contains(r.cell(c.source), []byte(")")) }) {
			continue
		}
		if l.name == "Gephi" && (len(below) == 0 || !startsWith(below[0].cell(findColumn(names, "type")), "directed", "undirected")) {
			continue
		}
		return c, true
	}
	for stem := range strings.FieldsSeq(stems) {
		for _, pair := range [][2]string{{"1", "2"}, {"a", "b"}, {"i", "j"}, {"u", "v"}, {"x", "y"}} {
			c := columns{source: slices.Index(names, stem+pair[0]), target: slices.Index(names, stem+pair[1]), weight: findColumn(names, weightNames)}
			if c.source >= 0 && c.target >= 0 && (c.weight >= 0 || !namesNodes(header.cells[c.source], below, c)) {
				return c, true
			}
		}
	}
	return columns{}, false
}

// isKind reports whether a heading is a kind of node, alone or last as in viral_protein. "MAP kinase" is not, since it may be a node.
func isKind(cell []byte) bool {
	return findColumn([]string{plainName(cell[bytes.LastIndexAny(cell, "_.")+1:])}, kinds) == 0
}

// namesNodes reports whether a cell like "gene1" is a node and no heading,
// which it is if the names below it are "gene7" and so on.
func namesNodes(cell []byte, below []row, c columns) bool {
	stem := cell[:len(cell)-1]
	alike := func(name []byte) bool {
		rest, ok := bytes.CutPrefix(name, stem)
		_, numbered := parseIndex(rest)
		return ok && (numbered || len(rest) == 1)
	}
	return slices.ContainsFunc(below, func(r row) bool { return alike(r.cell(c.source)) || alike(r.cell(c.target)) })
}

// listsNodes recognises the header of a table of positions, or of the nodes that Gephi, Cytoscape and STRING export.
func listsNodes(header *row) bool {
	names := plainNames(header)
	if len(names) < 2 || findColumn(names, "interaction sharedinteraction") >= 0 {
		return false
	}
	return slices.Contains([]string{"id label", "node identifier", "stringproteinid preferredname"}, names[0]+" "+names[1]) ||
		slices.Contains(names, "sharedname") && findColumn(names, "selected suid") >= 0 ||
		findColumn(names, idNames) >= 0 && findColumn(names, axisNames("x")) >= 0 && findColumn(names, axisNames("y")) >= 0
}

// isMITAB recognises PSI-MITAB that has no header, by its fixed columns.
func isMITAB(r *row) bool {
	return len(r.cells) >= 15 && (startsWith(r.cells[6], "psi-mi:", "mi:") || startsWith(r.cells[9], "taxid:"))
}
