package fit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// rank orders the models by verdict and then by score, and puts the simpler first among those that tie.
func (r *Result) rank() {
	order := func() {
		slices.SortStableFunc(r.Models, func(a, b *ModelFit) int {
			return cmp.Or(cmp.Compare(a.tier(), b.tier()), cmp.Compare(a.score(), b.score()))
		})
	}
	for _, m := range r.Models {
		m.setScore(nil)
	}
	order()
	for _, m := range r.Models {
		m.setScore(r.Models)
	}
	order()
	for first := 0; first < len(r.Models); {
		end := first + 1
		for end < len(r.Models) && tie(r.Models[first], r.Models[end]) {
			end++
		}
		group := r.Models[first:end]
		slices.SortStableFunc(group, func(a, b *ModelFit) int { return cmp.Compare(a.Free, b.Free) })
		for _, m := range group {
			m.Rank, m.Tied = first+1, len(group) > 1
		}
		first = end
	}
	r.Verdict, r.Summary = r.Models[0].Verdict, r.summary()
}

func (m *ModelFit) tier() int {
	if m.Instance == nil {
		return math.MaxInt
	}
	return slices.Index([]Verdict{Fits, Partly, Misses, Unchecked, Failed}, m.Verdict)
}

func (m *ModelFit) score() float64 {
	if m.Score == nil {
		return math.Inf(1)
	}
	return *m.Score
}

// setScore averages the errors, in logarithms so that no one of them rules. On a
// statistic that it was given, a model does no better than the first of the
// rivals that had to predict it; without such a rival the statistic is left out.
func (m *ModelFit) setScore(rivals []*ModelFit) {
	if m.Checks == nil {
		return
	}
	anyHeldOut := slices.ContainsFunc(m.Checks, func(c Check) bool { return !c.Fitted })
	var sum, weights float64
	for i, c := range m.Checks {
		if c.Fitted == anyHeldOut || c.weight == 0 {
			continue
		}
		if c.Given {
			rival := slices.IndexFunc(rivals, func(other *ModelFit) bool { return other.Checks != nil && !other.Checks[i].Given })
			if rival >= 0 {
				c.error = max(c.error, rivals[rival].Checks[i].error)
			} else if anyHeldOut && c.Inside {
				continue
			}
		}
		sum, weights = sum+c.weight*math.Log1p(c.error), weights+c.weight
	}
	m.Score = new(math.Expm1(sum / max(weights, 1e-300)))
}

// tie reports whether a model cannot be told from a better one: the target
// could have come from either, or they fall short by about as much.
func tie(better, m *ModelFit) bool {
	if m.Verdict == Fits { // unless its networks vary so much that the target's being among them says little
		return m.score() <= 3*better.score()+1
	}
	return m.Verdict == better.Verdict && m.Score != nil && m.score() <= 1.05*better.score()
}

// missed returns the checks that count against a model: the fitted statistics
// that it cannot match, if there are any, and otherwise those outside its spread.
func (m *ModelFit) missed() (missed []Check) {
	for _, c := range m.Checks {
		if c.weight == 0 && missed != nil {
			break // the statistics taken together, which follows
		}
		if m.Verdict == Misses && c.isUnmatched() || m.Verdict != Misses && !c.Inside {
			missed = append(missed, c)
		}
	}
	return missed
}

// Reason says in a phrase why the model got its verdict.
func (m *ModelFit) Reason() string {
	var fitted, given, tested int
	for _, c := range m.Checks {
		switch {
		case c.minor:
		case c.Fitted && c.Given:
			fitted, given = fitted+1, given+1
		case c.Fitted:
			fitted++
		case !c.Given:
			tested++
		}
	}
	matches := "matches " + count(fitted, "the fitted statistic", "the %d fitted statistics")
	if slices.ContainsFunc(m.Checks, Check.isUnmatched) {
		matches = "has " + count(fitted, "the fitted statistic", "the %d fitted statistics") + " within its spread"
	}
	if given == fitted {
		matches = "was set or steered to " + count(fitted, "the fitted statistic", "the %d fitted statistics") + ", which earns no credit,"
	}
	var missed []string
	for _, c := range m.missed() {
		missed = append(missed, c.Label)
	}
	if len(missed) > 4 {
		missed = append(missed[:3], fmt.Sprintf("%d more", len(missed)-3))
	}
	switch {
	case m.Checks == nil:
		return m.Problem
	case m.Verdict == Misses:
		return "misses " + listed(missed)
	case m.Verdict == Partly:
		return matches + " but misses " + listed(missed)
	case tested == 0:
		return strings.TrimSuffix(matches, ",") + ", and there is no other to test it on"
	}
	return matches + " and predicts " + count(tested, "the one that was", "the %d that were") + " held out"
}

func (r *Result) summary() string {
	best := r.Models[0]
	var tied, nearer []string
	isOff := func(m *ModelFit) bool { return slices.ContainsFunc(m.Checks, Check.isUnmatched) }
	for _, m := range r.Models[1:] {
		if m.Rank == best.Rank {
			tied = append(tied, m.Model)
		}
		if m.Rank == best.Rank && isOff(best) && !isOff(m) {
			nearer = append(nearer, m.Model)
		}
	}
	var s string
	switch best.Verdict {
	case Fits:
		s = fmt.Sprintf("The %s model fits: it %s.", best.Model, best.Reason())
	case Partly:
		s = fmt.Sprintf("No model explains all of it. The best is %s, which fits in part: it %s.", best.Model, best.Reason())
	case Misses:
		s = fmt.Sprintf("No model fits. The nearest is %s, which %s.", best.Model, best.Reason())
	default:
		s = fmt.Sprintf("No model could be judged. For %s, %s.", best.Model, best.Reason())
	}
	if tied != nil {
		s += fmt.Sprintf(" It is tied with %s: the target cannot tell them apart, so the simplest comes first.", listed(tied))
	}
	if nearer != nil {
		s += fmt.Sprintf(" For networks that match the fitted statistics on average, use %s.", nearer[0])
	}
	if r.Stopped {
		s = "The fit was stopped early; this is its best so far. " + s
	}
	return s
}

func count(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return fmt.Sprintf(many, n)
}

func listed(items []string) string {
	if n := len(items); n > 1 {
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}
