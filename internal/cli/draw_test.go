package cli

import (
	"strings"
	"testing"

	"example.org/plexus/figure"
	"example.org/plexus/internal/plots"
)

func TestResultsTablesAsSaved(t *testing.T) {
	for _, content := range []string{
		"view,degree_variance,ring_assortativity\rraw,0.5,-0.25\r",
		"\ufeffview\tdegree_variance\tring_assortativity\r\nraw\t0,5\t−0,25\r\n",
		"Degree variance,Ring assortativity,view\n5e-1,-.25,RAW",
	} {
		table, err := openResults(strings.NewReader(content))
		if err != nil {
			t.Fatal(err)
		}
		sites, err := table.sites(t.Context(), "", "")
		if err != nil || len(sites) != 1 || sites[0].DegreeVariance.Value != 0.5 || sites[0].RingAssortativity.Value != -0.25 || sites[0].View != "raw" {
			t.Errorf("%q gave %v, error %v", content, sites, err)
		}
	}
}

func FuzzResultsTable(f *testing.F) {
	f.Add("k,view,degree_variance,ring_assortativity,ring_assortativity_low,ring_assortativity_high\n1,raw,0.5,0.1,0,0.2\n2,raw,,\n")
	f.Add("title\n\nfile;K;view;\"degree_variance\";ring_assortativity\r\n'=a;0,5;paper;1e3;-0,1\r\n")
	f.Fuzz(func(t *testing.T, content string) {
		table, err := openResults(strings.NewReader(content))
		if err != nil {
			return
		}
		sites, err := table.sites(t.Context(), "k", "")
		if err != nil {
			return
		}
		plot, err := plots.Landscape(sites, plots.LandscapeOptions{Color: "k"})
		if err != nil {
			return
		}
		var svg strings.Builder
		if err := plot.Figure().Encode(t.Context(), &svg, figure.SVG); err != nil || !strings.Contains(svg.String(), " view</text>") {
			t.Errorf("the landscape names no view (error %v)", err)
		}
	})
}
