package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

// traceFlags are the flags of the trace command.
type traceFlags struct {
	*tracingFlags
	polarity, over   string
	outputs          []string
	table, ringTable string
	labels           string
}

func (a *app) traceCommand() *cobra.Command {
	var f traceFlags
	cmd := &cobra.Command{
		Use:   "trace IMAGE|FOLDER...",
		Short: "Turn micrographs into networks, with error bars",
		Long: `Find the network in each PNG, JPEG or TIFF image, and print its statistics with
90% intervals. The scale, the polarity and the threshold are chosen for each image.
A folder stands for the images in it.
A .csv or .txt file is read as the Results table of ImageJ's Ridge Detection.

With several images, {} in the name of an output stands for each image's name.`,
		Example: `  plexus trace cells.tif -o cells.json -o overlay.png
  plexus trace images --table results.csv -o {}-overlay.png
  plexus trace masks.png --as labels`,
		Args: arguments(1, -1, "an image"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			paths, err := withFolders(paths)
			if err != nil {
				return err
			}
			if err := f.settle(paths); err != nil {
				return err
			}
			return a.traceFiles(cmd.Context(), paths, &f)
		},
	}
	f.add(cmd)
	return cmd
}

func (f *traceFlags) add(cmd *cobra.Command) {
	f.tracingFlags = addTracingFlags(cmd)
	flags, o := cmd.Flags(), &f.options
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write the network, an overlay (.png, .svg, .pdf) or a report (.html) to `FILE`; may be repeated")
	flags.StringVar(&f.table, "table", "", "write a row for each image to `FILE` (.csv)")
	flags.StringVar(&f.ringTable, "ring-table", "", "write a row for each ring to `FILE` (.csv)")
	flags.StringVar(&f.labels, "labels", "", "write each pixel's region number to `FILE` (.png, 16-bit)")
	flags.StringVar(&f.over, "over", "", "the `IMAGE` that a skeleton, label image or table was made from, for its calibration and the overlay")
	flags.StringVar(&f.polarity, "polarity", "", "whether the network is `bright|dark` (default chosen)")
	flags.Float64Var(&o.Scale, "scale", 0, "smooth the image over this many `PIXELS` (default chosen)")
	flags.Float64Var(&o.Threshold, "threshold", 0, "keep edges that have this `SHARE` of a typical edge's strength (default chosen)")
	flags.BoolVar(&o.Bends, "bends", false, "add nodes where fibres bend, and count as Bailey's Table 1 does")
	flags.BoolVar(&o.Fast, "fast", false, "leave out the intervals")
	completeFrom(cmd, "polarity", string(trace.Bright), string(trace.Dark))
}

