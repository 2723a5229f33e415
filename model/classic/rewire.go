package classic

import (
	"context"
	"math"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/network"
)

// DefaultSwaps is the number of swaps tried for each edge, unless another is asked for.
const DefaultSwaps = 10

// RewireParams are the parameters of [Rewire].
type RewireParams struct {
	// From names the network that is passed as [model.Run.From].
	From string
	// Swaps is the number of swaps tried for each edge.
	Swaps float64
}

// Rewire shuffles a given network's edges and keeps every node's degree and name.
var Rewire = model.Define(model.Definition[RewireParams]{
	Name:    "rewire",
	Summary: "A given network with its edges shuffled and every degree kept",
	Help: "Two edges picked at random exchange ends, unless that would make a loop or repeat an edge. After many " +
		"tries, all simple graphs with the given degrees are equally likely. Nodes keep their names.",
	Example:  "plexus generate rewire --from interactions.sif -o shuffled.sif",
	Cite:     "S. Maslov and K. Sneppen, Specificity and stability in topology of protein networks, Science 296, 910 (2002)",
	Defaults: func() RewireParams { return RewireParams{Swaps: DefaultSwaps} },
	Declare: func(p *RewireParams) []model.Parameter {
		return []model.Parameter{fromParameter(&p.From), model.Real(&p.Swaps, "swaps", 0, 1e4, "swaps tried for each edge")}
	},
	Complete: func(p *RewireParams) error { return checkFrom(p.From) },
	Build: func(ctx context.Context, p RewireParams, run model.Run) (*model.Result, error) {
		g, err := NewRewirer(run.From.Graph).sample(ctx, run, p.Swaps)
		if err != nil {
			return nil, err
		}
		return &model.Result{Network: &network.Network{Graph: g, Names: run.From.Names}}, nil
	},
})

// maxMatrixNodes is the size up to which a bit for each pair beats a hash table, even a smaller one.
const maxMatrixNodes = 8192

// maxCachedEdges is the size up to which the edges and their pairs stay in the processor's cache.
const maxCachedEdges = 1 << 15

// A Rewirer makes copies of one graph with the edges shuffled and the degrees
// kept. It reuses its memory, so each goroutine needs its own.
type Rewirer struct {
	original *graph.Graph
	edges    []graph.Edge
	// One of these holds the pairs in edges.
	matrix pairMatrix
	table  *pairTable

	fetched uint64 // keeps the compiler from dropping the reads in fetch
}

// NewRewirer returns a rewirer of g.
func NewRewirer(g *graph.Graph) *Rewirer { return &Rewirer{original: g} }

// allocate makes room for the edges and their pairs, if the process has it.
func (r *Rewirer) allocate() error {
	g := r.original
	pairBytes := float64(g.Nodes()) * float64(g.Nodes()) / 8
	tableBytes := float64(int(8) << pairTableBits(g.Edges()))
	inMatrix := g.Nodes() <= maxMatrixNodes || pairBytes <= tableBytes
	if !inMatrix {
		pairBytes = tableBytes
	}
	if err := checkMemoryBeside(g, pairBytes); err != nil {
		return err
	}
	if r.edges = make([]graph.Edge, 0, g.Edges()); inMatrix {
		r.matrix = newPairMatrix(g.Nodes())
	} else {
		r.table = newPairTable(g.Edges())
	}
	return nil
}

// Sample returns the graph that [Rewire] makes from this seed, trying the given
// number of swaps for each edge. O(N + swaps × E).
func (r *Rewirer) Sample(ctx context.Context, seed uint64, swaps float64) (*graph.Graph, error) {
	return r.sample(ctx, model.Run{Seed: seed}, swaps)
}

