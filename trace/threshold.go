package trace

import (
	"math"
	"slices"
)

// What a wall's lowest point and its mean height count for, beside its mean sharpness.
const (
	depthWeight  = 0.65
	heightWeight = 0.08
)

// strength is the evidence in the image for a wall: how sharp a ridge it is on
// average, and how high its lowest point stands above its floor.
// Sharpness survives a gap in a fibre, and the lowest point exposes a chain of specks.
func (m *mosaic) strength(w *wall) float32 {
	a, b := m.sides(w)
	shallow, deep := a.floor, b.floor
	if deep > shallow {
		shallow, deep = deep, shallow
	}
	// Blur fills in a small ring, so the deeper side has a say in where the floor is.
	floor := shallow - 0.15*(shallow-deep)
	return (w.ridge+heightWeight*w.height)/w.length + depthWeight*(w.pass-floor) - heightWeight*shallow
}

// height is how far a wall stands above the shallower side on average.
func (m *mosaic) height(w *wall) float64 {
	a, b := m.sides(w)
	return float64(w.height/w.length - max(a.floor, b.floor))
}

// wholeness is how far a wall's lowest point stands above half its mean height.
func (m *mosaic) wholeness(w *wall) float32 {
	a, b := m.sides(w)
	return w.pass - (w.height/w.length+max(a.floor, b.floor))/2
}

// A fall is the removal of one wall.
type fall struct {
	level     float64 // the strength at which it fell
	area      float64 // of the smaller side
	presence  float64
	doubt     float64
	wholeness float64
	height    float64
}

// presence returns a field's presence at the middle of a wall's smaller side.
func (m *mosaic) presence(f *field, w *wall) float64 {
	a, b := m.sides(w)
	if b.area < a.area {
		a = b
	}
	return f.presence(a.x/a.area, a.y/a.area)
}

// history merges m to the end, and lists the walls as they fall.
func (m *mosaic) history(where *field, withShapes bool) []fall {
	const strongest = 8 // a relief's contrast is near 1
	falls := make([]fall, 0, len(m.regions))
	m.merge(m.strength, strongest, func(w *wall, level float32) {
		a, b := m.sides(w)
		f := fall{level: float64(level), area: min(a.area, b.area), presence: m.presence(where, w)}
		if withShapes {
			f.doubt, f.wholeness, f.height = m.doubt(w), float64(m.wholeness(w)), m.height(w)
		}
		falls = append(falls, f)
	})
	return falls
}

// classes are the walls of a history, divided into noise and network.
type classes struct {
	weak, strong float64 // the mean strength of each
	divide       float64
	separation   float64 // Otsu's η: the share of the variance that lies between the two
}

// classify divides walls by Otsu's method, each weighted by the width of its
// smaller side. Those on empty ground count for little, however many they are.
func classify(falls []fall) classes {
	n := len(falls)
	if n < 2 {
		return classes{strong: 2, divide: 1}
	}
	weight, sum, square := make([]float64, n+1), make([]float64, n+1), 0.0
	for i, f := range falls {
		w := math.Sqrt(f.area) * (f.presence + 1e-6)
		weight[i+1], sum[i+1] = weight[i]+w, sum[i]+w*f.level
		square += w * f.level * f.level
	}
	at := func(i int) classes {
		return classes{weak: sum[i] / max(weight[i], 1), strong: (sum[n] - sum[i]) / (weight[n] - weight[i])}
	}
	best, split := 0.0, 0
	for i := 1; i < n; i++ {
		c := at(i)
		if between := weight[i] * (weight[n] - weight[i]) * (c.strong - c.weak) * (c.strong - c.weak); between > best {
			best, split = between, i
		}
	}
	// A clean image has no weak class, and Otsu's method would halve the strong
	// one. So the divide is held well below the strong mean, until both settle.
	var c classes
	for range 8 {
		c = at(split)
		c.divide = min((c.weak+c.strong)/2, 0.65*c.strong)
		split, _ = slices.BinarySearchFunc(falls[:n-1], c.divide, func(f fall, level float64) int {
			return int(math.Copysign(1, f.level-level))
		})
	}
	c.separation = min(best/max(weight[n]*square-sum[n]*sum[n], 1e-9), 1)
	return c
}

// sizes describe the closed regions of a mosaic.
type sizes struct {
	count  int
	median float64
	spread float64 // ln(90th percentile / median); large if there are too few to tell
}

func (m *mosaic) sizes() sizes {
	var areas []float64
	for i, r := range m.regions {
		if int(m.sets[i]) == i && i > 0 && r.area > 0 && !r.open {
			areas = append(areas, r.area)
		}
	}
	slices.Sort(areas)
	s := sizes{count: len(areas), median: 1, spread: 10}
	if s.count > 0 {
		s.median = areas[s.count/2]
	}
	if s.count >= 10 {
		s.spread = math.Log(areas[s.count*9/10] / s.median)
	}
	return s
}

// A judge weighs the walls of one image.
type judge struct {
	field        field
	share        float64 // the threshold, as a share of a typical edge's strength
	threshold    float64
	bridging     float64 // the weight of a wall's mean height
	noise        float64 // the wholeness that noise does not reach
	small, large float64 // the areas beyond which a ring is unusual
}

