package fit

import (
	"cmp"
	"math"
	"slices"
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
		m.sharper = m.findSharper(r.Models)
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
	switch {
	case m.Instance == nil:
		return math.MaxInt
	case m.sharper != nil:
		return m.sharper.tier() + 1
	}
	return 2 * slices.Index([]Verdict{Fits, Partly, Misses, Unchecked, Failed}, m.Verdict)
}

func (m *ModelFit) score() float64 {
	if m.Score == nil {
		return math.Inf(1)
	}
	return *m.Score
}

func (m *ModelFit) setScore(rivals []*ModelFit) {
	if m.Checks != nil {
		noneHeldOut := !slices.ContainsFunc(m.Checks, func(c Check) bool { return !c.Fitted })
		m.Score = new(math.Expm1(m.logError(func(c Check) bool { return c.Fitted == noneHeldOut }, rivals)))
	}
}

// logError averages log(1 + error) over some checks, so that no one of them rules.
// On a statistic that it was given, a model does no better than the first of the rivals
// that had to predict it; without such a rival, one that was held out and matched is left out.
func (m *ModelFit) logError(counts func(Check) bool, rivals []*ModelFit) float64 {
	var sum, weights float64
	for i, c := range m.Checks {
		if !counts(c) || c.weight == 0 {
			continue
		}
		if c.Given {
			rival := slices.IndexFunc(rivals, func(other *ModelFit) bool { return other.Checks != nil && !other.Checks[i].Given })
			if rival >= 0 {
				c.error = max(c.error, rivals[rival].Checks[i].error)
			} else if !c.Fitted && c.Inside {
				continue
			}
		}
		sum, weights = sum+c.weight*math.Log1p(c.error), weights+c.weight
	}
	return sum / max(weights, 1e-300)
}

// clearlyNearer is the factor in 1 + error that a rival must gain. It allows for
// the advantage that more parameters give on the statistics that they were fitted to.
const clearlyNearer = 1.2

// findSharper takes from a model what it gains by vagueness. A wide enough spread
// holds any target, so a model can fit while its means miss the fitted statistics.
// It then yields to a rival that matches them, if that has clearly the better
// proper score over all the statistics, the fitted and the held out counting alike.
func (m *ModelFit) findSharper(rivals []*ModelFit) *ModelFit {
	if m.Verdict != Fits || m.matches() {
		return nil
	}
	overall := func(m *ModelFit) float64 {
		return (m.logError(func(c Check) bool { return c.Fitted }, rivals) + m.logError(func(c Check) bool { return !c.Fitted }, rivals)) / 2
	}
	for _, rival := range rivals {
		if rival.matches() && !rival.isGivenMoreThan(m) && overall(rival)+math.Log(clearlyNearer) < overall(m) {
			return rival
		}
	}
	return nil
}

// isGivenMoreThan reports whether m was handed a statistic that the other had to
// predict. Knowing it brings m nearer on the rest too, which shows nothing.
func (m *ModelFit) isGivenMoreThan(other *ModelFit) bool {
	for i, c := range m.Checks {
		if c.Given && !other.Checks[i].Given {
			return true
		}
	}
	return false
}

// matches reports whether a model's means are close to the fitted statistics.
func (m *ModelFit) matches() bool {
	return m.Checks != nil && !slices.ContainsFunc(m.Checks, Check.isUnmatched)
}

// tie reports whether a model cannot be told from a better one: the target
// could have come from either, or they fall short by about as much.
func tie(better, m *ModelFit) bool {
	switch {
	case m.tier() != better.tier() || m.Score == nil:
		return false
	case m.Verdict == Fits: // unless its networks vary so much that the target's being among them says little
		return m.score() <= 3*better.score()+1
	}
	return m.score() <= 1.05*better.score()
}
