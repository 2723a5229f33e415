package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.org/plexus/figure"
	"example.org/plexus/fit"
	"example.org/plexus/imagefile"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
	"example.org/plexus/model/catalog"
	"example.org/plexus/planar"
)

// table1Prefix marks a target that is a row of Bailey's Table 1.
const table1Prefix = "table1:"

// A fitting is the fit command.
type fitting struct {
	app                        *app
	dir                        string
	models, values, statistics []string
	budget                     float64
	dryRun                     bool
	seed                       *seedFlag
	input                      *inputFlags
	tracing                    *tracingFlags

	picture *figure.Figure // of the target, if it is an image
}

func (a *app) fitCommand() *cobra.Command {
	f := &fitting{app: a}
	cmd := &cobra.Command{
		Use:   "fit TARGET -o DIR",
		Short: "Find the model and parameters that explain a network or an image",
		Long: `Fit every model that applies, and rank them by statistics that were not fitted.
TARGET is a network file, an image, or a row of Bailey's Table 1, such as
table1:wang. In its place, --target takes statistics.

DIR gets report.html, a config for each model, and best.toml, in place of any
earlier fit's. A fit that is stopped writes its best so far.`,
		Example: `  plexus fit interactions.sif -o fit
  plexus fit cells.tif -o fit
  plexus fit --target nodes=300,mean_degree=14,clustering=0.3 --models structured -o fit
  plexus generate --config fit/best.toml --replicates 100 -o more`,
		Args: arguments(0, 1, "one target"),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := f.run(cmd.Context(), strings.Join(args, ""))
			if is[fit.InputError](err) {
				return usageError{err}
			}
			return err
		},
	}
	f.add(cmd)
	return cmd
}

// add declares the flags.
func (f *fitting) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.dir, "output", "o", "", "write the report and the configs in `DIR`")
	flags.StringSliceVar(&f.models, "models", nil, "fit only the models `A,B` (default all that apply)")
	flags.StringSliceVar(&f.values, "target", nil, "fit to the statistic `NAME=VALUE`, with nodes or rings for the size; may be repeated")
	flags.StringSliceVar(&f.statistics, "statistics", nil, "fit the statistics `NAME[=WEIGHT],...` in place of the usual ones")
	flags.Float64Var(&f.budget, "budget", 1, "multiply the work of the search by `X`; 0.1 gives a quick look")
	f.seed = addSeedFlag(cmd)
	flags.BoolVar(&f.dryRun, "dry-run", false, "say how long the fit would take, and stop")
	f.input = addInputFlags(cmd)
	f.tracing = addTracingFlags(cmd)
	var names []string
	for _, m := range catalog.Models() {
		names = append(names, m.Info().Name)
	}
	completeFrom(cmd, "models", names...)
}

func (f *fitting) run(ctx context.Context, source string) error {
	a := f.app
	options, err := f.options()
	if err != nil {
		return err
	}
	target, err := f.target(ctx, source)
	if err != nil {
		return err
	}
	bar := a.startProgress("fitting")
	defer bar.finish()
	options.Progress = func(p fit.Progress) { bar.set(p.Done, p.Total) }
	plan, err := fit.NewPlan(target, options)
	if err != nil && source != "" && !is[fit.InputError](err) {
		return fmt.Errorf("%s: %w", source, err)
	} else if err != nil {
		return err
	}
	if f.dryRun {
		return a.print(table.Entry{Facts: []table.Fact{
			table.Number("models", float64(len(plan.Models()))), table.Number("estimated_seconds", plan.Duration().Round(time.Second).Seconds()),
		}})
	}
	folder, err := openFitFolder(f.dir, plan.Models(), append(f.input.files([]string{source}), f.tracing.image.mask))
	if err != nil {
		return err
	}
	if estimate := plan.Duration(); estimate > 3*time.Minute {
		a.say("note: the estimated time for this fit is %s; --models or --budget 0.1 shortens it, and Ctrl-C keeps the best so far", roughly(estimate))
	}
	defer runtime.KeepAlive(a.ballast())
	result, stopped := plan.Run(ctx)
	if bar.finish(); result == nil {
		return stopped
	}
	// What was found is shown even if a file cannot be written.
	return errors.Join(stopped, f.save(context.WithoutCancel(ctx), folder, result), f.print(result))
}

