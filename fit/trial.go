package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

// A trial is the fit of one model.
type trial struct {
	*study
	*space
	budget  budget
	workers int
	seed    uint64
	report  func()

	spent   int64 // work
	runs    int
	failure error // of the last run that failed
}

// The streams of seeds, which share none.
const (
	searchSeeds = iota
	freshSeeds
	rangeSeeds
	proposalSeeds
)

func (t *trial) seedOf(stream uint64, index int) uint64 {
	return model.DeriveSeed(model.DeriveSeed(t.seed, stream), uint64(index))
}

// fit searches, and then judges what it found. It returns nil if it was stopped before it found anything.
func (t *trial) fit(ctx context.Context) *ModelFit {
	var notes []string
	s := newSearch(t)
	best := s.run(ctx)
	if best == nil && ctx.Err() == nil && t.unsteer() {
		notes = []string{"it was fitted without steering, which failed: " + t.failure.Error()}
		t.budget.search += t.spent
		s = newSearch(t)
		best = s.run(ctx)
	}
	m := &ModelFit{Notes: notes, Model: t.model.Info().Name, Verdict: Failed, Free: t.freedom(), Runs: t.runs}
	if best == nil {
		if ctx.Err() != nil {
			return nil
		}
		m.Problem = t.failure.Error()
		return m
	}
	var err error
	if m.Instance, err = t.model.Configure("", t.settings(best.point, t.size)); err != nil {
		m.Problem = err.Error()
		return m
	}
	fresh := t.freshRuns(ctx, best.instance, t.budget.fresh)
	if ctx.Err() != nil {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		if fresh = t.freshRuns(grace, best.instance, min(t.budget.fresh, 40)); grace.Err() != nil {
			m.Verdict, m.Problem = Unchecked, "the fit was stopped before these parameters could be checked"
			return m
		}
	}
	if made := t.judge(m, fresh); len(made) > 0 {
		m.Ranges = s.ranges(ctx, best, made, m.Verdict)
	}
	return m
}

// freedom counts the numbers that the model takes from the target.
func (t *trial) freedom() (n int) {
	if takesDegrees(t.model) {
		return t.size
	}
	probabilities := 0
	for _, a := range t.axes {
		if a.kind == model.KindProbability {
			probabilities = 1 // they sum to 1
		}
		if a.kind != "" || a.follows >= 0 {
			n++
		}
	}
	return n - probabilities
}

// An outcome is what one run gave.
type outcome struct {
	statistics *measure.Result
	network    *network.Network // as seen
	notes      []string
	work       int64
	err        error
}

// graphWork is the work of building and measuring a graph, less what its model reports.
func graphWork(nodes, edges float64) float64 {
	return 30 + 1.2*nodes + 0.1*edges + 6e-5*min(nodes, 1024)*edges + 1e-3*edges*edges/nodes
}

// expectedWork returns the work between two of a run's reports, and that of a whole run that is like the target.
func (p *problem) expectedWork(m model.Model) (moment, run float64) {
	switch n := float64(p.simulated()); {
	case isSteered(m):
		moment, perRing := p.steeredWork()
		return moment, perRing * n
	case p.planar:
		return 3000, 30 * n
	default:
		return 3000, graphWork(n, p.edges)
	}
}

var (
	errSlow  = errors.New("its runs take far longer than a network of this size should")
	errDense = errors.New("its networks have over 20 times the target's edges")
)

// once makes and measures a network. It gives up after patience times the expected work.
func (t *trial) once(ctx context.Context, instance *model.Instance, seed uint64, names []string, patience int64) (o outcome) {
	defer func() {
		if fault := recover(); fault != nil {
			o.err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	run := model.Run{Seed: seed, Watch: func(m model.Moment) error {
		if m.Done == 0 {
			o.work += t.budget.moment / 10 // a model that is still preparing reports far more often
		} else if !m.EndsStage {
			o.work += t.budget.moment
		}
		if o.work > patience*(t.budget.run+t.budget.moment/4) {
			return errSlow
		}
		return nil
	}}
	if takesDegrees(t.model) {
		run.From = t.target.Network
	}
	result, err := instance.Generate(ctx, run)
	if err != nil {
		o.work, o.err = o.work+min(t.budget.run, t.budget.moment), err
		return o
	}
	nodes, edges := float64(result.Network.Graph.Nodes()), float64(result.Network.Graph.Edges())
	if !t.planar && edges > 20*max(t.edges, nodes) {
		o.work, o.err = o.work+int64(nodes+edges/10), errDense
		return o
	}
	if t.planar {
		o.work += int64(15 * nodes)
	} else {
		o.work += int64(graphWork(nodes, edges))
	}
	if o.network, o.err = t.see(ctx, result.Network); o.err == nil {
		// Sampled paths err far less than networks vary, but would understate a diameter.
		o.statistics, o.err = measure.Compute(ctx, o.network, measure.Options{Only: names, Sample: !slices.Contains(names, "diameter"), Workers: 1})
	}
	o.notes = result.Notes
	return o
}

// fittedValues returns a run's value on each fitted gauge, or nil if it failed or lacks one.
func (t *trial) fittedValues(o *outcome) []float64 {
	if o.err != nil {
		return nil
	}
	values := make([]float64, t.fitted)
	for i := range values {
		if values[i] = t.gauges[i].read(o.statistics); math.IsNaN(values[i]) {
			o.err = fmt.Errorf("its networks have no %s", t.gauges[i].Name)
			return nil
		}
	}
	return values
}

// runAll does n runs in parallel and books their work. If ctx has ended, the outcomes mean nothing.
func (t *trial) runAll(ctx context.Context, n int, job func(i int) outcome) []outcome {
	outcomes := make([]outcome, n)
	// A few seconds' worth at a time, so that progress is seen.
	for from, chunk := 0, max(2*t.workers, int(2e6/t.budget.run)); from < n && ctx.Err() == nil; from += chunk {
		part := outcomes[from:min(n, from+chunk)]
		t.each(len(part), func(i int) { part[i] = job(from + i) })
		for _, o := range part {
			if t.spent, t.runs = t.spent+o.work, t.runs+1; o.err != nil {
				t.failure = o.err
			}
		}
		t.report()
	}
	return outcomes
}

// each does jobs 0 to n−1 in parallel. It does them all, since each run looks to the context for itself.
func (t *trial) each(n int, job func(i int)) {
	parallel.Each(context.Background(), n, t.workers, func(_ context.Context, i int) error { job(i); return nil })
}

// freshRuns makes the networks that a model is judged by, and keeps the first.
func (t *trial) freshRuns(ctx context.Context, instance *model.Instance, n int) []outcome {
	names := t.names()
	return t.runAll(ctx, n, func(i int) outcome {
		o := t.once(ctx, instance, t.seedOf(freshSeeds, i), names, 500)
		if t.fittedValues(&o); i > 2 {
			o.network = nil
		}
		return o
	})
}
