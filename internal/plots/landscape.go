package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/figure"
	"example.org/plexus/internal/palette"
	"example.org/plexus/planar"
)

// The statistics on the landscape's axes.
const (
	LandscapeX = "degree_variance"
	LandscapeY = "ring_assortativity"
)

// A Site is one network's place on the landscape.
type Site struct {
	// Group is the name in the legend, which sites that are drawn alike share.
	Group string
	// Label is written beside the point.
	Label string
	View  planar.View

	DegreeVariance, RingAssortativity Estimate
	// Value is what the site is coloured by, if the landscape is and the site has one.
	Value string
}

// Site returns the sample's place on the landscape, in a group of its own.
func (s Sample) Site() Site {
	return Site{Group: s.Name, View: s.Result.View, DegreeVariance: s.estimate(LandscapeX), RingAssortativity: s.estimate(LandscapeY)}
}

// Placed reports whether both of the site's statistics are defined.
func (s Site) Placed() bool {
	return math.Abs(s.DegreeVariance.Value)+math.Abs(s.RingAssortativity.Value) < 1e300
}

// LandscapeOptions adjust a landscape.
type LandscapeOptions struct {
	// Color names what the sites' values are, and has the sites coloured by them.
	Color string
	// Published are sites to compare with, such as the rows of Table 1 in Bailey,
	// Ormrod Morley and Wilson (2020). They were counted with nodes of degree 2, so
	// they are left off a landscape in the observed view, which has none.
	Published []Site
}

// Up to fewValues numbers each get a line in the legend; more get a colour bar.
const fewValues = 7

// Landscape plots ring assortativity against degree variance, as Figure 3 of
// Bailey, Ormrod Morley and Wilson (2020) does. It names the sites' view, and
// refuses sites that were seen through different views.
func Landscape(sites []Site, options LandscapeOptions) (figure.Plot, error) {
	var views viewCheck
	var coloured, plain []Site
	for _, s := range sites {
		if err := views.add(cmp.Or(s.Label, s.Group), s.View); err != nil {
			return figure.Plot{}, err
		}
		switch {
		case !s.Placed():
		case options.Color != "" && s.Value != "":
			coloured = append(coloured, s)
		default:
			plain = append(plain, s)
		}
	}
	if coloured == nil && plain == nil {
		return figure.Plot{}, errors.New("no network has both a degree variance and a ring assortativity, so the landscape would be empty; it needs planar networks with rings of several sizes")
	}
	p := figure.Plot{
		X: figure.Axis{Label: "degree variance, μ₂(k)"}, Y: figure.Axis{Label: "ring assortativity, r"}, Note: views.note(),
		References: []figure.Reference{{Value: 0}},
	}
	if err := addColoured(&p, coloured, options.Color); err != nil {
		return figure.Plot{}, err
	}
	groups := gather(plain, func(s Site) string { return s.Group })
	if len(groups) > mostNamed {
		groups = gather(plain, func(Site) string { return "" })
	}
	for i, s := range groups {
		s.Color, s.Symbol = palette.Series(i), seriesSymbol(i)
		if coloured != nil {
			s.Color, s.Symbol = palette.Series(1+2*i), seriesSymbol(i+len(p.Series))
		}
		p.Series = append(p.Series, s)
	}
	if views.view != planar.Observed {
		for _, s := range gather(options.Published, func(s Site) string { return s.Group }) {
			s.Color, s.Symbol = palette.Ink(), figure.Star
			p.Series = append(p.Series, s)
		}
	}
	return p, nil
}

// gather makes a series of the sites with each key, in the order in which keys first come.
func gather(sites []Site, key func(Site) string) []figure.Series {
	var series []figure.Series
	place := map[string]int{}
	for _, site := range sites {
		name := key(site)
		if _, ok := place[name]; !ok {
			place[name], series = len(series), append(series, figure.Series{Name: name})
		}
		s := &series[place[name]]
		addPoint(s, site.DegreeVariance, site.RingAssortativity)
		s.Labels = append(s.Labels, site.Label)
	}
	return series
}

// addColoured adds sites in colours that show their values.
func addColoured(p *figure.Plot, sites []Site, name string) error {
	number := func(value string) float64 {
		if x, err := strconv.ParseFloat(value, 64); err == nil {
			return x
		}
		return math.NaN()
	}
	numbers, kinds := make([]float64, len(sites)), map[string]bool{}
	for i, s := range sites {
		if numbers[i] = number(s.Value); len(kinds) <= 2*mostNamed {
			kinds[s.Value] = true
		}
	}
	numeric := !slices.ContainsFunc(numbers, math.IsNaN)
	switch {
	case numeric && len(kinds) > fewValues:
		all := gather(sites, func(Site) string { return "" })[0]
		all.Shades, all.Symbol = numbers, figure.Circle
		low := slices.Min(numbers)
		p.Series, p.Shade = append(p.Series, all), figure.Axis{Label: name, Log: low > 0 && slices.Max(numbers) >= 100*low}
		return nil
	case len(kinds) > 2*mostNamed:
		return fmt.Errorf("%s has over %d values that are not numbers, too many to tell apart by colour; choose another", name, 2*mostNamed)
	}
	series := gather(sites, func(s Site) string { return s.Value })
	slices.SortFunc(series, func(a, b figure.Series) int {
		return cmp.Or(cmp.Compare(number(a.Name), number(b.Name)), strings.Compare(a.Name, b.Name))
	})
	for i, s := range series {
		s.Color, s.Symbol = palette.Series(i), seriesSymbol(i)
		if numeric {
			s.Name, s.Color = strconv.FormatFloat(number(s.Name), 'g', 6, 64), palette.Shade(0.05+0.8*float64(i)/float64(max(len(series)-1, 1)))
		}
		s.Name = name + " = " + s.Name
		p.Series = append(p.Series, s)
	}
	return nil
}
