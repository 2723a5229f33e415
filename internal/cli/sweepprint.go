package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"example.org/plexus/internal/report"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/planar"
	"example.org/plexus/sweep"
)

func describeFailure(folder *sweep.Folder, run *sweep.Run) string {
	where := strings.TrimPrefix(folder.Describe(run.Point)+", replicate "+strconv.Itoa(run.Replicate), ", ")
	return fmt.Sprintf("%s (seed %d) failed: %s", where, run.Seed, run.Error)
}

func (a *app) printStatus(folder *sweep.Folder, status *sweep.Status) error {
	var failures []string
	for _, run := range status.Failures {
		failures = append(failures, describeFailure(folder, run))
	}
	if a.json {
		return json.NewEncoder(a.stdout).Encode(struct {
			Runs     int      `json:"runs"`
			Done     int      `json:"done"`
			Failed   int      `json:"failed"`
			Missing  int      `json:"missing"`
			Failures []string `json:"failures,omitempty"`
			Releases []string `json:"releases,omitempty"`
		}{status.Total(), status.Done, status.Failed, status.Missing, failures, status.Releases})
	}
	t := table.Table{Rows: [][]string{
		{"runs", strconv.Itoa(status.Total())},
		{"done", strconv.Itoa(status.Done)},
		{"failed", strconv.Itoa(status.Failed)},
		{"missing", strconv.Itoa(status.Missing)},
	}}
	if status.Releases != nil {
		t.Rows = append(t.Rows, []string{"made by plexus " + strings.Join(status.Releases, ", ")})
	}
	for _, failure := range failures {
		t.Rows = append(t.Rows, []string{failure})
	}
	return t.WriteText(a.stdout)
}

// printSweep prints the summary as a table, or else a line of JSON for each run.
func (a *app) printSweep(ctx context.Context, folder *sweep.Folder, summary *sweep.Summary) error {
	plan := folder.Plan()
	if !a.json {
		fmt.Fprintf(a.stdout, "%s\n\n", report.SweepHeadline(plan, summary))
		return report.SweepTable(plan, summary).WriteText(a.stdout)
	}
	out, parameters := bufio.NewWriter(a.stdout), plan.Model.Parameters()
	for run, err := range folder.Runs(ctx) {
		if err != nil {
			return err
		}
		facts := []table.Fact{table.Text("model", plan.Model.Info().Name)}
		for i, axis := range plan.Grid {
			p, _ := model.Find(parameters, axis.Name) // a preset is none, and is text
			facts = append(facts, table.Fact{Name: axis.Name, Text: run.Values[i], IsNumber: p.IsNumber() || p.Kind == model.KindBool})
		}
		entry := runEntry(folder, run, summary.Figures)
		entry.Facts = append(facts, entry.Facts...)
		if err := json.NewEncoder(out).Encode(entry); err != nil {
			return err
		}
	}
	return out.Flush()
}

// runEntry describes a run as generate would, under the headings of results.csv.
func runEntry(folder *sweep.Folder, run *sweep.Run, figures []string) table.Entry {
	facts := []table.Fact{table.Number("replicate", float64(run.Replicate)), table.Number("seed", float64(run.Seed))}
	if run.Error != "" {
		return table.Entry{Facts: append(facts, table.Text("error", run.Error))}
	}
	if run.Network != "" {
		facts = append(facts, table.Text("network", filepath.Join(folder.Dir(), run.Network)))
	}
	for _, name := range figures {
		facts = append(facts, table.Number(folder.Heading(name), run.Number(name)))
	}
	result := &measure.Result{Values: run.Statistics(), View: planar.View(folder.Plan().View)}
	for i, v := range result.Values {
		renamed := *v.Statistic
		renamed.Name, result.Values[i].Statistic = folder.Heading(v.Name), &renamed
	}
	return table.Entry{Facts: facts, Result: result}
}

func (a *app) reportSweep(ctx context.Context, folder *sweep.Folder, summary *sweep.Summary) error {
	return report.Sweep(folder.Plan(), summary).Save(ctx, filepath.Join(folder.Dir(), sweep.ReportFile))
}
