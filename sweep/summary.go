package sweep

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"example.org/plexus/internal/text"
)

// An Estimate gathers the values of one statistic over replicates. The zero value is empty.
type Estimate struct {
	// N counts the values, leaving out the undefined ones.
	N                      int
	mean, squares, low, up float64
}

// Add takes in a value, unless it is NaN, by Welford's method.
func (e *Estimate) Add(x float64) {
	if math.IsNaN(x) {
		return
	}
	if e.N++; e.N == 1 {
		e.low, e.up = x, x
	}
	step := x - e.mean
	e.mean += step / float64(e.N)
	e.squares += float64(step * (x - e.mean)) // the conversion keeps machines from fusing the operations
	e.low, e.up = min(e.low, x), max(e.up, x)
}

// given returns x if there are at least n values, and otherwise NaN.
func (e Estimate) given(n int, x float64) float64 {
	if e.N < n {
		return math.NaN()
	}
	return x
}

// Mean returns the mean, or NaN for no values.
func (e Estimate) Mean() float64 { return e.given(1, e.mean) }

// Range returns the least and greatest values.
func (e Estimate) Range() (least, greatest float64) { return e.given(1, e.low), e.given(1, e.up) }

// SD returns the sample standard deviation, or NaN for fewer than two values.
func (e Estimate) SD() float64 { return e.given(2, math.Sqrt(e.squares/float64(e.N-1))) }

// SE returns the standard error of the mean.
func (e Estimate) SE() float64 { return e.SD() / math.Sqrt(float64(e.N)) }

// Interval returns the 95% confidence interval of the mean, by Student's t.
func (e Estimate) Interval() (low, high float64) { return e.interval(e.factor()) }

func (e Estimate) interval(factor float64) (low, high float64) {
	half := float64(factor * e.SE()) // not fused with the sums
	return e.mean - half, e.mean + half
}

func (e Estimate) factor() float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(max(1, e.N-1))}.Quantile(0.975)
}

// String writes the mean ± the standard deviation, to two digits of the latter.
func (e Estimate) String() string {
	switch sd := e.SD(); {
	case e.N == 0:
		return "undefined"
	case sd > 1e-9*math.Abs(e.mean):
		places := max(0, 1-int(math.Floor(math.Log10(sd))))
		return fmt.Sprintf("%.*f ± %.*f", places, e.mean, places, sd)
	}
	return text.Short(e.mean)
}

// mostSampled limits [Summary.Sampled].
const mostSampled = 2000

// A Summary describes the recorded runs of a folder.
type Summary struct {
	Status
	// Columns names the numbers that a run records: the statistics, then the model's figures.
	Columns []string
	// Figures is the second part of that list.
	Figures []string
	// StageColumns names the numbers that a stage records.
	StageColumns []string
	// Main names the few columns to show where there is no room for all.
	Main []string
	// Points has an item for each point of the grid.
	Points []Point
	// Sampled holds up to a few thousand finished runs, spread evenly over the grid, for plots.
	Sampled []*Run
	// Notes holds the first few different notes that the model gave.
	Notes []string
	// Remarks holds, by statistic, the first note on why it was undefined or how it was sampled.
	Remarks map[string]string
}

// A Point summarises the runs at one point of the grid.
type Point struct {
	// Values holds the point's value on each axis.
	Values []string
	Final  Estimates
	Stages []Estimates
}

// Estimates holds an estimate for each column.
type Estimates struct {
	places map[string]int // which all points share, since there may be a million
	all    []Estimate
}

// Get returns the named estimate, which is empty if there is none.
func (e Estimates) Get(name string) Estimate {
	if i, ok := e.places[name]; ok && i < len(e.all) {
		return e.all[i]
	}
	return Estimate{}
}

func (e *Estimates) add(s Sample) {
	add := func(name, cell string) {
		if _, ok := e.places[name]; !ok {
			e.places[name] = len(e.places)
		}
		e.all = append(e.all, make([]Estimate, len(e.places)-len(e.all))...)
		e.all[e.places[name]].Add(number(cell))
	}
	for i, name := range s.layout.columns {
		add(name, s.cells[i])
	}
	for _, f := range s.figures {
		if !slices.Contains(s.layout.columns, f[0]) {
			add(f[0], f[1])
		}
	}
}

// figuresAmong returns the names that are not a statistic's.
func figuresAmong(places map[string]int, columns []string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(places)), func(name string) bool { return slices.Contains(columns, name) })
}

// sample keeps the first replicates of each point, or of some points if there are too many.
func (s *Summary) sample(run *Run) {
	points := len(s.Points)
	if run.Replicate <= max(1, mostSampled/points) && run.Point%(1+(points-1)/mostSampled) == 0 {
		s.Sampled = append(s.Sampled, run)
	}
}

const shownNotes = 5

func (s *Summary) note(note string, statistics []string) {
	if name, remark, _ := strings.Cut(note, ": "); slices.Contains(statistics, name) {
		s.Remarks[name] = cmp.Or(s.Remarks[name], remark)
	} else if len(s.Notes) < shownNotes && !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

func (f *Folder) summarise(ctx context.Context, x *index) (*Summary, error) {
	status, err := f.status(ctx, x)
	if err == nil {
		err = checkMemory(f.plan.points*(1+f.plan.Stages), 300+80*len(f.plan.layout().columns))
	}
	if err != nil {
		return nil, err
	}
	s := &Summary{Status: *status, Points: make([]Point, f.plan.points), Remarks: map[string]string{}}
	places, stagePlaces := map[string]int{}, map[string]int{}
	for i := range s.Points {
		s.Points[i] = Point{Values: f.plan.values(i), Final: Estimates{places: places}}
	}
	for run, err := range f.runs(ctx, x, done) {
		if err != nil {
			return nil, err
		}
		s.sample(run)
		point := &s.Points[run.Point]
		point.Final.add(run.Sample)
		for i, stage := range run.Stages {
			if i == len(point.Stages) {
				point.Stages = append(point.Stages, Estimates{places: stagePlaces})
			}
			point.Stages[i].add(stage)
		}
		for _, note := range run.Notes {
			s.note(note, f.plan.Statistics)
		}
	}
	columns := f.plan.layout().columns
	s.Figures = figuresAmong(places, columns)
	s.Columns = slices.Concat(columns, s.Figures)
	s.StageColumns = slices.Concat(columns, figuresAmong(stagePlaces, columns))
	s.Main = columns[:min(len(columns), 6)]
	if f.plan.defaulted {
		usual := []string{"mean_degree", "path_length", "clustering", "heterogeneity"}
		if f.plan.View != "" {
			usual = []string{"degree_variance", "ring_size_variance", "hexagon_fraction", "ring_assortativity"}
		}
		s.Main = slices.DeleteFunc(usual, func(name string) bool { return !slices.Contains(columns, name) })
	}
	return s, nil
}
