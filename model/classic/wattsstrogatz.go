package classic

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
)

// WattsStrogatzParams are the parameters of [WattsStrogatz].
type WattsStrogatzParams struct {
	Nodes                int
	MeanDegree, Rewiring float64
}

// WattsStrogatz is the small-world model: a ring lattice with some edges moved at random. O(N + E).
var WattsStrogatz = model.Define(model.Definition[WattsStrogatzParams]{
	Name:    "watts-strogatz",
	Summary: "A ring lattice with a few edges moved at random: a small world",
	Help: "Nodes sit on a circle, each joined to its nearest neighbours. Each edge then has a chance of losing its " +
		"far end to a random node, without making a loop or repeating an edge. If the mean degree is not an even " +
		"number, the longest edges of the lattice are given to evenly spaced nodes.",
	Example:  "plexus generate watts-strogatz --nodes 1000 --mean-degree 10 --rewiring 0.01 -o small-world.edges",
	Cite:     "D. J. Watts and S. H. Strogatz, Collective dynamics of 'small-world' networks, Nature 393, 440 (1998)",
	Defaults: func() WattsStrogatzParams { return WattsStrogatzParams{Nodes: 1000, MeanDegree: 6, Rewiring: 0.1} },
	Declare: func(p *WattsStrogatzParams) []model.Parameter {
		return []model.Parameter{
			nodesParameter(&p.Nodes, 3),
			meanDegreeParameter(&p.MeanDegree, 2, "mean degree: the neighbours of a node on both sides of the lattice"),
			model.Real(&p.Rewiring, "rewiring", 0, 1, "probability that an edge is moved").SearchedLog(0.001, 1),
		}
	},
	Complete: func(p *WattsStrogatzParams) error { return checkMeanDegree(p.Nodes, p.MeanDegree) },
	Build:    buildWattsStrogatz,
})

func buildWattsStrogatz(ctx context.Context, p WattsStrogatzParams, run model.Run) (*model.Result, error) {
	count, dense := edgesFor(p.Nodes, p.MeanDegree), p.MeanDegree > 0.75*float64(p.Nodes)
	moves := min(generous(p.Rewiring*float64(count)), float64(count))
	if err := checkMemory(p.Nodes, float64(count), 36*moves); err != nil {
		return nil, err
	}
	rng, ring := run.Rand(), newRing(p.Nodes, count)
	scale, moving := leapScale(p.Rewiring), make([]int32, 0, int(moves))
	for e := leap(rng, scale); e < count; e += 1 + leap(rng, scale) {
		moving = append(moving, int32(e))
	}
	move := ring.move
	if dense {
		move = newVacancies(p.Nodes, ring.edges).move
	} else {
		ring.shortcuts = newPairTable(len(moving))
	}
	pacer := pace.Unstaged(ctx, run, len(moving))
	for i, e := range moving {
		move(&ring.edges[e], rng)
		if err := pacer.Step(i+1, 100); err != nil {
			return nil, err
		}
	}
	return resultOf(ctx, p.Nodes, ring.edges)
}

// A ring is a lattice on a circle. Node u owns edges[start[u]:start[u+1]], which
// at first lead 1, 2, … places ahead.
type ring struct {
	edges  []graph.Edge
	start  []int32
	degree []int32
	reach  int32 // the length of the longest edge of the lattice

	shortcuts *pairTable // the edges that have moved
}

func newRing(nodes, edges int) *ring {
	r := &ring{
		edges: make([]graph.Edge, 0, edges), start: make([]int32, nodes+1), degree: make([]int32, nodes),
		reach: int32((edges + nodes - 1) / nodes),
	}
	each, extra, holders := edges/nodes, edges%nodes, nodes
	if 2*(each+1) == nodes {
		holders /= 2 // an edge straight across would otherwise be made from both ends
	}
	for u, share := 0, 0; u < nodes; u++ {
		count := each
		if share += extra; share >= holders && u < holders {
			count, share = count+1, share-holders
		}
		for v := u + 1; v <= u+count; v++ {
			far := v
			if far >= nodes {
				far -= nodes
			}
			r.edges = append(r.edges, graph.Edge{U: int32(u), V: int32(far)})
			r.degree[far]++
		}
		r.degree[u] += int32(count)
		r.start[u+1] = int32(len(r.edges))
	}
	return r
}

// leads reports whether the lattice has an edge from u ahead to v that is still in place.
func (r *ring) leads(u, v int32) bool {
	ahead := v - u
	if ahead < 0 {
		ahead += int32(len(r.degree))
	}
	return ahead <= r.reach && ahead <= r.start[u+1]-r.start[u] && r.edges[r.start[u]+ahead-1].V == v
}

// move gives an edge a new far end, if any is free.
func (r *ring) move(e *graph.Edge, rng *rand.Rand) {
	nodes := int32(len(r.degree))
	for r.degree[e.U] < nodes-1 {
		if v := rng.Int32N(nodes); v != e.U && !r.leads(e.U, v) && !r.leads(v, e.U) && !r.shortcuts.has(e.U, v) {
			r.shortcuts.flip(e.U, v)
			r.degree[e.V]--
			r.degree[v]++
			e.V = v
			return
		}
	}
}

// vacancies has a row of bits for each node, which marks the nodes that it is not
// joined to. It serves a dense graph, where random tries would rarely hit one.
type vacancies struct {
	rows  [][]uint64
	count []int // of the marks in each row
}

func newVacancies(nodes int, edges []graph.Edge) *vacancies {
	x := &vacancies{make([][]uint64, nodes), make([]int, nodes)}
	for u := range x.rows {
		x.rows[u], x.count[u] = slices.Repeat([]uint64{math.MaxUint64}, nodes/64+1), nodes-1
		x.rows[u][nodes/64] = 1<<(nodes%64) - 1
		x.rows[u][u/64] ^= 1 << (u % 64)
	}
	for _, e := range edges {
		x.flip(e, -1)
	}
	return x
}

// flip turns the two marks of a pair, which changes the count in each row as given.
func (x *vacancies) flip(e graph.Edge, change int) {
	x.rows[e.U][e.V/64] ^= 1 << (e.V % 64)
	x.rows[e.V][e.U/64] ^= 1 << (e.U % 64)
	x.count[e.U] += change
	x.count[e.V] += change
}

// move does what [ring.move] does.
func (x *vacancies) move(e *graph.Edge, rng *rand.Rand) {
	if x.count[e.U] == 0 {
		return
	}
	row, i, rank := x.rows[e.U], 0, rng.IntN(x.count[e.U])
	for ; rank >= bits.OnesCount64(row[i]); i++ {
		rank -= bits.OnesCount64(row[i])
	}
	marks := row[i]
	for range rank {
		marks &= marks - 1
	}
	x.flip(*e, +1)
	e.V = int32(64*i + bits.TrailingZeros64(marks))
	x.flip(*e, -1)
}
