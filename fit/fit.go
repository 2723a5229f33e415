// Package fit finds the model, and the parameters, that explain a network.
//
// [Run] searches each model's declared parameters until a few statistics match
// the target's. It then makes networks from fresh seeds, and judges the model by
// them, on statistics that the search never saw. Effort is counted in work
// rather than seconds, so a seed gives the same result on any number of cores.
package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"runtime"
	"slices"
	"time"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

// The bounds of [Options.Budget].
const (
	minBudget = 0.01
	maxBudget = 1000
)

// Options adjust a fit. The zero value fits every model that applies, on the usual statistics.
type Options struct {
	// Models are the ones to try.
	Models []model.Model
	// Statistics are the ones to fit, by name, each with its weight in the sum of squared errors.
	Statistics map[string]float64
	// Budget multiplies the work of the search, by 0.01 to 1000; 0 means 1.
	Budget float64
	Seed   uint64
	// Workers limits the goroutines, and does not change the result.
	Workers int
	// Progress, if set, is called often, on the goroutine that called [Run].
	Progress func(Progress)
}

// Progress says how far a fit has got.
type Progress struct {
	Model string // the one in hand
	// Done and Total count the work on all models. A search that converges early leaps ahead.
	Done, Total int64
}

// An InputError says that a fit was asked for wrongly, as opposed to having failed.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

func invalid(format string, args ...any) error { return InputError{fmt.Errorf(format, args...)} }

// A Plan is a fit that has been checked, and not yet begun.
type Plan struct {
	*problem
	options Options
	budgets []budget // by model
}

// NewPlan checks a target and options against each other. It measures nothing, so it is quick at any size.
func NewPlan(target Target, options Options) (*Plan, error) {
	options.Budget = cmp.Or(options.Budget, 1)
	if !(options.Budget >= minBudget && options.Budget <= maxBudget) {
		return nil, invalid("the budget must be from %g to %g, not %g", float64(minBudget), float64(maxBudget), options.Budget)
	}
	options.Workers = parallel.Workers(options.Workers)
	p, err := newProblem(target, options)
	if err != nil {
		return nil, err
	}
	plan := &Plan{problem: p, options: options}
	if plan.options.Models, err = p.chooseModels(options.Models); err != nil {
		return nil, err
	}
	for _, m := range plan.options.Models {
		plan.budgets = append(plan.budgets, p.budgetFor(m, options.Budget))
	}
	return plan, nil
}

// chooseModels returns the models to fit, the quickest first, so that a fit that is stopped has the most to show.
func (p *problem) chooseModels(asked []model.Model) (models []model.Model, err error) {
	candidates := asked
	if len(asked) == 0 {
		candidates = catalog.Models()
	}
	for _, m := range candidates {
		name, obstacle := m.Info().Name, ""
		switch {
		case m.Info().Planar && !p.planar:
			obstacle = "makes planar networks, and the target has no rings; fit an image or a planar network, or leave the model out"
		case !m.Info().Planar && p.planar:
			obstacle = "makes graphs without rings, so it cannot be compared with a planar target's rings; name only graph models, or only planar ones"
		case takesDegrees(m) && p.target.Network == nil:
			obstacle = "needs a network's degrees, which typed statistics do not give; leave the model out"
		}
		if obstacle != "" && len(asked) > 0 {
			return nil, invalid("%s %s", name, obstacle)
		}
		if obstacle == "" && !slices.ContainsFunc(models, func(other model.Model) bool { return other.Info().Name == name }) {
			models = append(models, m)
		}
	}
	slices.SortStableFunc(models, func(a, b model.Model) int { return cmp.Compare(searched(a), searched(b)) })
	return models, nil
}

// Models lists the models that will be fitted.
func (p *Plan) Models() []model.Model { return p.options.Models }

// Duration estimates how long the fit will take if it spends its whole budget, to within a factor of about three.
func (p *Plan) Duration() time.Duration {
	return time.Duration(p.total()/int64(min(p.options.Workers, runtime.NumCPU(), batch))) * time.Microsecond
}

