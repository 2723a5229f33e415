package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/table"
	"example.org/plexus/internal/text"
	"example.org/plexus/network"
	"example.org/plexus/trace"
)

// renderFlags are the flags of the render command.
type renderFlags struct {
	input          *inputFlags
	scope          trace.Microscope
	outputs, truth []string
}

func (a *app) renderCommand() *cobra.Command {
	f := renderFlags{scope: trace.DefaultMicroscope()}
	cmd := &cobra.Command{
		Use:   "render FILE",
		Short: "Make a synthetic micrograph of a planar network",
		Long: `Show a planar network as a microscope would, with blur, noise, uneven light and
gaps. Tracing the image shows how well a network like it can be recovered.`,
		Example: `  plexus render network.json -o micrograph.png
  plexus render network.json --noise 0.5 --gaps 0.2 -o hard.png --truth truth.json`,
		Args: arguments(1, 1, "a planar network"),
	}
	flags, o := cmd.Flags(), &f.scope
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, "write the image to `FILE` (.png)")
	flags.StringArrayVar(&f.truth, "truth", nil, "write the network as the image shows it, in pixels, to `FILE`")
	flags.Float64Var(&o.RingWidth, "ring-width", o.RingWidth, "make the median ring `X` pixels wide")
	flags.Float64Var(&o.LineWidth, "line-width", o.LineWidth, "make the edges `X` pixels wide")
	flags.Float64Var(&o.Blur, "blur", o.Blur, "blur with a standard deviation of `X` pixels")
	flags.Float64Var(&o.Noise, "noise", o.Noise, "add noise with a standard deviation of `X` times an edge's contrast")
	flags.Float64Var(&o.Uneven, "uneven", o.Uneven, "vary the lighting by a share `X`")
	flags.Float64Var(&o.Variation, "variation", o.Variation, "vary the edges' brightness by a share `X`")
	flags.Float64Var(&o.Gaps, "gaps", o.Gaps, "break a share `X` of the edges")
	flags.BoolVar(&o.Dark, "dark", false, "draw dark edges on a bright ground")
	f.input = addInputFlags(cmd)
	seed := addSeedFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if o.Seed = seed.or(nil); f.outputs == nil {
			return usagef("name the image to write, such as -o micrograph.png")
		}
		if err := o.Check(); err != nil {
			return usageError{err}
		}
		if err := errors.Join(checkExtensions(f.outputs, ".png"), checkNetworkFormats(f.truth)); err != nil {
			return err
		}
		if err := checkOutputs(slices.Concat(f.truth, f.outputs), f.input.files(paths)); err != nil {
			return err
		}
		return a.render(cmd.Context(), paths[0], &f)
	}
	return cmd
}

func (a *app) render(ctx context.Context, path string, f *renderFlags) error {
	net, _, err := a.read(ctx, path, f.input)
	if err != nil {
		return err
	}
	if net.Map == nil {
		return fmt.Errorf("%s is not a planar network; give its nodes' places with --positions or --planar", path)
	}
	img, truth, err := trace.Render(ctx, net.Map, f.scope)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	failures := []error{a.saveNetwork(ctx, network.FromMap(truth), f.truth)}
	for _, output := range f.outputs {
		failures = append(failures, savePNG(output, img.Gray()))
	}
	if err := errors.Join(failures...); err != nil {
		return err
	}
	if a.json {
		return json.NewEncoder(a.stdout).Encode(map[string]uint64{"width": uint64(img.Width), "height": uint64(img.Height), "rings": uint64(truth.Rings()), "seed": f.scope.Seed})
	}
	return table.Table{Rows: [][]string{
		{"width", text.Exact(float64(img.Width))}, {"height", text.Exact(float64(img.Height))},
		{"rings", text.Exact(float64(truth.Rings()))}, {"seed", fmt.Sprint(f.scope.Seed)},
	}}.WriteText(a.stdout)
}
