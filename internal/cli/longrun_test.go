//go:build unix

package cli

import (
	"bytes"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestKilledRunResumesToTheSameBytes(t *testing.T) {
	folder := t.TempDir()
	command := func(name string, extra ...string) *exec.Cmd {
		cmd := exec.Command("plexus", append([]string{"generate", "bondswitch", "--rings", "196", "--seed", "1",
			"-o", name + ".json", "--history", name + ".csv"}, extra...)...)
		cmd.Dir = folder
		return cmd
	}
	if out, err := command("whole").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, stop := range []struct {
		signal   syscall.Signal
		snapshot string // sent once this exists
		status   int
	}{{syscall.SIGINT, "stage-001.json", 130}, {syscall.SIGKILL, "stage-004.json", -1}, {syscall.SIGHUP, "stage-007.json", 129}, {syscall.SIGTERM, "stage-010.json", 143}} {
		if signal.Ignored(stop.signal) { // as under nohup
			continue
		}
		cmd := command("parts", "--checkpoint", "run.ckpt", "--snapshots", ".")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
			if _, err := os.Stat(filepath.Join(folder, stop.snapshot)); err == nil {
				break
			}
		}
		cmd.Process.Signal(stop.signal)
		if cmd.Wait(); cmd.ProcessState.ExitCode() != stop.status {
			t.Fatalf("after %v: %v", stop.signal, cmd.ProcessState)
		}
	}
	if out, err := command("parts", "--checkpoint", "run.ckpt").CombinedOutput(); err != nil || !bytes.Contains(out, []byte("resuming")) {
		t.Fatalf("%v: %s", err, out)
	}
	for _, extension := range []string{".json", ".csv"} {
		whole, _ := os.ReadFile(filepath.Join(folder, "whole"+extension))
		parts, _ := os.ReadFile(filepath.Join(folder, "parts"+extension))
		if len(whole) == 0 || !bytes.Equal(whole, parts) {
			t.Errorf("the %s files differ", extension)
		}
	}
}

func TestAClosedPipeCostsNoFile(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r.Close()
	defer w.Close()
	cmd := exec.Command("plexus", "generate", "bondswitch", "--rings", "37", "-o", "n.json") // with a note before the file
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), w, w
	if cmd.Run(); cmd.ProcessState.ExitCode() != 141 {
		t.Errorf("ended with %v", cmd.ProcessState)
	}
	if _, err := os.Stat(filepath.Join(cmd.Dir, "n.json")); err != nil {
		t.Error(err)
	}
}
