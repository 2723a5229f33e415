package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"sync/atomic"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/planar"
)

// A Shard is one of Count even shares of a plan's runs, numbered from 1. The
// zero Shard is the whole plan.
type Shard struct{ Index, Count int }

// Work says which of a folder's runs to do, and how. The zero value does all
// that are missing, on all cores.
type Work struct {
	Shard Shard
	// Retry does the failed runs again. They fail again unless the program has changed.
	Retry bool
	// Workers limits the goroutines.
	Workers int
	// Progress, if set, is told from any goroutine what share of the work is done.
	Progress func(done, total int64)
}

// runUnits is how finely progress divides a run, so that it moves during long ones too.
const runUnits = 1000

// A meter adds up the progress of runs.
type meter struct {
	report func(done, total int64)
	done   atomic.Int64
	total  int64
}

// follow returns the function to tell how far one run has got.
func (m *meter) follow() func(model.Moment) {
	var counted int64
	return func(now model.Moment) {
		if m.report == nil || now.Total <= 0 {
			return
		}
		if units := int64(runUnits * min(1, float64(now.Done)/float64(now.Total))); units > counted {
			m.report(m.done.Add(units-counted), m.total)
			counted = units
		}
	}
}

func (w Work) wants(s state) bool { return s == missing || s == failed && w.Retry }

// A Tally counts runs.
type Tally struct{ Done, Failed, Missing int }

// Total returns the number of runs.
func (t Tally) Total() int { return t.Done + t.Failed + t.Missing }

// Run does the missing runs, and records each as it ends. A run that fails is
// recorded too, and is no error. The tally is of the runs that this call set
// out to do, and holds even if it was stopped.
//
// A release that is new to the folder first repeats a few of its runs, and fails
// with [ErrOtherRelease] unless they come out the same.
func (f *Folder) Run(ctx context.Context, work Work) (Tally, error) {
	if s := work.Shard; s != (Shard{}) && (s.Index < 1 || s.Index > s.Count) {
		return Tally{}, fmt.Errorf("there is no shard %d of %d", s.Index, s.Count)
	}
	pending, options, err := f.prepare(ctx, work)
	if err != nil || pending == nil {
		return Tally{}, err
	}
	options.Measure.Workers = spare(len(pending), work.Workers)
	j := f.newJournal(work.Shard)
	var counts [done + 1]atomic.Int64
	progress := &meter{report: work.Progress, total: int64(len(pending)) * runUnits}
	err = parallel.Each(ctx, len(pending), work.Workers, func(ctx context.Context, i int) error {
		options := options
		options.watch = progress.follow()
		l, err := f.do(ctx, int(pending[i]), options)
		if err == nil {
			err = j.add(l)
		}
		if err == nil {
			counts[l.state].Add(1)
			options.watch(model.Moment{Done: 1, Total: 1})
		}
		return err
	})
	tally := Tally{Done: int(counts[done].Load()), Failed: int(counts[failed].Load())}
	tally.Missing = len(pending) - tally.Total()
	return tally, cmp.Or(err, j.close())
}

// options gets ready what all runs share.
func (f *Folder) options(ctx context.Context) (Options, error) {
	p := f.plan
	if f.sources == nil {
		digests, err := f.readSources(ctx)
		if err != nil {
			return Options{}, err
		}
		for _, path := range p.sources {
			if digests[path] != f.digests[path] {
				return Options{}, fmt.Errorf("%s has changed since the sweep in %s began; restore it, or start again in another folder", path, f.dir)
			}
		}
	}
	options := Options{Measure: measure.Options{Only: p.Statistics, View: planar.View(p.View)}, Stages: p.Stages, Networks: p.Networks}
	if p.Networks {
		return options, os.MkdirAll(f.path(networksFolder), 0o777)
	}
	return options, nil
}

// outcome carries out a run. Its error is the context's, not the run's.
func (f *Folder) outcome(ctx context.Context, run int, options Options) (Outcome, error) {
	point, replicate := f.plan.locate(run)
	instance, err := f.plan.instance(point)
	if err != nil {
		return Outcome{}, err
	}
	if source, ok := instance.From(); ok {
		options.From = f.sources[source.Value()]
	}
	outcome := runOnce(ctx, instance, f.plan.seed(point, replicate), options)
	if outcome.Err != nil {
		return outcome, ctx.Err()
	}
	return outcome, nil
}

// do carries out a run, saves its network if that is to be kept, and returns its line.
func (f *Folder) do(ctx context.Context, run int, options Options) (l line, err error) {
	outcome, err := f.outcome(ctx, run, options)
	if err != nil {
		return l, err
	}
	l.point, l.replicate = f.plan.locate(run)
	if l.state = done; outcome.Err != nil {
		l.state = failed
	}
	if l.body, err = json.Marshal(newRecord(outcome)); err == nil && outcome.Network != nil {
		// A finished run is saved even if the sweep is being stopped.
		err = f.keep(context.WithoutCancel(ctx), &l, outcome.Network)
	}
	return l, err
}

// A Status says how far a folder has got.
type Status struct {
	Tally
	// Failures holds the first few of the failed runs.
	Failures []*Run
	// Releases lists the releases of plexus that made the runs.
	Releases []string
}

const shownFailures = 5

// Status counts the folder's runs. It writes nothing.
func (f *Folder) Status(ctx context.Context) (*Status, error) {
	x, err := f.scan(ctx, Shard{})
	if err != nil {
		return nil, err
	}
	defer x.close()
	return f.status(ctx, x)
}

func (f *Folder) status(ctx context.Context, x *index) (*Status, error) {
	var counts [done + 1]int
	used := make([]bool, len(x.paths))
	for _, e := range x.entries {
		if counts[e.state]++; e.state != missing {
			used[e.file] = true
		}
	}
	s := &Status{Tally: Tally{counts[done], counts[failed], f.plan.runs() - counts[done] - counts[failed]}}
	for i, release := range x.releases {
		if used[i] && !slices.Contains(s.Releases, release) {
			s.Releases = append(s.Releases, release)
		}
	}
	slices.Sort(s.Releases)
	for run, err := range f.runs(ctx, x, failed) {
		if err != nil {
			return nil, err
		}
		if s.Failures = append(s.Failures, run); len(s.Failures) == shownFailures {
			break
		}
	}
	return s, nil
}

// Unfinished lists the shards, out of work.Shard.Count, in which [Folder.Run] would find runs to do.
func (f *Folder) Unfinished(ctx context.Context, work Work) ([]int, error) {
	count := work.Shard.Count
	if count < 1 {
		return nil, fmt.Errorf("cannot make %d shards", count)
	}
	x, err := f.scan(ctx, Shard{})
	if err != nil {
		return nil, err
	}
	wanted := make([]bool, min(count, f.plan.runs())+1)
	for run := range f.plan.runs() {
		if work.wants(x.state(run)) {
			wanted[f.plan.shard(run, count)] = true
		}
	}
	var shards []int
	for shard, want := range wanted {
		if want {
			shards = append(shards, shard)
		}
	}
	return shards, nil
}

// Describe names a point by its values, as in "k-bond = 1, rings = 100".
func (f *Folder) Describe(point int) string { return f.plan.describe(point) }
