package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/text"
	"example.org/plexus/planar"
)

const (
	mostLabelled = 25 // rows of a table that are named on the landscape
	mostResults  = 5_000_000
)

// findResults returns the table of results that path names: a sweep's folder, or
// a file with a column for one of the landscape's statistics.
func findResults(path string) (string, bool) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return filepath.Join(path, "results.csv"), true
	}
	if err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	f, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer f.Close()
	_, err = openResults(f)
	return path, err == nil
}

func onlyLandscape(path string) error {
	return fmt.Errorf("%s is a folder or a table of results, which only --plot landscape can show; name a network file instead", path)
}

// A resultsTable is a table with a row for each network.
type resultsTable struct{ *text.Table }

func openResults(r io.Reader) (*resultsTable, error) {
	t := text.FindTable(r, func(header []string) bool {
		return slices.ContainsFunc(header, func(h string) bool { return sameName(h, plots.LandscapeX) || sameName(h, plots.LandscapeY) })
	})
	if t == nil {
		return nil, fmt.Errorf("there are no columns %s and %s; measure both", plots.LandscapeX, plots.LandscapeY)
	}
	return &resultsTable{t}, nil
}

// column returns the place of the named column, or −1.
func (t *resultsTable) column(name string) int {
	return slices.IndexFunc(t.Header, func(h string) bool { return name != "" && sameName(h, name) })
}

func cellAt(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return text.Uncell(strings.TrimSpace(row[column]))
}

// number returns a cell's number, with a decimal point or comma, or NaN if the cell is empty.
func (t *resultsTable) number(row []string, column int) (float64, error) {
	cell := cellAt(row, column)
	if slices.Contains([]string{"", "na", "n/a", "#n/a", "null"}, strings.ToLower(cell)) {
		return math.NaN(), nil
	}
	x, err := strconv.ParseFloat(strings.Replace(strings.Replace(cell, ",", ".", 1), "−", "-", 1), 64)
	if err != nil {
		return 0, fmt.Errorf("%s is %q, which is not a number", t.Header[column], cell)
	}
	return x, nil
}

// sites reads a site from each row that is not blank. If there is no column for the view, it is the one given.
func (t *resultsTable) sites(ctx context.Context, color string, view planar.View) (sites []plots.Site, err error) {
	var columns []int
	for _, name := range []string{plots.LandscapeX, plots.LandscapeY} {
		if t.column(name) < 0 {
			return nil, fmt.Errorf("there is no column %s, which the landscape needs; measure it too", name)
		}
		columns = append(columns, t.column(name), t.column(name+"_low"), t.column(name+"_high"))
	}
	viewColumn, colorColumn, nameColumn := t.column("view"), t.column(color), max(t.column("file"), t.column("image"))
	if viewColumn < 0 && view == "" {
		return nil, errors.New("there is no column view; say with --view how the networks were measured")
	}
	for {
		row, err := t.Read()
		switch {
		case err == io.EOF:
			return sites, nil
		case err != nil || ctx.Err() != nil:
			return nil, errors.Join(err, ctx.Err())
		case len(sites) == mostResults:
			return nil, fmt.Errorf("the table has over %d rows, the limit for a landscape", mostResults)
		case !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }):
			continue
		}
		var x [6]float64
		for i := 0; err == nil && i < len(x); i++ {
			x[i], err = t.number(row, columns[i])
		}
		site := plots.Site{
			Label: strings.Clone(cellAt(row, nameColumn)), Value: strings.Clone(cellAt(row, colorColumn)), View: view,
			DegreeVariance: plots.Estimate{Value: x[0], Low: x[1], High: x[2]}, RingAssortativity: plots.Estimate{Value: x[3], Low: x[4], High: x[5]},
		}
		if value, err := t.number(row, colorColumn); err == nil && t.Comma != ',' && !math.IsNaN(value) {
			site.Value = text.Exact(value)
		}
		if cell := cellAt(row, viewColumn); err == nil && site.Placed() && (cell != "" || view == "") {
			if site.View, err = planar.ParseView(strings.ToLower(cell)); cell == "" {
				err = errors.New("the row names no view; fill it in, or say with --view how the network was measured")
			}
		}
		if err == nil && view != "" && site.View != view {
			err = fmt.Errorf("the row is in the %s view, and --view cannot change a table; measure the networks again with --view %s", site.View, view)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", t.Line(), err)
		}
		sites = append(sites, site)
	}
}

// collectResults adds the rows of a table to the landscape.
func (d *drawing) collectResults(ctx context.Context, path, label string, data *plotData) error {
	f, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s has no %s; name the folder of a finished sweep", filepath.Dir(path), filepath.Base(path))
	} else if err != nil {
		return err
	}
	defer f.Close()
	var all []plots.Site
	t, err := openResults(f)
	if err == nil {
		all, err = t.sites(ctx, d.color, d.options.View)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	rows := len(all)
	sites := slices.DeleteFunc(all, func(s plots.Site) bool { return !s.Placed() })
	if len(sites) == 0 {
		return fmt.Errorf("%s: no row has both a %s and a %s", path, plots.LandscapeX, plots.LandscapeY)
	}
	if len(sites) < rows {
		d.app.say("note: %s: %d of %d rows are left out, for want of a %s or a %s", path, rows-len(sites), rows, plots.LandscapeX, plots.LandscapeY)
	}
	var files []string
	for i := range sites {
		files = append(files, sites[i].Label)
		sites[i].Group, sites[i].Label = label, ""
	}
	if len(sites) <= mostLabelled {
		for i, name := range report.ShortNames(files) {
			sites[i].Label = name
		}
	}
	data.sites, data.colors = append(data.sites, sites...), append(data.colors, t.Header...)
	return nil
}
