package report

import (
	"context"
	"fmt"
	"slices"

	"example.org/plexus/figure"
	"example.org/plexus/fit"
	"example.org/plexus/internal/text"
	"example.org/plexus/model/catalog"
	"example.org/plexus/network"
)

// Fit returns the report on a fit. picture, if not nil, shows the target, such
// as its network over its image.
func Fit(ctx context.Context, r *fit.Result, picture *figure.Figure, command string) (*Document, error) {
	d := &Document{Title: "Models of " + r.Name, Lead: r.Summary, Command: command}
	if r.Seen != nil {
		d.Title = "Models of " + ShortNames([]string{r.Name})[0]
	}
	ranking := Table{Table: FitRanking(r), Caption: "Models by verdict, and then by their error on statistics that were not fitted, " +
		"where 1 is about 5%. A model that fits only by varying widely comes after one whose networks are clearly nearer. Among models that the target cannot tell apart (=), the one with the fewest free parameters comes first."}
	for _, m := range r.Models {
		ranking.Tones = append(ranking.Tones, map[fit.Verdict]Tone{fit.Fits: Good, fit.Misses: Bad, fit.Failed: Bad}[m.Verdict])
	}
	d.Add("Ranking", withNotes([]Block{ranking}, r.Notes)...)
	d.Add("Distributions", fitBands(r)...)
	pictures, err := sideBySide(ctx, r, picture)
	if err != nil {
		return nil, err
	}
	d.Add("Side by side", pictures...)
	for _, m := range r.Models {
		d.Add(m.Model, modelBlocks(m)...)
		if found, err := catalog.Find(m.Model); err == nil {
			d.Cite = append(d.Cite, found.Info().Cite)
		}
	}
	d.Add("How to read this", fitMethod(r))
	return d, nil
}

func withNotes(blocks []Block, notes []string) []Block {
	if len(notes) == 0 {
		return blocks
	}
	var list List
	for _, note := range notes {
		list = append(list, "Note: "+note+".")
	}
	return append(blocks, list)
}

func fitMethod(r *fit.Result) List {
	list := List{
		fmt.Sprintf("Every figure comes from networks made with seeds that the search did not use. All stem from seed %d.", r.Seed),
		"A model fits if the target lies within about three standard deviations of its networks on every statistic, and among them on the fitted ones together. It fits in part " +
			"if its means are within 10% of the fitted statistics, or within the image's intervals, and it misses some other.",
		"A model gets no credit for a statistic that it was given, whether as a parameter, by steering, or through the target's own degrees.",
		"A parameter's range spans the values at which the model made a network as near to the target, on the fitted statistics, as the " +
			"best fit's own networks are. It means little where the model does not fit.",
		"A model that fits can make networks like the target. That does not show that the target arose in that way.",
	}
	if r.Seen == nil {
		list[1] = "Typed statistics have no spread to lie in, so a model fits if its means are within 10% of them."
	}
	if r.View != "" {
		list = append(list, fmt.Sprintf("The target and every simulation were measured in the %s view.", r.View))
	}
	return list
}

// sideBySide draws the target and a network of the best model.
func sideBySide(ctx context.Context, r *fit.Result, picture *figure.Figure) ([]Block, error) {
	var panels []*figure.Figure
	if picture != nil {
		panels = append(panels, picture.WithTitle("The image"))
	}
	best := r.Models[0]
	for i, net := range []*network.Network{r.Seen, best.Example} {
		if !Drawable(net) {
			continue
		}
		panel, err := figure.Network(ctx, net, figure.Options{Title: []string{"The target", best.Model}[i], Names: figure.NoNames})
		if err != nil {
			return nil, err
		}
		panels = append(panels, panel)
	}
	if len(panels) == 0 || !Drawable(best.Example) {
		return nil, nil
	}
	return []Block{Figure{across(panels), "The " + best.Model + " network is the first that a fresh seed gave, not one chosen for its looks."}}, nil
}

// across sets panels in a row that fills the page.
func across(panels []*figure.Figure) *figure.Figure {
	return figure.Grid(len(panels), panels...).WithWidth(min(110*float64(len(panels)), 220))
}

