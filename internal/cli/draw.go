package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/plexus/figure"
	"example.org/plexus/internal/plots"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
)

const (
	landscapePlot = "landscape"
	mostInGallery = 400
)

// A drawing is one use of the draw command.
type drawing struct {
	app   *app
	cmd   *cobra.Command
	view  viewFlags
	input *inputFlags

	outputs, plots, labels []string
	title, color, names    string
	width                  float64

	paths   []string
	options measure.Options
	failed  error
}

func plotNames() []string {
	var names []string
	for _, kind := range plots.Kinds() {
		names = append(names, kind.Name)
	}
	return append(names, landscapePlot)
}

// namings are the values of --names, in the order of [figure.Naming].
func namings() []string { return []string{"some", "all", "none"} }

func (a *app) drawCommand() *cobra.Command {
	d := &drawing{app: a}
	d.cmd = &cobra.Command{
		Use:   "draw FILE... -o OUT",
		Short: "Draw networks, or plot their statistics",
		Long: `Draw a network: a planar one with its rings coloured by size, any other as nodes
and links. Several files give a gallery. With --plot, plot the networks'
statistics on one pair of axes instead. The landscape also takes a sweep's
folder, and the CSV tables of sweep, trace and measure.`,
		Example: `  plexus draw network.json -o network.svg
  plexus draw yeast.sif worm.graphml --plot degrees,clustering -o compared.pdf
  plexus draw results/ --plot landscape --color k-bond -o landscape.png`,
		Args: arguments(1, -1, "a network file"),
		RunE: func(cmd *cobra.Command, paths []string) error { return d.run(cmd.Context(), paths) },
	}
	flags := d.cmd.Flags()
	flags.StringArrayVarP(&d.outputs, "output", "o", nil, "write the picture to `FILE` (.svg, .png, .pdf); may be repeated")
	flags.StringSliceVar(&d.plots, "plot", nil, "plot `KIND,...` in place of the network: "+strings.Join(plotNames(), ", "))
	flags.StringVar(&d.color, "color", "", "colour the landscape by the column, parameter or statistic `NAME`")
	d.view.add(d.cmd)
	flags.StringVar(&d.title, "title", "", "write `TEXT` above the picture")
	flags.StringArrayVar(&d.labels, "label", nil, "write `TEXT` in place of a file's name; give one for each file")
	flags.StringVar(&d.names, "names", "some", "name `some|all|none` of the nodes; some means all in a small network, and the hubs in a large one")
	flags.Float64Var(&d.width, "width", 0, "make the picture `MM` millimetres wide, from 40 to 1000; lettering keeps its size")
	d.input = addInputFlags(d.cmd)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "colour", "color", 1))
	})
	completeFrom(d.cmd, "plot", plotNames()...)
	completeFrom(d.cmd, "names", namings()...)
	return d.cmd
}

// check settles the flags, before any file is read.
func (d *drawing) check() (err error) {
	for i, name := range d.plots {
		if d.plots[i] = strings.ToLower(strings.TrimSpace(name)); !slices.Contains(plotNames(), d.plots[i]) {
			return usagef("--plot: %w", text.Unknown("plot", name, plotNames()))
		}
	}
	switch d.names = strings.ToLower(d.names); {
	case len(d.outputs) == 0:
		return usagef("draw needs a file to write; add one such as -o network.svg")
	case d.cmd.Flags().Changed("plot") && len(d.plots) == 0:
		return usagef("--plot needs one of %s", strings.Join(plotNames(), ", "))
	case !slices.Contains(namings(), d.names):
		return usagef("--names: %w", text.Unknown("choice", d.names, namings()))
	case d.color != "" && !slices.Contains(d.plots, landscapePlot):
		return usagef("--color belongs to --plot landscape")
	case d.cmd.Flags().Changed("width") && !(d.width >= 40 && d.width <= 1000):
		return usagef("--width must be from 40 to 1000 millimetres, not %v", d.width)
	case d.labels != nil && len(d.labels) != len(d.paths):
		return usagef("give --label once for each file: there are %d labels for %d files", len(d.labels), len(d.paths))
	case d.plots == nil && len(d.paths) > mostInGallery:
		return usagef("a gallery holds %d networks, not %d; draw fewer, or compare them with --plot", mostInGallery, len(d.paths))
	}
	if d.options, err = d.view.options(d.cmd); err != nil {
		return err
	}
	d.options.Workers = d.app.workers
	if err := checkExtensions(d.outputs, figure.Extensions()...); err != nil {
		return err
	}
	return checkOutputs(d.outputs, d.input.files(d.paths))
}

func (d *drawing) run(ctx context.Context, paths []string) error {
	d.paths = paths
	if err := d.check(); err != nil {
		return err
	}
	if d.labels == nil {
		d.labels = report.ShortNames(paths)
	}
	makePanels := d.pictures
	if d.plots != nil {
		makePanels = d.statistics
	}
	panels, err := makePanels(ctx)
	if err != nil {
		return err
	}
	if len(panels) == 0 {
		return d.failed
	}
	picture := figure.Grid(0, panels...).WithTitle(d.title).WithWidth(d.width)
	for _, path := range d.outputs {
		if err := d.carryOn(ctx, picture.Save(ctx, path)); err != nil {
			return err
		}
	}
	return d.failed
}

// carryOn reports the failure of one file, and returns only an error that ends the command.
func (d *drawing) carryOn(ctx context.Context, err error) error {
	if _, wrongUsage := errors.AsType[usageError](err); wrongUsage || err == nil {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	d.app.fail(err)
	d.failed = errReported
	return nil
}

// pictures draws each network that can be read.
func (d *drawing) pictures(ctx context.Context) (panels []*figure.Figure, err error) {
	for i, path := range d.paths {
		panel, err := d.picture(ctx, path, d.labels[i])
		if err == nil {
			panels = append(panels, panel)
		}
		if err := d.carryOn(ctx, err); err != nil {
			return nil, err
		}
	}
	return panels, nil
}

func (d *drawing) picture(ctx context.Context, path, label string) (*figure.Figure, error) {
	if _, ok := findResults(path); ok {
		return nil, onlyLandscape(path)
	}
	net, _, err := d.app.read(ctx, path, d.input)
	if err != nil {
		return nil, err
	}
	options := figure.Options{Names: figure.Naming(slices.Index(namings(), d.names)), Workers: d.app.workers}
	if len(d.paths) > 1 || d.cmd.Flags().Changed("label") {
		options.Title = label
	}
	if net.Map != nil && d.options.View != "" {
		if net, err = measure.Seen(ctx, net, d.options); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		options.Title = strings.TrimPrefix(fmt.Sprintf("%s, %s view", options.Title, d.options.View), ", ")
	}
	bar := d.app.startProgress(label)
	defer bar.finish()
	options.Progress = bar.set
	picture, err := figure.Network(ctx, net, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return picture, nil
}
