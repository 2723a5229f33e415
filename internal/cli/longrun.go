package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/plexus/checkpoint"
	"example.org/plexus/figure"
	"example.org/plexus/model"
)

// A longRun holds the flags that checkpoint and record a run.
type longRun struct {
	checkpoint, snapshots string
	history               []string
	lostSnapshot          error // the first that could not be written
}

// addLongRunFlags adds the flags that suit m.
func addLongRunFlags(cmd *cobra.Command, m model.Model) *longRun {
	l := new(longRun)
	if m.Info().Resumable {
		flags := cmd.Flags()
		flags.StringVar(&l.checkpoint, "checkpoint", "", "save the run in `FILE` as it goes; the same command then resumes it")
		flags.StringArrayVar(&l.history, "history", nil, "write the energy, acceptance and statistics at each temperature to `FILE`, as CSV or a plot; may be repeated")
		flags.StringVar(&l.snapshots, "snapshots", "", "write the network at each temperature into `FOLDER`, as JSON; FOLDER/NAME.svg chooses another name and format")
	}
	return l
}

// wanted reports whether any of the flags was given.
func (l *longRun) wanted() bool { return l.checkpoint != "" || l.snapshots != "" || l.history != nil }

// outputs lists the files that the run will write, other than its snapshots.
func (l *longRun) outputs() []string {
	if l.checkpoint == "" {
		return l.history
	}
	return append(slices.Clip(l.history), l.checkpoint)
}

// generate carries out the run, passing each moment on to run.Watch. If the
// user fixed no seed, a checkpoint's seed replaces run.Seed. A history or a
// snapshot that cannot be written does not cost the run: the error comes with its result.
func (l *longRun) generate(ctx context.Context, a *app, instance *model.Instance, run model.Run, seedFixed bool) (*model.Result, error) {
	if !l.wanted() {
		return instance.Generate(ctx, run)
	}
	if err := checkExtensions(l.history, append(figure.Extensions(), ".csv")...); err != nil {
		return nil, err
	}
	options := checkpoint.Options{Path: l.checkpoint, AnySeed: !seedFixed, Resumed: func(share float64) {
		a.say("resuming from %s, %d%% done", l.checkpoint, int(100*share))
	}}
	if l.history != nil {
		options.Statistics = historyStatistics()
	}
	if l.snapshots != "" {
		var err error
		if options.Stage, err = l.snapshotWriter(context.WithoutCancel(ctx), a, instance); err != nil {
			return nil, err
		}
	}
	result, history, err := checkpoint.Generate(ctx, instance, run, options)
	if _, missing := os.Stat(l.checkpoint); errors.Is(err, context.Canceled) && missing == nil {
		a.say("saved in %s; the same command resumes the run", l.checkpoint)
	}
	if err != nil {
		return nil, err
	}
	return result, errors.Join(l.lostSnapshot, l.saveHistory(ctx, a, history))
}

// snapshotWriter makes the folder of snapshots, and returns the function that fills it.
func (l *longRun) snapshotWriter(ctx context.Context, a *app, instance *model.Instance) (func(int, model.Moment) error, error) {
	folder, name := l.snapshots, "stage.json"
	if info, err := os.Stat(folder); checkNetworkFormats([]string{folder}) == nil && (err != nil || !info.IsDir()) {
		folder, name = filepath.Dir(folder), filepath.Base(folder)
	}
	stem, extension, _ := strings.Cut(name, ".")
	if source, ok := instance.From(); ok && sameFile(filepath.Dir(source.Value()), folder) && strings.HasPrefix(filepath.Base(source.Value()), stem+"-") {
		return nil, usagef("the snapshots could overwrite the input %s; choose another folder", source.Value())
	}
	path := func(index int) string {
		return filepath.Join(folder, fmt.Sprintf("%s-%03d.%s", stem, index+1, extension))
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder for --snapshots: %w", err)
	}
	return func(index int, m model.Moment) error {
		net, err := m.Network()
		if err != nil {
			return err
		}
		err = a.saveNetwork(ctx, net, []string{path(index)})
		if l.checkpoint != "" { // the run can be resumed, and then misses no snapshot
			return err
		}
		l.lostSnapshot = cmp.Or(l.lostSnapshot, err)
		return nil
	}, checkOutputs([]string{path(0)}, nil)
}