func roughly(d time.Duration) string {
	switch {
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}

func (f *fitting) options() (o fit.Options, err error) {
	o = fit.Options{Budget: f.budget, Seed: f.seed.or(nil), Workers: f.app.workers}
	if !(f.budget > 0) { // the library would take 0 for the default
		return o, usagef("--budget must be above 0, not %g; 0.1 gives a quick look", f.budget)
	}
	for _, name := range f.models {
		m, err := catalog.Find(strings.TrimSpace(name))
		if err != nil {
			return o, usagef("--models: %w", err)
		}
		o.Models = append(o.Models, m)
	}
	if o.Statistics, err = parseStatistics(f.statistics, "1"); err != nil {
		return o, usagef("--statistics: %w", err)
	}
	return o, nil
}

func (f *fitting) target(ctx context.Context, source string) (t fit.Target, err error) {
	switch row, isRow := strings.CutPrefix(strings.ToLower(source), table1Prefix); {
	case source == "" && len(f.values) == 0:
		return t, usagef("fit needs a network file, an image, %sROW or --target NAME=VALUE; see plexus fit --help", table1Prefix)
	case source != "" && len(f.values) > 0:
		return t, usagef("--target stands in for %s, so give one or the other; --statistics chooses what to fit in a file", source)
	case source == "":
		if t.Values, err = parseStatistics(f.values, ""); err != nil {
			return t, usagef("--target: %w", err)
		}
		t.Name = strings.Join(f.values, ", ")
		return t, nil
	case isRow:
		return fit.Table1(row)
	case imagefile.IsImage(source):
		traced, img, err := f.app.traceImage(ctx, source, f.tracing)
		if err != nil {
			return t, err
		}
		f.picture = overlay(traced, img)
		return fit.Target{Name: source, Network: traced.Network, Intervals: traced.Intervals, MergeRadius: &f.tracing.mergeRadius}, nil
	}
	if row, err := fit.Table1(source); err == nil {
		if _, err := os.Stat(source); errors.Is(err, os.ErrNotExist) {
			return row, nil
		}
	}
	if err := planar.CheckMergeRadius(f.tracing.mergeRadius); err != nil {
		return t, usageError{err}
	}
	t = fit.Target{Name: source, MergeRadius: &f.tracing.mergeRadius}
	t.Network, _, err = f.app.read(ctx, source, f.input)
	return t, err
}

// parseStatistics reads items of the form NAME=NUMBER. A name alone stands for the number otherwise, if there is one.
func parseStatistics(items []string, otherwise string) (map[string]float64, error) {
	pairs := map[string]float64{}
	for _, item := range items {
		name, value, found := strings.Cut(item, "=")
		name = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_")
		if !found && name == "" {
			continue
		} else if !found {
			value = otherwise
		}
		x, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(value), "−", "-", 1), 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, fmt.Errorf("%q is not a name and a number, such as clustering=0.3", item)
		}
		if _, err := measure.Find(name); err != nil {
			return nil, err
		}
		if _, twice := pairs[name]; twice {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		pairs[name] = x
	}
	return pairs, nil
}

func (f *fitting) print(r *fit.Result) error {
	a, best := f.app, r.Models[0]
	a.notes(r.Notes)
	for _, note := range report.FitNotes(best) {
		a.notes([]string{best.Model + ": " + note})
	}
	if a.json {
		return json.NewEncoder(a.stdout).Encode(r)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n", table.Printable(r.Summary))
	report.FitRanking(r).WriteText(&b)
	if best.Checks != nil {
		fmt.Fprintf(&b, "\n%s, over %d fresh seeds", best.Model, best.Fresh)
		if r.View != "" {
			fmt.Fprintf(&b, ", in the %s view", r.View)
		}
		b.WriteString(":\n")
		report.FitChecks(best).WriteText(&b)
	}
	if best.Ranges != nil {
		b.WriteString("\n")
		report.FitRanges(best).WriteText(&b)
	}
	fmt.Fprintf(&b, "\nseed %d; ", r.Seed)
	if f.dir == "" {
		b.WriteString("add -o DIR for the report and the configs\n")
	} else {
		fmt.Fprintf(&b, "%s and %s are in %s\n", fitReport, bestConfig, table.Printable(f.dir))
	}
	_, err := io.WriteString(a.stdout, b.String())
	return err
}
