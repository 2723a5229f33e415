package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.org/plexus/figure"
	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/table"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

// checkOutputs refuses, before any work is done, an output that cannot be
// written, is named twice, or is also an input. It skips empty paths.
func checkOutputs(outputs, inputs []string) error {
	read, written := fileSet{}, fileSet{}
	for _, path := range withSiblings(inputs) {
		read.add(path)
	}
	for _, path := range withSiblings(outputs) {
		if path == "" {
			continue
		}
		if !written.add(path) {
			return usagef("%s is named as an output twice", path)
		}
		if !read.add(path) {
			return usagef("%s is also an input, and would be overwritten; choose another name", path)
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// withSiblings adds the other files of each NetMC structure.
func withSiblings(paths []string) []string {
	var files []string
	for _, path := range paths {
		files = append(files, netfile.Files(path)...)
	}
	return files
}

// A fileSet tells files apart however their paths are spelt. It holds an existing
// file under its size and time, and for a missing one its folder under its name.
type fileSet map[string][]os.FileInfo

// add reports whether path was new to the set.
func (s fileSet) add(path string) bool {
	key := filepath.Base(path)
	info, err := os.Stat(path)
	if err == nil {
		key = fmt.Sprint("/", info.Size(), info.ModTime().UnixNano())
	} else if info, err = os.Stat(filepath.Dir(path)); err != nil {
		return true
	}
	if slices.ContainsFunc(s[key], func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
		return false
	}
	s[key] = append(s[key], info)
	return true
}

func sameFile(a, b string) bool {
	s := fileSet{}
	s.add(a)
	return !s.add(b)
}

// hasExtension reports whether path ends in one of the extensions, in any letter case.
func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

// checkExtensions refuses a path that ends in none of the extensions. It skips empty paths.
func checkExtensions(paths []string, extensions ...string) error {
	for _, path := range paths {
		if path != "" && !hasExtension(path, extensions...) {
			return usagef("cannot tell the format of %s; end its name in one of %s", path, strings.Join(extensions, " "))
		}
	}
	return nil
}

// checkNetworkFormats refuses a path that [app.saveNetwork] has no format for.
func checkNetworkFormats(paths []string) error {
	return checkExtensions(slices.DeleteFunc(slices.Clone(paths), netfile.Writes), slices.Concat(netfile.Extensions(), figure.Extensions())...)
}

// saveNetwork writes a network to each path, as a file or a picture. One that
// fails does not cost the others.
func (a *app) saveNetwork(ctx context.Context, net *network.Network, paths []string) error {
	draw := sync.OnceValues(func() (*figure.Figure, error) {
		bar := a.startProgress("layout")
		defer bar.finish()
		return figure.Network(ctx, net, figure.Options{Workers: a.workers, Progress: bar.set})
	})
	var failures []error
	for _, path := range paths {
		if netfile.Writes(path) {
			notes, err := netfile.Write(ctx, path, net)
			a.notes(notes)
			failures = append(failures, err)
			continue
		}
		picture, err := draw()
		if err == nil {
			err = picture.Save(ctx, path)
		}
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

// print writes entries on standard output, as a table or as lines of JSON.
func (a *app) print(entries ...table.Entry) error {
	if !a.json {
		return table.Readable(entries).WriteText(a.stdout)
	}
	for _, e := range entries {
		if err := json.NewEncoder(a.stdout).Encode(e); err != nil {
			return err
		}
	}
	return nil
}
