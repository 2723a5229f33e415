package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.org/plexus/config"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/internal/text"
	"example.org/plexus/sweep"
)

// A sweeping is the sweep command.
type sweeping struct {
	app                  *app
	cmd                  *cobra.Command
	dir, shard           string
	seed                 *seedFlag
	replicates           int
	status, merge, retry bool
	cluster              clusterFlags
}

func (a *app) sweepCommand() *cobra.Command {
	s := &sweeping{app: a, cmd: &cobra.Command{
		Use:   "sweep PLAN -o DIR",
		Short: "Run a model over a grid and many seeds, here or on Slurm",
		Long: `Run a plan, and write DIR/results.csv, summary.csv and report.html. A plan is a
config file with replicates, a grid, or both:

  model = "bondswitch"
  seed = 1
  replicates = 10
  [parameters]
  rings = 100
  [grid]
  k-bond = [0.01, 1, 100]

It may also have statistics = ["clustering", ...], view = "observed",
networks = true to keep each network, and stages = N to measure during each run.

A rerun does only what is missing, so it is safe to stop a sweep, and raising
replicates extends one. Once DIR exists it can stand in for PLAN -o DIR.`,
		Example: `  plexus sweep plan.toml -o results
  plexus sweep plan.toml -o results --slurm --partition short --time 2:00:00
  plexus sweep results --status
  plexus sweep results --replicates 100`,
		Args: arguments(1, 1, "a plan, or the folder of a sweep"),
	}}
	s.cmd.RunE = func(cmd *cobra.Command, args []string) error { return s.run(cmd.Context(), args[0]) }
	flags := s.cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&s.dir, "output", "o", "", "keep the runs and their results in `DIR`")
	s.seed = addSeedFlag(s.cmd)
	flags.IntVar(&s.replicates, "replicates", 0, "make `N` runs at each point, whatever the plan says")
	flags.BoolVar(&s.status, "status", false, "count the runs that are done, failed and missing, and change nothing")
	flags.BoolVar(&s.retry, "retry", false, "do the failed runs again")
	flags.StringVar(&s.shard, "shard", "", "do only the I-th of N shares of the runs, written `I/N`, and do not merge")
	flags.BoolVar(&s.merge, "merge", false, "write the results of the runs that are there, and start none")
	s.cluster.add(s.cmd)
	return s.cmd
}

func (s *sweeping) run(ctx context.Context, source string) error {
	a := s.app
	work, err := s.checkFlags()
	if err != nil {
		return err
	}
	folder, err := s.open(ctx, source)
	if err != nil {
		return err
	}
	switch {
	case s.status:
		status, err := folder.Status(ctx)
		if err != nil {
			return err
		}
		return a.printStatus(folder, status)
	case s.cluster.slurm:
		return s.submit(ctx, folder)
	case s.merge:
		return a.mergeSweep(ctx, folder)
	case work.Shard.Count > 0:
		tally, err := a.runSweep(ctx, folder, work)
		if err == nil {
			a.say("shard %d/%d: %d done, %d failed, none left", work.Shard.Index, work.Shard.Count, tally.Done, tally.Failed)
		}
		return err
	}
	return a.completeSweep(ctx, folder, work)
}

func (s *sweeping) checkFlags() (work sweep.Work, err error) {
	flags := s.cmd.Flags()
	var modes []string
	for _, name := range []string{"status", "shard", "merge", "slurm"} {
		if f := flags.Lookup(name); f.Changed && f.Value.String() != "false" {
			modes = append(modes, name)
		}
	}
	switch {
	case len(modes) > 1:
		return work, usagef("--%s and --%s cannot be used together", modes[0], modes[1])
	case flags.Changed("replicates") && s.replicates < 1:
		return work, usagef("--replicates must be 1 or more, not %d", s.replicates)
	case s.retry && (s.status || s.merge):
		return work, usagef("--retry starts runs, and --%s starts none", modes[0])
	case flags.Changed("shard"):
		if work.Shard, err = parseShard(s.shard); err != nil {
			return work, usagef("--shard: %w", err)
		}
	}
	work.Retry = s.retry
	return work, s.cluster.check(s.cmd)
}

func parseShard(s string) (sweep.Shard, error) {
	index, count, _ := strings.Cut(s, "/")
	i, errIndex := strconv.Atoi(strings.TrimSpace(index))
	n, errCount := strconv.Atoi(strings.TrimSpace(count))
	if errIndex != nil || errCount != nil || i < 1 || i > n {
		return sweep.Shard{}, fmt.Errorf("%q is not a shard; write I/N with I from 1 to N, such as 3/10", s)
	}
	return sweep.Shard{Index: i, Count: n}, nil
}

