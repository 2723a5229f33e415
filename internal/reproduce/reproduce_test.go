package reproduce

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"example.org/plexus/config"
	"example.org/plexus/internal/testenv"
)

func TestVerdictsNeedTheWholeInterval(t *testing.T) {
	for i, c := range []struct{ got, want Verdict }{
		{around(1, 0.05).near(1), Holds},
		{around(1, 0.2).near(1), Undecided},
		{around(1.2, 0.05).near(1), Fails},
		{around(-1.05, 0.01).near(-1), Holds},
		{around(0, 0).above(0), Fails},
		{around(0.1, 0.2).above(0), Undecided},
		{around(1, math.NaN()).above(0), Undecided},
		{around(5, 3).minus(around(-0.1, 4)).above(0), Holds},
		{around(5, 3).minus(around(0.1, 4)).above(0), Undecided},
		{all(Holds, Undecided), Undecided},
		{all(Undecided, Fails, Holds), Fails},
	} {
		if c.got != c.want {
			t.Errorf("case %d: %s, want %s", i, c.got, c.want)
		}
	}
	// Wilson's interval for 81 of 263 is Newcombe's (1998) first example.
	if q := share(81, 263); math.Abs(q.low-0.2553) > 1e-4 || math.Abs(q.high-0.3662) > 1e-4 {
		t.Errorf("share is %s", q.full())
	}
}

func run(t *testing.T, name, dir string, options Options) *Result {
	t.Helper()
	paper, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	result, err := paper.Run(t.Context(), dir, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range result.Experiments {
		if e.Summary.Failed > 0 {
			t.Errorf("%s: %s", e.Name, e.Summary.Failures[0].Error)
		}
	}
	return result
}

// wantVerdicts checks the verdicts on the named claims.
func wantVerdicts(t *testing.T, r *Result, want Verdict, names string) {
	t.Helper()
	claims := map[string]Claim{}
	for _, claim := range r.Claims {
		claims[claim.Name] = claim
	}
	for name := range strings.FieldsSeq(names) {
		if claim := claims[name]; claim.Verdict != want {
			t.Errorf("%s: %+v, want %s", name, claim, want)
		}
	}
}

func TestVerdictsFollowTheRuns(t *testing.T) {
	few := func(c *config.Config) { c.Replicates = max(2, c.Replicates/50) }
	dir := t.TempDir()
	usual := run(t, "frisco", dir, Options{Workers: 1, Adjust: few})
	wantVerdicts(t, usual, Holds, "celegans")
	wantVerdicts(t, usual, Undecided, "celegans-spread")
	again := run(t, "frisco", dir, Options{Adjust: few, Progress: func(_, _ int64) { t.Error("a run was repeated") }})
	if !reflect.DeepEqual(again.Claims, usual.Claims) {
		t.Errorf("a rerun gives %v", again.Claims)
	}
	other := run(t, "frisco", t.TempDir(), Options{Adjust: func(c *config.Config) {
		if few(c); c.Settings["preset"] == "celegans" {
			c.Settings["nodes"] = "100"
		}
	}})
	wantVerdicts(t, other, Fails, "celegans")
}

func TestFullIsAtLeastThePapers(t *testing.T) {
	for _, paper := range Papers() {
		for _, name := range paper.experiments {
			folder, err := paper.open(t.Context(), t.TempDir(), name, Options{Full: true})
			if err != nil {
				t.Fatal(err)
			}
			plan := folder.Plan()
			s := plan.Settings
			if paper.Name == "frisco" && plan.Replicates < 100 || paper.Name == "bailey" && (s["melt-steps"] != "10000" || s["min-bond"] != "0") {
				t.Errorf("%s is\n%s", name, plan.TOML())
			}
		}
	}
}

// The verdicts below are those of independent implementations of the two models.

func TestFrisco(t *testing.T) {
	testenv.Thorough(t)
	r := run(t, "frisco", t.TempDir(), Options{Seed: 1})
	wantVerdicts(t, r, Holds, "clustering degree celegans celegans-spread ecoli")
	wantVerdicts(t, r, Fails, "path-length power-law pruned-size all-at-once ecoli-slopes")
}

func TestBailey(t *testing.T) {
	testenv.Thorough(t)
	r := run(t, "bailey", t.TempDir(), Options{Seed: 1, Adjust: func(c *config.Config) {
		if len(c.Grid) != 1 || c.Grid[0].Name == "t-end" { // the claims below need fewer of these
			c.Replicates = max(1, c.Replicates/3)
		}
	}})
	wantVerdicts(t, r, Holds, "cooling-narrows max-degree fixed-temperature assortativity-range varying-degree")
	wantVerdicts(t, r, Fails, "variance-range")
}
