package web

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

func voronoi(t *testing.T, rings string) *planar.Map {
	m, _ := catalog.Find("voronoi")
	instance, err := m.Configure("", Flags{"rings": rings})
	if err != nil {
		t.Fatal(err)
	}
	made, err := instance.Generate(t.Context(), model.Run{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return made.Network.Map
}

// framed returns a map like a traced one, and its file.
func framed(t *testing.T) (*planar.Map, string) {
	m := voronoi(t, "60")
	m, err := m.Window(planar.Point{}, m.Box)
	if err == nil {
		m, err = m.InView(t.Context(), planar.Observed, planar.DefaultMergeRadius)
	}
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	netfile.WriteTo(t.Context(), &file, "cells.json", network.FromMap(m))
	return m, file.String()
}

func (c client) open(file string) *tracing {
	c.t.Helper()
	got := outcome(c.post("api/trace", request{}, "file", "cells.json", file))
	if got.Error != "" {
		c.t.Fatal(got.Error)
	}
	t, _ := c.tracings.find(got.Tracing.ID)
	return t
}

func (t *tracing) do(e edit) error {
	e.Version = t.work.version
	return t.apply(context.Background(), e)
}

// Any edit is refused or leaves a valid map in the observed view, and all can be undone.
func TestRandomEdits(t *testing.T) {
	_, file := framed(t)
	tr, random := start(t).open(file), rand.New(rand.NewPCG(1, 2))
	first, applied := tr.work.now(), map[string]int{}
	for range 400 {
		m := tr.work.now().m
		sides := m.Sides(random.Int32N(int32(m.Rings())))
		e := edit{Action: []string{"remove", "keep", "add", "add", "add", "merge", "accept"}[random.IntN(7)], Item: random.Int32N(int32(len(m.Edges))+4) - 2}
		for i := range e.Ends {
			h := sides[random.IntN(len(sides))]
			node, edge, p := m.From(h), h.Edge(), m.Points[m.From(h)].Add(m.Vector(h).Scale(random.Float64()))
			e.Ends[i] = []end{{Node: &node}, {Node: &node}, {Edge: &edge, X: p.X, Y: p.Y}, {X: -1, Y: p.Y}, {Node: &e.Item}}[random.IntN(5)]
		}
		if err := tr.do(e); err != nil {
			if tr.work.now().m != m {
				t.Fatalf("%+v changed the map, though it failed: %v", e, err)
			}
			continue
		}
		applied[e.Action]++
		if m = tr.work.now().m; m.Validate() != nil || m.OwnView() != planar.Observed {
			t.Fatalf("%+v leaves the %s view, and %v", e, m.OwnView(), m.Validate())
		}
	}
	if _, err := tr.state(t.Context(), tr.work); err != nil || min(applied["remove"], applied["add"], applied["merge"]) == 0 {
		t.Errorf("applied %v, and then %v", applied, err)
	}
	for range undoDepth(first.m) {
		tr.do(edit{Action: "undo"})
	}
	if tr.work.now() != first || tr.work.unsaved() {
		t.Error("undoing everything did not restore the first map")
	}
	if err := tr.apply(t.Context(), edit{Action: "redo"}); err == nil {
		t.Error("an edit to an old version was taken")
	}
}

// A missing edge follows its curve, less the ends that overshoot the ring.
func TestAcceptMissingEdge(t *testing.T) {
	m, _ := framed(t)
	ring := int32(0)
	for m.RingSize(ring) < 6 {
		ring++
	}
	centre, sides := m.Centroid(ring), m.Sides(ring)
	var ends [2]end
	var beyond [2]planar.Point
	for i, h := range []planar.Half{sides[0], sides[3]} {
		edge, p := h.Edge(), m.Points[m.From(h)].Add(m.Vector(h).Scale(0.5))
		ends[i], beyond[i] = end{Edge: &edge, X: p.X, Y: p.Y}, p.Add(p.Sub(centre).Scale(0.05)).Add(m.Vector(h).Scale(0.1))
	}
	d := &draft{m: m, missing: []trace.Candidate{{Curve: []planar.Point{beyond[0], beyond[0], centre, beyond[1], beyond[1]}}}}
	next, err := d.after(edit{Action: "accept", Ends: ends})
	if err != nil {
		t.Fatal(err)
	}
	if path := next.m.Path(int32(len(next.m.Edges) - 1)); next.m.Rings() != m.Rings()+1 || len(next.missing) != 0 || len(path) != 1 || path[0] != centre {
		t.Errorf("%d rings became %d, by the path %v", m.Rings(), next.m.Rings(), path)
	}
}

func TestConnectTwoPointsOfOneEdge(t *testing.T) {
	m, _ := framed(t)
	h := m.Sides(0)[0]
	along := func(share float64) end {
		edge, p := h.Edge(), m.Points[m.From(h)].Add(m.Vector(h).Scale(share))
		return end{Edge: &edge, X: p.X, Y: p.Y}
	}
	for _, ends := range [][2]end{{along(0.3), along(0.7)}, {along(0.7), along(0.3)}} {
		joined, err := connect(m, ends, []planar.Point{m.Centroid(0)})
		if err != nil || joined.Rings() != m.Rings()+1 || len(joined.Points) != len(m.Points)+2 {
			t.Errorf("a bow on one edge did not make a ring with two new nodes: %v", err)
		}
	}
}

func TestUnsavedTracingsStayOpen(t *testing.T) {
	c := start(t)
	_, file := framed(t)
	for range maxTracings {
		if err := c.open(file).do(edit{Action: "remove"}); err != nil {
			t.Fatal(err)
		}
	}
	if got := outcome(c.post("api/trace", request{}, "file", "cells.json", file)); !strings.Contains(got.Error, "save or close one") {
		t.Fatalf("one tracing too many gives %+v", got)
	}
	saved := c.tracings.all()[3]
	saved.do(edit{Action: "saved"})
	c.open(file)
	if _, err := c.tracings.find(saved.id); err == nil || len(c.tracings.all()) != maxTracings {
		t.Error("the saved tracing did not make way")
	}
}

func unpack[T float32 | int32](packed []byte) []T {
	numbers := make([]T, len(packed)/4)
	binary.Decode(packed, binary.LittleEndian, numbers)
	return numbers
}

// The rings of a periodic scene, with their images, cover each point of the box once.
func TestSceneTilesTheBox(t *testing.T) {
	s, _ := new(artist).draw(t.Context(), network.FromMap(voronoi(t, "25")))
	points, rings, random := unpack[float32](s.Points), unpack[int32](s.Rings), rand.New(rand.NewPCG(3, 4))
	for range 500 {
		p, turns := planar.Point{X: s.Width * random.Float64(), Y: s.Height * random.Float64()}, 0.0
		to := func(i int32) planar.Point {
			return planar.Point{X: float64(points[2*i]), Y: float64(points[2*i+1])}.Sub(p)
		}
		for rest := rings; len(rest) > 0; rest = rest[2+rest[1]:] {
			outline := rest[2 : 2+rest[1]]
			for i := range outline {
				a, b := to(outline[i]), to(outline[(i+1)%len(outline)])
				turns += math.Atan2(a.Cross(b), a.Dot(b)) / (2 * math.Pi)
			}
		}
		if math.Abs(turns-1) > 1e-6 {
			t.Fatalf("%v is covered %g times", p, turns)
		}
	}
}
