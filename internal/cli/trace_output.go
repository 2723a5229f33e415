package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.org/plexus/figure"
	"example.org/plexus/imagefile"
	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/palette"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/text"
	"example.org/plexus/netfile"
	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

// named puts an input's name, without its folder and extension, for {} in a pattern.
func named(pattern, input string) string {
	return strings.ReplaceAll(pattern, "{}", strings.TrimSuffix(filepath.Base(input), filepath.Ext(input)))
}

func isReport(path string) bool { return hasExtension(path, ".html", ".htm") }

func (f *traceFlags) checkOutputs(paths []string) error {
	own := slices.DeleteFunc(slices.Clone(f.outputs), netfile.Writes)
	if err := errors.Join(
		checkExtensions(own, slices.Concat(netfile.Extensions(), figure.Extensions(), []string{".html", ".htm"})...),
		checkExtensions([]string{f.table, f.ringTable}, ".csv"), checkExtensions([]string{f.labels}, ".png"),
	); err != nil {
		return err
	}
	outputs, inputs := []string{f.table, f.ringTable}, slices.Clone(paths)
	for _, path := range paths {
		inputs = append(inputs, named(f.image.mask, path), named(f.over, path))
	}
	for _, pattern := range append(slices.Clone(f.outputs), f.labels) {
		switch {
		case pattern == "" || isReport(pattern):
			outputs = append(outputs, pattern)
		case len(paths) > 1 && !strings.Contains(pattern, "{}"):
			return usagef("%s cannot hold %d images; put {} in its name to get a file for each, or use --table for one table of all", pattern, len(paths))
		default:
			sources := map[string]string{}
			for _, path := range paths {
				output := named(pattern, path)
				if other, taken := sources[output]; taken {
					return usagef("%s and %s would both be written to %s; trace them in separate runs, each with its own output names", other, path, output)
				}
				sources[output], outputs = path, append(outputs, output)
			}
		}
	}
	slices.Sort(inputs)
	return checkOutputs(outputs, slices.Compact(inputs))
}

// save writes the outputs that belong to one image, and keeps its overlay if a report will show it.
func (b *batch) save(ctx context.Context, t *traced, result *trace.Result, backdrop *imagefile.Image, pictured bool) error {
	picture := sync.OnceValue(func() *figure.Figure { return overlay(result, backdrop) })
	var failures []error
	for _, pattern := range b.outputs {
		switch path := named(pattern, t.Title); {
		case isReport(path):
			if pictured && report.Drawable(result.Network) {
				t.Network, t.Picture = result.Network, picture()
			}
		case netfile.Writes(path):
			failures = append(failures, b.saveNetwork(ctx, result.Network, []string{path}))
		default:
			failures = append(failures, picture().Save(ctx, path))
		}
	}
	if b.labels != "" {
		labels, err := result.Labels()
		if err != nil {
			return errors.Join(append(failures, fmt.Errorf("%s: %w", t.Title, err))...)
		}
		failures = append(failures, savePNG(named(b.labels, t.Title), labels))
	}
	return errors.Join(failures...)
}

func overlay(result *trace.Result, backdrop *imagefile.Image) *figure.Figure {
	var rejected [][]planar.Point
	for _, c := range result.Rejected {
		if c.Confidence > 1-palette.Doubtful {
			rejected = append(rejected, c.Curve)
		}
	}
	if backdrop == nil {
		return figure.Overlay(result.Network.Map, nil, rejected)
	}
	return figure.Overlay(result.Network.Map, backdrop.Gray(), rejected)
}

func savePNG(path string, img image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return atomicfile.Write(path, func(w io.Writer) error { return encoder.Encode(w, img) })
}

func doubtfulEdges(m *planar.Map) (n int) {
	for _, c := range m.Confidence {
		if c < palette.Doubtful {
			n++
		}
	}
	return n
}

// ringRows lists a map's rings, numbered as in the label image. A ring's confidence is that of its weakest side.
func ringRows(file string, m *planar.Map) [][]string {
	rows := make([][]string, m.Rings())
	for r := range int32(m.Rings()) {
		confidence := 1.0
		for _, side := range m.Sides(r) {
			confidence = min(confidence, m.Confidence[side.Edge()])
		}
		var neighbours []string
		for _, other := range m.Neighbours(r) {
			if other != planar.NoRing {
				neighbours = append(neighbours, strconv.Itoa(int(other)+1))
			}
		}
		centre := m.Centroid(r)
		rows[r] = []string{file, strconv.Itoa(int(r) + 1), strconv.Itoa(m.RingSize(r)), text.Exact(m.Area(r)), text.Exact(m.Perimeter(r)),
			text.Exact(centre.X), text.Exact(centre.Y), m.Unit, text.Exact(confidence), strings.Join(neighbours, " ")}
	}
	return rows
}

// summarise writes the outputs that cover all the images, and prints the results.
func (b *batch) summarise(ctx context.Context, results []*traced) error {
	rings := table.Table{Header: []string{"file", "ring", "size", "area", "perimeter", "x", "y", "unit", "confidence", "neighbours"}}
	var subjects []report.Subject
	var entries []table.Entry
	for _, t := range results {
		rings.Rows, subjects, entries = append(rings.Rows, t.rings...), append(subjects, t.Subject), append(entries, t.Entry)
	}
	var failures []error
	if b.table != "" {
		failures = append(failures, atomicfile.Write(b.table, table.Spreadsheet(entries).WriteCSV))
	}
	if b.ringTable != "" {
		failures = append(failures, atomicfile.Write(b.ringTable, rings.WriteCSV))
	}
	for _, path := range b.outputs {
		if isReport(path) {
			failures = append(failures, saveNetworksReport(ctx, path, subjects, b.commandLine(nil)))
		}
	}
	return errors.Join(append(failures, b.print(entries...))...)
}
