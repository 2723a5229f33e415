package sweep

import (
	"slices"
	"sync"
	"testing"
	"time"

	"example.org/plexus/config"
	"example.org/plexus/measure"
	"example.org/plexus/model"
)

// Neither run can end until the other has begun, so workers that took turns would hang.
func TestWorkersRunAtOnce(t *testing.T) {
	m := newToy(false, 20)
	var both sync.WaitGroup
	both.Add(2)
	m.onRun = func(int64) { both.Done(); both.Wait() }
	if got := complete(t, t.TempDir(), m.plan(t, "replicates = 2"), 2).Done; got != 2 {
		t.Errorf("%d runs are done", got)
	}
}

func TestProgressMovesWithinARun(t *testing.T) {
	plan := must(config.Parse("", "model = 'barabasi-albert'\nreplicates = 2\nstages = 4\nstatistics = ['edges']", nil))(t)
	var seen []int64
	work := Work{Workers: 1, Progress: func(done, _ int64) { seen = append(seen, done) }}
	must(must(Open(t.Context(), t.TempDir(), plan))(t).Run(t.Context(), work))(t)
	if len(seen) < 8 || !slices.IsSorted(seen) || seen[len(seen)-1] != 2*runUnits {
		t.Errorf("progress was %v", seen)
	}
}

// BenchmarkFolder sets a sweep of runs that take about a millisecond beside a
// bare loop over the same runs, and beside the sweep on two workers.
func BenchmarkFolder(b *testing.B) {
	ctx := b.Context()
	plan := must(config.Parse("", "model = 'structured'\nseed = 1\nreplicates = 1000\n[parameters]\npreset = 'celegans'", nil))(b)
	sweep := func(workers int) time.Duration {
		start := time.Now()
		f := must(Open(ctx, b.TempDir(), plan))(b)
		must(f.Run(ctx, Work{Workers: workers}))(b)
		must(f.Merge(ctx))(b)
		return time.Since(start)
	}
	p := must(newPlan(plan))(b)
	var bare, one, two time.Duration
	for b.Loop() {
		start := time.Now()
		for i := range p.Replicates {
			result := must(p.instances[0].Generate(ctx, model.Run{Seed: p.seed(0, i+1)}))(b)
			must(measure.Compute(ctx, result.Network, measure.Options{Only: p.Statistics, Workers: 1}))(b)
		}
		bare += time.Since(start)
		one, two = one+sweep(1), two+sweep(2)
	}
	b.ReportMetric(bare.Seconds()*1e3/float64(b.N*p.Replicates), "ms/run")
	b.ReportMetric(100*(one.Seconds()/bare.Seconds()-1), "%overhead")
	b.ReportMetric(one.Seconds()/two.Seconds(), "speedup")
}
