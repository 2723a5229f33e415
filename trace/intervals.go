package trace

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/measure"
	"example.org/plexus/planar"
)

const (
	// Other readings are taken at the chosen scale, and up to this factor to either side.
	scaleDoubt = 1.25
	// z90 is the number of standard deviations that hold 90% of a normal distribution.
	z90 = 1.645
)

// numbers names the statistics that get an interval.
func (t *tracer) numbers() (names []string) {
	for _, v := range t.Statistics.Values {
		if v.Shape == measure.Scalar && !math.IsNaN(v.Number) {
			names = append(names, v.Name)
		}
	}
	return names
}

// measureEach measures the observed maps that see returns for 0 to n−1.
func (t *tracer) measureEach(ctx context.Context, n int, see func(i int) (*planar.Map, error)) ([]*measure.Result, error) {
	results, names := make([]*measure.Result, n), t.numbers()
	workers := min(parallel.Workers(t.options.Workers), 4) // each holds a network
	return results, parallel.Each(ctx, n, workers, func(ctx context.Context, i int) error {
		m, err := see(i)
		if err == nil {
			_, results[i], err = t.measure(ctx, m, names)
		}
		return err
	})
}

// blur returns the scale in ring widths.
func (t *tracer) blur() float64 {
	return t.Scale * t.frame.size.X / float64(t.width) / t.observed.RingWidth()
}

// readings measures other plausible readings of a photograph, and notes the rejected edges.
func (t *tracer) readings(ctx context.Context, img grid, chosen setting, s *segmentation) ([]*measure.Result, error) {
	// In a large network chance averages out, and few readings tell the rest.
	each := 2 * min(max(8000/t.observed.Rings(), 1), 4)
	// Blur moves junctions, so whether two are within the merge radius is in doubt.
	blur := 1.2 * t.blur()
	var all []*measure.Result
	// The chosen scale is the finest that serves, so where it reads plainly a much finer one is no rival.
	plainness := s.plainness()
	for k, factor := range []float64{1, math.Pow(scaleDoubt, 0.75*plainness-1), scaleDoubt} {
		if factor != 1 {
			set := chosen
			set.scale *= factor
			var err error
			if s, err = segment(ctx, img, set, t.options.Threshold); err != nil {
				return nil, err
			}
		}
		candidates := s.candidates.outline(t.frame)
		s.mosaic, s.candidates.label = nil, nil // the bulk of the memory
		if factor == 1 {
			t.Rejected = rejected(&candidates, s)
		}
		results, err := t.measureEach(ctx, each, func(i int) (*planar.Map, error) {
			reading := candidates.between(s.another(rand.New(rand.NewPCG(uint64(k), uint64(i))), plainness))
			return observe(ctx, reading, min(max(t.MergeRadius+float64(1-i%2*2)*blur, 0), planar.MaxMergeRadius))
		})
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

func rejected(candidates *outline, s *segmentation) (list []Candidate) {
	rejection := s.rejections()
	for e, sides := range candidates.sides {
		if worth, joined := rejection(sides); joined && worth >= plausible {
			list = append(list, Candidate{candidates.AppendCurve(nil, planar.Forward(int32(e))), confidence(worth)})
		}
	}
	return list
}

// parts measures windows on the network, each of which is a smaller sample of
// the same tissue. Rings within one stay correlated as they are in the whole.
func (t *tracer) parts(ctx context.Context) ([]*measure.Result, error) {
	low, high := planar.Bounds(t.observed.Points)
	const across = 4 // windows, which overlap in a small network
	size := high.Sub(low).Scale(1 / min(max(math.Sqrt(float64(t.observed.Rings())/40), 1.5), across))
	if size.X <= 0 || size.Y <= 0 {
		return nil, nil
	}
	step := high.Sub(low).Sub(size).Scale(1.0 / (across - 1))
	return t.measureEach(ctx, across*across, func(i int) (*planar.Map, error) {
		return t.observed.Window(low.Add(planar.Point{X: float64(i%across) * step.X, Y: float64(i/across) * step.Y}), size)
	})
}

// findIntervals adds the variances of each statistic: that of the other readings
// about the chosen one, that of sampling so many rings, and that which all readings share.
func (t *tracer) findIntervals(ctx context.Context, readings []*measure.Result) error {
	parts, err := t.parts(ctx)
	if err != nil {
		return err
	}
	t.Intervals = map[string][2]float64{}
	for _, name := range t.numbers() {
		value := t.Statistics.Number(name)
		var reading mean
		for _, r := range readings {
			reading.add(math.Pow(r.Number(name)-value, 2))
		}
		if half := z90 * math.Sqrt(reading.value()+t.samplingVariance(name, parts)+math.Pow(t.sharedError(name), 2)); !math.IsNaN(half) {
			least, most := limits(name)
			t.Intervals[name] = [2]float64{min(max(value-half, least), value), max(min(value+half, most), value)}
		}
	}
	return nil
}

// samplingVariance is the variance of a statistic between fields of view like
// this one, or NaN if there are too few rings to tell.
func (t *tracer) samplingVariance(name string, parts []*measure.Result) float64 {
	value, rings := t.Statistics.Number(name), t.Statistics.Number("rings")
	switch name {
	case "nodes", "edges", "rings": // a fixed area holds more rings when they happen to be small
		return math.Pow(value*t.Statistics.Number("ring_area_cv"), 2) / rings
	case "triangles":
		return value
	case "components", "unreachable_pairs": // these describe the field, not the tissue
		return 0
	}
	// A mean over n of the N rings differs from the whole by σ²(1/n − 1/N).
	var variance mean
	for _, part := range parts {
		if n := part.Number("rings"); n >= 2 && n < rings {
			variance.add(math.Pow(part.Number(name)-value, 2) * n / (rings - n))
		}
	}
	if variance.n < 3 {
		return math.NaN()
	}
	return variance.value()
}

// sharedError is the size of the error in a statistic that all readings have in
// common, since they lie on the same pixels in the same frame.
func (t *tracer) sharedError(name string) float64 {
	pixel := t.frame.size.X / float64(t.regions.w) / t.observed.RingWidth()
	switch name {
	case "lattice_order": // short edges lean towards the axes
		return 0.7 * pixel
	case "angle_sd": // blur rounds off the sharpest corners
		return 50 * t.blur()
	case "ring_shape_index": // pixels roughen a perimeter, and blur shortens it
		return pixel + t.blur()/2
	case "components": // the frame may cut off one more edge, or one fewer
		return 1
	case "unreachable_pairs":
		return 2 * t.Statistics.Number("nodes")
	case "degree_assortativity": // such an edge joins two of the few nodes of degree 1
		return 0.5 / math.Sqrt(t.Statistics.Number("rings"))
	}
	return 0
}

// A mean averages the numbers that are not NaN, and is 0 without any.
type mean struct{ sum, n float64 }

func (m *mean) add(x float64) {
	if !math.IsNaN(x) {
		m.sum, m.n = m.sum+x, m.n+1
	}
}

func (m *mean) value() float64 { return m.sum / max(m.n, 1) }

// limits returns the range that a statistic cannot leave.
func limits(name string) (least, most float64) {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(name, w) })
	}
	switch {
	case has("slope", "alpha"):
		return math.Inf(-1), math.Inf(1)
	case has("assortativity"):
		return -1, 1
	case has("fraction", "clustering", "transitivity", "order", "elongation"):
		return 0, 1
	}
	return 0, math.Inf(1)
}
