package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
	"example.org/plexus/network"
	"example.org/plexus/planar"
	"example.org/plexus/sweep"
)

// measureFlags are the flags of the measure command.
type measureFlags struct {
	viewFlags
	input   *inputFlags
	outputs []string
	only    []string
	exact   bool
	copies  int
	seed    *seedFlag
}

// viewFlags say how a planar network is seen.
type viewFlags struct {
	view        string
	mergeRadius float64
}

func (f *viewFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.view, "view", "", "see a planar network as `raw|observed|paper` (default the view it was saved in)")
	cmd.Flags().Float64Var(&f.mergeRadius, "merge-radius", 0, fmt.Sprintf("in the observed view, merge junctions within `R` ring widths (default %g)", planar.DefaultMergeRadius))
	completeFrom(cmd, "view", string(planar.Raw), string(planar.Observed), string(planar.Paper))
}

// options checks the flags, and returns options with only the view and its radius set.
func (f *viewFlags) options(cmd *cobra.Command) (options measure.Options, err error) {
	if cmd.Flags().Changed("view") {
		if options.View, err = planar.ParseView(f.view); err != nil {
			return options, usagef("--view: %w", err)
		}
	}
	if cmd.Flags().Changed("merge-radius") {
		if err := planar.CheckMergeRadius(f.mergeRadius); err != nil {
			return options, usagef("--merge-radius: %w", err)
		}
		if options.View != "" && options.View != planar.Observed {
			return options, usagef("--merge-radius belongs to the observed view, not to --view %s", options.View)
		}
		options.View, options.MergeRadius = planar.Observed, &f.mergeRadius
	}
	return options, nil
}

func (a *app) measureCommand() *cobra.Command {
	var f measureFlags
	cmd := &cobra.Command{
		Use:   "measure FILE...",
		Short: "Compute the statistics of networks",
		Long: `Compute the statistics of networks, each as a simple undirected graph, and the
ring statistics of those that are planar. Several files give one table that
compares them. The file - is standard input.`,
		Example: `  plexus measure interactions.tsv
  plexus measure yeast.sif worm.graphml -o comparison.csv
  plexus measure interactions.tsv --only clustering,path_length --null 1000`,
		Args: arguments(1, -1, "a network file"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			options, err := f.options(cmd)
			if err != nil {
				return err
			}
			options.Workers = a.workers
			return a.measureFiles(cmd.Context(), paths, &f, options)
		},
	}
	f.add(cmd)
	return cmd
}

func (f *measureFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write the table to `FILE` (.csv, .json) or a report (.html); may be repeated")
	flags.StringSliceVar(&f.only, "only", nil, "compute only the statistics `NAME,...`")
	flags.BoolVar(&f.exact, "exact", false, "never sample path lengths, however large the network")
	flags.IntVar(&f.copies, "null", 0, "compare each statistic with `N` rewired copies that keep every node's degree")
	f.seed = addSeedFlag(cmd)
	f.input = addInputFlags(cmd)
	f.viewFlags.add(cmd)
	cmd.RegisterFlagCompletionFunc("only", completeStatistics)
}

