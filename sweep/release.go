package sweep

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"
)

// ErrOtherRelease is why [Folder.Run] adds no runs to a folder whose earlier
// ones come from a release that makes other networks from the same seeds.
var ErrOtherRelease = errors.New("this release gives other results")

// thisRelease returns the module's version, whether it is the program or a library
// of it. A build that no version pins down goes by the program's checksum.
func thisRelease() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == "example.org/plexus" && m.Replace == nil && strings.HasPrefix(m.Version, "v") && !strings.HasSuffix(m.Version, "+dirty") {
				return m.Version
			}
		}
	}
	sum := crc32.NewIEEE()
	path, _ := os.Executable()
	if program, err := os.Open(path); err == nil {
		io.Copy(sum, program)
		program.Close()
	}
	return fmt.Sprintf("development-%08x", sum.Sum32())
}

// A release that is new to a folder repeats at least one run of each other
// release, and more, up to mostRepeats, until repeatTime has passed.
const (
	mostRepeats = 100
	repeatTime  = time.Second
)

// checkRelease tests that this release makes the same runs as the folder has.
// Most releases do, so they are told apart by their results and not their names.
func (f *Folder) checkRelease(ctx context.Context, options Options) error {
	if f.release == "" {
		f.release = thisRelease()
	}
	paths, err := f.journals()
	if err != nil {
		return err
	}
	byRelease := map[string][]string{}
	for _, path := range paths {
		release, err := releaseOf(path)
		if err != nil {
			return err
		}
		byRelease[release] = append(byRelease[release], path)
	}
	if byRelease[f.release] != nil {
		return nil // it passed the test before it began that journal
	}
	for _, release := range slices.Sorted(maps.Keys(byRelease)) {
		if err := f.repeat(ctx, release, byRelease[release], options); err != nil {
			return err
		}
	}
	return nil
}

// repeat does again some of the finished runs in a release's journals.
func (f *Folder) repeat(ctx context.Context, release string, paths []string, options Options) error {
	x := new(index)
	defer x.close()
	options.Networks = false
	l, repeats, until := f.plan.layout(), 0, time.Now().Add(repeatTime)
	for _, path := range paths {
		if err := x.scan(ctx, path, f.plan); err != nil {
			return err
		}
	}
	for number := range x.entries {
		if x.state(number) != done {
			continue
		}
		stored, err := f.readRun(x, l, number)
		if err != nil {
			return err
		}
		outcome, err := f.outcome(ctx, number, options)
		if err != nil {
			return err
		}
		if outcome.Err != nil || !stored.agrees(l.sample(newRecord(outcome).Final)) {
			return fmt.Errorf("%s has runs from plexus %s, and %w, as for seed %d; go on with that release, or start again with plexus sweep %s -o FOLDER",
				f.dir, release, ErrOtherRelease, stored.Seed, f.path(PlanFile))
		}
		if repeats++; repeats == mostRepeats || time.Now().After(until) {
			break
		}
	}
	return nil
}

// agrees reports whether two samples differ by no more than rounding, on all that both hold.
func (s Sample) agrees(other Sample) bool {
	near := func(x, y float64) bool {
		return math.IsNaN(x) && math.IsNaN(y) || math.Abs(x-y) <= 1e-9*max(1, math.Abs(x))
	}
	nearCells := func(a, b string) bool { return near(number(a), number(b)) }
	nearBins := func(a, b [][2]float64) bool {
		return slices.EqualFunc(a, b, func(p, q [2]float64) bool { return near(p[0], q[0]) && near(p[1], q[1]) })
	}
	return slices.EqualFunc(s.cells, other.cells, nearCells) && slices.EqualFunc(s.bins, other.bins, nearBins) &&
		!slices.ContainsFunc(s.figures, func(f [2]string) bool { return !nearCells(f[1], cmp.Or(other.figure(f[0]), f[1])) })
}

// releaseOf reads a journal's first line.
func releaseOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	first, _ := bufio.NewReader(file).ReadSlice('\n') // one that is cut short names no release
	return decodeHeading(first), nil
}

const headingPrefix = "# plexus "

func encodeHeading(release string) []byte { return []byte(headingPrefix + release + "\n") }

func decodeHeading(b []byte) (release string) {
	if name, ok := bytes.CutPrefix(b, []byte(headingPrefix)); ok && bytes.HasSuffix(name, []byte("\n")) {
		return string(bytes.TrimSpace(name))
	}
	return "unknown"
}
