// Package plots makes the standard plots of statistics, and the landscape.
package plots

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/plexus/figure"
	"example.org/plexus/internal/palette"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/planar"
)

// A Sample is one network's statistics, to be plotted beside others'.
type Sample struct {
	Name   string
	Result *measure.Result
	// Intervals holds the low and high ends for some statistics, by name.
	Intervals map[string][2]float64
}

// A Kind is a standard plot of statistics, with any number of networks overlaid.
type Kind struct {
	Name    string
	Caption string
	// Needs names the statistics that each sample must have, as for [measure.Options.Only].
	Needs []string

	plot func([]Sample) figure.Plot
}

// Kinds lists the standard plots. [Landscape] makes one more.
func Kinds() []Kind {
	return []Kind{
		{"degrees", "The share of nodes of each degree.", []string{"degree_distribution"}, degreePlot},
		{"clustering", "The mean clustering coefficient of nodes of each degree.", []string{"clustering_by_degree"}, clusteringPlot},
		{"paths", "The share of connected pairs of nodes at each distance.", []string{"path_length_distribution"}, pathPlot},
		{"rings", "The share of rings of each size.", []string{"ring_size_distribution"}, ringPlot},
		{"aboav-weaire", "The Aboav–Weaire law: the summed size of a ring's neighbours grows linearly with its own size. The slope here is 1 − α.",
			[]string{"neighbour_size_by_ring_size", "mean_ring_size", "aboav_weaire_alpha"}, aboavWeairePlot},
		{"lewis", "Lewis's law: the mean area of a ring grows linearly with its size.", []string{"area_by_ring_size", "lewis_slope"}, lewisPlot},
		{"lemaitre", "Lemaître's law: the variance of ring size that has most entropy at each share of hexagons.",
			[]string{"hexagon_fraction", "ring_size_variance"}, lemaitrePlot},
	}
}

// FindKind returns the standard plot of the given name.
func FindKind(name string) (Kind, error) {
	var names []string
	for _, k := range Kinds() {
		if k.Name == name {
			return k, nil
		}
		names = append(names, k.Name)
	}
	return Kind{}, text.Unknown("plot", name, names)
}

// Check reports why a result cannot be shown on this kind of plot, if it cannot.
func (k Kind) Check(result *measure.Result) error {
	for _, name := range k.Needs {
		if _, ok := result.Get(name); !ok {
			return fmt.Errorf("the %s plot needs the statistic %s", k.Name, name)
		}
	}
	if v, _ := result.Get(k.Needs[0]); !v.Defined() {
		return fmt.Errorf("there is no %s plot, because %s", k.Name, v.Note)
	}
	return nil
}

// mostNamed is the most networks that a plot tells apart. More are drawn alike.
const mostNamed = 14

// Plot overlays the samples, and notes the view of those that are planar.
// It refuses samples that were seen through different views.
func (k Kind) Plot(samples []Sample) (figure.Plot, error) {
	var views viewCheck
	for _, s := range samples {
		if err := k.Check(s.Result); err != nil {
			return figure.Plot{}, fmt.Errorf("%s: %w", s.Name, err)
		}
		if err := views.add(s.Name, s.Result.View); err != nil {
			return figure.Plot{}, err
		}
	}
	p := k.plot(samples)
	p.Note = views.note()
	return p, nil
}

// A viewCheck makes sure that all on one plot was seen in the same way.
type viewCheck struct {
	first string
	view  planar.View
}

func (v *viewCheck) add(name string, view planar.View) error {
	if v.view == "" {
		v.first, v.view = name, view
	}
	if view != "" && view != v.view {
		return fmt.Errorf("%s is in the %s view and %s in the %s view, whose numbers cannot be compared; measure all with the same --view", v.first, v.view, name, view)
	}
	return nil
}

func (v viewCheck) note() string {
	if v.view == "" {
		return ""
	}
	return string(v.view) + " view"
}

// seriesSymbol returns the symbol of series i, counted from 0.
func seriesSymbol(i int) figure.Symbol {
	return figure.Circle + figure.Symbol(i%int(figure.Star-figure.Circle))
}

