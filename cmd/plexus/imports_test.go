package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/internal/testenv"
)

// layers are the rows of docs/architecture.md. A package imports only from the rows above it.
var layers = []string{
	"internal/text internal/atomicfile internal/parallel internal/memory internal/palette internal/testenv",
	"graph planar",
	"network internal/layout",
	"measure netfile imagefile model",
	"model/internal/pace internal/param",
	"model/bondswitch model/structured model/classic checkpoint trace figure internal/table",
	"model/catalog internal/plots",
	"config",
	"sweep",
	"fit internal/reproduce",
	"internal/report internal/slurm",
	"internal/web",
	"internal/cli",
	"cmd/plexus bench",
}

func TestImportsRunOneWay(t *testing.T) {
	row := func(dir string) int {
		return slices.IndexFunc(layers, func(l string) bool { return slices.Contains(strings.Fields(l), dir) })
	}
	root := testenv.Root()
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || !d.IsDir() {
			return err
		}
		if name := d.Name(); name == ".git" || name == "testdata" || name == "node_modules" || name == "asm" {
			return filepath.SkipDir
		}
		pkg, _ := build.ImportDir(path, 0)
		if len(pkg.GoFiles) == 0 {
			return nil
		}
		dir, _ := filepath.Rel(root, path)
		dir = filepath.ToSlash(dir)
		if row(dir) < 0 {
			t.Errorf("%s is in no layer", dir)
		}
		for _, imported := range pkg.Imports {
			if other, ours := strings.CutPrefix(imported, "example.org/plexus/"); ours && row(other) >= row(dir) {
				t.Errorf("%s imports %s, which is not above it", dir, other)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
