package trace

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.org/plexus/internal/parallel"
)

const (
	// surveyWindow is the side, in units of σ, of the part of an image on which a scale is tried.
	surveyWindow = 256
	// leastEvidence is what a network must show. Noise and scattered objects stay under about 1.
	leastEvidence = 1.5
	// leastSteadiness is what a network reaches at some scale. Walls that wander over a glow or a cloud are far from level.
	leastSteadiness = 0.7
	// plainEvidence spares the look at a second part of the image.
	plainEvidence = 4
	// latticeSpread is a spread of ring areas that spots thrown at random cannot come down to.
	latticeSpread = 0.25
	// evidenceShare is the share of the best scale's evidence that another needs to be considered.
	evidenceShare = 0.27
	// claritySlack is the clarity that is given up for a finer scale.
	claritySlack = 0.03
)

// A look is what a relief's strong walls are like.
type look struct {
	separation float64
	sharpness  float64 // their mean curvature
	steadiness float64 // that over the variation of height along them
	rings      float64 // open ones included
	spread     float64 // of ring areas
}

func examine(r relief) look {
	m := newMosaic(r, basins(r))
	c := classify(m.clone().history(&r.field, false))
	m.sweep(m.strength, float32(c.divide))
	l := look{separation: c.separation, spread: m.sizes().spread}
	length, ridge, variance := 1.0, 0.0, 0.0
	for w := range m.standing {
		presence := m.presence(&r.field, w)
		l.rings += presence / 3
		length += presence * float64(w.length)
		ridge += presence * float64(w.ridge)
		variance += presence * float64(w.square-w.height*w.height/w.length)
	}
	l.sharpness = max(ridge/length, 1e-3)
	l.steadiness = l.sharpness / math.Sqrt(max(variance/length, 1e-4))
	return l
}

// lead says how much more like a network l is than the same relief upside down.
//
// Noise, however it is smoothed, looks the same both ways up. Scattered spots
// do not, but then the spots are the sharper and the ground between them the
// steadier, so neither way wins on both counts. A lattice, such as graphene,
// has holes as sharp as its bonds, and is given a start.
func (l look) lead(negative look) float64 {
	sharper := math.Log(l.sharpness / negative.sharpness)
	if l.spread <= latticeSpread {
		sharper += 0.25
	}
	return min(sharper, math.Log(l.steadiness/negative.steadiness))
}

// A setting is a way to read an image, and how well it did.
type setting struct {
	scale      float64
	polarity   Polarity
	spot       spot
	evidence   float64 // the lead, in units of what chance gives
	steadiness float64
	clarity    float64 // how well edges stand apart from noise
}

// rated returns s with the marks of its look.
func (s setting) rated(l, negative look) setting {
	lead := l.lead(negative)
	// Chance leads shrink as 1/√rings, once both looks have a few. The cap asks a real lead even of a huge image.
	s.evidence = lead * math.Sqrt(max(min(l.rings-2, 4*(negative.rings+1), 200), 0))
	s.steadiness = l.steadiness
	// Noise separates too, and so do the beads of an edge at a scale too fine to join them. Neither has much lead.
	s.clarity = l.separation + 0.3*min(lead, 1)
	return s
}

// shows reports whether s found a network, with the given evidence.
func (s setting) shows(evidence float64) bool {
	return s.steadiness >= leastSteadiness && s.evidence >= evidence
}

// survey chooses the scale and polarity that the options leave open. It looks at
// one part of the image, and if no network is plain there, at a second.
func survey(ctx context.Context, img grid, options Options) (setting, error) {
	if options.Scale > 0 && options.Polarity != "" {
		return setting{scale: options.Scale, polarity: options.Polarity, spot: spot{0.5, 0.5}}, nil
	}
	scales := []float64{options.Scale}
	if options.Scale == 0 {
		scales = nil
		for i := 0.0; math.Exp2(i/2)*16 < float64(min(img.w, img.h)); i++ {
			scales = append(scales, math.Round(100*math.Exp2(i/2))/100)
		}
	}
	const reduction = 4 // the coarse scales share one smaller copy
	reduced := img.shrink(reduction)
	overview := newRelief(reduced, workingScale)
	var all []setting
	for _, at := range overview.spots() {
		tried := make([]setting, 2*len(scales))
		err := parallel.Each(ctx, len(scales), options.Workers, func(_ context.Context, i int) error {
			if scales[i] > reduction*workingScale*0.99 {
				tried[2*i], tried[2*i+1] = try(reduced, reduction, scales[i], at)
			} else {
				tried[2*i], tried[2*i+1] = try(img, 1, scales[i], at)
			}
			return nil
		})
		if err != nil {
			return setting{}, err
		}
		if all = append(all, tried...); slices.ContainsFunc(tried, func(s setting) bool { return s.shows(plainEvidence) }) {
			break
		}
		// At the coarser scales the window was the whole image.
		scales = slices.DeleteFunc(scales, func(s float64) bool { return math.Pow(1.2*surveyWindow*s, 2) > float64(len(img.v)) })
	}
	if best, ok := choose(all, options.Polarity); ok {
		return best, nil
	}
	return setting{}, noNetwork("nothing in it is more like a network than noise is; crop to the network, or give both a scale and a polarity to trace it regardless")
}

// try looks at a window on an image that has been shrunk by the given factor.
func try(img grid, shrunk, scale float64, at spot) (bright, dark setting) {
	r := newRelief(img.crop(at.window(img.w, img.h, int(surveyWindow*scale/shrunk))), scale/shrunk)
	upright := examine(r)
	r.invert()
	inverted := examine(r)
	return setting{scale: scale, polarity: Bright, spot: at}.rated(upright, inverted),
		setting{scale: scale, polarity: Dark, spot: at}.rated(inverted, upright)
}

// choose takes the polarity with the most evidence, and of the scales at which
// it has a fair share of that, the finest that is nearly as clear as any.
func choose(tried []setting, polarity Polarity) (best setting, ok bool) {
	var top setting
	for _, s := range tried {
		if s.shows(max(leastEvidence, top.evidence)) && cmp.Or(polarity, s.polarity) == s.polarity {
			top, ok = s, true
		}
	}
	if !ok {
		return best, false
	}
	tried = slices.DeleteFunc(tried, func(s setting) bool {
		return s.polarity != top.polarity || s.spot != top.spot || !(s.evidence >= evidenceShare*top.evidence)
	})
	best = slices.MaxFunc(tried, func(a, b setting) int { return cmp.Compare(a.clarity, b.clarity) })
	enough := best.clarity - claritySlack
	i := slices.IndexFunc(tried, func(s setting) bool { return s.clarity >= enough })
	if best = tried[i]; i > 0 && tried[i-1].clarity+best.clarity >= 2*enough {
		best.scale = math.Round(100*math.Sqrt(best.scale*tried[i-1].scale)) / 100
	}
	// Wide fibres are less steady at the scale that suits them, but not by so much.
	return best, best.steadiness >= leastSteadiness/3
}
