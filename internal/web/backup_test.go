package web

import (
	"os"
	"path/filepath"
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

// wantBackup checks that a folder holds just the backup of a tracing, or nothing if that is nil.
func wantBackup(t *testing.T, folder string, tr *tracing) {
	t.Helper()
	entries, _ := os.ReadDir(folder)
	if tr == nil && len(entries) == 0 {
		return
	}
	if tr == nil || len(entries) != 1 {
		t.Fatalf("the folder holds %v", entries)
	}
	net, _, err := netfile.Read(t.Context(), filepath.Join(folder, entries[0].Name(), "corrected.json"), netfile.Options{})
	if err != nil || len(net.Map.Edges) != len(tr.work.now().m.Edges) {
		t.Fatalf("the backup is not the latest network: %v", err)
	}
}

func setTemporaryFolder(t *testing.T, folder string) {
	t.Setenv("TMPDIR", folder)
	t.Setenv("TMP", folder)
}

func TestBackupsFollowTheEdits(t *testing.T) {
	tr, folder, notes := editedTracing(t), t.TempDir(), 0
	setTemporaryFolder(t, folder)
	b := backups{map[*tracing]*backup{}, func(string) { notes++ }}
	for _, step := range []struct {
		action string
		want   *tracing
	}{{"remove", tr}, {"remove", tr}, {"undo", tr}, {"saved", nil}, {"remove", tr}} {
		if err := tr.do(edit{Action: step.action}); err != nil {
			t.Fatal(err)
		}
		b.update(t.Context(), []*tracing{tr})
		wantBackup(t, folder, step.want)
	}
	b.update(t.Context(), nil)
	if wantBackup(t, folder, nil); notes != 2 {
		t.Errorf("two backups were begun, with %d notes", notes)
	}
}

func TestBackupsWithoutATemporaryFolder(t *testing.T) {
	tr, working := editedTracing(t), t.TempDir()
	setTemporaryFolder(t, filepath.Join(working, "missing"))
	t.Chdir(working)
	b := backups{map[*tracing]*backup{}, func(string) {}}
	b.update(t.Context(), []*tracing{tr})
	wantBackup(t, working, tr)

	if err := os.RemoveAll(working); err != nil {
		t.Skip("this system keeps a working folder from being removed")
	}
	tr.do(edit{Action: "remove"})
	b.update(t.Context(), []*tracing{tr})
	if tr.work.backupFault == nil {
		t.Fatal("a backup with nowhere to go did not fail")
	}
	if state, err := tr.state(t.Context(), tr.work); err != nil || !strings.Contains(state.Warning, "Save the network") {
		t.Errorf("the page is not warned: %v", err)
	}
}