// styled returns an empty series with the name, colour and symbol of sample i.
func styled(samples []Sample, i int, style figure.Style) figure.Series {
	if len(samples) > mostNamed {
		return figure.Series{Style: style, Color: palette.Series(0), Symbol: figure.Circle}
	}
	return figure.Series{Name: samples[i].Name, Style: style, Color: palette.Series(i), Symbol: seriesSymbol(i)}
}

// distributions returns a series for each sample's named distribution.
func distributions(samples []Sample, name string, style figure.Style) []figure.Series {
	series := make([]figure.Series, len(samples))
	for i, sample := range samples {
		s := styled(samples, i, style)
		v, _ := sample.Result.Get(name)
		for _, bin := range v.Bins {
			s.X, s.Y = append(s.X, bin.X), append(s.Y, bin.Y)
		}
		series[i] = s
	}
	return series
}

// histogram draws shares of whole numbers as bars, or as lines where bars would be too thin.
func histogram(samples []Sample, name, x, y string) figure.Plot {
	p := figure.Plot{X: figure.Axis{Label: x}, Y: figure.Axis{Label: y}, Series: distributions(samples, name, figure.Bars)}
	low, high := extent(p.Series)
	if len(samples) <= 3 && (high-low)*float64(len(samples)) <= 60 {
		return p
	}
	for i, s := range p.Series {
		filled := styled(samples, i, figure.LinePoints)
		if high-low > 60 {
			filled.Style = figure.Line
		}
		for j, x := range s.X { // a line must come down to zero where a value is missing
			if j > 0 && x > s.X[j-1]+1 {
				filled.X, filled.Y = append(filled.X, s.X[j-1]+1, x-1), append(filled.Y, 0, 0)
			}
			filled.X, filled.Y = append(filled.X, x), append(filled.Y, s.Y[j])
		}
		p.Series[i] = filled
	}
	return p
}

// extent returns the least and greatest x in some series.
func extent(series []figure.Series) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, s := range series {
		if len(s.X) > 0 {
			low, high = min(low, slices.Min(s.X)), max(high, slices.Max(s.X))
		}
	}
	return low, high
}

// heavyTailed reports whether degrees range widely enough to want logarithmic axes.
func heavyTailed(series []figure.Series) bool {
	low, high := extent(series)
	return high > 20 && high > 8*low
}

func degreePlot(samples []Sample) figure.Plot {
	const name, x, y = "degree_distribution", "degree k", "share of nodes, P(k)"
	if series := distributions(samples, name, figure.Points); heavyTailed(series) {
		return figure.Plot{X: figure.Axis{Label: x, Log: true}, Y: figure.Axis{Label: y, Log: true}, Series: series}
	}
	return histogram(samples, name, x, y)
}

func clusteringPlot(samples []Sample) figure.Plot {
	series := distributions(samples, "clustering_by_degree", figure.Points)
	// A logarithmic axis has no place for zero, so it must not lose most of any series.
	mostlyZero := slices.ContainsFunc(series, func(s figure.Series) bool {
		return 2*len(slices.DeleteFunc(slices.Clone(s.Y), func(y float64) bool { return y <= 0 })) <= len(s.Y)
	})
	wide := heavyTailed(series)
	y := figure.Axis{Label: "clustering, C(k)", Log: wide && !mostlyZero}
	between := func(c float64) bool { return 0 < c && c < 1 }
	if !slices.ContainsFunc(series, func(s figure.Series) bool { return slices.ContainsFunc(s.Y, between) }) { // as in trees and cliques
		y.Log, y.Min, y.Max = false, -0.05, 1.05
	}
	return figure.Plot{X: figure.Axis{Label: "degree k", Log: wide}, Y: y, Series: series}
}

func pathPlot(samples []Sample) figure.Plot {
	return histogram(samples, "path_length_distribution", "path length", "share of connected pairs")
}

