// Package sweep runs a model many times.
//
// [Ensemble] does so in memory, for one set of parameters. A [Folder] does so
// on disk, over a grid, and may be stopped, extended, and shared among
// processes. Neither's results depend on the number of workers.
package sweep

import (
	"context"
	"fmt"
	"sync/atomic"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

// Options say what to take from each run of an [Ensemble].
type Options struct {
	// From is the network to start from, for the models that take one.
	From *network.Network
	// Measure chooses the statistics and the view. Its Workers is ignored.
	Measure measure.Options
	// Stages, if positive, asks for statistics during each run; see [model.Run].
	Stages int
	// Networks keeps each run's network.
	Networks bool
	// Workers limits the goroutines, and 0 means all cores.
	Workers int
	// Progress, if set, is called from any goroutine as each run ends.
	Progress func(done, total int64)

	watch func(model.Moment)
}

// An Outcome is what one run gave.
type Outcome struct {
	Seed uint64
	// Err says why the run failed. If it is set, only Seed is set besides.
	Err error
	Reading
	Stages  []Reading
	Notes   []string
	Network *network.Network
}

// A Reading describes a run at its end, or at the end of a stage.
type Reading struct {
	Figures    []model.Figure
	Statistics *measure.Result
}

// Seeds returns the seeds of the first n replicates in a [Folder] that has the given seed and no grid.
func Seeds(seed uint64, n int) []uint64 {
	seeds := make([]uint64, n)
	for i := range seeds {
		seeds[i] = seedOf(seed, 0, i+1)
	}
	return seeds
}

// Ensemble makes and measures a network for each seed. A run that fails does not
// stop the others, so the error is only ever the context's or a misspelt statistic's.
func Ensemble(ctx context.Context, instance *model.Instance, seeds []uint64, options Options) ([]Outcome, error) {
	for _, name := range options.Measure.Only {
		if _, err := measure.Find(name); err != nil {
			return nil, err
		}
	}
	outcomes := make([]Outcome, len(seeds))
	options.Measure.Workers = spare(len(seeds), options.Workers)
	err := inParallel(ctx, len(seeds), options.Workers, options.Progress, func(ctx context.Context, i int) error {
		outcomes[i] = runOnce(ctx, instance, seeds[i], options)
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return outcomes, nil
}

// runOnce makes and measures one network.
func runOnce(ctx context.Context, instance *model.Instance, seed uint64, options Options) (outcome Outcome) {
	defer func() {
		if fault := recover(); fault != nil {
			outcome = Outcome{Seed: seed, Err: fmt.Errorf("internal error: %v", fault)}
		}
	}()
	run := model.Run{Seed: seed, From: options.From, Stages: options.Stages}
	run.Watch = func(m model.Moment) error {
		if options.watch != nil {
			options.watch(m)
		}
		if options.Stages == 0 || !m.EndsStage || m.Network == nil {
			return nil
		}
		return outcome.addStage(ctx, m, options.Measure)
	}
	result, err := instance.Generate(ctx, run)
	if err == nil {
		outcome.Statistics, err = measure.Compute(ctx, result.Network, options.Measure)
	}
	if err != nil {
		return Outcome{Seed: seed, Err: err}
	}
	outcome.Seed, outcome.Figures, outcome.Notes = seed, result.Figures, result.Notes
	if options.Networks {
		outcome.Network = result.Network
	}
	return outcome
}

func (o *Outcome) addStage(ctx context.Context, m model.Moment, options measure.Options) error {
	net, err := m.Network()
	if err != nil {
		return err
	}
	statistics, err := measure.Compute(ctx, net, options)
	o.Stages = append(o.Stages, Reading{append([]model.Figure(nil), m.Figures...), statistics})
	return err
}

// spare returns how many workers each of n jobs may use within itself.
func spare(n, workers int) int { return max(1, parallel.Workers(workers)/max(1, n)) }

// inParallel is [parallel.Each] with a count of the finished jobs.
func inParallel(ctx context.Context, n, workers int, progress func(done, total int64), job func(context.Context, int) error) error {
	var done atomic.Int64
	return parallel.Each(ctx, n, workers, func(ctx context.Context, i int) error {
		err := job(ctx, i)
		if err == nil && progress != nil {
			progress(done.Add(1), int64(n))
		}
		return err
	})
}
