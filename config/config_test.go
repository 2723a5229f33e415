package config_test

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.org/plexus/config"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

func ExampleParse() {
	c, _ := config.Parse("run.toml", `model = "bondswitch"
[parameters]
rings = 100`, nil)
	instance, _ := c.Instance(nil, nil)
	fmt.Println(instance.Settings()["melt-steps"])
	// Output: 2500
}

func TestStoredPlanOpensWhole(t *testing.T) {
	c, err := config.Read("testdata/format1.toml", nil)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintf("%s %d %d %v %v %d %q %v", c.Model.Info().Name, *c.Seed, c.Replicates, c.Statistics, c.Networks, c.Stages, c.Settings, c.Grid)
	want := `structured 7 3 [mean_degree clustering] true 2 map["initial":"ATCATC\nATCATT" "matches":"AT = TA\nCC =" "nodes":"100" "preset":"ecoli"] [{max-distance [1 2]} {tandem [false true]}]`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	in, err := c.Instance(model.Settings{"max-distance": "2"}, model.Settings{"nodes": "50"})
	if err != nil {
		t.Fatal(err)
	}
	if s := in.Settings(); s["nodes"] != "50" || s["max-distance"] != "2" || s["alphabet"] != "ATC" || s["ordered"] != "false" {
		t.Errorf("the layers gave %v", s)
	}
}

func TestEveryPresetSurvivesTOML(t *testing.T) {
	for _, m := range catalog.Models() {
		for _, preset := range append(m.Info().Presets, model.Preset{}) {
			layer := model.Settings{}
			if preset.Name == "" && (m.Info().Name == "rewire" || m.Info().Name == "sticky") {
				layer["from"] = "a.json"
			}
			in, err := m.Configure(preset.Name, layer)
			if err != nil {
				t.Fatal(err)
			}
			c, err := config.Parse("a.toml", string(config.FromInstance(in).TOML()), nil)
			if err != nil {
				t.Fatal(err)
			}
			if again, err := c.Instance(nil, nil); err != nil || !maps.Equal(in.Settings(), again.Settings()) {
				t.Errorf("%s %s does not come back: %v", m.Info().Name, preset.Name, err)
			}
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "codons.txt"), []byte("AB = BA\r\n"), 0o666)
	source := "\ufeff# A title\r\nModel = 'Structured'\r\n\r\n[Parameters]\r\nNodes = 1e3\r\nmax_distance = '1'\r\ninitial = 'ABAB'\r\nmatches = 'codons.txt'\r\n"
	os.WriteFile(filepath.Join(dir, "a.toml"), []byte(source), 0o666)
	c, err := config.Read(filepath.Join(dir, "a.toml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	in, err := c.Instance(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if s := in.Settings(); s["nodes"] != "1000" || s["max-distance"] != "1" || s["initial"] != "ABAB" || s["matches"] != "AB = BA" {
		t.Errorf("got %v", s)
	}
}

func TestTargetsAsATable(t *testing.T) {
	c, err := config.Parse("a.toml", "model = 'bondswitch'\n[parameters]\ntarget = {degree_variance = 0.4, ring_assortativity = -0.1}", nil)
	if err != nil || c.Settings["target"] != "degree_variance=0.4\nring_assortativity=-0.1" {
		t.Errorf("got %v, %v", c, err)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"[parameters]\n\nrigns = 3":              `line 4: unknown parameter "rigns"; did you mean "rings"?`,
		"[parameters]\nrings = -3":               "line 3: rings: -3 is out of range",
		"[parameters]\nk-bond = nan":             "line 3: k-bond: NaN",
		"[parameters]\nk-bond = 0,5":             "line 3: not valid TOML",
		"[parameters]\nrings = [1, 2]":           "line 3: rings: give one value",
		"[parameters]\nseed = 1":                 "line 3: seed belongs at the top",
		"[parameters]\nk-bond = 1\nk_bond = 2":   "line 4: parameters.k-bond is given already on line 3",
		"rings = 3":                              "line 2: rings belongs under",
		"preset = “wang”":                        "line 2: not valid TOML: unexpected character U+201C",
		"seed =\u00a01":                          "line 2: not valid TOML: unexpected character U+00A0",
		"sede = 3":                               `did you mean "seed"?`,
		"seed = -1":                              "line 2: seed: a seed is a whole number",
		"[paramters]\nrings = 3":                 `did you mean "parameters"?`,
		"[grid]\nrings = []":                     "line 3: rings: give a list",
		"future = 1\nformat = 2":                 "line 3: the file has format 2",
		"replicates = 0":                         "line 2: replicates: 0 is out of range",
		"seed = " + strings.Repeat("[", 5000000): "line 2",
	} {
		c, err := config.Parse("a.toml", "model = 'bondswitch'\n"+source, nil)
		if err == nil {
			_, err = c.Instance(nil, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	stored, _ := os.ReadFile("testdata/format1.toml")
	f.Add(string(stored))
	f.Add("model = 'bondswitch'\nparameters = {rings = 1e2, target.degree_variance = 0.4}\n[[grid]]\nk-bond = [0.1, '1']")
	f.Fuzz(func(t *testing.T, source string) {
		if strings.ContainsAny(source, `/\`) {
			return // it could name a file outside the test's folder
		}
		c, err := config.Parse("a.toml", source, nil)
		if err != nil {
			return
		}
		c.Instance(nil, nil)
		again, err := config.Parse("a.toml", string(c.TOML()), nil)
		if err != nil {
			t.Fatalf("%v in\n%s", err, c.TOML())
		}
		if !bytes.Equal(c.TOML(), again.TOML()) {
			t.Fatalf("%s\nbecame\n%s", c.TOML(), again.TOML())
		}
	})
}
