package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.org/plexus/config"
	"example.org/plexus/internal/reproduce"
)

func TestReproductionReplacesOnlyItsOwnFiles(t *testing.T) {
	paper, err := reproduce.Find("frisco")
	if err != nil {
		t.Fatal(err)
	}
	a, dir := &app{stdout: io.Discard, stderr: io.Discard, workers: 1}, t.TempDir()
	run := func() error {
		return a.reproduce(t.Context(), paper, dir, reproduce.Options{Seed: 1, Adjust: func(c *config.Config) { c.Replicates = 2 }})
	}
	for _, name := range []string{"report.html", claimsFile, "growth.png"} {
		path := filepath.Join(dir, name)
		os.WriteFile(path, []byte("precious"), 0o666)
		if err := run(); err == nil || !strings.Contains(err.Error(), "would be overwritten") {
			t.Errorf("with another's %s: %v", name, err)
		}
		if kept, _ := os.ReadFile(path); string(kept) != "precious" {
			t.Errorf("%s was overwritten", name)
		}
		os.Remove(path)
	}
	for range 2 {
		if err := run(); err != nil {
			t.Error(err)
		}
	}
}
