package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"net/http"
	"slices"

	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

// undoDepth returns how many edits to a map can be undone. Each keeps a whole map,
// so a large one has fewer, which holds their memory to some 200 MB.
func undoDepth(m *planar.Map) int { return min(max(2_000_000/(len(m.Edges)+1), 10), 200) }

// A draft is a tracing after some edits. It never changes.
type draft struct {
	m       *planar.Map
	missing []trace.Candidate // those not yet settled
	edits   int
}

// work is the part of a tracing that changes. A copy of it stays as it is.
type work struct {
	drafts []*draft
	at     int // those after it can be redone
	saved  *draft
	// version counts the changes, so that an edit made on an old picture can be refused.
	version   int
	backdrop  *image.Gray
	backdrops int
	// backupFault says why the edits could not be copied to disk, if they could not.
	backupFault error
}

func (w work) now() *draft { return w.drafts[w.at] }

func (w work) unsaved() bool { return w.now() != w.saved && w.now().edits > 0 }

// An edit is one action of the user's. Edges and nodes are numbered as in the scene of its version.
type edit struct {
	Version int    `json:"version"`
	Action  string `json:"action"`
	// Item is an edge for "remove" and "keep", and a missing edge for "accept" and "dismiss".
	Item int32 `json:"item"`
	// Ends are for "add", "accept" and "merge".
	Ends [2]end `json:"ends"`
}

// An end is a node, or else a point on an edge, or else a point on the frame.
type end struct {
	Node *int32  `json:"node"`
	Edge *int32  `json:"edge"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

func (s *Server) editTracing(r *http.Request) (*tracingState, error) {
	t, err := s.tracings.find(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	var e edit
	if err := json.NewDecoder(r.Body).Decode(&e); err != nil {
		return nil, err
	}
	if err := t.apply(r.Context(), e); err != nil {
		return nil, err
	}
	return t.state(r.Context(), t.snapshot())
}

func (t *tracing) apply(ctx context.Context, e edit) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	w := &t.work
	if e.Version != w.version {
		return errors.New("this tracing was changed in another window; look again, and repeat the edit")
	}
	switch e.Action {
	case "saved":
		w.saved = w.now()
		return nil
	case "undo":
		w.at = max(w.at-1, 0)
	case "redo":
		w.at = min(w.at+1, len(w.drafts)-1)
	default:
		next, err := w.now().after(e)
		if err == nil && t.mergeRadius != nil {
			next.m, err = next.m.InView(ctx, planar.Observed, *t.mergeRadius)
		}
		if err != nil {
			return err
		}
		w.drafts = append(slices.Clone(w.drafts[max(0, w.at+1-undoDepth(next.m)):w.at+1]), next)
		w.at = len(w.drafts) - 1
	}
	w.version++
	return nil
}

// observedAt returns a merge radius at which m is in the observed view, or nil if it is not.
func observedAt(ctx context.Context, m *planar.Map) *float64 {
	for _, radius := range []float64{planar.DefaultMergeRadius, 0} {
		if seen, _ := m.InView(ctx, planar.Observed, radius); seen == m {
			return &radius
		}
	}
	return nil
}

func (d *draft) after(e edit) (next *draft, err error) {
	next = &draft{d.m, d.missing, d.edits + 1}
	switch e.Action {
	case "remove":
		next.m, err = d.m.RemoveEdges(e.Item)
	case "keep":
		next.m, err = confirm(d.m, e.Item)
	case "add":
		next.m, err = connect(d.m, e.Ends, nil)
	case "merge":
		if e.Ends[0].Node == nil || e.Ends[1].Node == nil {
			return nil, errors.New("only junctions can be merged")
		}
		next.m, err = d.m.MergeNodes(*e.Ends[0].Node, *e.Ends[1].Node)
	case "accept", "dismiss":
		i := int(e.Item)
		if i < 0 || i >= len(d.missing) {
			return nil, fmt.Errorf("there is no missing edge %d", i)
		}
		if next.missing = slices.Delete(slices.Clone(d.missing), i, i+1); e.Action == "accept" {
			curve := d.missing[i].Curve
			if next.m, err = connect(d.m, e.Ends, curve[1:len(curve)-1]); err != nil {
				err = errors.New("this curve does not join the network cleanly at both ends; draw the edge with Add edge, and reject the curve")
			}
		}
	default:
		err = fmt.Errorf("there is no action %q", e.Action)
	}
	return next, err
}

// confirm gives an edge full confidence.
func confirm(m *planar.Map, e int32) (*planar.Map, error) {
	if e < 0 || int(e) >= len(m.Confidence) {
		return nil, fmt.Errorf("edge %d has no confidence to raise", e)
	}
	d := m.Drawing
	d.Confidence = slices.Clone(d.Confidence)
	d.Confidence[e] = 1
	return planar.New(d)
}

// connect adds an edge between two ends, along as much of path as crosses nothing.
func connect(m *planar.Map, ends [2]end, path []planar.Point) (_ *planar.Map, err error) {
	nodes, edges := [2]int32{}, int32(len(m.Edges))
	if m, nodes[0], err = ends[0].node(m); err != nil {
		return nil, err
	}
	// If the first end split the second's edge, the second may now lie on the new piece.
	if a, b := ends[0].Edge, ends[1].Edge; a != nil && b != nil && *a == *b && ends[1].distance(m, edges) < ends[1].distance(m, *b) {
		ends[1].Edge = &edges
	}
	if m, nodes[1], err = ends[1].node(m); err != nil {
		return nil, err
	}
	for trim := 1; ; trim *= 2 {
		joined, err := m.AddEdge(nodes[0], nodes[1], path)
		if err == nil {
			return joined, nil
		}
		if len(path) == 0 {
			if _, crosses := errors.AsType[*planar.CrossingError](err); crosses {
				return nil, errors.New("that edge would cross or lie on another; add it in pieces, each within one ring")
			}
			return nil, err
		}
		cut := min(trim, len(path))
		path = path[cut:max(cut, len(path)-cut)]
	}
}

// distance returns how far the end is from an edge, which is infinite if there is no such edge.
func (e end) distance(m *planar.Map, edge int32) float64 {
	p := planar.Point{X: e.X, Y: e.Y}
	split, node, err := m.SplitEdge(edge, p)
	if err != nil {
		return math.Inf(1)
	}
	return split.Points[node].Sub(p).Length()
}

// node returns the map with a node at the end, and that node.
func (e end) node(m *planar.Map) (*planar.Map, int32, error) {
	p := planar.Point{X: min(max(e.X, 0), m.Frame.X), Y: min(max(e.Y, 0), m.Frame.Y)}
	switch {
	case e.Node != nil:
		return m, *e.Node, nil
	case e.Edge != nil:
		return m.SplitEdge(*e.Edge, p)
	case p.X != 0 && p.Y != 0 && p.X != m.Frame.X && p.Y != m.Frame.Y:
		return nil, 0, errors.New("an edge must end at a junction, on another edge or on the image's border")
	}
	d, node := m.Drawing, len(m.Points)
	d.Points, d.Cut = append(slices.Clone(d.Points), p), make([]bool, node+1)
	copy(d.Cut, m.Cut)
	d.Cut[node] = true
	m, err := planar.New(d)
	return m, int32(node), err
}
