// Package checkpoint carries out long runs, keeping their history and saving
// them so that they survive being stopped or killed.
package checkpoint

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"time"

	"example.org/plexus/measure"
	"example.org/plexus/model"
)

// A run is saved this often, or less if saving would take over a fiftieth of its time.
const interval = 2 * time.Second

// Options say what to keep of a run. None of them changes its result.
type Options struct {
	// Path names the checkpoint. If it is empty the run is not saved.
	Path string
	// AnySeed lets the seed in a checkpoint replace the run's.
	AnySeed bool
	// Statistics names those to add to the history at the end of each stage.
	Statistics []string
	// Resumed, if set, is told that the run goes on from a checkpoint, and from what share of its work.
	Resumed func(share float64)
	// Stage, if set, is called at the end of each stage, counted from 0. A run
	// that is killed and resumed may repeat a call, but never skips one.
	Stage func(index int, m model.Moment) error
}

// A History has a row for each stage: the run's figures, then those of the
// statistics asked for that are defined.
type History [][]model.Figure

// Column returns the named value in each row, and NaN where there is none.
func (h History) Column(name string) []float64 {
	column := make([]float64, len(h))
	for i, row := range h {
		column[i] = math.NaN()
		if j := slices.IndexFunc(row, func(f model.Figure) bool { return f.Name == name }); j >= 0 {
			column[i] = row[j].Value
		}
	}
	return column
}

// Generate makes a network as [model.Instance.Generate] does, going on from the
// checkpoint if there is one. It saves the run at its start, every few seconds,
// at its end, and when ctx is cancelled. The network is the same however often
// the run was interrupted.
//
// A checkpoint that is damaged or belongs to another run is an error, and is
// left as it is.
func Generate(ctx context.Context, instance *model.Instance, run model.Run, options Options) (*model.Result, History, error) {
	k := &keeper{ctx: ctx, Options: options, watch: run.Watch}
	if options.Path != "" {
		if err := k.open(instance, &run); err != nil {
			return nil, nil, err
		}
	}
	run.Watch = k.look
	// The keeper ends the run itself, so that it cannot end without being saved.
	result, err := instance.Generate(context.WithoutCancel(ctx), run)
	return result, k.header.History, err
}

type keeper struct {
	Options
	ctx    context.Context
	watch  func(model.Moment) error
	header header
	due    time.Time
}

// open sets the run to go on from the checkpoint, if that exists.
func (k *keeper) open(instance *model.Instance, run *model.Run) (err error) {
	if info := instance.Model.Info(); !info.Resumable {
		return fmt.Errorf("the model %s cannot resume from a checkpoint", info.Name)
	}
	if k.header, err = describe(instance, *run); err != nil {
		return err
	}
	stored, state, err := read(k.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if k.AnySeed {
		k.header.Seed = stored.Seed
	}
	if difference := stored.differsFrom(k.header); difference != "" {
		return fmt.Errorf("the checkpoint %s belongs to another run: %s; repeat that run's settings, or name another file", k.Path, difference)
	}
	k.header, run.Seed, run.Resume = stored, stored.Seed, bytes.NewReader(state)
	k.due = time.Now().Add(interval)
	if k.Resumed != nil {
		k.Resumed(stored.Share)
	}
	return nil
}

func (k *keeper) look(m model.Moment) error {
	if m.EndsStage {
		if err := k.record(m); err != nil {
			return err
		}
	}
	stopped := k.ctx.Err()
	if k.Path != "" && m.Save != nil && (stopped != nil || m.EndsStage && m.Done == m.Total || time.Now().After(k.due)) {
		start := time.Now()
		k.header.Share = float64(m.Done) / float64(max(1, m.Total))
		if err := write(k.Path, k.header, m.Save); err != nil {
			return err
		}
		k.due = time.Now().Add(max(interval, 50*time.Since(start)))
	}
	if stopped != nil || k.watch == nil {
		return stopped
	}
	return k.watch(m)
}

func (k *keeper) record(m model.Moment) error {
	row := slices.Clone(m.Figures)
	if k.Statistics != nil && m.Network != nil {
		net, err := m.Network()
		if err != nil {
			return err
		}
		result, err := measure.Compute(context.WithoutCancel(k.ctx), net, measure.Options{Only: k.Statistics, Workers: 1})
		if err != nil {
			return err
		}
		for _, v := range result.Values {
			row = append(row, model.Figure{Name: v.Name, Value: v.Number})
		}
	}
	if k.Stage != nil {
		if err := k.Stage(len(k.header.History), m); err != nil {
			return err
		}
	}
	row = slices.DeleteFunc(row, func(f model.Figure) bool { return math.IsNaN(f.Value) })
	k.header.History = append(k.header.History, row)
	return nil
}