// open finds the plan, which is in a file, on standard input, or in a sweep's folder.
func (s *sweeping) open(ctx context.Context, source string) (*sweep.Folder, error) {
	var plan *config.Config
	if info, err := os.Stat(source); err == nil && info.IsDir() {
		if s.dir == "" {
			s.dir = source
		}
		folder, err := sweep.Open(ctx, source, nil)
		if err != nil || sameFile(source, s.dir) && !s.seed.given && s.replicates == 0 {
			return folder, err
		}
		plan = folder.Plan()
	} else if plan, err = parallel.Await(ctx, func() (*config.Config, error) { return s.app.readPlan(source) }); err != nil {
		return nil, err
	} else if s.dir == "" {
		return nil, usagef("sweep needs -o DIR, the folder for its results")
	}
	s.app.notes(plan.Notes)
	if s.seed.given {
		plan.Seed = &s.seed.value
	}
	if s.replicates > 0 {
		plan.Replicates = s.replicates
	}
	return sweep.Open(ctx, s.dir, plan)
}

func (a *app) readPlan(path string) (*config.Config, error) {
	if path != "-" {
		return config.Read(path, nil)
	}
	source, err := text.ReadAll(a.stdin, "standard input")
	if err != nil {
		return nil, err
	}
	return config.Parse("standard input", source, nil)
}

// sweepHere does a plan's missing runs on this machine, and merges them in dir.
func (a *app) sweepHere(ctx context.Context, plan *config.Config, dir string) error {
	if _, err := os.Stat(dir); err != nil && checkNetworkFormats([]string{dir}) == nil {
		return usagef("with --replicates, -o names a folder, and %s looks like a file; leave off its extension", dir)
	}
	folder, err := sweep.Open(ctx, dir, plan)
	if err != nil {
		return err
	}
	return a.completeSweep(ctx, folder, sweep.Work{})
}

func (a *app) completeSweep(ctx context.Context, folder *sweep.Folder, work sweep.Work) error {
	asked := folder.Plan().Replicates
	if _, err := a.runSweep(ctx, folder, work); err != nil {
		return err
	}
	if held := folder.Plan().Replicates; held > asked {
		a.say("note: %s already has runs up to replicate %d, so its results have %d replicates, not %d", folder.Dir(), held, held, asked)
	}
	return a.mergeSweep(ctx, folder)
}

func (a *app) runSweep(ctx context.Context, folder *sweep.Folder, work sweep.Work) (sweep.Tally, error) {
	defer runtime.KeepAlive(a.ballast())
	bar := a.startProgress(filepath.Base(folder.Dir()))
	work.Workers, work.Progress = a.workers, bar.set
	tally, err := folder.Run(ctx, work)
	bar.finish()
	if err != nil && tally.Missing > 0 {
		a.say("%d runs are left; the finished ones are kept, and the same command does the rest", tally.Missing)
	}
	return tally, err
}

// ballast is memory that is never touched. Short runs keep so little alive that the
// collector would stop every worker every few of them; while this is held it waits longer.
func (a *app) ballast() []byte { return make([]byte, min(a.workers, 32)*(16<<20)) }

// mergeSweep writes and prints the results. It fails if any run failed or is missing.
func (a *app) mergeSweep(ctx context.Context, folder *sweep.Folder) error {
	summary, err := folder.Merge(ctx)
	if err != nil {
		return err
	}
	in := func(name string) string { return filepath.Join(folder.Dir(), name) }
	if summary.Missing > 0 {
		return errors.Join(a.printStatus(folder, &summary.Status),
			fmt.Errorf("%d of %d runs are missing, so there is no %s yet; the others are in %s. Run the sweep again, with --slurm if it was, to do them",
				summary.Missing, summary.Total(), sweep.ResultsFile, in(sweep.PartialFile)))
	}
	if err := errors.Join(a.reportSweep(ctx, folder, summary), a.printSweep(ctx, folder, summary)); err != nil {
		return err
	}
	a.notes(summary.Notes)
	if len(summary.Releases) > 1 {
		a.say("note: the runs come from several releases of plexus: %s", strings.Join(summary.Releases, ", "))
	}
	if !a.quiet {
		a.say("wrote %s, with %s and %s beside it", in(sweep.ResultsFile), sweep.SummaryFile, sweep.ReportFile)
	}
	if summary.Failed == 0 {
		return nil
	}
	for _, run := range summary.Failures {
		a.say("%s", describeFailure(folder, run))
	}
	return fmt.Errorf("%d of %d runs failed; the error column of %s has the reasons", summary.Failed, summary.Total(), in(sweep.ResultsFile))
}
