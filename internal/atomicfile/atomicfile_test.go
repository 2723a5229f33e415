package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func writing(s string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		io.WriteString(w, s)
		return err
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.txt")
	if err := Write(path, writing("old", nil)); err != nil {
		t.Fatal(err)
	}
	full := errors.New("no space left")
	if err := Write(path, writing(strings.Repeat("new", 1e6), full)); !errors.Is(err, full) {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); string(got) != "old" || len(files) != 1 {
		t.Errorf("the file holds %d bytes, among %d files", len(got), len(files))
	}
}

func TestFollowsLinksAndKeepsPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its permissions are those of Unix")
	}
	target, link := filepath.Join(t.TempDir(), "private"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	before, _ := os.Stat(target)
	if err := Write(link, writing("new", nil)); err != nil {
		t.Fatal(err)
	}
	if after, _ := os.Stat(target); after.Size() != 3 || after.Mode() != before.Mode() {
		t.Errorf("size %d, mode %v", after.Size(), after.Mode())
	}
}

func TestCheck(t *testing.T) {
	dir := t.TempDir()
	readOnly := filepath.Join(dir, "kept")
	os.WriteFile(readOnly, nil, 0o444)
	for path, want := range map[string]string{dir: "folder", filepath.Join(dir, "no", "a"): "there is no folder", readOnly: "read-only"} {
		if err := Check(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	err := Check(filepath.Join(dir, "new"))
	if files, _ := os.ReadDir(dir); err != nil || len(files) != 1 {
		t.Errorf("%v, with %d files", err, len(files))
	}
}

func TestASetThatIsPartlyReplacedLacksItsFirstFile(t *testing.T) {
	dir := t.TempDir()
	paths := []string{filepath.Join(dir, "first"), filepath.Join(dir, "second"), filepath.Join(dir, "third")}
	if err := WriteSet(paths, func(int, io.Writer) error { return nil }); err != nil {
		t.Fatal(err)
	}
	err := WriteSet(paths, func(i int, _ io.Writer) error {
		if i < 2 {
			return nil
		}
		return errors.Join(os.Remove(paths[1]), os.Mkdir(paths[1], 0o777)) // so that its rename fails
	})
	if _, missing := os.Stat(paths[0]); err == nil || missing == nil {
		t.Errorf("got %v, and for the first file %v", err, missing)
	}
}
