package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// sweepPlan's runs take a few milliseconds each.
const sweepPlan = `model = "structured"
seed = 3
replicates = 30
[parameters]
preset = "ecoli"
[grid]
nodes = [200, 400]
`

// A sweepDesk is a folder that holds plan.toml, in which to run commands.
type sweepDesk struct {
	*testing.T
	dir string
}

func newSweepDesk(t *testing.T, name, plan string) sweepDesk {
	d := sweepDesk{t, filepath.Join(t.TempDir(), name)}
	os.Mkdir(d.dir, 0o777)
	if err := os.WriteFile(filepath.Join(d.dir, "plan.toml"), []byte(plan), 0o666); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d sweepDesk) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = d.dir
	return cmd
}

func (d sweepDesk) run(program string, args ...string) []byte {
	d.Helper()
	var complaint bytes.Buffer
	cmd := d.command(program, args...)
	cmd.Stderr = &complaint
	out, err := cmd.Output()
	if err != nil {
		d.Fatalf("%s %q: %v\n%s", program, args, err, &complaint)
	}
	return out
}

func (d sweepDesk) decode(into any, args ...string) {
	d.Helper()
	if err := json.Unmarshal(d.run("plexus", append(args, "--json")...), into); err != nil {
		d.Fatal(err)
	}
}

func (d sweepDesk) read(names ...string) []byte {
	d.Helper()
	b, err := os.ReadFile(filepath.Join(append([]string{d.dir}, names...)...))
	if err != nil {
		d.Fatal(err)
	}
	return b
}

// recorded counts the whole lines in a folder's journals.
func (d sweepDesk) recorded(folder string) (lines int) {
	files, _ := os.ReadDir(filepath.Join(d.dir, folder, "journal"))
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".log" {
			lines += bytes.Count(d.read(folder, "journal", file.Name()), []byte("}\n"))
		}
	}
	return lines
}

func (d sweepDesk) await(what string, happened func() bool) {
	d.Helper()
	for start := time.Now(); !happened(); time.Sleep(time.Millisecond + time.Since(start)/10) {
		if time.Since(start) > 3*time.Minute {
			d.Fatalf("waited in vain for %s", what)
		}
	}
}

func (d sweepDesk) wantSameResults(got, want string) {
	d.Helper()
	for _, name := range []string{"results.csv", "summary.csv", "report.html"} {
		if !bytes.Equal(d.read(got, name), d.read(want, name)) {
			d.Errorf("%s differs between %s and %s", name, got, want)
		}
	}
}

func TestSweepSurvivesKills(t *testing.T) {
	d := newSweepDesk(t, "desk", sweepPlan)
	d.run("plexus", "sweep", "plan.toml", "-o", "whole", "-j", "1")
	for _, after := range []int{0, 1, 10, 30} {
		cmd := d.command("plexus", "sweep", "plan.toml", "-o", "killed", "-j", "2")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		d.await("some runs", func() bool { return d.recorded("killed") >= after })
		cmd.Process.Kill()
		cmd.Wait()
	}
	d.run("plexus", "sweep", "plan.toml", "-o", "killed")
	if d.wantSameResults("killed", "whole"); d.recorded("killed") != 60 {
		t.Errorf("60 runs were recorded %d times", d.recorded("killed"))
	}
}

func TestSweepRowsAreRemadeByGenerate(t *testing.T) {
	d := newSweepDesk(t, "desk", "model = 'bondswitch'\n[parameters]\nt-start = 0.1\n[grid]\nrings = [16, 36]")
	d.run("plexus", "sweep", "plan.toml", "-o", "out")
	rows, err := csv.NewReader(bytes.NewReader(d.read("out", "results.csv"))).ReadAll()
	if err != nil || len(rows) != 3 {
		t.Fatal(rows, err)
	}
	for _, row := range rows[1:] {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		var again map[string]json.RawMessage
		d.decode(&again, "generate", "--config", "out/sweep.toml", "--rings", cell("rings"), "--seed", cell("seed"))
		for _, name := range []string{"energy", "accepted", "ring_size_variance"} {
			if string(again[name]) != cell(name) {
				t.Errorf("%s is %s in the row, and %s from its seed", name, cell(name), again[name])
			}
		}
	}
}
