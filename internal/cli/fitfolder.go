package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/plexus/fit"
	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/report"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

// The files of a fit's folder, besides each model's config and [fit.TargetFile].
const (
	fitRecord  = "fit.json"
	fitReport  = "report.html"
	bestConfig = "best.toml"
	fitFormat  = 1
)

// A fitListing starts a fit's record. The files in it are the only ones that another fit may replace.
type fitListing struct {
	Format int      `json:"format"`
	Files  []string `json:"files"`
}

// A fitFolder is where a fit writes.
type fitFolder struct {
	dir     string
	earlier []string // the files of the fit that was there
}

func configName(model string) string { return model + ".toml" }

// fitFiles names all that a fit of some models may write.
func fitFiles(models []model.Model) []string {
	names := []string{fitRecord, fitReport, bestConfig, fit.TargetFile}
	for _, m := range models {
		names = append(names, configName(m.Info().Name))
	}
	return names
}

// openFitFolder makes the folder and checks that the fit can write to it. It returns nil if there is none to write.
func openFitFolder(dir string, models []model.Model, inputs []string) (*fitFolder, error) {
	if dir == "" {
		return nil, nil
	}
	f := &fitFolder{dir: dir}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", dir, errors.Unwrap(err))
	}
	var stored fitListing
	if record, err := os.ReadFile(f.path(fitRecord)); err != nil || json.Unmarshal(record, &stored) != nil || stored.Format < 1 {
		stored.Files = nil
	} else if stored.Format > fitFormat {
		return nil, fmt.Errorf("%s has format %d, and this plexus knows only %d; update plexus, or choose another folder", f.path(fitRecord), stored.Format, fitFormat)
	}
	var paths []string
	wanted := fitFiles(models)
	for _, name := range fitFiles(catalog.Models()) {
		_, absent := os.Lstat(f.path(name))
		switch {
		case absent == nil && slices.Contains(stored.Files, name):
			f.earlier = append(f.earlier, name)
		case !slices.Contains(wanted, name):
			continue
		case absent == nil:
			return nil, usagef("%s was not written by a fit, and would be overwritten; move it, or choose another folder", f.path(name))
		}
		paths = append(paths, f.path(name))
	}
	return f, checkOutputs(paths, inputs)
}

func (f *fitFolder) path(name string) string { return filepath.Join(f.dir, name) }

// A product is a file that is yet to be written.
type product struct {
	name  string
	write func(io.Writer) error
}

// saveProducts writes files in dir as one set; see [atomicfile.WriteSet].
func saveProducts(dir string, products []product) error {
	var paths []string
	for _, p := range products {
		paths = append(paths, filepath.Join(dir, p.name))
	}
	return atomicfile.WriteSet(paths, func(i int, w io.Writer) error { return products[i].write(w) })
}

// products returns a fit's files: the report, the best config, the others, and last the record, which also lists kept.
func (f *fitting) products(ctx context.Context, r *fit.Result, kept ...string) []product {
	config := func(name string, m *fit.ModelFit) product {
		return product{name, func(w io.Writer) error {
			_, err := fmt.Fprintf(w, "# Found by plexus fit for %q with seed %d. Verdict: %s.\n%s", r.Name, r.Seed, m.Verdict, m.Config().TOML())
			return err
		}}
	}
	products := []product{{fitReport, func(w io.Writer) error {
		doc, err := report.Fit(ctx, r, f.picture, f.app.commandLine(f.seed))
		if err != nil {
			return err
		}
		return doc.Write(ctx, w)
	}}, config(bestConfig, r.Models[0])}
	needsTarget := false
	for _, m := range r.Models {
		if m.Instance != nil {
			_, hasSource := m.Instance.From()
			products, needsTarget = append(products, config(configName(m.Model), m)), needsTarget || hasSource
		}
	}
	if needsTarget {
		products = append(products, product{fit.TargetFile, func(w io.Writer) error {
			_, err := netfile.WriteTo(ctx, w, fit.TargetFile, &network.Network{Graph: r.Seen.Graph, Names: r.Seen.Names})
			return err
		}})
	}
	listing := fitListing{fitFormat, append([]string{fitRecord}, kept...)}
	for _, p := range products {
		listing.Files = append(listing.Files, p.name)
	}
	return append(products, product{fitRecord, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(struct {
			fitListing
			*fit.Result
		}{listing, r})
	}})
}

// save replaces the earlier fit in the folder, but for the configs of models that this
// one did not try. If it is cut short, the folder has that fit whole or no best config.
// The report comes last and apart, so that a disk with no room for it still gets the configs.
func (f *fitting) save(ctx context.Context, folder *fitFolder, r *fit.Result) error {
	if folder == nil {
		return nil
	}
	kept := folder.earlier
	for _, p := range f.products(ctx, r) {
		kept = slices.DeleteFunc(kept, func(name string) bool { return name == p.name })
	}
	products := f.products(ctx, r, kept...)
	if err := saveProducts(folder.dir, products[1:]); err != nil {
		return err
	}
	if len(kept) > 0 {
		f.app.say("note: %s still holds files of an earlier fit: %s", folder.dir, strings.Join(kept, ", "))
	}
	if err := os.Remove(folder.path(fitReport)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return saveProducts(folder.dir, products[:1])
}
