package netfile

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/network"
)

func writeAll(t *testing.T, dir string, net *network.Network, files ...string) {
	t.Helper()
	for _, file := range files {
		if _, err := Write(t.Context(), filepath.Join(dir, file), net); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNetworkxAndIgraphBothWays(t *testing.T) {
	python, dir := testenv.Python(t), t.TempDir()
	writeAll(t, dir, pathOf("TP53", "NA", "007", "a,b"), "plain.edges", "plain.edges.gz")
	weighted := testenv.Must(network.FromEdges(4, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}}))
	weighted.Weights = []float64{0.5, 2}
	writeAll(t, dir, weighted, "weighted.json", "weighted.graphml", "weighted.gml", "weighted.edges")
	odd := pathOf("heat shock", `R&D "<x>"`, "café", "#1")
	odd.Words = []string{"A", "T", "AT", "TA"}
	writeAll(t, dir, odd, "odd.json", "odd.graphml", "odd.gml", "odd.csv", "odd.tsv")
	writeAll(t, dir, torus(t, 3), "torus.json", "torus.graphml", "torus.gml")
	writeAll(t, dir, traced(t), "traced.json", "traced.graphml", "traced.gml")
	script, _ := filepath.Abs(filepath.Join("testdata", "peers.py"))
	cmd := exec.CommandContext(t.Context(), python, script)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	theirs, _ := filepath.Glob(filepath.Join(dir, "theirs-*"))
	if len(theirs) != 12 {
		t.Errorf("the peers wrote %q", theirs)
	}
	for _, file := range theirs {
		if net, _ := mustRead(t, file, Options{MinWeight: new(0.5)}); describe(net) != "a-b b-c c-d" {
			t.Errorf("%s: got %s", file, describe(net))
		}
	}
}

func TestLAMMPSLoadsDataFiles(t *testing.T) {
	lmp, dir := testenv.Program(t, "lmp"), t.TempDir()
	writeAll(t, dir, torus(t, 4), "n.lammps")
	// The lattice is nearly square, so with unit bonds and right angles at rest it has little energy.
	os.WriteFile(filepath.Join(dir, "in"), []byte(`dimension 2
atom_style molecular
read_data n.lammps
pair_style zero 2
pair_coeff * *
bond_style harmonic
bond_coeff 1 1 1
angle_style harmonic
angle_coeff * 1 0
angle_coeff 3 1 90
run 0
print "found $(atoms) $(bonds) $(angles) $((pe>0)&&(pe<0.01))"
`), 0o666)
	cmd := exec.CommandContext(t.Context(), lmp, "-in", "in", "-log", "none")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "found 16 32 64 1") {
		t.Errorf("%v\n%s", err, out)
	}
}
