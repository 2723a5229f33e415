package netfile

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"example.org/plexus/internal/text"
	"example.org/plexus/network"
)

// fitsCell reports whether a name would come back from a table, whose cells are trimmed and have plain spaces.
func fitsCell(name string) bool {
	return name != "" && strings.TrimFunc(name, isPadding) == name && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == '\u00a0' })
}

// writeLines writes a format that has no signature: a line for each edge, with a text between
// its ends, and one for each isolated node. Since names could make its start look like a
// header or another format, it first checks that the start reads back as it was meant.
func (o *output) writeLines(net *network.Network, format, between string, isolated func(o *output, v int32)) error {
	// write stops at the first edge for which more is false, and returns how many it wrote.
	write := func(o *output, more func(edges int) bool) (edges int) {
		for u, v := range net.Graph.All() {
			if edges++; !more(edges) {
				return edges - 1
			}
			o.name(net, u).text(between).name(net, v).text("\n")
		}
		for v := range int32(net.Graph.Nodes()) {
			if net.Graph.Degree(v) == 0 && more(edges) {
				isolated(o, v)
			}
		}
		return edges
	}
	if len(net.Names) > 0 {
		trial := &output{}
		edges := write(trial, func(edges int) bool {
			return edges <= sampleRows && len(trial.buf) < sampleBytes || len(trial.buf) <= sniffed
		})
		again, read, err := ReadFrom(o.ctx, bytes.NewReader(trial.buf), o.extension, Options{})
		if o.ctx.Err() == nil && (err != nil || again.Graph.Edges() != edges || read.Header == HeaderYes || read.Format != "edges" && read.Format != "sif") {
			first, _, _ := bytes.Cut(trial.buf, []byte("\n"))
			return fmt.Errorf("with these names, %s that starts %.80q would be misread; write .csv, .graphml or .json instead", format, first)
		}
	}
	write(o, func(int) bool { return o.going() })
	o.notes = losses(net, format, "names")
	return nil
}

// writeEdgeList writes what networkx's read_edgelist and igraph's Read_Ncol read. An isolated
// node a is the line "#a #a". networkx skips that as a comment. igraph, which has no comments
// and refuses a line with one name, reads a node with a loop.
func writeEdgeList(o *output, net *network.Network) error {
	const format = "an edge list"
	err := checkNames(net.Names, format, func(name string) bool {
		return fitsCell(name) && name[0] != '%' && name[0] != '"' && !strings.ContainsFunc(name, func(r rune) bool { return r == '#' || unicode.IsSpace(r) })
	})
	if _, example := listSeparator(net.Names); err == nil && example != "" {
		err = fmt.Errorf("in %s, the name %.80q would be taken for a list; write .csv, .graphml or .json instead", format, example)
	}
	if err != nil {
		return err
	}
	isolated := false
	err = o.writeLines(net, format, " ", func(o *output, v int32) {
		o.text("#").name(net, v).text(" #").name(net, v).text("\n")
		isolated = true
	})
	if isolated {
		o.notes = append(o.notes, `each isolated node is a line "#a #a", which plexus reads, networkx skips and igraph takes for a loop; all three read .graphml alike`)
	}
	return err
}

func writeSIF(o *output, net *network.Network) error {
	err := checkNames(net.Names, "SIF", func(name string) bool { return fitsCell(name) && !strings.ContainsAny(name[:1], `#%"`) })
	if err != nil {
		return err
	}
	return o.writeLines(net, "SIF", "\tpp\t", func(o *output, v int32) {
		if o.name(net, v); net.Names != nil && strings.Contains(net.Names[v], " ") {
			o.text("\t") // which tells a reader that spaces do not separate
		}
		o.text("\n")
	})
}

func writeCSV(o *output, net *network.Network) error { return writeTable(o, net, "CSV", ",") }

func writeTSV(o *output, net *network.Network) error { return writeTable(o, net, "TSV", "\t") }

// writeTable writes a row for each edge, and then one with only a source for each isolated node.
func writeTable(o *output, net *network.Network, format, separator string) error {
	if err := checkNames(net.Names, format, fitsCell); err != nil {
		return err
	}
	cells := &network.Network{Names: slices.Clone(net.Names)}
	for v, name := range net.Names {
		cell := text.Cell(name)
		if strings.ContainsAny(cell, `,;"`) || cell[0] == '#' || cell[0] == '%' {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		cells.Names[v] = cell
	}
	header, end := "source"+separator+"target", "\n"
	if net.Weights != nil {
		header += separator + "weight"
	}
	// Names that look like lists are safe in Gephi's layout, whose cells are single names.
	if _, example := listSeparator(net.Names); example != "" {
		header, end = header+separator+"type", separator+"undirected\n"
	}
	o.text(header).text("\n")
	for e := range o.edges(&network.Network{Graph: net.Graph, Weights: net.Weights}) {
		if net.Names != nil && net.Names[e.U] == "source" && net.Names[e.V] == "target" {
			e.U, e.V = e.V, e.U // not to be taken for a second header
		}
		if o.name(cells, e.U).text(separator).name(cells, e.V); net.Weights != nil {
			if o.text(separator); !math.IsNaN(e.weight) {
				o.float(e.weight)
			}
		}
		o.text(end)
	}
	end = strings.Repeat(separator, strings.Count(header, separator)) + "\n"
	isolated := false
	for v := range o.nodes(net) {
		if net.Graph.Degree(v) == 0 {
			o.name(cells, v).text(end)
			isolated = true
		}
	}
	if o.notes = losses(net, format, "names", "weights"); isolated {
		o.notes = append(o.notes, "each isolated node is a row with no target, which other programs may join to a blank node; drop those rows there, or write .graphml")
	}
	return nil
}
