package sweep

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/text"
)

// Merge writes the folder's tables, whose bytes depend only on the plan. If
// runs are missing it writes just [PartialFile], which is no error.
func (f *Folder) Merge(ctx context.Context) (*Summary, error) {
	x, err := f.claim(ctx, Shard{})
	if err == nil {
		err = f.storePlan(Shard{})
	}
	if err != nil {
		return nil, err
	}
	defer x.close()
	summary, err := f.summarise(ctx, x)
	if err != nil {
		return nil, err
	}
	m := &merger{f, ctx, x, summary}
	if summary.Missing > 0 {
		return summary, m.write(PartialFile, m.results)
	}
	if err := m.archive(); err != nil {
		return nil, err
	}
	for _, t := range []struct {
		name   string
		wanted bool
		fill   func(*sheet) error
	}{
		{SummaryFile, true, m.summary},
		{stagesFile, f.plan.Stages > 0, m.stages},
		{stageSummaryFile, f.plan.Stages > 0, m.stageSummary},
		{distributionsFile, f.plan.layout().distributions != nil, m.distributions},
		{ResultsFile, true, m.results}, // last, so that it vouches for the others
	} {
		if t.wanted {
			if err := m.write(t.name, t.fill); err != nil {
				return nil, err
			}
		}
	}
	return summary, f.remove(PartialFile)
}

type merger struct {
	*Folder
	ctx   context.Context
	index *index
	*Summary
}

// A sheet streams the rows of a CSV file. Its writer's error is checked at the end.
type sheet struct {
	out *csv.Writer
	row []string
	// factors holds Student's factor by the number of values, since it is slow to find.
	factors map[int]float64
}

// text adds cells that a spreadsheet must not take for formulas.
func (s *sheet) text(cells ...string) *sheet {
	for _, cell := range cells {
		s.row = append(s.row, text.Cell(cell))
	}
	return s
}

func (s *sheet) textIf(wanted bool, cell string) *sheet {
	if wanted {
		s.text(cell)
	}
	return s
}

func (s *sheet) numbers(xs ...float64) *sheet {
	for _, x := range xs {
		s.row = append(s.row, cell(x))
	}
	return s
}

// sample adds the named columns, which start with the sample's statistics.
func (s *sheet) sample(sample Sample, columns []string) *sheet {
	s.row = append(s.row, sample.cells...)
	for _, name := range columns[len(sample.cells):] {
		s.text(sample.figure(name))
	}
	return s
}

func (s *sheet) end() {
	s.out.Write(s.row)
	s.row = s.row[:0]
}

func (m *merger) write(name string, fill func(*sheet) error) error {
	return atomicfile.Write(m.path(name), func(w io.Writer) error {
		s := &sheet{out: csv.NewWriter(w), factors: map[int]float64{}}
		if err := fill(s); err != nil {
			return err
		}
		s.out.Flush()
		return s.out.Error()
	})
}

// header starts a header with the grid's parameters, the given names, and the view.
func (m *merger) header(s *sheet, names ...string) *sheet {
	for _, axis := range m.plan.Grid {
		s.text(axis.Name)
	}
	return s.text(names...).textIf(m.plan.View != "", "view")
}

// start starts a row to match [merger.header].
func (m *merger) start(s *sheet, values []string, cells ...string) *sheet {
	return s.text(values...).text(cells...).textIf(m.plan.View != "", m.plan.View)
}

// Heading returns a column's name in a run's row. It is the column's own, unless
// the grid has a parameter of that name, as it may have nodes.
func (f *Folder) Heading(column string) string {
	if f.plan.axis(column) >= 0 {
		return "measured_" + column
	}
	return column
}

func (m *merger) headings(columns []string) (headings []string) {
	for _, column := range columns {
		headings = append(headings, m.Heading(column))
	}
	return headings
}

// eachRun passes each recorded run to write, with its replicate and seed as cells.
func (m *merger) eachRun(write func(run *Run, key []string)) error {
	for run, err := range m.runs(m.ctx, m.index, failed, done) {
		if err != nil {
			return err
		}
		write(run, []string{strconv.Itoa(run.Replicate), strconv.FormatUint(run.Seed, 10)})
	}
	return nil
}

func (m *merger) results(s *sheet) error {
	networks := m.plan.Networks
	m.header(s, "replicate", "seed").text(m.headings(m.Columns)...).textIf(networks, "network").text("notes", "error").end()
	return m.eachRun(func(run *Run, key []string) {
		m.start(s, run.Values, key...).sample(run.Sample, m.Columns).textIf(networks, run.Network).
			text(strings.Join(run.Notes, "; "), run.Error).end()
	})
}

func (m *merger) stages(s *sheet) error {
	m.header(s, "replicate", "seed", "stage").text(m.headings(m.StageColumns)...).end()
	return m.eachRun(func(run *Run, key []string) {
		for i, stage := range run.Stages {
			m.start(s, run.Values, append(key, strconv.Itoa(i+1))...).sample(stage, m.StageColumns).end()
		}
	})
}

func (m *merger) distributions(s *sheet) error {
	m.header(s, "replicate", "seed").text("statistic", "x", "y").end()
	return m.eachRun(func(run *Run, key []string) {
		for _, name := range run.layout.distributions {
			for _, bin := range run.Bins(name) {
				m.start(s, run.Values, key...).text(name).numbers(bin.X, bin.Y).end()
			}
		}
	})
}

func estimateHeader(s *sheet) {
	s.text("statistic", "n", "mean", "sd", "se", "ci95_low", "ci95_high", "min", "max").end()
}

func (s *sheet) estimate(name string, e Estimate) {
	if _, known := s.factors[e.N]; !known {
		s.factors[e.N] = e.factor()
	}
	s.text(name).numbers(float64(e.N), e.Mean(), e.SD(), e.SE()).numbers(e.interval(s.factors[e.N])).numbers(e.Range()).end()
}

func (m *merger) summary(s *sheet) error {
	estimateHeader(m.header(s))
	for _, point := range m.Points {
		for _, name := range m.Columns {
			m.start(s, point.Values).estimate(name, point.Final.Get(name))
		}
	}
	return nil
}

func (m *merger) stageSummary(s *sheet) error {
	estimateHeader(m.header(s, "stage"))
	for _, point := range m.Points {
		for i, stage := range point.Stages {
			for _, name := range m.StageColumns {
				m.start(s, point.Values, strconv.Itoa(i+1)).estimate(name, stage.Get(name))
			}
		}
	}
	return nil
}
