package structured

// A probe is a bucket to search.
type probe struct {
	bucket
	rung int
}

// lookUp takes w in hand, and sets the probes and tests that find all the nodes
// near it. Under a chained rule it gives up once the work is over budget.
func (x *index) lookUp(w word, budget int) (work int, complete bool) {
	if rung := x.rung(w); !x.inUse[rung] {
		x.open(rung)
	}
	x.take(w)
	x.probes = x.probes[:0]
	if x.chain != nil {
		return x.walk(budget)
	}
	for rung := range x.top + 1 {
		if x.inUse[rung] {
			x.tests[rung] = sketchTest{want: x.sketches[rung], limit: 2 * x.limit}
			for block, hash := range x.hashesAt(rung) {
				x.probe(hash, rung, block)
			}
		}
	}
	return 100 * len(x.probes), true
}

// probe notes the buckets in which the word in hand meets the words with a given block.
func (x *index) probe(hash uint64, rung, block int) {
	x.probes = append(x.probes, probe{*x.buckets.find(key(hash, rung, block, false)), rung})
	if rung == x.top && !x.fixed {
		x.probes = append(x.probes, probe{*x.buckets.find(key(hash, rung, block, true)), rung})
	}
}

// entries returns the number of entries in the probes' buckets.
func (x *index) entries() (total int) {
	for _, p := range x.probes {
		total += int(p.size)
	}
	return total
}

// search returns the candidates in the probes' buckets, each once, in the room of found.
func (x *index) search(found []int32) []int32 {
	if !x.buckets.sketched {
		return x.count(found[:0])
	}
	found = found[:0]
	for _, p := range x.probes {
		found = x.tests[p.rung].sift(found, x.buckets.sketches[p.start:][:p.size], x.buckets.nodes[p.start:][:p.size])
	}
	kept := found[:0]
	for _, node := range found {
		if x.hits[node] == 0 {
			x.hits[node], kept = 1, append(kept, node)
		}
	}
	for _, node := range kept {
		x.hits[node] = 0
	}
	return kept
}

// count appends the nodes that are in enough of the probes' buckets.
func (x *index) count(found []int32) []int32 {
	hits, enough := x.hits, int32(x.cover.spared)
	for _, p := range x.probes {
		worth := int32(1)
		if p.rung == 0 {
			worth = enough
		}
		for _, node := range x.buckets.nodes[p.start:][:p.size] {
			before := hits[node]
			if hits[node] += worth; before+worth >= enough && before < enough {
				found = append(found, node)
			}
		}
	}
	if len(hits) < 16*x.entries() {
		clear(hits)
		return found
	}
	for _, p := range x.probes {
		for _, node := range x.buckets.nodes[p.start:][:p.size] {
			hits[node] = 0
		}
	}
	return found
}