// fitBands overlays the first few models' distributions on the target's.
func fitBands(r *fit.Result) []Block {
	models := slices.DeleteFunc(slices.Clone(r.Models), func(m *fit.ModelFit) bool { return m.Bands == nil })
	if models = models[:min(len(models), 3)]; len(models) == 0 {
		return nil
	}
	axes := map[string][2]string{
		"degree_distribution":      {"degree", "share of nodes"},
		"path_length_distribution": {"path length", "share of pairs"},
		"ring_size_distribution":   {"ring size", "share of rings"},
		"ring_area_distribution":   {"ring area / mean area", "share of rings"},
	}
	var panels []*figure.Figure
	for i, b := range models[0].Bands {
		p := figure.Plot{X: figure.Axis{Label: axes[b.Name][0]}, Y: figure.Axis{Label: axes[b.Name][1]}}
		if r.View != "" {
			p.Note = string(r.View) + " view"
		}
		for _, m := range models {
			p.Series = append(p.Series, bandSeries(m.Model, m.Bands[i], reach(b)))
		}
		if b.Target != nil {
			p.Series = append(p.Series, targetSeries(b))
		}
		if b.Tail {
			p.X.Log, p.Y.Log, p.Y.Label = true, true, "share of nodes with at least this degree"
			p.Y.Min, p.Y.Max = 0.5, 1.3
			for _, share := range slices.Concat(b.Target, b.High) {
				if share > 0 {
					p.Y.Min = min(p.Y.Min, share/2)
				}
			}
		}
		panels = append(panels, p.Figure())
	}
	return []Block{Figure{across(panels), "The best models' mean distributions, with bands that hold 95% of their networks."}}
}

// reach returns where to end a plot: a little past the target and the best
// model, so that a poor model's long tail does not squeeze them.
func reach(b fit.Band) (x float64) {
	for i := range b.X {
		if b.High[i] > 1e-3 || b.Target != nil && b.Target[i] > 0 {
			x = b.X[i]
		}
	}
	return 1.3 * x
}

func bandSeries(name string, b fit.Band, reach float64) figure.Series {
	n, _ := slices.BinarySearch(b.X, reach)
	s := figure.Series{Name: name, Style: figure.Line, X: b.X[:n], Y: b.Mean[:n], Low: slices.Clone(b.Low[:n]), High: b.High[:n]}
	for i := range s.Low {
		if b.Tail {
			s.Low[i] = max(s.Low[i], 1e-9) // off the foot of a logarithmic axis
		}
	}
	return s
}

func targetSeries(b fit.Band) figure.Series {
	s := figure.Series{Name: "target", Symbol: figure.Circle}
	s.Color.A = 255
	for i, y := range b.Target {
		if y > 0 && !(b.Tail && i+1 < len(b.X) && b.Target[i+1] == y) {
			s.X, s.Y = append(s.X, b.X[i]), append(s.Y, y)
		}
	}
	return s
}

func modelBlocks(m *fit.ModelFit) []Block {
	blocks := []Block{Paragraph(fmt.Sprintf("Verdict: %s; %s.", m.Verdict, m.Reason()))}
	if m.Checks != nil {
		checks := Table{Table: FitChecks(m), Caption: fmt.Sprintf("Where the target falls among %d fresh networks. "+
			"The numbers for a distribution (Kolmogorov–Smirnov) and for the fitted statistics together (Mahalanobis) are distances from the model's mean.", m.Fresh)}
		for _, c := range m.Checks {
			switch {
			case !c.Inside:
				checks.Tones = append(checks.Tones, Bad)
			case c.Given:
				checks.Tones = append(checks.Tones, Plain)
			default:
				checks.Tones = append(checks.Tones, Good)
			}
		}
		blocks = append(blocks, checks)
	}
	if m.Ranges != nil {
		blocks = append(blocks, Table{Table: FitRanges(m), Caption: fmt.Sprintf("The parameters, after a search of %s networks.", text.Exact(float64(m.Runs)))})
	}
	blocks = withNotes(blocks, FitNotes(m))
	if c := m.Config(); c != nil && m.Rank == 1 {
		blocks = append(blocks, Code(c.TOML()))
	}
	return blocks
}
