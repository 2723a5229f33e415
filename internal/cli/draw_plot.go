package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/figure"
	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/network"
)

// plotData is what the files give to the plots.
type plotData struct {
	samples []plots.Sample
	sites   []plots.Site
	colors  []string // the names that --color could have had
}

// statistics reads every file once, and makes each plot that was asked for.
func (d *drawing) statistics(ctx context.Context) (panels []*figure.Figure, err error) {
	var data plotData
	for i, path := range d.paths {
		if err := d.carryOn(ctx, d.collect(ctx, path, d.labels[i], &data)); err != nil {
			return nil, err
		}
	}
	if data.samples == nil && data.sites == nil {
		return nil, nil
	}
	if len(d.paths) == 1 && !d.cmd.Flags().Changed("label") && data.samples != nil {
		data.samples[0].Name = ""
	}
	for _, name := range d.plots {
		plot, err := d.plot(name, data)
		if err != nil {
			return nil, err
		}
		panels = append(panels, plot.Figure())
	}
	return panels, nil
}

func (d *drawing) plot(name string, data plotData) (figure.Plot, error) {
	if kind, err := plots.FindKind(name); err == nil {
		return kind.Plot(data.samples)
	}
	if d.color != "" && !slices.ContainsFunc(data.sites, func(s plots.Site) bool { return s.Value != "" }) {
		names := slices.Compact(slices.Sorted(slices.Values(data.colors)))
		if slices.ContainsFunc(names, func(name string) bool { return sameName(name, d.color) }) {
			return figure.Plot{}, usagef("--color: no network has a value for %s", d.color)
		}
		return figure.Plot{}, usagef("--color: %w", text.Unknown("column, parameter or statistic", d.color, names))
	}
	return plots.Landscape(data.sites, plots.LandscapeOptions{Color: d.color, Published: report.Table1()})
}

// sameName compares names as users type them: k-bond, k_bond and K-Bond are one.
func sameName(a, b string) bool {
	plain := strings.NewReplacer("-", "_", " ", "_")
	return strings.EqualFold(plain.Replace(strings.TrimSpace(a)), plain.Replace(strings.TrimSpace(b)))
}

// collect adds what one file gives to the plots.
func (d *drawing) collect(ctx context.Context, path, label string, data *plotData) error {
	landscape := slices.Contains(d.plots, landscapePlot)
	if results, ok := findResults(path); ok {
		if !landscape || len(d.plots) > 1 {
			return onlyLandscape(path)
		}
		return d.collectResults(ctx, results, label, data)
	}
	net, _, err := d.app.read(ctx, path, d.input)
	if err != nil {
		return err
	}
	sample, err := d.measure(ctx, net, label)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	data.samples = append(data.samples, sample)
	if landscape {
		site := sample.Site()
		values := colorValues(net, sample)
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if data.colors = append(data.colors, name); sameName(name, d.color) {
				site.Value = values[name]
			}
		}
		data.sites = append(data.sites, site)
	}
	return nil
}

// measure computes what the plots need, and refuses a network that one of them cannot show.
func (d *drawing) measure(ctx context.Context, net *network.Network, label string) (plots.Sample, error) {
	var kinds []plots.Kind
	for _, name := range d.plots {
		kind, err := plots.FindKind(name)
		if err != nil {
			kind = plots.Kind{Name: landscapePlot, Needs: []string{plots.LandscapeY, plots.LandscapeX}}
		}
		kinds = append(kinds, kind)
	}
	bar := d.app.startProgress(label)
	defer bar.finish()
	options := d.options
	options.Progress = bar.set
	for _, kind := range kinds {
		options.Only = append(options.Only, kind.Needs...)
	}
	for _, s := range measure.Statistics() {
		if s.Shape == measure.Scalar && sameName(s.Name, d.color) {
			options.Only = append(options.Only, s.Name)
		}
	}
	result, err := measure.Compute(ctx, net, options)
	for i := 0; err == nil && i < len(kinds); i++ {
		err = kinds[i].Check(result)
	}
	return plots.Sample{Name: label, Result: result}, err
}

// colorValues returns what a network could be coloured by. Statistics that were
// not computed are there with no value.
func colorValues(net *network.Network, sample plots.Sample) map[string]string {
	values := map[string]string{"file": sample.Name}
	if origin := net.Origin; origin != nil {
		var parameters map[string]json.RawMessage
		json.Unmarshal(origin.Parameters, &parameters) // anything but an object gives none
		for name, value := range parameters {
			values[name] = strings.Trim(string(value), `"`)
		}
		values["model"], values["seed"] = origin.Model, strconv.FormatUint(origin.Seed, 10)
	}
	for _, s := range measure.Statistics() {
		if v, ok := sample.Result.Get(s.Name); ok && s.Shape == measure.Scalar && v.Defined() {
			values[s.Name] = text.Exact(v.Number)
		} else if _, taken := values[s.Name]; !taken && s.Shape == measure.Scalar {
			values[s.Name] = ""
		}
	}
	return values
}