// withFolders replaces each folder by the images directly in it. Hidden files are
// left out, since macOS puts one beside each image on a shared drive.
func withFolders(paths []string) (files []string, err error) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, e := range entries {
			if !e.IsDir() && imagefile.IsImage(e.Name()) && !strings.HasPrefix(e.Name(), ".") {
				files = append(files, filepath.Join(path, e.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no PNG, JPEG or TIFF image; name the folder that does", path)
		}
	}
	return files, nil
}

// isRidgeTable reports whether a file's name is that of a table. ImageJ calls its text tables .xls.
func isRidgeTable(path string) bool { return hasExtension(path, ".csv", ".tsv", ".txt", ".xls") }

// settle checks the flags, before any image is read.
func (f *traceFlags) settle(paths []string) error {
	o := &f.options
	o.Polarity = trace.Polarity(strings.ToLower(f.polarity))
	if err := f.tracingFlags.settle(); err != nil {
		return err
	}
	switch tables := slices.ContainsFunc(paths, isRidgeTable); {
	case f.over != "" && cmp.Or(o.As, trace.Photo) == trace.Photo && !tables:
		return usagef("--over goes with --as skeleton, --as labels or a table of ridges")
	case tables && (o.Scale != 0 || o.Threshold != 0):
		return usagef("--scale and --threshold are for a photo, not for a table of ridges")
	case tables && (f.image.crop != "" || f.over == "" && (f.image.mask != "" || f.image.pixelSize != "")):
		return usagef("a table of ridges cannot be cropped, and needs --over IMAGE for a mask or a pixel size")
	}
	return f.checkOutputs(paths)
}

// A traced image holds what is kept of it until all are done.
type traced struct {
	report.Subject
	rings [][]string
}

func (a *app) traceFiles(ctx context.Context, paths []string, f *traceFlags) error {
	results := make([]*traced, len(paths))
	bar := a.startProgress("tracing")
	var done atomic.Int64
	var bad atomic.Bool
	f.options.Workers = max(a.workers/len(paths), 1)
	parallel.Each(ctx, len(paths), a.workers, func(ctx context.Context, i int) (err error) {
		if results[i], err = a.traceFile(ctx, paths[i], f, i < report.MostPictured); err != nil && ctx.Err() == nil {
			a.fail(err)
			bad.Store(true)
		}
		bar.set(done.Add(1), int64(len(paths)))
		return nil
	})
	var failed error
	if bad.Load() {
		failed = errReported
	}
	bar.finish()
	if err := ctx.Err(); err != nil {
		return err
	}
	if results = slices.DeleteFunc(results, func(t *traced) bool { return t == nil }); len(results) == 0 {
		return failed
	}
	entries := make([]table.Entry, len(results))
	for i, t := range results {
		entries[i] = t.Entry
	}
	if err := errors.Join(a.saveSummaries(ctx, results, entries, f), a.print(entries...)); err != nil {
		return err
	}
	return failed
}

// traceFile traces one file and writes its own outputs. If one of those fails, it returns the result as well.
func (a *app) traceFile(ctx context.Context, path string, f *traceFlags, pictured bool) (*traced, error) {
	source, err := a.readTraceSource(path, f)
	if err != nil {
		return nil, err
	}
	if source.image != nil && len(source.image.Pix) > 1<<24 {
		debug.SetGCPercent(20) // the heap is a few huge arrays, which are cheap to collect and dear to double
	}
	var result *trace.Result
	if isRidgeTable(path) {
		result, err = trace.Ridges(ctx, source.lines, source.backdrop, f.options)
	} else {
		result, err = trace.Image(ctx, source.image, f.options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t := new(traced)
	t.Entry = table.Entry{Title: path, Facts: traceFacts(path, source.notes, result), Result: result.Statistics, Intervals: result.Intervals}
	if f.ringTable != "" {
		t.rings = ringRows(path, result.Network.Map)
	}
	return t, a.saveTracing(ctx, t, result, source.backdrop, f, pictured)
}

// A traceSource is an image or the lines of a table, and the image to show behind its network.
type traceSource struct {
	image, backdrop *imagefile.Image
	lines           [][]planar.Point
	notes           []string
}

func (a *app) readTraceSource(path string, f *traceFlags) (s traceSource, err error) {
	if f.over != "" {
		if s.backdrop, err = f.image.read(a, named(f.over, path), false); err != nil {
			return s, err
		}
	}
	if isRidgeTable(path) {
		s.lines, s.notes, err = readRidges(path, f.image.options.Page)
		return s, err
	}
	if s.image, err = f.image.read(a, path, f.options.As == trace.Labels); err != nil {
		return s, err
	}
	s.notes = s.image.Notes
	switch b := s.backdrop; {
	case b == nil:
		s.backdrop = s.image
	case b.Width != s.image.Width || b.Height != s.image.Height:
		return s, fmt.Errorf("%s is %d × %d pixels but %s is %d × %d; --over needs an image of the same size",
			path, s.image.Width, s.image.Height, named(f.over, path), b.Width, b.Height)
	case b.Unit != "px":
		s.image.PixelWidth, s.image.PixelHeight, s.image.Unit = b.PixelWidth, b.PixelHeight, b.Unit
	}
	return s, nil
}

func readRidges(path string, frame int) (lines [][]planar.Point, notes []string, err error) {
	var file io.ReadCloser
	if file, err = os.Open(path); err != nil {
		return nil, nil, err
	}
	defer file.Close()
	lines, frames, err := trace.ReadRidges(file, frame)
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	case frames > 1 && frame == 0:
		notes = []string{fmt.Sprintf("first frame of %d", frames)}
	case frames > 1:
		notes = []string{fmt.Sprintf("frame %d of %d", frame, frames)}
	}
	return lines, notes, nil
}

// traceFacts says what was read, and what was chosen.
func traceFacts(path string, notes []string, r *trace.Result) []table.Fact {
	facts := []table.Fact{table.Text("file", path)}
	if len(notes) > 0 {
		facts = append(facts, table.Text("used", strings.Join(notes, "; ")))
	}
	if r.As != "" {
		facts = append(facts, table.Text("as", string(r.As)))
	}
	facts = append(facts, table.Text("unit", r.Network.Map.Unit))
	if r.Polarity != "" {
		facts = append(facts, table.Text("polarity", string(r.Polarity)))
	}
	if r.Scale > 0 {
		facts = append(facts, table.Number("scale", r.Scale), table.Number("threshold", r.Threshold),
			table.Number("doubtful_edges", float64(doubtfulEdges(r.Network.Map))))
	}
	return append(facts, table.Number("merge_radius", r.MergeRadius))
}
