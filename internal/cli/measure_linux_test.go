//go:build !race

package cli

import (
	"bytes"
	"fmt"
	"os/exec"
	"testing"

	"example.org/plexus/internal/testenv"
)

// The cap rises until the job is done. Under some caps the network can be read but not
// measured, and under none does the program crash.
func TestMeasuringBeyondMemoryIsRefused(t *testing.T) {
	testenv.Thorough(t)
	for _, c := range []struct{ prepare, measure, want string }{
		{"plexus generate voronoi --rings 800000 --seed 1 -o cells.json", "cells.json --view observed --only rings", "for the observed view, this needs"},
		{"(echo '*Vertices 8000000'; echo '*Edges'; seq 8000000 | paste - -) > pairs.net", "pairs.net", "for path_length, this needs"},
	} {
		folder := t.TempDir()
		run := func(command string) ([]byte, error) {
			cmd := exec.Command(testenv.Program(t, "bash"), "-c", command)
			cmd.Dir = folder
			return cmd.CombinedOutput()
		}
		if out, err := run(c.prepare); err != nil {
			t.Fatalf("%s: %v: %.300s", c.prepare, err, out)
		}
		refused := false
		for kB := 2_000_000; ; kB += 100_000 {
			out, err := run(fmt.Sprintf("ulimit -v %d; plexus measure -j 2 %s", kB, c.measure))
			if err == nil {
				break
			}
			if !bytes.Contains(out, []byte("more than this process can have")) || kB > 5_000_000 {
				t.Fatalf("%s within %d kB: %.300s", c.measure, kB, out)
			}
			refused = refused || bytes.Contains(out, []byte(c.want))
		}
		if !refused {
			t.Errorf("%s never said %q", c.measure, c.want)
		}
	}
}
