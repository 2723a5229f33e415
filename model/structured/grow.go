package structured

import (
	"context"
	"fmt"
	"slices"

	"example.org/plexus/graph"
	"example.org/plexus/model"
	"example.org/plexus/model/internal/pace"
	"example.org/plexus/network"
)

// A growth is a run in progress.
type growth struct {
	*setup
	finder *finder
	editor *editor

	edges  []graph.Edge
	joined int  // the number of nodes whose edges have been found
	later  bool // whether edges are found all at once, when they are needed

	attempts  int
	nextCheck int // the number of nodes at which to check the size again
	// The attempts that have failed since the last new node, by their cause.
	repeats, isolated int

	draft word
	found []int32
}

func build(ctx context.Context, p Params, run model.Run) (*model.Result, error) {
	s, err := compile(p)
	if err != nil {
		return nil, err
	}
	if capacity := s.capacity(); float64(p.Nodes) > capacity {
		return nil, &StallError{int(capacity), fmt.Sprintf("mutation keeps a word's length, and the alphabet has only %.0f such words, not %d; "+
			"ask for fewer nodes, or use a longer word or more symbols", capacity, p.Nodes)}
	}
	g := newGrowth(s, run)
	if err := g.grow(ctx, run); err != nil {
		return nil, err
	}
	return g.result(ctx)
}

func newGrowth(s *setup, run model.Run) *growth {
	room := min(max(s.Nodes, len(s.initial)), 1<<20)
	return &growth{
		setup: s, finder: newFinder(s, room), editor: newEditor(s, run.Source()),
		edges: make([]graph.Edge, 0, min(8*room, 1<<16)), later: s.joinsLater(),
	}
}

func (g *growth) nodes() int { return g.finder.words.len() }

// progress counts nodes or attempts, whichever ends the run.
func (g *growth) progress() (done, total int) {
	if g.Nodes == model.Auto {
		return g.attempts, g.Attempts
	}
	return g.nodes(), g.Nodes
}

func (g *growth) grow(ctx context.Context, run model.Run) error {
	for _, symbols := range g.initial {
		g.offer(symbols, true)
		if err := g.checkSize(ctx); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	_, total := g.progress()
	pacer := pace.New(ctx, run, total)
	pacer.Figures = g.figures
	pacer.Network = func() (*network.Network, error) { return g.network(ctx) }
	capacity := g.capacity()
	for {
		if g.Nodes == model.Auto && float64(g.nodes()) == capacity {
			g.attempts = total // no further attempt can succeed
		}
		done, _ := g.progress()
		if g.nodes() >= g.nextCheck {
			if err := g.checkSize(ctx); err != nil {
				return err
			}
			g.finder.refine(float64(total))
		}
		if err := pacer.Step(done, g.finder.work); err != nil {
			return err
		}
		if done >= total {
			return nil
		}
		g.finder.work = 0
		if err := g.attempt(); err != nil {
			return err
		}
	}
}

// attempt edits a copy of a random node's word, and offers it.
func (g *growth) attempt() error {
	templates := g.nodes()
	if g.AllAtOnce {
		templates = len(g.initial)
	}
	symbols := append(g.draft.symbols[:0], g.finder.words.word(int32(g.editor.rng.IntN(templates))).symbols...)
	for range g.Edits {
		if symbols = g.editor.edit(symbols); len(symbols) > maxWord {
			return fmt.Errorf("at %d nodes a word grew past the limit of %d symbols; lower duplicate or edits, or ask for fewer nodes", g.nodes(), maxWord)
		}
	}
	g.draft.symbols = symbols
	g.attempts++
	g.finder.work += 50 + 20*g.Edits + 2*len(symbols)
	g.offer(symbols, g.KeepIsolated)
	return g.checkStall()
}

// offer adds a node for a word, if the rules allow one.
func (g *growth) offer(symbols []byte, keepIsolated bool) {
	f := g.finder
	hash := f.words.hash(symbols)
	if f.words.has(symbols, hash) {
		g.repeats++
		return
	}
	g.draft.chunks = f.pack(g.draft.chunks[:0], symbols)
	w := word{symbols, g.draft.chunks}
	if !g.later {
		if g.found = f.neighbours(g.found, w); len(g.found) == 0 && !keepIsolated {
			g.isolated++
			return
		}
		g.edges = reserve(g.edges, len(g.found))
		for _, other := range g.found {
			g.edges = append(g.edges, graph.Edge{U: other, V: int32(g.joined)})
		}
		g.joined++
	}
	f.add(w, hash)
	g.repeats, g.isolated = 0, 0
}

func (g *growth) figures() []model.Figure {
	return []model.Figure{{Name: "attempts", Value: float64(g.attempts)}}
}

// join finds the edges that were left for later.
func (g *growth) join(ctx context.Context) (err error) {
	if g.joined < g.nodes() {
		expected := 1.3 * float64(len(g.edges)) / float64(max(1, g.joined)) * float64(g.nodes())
		g.edges, err = g.finder.joinAll(ctx, slices.Grow(g.edges[:0], int(min(expected, graph.MaxEdges))))
		g.joined = g.nodes()
	}
	return err
}

// network returns the network as it stands, pruned.
func (g *growth) network(ctx context.Context) (*network.Network, error) {
	if err := g.join(ctx); err != nil {
		return nil, err
	}
	net, err := pace.Network(ctx, g.nodes(), g.edges)
	if err != nil {
		return nil, err
	}
	kept := make([]int32, 0, g.nodes())
	for v := range int32(g.nodes()) {
		if net.Graph.Degree(v) >= g.Prune {
			kept = append(kept, v)
		}
	}
	if len(kept) < g.nodes() {
		net.Graph = net.Graph.Subgraph(kept)
	}
	net.Words = g.finder.words.spell(g.alphabet, kept)
	return net, nil
}

func (g *growth) result(ctx context.Context) (*model.Result, error) {
	net, err := g.network(ctx)
	if err != nil {
		return nil, err
	}
	result := &model.Result{Network: net, Figures: g.figures()}
	if net.Graph.Nodes() == 0 {
		return nil, fmt.Errorf("pruning removed all %d nodes, since none has degree %d or more; lower prune", g.nodes(), g.Prune)
	}
	if g.Nodes == model.Auto && float64(g.nodes()) == g.capacity() {
		result.Notes = []string{fmt.Sprintf("the network is saturated: it holds all %d possible words", g.nodes())}
	}
	return result, nil
}