// newJudge learns from a relief what its edges and rings are like. If share is
// not 0, it is the threshold.
func newJudge(r relief, share float64) judge {
	m := newMosaic(r, basins(r))
	falls := m.clone().history(&r.field, true)
	c := classify(falls)
	m.sweep(m.strength, float32(c.divide))
	s := m.sizes()
	j := judge{
		field: field{contrast: r.contrast, whole: r.whole},
		share: share,
		noise: 0.95 * max(c.weak, 0.05*c.strong),
		small: s.median * math.Exp(-1.5*s.spread),
		large: s.median * math.Exp(2*s.spread),
	}
	var height, wholeness mean
	for w := range m.standing {
		height.add(m.height(w))
		wholeness.add(float64(m.wholeness(w)))
	}
	if share == 0 {
		voted := j.vote(falls, s, newPrior(c, height.value(), wholeness.value(), r.grain))
		j.share = math.Round(1000*restrained(voted, c, falls, r.grain)) / 1000
	}
	// A low threshold means that fibres are broken, and then their mean height says more.
	j.bridging = 0.4 * ramp(j.share, 0.58, 0.35)
	j.threshold = j.share * (c.strong + j.bridging*height.value())
	return j
}

// A prior is the doubt that a wall is under before its shape is seen.
type prior struct {
	strong  float64 // the strength of a typical edge
	tall    float64 // the mean height at which a wall is as likely real as false
	clutter float64 // how far height is to be trusted before strength, from 0 to 1
	beaded  float64 // how far a typical edge is itself a chain of specks, likewise
}

// newPrior is given the height and wholeness of a typical edge. Noise and heavy clutter make chains as
// strong as a broken fibre, but not as tall, and those of pixel noise are the lowest.
func newPrior(c classes, height, wholeness, grain float64) prior {
	height, noisy := max(height, 1e-3), ramp(grain/max(c.weak, 1e-3), 0.12, 0.25)
	return prior{
		strong:  c.strong,
		tall:    height * (0.78 - 0.29*noisy),
		clutter: max(noisy, ramp(c.weak/c.strong, 0.21, 0.24)),
		beaded:  ramp(wholeness/height, 0.25, 0.1),
	}
}

// doubt is less where edges are beaded, since a real one is then often weak.
func (p prior) doubt(f fall) float64 {
	return 1.5 * ((1-p.clutter)*(0.55-f.level/p.strong) + p.clutter*(1-f.height/p.tall) - 0.3*p.beaded)
}

// vote lets the shapes of the rings set the threshold. Walls of middling strength
// are broken fibres in one image and chains of specks in another, and strength
// cannot tell which. So the threshold rises for as long as the walls that it
// fells look false by shape. Taking the mean over thresholds, weighted by their
// votes, keeps it from jumping when one wall changes.
func (j *judge) vote(falls []fall, s sizes, p prior) float64 {
	const low, high, steps = 0.2, 0.85, 40
	var votes [steps + 1]float64
	for _, f := range falls {
		if share := f.level / p.strong; share >= low && share < high && f.wholeness <= j.noise {
			doubt := f.doubt - 0.1*math.Log(f.area/s.median) + p.doubt(f)
			votes[min(1+int(steps*(share-low)/(high-low)), steps)] += f.presence * min(max(doubt, -1), 1)
		}
	}
	for i := range steps {
		votes[i+1] += votes[i]
	}
	most, tolerance := slices.Max(votes[:]), 0.2*math.Sqrt(float64(s.count+1))
	var total, mean float64
	for i, v := range votes {
		weight := math.Exp((v - most) / tolerance)
		total += weight
		mean += weight * float64(i) / steps
	}
	return low + (high-low)*mean/total
}

// restrained holds a voted threshold clear of the image's clutter, and no higher than that
// calls for, since where fibres cross, shape votes against real walls too. It leaves a clean
// image alone, because a break in one is believed, and one with much empty
// ground, whose clutter the weak class leaves out.
func restrained(share float64, c classes, falls []fall, grain float64) float64 {
	var presence mean
	for _, f := range falls {
		presence.add(f.presence)
	}
	clutter := c.weak / c.strong
	held := min(max(share, min(2.2*clutter, 0.4)), max(3.3*clutter, 0.3))
	return share + (held-share)*ramp(grain, 0.02, 0.05)*ramp(presence.value(), 0.6, 0.9)
}

// worth is all the evidence for a wall, in units of the threshold: a wall stands if it is worth 1.
func (j *judge) worth(m *mosaic, w *wall) float32 {
	return j.roughWorth(m, w) * float32(1-0.08*min(max(m.doubt(w), -1), 1))
}

// roughWorth leaves out the shapes of the two sides, which are slow to judge and matter only in close calls.
func (j *judge) roughWorth(m *mosaic, w *wall) float32 {
	worth, whole := (float64(m.strength(w))+j.bridging*m.height(w))/j.threshold, float64(m.wholeness(w))/j.noise
	if most := max(worth, whole); most < 0.35 {
		return float32(most) // too little for what follows to save
	}
	// However faint, a wall that is unbroken and clear of the noise is real, except on empty ground.
	// Any wall needs more there, since the wider a region of noise, the deeper its floor.
	presence := m.presence(&j.field, w)
	worth = max(worth*min(0.6+1.3*presence, 1), whole*presence)
	a, b := m.sides(w)
	smaller := min(a.area, b.area) / j.small
	if smaller < 1 {
		worth *= math.Sqrt(math.Sqrt(math.Sqrt(smaller)))
	} else if excess := min((a.area+b.area)/j.large, smaller, 2); excess > 1 {
		worth *= math.Sqrt(excess)
	}
	return float32(worth)
}

// steepness is the slope of the log-odds that a wall is real against the logarithm of its worth.
const steepness = 7

// confidence turns a wall's worth into its chance of being real, to three decimals.
func confidence(worth float32) float64 {
	return math.Round(1000/(1+math.Pow(max(float64(worth), 1e-3), -steepness))) / 1000
}

// ramp rises from 0 to 1 as x goes between two values.
func ramp(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) }
