package structured

import (
	"bytes"
	"math"
	"slices"

	"example.org/plexus/model"
)

// A rule says which groups of symbols match.
type rule struct {
	unit    int
	ordered bool
	table   *table // if set, it replaces the other rules
	// chained is set if the table links so many groups, through others, that
	// knowing two to be linked says little about whether they match.
	chained bool
}

func newRule(p Params, symbols alphabet) (*rule, error) {
	r := &rule{unit: p.Unit, ordered: p.Ordered}
	if len(p.Matches) > 0 {
		var err error
		if r.table, err = parseMatches(p.Matches, symbols, p.Unit); err != nil {
			return nil, &model.ParameterError{Name: "matches", Err: err}
		}
		groups := math.Pow(float64(len(symbols)), float64(p.Unit))
		r.chained = !r.table.transitive() && float64(slices.Max(r.table.partSizes())) > min(groups/16, 512)
	}
	return r, nil
}

// match reports whether two groups of the same length match.
func (r *rule) match(a, b []byte) bool {
	switch {
	case bytes.Equal(a, b):
		return true
	case r.table != nil:
		return r.table.lists(a, b)
	case r.ordered:
		return false
	}
	var excess [256]int32
	for i := range a {
		excess[a[i]]++
		excess[b[i]]--
	}
	for _, symbol := range a {
		if excess[symbol] != 0 {
			return false
		}
	}
	return true
}

// distance counts the groups that fail to match, and stops once past limit.
func (r *rule) distance(a, b []byte, limit int) int {
	n, count := min(len(a), len(b)), 0
	for from := 0; from < n && count <= limit; from += r.unit {
		if to := min(from+r.unit, n); !r.match(a[from:to], b[from:to]) {
			count++
		}
	}
	return count
}

// hash returns a number that is the same for groups that match or, under a
// chained rule, for groups that are identical.
func (r *rule) hash(group []byte) uint64 {
	var h uint64
	if r.table == nil && !r.ordered {
		for _, symbol := range group {
			h += mix(mix(uint64(symbol)))
		}
		return mix(h)
	}
	if r.table != nil && !r.chained {
		if i, ok := r.table.number[string(group)]; ok {
			return mix(^uint64(r.table.root(i)))
		}
	}
	for _, symbol := range group {
		h = mix(h + uint64(symbol))
	}
	return h
}

// mix scrambles a number, one to one.
func mix(x uint64) uint64 {
	x = (x + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return x ^ x>>29
}
