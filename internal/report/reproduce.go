package report

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"example.org/plexus/figure"
	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/reproduce"
	"example.org/plexus/planar"
	"example.org/plexus/sweep"
)

// A Plate is one of a reproduction's figures, under the name of its file.
type Plate struct {
	Name string
	Figure
}

// Verdicts counts a reproduction's verdicts, in a sentence.
func Verdicts(r *reproduce.Result) string {
	counts := map[reproduce.Verdict]int{}
	for _, claim := range r.Claims {
		counts[claim.Verdict]++
	}
	sentence := fmt.Sprintf("Of %d claims, %d hold and %d do not.", len(r.Claims), counts[reproduce.Holds], counts[reproduce.Fails])
	if n := counts[reproduce.Undecided]; n > 0 {
		sentence += fmt.Sprintf(" These runs are too few to decide the other %d.", n)
	}
	return sentence
}

// Reproduction returns the report on a reproduction, and its figures.
func Reproduction(ctx context.Context, r *reproduce.Result) (*Document, []Plate, error) {
	d := &Document{Title: "Reproducing “" + r.Paper.Title + "”", Lead: Verdicts(r), Cite: []string{r.Paper.Cite},
		Command: fmt.Sprintf("plexus reproduce %s --seed %d", r.Paper.Name, r.Options.Seed)}
	if r.Options.Full {
		d.Command += " --full"
	}
	var plates []Plate
	var err error
	if r.Paper.Name == "frisco" {
		plates = friscoPlates(r)
	} else if plates, err = baileyPlates(ctx, r); err != nil {
		return nil, nil, err
	}
	var figures, experiments []Block
	for _, plate := range plates {
		figures = append(figures, plate.Figure)
	}
	d.Parameters.Header = []string{"folder", "runs", "settings"}
	for _, e := range r.Experiments {
		plan, folder := e.Folder.Plan(), filepath.Base(e.Folder.Dir())
		d.Cite = append(d.Cite, plan.Model.Info().Cite)
		experiments = append(experiments, Table{Table: SweepTable(plan, e.Summary), Caption: folder + ": " + SweepHeadline(plan, e.Summary) + "."})
		settings := plan.Model.Info().Name
		for _, name := range slices.Sorted(maps.Keys(plan.Settings)) {
			settings += ", " + name + " = " + plan.Settings[name]
		}
		d.Parameters.Rows = append(d.Parameters.Rows, []string{folder, strconv.Itoa(e.Summary.Total()), settings})
	}
	d.Add("Figures", figures...)
	d.Add("The paper's claims", claimTable(r.Claims))
	d.Add("The experiments", experiments...)
	return d, plates, nil
}

func claimTable(claims []reproduce.Claim) Table {
	t := Table{
		Header: []string{"the paper says", "these runs give", "it holds if", "verdict"},
		Caption: "Brackets are 95% confidence intervals. A claim is decided only if the whole interval passes or fails its test. " +
			"The paper gives no tolerances, so the tests are those of plexus.",
	}
	tones := map[reproduce.Verdict]Tone{reproduce.Holds: Good, reproduce.Fails: Bad}
	for _, c := range claims {
		t.Rows, t.Tones = append(t.Rows, []string{c.Says, c.Measured, c.Test, string(c.Verdict)}), append(t.Tones, tones[c.Verdict])
	}
	return t
}

