package netfile

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// sniffed is how much of a file's text is looked at to tell its format and separator.
const sniffed = 256 << 10

// sniff tells a format from the start of the text, or else from the extension.
// It returns "" for a table.
func sniff(head []byte, extension string) string {
	head = bytes.TrimSpace(head)
	first := head // from the first line that is no comment
	for len(first) > 0 && (first[0] == '%' || first[0] == '#') {
		_, first, _ = bytes.Cut(first, []byte{'\n'})
		first = bytes.TrimSpace(first)
	}
	after := func(c byte, next string) bool {
		rest, ok := bytes.CutPrefix(head, []byte{c})
		rest = bytes.TrimSpace(rest)
		return ok && len(rest) > 0 && bytes.ContainsAny(rest[:1], next)
	}
	switch {
	case after('{', `"'}`), after('[', "{[]"):
		return "json"
	case startsWith(head, "<?xml", "<!", "<graph", "<gexf", "<svg"):
		return "graphml"
	case startsWith(head, "%%matrixmarket", "%matrixmarket"):
		return "mtx"
	case startsWith(first, "*vertices", "*network", "*partition", "*vector"):
		return "pajek"
	case isGML(first):
		return "gml"
	case isTGF(head):
		return "tgf"
	}
	switch extension {
	case ".json", ".graphml", ".gexf", ".gml", ".sif", ".adjlist", ".tgf":
		return extension[1:]
	}
	return ""
}

// startsWith reports whether b starts with any of the prefixes, in any letter case.
func startsWith(b []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return len(b) >= len(p) && bytes.EqualFold(b[:len(p)], []byte(p)) })
}

// checkMagic refuses the kinds of binary file that users bring by mistake.
func checkMagic(magic []byte) error {
	at := func(offset int, signatures ...string) bool {
		return slices.ContainsFunc(signatures, func(s string) bool { return bytes.HasPrefix(magic[min(offset, len(magic)):], []byte(s)) })
	}
	switch {
	case at(0, "\x89PNG", "\xff\xd8\xff", "II*\x00", "MM\x00*", "II+\x00", "MM\x00+", "GIF87a", "GIF89a"),
		at(0, "BM") && at(6, "\x00\x00\x00\x00"), at(0, "RIFF") && at(8, "WEBP"):
		return errors.New("this is an image, not a network; plexus trace finds the network in an image")
	case at(0, "\xd0\xcf\x11\xe0"):
		return errors.New("this is an old .xls workbook, or one with a password; save it as plain .xlsx or .csv")
	case at(0, "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!\x1a"), at(0, "BZh") && at(4, "1AY&SY"), at(257, "ustar\x00", "ustar  \x00"):
		return errors.New("only gzip and zip can be opened; unpack this file first")
	case at(0, "%PDF-", `{\rtf`):
		return errors.New("this is a PDF or RTF document, not a network; save its table as .xlsx or .csv")
	case at(0, "\x89HDF", "\x93NUMPY", "PAR1\x15", "MATLAB 5", "RDX2\n", "RDX3\n", "X\n\x00\x00\x00", "\x80\x03", "\x80\x04", "\x80\x05"):
		return errors.New("this is binary data from R, Python or MATLAB" + exportIt)
	}
	return nil
}

const exportIt = "; export the network as GraphML or as a table of edges"

// A foreign is a kind of text that is no table of edges, but might pass for one.
type foreign struct {
	extensions string
	start      *regexp.Regexp
	what       string
}

var foreigners = sync.OnceValue(func() []foreign {
	const unread, noNetwork = ", which plexus does not read" + exportIt, ", not a network"
	starts := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`^\s*(?:` + pattern + `)`) }
	return []foreign{
		{".dot .gv", starts(`(?:(?://|#).*\s+|/\*(?s:.*?)\*/\s*)*(?i:(?:strict +)?(?:di)?graph)\b[^,\t\n{]*\s*\{`), "Graphviz's DOT" + unread},
		{".gdf", starts(`nodedef>`), "GDF" + unread},
		{".dl .vna", starts(`(?i:dl[ ,\n]+n[rm]? *=|\*node data)`), "UCINET's DL or VNA" + unread},
		{".gw .lgl", starts(`LEDA\.GRAPH`), "LEDA or LGL" + unread},
		{".dimacs", starts(`(?:c(?: .*)?\n)*p +(?:edge|col|sp|max|min|tw) +\d+ +\d+`), "DIMACS" + unread},
		{"", starts(`(?:#.*\n)*\S+ \d+\n\S+ \{`), "networkx's multiline adjacency list" + unread},
		{".bnet", starts(`targets, *factors`), "a Boolean model" + unread},
		{".swc", starts(`# *ORIGINAL_SOURCE`), "a neuron's shape in SWC" + unread},
		{".nwk", starts(`\[?\(+[^(),\t\n]*,[^)\t\n]*(?:\)|\)[^-\t\n][^\t\n]*)?(?:\n|$)`), "a list of tuples or a Newick tree" + unread},
		{"", starts(`(?s:.*) atom types(?s:.*) xlo xhi`), "a LAMMPS data file, which plexus writes but does not read"},
		{".gmt .gmx", starts(`[^\t\n]+\thttps?:[^\t\n]+\t[^\t\n:]+\t`), "a list of gene sets" + noNetwork},
		{".gct", starts(`#1\.[23]\s+\d+\t\d+`), "a table of expression" + noNetwork},
		{".fa .fasta .fastq .vcf .gff .gff3 .gtf .bed .bedpe", starts(`>.*\n[A-Za-z*-]+\n|##fileformat=VCF|##gff-version`), "a file of sequences or their features" + noNetwork},
		{"", starts(`(?i:<(?:html|head|body|title|meta|script|div|table|h1|error)\b|(?:[45]\d\d:? )?(?:not found|access denied|bad gateway|service unavailable|error\terrormessage)\b)`),
			"a web page or a server's error" + noNetwork + "; download the file itself"},
		{"", starts(`version https://git-lfs`), "Git LFS's pointer to a file; fetch the file itself with git lfs pull"},
	}
})

// checkForeign refuses a foreign file, by its extension or its start.
func checkForeign(head []byte, extension string) error {
	for _, f := range foreigners() {
		if slices.Contains(strings.Fields(f.extensions), extension) || f.start.Match(head) {
			return errors.New("this is " + f.what)
		}
	}
	return nil
}
