package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"example.org/plexus/measure"
)

// missAt is the [Spread.Z] beyond which the target is outside a model's spread.
// With a dozen statistics, the model that made a network misses one about once in a hundred.
const missAt = 3.3

// worstError is the error of a statistic that a model's networks lack.
const worstError = 100

// judge fills in a model's checks and verdict, and returns the statistics of the networks that were made.
func (t *trial) judge(m *ModelFit, fresh []outcome) (made []*measure.Result) {
	for _, o := range fresh {
		if o.err != nil {
			m.Failures, m.Problem = m.Failures+1, o.err.Error()
			continue
		}
		made, m.Example = append(made, o.statistics), cmp.Or(m.Example, o.network)
		if len(made) == 1 && t.simulated() == t.size {
			m.Notes = append(m.Notes, o.notes...)
		}
	}
	if m.Fresh = len(made); 2*m.Fresh < len(fresh) {
		return nil
	}
	if t.simulated() != t.size {
		m.Notes = append(m.Notes, fmt.Sprintf("it was fitted and judged at %d rings, and its config has the target's %d", t.simulated(), t.size))
	}
	for i := range t.gauges {
		c := t.gauges[i].check(made)
		c.Fitted, c.Given = i < t.fitted, slices.Contains(t.given, c.Name)
		m.Checks = append(m.Checks, c)
	}
	if c, ok := t.together(made); ok {
		m.Checks = append(m.Checks, c)
	}
	for _, name := range plotted(t.planar) {
		m.Bands = append(m.Bands, t.band(name, made))
	}
	m.Verdict = verdict(m.Checks, t.target.Network == nil)
	return made
}

// verdict takes typed values as goals for the mean, since they are no sample from any spread.
func verdict(checks []Check, typed bool) Verdict {
	for i := range checks {
		if typed {
			checks[i].Inside = checks[i].Close
		}
	}
	switch {
	case !slices.ContainsFunc(checks, func(c Check) bool { return !c.Inside }):
		return Fits
	case !slices.ContainsFunc(checks, func(c Check) bool { return c.isUnmatched() }):
		return Partly
	}
	return Misses
}

// isUnmatched reports whether the search failed at one of its main aims.
func (c Check) isUnmatched() bool { return c.Fitted && !c.minor && !c.Close }

func (g *gauge) check(networks []*measure.Result) Check {
	c := Check{Name: g.Name, Label: g.Label, Target: g.value, minor: g.minor, weight: g.weight, error: worstError}
	if g.Shape == measure.Distribution {
		return g.checkDistribution(c, networks)
	}
	if g.Shape == measure.Counts {
		c.Name, c.Label = g.PartName(g.part)+"_share", strings.ReplaceAll(g.Parts[g.part], "_", " ")+" motifs"
	}
	var values, residuals []float64
	for _, r := range networks {
		if x := g.read(r); !math.IsNaN(x) {
			values, residuals = append(values, x), append(residuals, g.residual(x))
		}
	}
	if 2*len(values) < len(networks) {
		return c
	}
	c.Spread = spreadOf(values, g.value)
	slices.Sort(residuals)
	c.Z = standardScore(residuals, 0, g.slack())
	c.Inside, c.Close = math.Abs(c.Z) <= missAt, math.Abs(c.Mean-g.value) <= 2*g.unit
	c.error = rankedProbabilityScore(residuals)
	return c
}

// checkDistribution compares the target's distance from the mean distribution with the networks' own.
func (g *gauge) checkDistribution(c Check, networks []*measure.Result) Check {
	c.IsDistance, c.Label = true, strings.ReplaceAll(g.Name, "_", " ")
	_, curves := tabulate(g.Name, g.bins, networks)
	for _, curve := range curves {
		floats.CumSum(curve, curve)
	}
	target, curves := curves[0], curves[1:]
	gap := func(a, b []float64) float64 { return math.Round(1e9*floats.Distance(a, b, math.Inf(1))) / 1e9 }
	mean, own := make([]float64, len(target)), make([]float64, len(curves))
	for _, curve := range curves {
		floats.AddScaled(mean, 1/float64(len(curves)), curve)
	}
	energy := 0.0
	for i, curve := range curves {
		own[i] = gap(curve, mean)
		energy += (gap(curve, target) - gap(curve, curves[(i+1)%len(curves)])/2) / float64(len(curves))
	}
	c.Target = gap(target, mean)
	c.Spread = spreadOf(own, c.Target)
	c.Z = max(0, standardScore(own, c.Target, g.slack()*g.unit))
	c.Inside, c.Close, c.error = c.Z <= missAt, c.Target <= 2*g.unit, max(0, energy)/g.unit
	return c
}

