package report

import (
	"html/template"
	"strings"
	"testing"

	"example.org/plexus/config"
	"example.org/plexus/internal/reproduce"
)

func TestReproductionShowsEveryFigureAndClaim(t *testing.T) {
	tiny := func(c *config.Config) {
		if c.Replicates = 2; c.Model.Info().Planar {
			c.Settings["rings"], c.Settings["t-step"] = "16", "2"
		}
	}
	for _, paper := range reproduce.Papers() {
		result, err := paper.Run(t.Context(), t.TempDir(), reproduce.Options{Seed: 1, Adjust: tiny})
		if err != nil {
			t.Fatal(err)
		}
		document, plates, err := Reproduction(t.Context(), result)
		if err != nil {
			t.Fatal(err)
		}
		var page strings.Builder
		if err := document.Write(t.Context(), &page); err != nil || len(plates) < 2 || strings.Count(page.String(), "<svg") != len(plates) {
			t.Errorf("%s: %d figures, %v", paper.Name, len(plates), err)
		}
		for _, claim := range result.Claims {
			if !strings.Contains(page.String(), template.HTMLEscapeString(claim.Says)) {
				t.Errorf("%s lacks %q", paper.Name, claim.Says)
			}
		}
	}
}
