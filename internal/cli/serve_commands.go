package cli

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/plexus/fit"
	"example.org/plexus/imagefile"
	"example.org/plexus/internal/palette"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/web"
	"example.org/plexus/model"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/trace"
)

// workbench lends the page the commands' flags, and what they do with them.
type workbench struct{ workers int }

// offered lists the flags that the page may set. None of them may name a file.
func offered(command string) []string {
	const reading = " format header columns split sheet encoding min-weight largest-component planar box"
	return strings.Fields(map[string]string{
		"trace":   "as polarity scale threshold merge-radius bends channel page max-projection crop pixel-size",
		"measure": "view" + reading,
		"fit":     "models budget statistics seed" + reading,
	}[command])
}

func (workbench) Fields(command string) (fields []web.Field) {
	cmd, _, _ := new(app).root().Find([]string{command})
	for _, name := range offered(command) {
		flag := cmd.Flags().Lookup(name)
		field := web.Field{Name: name, Kind: model.KindText}
		argument, help := pflag.UnquoteUsage(flag)
		if field.Help = strings.TrimPrefix(help, argument+": "); !slices.Contains([]string{"0", "[]"}, flag.DefValue) {
			field.Default = flag.DefValue
		}
		if flag.Value.Type() == "bool" {
			field.Kind = model.KindBool
		} else if strings.Contains(argument, "|") {
			field.Kind = model.KindChoice
		}
		if complete, ok := cmd.GetFlagCompletionFunc(name); ok {
			field.Choices, _ = complete(cmd, nil, "")
		}
		fields = append(fields, field)
	}
	return fields
}

// setFlags gives cmd's flags the task's values, as its command line would.
func setFlags(cmd *cobra.Command, task web.Task) error {
	for _, name := range slices.Sorted(maps.Keys(task.Flags)) {
		if value := task.Flags[name]; value != "" {
			if err := cmd.Flags().Set(name, value); err != nil {
				return flagError(cmd, err)
			}
		}
	}
	return nil
}

func (w workbench) image(ctx context.Context, task web.Task) (*imagefile.Image, *traceFlags, error) {
	cmd, f := new(cobra.Command), new(traceFlags)
	f.add(cmd)
	if err := setFlags(cmd, task); err != nil {
		return nil, nil, err
	}
	if err := f.settle(nil); err != nil {
		return nil, nil, err
	}
	f.options.Workers = w.workers
	img, err := f.image.decode(ctx, task.File.Name, task.File.Data)
	return img, f, err
}

func (w workbench) Image(ctx context.Context, task web.Task) (*imagefile.Image, error) {
	img, _, err := w.image(ctx, task)
	return img, err
}

func (w workbench) Trace(ctx context.Context, task web.Task) (*web.Traced, error) {
	img, f, err := w.image(ctx, task)
	if err != nil {
		return nil, err
	}
	name := task.File.Name
	r, err := trace.Image(ctx, img, f.options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &web.Traced{
		Image: img, Map: r.Network.Map,
		Missing: slices.DeleteFunc(r.Rejected, func(c trace.Candidate) bool { return c.Confidence <= 1-palette.Doubtful }),
		Entry:   table.Entry{Title: name, Facts: traceFacts(name, img.Notes, r), Result: r.Statistics, Intervals: r.Intervals},
	}, nil
}

// readUpload is [app.read] for a file from the page.
func readUpload(ctx context.Context, file web.Upload, f *inputFlags) (*network.Network, []table.Fact, []string, error) {
	options, err := f.options()
	if err != nil {
		return nil, nil, nil, err
	}
	net, summary, err := netfile.ReadFrom(ctx, bytes.NewReader(file.Data), file.Name, options)
	if err != nil {
		return nil, nil, nil, err
	}
	return net, append([]table.Fact{table.Text("file", file.Name)}, readingFacts(summary, options)...), summary.Notes, nil
}

func (workbench) Read(ctx context.Context, task web.Task) (_ *web.Opened, err error) {
	cmd, f := new(cobra.Command), new(measureFlags)
	f.add(cmd)
	if err := setFlags(cmd, task); err != nil {
		return nil, err
	}
	o := new(web.Opened)
	if o.Options, err = f.options(cmd); err != nil {
		return nil, err
	}
	o.Subject.Title = task.File.Name
	o.Subject.Network, o.Subject.Facts, o.Notes, err = readUpload(ctx, task.File, f.input)
	return o, err
}

func (w workbench) Fit(ctx context.Context, task web.Task) (*web.Fitted, error) {
	cmd, f := new(cobra.Command), &fitting{app: &app{args: task.Args, workers: w.workers, stderr: io.Discard}}
	f.add(cmd)
	if err := setFlags(cmd, task); err != nil {
		return nil, err
	}
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	target := fit.Target{Name: task.File.Name, MergeRadius: &f.tracing.mergeRadius}
	if target.Network, _, _, err = readUpload(ctx, task.File, f.input); err != nil {
		return nil, err
	}
	estimate := ""
	options.Progress = func(p fit.Progress) { task.Progress("Fitting "+p.Model+estimate, p.Done, p.Total) }
	plan, err := fit.NewPlan(target, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", target.Name, err)
	}
	if d := plan.Duration(); d > 2*time.Minute {
		estimate = "; about " + roughly(d) + " in all"
	}
	task.Progress("Fitting"+estimate, 0, 0)
	result, stopped := plan.Run(ctx)
	if result == nil {
		return nil, stopped
	}
	files := func(ctx context.Context) ([]web.File, error) { return f.files(ctx, result) }
	return &web.Fitted{Answer: result.Summary, Notes: result.Notes, Files: files}, stopped
}

// files offers a fit's report, its best config and the whole as an archive.
func (f *fitting) files(ctx context.Context, result *fit.Result) (files []web.File, err error) {
	offer := func(name string, data []byte) {
		files = append(files, web.PlainFile(name, func(_ context.Context, w io.Writer) error { _, err := w.Write(data); return err }))
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, p := range f.products(ctx, result) {
		var data bytes.Buffer
		member, err := archive.Create(p.name)
		if err == nil {
			err = p.write(io.MultiWriter(member, &data))
		}
		if err != nil {
			return nil, err
		}
		if p.name == fitReport || p.name == bestConfig {
			offer(p.name, data.Bytes())
		}
	}
	err = archive.Close()
	offer("fit.zip", packed.Bytes())
	return files, err
}
