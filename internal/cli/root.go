// Package cli is the plexus command: a thin layer over the library, with one
// file for each command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"

	"example.org/plexus/config"
	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/slurm"
	"example.org/plexus/internal/table"
	"example.org/plexus/model"
)

//go:generate go test -run TestReferenceIsCurrent -rewrite-reference

// version is set when a release is built.
var version string

// app holds the standard streams, and the flags that every command has.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	args           []string // the command line, after the program's name

	json    bool
	quiet   bool
	workers int

	mu   sync.Mutex    // guards stderr and bars
	bars *mpb.Progress // set while a progress bar shows
}

// Main runs the command line in os.Args and returns the exit status.
func Main() int {
	ctx, stop := untilSignal()
	defer stop()
	// Under a job's or a container's limit, collect garbage before the limit is reached.
	if limit := 0.9 * memory.Limit(); limit < float64(debug.SetMemoryLimit(-1)) {
		debug.SetMemoryLimit(int64(limit))
	}
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, args: os.Args[1:]}
	if runtime.GOOS == "windows" {
		a.args = expandWildcards(a.args)
	}
	return a.run(ctx)
}

func (a *app) run(ctx context.Context) (status int) {
	defer func() {
		if fault := recover(); fault != nil {
			a.say("plexus: internal error: %v; please report it, with the command and its input", fault)
			status = 1
		}
	}()
	root := a.root()
	root.SetArgs(a.args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if signal, ok := errors.AsType[stopped](context.Cause(ctx)); ok {
		if errors.Is(err, context.Canceled) {
			err = signal
		}
		a.fail(err)
		return signal.status()
	}
	if closed, ok := errors.AsType[*fs.PathError](err); ok && closed.Err == syscall.EPIPE && err.Error() == closed.Error() {
		return 141 // the reader has all it wants, as head does
	}
	a.fail(err)
	if is[usageError](err) || is[*model.ParameterError](err) || is[*config.Error](err) {
		return 2
	}
	return 1
}

// is reports whether err wraps an error of type E.
func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "plexus",
		Short: "Generate, measure and fit biological networks",
		Example: `  plexus generate bondswitch -o network.svg
  plexus measure interactions.tsv
  plexus fit cells.tif -o fit`,
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		Args:              unknownSubcommand("command"),
		RunE:              func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.settleWorkers() },
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetUsageFunc(plainSwitches(root.UsageFunc()))
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print results as JSON, one object a line")
	flags.BoolVarP(&a.quiet, "quiet", "q", false, "show no progress")
	flags.IntVarP(&a.workers, "workers", "j", 0, "use `N` cores; results do not depend on it (default all)")
	root.AddCommand(a.generateCommand(), a.measureCommand(), a.traceCommand(), a.fitCommand(), a.sweepCommand(),
		a.drawCommand(), a.convertCommand(), a.renderCommand(), a.reproduceCommand(), a.serveCommand())
	return root
}

// settleWorkers checks -j, and holds the whole program to it.
func (a *app) settleWorkers() error {
	if a.workers < 0 || a.workers > 4096 {
		return usagef("-j must be from 1 to 4096, or 0 for all cores, not %d", a.workers)
	}
	if a.workers == 0 {
		// Within a Slurm job Go may see the whole node.
		a.workers = min(runtime.GOMAXPROCS(0), cmp.Or(slurm.CPUs(), math.MaxInt))
	}
	if a.workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(a.workers)
	}
	return nil
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development"
}

// say writes a message on standard error, above the progress bar if one shows.
// Goroutines may call it.
func (a *app) say(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	w := a.stderr
	if a.bars != nil {
		w = a.bars
	}
	fmt.Fprintln(w, table.Printable(fmt.Sprintf(format, args...)))
}

// notes tells the user things that are not errors.
func (a *app) notes(notes []string) {
	for _, note := range notes {
		a.say("note: %s", note)
	}
}

// errReported ends a command with status 1 after it has called [app.fail] for
// each bad input.
var errReported = errors.New("already reported")

// fail reports an error.
func (a *app) fail(err error) {
	if err != errReported {
		a.say("plexus: %v", err)
	}
}
