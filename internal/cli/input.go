package cli

import (
	"context"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.org/plexus/internal/table"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// inputFlags are the flags that say how to read a network, for every command that reads one.
type inputFlags struct {
	given                  netfile.Options
	header, minWeight, box string
	// copying is set by a command that writes again what it reads.
	copying bool
}

func addInputFlags(cmd *cobra.Command) *inputFlags {
	f := new(inputFlags)
	flags, o := cmd.Flags(), &f.given
	flags.StringVar(&o.Format, "format", "", "the input's `FORMAT`: "+strings.Join(netfile.Formats(), ", ")+" (default told from the file)")
	flags.StringVar(&o.Encoding, "encoding", "", "the `NAME` of the text's encoding, such as windows-1252 (default UTF-8 or UTF-16)")
	flags.StringSliceVar(&o.Columns, "columns", nil, "the columns `A,B` that hold an edge's ends, by name or number from 1; a third holds its weight")
	flags.StringVar(&f.header, "header", "", "`yes|no`: whether a table's first row names its columns (default told from the table)")
	flags.StringVar(&o.Split, "split", "", "the `CHARACTER` between the names in cells that list several, or none to take each cell as one name")
	flags.StringVar(&o.Sheet, "sheet", "", "the `NAME` of the workbook's sheet that holds the edges")
	flags.StringVar(&f.minWeight, "min-weight", "", "keep only edges of weight `W` or more; STRING's scores count from 0 to 1")
	flags.BoolVar(&o.LargestComponent, "largest-component", false, "keep only the largest connected part")
	flags.StringVar(&o.Positions, "positions", "", "a `FILE` of the nodes' x and y, which makes the network planar")
	flags.BoolVar(&o.Planar, "planar", false, "take the positions in another program's file for a planar network")
	flags.StringVar(&f.box, "box", "", "the width and height `W,H` of a planar network's periodic box")
	completeFrom(cmd, "format", netfile.Formats()...)
	completeFrom(cmd, "header", "yes", "no")
	return f
}

// options returns what the flags ask for, or a usage error.
func (f *inputFlags) options() (netfile.Options, error) {
	o := f.given
	o.Format, o.Header = strings.ToLower(o.Format), netfile.Header(strings.ToLower(f.header))
	o.SkipWeights = !f.copying
	if f.minWeight != "" {
		least, err := strconv.ParseFloat(f.minWeight, 64)
		if err != nil {
			return o, usagef("--min-weight: %q is not a number such as 0.7", f.minWeight)
		}
		o.MinWeight = &least
	}
	if f.box != "" {
		width, height, _ := strings.Cut(strings.Replace(f.box, "x", ",", 1), ",")
		o.Box.X, _ = strconv.ParseFloat(strings.TrimSpace(width), 64)
		o.Box.Y, _ = strconv.ParseFloat(strings.TrimSpace(height), 64)
		if o.Box == (planar.Point{}) {
			o.Box.X = -1 // for Check to refuse
		}
	}
	if err := o.Check(); err != nil {
		return o, usageError{err}
	}
	return o, nil
}

// files lists the files that reading paths opens, for [checkOutputs].
func (f *inputFlags) files(paths []string) []string {
	return append(slices.Clone(paths), f.given.Positions)
}

// read reads a network from a file, or from standard input for "-". It shows
// the reader's notes, and returns the facts about what was read.
func (a *app) read(ctx context.Context, path string, f *inputFlags) (*network.Network, []table.Fact, error) {
	options, err := f.options()
	if err != nil {
		return nil, nil, err
	}
	if info, err := os.Stat(path); path == "-" || err == nil && info.Size() > 32<<20 {
		// A reader's large tables hold no pointers, so it is cheap to collect those it has outgrown.
		defer debug.SetGCPercent(debug.SetGCPercent(10))
	}
	read := netfile.Read
	if path == "-" {
		path, read = "standard input", a.readStandardInput
	}
	net, summary, err := read(ctx, path, options)
	if err != nil {
		return nil, nil, err
	}
	for _, note := range summary.Notes {
		a.notes([]string{path + ": " + note})
	}
	if f.copying && summary.Unused != nil {
		a.notes([]string{path + ": these columns or attributes are not copied: " + strings.Join(summary.Unused, ", ")})
	}
	return net, readingFacts(summary, options), nil
}

// readStandardInput reads through a pipe, so that a signal ends a wait for input.
func (a *app) readStandardInput(ctx context.Context, name string, options netfile.Options) (*network.Network, *netfile.Summary, error) {
	r, w := io.Pipe()
	defer r.Close()
	defer context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.Copy(w, a.stdin)
		w.CloseWithError(err)
	}()
	return netfile.ReadFrom(ctx, r, name, options)
}

func readingFacts(s *netfile.Summary, options netfile.Options) []table.Fact {
	facts := []table.Fact{table.Text("format", s.Format)}
	for _, f := range []table.Fact{
		table.Text("layout", s.Layout), table.Text("columns", strings.Join(s.Columns, ",")), table.Text("header", string(s.Header)),
	} {
		if f.Text != "" {
			facts = append(facts, f)
		}
	}
	facts = append(facts, table.Number("self_loops_dropped", float64(s.SelfLoops)), table.Number("duplicates_dropped", float64(s.Duplicates)))
	if options.MinWeight != nil {
		facts = append(facts, table.Number("below_weight_dropped", float64(s.BelowWeight)))
	}
	return facts
}
