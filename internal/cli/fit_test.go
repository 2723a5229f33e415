package cli

import (
	"testing"

	"example.org/plexus/fit"
)

func FuzzParseStatistics(f *testing.F) {
	f.Add(" Mean-Degree = 3", "ring_assortativity=−0.1")
	f.Add("nodes=1e3", "path_length=4")
	f.Fuzz(func(t *testing.T, a, b string) {
		values, err := parseStatistics([]string{a, b}, "")
		if err != nil {
			return
		}
		if plan, err := fit.NewPlan(fit.Target{Values: values}, fit.Options{}); err == nil && plan.Duration() <= 0 {
			t.Errorf("%v will take %v", values, plan.Duration())
		}
	})
}
