package pace_test

import (
	"slices"
	"testing"

	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
)

func TestStagesAreEvenlySpaced(t *testing.T) {
	for total := 1; total < 40; total++ {
		for stages := range 45 {
			var got, want []int64
			for i, n := 1, max(1, min(stages, total)); i <= n; i++ {
				want = append(want, int64(i*total/n))
			}
			pacer := pace.New(t.Context(), model.Run{Stages: stages, Watch: func(m model.Moment) error {
				if m.EndsStage {
					got = append(got, m.Done)
				}
				return nil
			}}, total)
			for step := range 2*total + 1 {
				if err := pacer.Step(step/2, 700_000); err != nil {
					t.Fatal(err)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%d stages of %d steps end at %v, want %v", stages, total, got, want)
			}
		}
	}
}
