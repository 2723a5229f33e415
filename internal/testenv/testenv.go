// Package testenv gives tests what lies outside the module. A test that lacks
// something is skipped, unless PLEXUS_TEST_ALL is set, as .ci/run does: then it fails.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func all() bool { return os.Getenv("PLEXUS_TEST_ALL") != "" }

// Lacks skips or fails a test that cannot run without what is named.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if all() {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}

// Thorough skips a slow test unless PLEXUS_TEST_ALL is set.
func Thorough(t testing.TB) {
	t.Helper()
	if !all() {
		t.Skip("slow; set PLEXUS_TEST_ALL=1 to run it")
	}
}

// Root returns the module's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Shared returns a path in the folder of third-party data, ../shared, such as
// Shared(t, "data/biology").
func Shared(t testing.TB, path string) string {
	t.Helper()
	full := filepath.Join(Root(), "..", "shared", filepath.FromSlash(path))
	if _, err := os.Stat(full); err != nil {
		Lacks(t, "../shared/"+path)
	}
	return full
}

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Lacks(t, name)
	}
	return path
}

// Python returns the interpreter that PLEXUS_TEST_PYTHON names, which must have
// igraph, networkx, numpy, scipy and scikit-image.
func Python(t testing.TB) string {
	t.Helper()
	path := os.Getenv("PLEXUS_TEST_PYTHON")
	if path == "" {
		Lacks(t, "PLEXUS_TEST_PYTHON, a Python with igraph and networkx")
	}
	return path
}

// Must returns value, and panics on an error. It is for a test's own inputs.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
