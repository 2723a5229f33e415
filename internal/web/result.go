package web

import (
	"context"
	"math"
	"strings"

	"example.org/plexus/figure"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/network"
)

// A result is what the page shows of a network or a fit. All its strings are plain text.
type result struct {
	Title     string     `json:"title"`
	Headlines []headline `json:"headlines,omitempty"`
	// Rows are those of the command's table.
	Rows  [][]string `json:"rows,omitempty"`
	Plots []plot     `json:"plots,omitempty"`
	Notes []string   `json:"notes,omitempty"`
	Files []link     `json:"files,omitempty"`
}

// A headline is one of the few numbers that the page shows large, or plots live.
type headline struct {
	Name     string    `json:"name"`
	Label    string    `json:"label"`
	Text     string    `json:"text"`
	Value    *float64  `json:"value"` // nil if undefined
	Interval []float64 `json:"interval,omitempty"`
}

type plot struct {
	Caption string `json:"caption"`
	SVG     string `json:"svg"`
}

func headlineNames(net *network.Network) []string {
	if net.Map != nil {
		return []string{"rings", "mean_degree", "degree_variance", "ring_size_variance", "hexagon_fraction", "ring_assortativity"}
	}
	return []string{"nodes", "edges", "mean_degree", "clustering", "heterogeneity", "degree_assortativity"}
}

func newHeadline(name, label string, x float64) headline {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return headline{Name: name, Label: label, Text: "undefined"}
	}
	return headline{Name: name, Label: label, Text: text.Short(x), Value: &x}
}

func headlinesOf(net *network.Network, statistics *measure.Result) (headlines []headline) {
	for _, name := range headlineNames(net) {
		if v, ok := statistics.Get(name); ok {
			headlines = append(headlines, newHeadline(name, v.Label, v.Number))
		}
	}
	return headlines
}

func resultOf(net *network.Network, e table.Entry) *result {
	r := &result{Title: e.Title, Headlines: headlinesOf(net, e.Result), Rows: table.Readable([]table.Entry{e}).Rows}
	for i, h := range r.Headlines {
		if ends := e.Intervals[h.Name]; ends[0] < ends[1] && !math.IsInf(ends[1]-ends[0], 0) {
			r.Headlines[i].Interval = ends[:]
		}
	}
	return r
}

func (r *result) addPlot(ctx context.Context, f *figure.Figure, caption string) error {
	var svg strings.Builder
	err := f.WithWidth(80).Encode(ctx, &svg, figure.SVG)
	r.Plots = append(r.Plots, plot{caption, svg.String()})
	return err
}
