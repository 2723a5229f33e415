package sweep

import (
	"context"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.org/plexus/config"
	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

type toyParams struct {
	Nodes, Links, Gained int
	Trouble, From        string
}

// A toy is a model that throws edges at random, and counts its runs.
type toy struct {
	model.Model
	runs  atomic.Int64
	onRun func(n int64)
	drift uint64 // changes the random numbers, as a later release might
}

// newToy returns the model, as a later release with one more parameter if gained is set.
func newToy(gained bool, links int) *toy {
	t := new(toy)
	t.Model = model.Define(model.Definition[toyParams]{
		Name: "toy", Presets: []model.Preset{{Name: "big", Settings: model.Settings{"nodes": "50"}}},
		Defaults: func() toyParams { return toyParams{Nodes: 12, Links: links, Gained: 7} },
		Declare: func(p *toyParams) []model.Parameter {
			all := []model.Parameter{
				model.Integer(&p.Gained, "gained", 0, 9, ""),
				model.Integer(&p.Nodes, "nodes", 1, 1000, ""),
				model.Integer(&p.Links, "links", 0, 1000, ""),
				model.Text(&p.Trouble, "trouble", model.KindText, ""),
				model.Text(&p.From, "from", model.KindNetwork, ""),
			}
			if gained {
				return all
			}
			return all[1:]
		},
		Complete: func(p *toyParams) error {
			if p.Links > 10*p.Nodes {
				return model.Invalid("links", "too many")
			}
			return nil
		},
		Build: t.build,
	})
	return t
}

func (t *toy) build(ctx context.Context, p toyParams, run model.Run) (*model.Result, error) {
	if n := t.runs.Add(1); t.onRun != nil {
		t.onRun(n)
	}
	switch p.Trouble {
	case "error":
		return nil, errors.New("=it broke,\n\"badly\"")
	case "panic":
		panic("out of range")
	}
	if run.From != nil {
		p.Nodes = run.From.Graph.Nodes()
	}
	random := model.Run{Seed: run.Seed + t.drift}.Rand()
	var edges []graph.Edge
	net := func() (*network.Network, error) { return network.FromEdges(p.Nodes, edges) }
	for stage := range 2 {
		for range p.Links / 2 {
			edges = append(edges, graph.Edge{U: random.Int32N(int32(p.Nodes)), V: random.Int32N(int32(p.Nodes))})
		}
		if err := run.Report(ctx, model.Moment{EndsStage: true, Network: net, Figures: []model.Figure{{Name: "half", Value: float64(stage + 1)}}}); err != nil {
			return nil, err
		}
	}
	return &model.Result{Network: testenv.Must(network.FromEdges(p.Nodes, edges)), Figures: []model.Figure{{Name: "luck", Value: random.Float64()}}}, nil
}

// plan parses a plan for the toy.
func (t *toy) plan(tb testing.TB, source string) *config.Config {
	tb.Helper()
	return must(config.Parse("plan.toml", source, t))(tb)
}

const gridPlan = `seed = 5
replicates = 4
statistics = ["nodes", "edges", "clustering", "triple_counts", "degree_distribution"]
stages = 2
[grid]
nodes = [8, 1e1, 12.0]
links = [10, 30]
`

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// complete runs what is missing and merges.
func complete(t *testing.T, dir string, plan *config.Config, workers int) *Summary {
	t.Helper()
	f := must(Open(t.Context(), dir, plan))(t)
	must(f.Run(t.Context(), Work{Workers: workers}))(t)
	return must(f.Merge(t.Context()))(t)
}

// tables returns the text of all a folder's tables.
func tables(t *testing.T, dir string) (all string) {
	t.Helper()
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.csv")))(t) {
		all += filepath.Base(path) + "\n" + string(must(os.ReadFile(path))(t))
	}
	return all
}

// rows reads a table, with each row's cells by heading.
func rows(t *testing.T, dir, name string) (rows []map[string]string) {
	t.Helper()
	all := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(filepath.Join(dir, name)))(t)))).ReadAll())(t)
	for _, cells := range all[1:] {
		row := map[string]string{}
		for i, heading := range all[0] {
			row[heading] = cells[i]
		}
		if len(row) != len(cells) {
			t.Fatalf("%s repeats a heading: %q", name, all[0])
		}
		rows = append(rows, row)
	}
	return rows
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("error %v, want one with %q", err, want)
	}
}
