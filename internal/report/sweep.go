package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/config"
	"example.org/plexus/figure"
	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/planar"
	"example.org/plexus/sweep"
)

// Sweep returns the report on a finished sweep. It depends on the plan alone, not on where or how it ran.
func Sweep(plan *config.Config, summary *sweep.Summary) *Document {
	info := plan.Model.Info()
	d := &Document{
		Title: "A sweep of " + info.Name, Lead: SweepHeadline(plan, summary) + ".",
		Command: "plexus sweep " + sweep.PlanFile + " -o again", Cite: []string{info.Cite},
	}
	d.Add("Failed runs", sweepFailures(plan, summary)...)
	caption := "Each statistic over the runs in which it is defined."
	if len(plan.Grid) > 0 {
		caption = "Mean ± standard deviation at each point. Every statistic, with its confidence interval, is in " + sweep.SummaryFile + "."
	}
	d.Add("Results", append(sweepPlots(plan, summary), Table{Table: SweepTable(plan, summary), Caption: caption})...)
	if landscapes := sweepLandscapes(plan, summary); landscapes != nil {
		d.Add("The network landscape", landscapes...)
		d.Cite = append(d.Cite, bondswitch.Model.Info().Cite)
	}
	d.Add("During the runs", stagePlots(summary, plan.Grid)...)
	if summary.Notes != nil {
		d.Add("Notes from the model", List(summary.Notes))
	}
	d.Add("The plan", Paragraph("This is "+sweep.PlanFile+", with every value that the runs share."), Code(plan.TOML()))
	return d
}

func sweepFailures(plan *config.Config, summary *sweep.Summary) []Block {
	if summary.Failed == 0 {
		return nil
	}
	t := table.Table{Header: append(axisNames(plan.Grid), "replicate", "seed", "reason")}
	for _, run := range summary.Failures {
		t.Rows = append(t.Rows, slices.Concat(run.Values, []string{strconv.Itoa(run.Replicate), strconv.FormatUint(run.Seed, 10), run.Error}))
	}
	caption := fmt.Sprintf("%d of the %d failed runs. The means leave them out, and are biased if failure depends on what is measured.", len(t.Rows), summary.Failed)
	return []Block{Table{Table: t, Caption: caption}}
}

func axisNames(grid []config.Axis) (names []string) {
	for _, axis := range grid {
		names = append(names, axis.Name)
	}
	return names
}

// statisticLabel names a column of a sweep on an axis.
func statisticLabel(column string) string {
	if s, err := measure.Find(column); err == nil {
		return s.Label
	}
	return strings.ReplaceAll(column, "_", " ")
}

// What one plot can tell apart.
const (
	mostCurves = 12
	mostPoints = 2000
)

// sweepPlots draws each main statistic along the grid's longest axis, or as a histogram if there is no grid.
func sweepPlots(plan *config.Config, summary *sweep.Summary) (blocks []Block) {
	if len(summary.Points) > mostPoints {
		return nil
	}
	for _, name := range summary.Main {
		if len(summary.Points) > 1 {
			if p, ok := gridPlot(plan.Grid, summary.Points, name); ok {
				blocks = append(blocks, Figure{p.Figure(), "Means of " + name + ", with their 95% confidence intervals."})
			}
		} else if p, n := runHistogram(summary.Sampled, name); n > 0 {
			blocks = append(blocks, Figure{p.Figure(), fmt.Sprintf("The spread of %s over %d runs.", name, n)})
		}
	}
	return blocks
}

