package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// stopped is the cause of a context that a signal ended.
type stopped struct{ signal os.Signal }

func (stopped) Error() string { return "stopped" }

func (s stopped) status() int { return 128 + int(s.signal.(syscall.Signal)) }

// untilSignal returns a context that Ctrl-C, SIGTERM or a closed terminal ends.
// Another signal, a second or more later, kills the program.
func untilSignal() (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A closed pipe then fails a write, and does not end the program before its files are saved.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		defer signal.Stop(signals)
		select {
		case s := <-signals:
			cancel(stopped{s})
			time.Sleep(time.Second) // timeout(1) and schedulers send a signal twice
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}
