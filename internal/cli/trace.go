package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

// traceFlags are the flags of the trace command.
type traceFlags struct {
	*tracingFlags
	over             string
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
	flags.StringVar(&f.over, "over", "", "take the calibration and the overlay's background from the `IMAGE` that a skeleton, label image or table was made from")
	flags.BoolVar(&o.Bends, "bends", false, "add nodes where fibres bend, and count as Bailey's Table 1 does")
	flags.BoolVar(&o.Fast, "fast", false, "leave out the intervals")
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

// A batch is one run of the trace command.
type batch struct {
	*app
	*traceFlags
	shares    chan struct{} // of the memory: one for each worker, though a large image takes several
	admitting sync.Mutex
}

func (a *app) traceFiles(ctx context.Context, paths []string, f *traceFlags) error {
	b := &batch{app: a, traceFlags: f, shares: make(chan struct{}, min(a.workers, len(paths)))}
	results := make([]*traced, len(paths))
	bar := a.startProgress("tracing")
	var done atomic.Int64
	var bad atomic.Bool
	f.options.Workers = max(a.workers/len(paths), 1)
	parallel.Each(ctx, len(paths), a.workers, func(ctx context.Context, i int) (err error) {
		if results[i], err = b.trace(ctx, paths[i], i < report.MostPictured); err != nil && ctx.Err() == nil {
			a.fail(err)
			bad.Store(true)
		}
		bar.set(done.Add(1), int64(len(paths)))
		return nil
	})
	bar.finish()
	err := ctx.Err()
	if results = slices.DeleteFunc(results, func(t *traced) bool { return t == nil }); err == nil && len(results) > 0 {
		err = b.summarise(ctx, results)
	}
	if err == nil && bad.Load() {
		return errReported
	}
	return err
}

// trace traces one file and writes its own outputs. If one of those fails, it returns the result as well.
func (b *batch) trace(ctx context.Context, path string, pictured bool) (*traced, error) {
	source, err := b.source(ctx, path)
	if err != nil {
		return nil, err
	}
	defer b.admit(source.backdrop)()
	var result *trace.Result
	if isRidgeTable(path) {
		result, err = trace.Ridges(ctx, source.lines, source.backdrop, b.options)
	} else {
		result, err = trace.Image(ctx, source.image, b.options)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t := new(traced)
	t.Entry = table.Entry{Title: path, Facts: traceFacts(path, source.notes, result), Result: result.Statistics, Intervals: result.Intervals}
	if b.ringTable != "" {
		t.rings = ringRows(path, result.Network.Map)
	}
	return t, b.save(ctx, t, result, source.backdrop, pictured)
}

// admit waits until there is memory to trace an image, which may be nil.
func (b *batch) admit(img *imagefile.Image) (done func()) {
	shares := 1
	if img != nil && len(img.Pix) >= 1<<22 {
		const perPixel = 40 // with room for the images that are read meanwhile
		shares = min(1+int(perPixel*float64(len(img.Pix)*cap(b.shares))/memory.Limit()), cap(b.shares))
	}
	if shares > 1 || img != nil && len(img.Pix) >= 1<<24 {
		debug.SetGCPercent(20) // the heap is a few huge arrays, which are cheap to collect and dear to double
	}
	b.admitting.Lock()
	defer b.admitting.Unlock()
	for range shares {
		b.shares <- struct{}{}
	}
	return func() {
		for range shares {
			<-b.shares
		}
	}
}

// A traceSource is an image or the lines of a table, and the image to show behind its network.
type traceSource struct {
	image, backdrop *imagefile.Image
	lines           [][]planar.Point
	notes           []string
}

func (b *batch) source(ctx context.Context, path string) (s traceSource, err error) {
	own, over := *b.image, named(b.over, path)
	if over != "" {
		// A tracing has one plane a page, so the channel and the projection are the original's.
		original := own
		original.options.Labels, own.options.Channel, own.options.Project = false, 0, false
		if s.backdrop, err = b.readImage(ctx, over, original); err != nil {
			return s, err
		}
	}
	if isRidgeTable(path) {
		return parallel.Await(ctx, func() (traceSource, error) { return s.withRidges(ctx, path, own.options.Page) })
	}
	if s.image, err = b.readImage(ctx, path, own); err != nil {
		return s, err
	}
	s.notes = s.image.Notes
	switch back := s.backdrop; {
	case back == nil:
		s.backdrop = s.image
	case back.Width != s.image.Width || back.Height != s.image.Height:
		return s, fmt.Errorf("%s is %d × %d pixels but %s is %d × %d; --over needs an image of the same size",
			path, s.image.Width, s.image.Height, over, back.Width, back.Height)
	case back.Unit != "px":
		s.image.PixelWidth, s.image.PixelHeight, s.image.Unit = back.PixelWidth, back.PixelHeight, back.Unit
	}
	return s, nil
}

// withRidges returns s with the lines of one frame of a table.
func (s traceSource) withRidges(ctx context.Context, path string, frame int) (traceSource, error) {
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer file.Close()
	var frames int
	switch s.lines, frames, err = trace.ReadRidges(ctx, file, frame); {
	case err != nil:
		return s, fmt.Errorf("%s: %w", path, err)
	case frames > 1 && frame == 0:
		s.notes = []string{fmt.Sprintf("first frame of %d", frames)}
	case frames > 1:
		s.notes = []string{fmt.Sprintf("frame %d of %d", frame, frames)}
	}
	return s, nil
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
