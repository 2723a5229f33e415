package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"example.org/plexus/figure"
	"example.org/plexus/internal/report"
	"example.org/plexus/internal/reproduce"
	"example.org/plexus/internal/table"
	"example.org/plexus/sweep"
)

func (a *app) reproduceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reproduce PAPER",
		Short: "Repeat a paper's experiments, and test its claims",
		Long: `Repeat the experiments of a paper, draw its figures, and say which of its claims
hold. PAPER is frisco, for the structured-node model, or bailey, for bond switching.

The folder gets report.html, claims.csv, the figures, and a sweep for each
experiment. A rerun does only what is missing.`,
		Example: `  plexus reproduce frisco
  plexus reproduce bailey --full -o bailey`,
		Args:      arguments(1, 1, "a paper, which is frisco or bailey"),
		ValidArgs: []string{"frisco", "bailey"},
	}
	cmd.Flags().SortFlags = false
	dir := cmd.Flags().StringP("output", "o", "", "write the report and the runs in `DIR` (default the paper's name)")
	full := cmd.Flags().Bool("full", false, "use at least the paper's replicates and sizes, which takes longer")
	seed := addSeedFlag(cmd)
	cmd.Flags().Lookup("seed").Usage = "fix the random numbers with seed `N` (default 1)"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paper, err := reproduce.Find(args[0])
		if err != nil {
			return usageError{err}
		}
		options := reproduce.Options{Seed: seed.or(new(uint64(1))), Full: *full, Workers: a.workers}
		return a.reproduce(cmd.Context(), paper, cmp.Or(*dir, paper.Name), options)
	}
	return cmd
}

const claimsFile = "claims.csv"

func (a *app) reproduce(ctx context.Context, paper reproduce.Paper, dir string, options reproduce.Options) error {
	in := func(name string) string { return filepath.Join(dir, name) }
	if err := checkNotOthers(dir, sweep.ReportFile, claimsFile); err != nil {
		return err
	}
	defer runtime.KeepAlive(a.ballast())
	bar := a.startProgress(paper.Name)
	options.Progress = bar.set
	result, err := paper.Run(ctx, dir, options)
	bar.finish()
	if errors.Is(err, sweep.ErrOtherPlan) || errors.Is(err, sweep.ErrOtherRelease) {
		return fmt.Errorf("%s holds runs from another seed or another release; choose another folder with -o", dir)
	} else if err != nil {
		if ctx.Err() != nil {
			a.say("the finished runs are kept in %s, and the same command does the rest", dir)
		}
		return err
	}
	for _, e := range result.Experiments {
		if e.Summary.Failed > 0 {
			a.say("note: %d of %d runs in %s failed, and the verdicts leave them out", e.Summary.Failed, e.Summary.Total(), e.Folder.Dir())
		}
	}
	if err := errors.Join(saveReproduction(ctx, result, dir), a.printClaims(result)); err != nil {
		return err
	}
	if !a.quiet {
		a.say("wrote %s, with the figures and the runs beside it", in(sweep.ReportFile))
	}
	return nil
}

func claimsHeader() []string { return []string{"name", "claim", "measured", "test", "verdict"} }

// checkNotOthers refuses to overwrite files in a folder that has no reproduction's claims.
func checkNotOthers(dir string, names ...string) error {
	if claims, _ := os.ReadFile(filepath.Join(dir, claimsFile)); bytes.HasPrefix(claims, []byte(strings.Join(claimsHeader(), ","))) {
		return nil
	}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s is not from a reproduction, and would be overwritten; move it, or choose another folder with -o", filepath.Join(dir, name))
		}
	}
	return nil
}

// saveReproduction writes the report, the figures and the claims as one set.
func saveReproduction(ctx context.Context, result *reproduce.Result, dir string) error {
	document, plates, err := report.Reproduction(ctx, result)
	if err != nil {
		return err
	}
	products := []product{{sweep.ReportFile, func(w io.Writer) error { return document.Write(ctx, w) }}}
	for _, plate := range plates {
		for _, extension := range figure.Extensions() {
			if err := checkNotOthers(dir, plate.Name+extension); err != nil {
				return err
			}
			products = append(products, product{plate.Name + extension, func(w io.Writer) error { return plate.Encode(ctx, w, figure.Format(extension)) }})
		}
	}
	claims := table.Table{Header: claimsHeader()}
	for _, c := range result.Claims {
		claims.Rows = append(claims.Rows, []string{c.Name, c.Says, c.Measured, c.Test, string(c.Verdict)})
	}
	return saveProducts(dir, append(products, product{claimsFile, claims.WriteCSV}))
}

// printClaims prints a table whose cells are wrapped to fit a terminal, or a line of JSON for each claim.
func (a *app) printClaims(result *reproduce.Result) error {
	if a.json {
		for _, claim := range result.Claims {
			if err := json.NewEncoder(a.stdout).Encode(claim); err != nil {
				return err
			}
		}
		return nil
	}
	t := table.Table{Header: []string{"the paper says", "these runs give [95% interval]", "verdict"}}
	for _, c := range result.Claims {
		columns := [][]string{wrapWords(c.Says, 38), wrapWords(c.Measured, 44), {string(c.Verdict)}}
		t.Rows = append(t.Rows, []string{})
		for i := range max(len(columns[0]), len(columns[1])) {
			row := make([]string, len(columns))
			for j, lines := range columns {
				if i < len(lines) {
					row[j] = lines[i]
				}
			}
			t.Rows = append(t.Rows, row)
		}
	}
	fmt.Fprintf(a.stdout, "%s (seed %d)\n\n", result.Paper.Cite, result.Options.Seed)
	if err := t.WriteText(a.stdout); err != nil {
		return err
	}
	_, err := fmt.Fprintf(a.stdout, "\n%s\n", report.Verdicts(result))
	return err
}

func wrapWords(s string, width int) (lines []string) {
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
