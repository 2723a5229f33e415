package web

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.org/plexus/netfile"
)

// editedTracing returns a tracing with one edit, which no server holds.
func editedTracing(t *testing.T) *tracing {
	c := start(t)
	_, file := framed(t)
	tr := c.open(file)
	c.tracings.remove(tr.id)
	if err := tr.do(edit{Action: "remove"}); err != nil {
		t.Fatal(err)
	}
	return tr
}

// wantBackup checks that the only backup is that of a tracing, in a private folder
// below the given one, or that there is none if the tracing is nil.
func wantBackup(t *testing.T, below string, tr *tracing) {
	t.Helper()
	paths := leftovers()
	if tr == nil {
		if entries, _ := os.ReadDir(backupPlaces()[0]); len(paths)+len(entries) > 0 {
			t.Fatalf("%v and %v are left", paths, entries)
		}
		return
	}
	if len(paths) != 1 || !strings.HasPrefix(paths[0], below) || filepath.Base(paths[0]) != tr.stem+"-corrected.json" {
		t.Fatalf("the backups are %v", paths)
	}
	if info, err := os.Stat(filepath.Dir(paths[0])); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the backup's folder is not private: %v", err)
	}
	net, _, err := netfile.Read(t.Context(), paths[0], netfile.Options{})
	if err != nil || len(net.Map.Edges) != len(tr.work.now().m.Edges) {
		t.Fatalf("the backup is not the latest network: %v", err)
	}
}

func setBackupPlaces(t *testing.T, home, temporary string) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
}

func TestBackupsFollowTheEdits(t *testing.T) {
	tr, home, notes := editedTracing(t), t.TempDir(), 0
	setBackupPlaces(t, home, t.TempDir())
	b := backups{map[*tracing]*backup{}, func(string) { notes++ }}
	for _, step := range []struct {
		action string
		want   *tracing
	}{{"remove", tr}, {"remove", tr}, {"undo", tr}, {"saved", nil}, {"remove", tr}} {
		if err := tr.do(edit{Action: step.action}); err != nil {
			t.Fatal(err)
		}
		b.update(t.Context(), []*tracing{tr})
		wantBackup(t, home, step.want)
	}
	b.update(t.Context(), nil)
	if wantBackup(t, home, nil); notes != 2 {
		t.Errorf("two backups were begun, with %d notes", notes)
	}
}

func TestTheNextServerNamesABackup(t *testing.T) {
	tr := editedTracing(t)
	tr.stem = strings.Repeat("細", 80)
	b := backups{map[*tracing]*backup{}, func(string) {}}
	b.update(t.Context(), []*tracing{tr})
	ended, end := context.WithCancel(t.Context())
	end()
	said := ""
	new(Server).backUp(ended, func(note string) { said += note })
	if _, err := os.Stat(b.of[tr].path); err != nil || !strings.Contains(said, b.of[tr].path) {
		t.Errorf("the server said %q: %v", said, err)
	}
}

func TestBackupsWithoutTheirUsualPlace(t *testing.T) {
	tr, temporary, working := editedTracing(t), t.TempDir(), t.TempDir()
	blocked := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(blocked, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	t.Chdir(working)
	setBackupPlaces(t, blocked, temporary)
	b := backups{map[*tracing]*backup{}, func(string) {}}
	b.update(t.Context(), []*tracing{tr})
	wantBackup(t, temporary, tr)

	b.of[tr].remove()
	setBackupPlaces(t, blocked, blocked)
	tr.do(edit{Action: "remove"})
	b.update(t.Context(), []*tracing{tr})
	if state, err := tr.state(t.Context(), tr.work); err != nil || !strings.Contains(state.Warning, "Save the network") {
		t.Errorf("the page is not warned: %v", err)
	}
	if entries, _ := os.ReadDir(working); len(entries) > 0 {
		t.Errorf("the working folder holds %v", entries)
	}
}