func (r *Rewirer) sample(ctx context.Context, run model.Run, swaps float64) (*graph.Graph, error) {
	if r.edges == nil {
		if err := r.allocate(); err != nil {
			return nil, err
		}
	}
	r.reset()
	tries := int(math.Round(swaps * float64(len(r.edges))))
	source, pacer := run.Source(), pace.Unstaged(ctx, run, tries)
	var room [64]uint64
	for done := 0; done < tries; {
		draws := room[:min(tries-done, len(room))]
		for i := range draws {
			draws[i] = source.Uint64()
		}
		if len(r.edges) > maxCachedEdges {
			r.fetch(draws)
		}
		if r.table != nil {
			r.swapInTable(draws)
		} else {
			r.swapInMatrix(draws)
		}
		done += len(draws)
		if err := pacer.Step(done, 30*len(draws)); err != nil {
			return nil, err
		}
	}
	g, _ := graph.New(r.original.Nodes(), r.edges)
	return g, nil
}

func (r *Rewirer) reset() {
	r.flipAll()
	r.edges = r.edges[:0]
	for u, v := range r.original.All() {
		r.edges = append(r.edges, graph.Edge{U: u, V: v})
	}
	r.flipAll()
}

func (r *Rewirer) flipAll() {
	for _, e := range r.edges {
		if r.table != nil {
			r.table.flip(e.U, e.V)
		} else {
			r.matrix.flip(r.matrix.place(e.U, e.V))
		}
	}
}

// locate turns a random number into two edges.
func locate(edges []graph.Edge, draw uint64) (first, second *graph.Edge) {
	count := uint64(len(edges))
	return &edges[(draw>>32)*count>>32], &edges[uint64(uint32(draw))*count>>32]
}

// fetch brings into the cache what some swaps will most likely read. Its reads
// overlap, where those of the swaps would each wait for the last.
func (r *Rewirer) fetch(draws []uint64) {
	var sum uint64
	for _, draw := range draws {
		first, second := locate(r.edges, draw)
		sum += uint64(first.U + second.U)
	}
	for _, draw := range draws {
		first, second := locate(r.edges, draw)
		turn := (second.U ^ second.V) & -int32(draw&1)
		a, b, c, d := first.U, first.V, second.U^turn, second.V^turn
		if t, m := r.table, &r.matrix; t != nil {
			sum += t.first(a, b) + t.first(c, d) + t.first(a, d) + t.first(c, b)
		} else {
			sum += m.bit(m.place(a, b)) + m.bit(m.place(c, d)) + m.bit(m.place(a, d)) + m.bit(m.place(c, b))
		}
	}
	r.fetched = sum
}

// pick is [locate], but half the time turns the second edge around.
func pick(edges []graph.Edge, draw uint64) (first, second *graph.Edge) {
	first, second = locate(edges, draw)
	turn := (second.U ^ second.V) & -int32(draw&1)
	second.U, second.V = second.U^turn, second.V^turn
	return first, second
}

// swapInTable tries to turn edges ab and cd into ad and cb. Refused tries count,
// or graphs that allow many swaps would be favoured.
func (r *Rewirer) swapInTable(draws []uint64) {
	for _, draw := range draws {
		first, second := pick(r.edges, draw)
		a, b, c, d := first.U, first.V, second.U, second.V
		if a != d && c != b && !r.table.has(a, d) && !r.table.has(c, b) {
			r.table.flip(a, b)
			r.table.flip(c, d)
			r.table.flip(a, d)
			r.table.flip(c, b)
			first.V, second.V = d, b
		}
	}
}

// swapInMatrix makes the same swaps as swapInTable.
func (r *Rewirer) swapInMatrix(draws []uint64) {
	edges, m := r.edges, r.matrix
	for _, draw := range draws {
		first, second := pick(edges, draw)
		a, b, c, d := first.U, first.V, second.U, second.V
		if ad, cb := m.place(a, d), m.place(c, b); m.bit(ad)|m.bit(cb) == 0 && a != d && c != b {
			m.flip(m.place(a, b))
			m.flip(m.place(c, d))
			m.flip(ad)
			m.flip(cb)
			first.V, second.V = d, b
		}
	}
}
