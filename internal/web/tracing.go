package web

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"image"
	"image/png"
	"math"
	"net/http"
	"strings"
	"sync"

	"example.org/plexus/figure"
	"example.org/plexus/imagefile"
	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

// Traced is an image and what the command finds in it.
type Traced struct {
	Image *imagefile.Image
	Map   *planar.Map
	// Missing are the edges that were nearly accepted.
	Missing []trace.Candidate
	// Entry is what the command prints.
	Entry table.Entry
}

// A tracing is a traced network that is open for correction.
type tracing struct {
	id, name string
	// stem starts the names of its files.
	stem    string
	command string
	first   table.Entry // as it was opened
	// mergeRadius brings an edited map back to the observed view, since removing an edge
	// leaves nodes of degree 2. It is nil for a map that was traced with its bends.
	mergeRadius *float64

	mu   sync.Mutex
	work work
}

func (t *tracing) snapshot() work {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.work
}

// trace opens an image, or a network that was traced before.
func (s *Server) trace(ctx context.Context, j *job) error {
	task, err := s.task(j, "trace")
	if err != nil {
		return err
	}
	file := task.File
	t := &tracing{id: rand.Text(), name: file.Name, stem: stem(file.Name)}
	var traced *Traced
	if name := strings.ToLower(file.Name); strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".json.gz") {
		t.command = text.Command("plexus", "measure", argument(file.Name))
		traced, err = reopen(ctx, file)
	} else {
		t.command = commandLine(task.Args, t.stem+".json")
		j.progress("Tracing", 0, 0)
		traced, err = s.commands.Trace(ctx, task)
	}
	if err != nil {
		return err
	}
	first := &draft{m: traced.Map, missing: traced.Missing}
	t.first, t.mergeRadius, t.work = traced.Entry, observedAt(ctx, traced.Map), work{drafts: []*draft{first}, saved: first}
	if traced.Image != nil {
		t.work.backdrop = traced.Image.Gray()
	}
	state, err := t.state(ctx, t.work)
	if err = cmp.Or(err, ctx.Err()); err == nil {
		err = s.tracings.add(t)
	}
	if err == nil {
		j.send(event{Tracing: state})
	}
	return err
}

func reopen(ctx context.Context, file Upload) (*Traced, error) {
	net, _, err := netfile.ReadFrom(ctx, bytes.NewReader(file.Data), file.Name, netfile.Options{})
	if err != nil {
		return nil, err
	}
	if net.Map == nil || net.Map.Frame == (planar.Point{}) {
		return nil, fmt.Errorf("%s was not traced from an image, so there is nothing to correct it against; open it under Measure and fit", file.Name)
	}
	statistics, err := measure.Compute(ctx, net, measure.Options{Cheap: true})
	return &Traced{Map: net.Map, Entry: table.Entry{Title: file.Name, Result: statistics}}, err
}

// addBackdrop puts an image behind a network that was opened without one.
func (s *Server) addBackdrop(ctx context.Context, j *job) error {
	t, err := s.tracings.find(j.subject)
	if err != nil {
		return err
	}
	task, err := s.task(j, "trace")
	if err != nil {
		return err
	}
	img, err := s.commands.Image(ctx, task)
	if err != nil {
		return err
	}
	frame := t.snapshot().now().m.Frame
	if shape := float64(img.Width) * img.PixelWidth / (float64(img.Height) * img.PixelHeight); math.Abs(shape*frame.Y/frame.X-1) > 1e-3 {
		return fmt.Errorf("%s has another shape than the image that %s was traced from; if that was cropped, give the same crop under Options", task.File.Name, t.name)
	}
	gray := img.Gray()
	t.mu.Lock()
	t.work.backdrop = gray
	t.work.backdrops++
	t.mu.Unlock()
	state, err := t.state(ctx, t.snapshot())
	if err == nil {
		j.send(event{Tracing: state})
	}
	return err
}

func (s *Server) backdrop(w http.ResponseWriter, r *http.Request) {
	t, err := s.tracings.find(r.PathValue("id"))
	if err != nil || t.snapshot().backdrop == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	(&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, t.snapshot().backdrop) // it fails only if the page has gone
}

// corrected returns the stem of an edited tracing's files.
func corrected(stem string) string { return strings.TrimSuffix(stem, "-corrected") + "-corrected" }

