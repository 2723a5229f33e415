package netfile

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// A writer is a format that can be written as one stream.
type writer struct {
	extension string
	write     func(*output, *network.Network) error
}

func writers() []writer {
	return []writer{
		{".json", writeJSON},
		{".edges", writeEdgeList}, {".txt", writeEdgeList}, {".edgelist", writeEdgeList},
		{".csv", writeCSV}, {".tsv", writeTSV}, {".sif", writeSIF},
		{".graphml", writeGraphML}, {".gml", writeGML},
		{".lammps", writeLAMMPS}, {".lmp", writeLAMMPS}, {".data", writeLAMMPS},
	}
}

// Extensions lists the endings, such as ".json", that [Write] knows. Each may be
// followed by ".gz", but for the last, which stands for the files of a NetMC structure.
func Extensions() []string {
	var extensions []string
	for _, w := range writers() {
		extensions = append(extensions, w.extension)
	}
	return append(extensions, "_A_crds.dat")
}

// extension returns a name's ending in lower case, less any ".gz".
func extension(name string) (ending string, gzipped bool) {
	name, gzipped = strings.CutSuffix(strings.ToLower(name), ".gz")
	return filepath.Ext(name), gzipped
}

// Writes reports whether [Write] knows path's format.
func Writes(path string) bool {
	ending, _ := extension(path)
	_, netmc := netmcPrefix(path)
	return netmc || slices.Contains(Extensions(), ending)
}

// Write writes a network, whole or not at all, in the format of path's
// extension. The notes say what the format could not hold.
func Write(ctx context.Context, path string, net *network.Network) (notes []string, err error) {
	if _, ok := netmcPrefix(path); ok {
		return writeNetMC(ctx, path, net)
	}
	err = atomicfile.Write(path, func(w io.Writer) (err error) {
		notes, err = WriteTo(ctx, w, path, net)
		return err
	})
	if err != nil {
		return nil, err
	}
	return notes, nil
}

// WriteTo writes a network to w as [Write] would to a file of the given name.
// A name that the format cannot hold is refused before anything is written.
func WriteTo(ctx context.Context, w io.Writer, name string, net *network.Network) (notes []string, err error) {
	ending, gzipped := extension(name)
	formats := writers()
	i := slices.IndexFunc(formats, func(w writer) bool { return w.extension == ending })
	if i < 0 {
		return nil, fmt.Errorf("no format that is one file ends in %q; use .json, .graphml, .csv or the like", ending)
	}
	if err := checkWritable(net); err != nil {
		return nil, err
	}
	finish := func() error { return nil }
	if gzipped {
		packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		w, finish = packer, packer.Close
	}
	o := &output{ctx: ctx, w: w, extension: ending}
	if err := formats[i].write(o, net); err != nil {
		return nil, err
	}
	if err := o.flush(); err != nil {
		return nil, err
	}
	return named(name, o.notes), finish()
}

// named starts each note with a file's name.
func named(file string, notes []string) []string {
	for i, note := range notes {
		notes[i] = file + ": " + note
	}
	return notes
}

// checkWritable refuses what no format could hold.
func checkWritable(net *network.Network) error {
	if net == nil || net.Graph == nil {
		return errors.New("the network has no Graph")
	}
	nodes := net.Graph.Nodes()
	for _, part := range []struct {
		name      string
		present   bool
		has, want int
	}{
		{"Names", net.Names != nil, len(net.Names), nodes},
		{"Words", net.Words != nil, len(net.Words), nodes},
		{"positions", net.Map != nil || net.Layout != nil, len(net.Positions()), nodes},
		{"Weights", net.Weights != nil, len(net.Weights), net.Graph.Edges()},
	} {
		if part.present && part.has != part.want {
			return fmt.Errorf("the network has %d %s, where its Graph needs %d", part.has, part.name, part.want)
		}
	}
	for v, p := range net.Positions() {
		if !finite(p.X) || !finite(p.Y) {
			return fmt.Errorf("node %.80q lies at (%v, %v), which is no position", net.Name(int32(v)), p.X, p.Y)
		}
	}
	if slices.ContainsFunc(net.Weights, func(x float64) bool { return math.IsInf(x, 0) }) {
		return errors.New("a weight is infinite")
	}
	for _, name := range net.Names {
		if !utf8.ValidString(name) || len(name) > maxName {
			return fmt.Errorf("the name %.80q is not UTF-8 text of up to %d kB", name, maxName>>10)
		}
	}
	return nil
}

// checkNames refuses names that do not fit a format.
func checkNames(names []string, format string, fits func(string) bool) error {
	for _, name := range names {
		switch {
		case fits(name):
		case fitsCell(name):
			return fmt.Errorf("%s cannot hold the name %.80q; write .csv, .graphml or .json instead", format, name)
		default:
			return fmt.Errorf("%s cannot hold the name %.80q; write .json instead", format, name)
		}
	}
	return nil
}

// losses says what a format leaves out of a network, given the parts that it holds beside nodes and edges.
func losses(net *network.Network, format string, holds ...string) []string {
	var lost []string
	check := func(part string, present bool) {
		if present && !slices.Contains(holds, part) {
			lost = append(lost, part)
		}
	}
	check("names", net.Names != nil)
	check("weights", net.Weights != nil)
	check("positions", net.Positions() != nil)
	if m := net.Map; m != nil {
		extra := len(m.Edges) - net.Graph.Edges()
		check(count(extra, "loop or parallel edge"), extra > 0)
		check("the curves and frame of a trace", len(m.Paths)+len(m.Confidence)+len(m.Cut) > 0 || m.Frame != planar.Point{})
	}
	check("structures", net.Words != nil)
	check("the model's settings", net.Origin != nil)
	if lost == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s leaves out %s; .json and .graphml hold everything", format, list(lost))}
}
