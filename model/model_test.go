package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

type toyParams struct {
	Nodes, Steps int
	Heads, Tails float64
	Shape        string
	Closed       bool
	Rules        []string
}

var toy = model.Define(model.Definition[toyParams]{
	Name: "toy", Presets: []model.Preset{{Name: "big", Settings: model.Settings{"nodes": "50", "closed": "true"}}},
	Defaults: func() toyParams { return toyParams{Nodes: 3, Steps: model.Auto, Heads: 1, Shape: "line"} },
	Declare: func(p *toyParams) []model.Parameter {
		return []model.Parameter{
			model.Integer(&p.Nodes, "nodes", 2, 1e5, ""),
			model.Integer(&p.Steps, "steps", 0, 1e6, "").Or("twice the nodes"),
			model.Probability(&p.Heads, "heads", ""),
			model.Probability(&p.Tails, "tails", ""),
			model.Choice(&p.Shape, "shape", []string{"line", "star"}, ""),
			model.Bool(&p.Closed, "closed", ""),
			model.List(&p.Rules, "rules", model.KindLines, "").Replacing("closed"),
		}
	},
	Complete: func(p *toyParams) error {
		if p.Steps == model.Auto {
			p.Steps = 2 * p.Nodes
		}
		return nil
	},
	Build: func(_ context.Context, p toyParams, _ model.Run) (*model.Result, error) {
		return &model.Result{Network: testenv.Must(network.FromEdges(p.Nodes, []graph.Edge{{U: 0, V: 1}}))}, nil
	},
})

func TestConfigureLayers(t *testing.T) {
	for _, c := range []struct {
		preset string
		layers []model.Settings
		want   model.Settings
	}{
		{"", nil, model.Settings{"nodes": "3", "steps": "6"}},
		{"big", nil, model.Settings{"nodes": "50", "steps": "100", "closed": "true"}},
		{"big", []model.Settings{{"nodes": "7", "steps": "0"}, {"nodes": " 1e4 "}}, model.Settings{"nodes": "10000", "steps": "0"}},
		{"", []model.Settings{{"tails": "1"}}, model.Settings{"heads": "0", "tails": "1"}},
		{"", []model.Settings{{"shape": "STAR"}}, model.Settings{"shape": "star"}},
		{"big", []model.Settings{{"rules": "a\r\n b"}}, model.Settings{"rules": "a\nb", "closed": "false"}},
	} {
		in, err := toy.Configure(c.preset, c.layers...)
		if err != nil {
			t.Fatal(err)
		}
		got := in.Settings()
		for name, want := range c.want {
			if got[name] != want {
				t.Errorf("%q %v: %s is %q, want %q", c.preset, c.layers, name, got[name], want)
			}
		}
		if again, err := toy.Configure("", got); err != nil || !maps.Equal(again.Settings(), got) {
			t.Errorf("%v does not configure an equal instance: %v", got, err)
		}
	}
}

func TestInstanceAsJSON(t *testing.T) {
	in, _ := toy.Configure("", model.Settings{"rules": "a \"b\"\nc"})
	const want = `{"nodes":3,"steps":6,"heads":1,"tails":0,"shape":"line","closed":false,"rules":["a \"b\"","c"]}`
	if got, err := json.Marshal(in); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestConfigureRefuses(t *testing.T) {
	for _, c := range [][3]string{
		{"nodes", "1", "from 2 to 100000"},
		{"nodes", "2.5", "not a whole number"},
		{"nodes", "1e999", "out of range"},
		{"nodes", "", "not a number"},
		{"steps", "-1", "out of range"},
		{"heads", "NaN", "not a number"},
		{"heads", "0,5", "write it as 0.5"},
		{"heads", "0.5", "must sum to 1"},
		{"shape", "stra", `did you mean "star"`},
		{"closed", "maybe", "neither true nor false"},
		{"node", "4", `did you mean "nodes"`},
	} {
		_, err := toy.Configure("", model.Settings{c[0]: c[1]})
		if p, ok := errors.AsType[*model.ParameterError](err); !ok || p.Name != c[0] || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s = %q: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}

func TestGenerateChecksTheStruct(t *testing.T) {
	p := toy.Defaults()
	p.Heads = math.NaN()
	if _, err := toy.Generate(t.Context(), p, model.Run{}); err == nil {
		t.Error("NaN was accepted")
	}
}

// Stored sweeps hold seeds, so the streams must never change.
func TestStreamsAreFixed(t *testing.T) {
	if got := fmt.Sprint(model.DeriveSeed(1, 0), model.Run{Seed: 1}.Rand().Uint64()); got != "897765849424158 3802173907546546046" {
		t.Error(got)
	}
}

func ExampleTyped_Generate() {
	p, _ := toy.Preset("big")
	result, _ := toy.Generate(context.Background(), p, model.Run{Seed: 7})
	fmt.Println(result.Network.Graph.Nodes(), string(result.Network.Origin.Parameters))
	// Output: 50 {"nodes":50,"steps":100,"heads":1,"tails":0,"shape":"line","closed":true}
}