// together checks the fitted statistics all at once, by their Mahalanobis distance.
// A model whose networks vary widely can cover each of the target's statistics,
// and yet never make a network that has them all. It takes many networks to tell.
func (t *trial) together(networks []*measure.Result) (c Check, ok bool) {
	gauges, n := t.gauges[:t.fitted], len(networks)
	if t.seen == nil || len(gauges) < 2 || n < 8*len(gauges) {
		return c, false
	}
	residuals, mean := mat.NewDense(n, len(gauges), nil), mat.NewVecDense(len(gauges), nil)
	for j, g := range gauges {
		for i, r := range networks {
			residuals.Set(i, j, g.residual(g.read(r)))
		}
		mean.SetVec(j, stat.Mean(mat.Col(nil, j, residuals), nil))
	}
	var covariance mat.SymDense
	var factors mat.Cholesky
	stat.CovarianceMatrix(&covariance, residuals, nil)
	for j, g := range gauges {
		covariance.SetSym(j, j, covariance.At(j, j)+g.slack()*g.slack())
	}
	if !factors.Factorize(&covariance) {
		return c, false
	}
	own := make([]float64, n)
	for i := range own {
		d := stat.Mahalanobis(residuals.RowView(i), mean, &factors)
		own[i] = d / math.Sqrt(max(0.1, 1-d*d/float64(n))) // as if this network had been left out
	}
	c = Check{Name: "fitted_together", Label: "the fitted statistics taken together", Fitted: true, minor: true, IsDistance: true}
	c.Target = stat.Mahalanobis(mat.NewVecDense(len(gauges), nil), mean, &factors)
	c.Spread = spreadOf(own, c.Target)
	c.Z = max(0, standardScore(own, c.Target, 0.1))
	// The search has moved the model toward the target, so it can be held to a nearer limit than [missAt].
	c.Inside = c.Target <= max(c.High, math.Sqrt(distuv.ChiSquared{K: float64(len(gauges))}.Quantile(0.975)))
	c.Close = c.Inside
	return c, true
}

// slack returns the allowance, in units, for the target's own uncertainty and for differences too small to matter.
func (g *gauge) slack() float64 { return math.Hypot(0.4, g.doubt/g.unit) }

// tabulate sets a distribution of the target, and then of each network, on one grid.
func tabulate(name string, target []measure.Bin, networks []*measure.Result) (grid []float64, curves [][]float64) {
	all := [][]measure.Bin{target}
	for _, r := range networks {
		v, _ := r.Get(name)
		all = append(all, v.Bins)
	}
	for _, bin := range slices.Concat(all...) {
		grid = append(grid, bin.X)
	}
	slices.Sort(grid)
	grid = slices.Compact(grid)
	for _, bins := range all {
		curve := make([]float64, len(grid))
		for _, bin := range bins {
			i, _ := slices.BinarySearch(grid, bin.X)
			curve[i] = bin.Y
		}
		curves = append(curves, curve)
	}
	return grid, curves
}

// spreadOf sorts the values and describes them.
func spreadOf(values []float64, target float64) *Spread {
	slices.Sort(values)
	s := &Spread{Low: stat.Quantile(0.025, stat.Empirical, values, nil), High: stat.Quantile(0.975, stat.Empirical, values, nil)}
	s.Mean = stat.Mean(values, nil)
	for _, x := range values {
		s.SD += (x - s.Mean) * (x - s.Mean) / float64(max(1, len(values)-1))
		if x < target {
			s.Percentile += 100
		} else if x == target {
			s.Percentile += 50
		}
	}
	s.SD, s.Percentile = math.Sqrt(s.SD), s.Percentile/float64(len(values))
	return s
}

// standardScore returns how far x is from the median of sorted values, in units
// of their spread on its side, widened by slack.
func standardScore(sorted []float64, x, slack float64) float64 {
	median, squares := stat.Quantile(0.5, stat.Empirical, sorted, nil), 0.0
	for _, v := range sorted {
		if (v > median) == (x > median) {
			squares += (v - median) * (v - median)
		}
	}
	return (x - median) / math.Sqrt(2*squares/float64(len(sorted))+slack*slack)
}

// rankedProbabilityScore returns E|X| − ½E|X − X′| for sorted residuals. It is a
// proper score: a model gains nothing by a spread so wide that it covers everything.
func rankedProbabilityScore(sorted []float64) (score float64) {
	n := float64(len(sorted))
	for i, x := range sorted {
		score += math.Abs(x)/n - x*(2*float64(i)+1-n)/(n*n)
	}
	return max(0, score)
}

func (t *trial) band(name string, networks []*measure.Result) Band {
	v, known := t.statistics.Get(name)
	b := Band{Name: name, Tail: name == "degree_distribution" && !t.planar}
	var curves [][]float64
	b.X, curves = tabulate(name, v.Bins, networks)
	for _, curve := range curves {
		for i := len(curve) - 2; b.Tail && i >= 0; i-- {
			curve[i] += curve[i+1]
		}
	}
	if known {
		b.Target = curves[0]
	}
	column := make([]float64, len(networks))
	for i := range b.X {
		for n := range column {
			column[n] = curves[n+1][i]
		}
		s := spreadOf(column, 0)
		b.Mean, b.Low, b.High = append(b.Mean, s.Mean), append(b.Low, s.Low), append(b.High, s.High)
	}
	return b
}
