package netfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/network"
)

// Formats lists the formats that can be read. "edges", "csv" and "tsv" are tables
// with spaces, commas or semicolons, and tabs between their cells.
func Formats() []string {
	return []string{"json", "edges", "csv", "tsv", "xlsx", "matrix", "sif", "adjlist", "tgf", "graphml", "gml", "gexf", "pajek", "mtx", "netmc"}
}

// Read reads the network in a file, which may be gzipped or alone in a zip. Any
// file of a NetMC structure stands for the whole. A fault is an [*Error].
func Read(ctx context.Context, path string, options Options) (*network.Network, *Summary, error) {
	return build(ctx, path, options, func(b *builder) error {
		if prefix, ok := netmcPrefix(path); ok && (options.Format == "" || options.Format == "netmc") {
			return readNetMC(ctx, prefix, b)
		}
		return withFile(ctx, path, func(f io.Reader) error { return b.read(ctx, f, path) })
	})
}

// ReadFrom reads a network from r as [Read] would from a file of the given name.
// The name may be any text: it hints at the format and appears in errors, and is
// never opened. The only file that ReadFrom opens is Options.Positions.
func ReadFrom(ctx context.Context, r io.Reader, name string, options Options) (*network.Network, *Summary, error) {
	return build(ctx, name, options, func(b *builder) error {
		if _, ok := netmcPrefix(name); ok && options.Format == "" {
			return errNetMCName()
		}
		return b.read(ctx, r, name)
	})
}

// Files lists the files that reading or writing path touches: itself, or all of a NetMC structure.
func Files(path string) []string {
	prefix, ok := netmcPrefix(path)
	if !ok {
		return []string{path}
	}
	files := netmcEndings()
	for i := range files {
		files[i] = prefix + files[i]
	}
	return files
}

func build(ctx context.Context, name string, options Options, gather func(*builder) error) (*network.Network, *Summary, error) {
	if err := options.Check(); err != nil {
		return nil, nil, err
	}
	b := &builder{options: options}
	var net *network.Network
	err := gather(b)
	if err == nil && options.Positions != "" {
		err = withFile(ctx, options.Positions, func(f io.Reader) error { return b.readPositions(ctx, f, options.Positions) })
	}
	if err == nil {
		net, err = parallel.Await(ctx, b.finish)
	}
	if ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	if err != nil {
		return nil, nil, inFile(name, err)
	}
	return net, new(b.summary), nil
}

// withFile opens a file for use, and names it in any error. The context ends
// a wait for a named pipe to open or to fill.
func withFile(ctx context.Context, path string, use func(io.Reader) error) error {
	f, err := parallel.Await(ctx, func() (*os.File, error) { return os.Open(path) })
	if p, ok := errors.AsType[*fs.PathError](err); ok {
		err = p.Err
	}
	if err != nil {
		return inFile(path, err)
	}
	defer f.Close()
	defer context.AfterFunc(ctx, func() { f.Close() })()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return inFile(path, errors.New("this is a folder; name a file in it"))
	}
	return inFile(path, use(f))
}

// open unpacks a file, and passes on its sheet if it is a workbook, or else its text.
func (b *builder) open(ctx context.Context, r io.Reader, name, sheet string, useSheet func(*table) error, useText func(s *scanner, extension string) error) error {
	c, err := unpack(ctx, r, name)
	if err != nil {
		return err
	}
	if c.workbook != nil {
		return withSheet(ctx, c.workbook, sheet, b, useSheet)
	}
	s := newScanner(decode(c.text, b.options.Encoding))
	switch head := s.head(sniffed); {
	case bytes.IndexByte(head[:min(len(head), 4<<10)], 0) >= 0:
		return errorAt(1, "this is not text; if it is UTF-16 with no byte-order mark, give --encoding utf-16le")
	case len(bytes.TrimSpace(head)) == 0 && s.stopped != nil:
		return s.result(errorAt(1, "the file is empty"))
	}
	return s.result(useText(s, c.extension))
}

// read gathers the nodes and edges of one file.
func (b *builder) read(ctx context.Context, r io.Reader, name string) error {
	b.summary.Format = "xlsx" // unless it proves to be text
	err := b.open(ctx, r, name, b.options.Sheet, b.readTable, b.parse)
	if err == nil {
		b.useLabels()
	}
	return err
}

func (b *builder) parse(s *scanner, extension string) error {
	format := b.options.Format
	if format == "" {
		format = sniff(s.head(sniffed), extension)
	}
	if format == "" && b.options.Columns == nil {
		if err := checkForeign(s.head(1<<10), extension); err != nil {
			return err
		}
	}
	b.summary.Format = format
	if slices.Contains([]string{"", "edges", "csv", "tsv", "matrix"}, format) {
		t := textTable(s, format, extension)
		if format == "" && b.options.Columns == nil && t.isSIF() {
			b.summary.Format = "sif"
			return b.readSIF(t)
		}
		b.summary.Format = t.format()
		return b.readTable(t)
	}
	if (b.options.Columns != nil || b.options.Split != "") && format != "sif" {
		b.note("--columns and --split are for tables of edges, and were not used on this %s file", format)
	}
	switch format {
	case "json":
		return readJSON(s, b)
	case "graphml", "gexf":
		return readXML(s, b)
	case "gml":
		return readGML(s, b)
	case "pajek":
		return readPajek(s, b)
	case "mtx":
		return readMatrixMarket(s, b)
	case "sif":
		return b.readSIF(sifTable(s))
	case "adjlist":
		return b.readNeighbours(textTable(s, "", extension))
	case "tgf":
		return readTGF(s, b)
	case "netmc":
		return errNetMCName()
	}
	return errors.New("this is not an xlsx workbook; leave out --format")
}
