package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/netfile"
)

func (a *app) convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Write a network in another format",
		Long: `Write a network in the format of OUT's extension, with its names and weights, and say what was left out.
IN may be - for standard input. OUT may be - for standard output, in the format that --to names.

Extensions: ` + strings.Join(netfile.Extensions(), " ") + `
Add .gz to compress. The last writes the eight files of a NetMC structure.`,
		Example: `  plexus convert string_interactions.tsv network.graphml --min-weight 0.7
  plexus convert edges.dat network.json --positions coords.dat --box 100,100
  plexus convert network.json - --to csv`,
		Args: arguments(1, 2, "a network file and a file to write"),
	}
	input := addInputFlags(cmd)
	input.copying = true
	more := cmd.Flags().StringArrayP("output", "o", nil, "also write the network to `FILE`; may be repeated")
	to := cmd.Flags().String("to", "", "the `EXTENSION` whose format goes to standard output (default json)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, outputs := cmd.Context(), slices.Concat(args[1:], *more)
		files := slices.DeleteFunc(slices.Clone(outputs), func(path string) bool { return path == "-" })
		streams, streamName := len(files) < len(outputs), "output."+strings.TrimPrefix(cmp.Or(*to, "json"), ".")
		switch {
		case len(outputs) == 0:
			return usagef("convert needs a file to write, as in plexus convert %s network.graphml", args[0])
		case *to != "" && !streams:
			return usagef("--to is for standard output, named as -; a file's format is that of its extension")
		case !netfile.Writes(streamName):
			return usagef("--to: %w", text.Unknown("format", "."+*to, netfile.Extensions()))
		}
		if err := checkNetworkFormats(files); err != nil {
			return err
		}
		if err := checkOutputs(files, input.files(args[:1])); err != nil {
			return err
		}
		net, facts, err := a.read(ctx, args[0], input)
		if err != nil {
			return err
		}
		if err := a.saveNetwork(ctx, net, files); err != nil {
			return err
		}
		if streams {
			// A reader that has paused must not hold up Ctrl-C.
			notes, err := parallel.Await(ctx, func() ([]string, error) { return netfile.WriteTo(ctx, a.stdout, streamName, net) })
			a.notes(notes)
			return err
		}
		facts = append(facts, table.Number("nodes", float64(net.Graph.Nodes())), table.Number("edges", float64(net.Graph.Edges())))
		return a.print(table.Entry{Facts: slices.Insert(facts, 0, table.Text("file", args[0])), Result: &measure.Result{}})
	}
	return cmd
}
