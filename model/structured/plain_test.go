package structured

import (
	"context"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/network"
)

// plainRule compares words straight from the definition, symbol by symbol.
type plainRule struct {
	unit, limit int
	anyOrder    bool
	listed      map[[2]string]bool
}

func newPlainRule(p Params) plainRule {
	r := plainRule{p.Unit, p.MaxDistance, !p.Ordered && p.Matches == nil, map[[2]string]bool{}}
	for _, line := range p.Matches {
		groups := strings.Fields(line)
		for _, other := range groups[2:] {
			r.listed[[2]string{groups[0], other}], r.listed[[2]string{other, groups[0]}] = true, true
		}
	}
	return r
}

func (r *plainRule) near(a, b string) bool {
	n, distance := min(len(a), len(b)), 0
	for from := 0; from < n && distance <= r.limit; from += r.unit {
		to := min(from+r.unit, n)
		x, y := a[from:to], b[from:to]
		if r.anyOrder && !sameSymbols(x, y) || !r.anyOrder && x != y && !r.listed[[2]string{x, y}] {
			distance++
		}
	}
	return distance <= r.limit
}

func sameSymbols(x, y string) bool {
	for i := range len(x) {
		excess := 0
		for j := range len(x) {
			if x[j] == x[i] {
				excess++
			}
			if y[j] == x[i] {
				excess--
			}
		}
		if excess != 0 {
			return false
		}
	}
	return true
}

// growPlainly makes the given number of attempts, or grows to p.Nodes, comparing
// each new word with every node. It draws the same edits as the model.
func growPlainly(t testing.TB, p Params, seed uint64) *network.Network {
	s, err := compile(p)
	if err != nil {
		t.Fatal(err)
	}
	rule, editor := newPlainRule(p), newEditor(s, model.Run{Seed: seed}.Source())
	var words []string
	var edges []graph.Edge
	seen := map[string]bool{}
	offer := func(w string, keep bool) {
		if seen[w] {
			return
		}
		for v, other := range words {
			if rule.near(w, other) {
				edges, keep = append(edges, graph.Edge{U: int32(v), V: int32(len(words))}), true
			}
		}
		if keep {
			words, seen[w] = append(words, w), true
		}
	}
	for _, w := range p.Initial {
		offer(w, true)
	}
	for attempt := 0; attempt < p.Attempts || len(words) < p.Nodes; attempt++ {
		templates := len(words)
		if p.AllAtOnce {
			templates = len(p.Initial)
		}
		symbols, _ := s.alphabet.parse(words[editor.rng.IntN(templates)])
		for range p.Edits {
			symbols = editor.edit(symbols)
		}
		offer(string(s.alphabet.spell(nil, symbols)), p.KeepIsolated)
	}
	net := testenv.Must(network.FromEdges(len(words), edges))
	net.Words = words
	return net
}

func sameNetwork(a, b *network.Network) bool {
	if !slices.Equal(a.Words, b.Words) {
		return false
	}
	for v := range int32(a.Graph.Nodes()) {
		if !slices.Equal(a.Graph.Neighbours(v), b.Graph.Neighbours(v)) {
			return false
		}
	}
	return true
}

func configure(t testing.TB, preset string, settings model.Settings) *model.Instance {
	t.Helper()
	instance, err := Model.Configure(preset, settings)
	if err != nil {
		t.Fatal(err)
	}
	return instance
}

func generate(t testing.TB, preset string, settings model.Settings, seed uint64) *network.Network {
	t.Helper()
	result, err := configure(t, preset, settings).Generate(context.Background(), model.Run{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return result.Network
}