// completeStatistics offers the statistics that could end a list.
func completeStatistics(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	before := typed[:strings.LastIndex(typed, ",")+1]
	var choices []string
	for _, s := range measure.Statistics() {
		choices = append(choices, cobra.CompletionWithDesc(before+s.Name, s.Definition))
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

// options checks the flags, before any file is read.
func (f *measureFlags) options(cmd *cobra.Command) (options measure.Options, err error) {
	if options, err = f.viewFlags.options(cmd); err != nil {
		return options, err
	}
	options.Exact = f.exact
	given := cmd.Flags().Changed
	for _, name := range f.only {
		if name = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "-", "_"); name == "" {
			continue
		}
		if _, err := measure.Find(name); err != nil {
			return options, usagef("--only: %w", err)
		}
		options.Only = append(options.Only, name)
	}
	if given("only") && options.Only == nil {
		return options, usagef("--only needs the name of a statistic, such as clustering")
	}
	if given("null") {
		if err := sweep.CheckCopies(f.copies); err != nil {
			return options, usagef("--null: %w", err)
		}
	}
	return options, checkExtensions(f.outputs, ".csv", ".json", ".jsonl", ".html", ".htm")
}

func (a *app) measureFiles(ctx context.Context, paths []string, f *measureFlags, options measure.Options) error {
	if err := checkOutputs(f.outputs, f.input.files(paths)); err != nil {
		return err
	}
	var subjects []report.Subject
	var entries []table.Entry
	var failed error
	for i, title := range report.ShortNames(paths) {
		s, err := a.measureFile(ctx, paths[i], f, options)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if _, wrongUsage := errors.AsType[usageError](err); wrongUsage {
			return err
		}
		if err != nil {
			a.fail(err)
			failed = errReported
			continue
		}
		if s.Title = title; len(subjects) >= report.MostPictured || !report.Drawable(s.Network) {
			s.Network = nil
		}
		subjects, entries = append(subjects, s), append(entries, s.Entry)
	}
	if entries == nil {
		return failed
	}
	for _, path := range f.outputs {
		var err error
		if hasExtension(path, ".html", ".htm") {
			err = saveNetworksReport(ctx, path, subjects, a.commandLine(f.seed))
		} else {
			err = saveEntries(path, entries)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			a.fail(err)
			failed = errReported
		}
	}
	return cmp.Or(a.printMeasured(entries), failed)
}

func (a *app) measureFile(ctx context.Context, path string, f *measureFlags, options measure.Options) (s report.Subject, err error) {
	if s.Network, s.Facts, err = a.read(ctx, path, f.input); err != nil {
		return s, err
	}
	s.Facts, s.Bins = slices.Insert(s.Facts, 0, table.Text("file", path)), options.Only != nil
	if s.Network.Graph.Edges() > 1e6 {
		// What the reader has finished with would otherwise set the collector's pace.
		s.Network = &network.Network{Graph: s.Network.Graph, Map: s.Network.Map}
		debug.FreeOSMemory()
		defer debug.SetGCPercent(debug.SetGCPercent(10))
	}

	bar := a.startProgress(path)
	defer func() { bar.finish() }()
	options.Progress = func(done, total int64) {
		if bar.set(done, total); done == total { // the next slow statistic gets its own bar
			bar.finish()
			bar = a.startProgress(path)
		}
	}
	if s.Result, err = measure.Compute(ctx, s.Network, options); err == nil && f.copies > 0 {
		bar = a.startProgress(path + ", rewired")
		options.Progress = bar.set
		s.Facts = append(s.Facts, table.Number("null_samples", float64(f.copies)), table.Seed(f.seed.or(nil)))
		s.Null, err = sweep.Null(ctx, s.Network, f.copies, f.seed.or(nil), options)
	}
	if err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// printMeasured prints the entries, and below their table each one's comparison with rewired copies.
func (a *app) printMeasured(entries []table.Entry) error {
	if err := a.print(entries...); err != nil || a.json {
		return err
	}
	for _, e := range entries {
		if e.Null != nil {
			fmt.Fprintf(a.stdout, "\n%s against rewired copies; p is two-sided\n", table.Printable(e.Title))
			if err := table.NullTests(e).WriteText(a.stdout); err != nil {
				return err
			}
		}
	}
	return nil
}

// saveNetworksReport writes the HTML report on some measured networks.
func saveNetworksReport(ctx context.Context, path string, subjects []report.Subject, command string) error {
	document, err := report.Networks(ctx, subjects, command)
	if err != nil {
		return err
	}
	return document.Save(ctx, path)
}

func saveEntries(path string, entries []table.Entry) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if hasExtension(path, ".csv") {
			return table.Spreadsheet(entries).WriteCSV(w)
		}
		for _, e := range entries {
			if err := json.NewEncoder(w).Encode(e); err != nil {
				return err
			}
		}
		return nil
	})
}
