package structured

import (
	"fmt"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/model"
)

// BenchmarkAllPairs55000 finds the edges of the network that BenchmarkIndexed55000
// makes by comparing every pair of words. So that the comparison is fair, each
// group is first reduced to one number, and a pair is left as soon as it is too far.
func BenchmarkAllPairs55000(b *testing.B) {
	net := generate(b, "growth", model.Settings{"nodes": "55000"}, 1)
	for b.Loop() {
		words := make([][6]uint16, len(net.Words))
		var edges []graph.Edge
		for v, text := range net.Words {
			word := &words[v]
			for i := range word {
				word[i] = uint16(min(text[2*i], text[2*i+1]))<<8 | uint16(max(text[2*i], text[2*i+1]))
			}
			for u := range v {
				distance := 0
				for i := 0; i < len(word) && distance <= 2; i++ {
					if words[u][i] != word[i] {
						distance++
					}
				}
				if distance <= 2 {
					edges = append(edges, graph.Edge{U: int32(u), V: int32(v)})
				}
			}
		}
		if g, _ := graph.New(len(words), edges); g.Edges() != net.Graph.Edges() {
			b.Fatalf("the scan finds %d edges, and the model %d", g.Edges(), net.Graph.Edges())
		}
	}
}

func BenchmarkIndexed55000(b *testing.B) { benchmark(b, "growth", model.Settings{"nodes": "55000"}) }
func BenchmarkMillion(b *testing.B)      { benchmark(b, "growth", model.Settings{"nodes": "1e6"}) }
func BenchmarkEcoli100000(b *testing.B)  { benchmark(b, "ecoli", model.Settings{"nodes": "1e5"}) }

// BenchmarkHard times settings in which blocks alone tell few words apart.
func BenchmarkHard(b *testing.B) {
	for _, c := range append(hardParams(10_000), hardParams(100_000)...) {
		b.Run(fmt.Sprint(c.name, "/", c.Nodes), func(b *testing.B) {
			for b.Loop() {
				if _, err := Model.Generate(b.Context(), c.Params, model.Run{Seed: 1}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkFitted300(b *testing.B)  { benchmark(b, "", fitted("300")) }
func BenchmarkFitted2500(b *testing.B) { benchmark(b, "", fitted("2500")) }

// fitted returns settings like those that fit real networks.
func fitted(nodes string) model.Settings {
	return model.Settings{
		"nodes": nodes, "alphabet": "AB", "initial": "ABBABAABBBABAABABBBAABABAAABBABABBAABABBAB",
		"unit": "3", "max-distance": "5", "edits": "10", "mutate": "0.6", "insert": "0.35", "delete": "0.05",
	}
}

func benchmark(b *testing.B, preset string, settings model.Settings) {
	edges := 0
	for b.Loop() {
		edges = generate(b, preset, settings, 1).Graph.Edges()
	}
	b.ReportMetric(float64(edges), "edges")
}