func (p *Plan) total() (work int64) {
	for _, b := range p.budgets {
		work += b.total()
	}
	return work
}

// Run fits the models to a target. It is [NewPlan] followed by [Plan.Run].
func Run(ctx context.Context, target Target, options Options) (*Result, error) {
	plan, err := NewPlan(target, options)
	if err != nil {
		return nil, err
	}
	return plan.Run(ctx)
}

// Run carries out the fit. That no model fits is a result, not an error.
//
// If ctx ends, Run returns its error together with the best found so far, which
// it takes a moment more to check. The result is nil if there is nothing yet.
func (p *Plan) Run(ctx context.Context) (*Result, error) {
	s, err := p.observe(ctx, p.options.Workers)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Name: p.target.Name, Seed: p.options.Seed, View: s.statistics.View,
		Seen: s.seen, Notes: slices.Concat(p.notes, s.notes),
	}
	var done int64
	for i, m := range p.options.Models {
		if ctx.Err() != nil {
			break
		}
		name, share := m.Info().Name, p.budgets[i].total()
		t := &trial{study: s, space: s.spaceOf(m), budget: p.budgets[i], workers: p.options.Workers, seed: seedFor(p.options.Seed, name)}
		t.report = func() {
			if p.options.Progress != nil {
				p.options.Progress(Progress{name, done + min(t.spent, share), p.total()})
			}
		}
		if fitted := t.fit(ctx); fitted != nil {
			result.Models = append(result.Models, fitted)
		}
		done += share
	}
	result.Stopped = ctx.Err() != nil
	if !slices.ContainsFunc(result.Models, func(m *ModelFit) bool { return m.Instance != nil }) {
		return nil, cmp.Or(ctx.Err(), nothingMade(result.Models))
	}
	result.rank()
	return result, ctx.Err()
}

func nothingMade(models []*ModelFit) error {
	failures := []error{errors.New("no model could make a network like the target")}
	for _, m := range models {
		failures = append(failures, fmt.Errorf("%s: %s", m.Model, m.Problem))
	}
	return errors.Join(failures...)
}

// seedFor gives each model its own stream, so that its fit does not depend on which others are tried.
func seedFor(seed uint64, name string) uint64 {
	h := fnv.New64()
	h.Write([]byte(name))
	return model.DeriveSeed(seed, h.Sum64())
}

// A budget is the work allowed for one model, in units of about a microsecond.
type budget struct {
	run, moment    int64 // what one network is expected to take, and what passes between a run's reports
	search, ranges int64
	fresh          int // the number of networks that it is judged by
}

func (b budget) total() int64 { return b.search + b.ranges + int64(b.fresh)*b.run }

// budgetFor allows a number of runs that rises with the parameters to search.
// Where runs are slow it allows a fixed amount of work instead, down to the
// fewest runs that are of any use.
func (p *problem) budgetFor(m model.Model, factor float64) budget {
	const second = 1e6
	moment, run := p.expectedWork(m)
	free := float64(min(searched(m), 9))
	allow := func(fewest, most, work float64) float64 { return max(fewest*run, min(most*run, work)) }
	search := allow(12*free*free, 1500*free*free, 2*second*free*free)
	ranges := allow(20*free, 1000*free, 3*second*free)
	if free == 1 {
		search = allow(40, 1500, 2*second) // enough to try every value of a whole number
	}
	if p.planar {
		search, ranges = allow(5*free, 300*free, 10*second*free), allow(4*free, 200*free, 4*second*free)
	}
	return budget{
		run: int64(run), moment: int64(moment), search: int64(max(factor*search, min(search, second/8))), ranges: int64(min(1, max(0.25, factor)) * ranges),
		fresh: int(math.Round(allow(20, 200, 10*second*min(1, factor)) / run)),
	}
}

func sortedKeys(m map[string]float64) []string { return slices.Sorted(maps.Keys(m)) }
