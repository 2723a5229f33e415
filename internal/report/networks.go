package report

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/figure"
	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/text"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/model/catalog"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// A report shows pictures of its first MostPictured networks, if they have at
// most mostParts nodes and edges. More would make it slow to open.
const (
	MostPictured = 12
	mostParts    = 150_000
)

// A Subject is a network and what was measured on it.
type Subject struct {
	table.Entry
	// Network is drawn, if it is set and small enough.
	Network *network.Network
	// Picture, if set, is shown instead, such as the network over its image.
	Picture *figure.Figure
}

// Drawable reports whether a network is small enough for a picture in a report.
func Drawable(net *network.Network) bool {
	return net != nil && net.Graph.Nodes()+net.Graph.Edges() <= mostParts
}

// Networks returns the report on some measured networks: their pictures, their
// statistics, and each standard plot for which the statistics were computed.
func Networks(ctx context.Context, subjects []Subject, command string) (*Document, error) {
	entries := make([]table.Entry, len(subjects))
	titles := make([]string, len(subjects))
	for i, s := range subjects {
		titles[i] = s.Title
	}
	var samples []plots.Sample
	for i, name := range ShortNames(titles) {
		entries[i] = subjects[i].Entry
		entries[i].Title = name
		if entries[i].Result != nil {
			samples = append(samples, plots.Sample{Name: name, Result: entries[i].Result, Intervals: entries[i].Intervals})
		}
	}
	d := &Document{Title: fmt.Sprintf("%d networks compared", len(subjects)), Lead: lead(samples), Command: command}
	heading := "The networks"
	if len(subjects) == 1 {
		d.Title, heading = entries[0].Title, "The network"
	}
	pictures, err := gallery(ctx, subjects, entries)
	if err != nil {
		return nil, err
	}
	d.Add(heading, pictures...)
	d.Add("Plots", plotBlocks(samples)...)
	d.Add("Statistics", statistics(entries)...)
	d.Add("Against rewired copies", nullTests(entries)...)
	for i, s := range subjects {
		if s.Result != nil && s.Result.View != "" {
			d.Cite = append(d.Cite, bondswitch.Model.Info().Cite)
		}
		if s.Network != nil && s.Network.Origin != nil {
			d.addOrigin(entries[i].Title, s.Network.Origin)
		}
	}
	return d, nil
}

// ShortNames shortens paths for a legend, by dropping the leading folders that are
// not needed to tell them apart.
func ShortNames(paths []string) []string {
	distinct := func(names []string) int { return len(slices.Compact(slices.Sorted(slices.Values(names)))) }
	names := make([]string, len(paths))
	for keep := 1; keep < 50; keep++ {
		for i, path := range paths {
			parts := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
			names[i] = strings.Join(parts[max(0, len(parts)-keep):], "/")
		}
		if distinct(names) == distinct(paths) {
			return names
		}
	}
	return paths
}

// lead sums up the main statistics, each as its value or its range.
func lead(samples []plots.Sample) string {
	headlines := []string{"nodes", "edges", "mean_degree", "clustering", "path_length"}
	if !slices.ContainsFunc(samples, func(s plots.Sample) bool { return s.Result.View == "" }) {
		headlines = []string{"rings", "mean_ring_size", "mean_degree", "degree_variance", "ring_assortativity"}
	}
	var phrases []string
	for _, name := range headlines {
		low, high, label := math.Inf(1), math.Inf(-1), ""
		for _, s := range samples {
			if v, ok := s.Result.Get(name); ok && v.Defined() {
				low, high, label = min(low, v.Number), max(high, v.Number), v.Label
			}
		}
		amount := rounded(low)
		if rounded(high) != amount {
			amount += " to " + rounded(high)
		}
		switch label {
		case "":
		case "nodes", "edges", "rings":
			phrases = append(phrases, amount+" "+label)
		default:
			phrases = append(phrases, label+" "+amount)
		}
	}
	n := len(phrases)
	if n == 0 {
		return ""
	}
	if n > 1 {
		phrases = append(phrases[:n-2], phrases[n-2]+" and "+phrases[n-1])
	}
	if len(samples) == 1 {
		return "The network has " + strings.Join(phrases, ", ") + "."
	}
	return "The networks have " + strings.Join(phrases, ", ") + "."
}

func rounded(x float64) string {
	if math.Abs(x) >= 100 {
		return text.Exact(math.Round(x))
	}
	return strings.Replace(strconv.FormatFloat(x, 'g', 3, 64), "-", "−", 1)
}

