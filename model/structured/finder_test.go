package structured

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
)

// randomParams covers short and long words, small and large alphabets, and every rule and variant.
func randomParams(rng *rand.Rand) Params {
	pick := func(options ...int) int { return options[rng.IntN(len(options))] }
	p := Params{
		Nodes: model.Auto, Attempts: pick(50, 300, 500), Alphabet: "ABCDEFGHIJKLMNOPQRST"[:pick(2, 2, 3, 4, 20)],
		Edits: pick(1, 1, 2, 5), Unit: pick(1, 2, 2, 3, 4, 7, 15), MaxDistance: pick(0, 1, 1, 2, 2, 3, 3, 7, 20, 21, 40, 128),
		Tandem: rng.IntN(3) == 0, AllAtOnce: rng.IntN(8) == 0, KeepIsolated: rng.IntN(4) == 0, Mutate: 1,
	}
	word := func(length int) string {
		b := make([]byte, length)
		for i := range b {
			b[i] = p.Alphabet[rng.IntN(len(p.Alphabet))]
		}
		return string(b)
	}
	for range pick(1, 1, 1, 3) {
		if w := word(pick(1, 5, 12, 13, 30, 64, 150)); !slices.Contains(p.Initial, w) {
			p.Initial = append(p.Initial, w)
		}
	}
	if rng.IntN(3) > 0 {
		p.Insert, p.Delete, p.Duplicate = float64(pick(0, 1, 3))/8, float64(pick(0, 1, 3))/8, float64(pick(0, 1, 2))/8/float64(p.Edits)
		p.Mutate = 1 - p.Insert - p.Delete - p.Duplicate
	}
	switch rng.IntN(3) {
	case 0:
		p.Ordered = true
	case 1:
		for i := range pick(1, 3, 10, 200) {
			length := p.Unit
			if i%3 == 2 {
				length = 1 + rng.IntN(p.Unit)
			}
			p.Matches = append(p.Matches, word(length)+" = "+word(length))
		}
	}
	return p
}

func TestEqualsAllPairsScan(t *testing.T) { checkRandomSettings(t, 0, 300) }

func TestEqualsAllPairsScanThoroughly(t *testing.T) {
	testenv.Thorough(t)
	checkRandomSettings(t, 300, 3000)
}

// checkRandomSettings compares each way of finding neighbours with the plain scan.
func checkRandomSettings(t *testing.T, from, to uint64) {
	for seed := from; seed < to; seed++ {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := randomParams(rng)
		want := growPlainly(t, p, seed)
		for _, indexFrom := range []int{-1, 0, 10, 1 << 30} {
			s, _ := compile(p)
			run := model.Run{Seed: seed}
			g := newGrowth(s, run)
			if indexFrom >= 0 {
				g.later, g.finder.indexFrom = false, float64(indexFrom)
				g.finder.cover = newCover(p.MaxDistance, 1+rng.IntN(4))
				if indexFrom == 0 {
					g.finder.slack = 1e6 // so that the index serves every word
				}
			} else if g.later = s.fixedLength() && !s.rule.chained && (p.Edits <= p.MaxDistance || p.KeepIsolated); !g.later {
				continue
			}
			if err := g.grow(t.Context(), run); err != nil {
				t.Fatalf("%+v: %v", p, err)
			}
			if got, err := g.network(t.Context()); err != nil || !sameNetwork(got, want) {
				t.Fatalf("seed %d, index from a cost of %d: the network differs from the scan's for %+v", seed, indexFrom, p)
			}
		}
	}
}

func TestLargePresetsEqualAllPairsScan(t *testing.T) {
	for _, preset := range []string{"growth", "celegans", "ecoli"} {
		p, _ := Model.Preset(preset)
		p.Nodes = 4000
		if !sameNetwork(generate(t, preset, model.Settings{"nodes": "4000"}, 7), growPlainly(t, p, 7)) {
			t.Errorf("%s differs from the scan", preset)
		}
	}
}

func randomWord(alphabet string, length int) string {
	rng, b := rand.New(rand.NewPCG(1, 2)), make([]byte, length)
	for i := range b {
		b[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return string(b)
}

// chainOf returns a matches table that links all the groups of two symbols in one row.
func chainOf(alphabet string) []string {
	var lines []string
	group := func(i int) string { return string([]byte{alphabet[i/len(alphabet)], alphabet[i%len(alphabet)]}) }
	for i := range len(alphabet)*len(alphabet) - 1 {
		lines = append(lines, group(i)+" = "+group(i+1))
	}
	return lines
}

type namedParams struct {
	name string
	Params
}

// hardParams has long words, large distances and chained tables.
func hardParams(nodes int) []namedParams {
	const dna = "ACGT"
	letters := defaults().Alphabet
	var all []namedParams
	add := func(name, alphabet string, length int, p Params) {
		p.Nodes, p.Attempts, p.Alphabet, p.Initial = nodes, model.Auto, alphabet, []string{randomWord(alphabet, length)}
		p.Mutate, p.Unit, p.Edits = 1-p.Insert-p.Delete-p.Duplicate, cmp.Or(p.Unit, 2), cmp.Or(p.Edits, 1)
		all = append(all, namedParams{name, p})
	}
	add("indels", dna, 300, Params{Insert: 0.1, Delete: 0.1, MaxDistance: 5})
	add("duplications", dna, 300, Params{Duplicate: 0.2, MaxDistance: 5})
	add("far", dna, 1000, Params{Edits: 15, MaxDistance: 40})
	add("farBinary", "AB", 120, Params{Edits: 30, Unit: 1, MaxDistance: 34})
	add("chained", letters, 12, Params{Matches: chainOf(letters), MaxDistance: 2})
	add("chainedLong", letters, 300, Params{Matches: chainOf(letters), MaxDistance: 2})
	add("chainedIndels", dna, 300, Params{Matches: chainOf(dna), Insert: 0.1, Delete: 0.1, MaxDistance: 2})
	add("chainedFar", dna, 100, Params{Matches: chainOf(dna), Edits: 12, Duplicate: 0.005, MaxDistance: 22})
	return all
}

func TestHardSettingsEqualAllPairsScan(t *testing.T) {
	for _, c := range hardParams(500) {
		want := growPlainly(t, c.Params, 1)
		for _, rank := range []int{1, 3} {
			s, _ := compile(c.Params)
			run := model.Run{Seed: 1}
			g := newGrowth(s, run)
			g.later, g.finder.indexFrom, g.finder.slack, g.finder.cover = false, 50, 1e9, newCover(c.MaxDistance, rank)
			if err := g.grow(t.Context(), run); err != nil {
				t.Fatal(err)
			}
			if got, _ := g.network(t.Context()); g.finder.index == nil || !sameNetwork(got, want) {
				t.Errorf("%s at rank %d: the index was not used, or the network differs from the scan's", c.name, rank)
			}
		}
	}
}
