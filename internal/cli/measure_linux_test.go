//go:build !race

package cli

import (
	"bytes"
	"os/exec"
	"testing"

	"example.org/plexus/internal/testenv"
)

// Each network can be read within the limit, but not measured.
func TestMeasuringBeyondMemoryIsRefused(t *testing.T) {
	testenv.Thorough(t)
	for command, want := range map[string]string{
		"plexus generate voronoi --rings 800000 -o cells.json; ulimit -v 2400000; plexus measure cells.json --view observed":          "for the observed view, this needs",
		"(echo '*Vertices 8000000'; echo '*Edges'; seq 8000000 | paste - -) > pairs.net; ulimit -v 2400000; plexus measure pairs.net": "for path_length, this needs",
	} {
		cmd := exec.Command(testenv.Program(t, "bash"), "-c", command)
		cmd.Dir = t.TempDir()
		if out, _ := cmd.CombinedOutput(); !bytes.Contains(out, []byte(want)) {
			t.Errorf("%s: %.300s", command, out)
		}
	}
}
