package fit

import (
	"fmt"
	"strings"
)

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
	if !m.matches() {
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
	case m.sharper != nil:
		return "holds the target only within a wide spread, and " + m.sharper.Model + " makes networks more like it"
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
	var tied, nearer, vague []string
	for _, m := range r.Models[1:] {
		if m.Rank == best.Rank {
			tied = append(tied, m.Model)
		}
		if m.Rank == best.Rank && !best.matches() && m.matches() {
			nearer = append(nearer, m.Model)
		}
		if m.sharper != nil {
			vague = append(vague, m.Model)
		}
	}
	var s string
	switch best.Verdict {
	case Fits:
		s = fmt.Sprintf("The %s model fits: it %s.", best.Model, best.Reason())
	case Partly:
		if s = fmt.Sprintf("The best is %s, which fits in part: it %s.", best.Model, best.Reason()); vague == nil {
			s = "No model explains all of it. " + s
		}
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
	if vague != nil {
		s += fmt.Sprintf(" The target also lies within the wide spread of %s, whose networks are on average much less like it.", listed(vague))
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
