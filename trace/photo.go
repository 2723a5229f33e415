package trace

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// judgeWindow is the side, in a relief's pixels, of the part from which the threshold is learnt.
	judgeWindow = 640
	// plausible is the least worth of a wall that another reading of the image might keep.
	plausible = 0.65
)

// A segmentation is a photograph divided into regions at one scale.
type segmentation struct {
	mosaic *mosaic // merged as far as the threshold
	judge  judge

	// candidates are the regions while all plausible walls still stood.
	candidates partition
	// borders lists those walls: first the ones that fell, in order, then the ones that stand.
	borders []border
	fallen  int
}

// A border is a wall between two regions, and its worth.
type border struct {
	ends  [2]int32
	worth float32
}

func segment(ctx context.Context, img grid, set setting, threshold float64) (*segmentation, error) {
	r := newRelief(img, set.scale)
	if set.polarity == Dark {
		r.invert()
	}
	s := &segmentation{judge: newJudge(r.crop(set.spot.window(r.w, r.h, judgeWindow)), threshold)}
	s.candidates = hollows(r)
	const perBasin = 240 // a region and three walls
	if err := cmp.Or(ctx.Err(), room(len(img.v), perBasin*s.candidates.regions)); err != nil {
		return nil, err
	}
	if s.mosaic = newMosaic(r, s.candidates); ctx.Err() == nil {
		s.merge()
	}
	return s, ctx.Err()
}

func (s *segmentation) worth(w *wall) float32 { return s.judge.worth(s.mosaic, w) }

func (s *segmentation) merge() {
	m := s.mosaic
	m.sweep(func(w *wall) float32 { return s.judge.roughWorth(m, w) }, plausible)
	s.candidates.rename(m.sets.roots())
	note := func(w *wall, worth float32) { s.borders = append(s.borders, border{w.ends, worth}) }
	// A closed outline that touches nothing else, such as a bubble or a vesicle, is no part of a network.
	island := func(w *wall) bool {
		a, b := m.sides(w)
		return a.degree == 1 && !a.open || b.degree == 1 && !b.open
	}
	m.merge(func(w *wall) float32 {
		if island(w) {
			return 0
		}
		return s.worth(w)
	}, 1, func(w *wall, _ float32) { note(w, min(s.worth(w), 0.999)) })
	for w := range m.standing {
		if island(w) {
			note(w, 0)
			m.remove(w, nil)
		}
	}
	s.fallen = len(s.borders)
	for w := range m.standing {
		note(w, max(s.worth(w), 1))
	}
}

// best returns the regions of the likeliest reading.
func (s *segmentation) best() partition { return s.candidates.renamed(s.mosaic.sets.roots()) }

// confidence returns the chance that the standing wall between two regions is real.
func (s *segmentation) confidence(sides [2]int32) float64 {
	return confidence(max(s.worth(&s.mosaic.walls[s.mosaic.find(sides[0], sides[1])]), 1))
}

// plainness rises from 0 to 1 as the standing walls that are close calls become few.
func (s *segmentation) plainness() float64 {
	const closeCall = 1.25 // a worth
	calls := 2.0           // so that a handful of walls is not plain by luck
	for _, b := range s.borders[s.fallen:] {
		if b.worth < closeCall {
			calls++
		}
	}
	return ramp(calls/float64(len(s.borders)-s.fallen+1), 0.08, 0.03)
}

// another draws a reading at random: each plausible wall stands with the chance that its
// confidence gives, about a threshold that is itself uncertain. The odds are longer in a plain image,
// where mistakes are rarer. It returns the sets into which the reading joins the candidate regions.
func (s *segmentation) another(random *rand.Rand, plainness float64) forest {
	sets := newForest(s.candidates.regions)
	shift := 0.1 * random.NormFloat64()
	for _, b := range s.borders {
		u := random.Float64()
		if b.worth < 4 && math.Log(float64(b.worth))+shift < math.Log(u/(1-u))/(steepness*(1+plainness)) {
			sets.join(b.ends[0], b.ends[1])
		}
	}
	return sets
}

// rejections returns a function that gives the worth of the wall whose fall
// joined two candidate regions, or false if they are still apart.
func (s *segmentation) rejections() func(sides [2]int32) (float32, bool) {
	// A forest that is never flattened keeps its history: the way up from two
	// regions meets at the join that united them, and joins get later on the way.
	const never = math.MaxInt32
	parent, when := newForest(s.candidates.regions), slices.Repeat([]int32{never}, s.candidates.regions)
	size := slices.Repeat([]int32{1}, s.candidates.regions)
	for i, b := range s.borders[:s.fallen] {
		for side := range b.ends {
			for when[b.ends[side]] != never {
				b.ends[side] = parent[b.ends[side]]
			}
		}
		small, large := b.ends[0], b.ends[1]
		if size[small] > size[large] {
			small, large = large, small
		}
		parent[small], when[small] = large, int32(i)
		size[large] += size[small]
	}
	return func(sides [2]int32) (worth float32, joined bool) {
		for a, b := sides[0], sides[1]; a != b; a = parent[a] {
			if when[a] > when[b] {
				a, b = b, a
			}
			if when[a] == never {
				return 0, false
			}
			worth = s.borders[when[a]].worth
		}
		return worth, true
	}
}
