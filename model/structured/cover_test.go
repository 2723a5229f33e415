package structured

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCoverSparesKeys(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		limit := rng.IntN(3 * sketchLimit)
		c := newCover(limit, 1+rng.IntN(maxRank))
		same, far, plain := make([]uint64, c.blocks()), make([]uint64, c.blocks()), make([]uint64, c.blocks())
		for block := range same {
			same[block], far[block] = rng.Uint64()>>24, rng.Uint64()>>24
			keys := c.holding(block)
			for key := keys.first; key < keys.first+c.keysInPart(); key++ {
				if keys.has(key) {
					plain[key] += same[block]
				}
			}
		}
		near := slices.Clone(same)
		for _, block := range rng.Perm(c.blocks())[:limit] {
			near[block]++
		}
		for _, hashes := range [][]uint64{same, near, far} {
			c.combine(hashes)
		}
		if !slices.Equal(same, plain) {
			t.Fatalf("%+v: a key is not the sum of the blocks that it holds", c)
		}
		sharedParts := func(other []uint64) int {
			parts := map[int]bool{}
			for key := range same {
				if same[key] == other[key] {
					parts[key/c.keysInPart()] = true
				}
			}
			return len(parts)
		}
		if sharedParts(near) < c.spared || sharedParts(far) > 0 {
			t.Fatalf("%+v at distance %d: near words share too few keys, or unrelated ones share one", c, limit)
		}
	}
}