func friscoPlates(r *reproduce.Result) []Plate {
	grown, scaleFree := r.Experiment("growth"), r.Experiment("barabasi-albert")
	var growth []*figure.Figure
	for _, name := range []string{"mean_degree", "path_length", "clustering"} {
		p := figure.Plot{X: figure.Axis{Label: "nodes"}, Y: figure.Axis{Label: statisticLabel(name)}, Series: []figure.Series{
			stageCurve("structured", grown.Summary.Points[0].Stages, "nodes", name),
			stageCurve("Barabási–Albert", scaleFree.Summary.Points[0].Stages, "nodes", name),
		}}
		growth = append(growth, p.Figure())
	}
	degrees := func(title string, e *reproduce.Experiment) *figure.Figure {
		return figure.Plot{Title: title, X: figure.Axis{Label: "degree, k", Log: true}, Y: figure.Axis{Label: "P(k)", Log: true},
			Series: []figure.Series{meanDegrees("structured", e.Runs), meanDegrees("Barabási–Albert", scaleFree.Runs)}}.Figure()
	}
	along := func(experiment, name string) *figure.Figure {
		e := r.Experiment(experiment)
		p, _ := gridPlot(e.Folder.Plan().Grid, e.Summary.Points, name)
		return p.Figure()
	}
	fits := func(title, experiment string, paper ...float64) (panels []*figure.Figure) {
		for i, name := range []string{"mean_degree", "path_length", "clustering"} {
			p, _ := runHistogram(r.Experiment(experiment).Runs, name)
			p.Title, p.References = title, []figure.Reference{{Value: paper[i], Vertical: true, Label: "paper"}}
			for _, s := range p.Series {
				p.Y.Max = 1.15 * slices.Max(s.Y) // room for the line's label
			}
			panels = append(panels, p.Figure())
		}
		return panels
	}
	return []Plate{
		{"growth", Figure{figure.Grid(3, growth...), "Growth against Barabási–Albert, as in the paper's Figure 1. Bands are 95% confidence intervals of the mean."}},
		{"degrees", Figure{figure.Grid(2, degrees("3,000 nodes", grown), degrees("55,000 steps, pruned at 5", r.Experiment("pruned"))),
			"Degree distributions, averaged over the runs, as in the paper's Figure 2. A power law would be a straight line."}},
		{"all-at-once", Figure{along("all-at-once", "clustering"), "Clustering when every node is made from the initial word. The paper describes one edit a node, without isolated nodes."}},
		{"duplication", Figure{along("duplication", "heterogeneity"), "Heterogeneity of the E. coli instance, as duplication takes the place of mutation."}},
		{"instances", Figure{figure.Grid(3, append(fits("C. elegans", "celegans", 13.94, 3.61, 0.30), fits("E. coli", "ecoli", 6.03, 3.85, 0.47)...)...),
			"The two fitted instances, run by run, with the paper's means."}},
	}
}

// meanDegrees averages the runs' degree distributions.
func meanDegrees(name string, runs []*sweep.Run) figure.Series {
	shares := map[float64]float64{}
	for _, run := range runs {
		for _, bin := range run.Bins("degree_distribution") {
			shares[bin.X] += bin.Y / float64(len(runs))
		}
	}
	s := figure.Series{Name: name, X: slices.Sorted(maps.Keys(shares))}
	for _, k := range s.X {
		s.Y = append(s.Y, shares[k])
	}
	return s
}

func baileyPlates(ctx context.Context, r *reproduce.Result) ([]Plate, error) {
	constants := r.Experiment("force-constants")
	var pictures []*figure.Figure
	for _, pair := range [][]string{{"0.01", "0.01"}, {"10", "0.01"}, {"100", "100"}} {
		runs := constants.At(pair...)
		if runs == nil {
			continue
		}
		net, err := constants.Network(ctx, runs[0])
		if err != nil {
			return nil, err
		}
		picture, err := figure.Network(ctx, net, figure.Options{Title: fmt.Sprintf("k-bond %s, k-angle %s", pair[0], pair[1])})
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	landscapes, err := baileyLandscapes(r)
	if err != nil {
		return nil, err
	}
	return []Plate{
		{"gallery", Figure{figure.Grid(3, pictures...), "The first run at each pair of force constants in the paper's Figure 1. Rings are coloured by size."}},
		{"landscape", Figure{figure.Grid(2, landscapes...), "The network landscape, as in the paper's Figure 3, with a point for each run. " +
			"Table 1 was counted on small open images, whose border nodes lose degree."}},
	}, nil
}

// baileyLandscapes draws a panel for each parameter that the paper varies, all on the same axes.
func baileyLandscapes(r *reproduce.Result) (panels []*figure.Figure, err error) {
	for _, panel := range []struct{ experiment, title, colour string }{
		{"force-constants", "Force constants", "k-angle / k-bond"},
		{"final-temperature", "Final temperature", "T"},
		{"max-degree", "Maximum degree", "max"},
		{"fixed-temperature", "Fixed temperature", "T"},
	} {
		runs := r.Experiment(panel.experiment).Runs
		sites := runSites(runs, string(planar.Raw), "", 0)
		for i, run := range runs {
			if len(run.Values) == 2 {
				bond, _ := strconv.ParseFloat(run.Values[0], 64)
				angle, _ := strconv.ParseFloat(run.Values[1], 64)
				sites[i].Value = strconv.FormatFloat(angle/bond, 'g', 3, 64)
			}
		}
		published := Table1()
		for i := range published {
			published[i].Group, published[i].Label = "Table 1", ""
		}
		p, err := plots.Landscape(sites, plots.LandscapeOptions{Color: panel.colour, Published: published})
		if err != nil {
			return nil, err
		}
		p.Title = panel.title
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 3.2, -0.3, 0.4
		for _, site := range sites {
			if x, y := site.DegreeVariance.Value, site.RingAssortativity.Value; site.Placed() {
				p.X.Max, p.Y.Min, p.Y.Max = max(p.X.Max, x), min(p.Y.Min, y), max(p.Y.Max, y)
			}
		}
		panels = append(panels, p.Figure())
	}
	return panels, nil
}
