package web

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

// backups are the copies on disk of edits that are not saved, which outlast a
// server that is killed. One goroutine keeps them.
type backups struct {
	of  map[*tracing]*backup
	say func(note string)
}

type backup struct {
	path  string // in a private folder of its own; empty until one is written
	draft *draft // the last that was tried
	fault error  // of that try
}

const backupPrefix = "plexus-unsaved-"

// backupPlaces lists the folders that may hold backups, the best first: the user's
// cache outlasts a restart of the machine, and the temporary files may not.
func backupPlaces() []string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return []string{os.TempDir()}
	}
	return []string{filepath.Join(cache, "plexus"), os.TempDir()}
}

// leftovers returns the backups that are on disk. Those of other users cannot be listed.
func leftovers() (paths []string) {
	for _, place := range backupPlaces() {
		names, _ := fs.Glob(os.DirFS(place), backupPrefix+"*/*.json") // the pattern is valid
		for _, name := range names {
			paths = append(paths, filepath.Join(place, name))
		}
	}
	return paths
}

// backUp names the backups of other servers. Then it keeps its own up to date, each
// second and once more when ctx ends.
func (s *Server) backUp(ctx context.Context, say func(note string)) {
	for _, path := range leftovers() {
		say("another plexus serve kept edits that are not saved in " + path + "; open that file under Trace, or delete its folder")
	}
	b := backups{map[*tracing]*backup{}, say}
	for ended := false; !ended; {
		pause(ctx, time.Second)
		ended = ctx.Err() != nil
		b.update(context.WithoutCancel(ctx), s.tracings.all())
	}
	for _, t := range s.tracings.all() {
		switch kept := b.of[t]; {
		case kept == nil:
		case kept.fault != nil:
			say(fmt.Sprintf("the latest edits to %s are lost: %v", t.name, kept.fault))
		default:
			say(fmt.Sprintf("the edits to %s were not saved, so they are in %s", t.name, kept.path))
		}
	}
}

// update writes each open tracing that has new edits, and removes the backups of those that were saved or closed.
func (b backups) update(ctx context.Context, open []*tracing) {
	for t, kept := range b.of {
		if !slices.Contains(open, t) || !t.snapshot().unsaved() {
			kept.remove()
			delete(b.of, t)
		}
	}
	for _, t := range open {
		w := t.snapshot()
		if !w.unsaved() {
			continue
		}
		if b.of[t] == nil {
			b.of[t] = new(backup)
		}
		kept := b.of[t]
		if kept.draft == w.now() && kept.fault == nil {
			continue
		}
		before := kept.path
		kept.draft, kept.fault = w.now(), kept.write(ctx, t.stem, network.FromMap(w.now().m))
		if kept.path != before {
			b.say(fmt.Sprintf("until they are saved, the edits to %s are kept in %s", t.name, kept.path))
		}
		t.mu.Lock()
		t.work.backupFault = kept.fault
		t.mu.Unlock()
	}
}

// write replaces the backup. If it has no place yet, or its place fails, it looks for a new one.
func (b *backup) write(ctx context.Context, stem string, net *network.Network) (err error) {
	if b.path != "" {
		if _, err = netfile.Write(ctx, b.path, net); err == nil {
			return nil
		}
	}
	for _, place := range backupPlaces() {
		var folder string
		if err = os.MkdirAll(place, 0o700); err == nil {
			folder, err = os.MkdirTemp(place, backupPrefix) // only its owner can enter it
		}
		if err != nil {
			continue
		}
		path := filepath.Join(folder, corrected(fmt.Sprintf("%.50s", stem))+".json") // a longer name might not fit
		if _, err = netfile.Write(ctx, path, net); err == nil {
			b.remove()
			b.path = path
			return nil
		}
		os.Remove(folder)
	}
	return err
}

func (b *backup) remove() {
	if b.path != "" {
		os.RemoveAll(filepath.Dir(b.path))
	}
}