// gridPlot draws a curve for each setting of the other axes. It fails if there would be too many, or none.
func gridPlot(grid []config.Axis, points []sweep.Point, name string) (p figure.Plot, ok bool) {
	along := 0
	for i, axis := range grid {
		if len(axis.Values) > len(grid[along].Values) {
			along = i
		}
	}
	// An axis that moves in step with that one makes no curves of its own.
	across := slices.DeleteFunc(indices(len(grid)), func(axis int) bool { return determines(points, along, axis) })
	x, place := gridAxis(grid[along].Name, points, along)
	p = figure.Plot{X: x, Y: figure.Axis{Label: statisticLabel(name)}}
	byPlace := func(a, b sweep.Point) int { return cmp.Compare(place[a.Values[along]], place[b.Values[along]]) }
	for _, point := range slices.SortedStableFunc(slices.Values(points), byPlace) {
		curve := describePoint(grid, point, across)
		i := slices.IndexFunc(p.Series, func(s figure.Series) bool { return s.Name == curve })
		if i < 0 {
			if i = len(p.Series); i == mostCurves {
				return p, false
			}
			p.Series = append(p.Series, figure.Series{Name: curve, Style: figure.LinePoints})
			if x.Names != nil {
				p.Series[i].Style = figure.Points
			}
		}
		addEstimate(&p.Series[i], place[point.Values[along]], point.Final.Get(name))
		ok = ok || point.Final.Get(name).N > 0
	}
	return p, ok
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// determines reports whether the value on one axis fixes the value on another.
func determines(points []sweep.Point, axis, other int) bool {
	seen := map[string]string{}
	for _, point := range points {
		if value, ok := seen[point.Values[axis]]; ok && value != point.Values[other] {
			return false
		}
		seen[point.Values[axis]] = point.Values[other]
	}
	return true
}

func describePoint(grid []config.Axis, point sweep.Point, axes []int) string {
	var parts []string
	for _, axis := range axes {
		parts = append(parts, grid[axis].Name+" = "+point.Values[axis])
	}
	return strings.Join(parts, ", ")
}

// gridAxis scales an axis of the grid, and says where each of its values lies.
func gridAxis(name string, points []sweep.Point, axis int) (x figure.Axis, place map[string]float64) {
	x.Label, place = name, map[string]float64{}
	var values []string
	low, high := math.Inf(1), math.Inf(-1)
	for _, point := range points {
		value := point.Values[axis]
		if _, seen := place[value]; !seen {
			number, err := strconv.ParseFloat(value, 64)
			if err != nil {
				number = math.NaN()
			}
			place[value], values, low, high = number, append(values, value), min(low, number), max(high, number)
		}
	}
	if x.Log = low > 0 && high >= 50*low; math.IsNaN(low) {
		x.Names = values
		for i, value := range values {
			place[value] = float64(i)
		}
	}
	return x, place
}

func addEstimate(s *figure.Series, x float64, e sweep.Estimate) {
	low, high := e.Interval()
	s.X, s.Y, s.Low, s.High = append(s.X, x), append(s.Y, e.Mean()), append(s.Low, low), append(s.High, high)
}

// runHistogram counts runs by a statistic. It returns how many, or 0 if they are too few or too alike to draw.
func runHistogram(runs []*sweep.Run, name string) (p figure.Plot, n int) {
	var values []float64
	for _, run := range runs {
		if x := run.Number(name); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	if len(distinct) < 2 {
		return p, 0
	}
	bins := min(len(distinct), 2+int(2*math.Cbrt(float64(len(values)))))
	low, width := distinct[0], (distinct[len(distinct)-1]-distinct[0])/float64(bins-1)
	if width < 1e-9*math.Abs(low) {
		return p, 0
	}
	s := figure.Series{Style: figure.Bars, Y: make([]float64, bins)}
	for i := range bins {
		s.X = append(s.X, low+float64(i)*width)
	}
	for _, x := range values {
		s.Y[int(math.Round((x-low)/width))]++
	}
	return figure.Plot{X: figure.Axis{Label: statisticLabel(name)}, Y: figure.Axis{Label: "runs"}, Series: []figure.Series{s}}, len(values)
}

// runSites places runs on the landscape, with their values on an axis of the grid if that is not negative.
func runSites(runs []*sweep.Run, view, group string, axis int) []plots.Site {
	sites := make([]plots.Site, len(runs))
	for i, run := range runs {
		sites[i] = plots.Site{Group: group, View: planar.View(view),
			DegreeVariance:    plots.Estimate{Value: run.Number(plots.LandscapeX)},
			RingAssortativity: plots.Estimate{Value: run.Number(plots.LandscapeY)}}
		if axis >= 0 {
			sites[i].Value = run.Values[axis]
		}
	}
	return sites
}

// sweepLandscapes draws the landscape once for each axis of the grid, if the runs have a place on it.
func sweepLandscapes(plan *config.Config, summary *sweep.Summary) (blocks []Block) {
	draw := func(axis int, colour, caption string) {
		sites := runSites(summary.Sampled, plan.View, "runs", axis)
		if p, err := plots.Landscape(sites, plots.LandscapeOptions{Color: colour, Published: Table1()}); err == nil {
			blocks = append(blocks, Figure{p.Figure(), fmt.Sprintf("A point for each of %d runs%s.", len(sites), caption)})
		}
	}
	for i, axis := range plan.Grid {
		if len(axis.Values) > 1 {
			draw(i, axis.Name, ", coloured by "+axis.Name)
		}
	}
	if blocks == nil {
		draw(-1, "", "")
	}
	return blocks
}

func stagePlots(summary *sweep.Summary, grid []config.Axis) (blocks []Block) {
	points := summary.Points[:min(len(summary.Points), mostCurves)]
	if !slices.ContainsFunc(points, func(p sweep.Point) bool { return len(p.Stages) > 1 }) {
		return nil
	}
	along := "stage"
	if slices.Contains(summary.StageColumns, "temperature") {
		along = "temperature"
	} else if slices.Contains(summary.StageColumns, "nodes") {
		along = "nodes"
	}
	for _, name := range summary.Main {
		if name == along {
			continue
		}
		cooling := along == "temperature"
		p := figure.Plot{X: figure.Axis{Label: along, Log: cooling, Reverse: cooling}, Y: figure.Axis{Label: statisticLabel(name)}}
		for _, point := range points {
			p.Series = append(p.Series, stageCurve(describePoint(grid, point, indices(len(grid))), point.Stages, along, name))
		}
		caption := "Means of " + name + " at each stage, with their 95% confidence intervals"
		if len(points) < len(summary.Points) {
			caption += fmt.Sprintf(", for the first %d points", len(points))
		}
		blocks = append(blocks, Figure{p.Figure(), caption + "."})
	}
	return blocks
}

// stageCurve follows a statistic through the stages, against another or against "stage".
func stageCurve(label string, stages []sweep.Estimates, along, name string) figure.Series {
	s := figure.Series{Name: label, Style: figure.Line}
	for i, stage := range stages {
		x := stage.Get(along).Mean()
		if along == "stage" {
			x = float64(i + 1)
		}
		addEstimate(&s, x, stage.Get(name))
	}
	return s
}
