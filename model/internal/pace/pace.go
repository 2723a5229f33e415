// Package pace decides when a growing model reports to its watcher.
package pace

import (
	"context"
	"math"

	"example.org/plexus/graph"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

// interval is the work between reports. A unit of work takes about a nanosecond.
const interval = 2_000_000

// A Pacer reports after a fixed amount of work and at the end of each stage, so
// the same run always has the same moments.
type Pacer struct {
	// Network and Figures, if set, describe the run as it stands.
	Network func() (*network.Network, error)
	Figures func() []model.Figure

	ctx           context.Context
	run           model.Run
	total, stages int64
	stageEnd      int64
	work          int
}

// New returns the pacer of a run that is complete when it has done total steps.
func New(ctx context.Context, run model.Run, total int) *Pacer {
	p := &Pacer{ctx: ctx, run: run, total: int64(total), stages: int64(max(1, min(run.Stages, total)))}
	p.stageEnd = p.total / p.stages
	return p
}

// Unstaged returns the pacer of a run that has no network until it ends, and so no stages.
func Unstaged(ctx context.Context, run model.Run, total int) *Pacer {
	return &Pacer{ctx: ctx, run: run, total: int64(total), stageEnd: math.MaxInt64}
}

// Step records some work, after which done steps are done, and reports if it is time.
func (p *Pacer) Step(done, work int) error {
	if p.work += work; p.work < interval && int64(done) < p.stageEnd {
		return nil
	}
	return p.report(int64(done))
}

func (p *Pacer) report(done int64) error {
	m := model.Moment{Done: done, Total: p.total, EndsStage: done >= p.stageEnd, Network: p.Network}
	if m.EndsStage && done >= p.total {
		p.stageEnd = math.MaxInt64
	} else if m.EndsStage {
		next := ((done+1)*p.stages + p.total - 1) / p.total
		p.stageEnd = next * p.total / p.stages
	}
	p.work = 0
	if p.Figures != nil && p.run.Watch != nil {
		m.Figures = p.Figures()
	}
	return p.run.Report(p.ctx, m)
}

// Network is [network.FromEdges], but a large one returns as soon as ctx ends. It is
// then left to finish unseen, so the edges must not be changed afterwards.
func Network(ctx context.Context, nodes int, edges []graph.Edge) (*network.Network, error) {
	if nodes+len(edges) < 100_000 {
		return network.FromEdges(nodes, edges)
	}
	return parallel.Await(ctx, func() (*network.Network, error) { return network.FromEdges(nodes, edges) })
}
