package fit_test

import (
	"flag"
	"math"
	"testing"

	"example.org/plexus/fit"
	"example.org/plexus/imagefile"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/classic"
	"example.org/plexus/model/structured"
	"example.org/plexus/netfile"
	"example.org/plexus/planar"
	"example.org/plexus/sweep"
	"example.org/plexus/trace"
)

// ensemble runs a fitted model as a user would, on seeds of the test's own.
func ensemble(t *testing.T, instance *model.Instance, runs int, options measure.Options) (results []*measure.Result) {
	t.Helper()
	outcomes, err := sweep.Ensemble(t.Context(), instance, sweep.Seeds(2024, runs), sweep.Options{Measure: options})
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range outcomes {
		if o.Err != nil {
			t.Fatal(o.Err)
		}
		results = append(results, o.Statistics)
	}
	return results
}

func realNetwork(t *testing.T, name string) fit.Target {
	t.Helper()
	testenv.Thorough(t)
	net, _, err := netfile.Read(t.Context(), testenv.Shared(t, "data/biology/"+name+".edges"), netfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return fit.Target{Network: net}
}

func TestStructuredMatchesRealNetworks(t *testing.T) {
	for _, c := range []struct {
		name           string
		budget, within float64
	}{{"celegans_ws297", 0.25, 0.05}, {"celegans_varshney279", 0.1, 0.1}, {"ecoli_ppi_butland", 0.5, 0.1}} {
		t.Run(c.name, func(t *testing.T) {
			m := run(t, realNetwork(t, c.name), fit.Options{Models: only(structured.Model), Budget: c.budget, Seed: 1}).Models[0]
			names := []string{"mean_degree", "path_length", "clustering", "heterogeneity"}
			results := ensemble(t, m.Instance, 200, measure.Options{Only: names})
			for _, name := range names {
				off := -1.0
				for _, r := range results {
					off += r.Number(name) / 200 / checkNamed(t, m, name).Target
				}
				if t.Logf("%s is off by %+.1f%%", name, 100*off); math.Abs(off) > c.within {
					t.Errorf("want %s within %g%%", name, 100*c.within)
				}
			}
		})
	}
}

// Duplication's networks vary enough to hold this target, though its means are up to 40% off.
func TestBestModelOfEColiMakesNetworksLikeIt(t *testing.T) {
	r := run(t, realNetwork(t, "ecoli_ppi_butland"), fit.Options{Models: only(classic.Duplication, structured.Model), Seed: 1})
	for _, c := range r.Models[0].Checks {
		if c.Fitted && !c.Close {
			t.Errorf("%s is %g, want %g: %s", c.Name, c.Mean, c.Target, r.Summary)
		}
	}
}

func TestEveryModelIsJudgedOnYeast(t *testing.T) {
	r := run(t, realNetwork(t, "yeast_ppi_bu"), fit.Options{Budget: 0.01, Seed: 1})
	for _, m := range r.Models {
		if m.Checks == nil || len(r.Models) != 9 {
			t.Errorf("%s, of %d models: %s", m.Model, len(r.Models), m.Problem)
		}
	}
}

var tissueRuns = flag.Int("tissue-runs", 10, "the networks that TestTissuesFallWithinTheirIntervals makes of each image")

func TestTissuesFallWithinTheirIntervals(t *testing.T) {
	testenv.Thorough(t)
	for _, name := range []string{"epithelium/f1.tif", "cornea/a13.png"} {
		t.Run(name, func(t *testing.T) {
			img, err := imagefile.Read(t.Context(), testenv.Shared(t, "data/images/"+name), imagefile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			traced, err := trace.Image(t.Context(), img, trace.Options{})
			if err != nil {
				t.Fatal(err)
			}
			r := run(t, fit.Target{Network: traced.Network, Intervals: traced.Intervals}, fit.Options{Budget: 0.05, Seed: 1})
			for _, made := range ensemble(t, r.Models[0].Instance, *tissueRuns, measure.Options{Cheap: true, View: planar.Observed}) {
				for _, name := range []string{"degree_variance", "ring_size_variance", "ring_assortativity"} {
					if x, ends := made.Number(name), traced.Intervals[name]; x < ends[0] || x > ends[1] {
						t.Errorf("%s is %g, outside %v", name, x, ends)
					}
				}
			}
		})
	}
}