func ringPlot(samples []Sample) figure.Plot {
	return histogram(samples, "ring_size_distribution", "ring size n", "share of rings, pₙ")
}

func aboavWeairePlot(samples []Sample) figure.Plot {
	series := distributions(samples, "neighbour_size_by_ring_size", figure.Points)
	for i, s := range series {
		mean := samples[i].Result.Number("mean_ring_size")
		for j, n := range s.X {
			s.X[j], s.Y[j] = mean*(n-mean), n*s.Y[j]
		}
	}
	return figure.Plot{X: figure.Axis{Label: "⟨n⟩(n − ⟨n⟩)"}, Y: figure.Axis{Label: "summed size of neighbours, n mₙ"},
		Series: withFits(series, samples, "α", "aboav_weaire_alpha", func(alpha float64) float64 { return 1 - alpha })}
}

func lewisPlot(samples []Sample) figure.Plot {
	return figure.Plot{X: figure.Axis{Label: "ring size n"}, Y: figure.Axis{Label: "relative mean area, Aₙ / ⟨A⟩"},
		Series: withFits(distributions(samples, "area_by_ring_size", figure.Points), samples, "slope", "lewis_slope", func(slope float64) float64 { return slope })}
}

// withFits puts a least-squares line behind each series, whose slope follows from
// the named statistic, and adds the statistic to the series' name.
func withFits(series []figure.Series, samples []Sample, symbol, statistic string, slope func(float64) float64) []figure.Series {
	var lines []figure.Series
	for i, s := range series {
		value := samples[i].Result.Number(statistic)
		if math.IsNaN(value) || len(samples) > mostNamed {
			continue
		}
		var offset float64
		for j := range s.X {
			offset += (s.Y[j] - slope(value)*s.X[j]) / float64(len(s.X))
		}
		low, high := extent(series[i : i+1])
		lines = append(lines, figure.Series{Style: figure.Dashed, Color: s.Color, X: []float64{low, high}, Y: []float64{offset + slope(value)*low, offset + slope(value)*high}})
		fitted := strings.Replace(fmt.Sprintf("%s = %.3f", symbol, value), "-", "−", 1)
		series[i].Name = strings.TrimPrefix(s.Name+", "+fitted, ", ")
	}
	return append(lines, series...)
}

func lemaitrePlot(samples []Sample) figure.Plot {
	p := figure.Plot{X: figure.Axis{Label: "share of hexagons, p₆"}, Y: figure.Axis{Label: "ring size variance, μ₂(n)"}}
	for i, sample := range samples {
		s := styled(samples, i, figure.Points)
		addPoint(&s, sample.estimate("hexagon_fraction"), sample.estimate("ring_size_variance"))
		p.Series = append(p.Series, s)
	}
	law := figure.Series{Name: "Lemaître's law", Style: figure.Line, Color: palette.Grey()}
	low, _ := extent(p.Series)
	from := max(min(low-0.02, 0.2), measure.MinLemaitreHexagons)
	for i := range 81 {
		share := 1 - (1-from)*math.Sqrt(float64(i)/80.001) // densest where the curve bends
		law.X, law.Y = append(law.X, share), append(law.Y, measure.Lemaitre(share))
	}
	p.Series = slices.Insert(p.Series, 0, law)
	return p
}

// An Estimate is a value, with an interval around it if Low < High.
type Estimate struct{ Value, Low, High float64 }

func (s Sample) estimate(name string) Estimate {
	return Estimate{s.Result.Number(name), s.Intervals[name][0], s.Intervals[name][1]}
}

// addPoint appends a point with its error bars.
func addPoint(s *figure.Series, x, y Estimate) {
	for _, e := range []*Estimate{&x, &y} {
		if !(e.Low < e.High) {
			e.Low, e.High = math.NaN(), math.NaN()
		}
	}
	s.X, s.XLow, s.XHigh = append(s.X, x.Value), append(s.XLow, x.Low), append(s.XHigh, x.High)
	s.Y, s.Low, s.High = append(s.Y, y.Value), append(s.Low, y.Low), append(s.High, y.High)
}
