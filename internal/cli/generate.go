package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.org/plexus/config"
	"example.org/plexus/internal/param"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

const configHelp = "read settings from `FILE`, in TOML or as NetMC's .inpt; flags override them"

func (a *app) generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate MODEL",
		Short: "Make a network",
		Long: `Make a network with one of the models, and print its basic statistics.
A config file that names its model can stand in for MODEL.`,
		Example: `  plexus generate bondswitch -o network.svg
  plexus generate structured --preset celegans -o worm.json -o worm.png
  plexus generate --config fit/best.toml --replicates 100 -o more`,
		DisableFlagParsing: true, // which flags there are depends on the model
		Args:               cobra.ArbitraryArgs,
		RunE:               a.generateFromConfig,
	}
	cmd.Flags().String("config", "", configHelp)
	cmd.AddGroup(&cobra.Group{ID: "planar", Title: "Models in the plane:"}, &cobra.Group{ID: "graph", Title: "Models of graphs:"})
	for _, m := range catalog.Models() {
		cmd.AddCommand(a.newGeneration(m).cmd)
	}
	return cmd
}

// generateFromConfig finds the model in the config file, and runs that model's command.
func (a *app) generateFromConfig(parent *cobra.Command, args []string) error {
	early := pflag.NewFlagSet("", pflag.ContinueOnError)
	early.ParseErrorsAllowlist.UnknownFlags = true
	early.SetOutput(io.Discard)
	early.AddFlagSet(parent.Flags())
	if err := early.Parse(args); err != nil {
		return usageError{err}
	}
	path, _ := early.GetString("config")
	if help, _ := early.GetBool("help"); help {
		return parent.Help()
	}
	if path == "" {
		if err := unknownSubcommand("model")(parent, early.Args()); err != nil {
			return err
		}
		return usagef("generate needs a model, or --config FILE; see plexus generate --help")
	}
	c, err := config.Read(path, nil)
	if err != nil {
		return err
	}
	g := a.newGeneration(c.Model)
	parent.AddCommand(g.cmd)
	g.cmd.SetContext(parent.Context())
	if err := g.cmd.ParseFlags(args); err != nil {
		return flagError(g.cmd, err)
	}
	if err := errors.Join(g.cmd.ValidateArgs(g.cmd.Flags().Args()), a.settleWorkers()); err != nil {
		return err
	}
	return g.run(c)
}

// A generation is the command for one model.
type generation struct {
	app        *app
	cmd        *cobra.Command
	parameters parameterFlags
	config     string
	outputs    []string
	replicates int
	seed       *seedFlag
	long       *longRun
}

func (a *app) newGeneration(m model.Model) *generation {
	info := m.Info()
	g := &generation{app: a, cmd: &cobra.Command{
		Use:               info.Name,
		Short:             info.Summary,
		Long:              modelHelp(info),
		Example:           indent(info.Example),
		GroupID:           "graph",
		Args:              arguments(0, 0, "only flags"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}}
	if info.Planar {
		g.cmd.GroupID = "planar"
	}
	g.cmd.RunE = func(*cobra.Command, []string) (err error) {
		c := &config.Config{Model: m}
		if g.config != "" {
			if c, err = config.Read(g.config, m); err != nil {
				return err
			}
		}
		return g.run(c)
	}
	flags := g.cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&g.outputs, "output", "o", nil, "write the network or its picture to `FILE`, in the format of its extension; may be repeated")
	g.seed = addSeedFlag(g.cmd)
	flags.StringVar(&g.config, "config", "", configHelp)
	flags.IntVar(&g.replicates, "replicates", 0, "make `N` networks and their statistics, in the folder that -o names")
	g.parameters = addParameterFlags(g.cmd, m)
	g.long = addLongRunFlags(g.cmd, m)
	return g
}

func (g *generation) run(c *config.Config) error {
	g.app.notes(c.Notes)
	return param.AsFlag(g.generate(c))
}

func (g *generation) generate(c *config.Config) error {
	a, ctx := g.app, g.cmd.Context()
	settings, inputs, err := g.parameters.settings()
	if err != nil {
		return err
	}
	for _, axis := range c.Grid {
		if _, fixed := settings[axis.Name]; !fixed {
			return c.At(axis.Name, fmt.Errorf("a grid is for plexus sweep; to make one of its networks, add --%s VALUE", axis.Name))
		}
	}
	instance, err := c.Instance(nil, settings)
	if err != nil {
		return err
	}
	if g.cmd.Flags().Changed("replicates") {
		return g.replicate(c, instance)
	}
	if c.Replicates > 1 && !g.seed.given {
		a.say("note: making one network; for the %d replicates in %s, use plexus sweep or add --replicates", c.Replicates, g.config)
	}

	source, fromNetwork := instance.From()
	if fromNetwork {
		inputs = append(inputs, source.Value())
	}
	if err := checkNetworkFormats(g.outputs); err != nil {
		return err
	}
	if err := checkOutputs(slices.Concat(g.outputs, g.long.outputs()), append(inputs, g.config)); err != nil {
		return err
	}
	run := model.Run{Seed: g.seed.or(c.Seed)}
	if fromNetwork {
		if run.From, _, err = a.read(ctx, source.Value(), new(inputFlags)); err != nil {
			return err
		}
	}
	bar := a.startProgress(c.Model.Info().Name)
	defer bar.finish()
	run.Watch = func(m model.Moment) error { bar.set(m.Done, m.Total); return nil }
	result, err := g.long.generate(ctx, a, instance, run, g.seed.given || c.Seed != nil)
	bar.finish()
	if result == nil {
		return err
	}
	a.notes(result.Notes)
	// The seed is shown even if a file cannot be written, so that the run is not lost.
	return errors.Join(err, a.saveNetwork(ctx, result.Network, g.outputs), g.print(result))
}

// replicate hands --replicates to the sweep.
func (g *generation) replicate(c *config.Config, instance *model.Instance) error {
	switch {
	case g.replicates < 1:
		return usagef("--replicates must be 1 or more, not %d", g.replicates)
	case len(g.outputs) != 1:
		return usagef("--replicates needs one -o, which names the folder to fill")
	case g.long.wanted():
		return usagef("--replicates cannot record single runs; a rerun does what is missing, and plexus sweep can record stages")
	}
	plan := config.FromInstance(instance)
	plan.Replicates, plan.Networks, plan.Seed = g.replicates, true, c.Seed
	plan.Statistics, plan.View, plan.Stages = c.Statistics, c.View, c.Stages
	if g.seed.given {
		plan.Seed = &g.seed.value
	}
	return g.app.sweepHere(g.cmd.Context(), plan, g.outputs[0])
}

func (g *generation) print(result *model.Result) error {
	statistics, err := measure.Compute(g.cmd.Context(), result.Network, measure.Options{Cheap: true, Workers: g.app.workers})
	if err != nil {
		return err
	}
	return g.app.print(table.Generated(result, statistics))
}
