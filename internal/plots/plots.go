// Package plots makes the standard plots of statistics, and the landscape.
package plots

import "example.org/plexus/figure"

type (
	Sample           = figure.Sample
	Kind             = figure.Kind
	Site             = figure.Site
	Estimate         = figure.Estimate
	LandscapeOptions = figure.LandscapeOptions
)

const (
	LandscapeX = figure.LandscapeX
	LandscapeY = figure.LandscapeY
)

func Kinds() []Kind { return figure.Kinds() }

func FindKind(name string) (Kind, error) { return figure.FindKind(name) }

func Landscape(sites []Site, options LandscapeOptions) (figure.Plot, error) {
	return figure.Landscape(sites, options)
}
