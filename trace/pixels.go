package trace

import (
	"math"
	"slices"
)

// withoutSpikes returns g with its values held within one more span of those
// that most pixels have, since a hot pixel or a cosmic ray would outweigh all else.
func (g grid) withoutSpikes() grid {
	low, high := g.span()
	low, high = low-(high-low), high+(high-low)
	spike := func(v float32) bool { return (v < low || v > high) && usable(v) }
	if low == high || !slices.ContainsFunc(g.v, spike) {
		return g
	}
	g.v = slices.Clone(g.v)
	for i, v := range g.v {
		if spike(v) {
			g.v[i] = min(max(v, low), high)
		}
	}
	return g
}

// span returns the range of all but a few of g's pixels.
func (g grid) span() (low, high float32) {
	sample := g.sample(func(int, int) bool { return true })
	if len(sample) == 0 {
		return 0, 0
	}
	return sample[len(sample)/500], sample[len(sample)-1-len(sample)/500]
}

// sample returns the values of a few thousand pixels in order, less those that are not usable or wanted.
func (g grid) sample(wanted func(x, y int) bool) (sample []float32) {
	columns := evenly(g.w, g.sampleStep())
	for _, y := range evenly(g.h, g.sampleStep()) {
		for _, x := range columns {
			if v := g.v[y*g.w+x]; usable(v) && wanted(x, y) {
				sample = append(sample, v)
			}
		}
	}
	slices.Sort(sample)
	return sample
}

// sampleStep is the spacing that picks a few thousand of g's pixels.
func (g grid) sampleStep() int { return 1 + int(math.Sqrt(float64(len(g.v))/4096)) }

// noise estimates the standard deviation of the pixels' independent errors, by
// the lower quartile of the response to a filter that lines hardly excite.
func (g grid) noise() float64 {
	var responses []float32
	step := g.sampleStep()
	columns := evenly(g.w, step)
	for _, y := range evenly(g.h, step) {
		above, row, below := g.row(y-1), g.row(y), g.row(y+1)
		for _, x := range columns {
			curve := func(line []float32) float32 { return line[x-1] + line[x+1] - 2*line[x] }
			if v := curve(above) + curve(below) - 2*curve(row); usable(v) {
				responses = append(responses, max(v, -v))
			}
		}
	}
	if len(responses) == 0 {
		return 0
	}
	slices.Sort(responses)
	return float64(responses[len(responses)/4]) / (6 * 0.3186) // the filter's gain, and a normal's quartile
}

// evenly lists inner pixels of a row of n, about step apart and the same from either end.
func evenly(n, step int) (pixels []int) {
	for i := 1; i < n/2; i += step {
		pixels = append(pixels, i, n-1-i)
	}
	return pixels
}

// usable reports whether v is a measurement, and not NaN, an infinity or a huge stand-in for one.
func usable(v float32) bool { return v > -1e30 && v < 1e30 }

// patched returns g with each pixel that is not usable copied from the nearest
// that is, and says which those were.
func patched(g grid) (grid, []bool) {
	if !slices.ContainsFunc(g.v, func(v float32) bool { return !usable(v) }) {
		return g, nil
	}
	g.v = slices.Clone(g.v)
	hidden := make([]bool, len(g.v))
	for i, v := range g.v {
		if hidden[i] = !usable(v); hidden[i] {
			g.v[i] = 0
		}
	}
	spread(g.v, g.w, slices.Clone(hidden), math.MaxInt)
	return g, hidden
}
