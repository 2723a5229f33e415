package fit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

func TestEveryPointOfEveryGraphModelIsValid(t *testing.T) {
	plan, err := NewPlan(Target{Values: map[string]float64{"nodes": 500, "mean_degree": 6}}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := plan.observe(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, m := range plan.Models() {
		sp := s.spaceOf(m)
		for range 300 {
			p := sp.random(rng)
			if free := sp.free(); free != nil {
				p = sp.nudge(p, free, 1, rng) // often onto a bound
			}
			if _, err := m.Configure("", sp.settings(p, 500)); err != nil {
				t.Fatalf("%s at %v: %v", m.Info().Name, p, err)
			}
		}
	}
	if len(plan.Models()) >= len(catalog.Models()) {
		t.Error("planar models were chosen for a graph")
	}
}

func TestPlaceUndoesValue(t *testing.T) {
	for _, log := range []bool{false, true} {
		a := axis{Low: 1, High: 24, Log: log, whole: true, follows: -1}
		for x := a.Low; x <= a.High; x++ {
			if got := a.value(a.place(x)); got != x || a.value(0) != a.Low || a.value(1) != a.High {
				t.Errorf("%g came back as %g", x, got)
			}
		}
	}
}

func TestRankedProbabilityScoreAgainstAllPairs(t *testing.T) {
	rng, xs := rand.New(rand.NewPCG(3, 4)), make([]float64, 50)
	for i := range xs {
		xs[i] = 1 + 2*rng.NormFloat64()
	}
	want := 0.0
	for _, x := range xs {
		for _, y := range xs {
			want += (math.Abs(x) - math.Abs(x-y)/2) / 2500
		}
	}
	slices.Sort(xs)
	if got := rankedProbabilityScore(xs); math.Abs(got-want) > 1e-12 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestRanking(t *testing.T) {
	fitted := func(name string, verdict Verdict, free int, degrees, motifs float64) *ModelFit {
		return &ModelFit{Model: name, Verdict: verdict, Free: free, Instance: new(model.Instance), Checks: []Check{
			{Given: degrees == 0, Inside: true, weight: 1, error: degrees}, {Inside: true, weight: 1, error: motifs},
		}}
	}
	// The error on the one fitted statistic is small if the mean is close, and otherwise as given.
	aimed := func(name string, verdict Verdict, free int, off, heldOut float64) *ModelFit {
		m := fitted(name, verdict, free, heldOut, heldOut)
		m.Checks = append(m.Checks, Check{Fitted: true, Inside: true, Close: off < 1, weight: 1, error: off})
		return m
	}
	for want, models := range map[string][]*ModelFit{
		"a match of given degrees does not outweigh worse motifs": {fitted("second", Misses, 100, 0, 3), fitted("first", Misses, 200, 9, 2)},
		"the simpler of two that fit":                             {fitted("second", Fits, 8, 1, 1), fitted("first", Fits, 1, 1.5, 1.5)},
		"but not one that fits by being vague":                    {fitted("second", Fits, 1, 10, 10), fitted("first", Fits, 8, 0.5, 0.5)},
		"nor one whose means are far off":                         {aimed("second", Fits, 1, 5, 3), aimed("first", Fits, 8, 0.5, 3.5)},
		"even if the other fits in part":                          {aimed("second", Fits, 1, 5, 3), aimed("first", Partly, 8, 0.5, 3.5)},
		"unless it predicts far better":                           {aimed("second", Partly, 8, 0.5, 6), aimed("first", Fits, 1, 2, 2)},
		"or is nearly as near":                                    {aimed("second", Fits, 8, 0.5, 2), aimed("first", Fits, 1, 1.1, 2)},
		"the verdict before the score":                            {fitted("second", Misses, 1, 1, 1), fitted("first", Partly, 1, 5, 5)},
	} {
		r := &Result{Models: models}
		if r.rank(); r.Models[0].Model != "first" {
			t.Errorf("want %s", want)
		}
	}
}

// TakesDegrees lets the recovery test leave those models out.
var TakesDegrees = takesDegrees
