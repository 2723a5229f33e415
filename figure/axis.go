package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// An Axis says how one direction of a plot is scaled and named.
type Axis struct {
	Label string
	// Log spaces powers of ten evenly, and leaves out values that are not positive.
	Log bool
	// Reverse runs the axis from high to low.
	Reverse bool
	// Min and Max fix the range, if Min < Max. Otherwise it fits the data.
	Min, Max float64
	// Names, if set, label the positions 0, 1, 2, … in place of numbers.
	Names []string
}

// A scale is an axis with its range settled.
type scale struct {
	Axis
	whole bool // all the data are whole numbers
}

// shows reports whether the axis has a place for x.
func (a Axis) shows(x float64) bool { return math.Abs(x) < 1e300 && (!a.Log || x > 1e-300) }

// fit returns the scale that holds the values with a little room to spare, and
// with at least pad on either side.
func (a Axis) fit(values []float64, pad float64) scale {
	values = slices.DeleteFunc(values, func(x float64) bool { return !a.shows(x) })
	s := scale{a, len(values) > 0 && !slices.ContainsFunc(values, func(x float64) bool { return x != math.Trunc(x) })}
	switch {
	case a.Min < a.Max && a.shows(a.Min) && a.shows(a.Max):
		s.whole = s.whole && a.Max-a.Min >= 2
		return s
	case a.Names != nil:
		s.Log, s.Min, s.Max = false, -0.6, float64(len(a.Names))-0.4
		return s
	case len(values) == 0:
		values = []float64{1}
	}
	low, high := slices.Min(values), slices.Max(values)
	if a.Log {
		spare := math.Exp(max(0.05*(math.Log(high)-math.Log(low)), (1-math.Log(high)+math.Log(low))/2))
		s.Min, s.Max = max(low/spare, 1e-305), min(high*spare, 1e305)
		return s
	}
	pad = max(pad, 1e-290) // a narrower range could not be divided
	spare := max(0.05*(high-low), pad)
	if size := max(-low, high); high-low <= 1e-9*size {
		spare = max(0.1*size, pad)
		if s.whole {
			spare = max(spare, 1)
		}
	}
	if low == 0 && high == 0 && pad < 0.05 { // what is always 0 is most often a share or a variance
		return scale{Axis{Label: a.Label, Reverse: a.Reverse, Min: -0.05, Max: 1.05}, false}
	}
	s.Min, s.Max = low-spare, high+spare
	return s
}

// share returns how far along the axis x lies, from 0 to 1 if it is in range.
func (s scale) share(x float64) float64 {
	t := (x - s.Min) / (s.Max - s.Min)
	if s.Log {
		t = (math.Log(max(x, 1e-308)) - math.Log(s.Min)) / (math.Log(s.Max) - math.Log(s.Min))
	}
	if s.Reverse {
		t = 1 - t
	}
	return min(max(t, -1e6), 1e6)
}

// A tick marks a value on an axis, and may have a label.
type tick struct {
	value float64
	label string
}

// ticks returns round values in the range, with about count of them labelled, and
// three at least. The label of the axis names any power of ten that they leave out.
func (s scale) ticks(count float64) (ticks []tick, label string) {
	if s.Names != nil {
		for i, name := range s.Names {
			ticks = append(ticks, tick{value: float64(i), label: printable(name)})
		}
		return ticks, s.Label
	}
	if s.Log && s.Max > 4*s.Min {
		if ticks := s.logTicks(count); labelled(ticks) >= 3 || s.Max > 10*s.Min {
			return ticks, s.Label
		}
	}
	size := max(-s.Min, s.Max)
	step := roundBelow(1.5 * (s.Max - s.Min) / max(count, 3))
	if math.Floor(s.Max/step)-math.Ceil(s.Min/step) < 2 {
		step = roundBelow(0.9 * step)
	}
	if s.whole && (step < 1 || s.Max-s.Min <= 3*count && size < 100) { // or there is room for every number
		step = 1
	}
	power, label := 0, s.Label
	if size >= 1e5 || size < 1e-3 {
		power = int(math.Floor(math.Log10(size)))
		label = strings.TrimSpace(label + " (×" + scientific(math.Pow10(power)) + ")")
	}
	decimals := max(0, power-int(math.Floor(math.Log10(step)+1e-9)))
	for i, first := 0.0, math.Ceil(s.Min/step-1e-9); i < 100 && first+i <= s.Max/step+1e-9; i++ {
		x, text := (first+i)*step, "0"
		if x != 0 {
			text = strings.Replace(strconv.FormatFloat(x/math.Pow10(power), 'f', decimals, 64), "-", "−", 1)
		}
		ticks = append(ticks, tick{value: min(max(x, s.Min), s.Max), label: text})
	}
	return ticks, label
}

func labelled(ticks []tick) (count int) {
	for _, t := range ticks {
		if t.label != "" {
			count++
		}
	}
	return count
}

// logTicks labels powers of ten, and their doubles and halves on a short axis.
func (s scale) logTicks(count float64) (ticks []tick) {
	low, high := math.Log10(s.Min), math.Log10(s.Max)
	powers := int(math.Floor(high)-math.Ceil(low)) + 1
	every := max(1, min(int(math.Ceil((high-low)/max(1.5*count, 3))), powers/2))
	if every > 3 {
		every = int(roundBelow(1.5 * float64(every)))
	}
	for power := int(math.Floor(low)); float64(power) <= high+1e-9; power++ {
		for digit := 1; digit <= 9 && (digit == 1 || every == 1 && high-low < 7); digit++ {
			t := tick{value: float64(digit) * math.Pow10(power)}
			if digit == 1 && power%every == 0 || high-low < 2 && (digit == 2 || digit == 5) {
				t.label = scientific(t.value)
				if s.Min > 1e-3 && s.Max < 1e4 {
					t.label = strconv.FormatFloat(t.value, 'g', 6, 64)
				}
			}
			if s.Min <= t.value && t.value <= s.Max && (t.label != "" || every <= 5) {
				ticks = append(ticks, t)
			}
		}
	}
	return ticks
}

// roundBelow returns the largest of 1, 2, 5, 10, 20, … or their tenths that is at most x.
func roundBelow(x float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(x))))
	for _, digit := range []float64{5, 2} {
		if digit*power <= x {
			return digit * power
		}
	}
	return power
}

// scientific writes x as in 2.5×10⁻³.
func scientific(x float64) string {
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', 9, 64), "e")
	power, _ := strconv.Atoi(exponent)
	raised := strings.Map(func(r rune) rune {
		return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")[strings.IndexRune("0123456789-", r)]
	}, strconv.Itoa(power))
	if digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), "."); digits == "1" {
		return "10" + raised
	}
	return digits + "×10" + raised
}