func gallery(ctx context.Context, subjects []Subject, entries []table.Entry) ([]Block, error) {
	var panels []*figure.Figure
	var keys []string
	for i, s := range subjects[:min(len(subjects), MostPictured)] {
		picture := s.Picture
		if picture == nil && Drawable(s.Network) {
			var err error
			if picture, err = figure.Network(ctx, s.Network, figure.Options{}); err != nil {
				return nil, err
			}
			key := "Larger and darker nodes have more links."
			if s.Network.Map != nil {
				key = "Rings are coloured by size."
				if s.Result != nil && s.Result.View != s.Network.Map.OwnView() {
					key = fmt.Sprintf("Rings are coloured by size, in the %s view, as saved.", s.Network.Map.OwnView())
				}
			}
			if !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		if picture != nil && len(subjects) > 1 {
			picture = picture.WithTitle(entries[i].Title)
		}
		if picture != nil {
			panels = append(panels, picture)
		}
	}
	var blocks []Block
	if panels != nil {
		blocks = append(blocks, Figure{figure.Grid(0, panels...), strings.Join(keys, " ")})
	}
	if len(panels) < len(subjects) {
		blocks = append(blocks, Paragraph(fmt.Sprintf("A report pictures at most %d networks, of up to %d nodes and edges each. The command plexus draw pictures others.", MostPictured, mostParts)))
	}
	return blocks, nil
}

// plotBlocks draws each kind of plot once for each view, since views cannot share one.
func plotBlocks(samples []plots.Sample) (blocks []Block) {
	if len(samples) == 1 {
		samples = []plots.Sample{{Result: samples[0].Result, Intervals: samples[0].Intervals}}
	}
	var views []planar.View
	for _, s := range samples {
		if view := s.Result.View; view != "" && !slices.Contains(views, view) {
			views = append(views, view)
		}
	}
	if views == nil {
		views = []planar.View{""}
	}
	for i, view := range views {
		seen := slices.DeleteFunc(slices.Clone(samples), func(s plots.Sample) bool {
			return s.Result.View != view && (i > 0 || s.Result.View != "")
		})
		for _, kind := range plots.Kinds() {
			able := slices.DeleteFunc(slices.Clone(seen), func(s plots.Sample) bool { return kind.Check(s.Result) != nil })
			graphsOnly := kind.Name == "clustering" || kind.Name == "paths"
			if len(able) == 0 || graphsOnly && !slices.ContainsFunc(able, func(s plots.Sample) bool { return s.Result.View == "" }) {
				continue
			}
			if p, err := kind.Plot(able); err == nil {
				blocks = append(blocks, Figure{p.Figure(), kind.Caption})
			}
		}
		var sites []plots.Site
		for _, s := range seen {
			sites = append(sites, s.Site())
		}
		if len(samples) == 1 {
			sites[0].Group = "this network"
		}
		if p, err := plots.Landscape(sites, plots.LandscapeOptions{Published: Table1()}); err == nil {
			blocks = append(blocks, Figure{p.Figure(), "The network landscape: how alike neighbouring rings are in size, against how varied the degrees are."})
		}
	}
	return blocks
}

// Table1 returns the real networks of Table 1 in Bailey, Ormrod Morley and Wilson (2020), for a landscape.
func Table1() []plots.Site {
	var sites []plots.Site
	for _, row := range bondswitch.Table1() {
		sites = append(sites, plots.Site{
			Group: "Bailey et al. 2020, Table 1", Label: row.Name, View: planar.Paper,
			DegreeVariance: plots.Estimate{Value: row.DegreeVariance}, RingAssortativity: plots.Estimate{Value: row.RingAssortativity},
		})
	}
	return sites
}

// statistics gives each entry a column, in as many tables as keep to the width of a page.
func statistics(entries []table.Entry) (blocks []Block) {
	for some := range slices.Chunk(entries, 4) {
		t := table.Readable(some)
		if len(some) == 1 && len(entries) > 1 {
			t.Header = []string{"", some[0].Title}
		}
		caption := "Each statistic with its convention."
		if slices.ContainsFunc(some, func(e table.Entry) bool { return len(e.Intervals) > 0 }) {
			caption += " Intervals are in brackets."
		}
		blocks = append(blocks, Table{Table: t, Caption: caption})
	}
	return blocks
}

func nullTests(entries []table.Entry) (blocks []Block) {
	for _, e := range entries {
		if e.Null != nil {
			blocks = append(blocks, Table{Table: table.NullTests(e), Caption: e.Title + ", against random networks with the same degrees."})
		}
	}
	return blocks
}

// addOrigin records how a network was generated, and cites its model.
func (d *Document) addOrigin(name string, origin *network.Origin) {
	var parameters map[string]json.RawMessage
	json.Unmarshal(origin.Parameters, &parameters) // anything but an object lists nothing
	var settings []string
	for _, key := range slices.Sorted(maps.Keys(parameters)) {
		settings = append(settings, key+"="+string(parameters[key]))
	}
	d.Parameters.Header = []string{"network", "model", "seed", "parameters"}
	d.Parameters.Rows = append(d.Parameters.Rows, []string{name, origin.Model, strconv.FormatUint(origin.Seed, 10), strings.Join(settings, ", ")})
	for _, m := range catalog.Models() {
		if info := m.Info(); info.Name == origin.Model {
			d.Cite = append(d.Cite, info.Cite)
		}
	}
}