func (t *tracing) files(w work) []File {
	d, name := w.now(), t.stem
	if d.edits > 0 {
		name = corrected(name)
	}
	return networkFiles(name, network.FromMap(d.m), func(context.Context) (*figure.Figure, error) {
		var curves [][]planar.Point
		for _, c := range d.missing {
			curves = append(curves, c.Curve)
		}
		var backdrop image.Image
		if w.backdrop != nil {
			backdrop = w.backdrop
		}
		return figure.Overlay(d.m, backdrop, curves), nil
	})
}

// A tracingState is all that the page shows of a tracing.
type tracingState struct {
	tracingTitle
	Version int         `json:"version"`
	Command string      `json:"command"`
	Image   string      `json:"image,omitempty"` // its address
	Scene   *scene      `json:"scene"`
	Missing []candidate `json:"missing"`
	Result  *result     `json:"result"`
	// Before are the headlines as the tracing was opened.
	Before  []headline `json:"before"`
	Edits   int        `json:"edits"`
	CanUndo bool       `json:"canUndo"`
	CanRedo bool       `json:"canRedo"`
	Warning string     `json:"warning,omitempty"`
}

type candidate struct {
	Curve      []float64 `json:"curve"` // x, y, x, y, …
	Confidence float64   `json:"confidence"`
}

func (s *Server) showTracing(r *http.Request) (*tracingState, error) {
	t, err := s.tracings.find(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return t.state(r.Context(), t.snapshot())
}

func (t *tracing) state(ctx context.Context, w work) (_ *tracingState, err error) {
	d := w.now()
	net := network.FromMap(d.m)
	state := &tracingState{
		tracingTitle: tracingTitle{t.id, t.name, w.unsaved()}, Version: w.version, Command: t.command,
		Scene: tracedScene(d.m), Missing: []candidate{}, Before: headlinesOf(net, t.first.Result),
		Edits: d.edits, CanUndo: w.at > 0, CanRedo: w.at+1 < len(w.drafts),
	}
	if w.backdrop != nil {
		state.Image = fmt.Sprintf("api/tracings/%s/image?%d", t.id, w.backdrops)
	}
	for _, c := range d.missing {
		flat := candidate{Confidence: c.Confidence}
		for _, p := range c.Curve {
			flat.Curve = append(flat.Curve, p.X, p.Y)
		}
		state.Missing = append(state.Missing, flat)
	}

	state.Result, err = t.result(ctx, w, net)
	if err == nil && d.edits > 0 {
		state.Command += "\n" + text.Command("plexus", "measure", state.Result.Files[0].Name)
	}
	if w.backupFault != nil && w.unsaved() {
		state.Warning = "Save the network soon: the server cannot keep a copy of your edits (" + w.backupFault.Error() + ")."
	}
	return state, err
}

// result returns the statistics and files of a tracing, whose network is net.
// Intervals describe the automatic tracing, so none is shown after an edit.
func (t *tracing) result(ctx context.Context, w work, net *network.Network) (*result, error) {
	entry := t.first
	first := plots.Sample{Name: "as opened", Result: entry.Result, Intervals: entry.Intervals}.Site()
	sites := []plots.Site{first}
	if w.now().edits > 0 {
		statistics, err := measure.Compute(ctx, net, measure.Options{Cheap: true, Workers: 1})
		if err != nil {
			return nil, err
		}
		entry = table.Entry{Title: t.name, Result: statistics}
		sites = []plots.Site{plots.Sample{Name: "as opened", Result: t.first.Result}.Site(), plots.Sample{Name: "corrected", Result: statistics}.Site()}
		if sites[0].View != sites[1].View {
			sites = sites[1:]
		}
	}
	r := resultOf(net, entry)
	r.Files = linksTo("api/tracings/"+t.id+"/files/", t.files(w))
	landscape, err := plots.Landscape(sites, plots.LandscapeOptions{Published: report.Table1()})
	if err != nil {
		r.Notes = []string{err.Error()}
		return r, nil
	}
	if now := sites[len(sites)-1]; w.now().edits > 0 && now.View == planar.Observed {
		steady(&landscape.X, first.DegreeVariance, now.DegreeVariance.Value)
		steady(&landscape.Y, first.RingAssortativity, now.RingAssortativity.Value)
	}
	return r, r.addPlot(ctx, landscape.Figure(), "The network on the landscape.")
}

// steady makes an axis span the first value's interval too, or else the least edit would fill the plot.
func steady(axis *figure.Axis, first plots.Estimate, now float64) {
	if first.Low < first.High {
		low, high := min(first.Low, now), max(first.High, now)
		axis.Min, axis.Max = low-(high-low)/20, high+(high-low)/20
	}
}
