package reproduce

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.org/plexus/sweep"
)

// A Claim is something that a paper states, put to a test.
type Claim struct {
	// Name identifies the claim to programs.
	Name string `json:"name"`
	// Says is what the paper states.
	Says string `json:"claim"`
	// Measured is what the runs gave, with 95% confidence intervals in brackets.
	Measured string `json:"measured"`
	// Test is what has to be true of that for the claim to hold.
	Test    string  `json:"test"`
	Verdict Verdict `json:"verdict"`
}

// A Verdict is the outcome of a test.
type Verdict string

// The verdicts. Each test asks for a quantity to lie in a range, and is decided
// only if the quantity's 95% confidence interval lies wholly inside or outside it.
const (
	Holds     Verdict = "holds"
	Fails     Verdict = "does not hold"
	Undecided Verdict = "undecided"
)

// all is the verdict on a claim of several parts.
func all(verdicts ...Verdict) Verdict {
	result := Holds
	for _, v := range verdicts {
		if v == Fails {
			return Fails
		} else if v == Undecided {
			result = Undecided
		}
	}
	return result
}

// A quantity is a measurement with its 95% confidence interval.
type quantity struct{ value, low, high float64 }

func around(value, half float64) quantity { return quantity{value, value - half, value + half} }

func (q quantity) half() float64 { return (q.high - q.low) / 2 }

func (q quantity) within(low, high float64) Verdict {
	switch {
	case q.low >= low && q.high <= high:
		return Holds
	case q.high < low || q.low > high:
		return Fails
	}
	return Undecided // NaN too
}

func (q quantity) above(x float64) Verdict {
	return q.within(math.Nextafter(x, math.Inf(1)), math.Inf(1))
}

func (q quantity) below(x float64) Verdict {
	return q.within(math.Inf(-1), math.Nextafter(x, math.Inf(-1)))
}

// near tests for agreement within 10%, the margin by which Frisco judges his own runs.
func (q quantity) near(x float64) Verdict { return q.within(x-0.1*math.Abs(x), x+0.1*math.Abs(x)) }

// minus compares independent quantities, as Cochran and Cox do.
func (q quantity) minus(other quantity) quantity {
	return around(q.value-other.value, math.Hypot(q.half(), other.half()))
}

// over divides independent quantities, to first order in their errors.
func (q quantity) over(other quantity) quantity {
	ratio := q.value / other.value
	return around(ratio, math.Hypot(q.half(), ratio*other.half())/math.Abs(other.value))
}

// String writes the value alone.
func (q quantity) String() string { return short(q.value) }

// full writes the value with its interval.
func (q quantity) full() string {
	if short(q.low) == short(q.high) {
		return short(q.value)
	}
	return fmt.Sprintf("%s [%s, %s]", short(q.value), short(q.low), short(q.high))
}

func (q quantity) percent() string {
	return fmt.Sprintf("%.0f%% [%.0f, %.0f]", 100*q.value, 100*q.low, 100*q.high)
}

// short writes three significant digits, but only three decimals, or four below 0.01.
func short(x float64) string {
	if math.IsNaN(x) {
		return "undefined"
	}
	places := 0
	if x != 0 {
		places = min(3, max(0, 2-int(math.Floor(math.Log10(math.Abs(x))))))
	}
	if x != 0 && math.Abs(x) < 0.01 {
		places = 4
	}
	return strings.Replace(strconv.FormatFloat(x, 'f', places, 64), "-", "−", 1)
}

// A reading takes a number from a run.
type reading func(*sweep.Run) float64

func final(name string) reading { return func(r *sweep.Run) float64 { return r.Number(name) } }

func meanOf(runs []*sweep.Run, read reading) quantity {
	var e sweep.Estimate
	for _, run := range runs {
		e.Add(read(run))
	}
	return estimated(e)
}

func estimated(e sweep.Estimate) quantity {
	low, high := e.Interval()
	return quantity{e.Mean(), low, high}
}

func mean(runs []*sweep.Run, name string) quantity { return meanOf(runs, final(name)) }

// share is the fraction k of n, with Wilson's interval.
func share(k, n int) quantity {
	const z = 1.959964
	p, weight := float64(k)/float64(n), z*z/float64(n)
	q := around((p+weight/2)/(1+weight), z*math.Sqrt((p*(1-p)+weight/4)/float64(n))/(1+weight))
	q.value = p
	return q
}

func those(runs []*sweep.Run, keep func(*sweep.Run) bool) (kept []*sweep.Run) {
	for _, run := range runs {
		if keep(run) {
			kept = append(kept, run)
		}
	}
	return kept
}

// change is how a mean differs between two sets of runs.
type change struct{ from, to quantity }

func compare(from, to []*sweep.Run, read reading) change {
	return change{meanOf(from, read), meanOf(to, read)}
}

func (c change) by() quantity { return c.to.minus(c.from) }

func (c change) String() string {
	return fmt.Sprintf("from %v to %v, a change of %s", c.from, c.to, c.by().full())
}
