package web

import (
	"context"
	"fmt"
	"sync"

	"example.org/plexus/figure"
	"example.org/plexus/internal/layout"
	"example.org/plexus/network"
)

// maxDrawn is the most nodes and edges, together, that the page is given to draw.
const maxDrawn = 400_000

func drawable(net *network.Network) bool { return net.Graph.Nodes()+net.Graph.Edges() <= maxDrawn }

// undrawn is what the page says of a network that is not drawable.
func undrawn() string {
	return fmt.Sprintf("The page draws up to %d,000 nodes and edges together. For a larger network, use the command plexus draw.", maxDrawn/1000)
}

// A portrait is a finished network, which is laid out once for its scene and all its pictures.
type portrait struct {
	workers  int
	drawable bool

	mu  sync.Mutex
	net *network.Network
}

func (s *Server) portrait(net *network.Network) *portrait {
	return &portrait{workers: s.workers, drawable: drawable(net), net: net}
}

// placed returns the network with a position for each node.
func (p *portrait) placed(ctx context.Context, progress func(done, total int64)) (_ *network.Network, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if net := *p.net; net.Map == nil && !layout.Spread(net.Layout) {
		if net.Layout, err = layout.Place(ctx, net.Graph, layout.Options{Workers: p.workers, Progress: progress}); err != nil {
			return nil, err
		}
		p.net = &net
	}
	return p.net, nil
}

func (p *portrait) figure(ctx context.Context) (*figure.Figure, error) {
	net, err := p.placed(ctx, nil)
	if err != nil {
		return nil, err
	}
	return figure.Network(ctx, net, figure.Options{})
}

// send sends the scene that follows the artist's last.
func (p *portrait) send(ctx context.Context, j *job, a *artist) error {
	if !p.drawable {
		j.send(event{Undrawn: undrawn()})
		return nil
	}
	net, err := p.placed(ctx, func(done, total int64) { j.progress("Laying out", done, total) })
	if err != nil {
		return err
	}
	final, err := a.draw(ctx, net)
	if err != nil {
		return err
	}
	if net.Map == nil {
		final.Names = net.Names
	}
	j.send(event{Scene: final})
	return nil
}
