package measure

import (
	"iter"
	"sync/atomic"

	"example.org/plexus/internal/parallel"
)

// workers returns how many goroutines to use when each needs the given bytes
// of its own. Together they keep to about 300 MB, unless one alone needs more.
func (s *subject) workers(bytes int) int {
	return max(1, min(parallel.Workers(s.options.Workers), 300<<20/max(1, bytes)))
}

// share hands out the jobs from 0 to jobs−1 among goroutines, each of which
// runs work once. A goroutine ranges over its argument to get its jobs, which
// end early if the context does.
func (s *subject) share(jobs, workers int, work func(jobs iter.Seq[int])) {
	var next atomic.Int64
	var done int64
	take := func(yield func(int) bool) {
		for {
			job := int(next.Add(1) - 1)
			if job >= jobs || s.ctx.Err() != nil || !yield(job) {
				return
			}
			if s.options.Progress != nil {
				s.reporting.Lock()
				if done++; s.ctx.Err() == nil {
					s.options.Progress(done, int64(jobs))
				}
				s.reporting.Unlock()
			}
		}
	}
	parallel.Run(max(1, min(workers, jobs)), func() { work(take) })
}

// shareNodes is [subject.share] for a job on each node. Each goroutine calls
// start, which needs the given bytes a node, and then what it returns for each of
// its nodes. The result is the sum of what those calls return.
func (s *subject) shareNodes(bytes int, start func() func(v int32) int64) int64 {
	g := s.net.Graph
	n := g.Nodes()
	// A job takes every jobs-th run of nodes, so that jobs cost about the same.
	jobs := min(1000, 1+g.Edges()/10_000)
	run := max(1, min(256, n/(8*jobs)))
	var total atomic.Int64
	s.share(jobs, s.workers(bytes*n), func(mine iter.Seq[int]) {
		visit := start()
		var sum int64
		for job := range mine {
			for from := job * run; from < n && s.ctx.Err() == nil; from += jobs * run {
				for v := from; v < min(n, from+run); v++ {
					sum += visit(int32(v))
				}
			}
		}
		total.Add(sum)
	})
	return total.Load()
}
