package figure

import (
	"fmt"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/plexus/graph"
	"example.org/plexus/internal/palette"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

func drawn(t *testing.T, net *network.Network) *Figure {
	t.Helper()
	f, err := Network(t.Context(), net, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func planarNetwork(t *testing.T, d planar.Drawing) *network.Network {
	t.Helper()
	net, err := network.FromDrawing(d)
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// squares returns a shaken periodic grid, shifted off its box, with a diagonal in some cells.
func squares(t *testing.T, side int32, shift float64) *network.Network {
	random := rand.New(rand.NewPCG(uint64(side), 1))
	d := planar.Drawing{Box: point{X: float64(side), Y: float64(side)}}
	for v := range side * side {
		x, y := v%side, v/side
		d.Points = append(d.Points, point{X: float64(x) + shift + 0.2*random.Float64(), Y: float64(y) - shift + 0.2*random.Float64()})
		for _, step := range [][2]int32{{1, 0}, {0, 1}, {1, 1}}[:2+random.IntN(2)] {
			x, y := x+step[0], y+step[1]
			d.Edges = append(d.Edges, planar.Edge{U: v, V: x%side + y%side*side, Wrap: [2]int16{int16(x / side), int16(y / side)}})
		}
	}
	return planarNetwork(t, d)
}

func star(names ...string) *network.Network {
	var edges []graph.Edge
	for v := 1; v < len(names); v++ {
		edges = append(edges, graph.Edge{V: int32(v)})
	}
	net := testenv.Must(network.FromEdges(len(names), edges))
	net.Names = names
	return net
}

// Cut at the boundary and pieced together, the rings of each size must cover just their share of the cell.
func TestRingsTileThePeriodicCell(t *testing.T) {
	for side := range int32(7) {
		for _, shift := range []float64{0, 0.5, -13.3} {
			m := squares(t, side+1, shift).Map
			w, s := drawingWindow(&m.Drawing, point{X: 5, Y: 9}, 200), new(sheet)
			w.rings(s, m)
			missing := map[color.NRGBA]float64{}
			for r := range int32(m.Rings()) {
				missing[palette.Ring(m.RingSize(r))] += m.Area(r) * w.scale * w.scale
			}
			for _, mark := range s.marks {
				for _, polygon := range mark.(*shape).paths() {
					missing[mark.(*shape).color] -= enclosed(polygon)
					if b := bounds(polygon); !w.area.grown(1e-9).holds(b.min) || !w.area.grown(1e-9).holds(b.max) {
						t.Fatalf("a ring reaches out to %v", b)
					}
				}
			}
			for c, area := range missing {
				if math.Abs(area) > 1e-6 {
					t.Errorf("side %d, shift %v: %s lacks an area of %v", side+1, shift, palette.Hex(c), area)
				}
			}
		}
	}
}

// polygons returns a drawing of separate rings.
func polygons(rings ...[]point) (d planar.Drawing) {
	for _, ring := range rings {
		first := int32(len(d.Points))
		for i := range int32(len(ring)) {
			d.Edges = append(d.Edges, planar.Edge{U: first + i, V: first + (i+1)%int32(len(ring))})
		}
		d.Points = append(d.Points, ring...)
	}
	return d
}

func TestTracedNetwork(t *testing.T) {
	// A square holds a triangular island near the top of the image, and its right side bulges.
	d := polygons([]point{{X: 10, Y: 10}, {X: 70, Y: 10}, {X: 70, Y: 90}, {X: 10, Y: 90}}, []point{{X: 20, Y: 20}, {X: 60, Y: 20}, {X: 40, Y: 40}})
	d.Frame, d.Unit, d.Paths = point{X: 100, Y: 100}, "µm", make([][]point, len(d.Edges))
	d.Paths[1] = []point{{X: 95, Y: 50}}
	f := drawn(t, planarNetwork(t, d))
	img := decodePNG(t, encode(t, f, PNG))
	for at, want := range map[point]color.NRGBA{{X: 40, Y: 25}: palette.Ring(3), {X: 40, Y: 75}: palette.Ring(4), {X: 85, Y: 50}: palette.Ring(4), {X: 85, Y: 15}: palette.White()} {
		p := at.Scale((f.width - 2*margin) / 100).Add(point{X: margin, Y: margin}).Scale(dotsPerInch / 72.0)
		if got := color.NRGBAModel.Convert(img.At(int(p.X), int(p.Y))); got != want {
			t.Errorf("at %v the colour is %v, want %v", at, got, want)
		}
	}
	if texts := svgTexts(t, f); !slices.Equal(texts, []string{"20 µm", "ring size", "3", "4"}) {
		t.Errorf("texts %q", texts)
	}
}

func TestGalleryHasOneLegend(t *testing.T) {
	f := drawn(t, squares(t, 4, 0))
	texts := svgTexts(t, Grid(0, f.WithTitle("a"), nil, f.WithTitle("b")))
	if !slices.Equal(texts, []string{"a", "b", "ring size", "3", "4"}) {
		t.Errorf("texts %q", texts)
	}
}

func TestOddNetworksAreDrawn(t *testing.T) {
	placed := func(places ...point) *network.Network {
		net := star("a", "b")
		net.Layout = places
		return net
	}
	for name, net := range map[string]*network.Network{
		"empty":       star(),
		"one node":    star("a"),
		"no edges":    testenv.Must(network.FromEdges(30, nil)),
		"coincident":  placed(point{X: 1e17}, point{X: 1e17}),
		"upright":     placed(point{X: 1e17}, point{X: 1e17, Y: 1}),
		"tiny":        placed(point{}, point{X: 1e-320}),
		"overflowing": placed(point{X: -1e308}, point{X: 1e308}),
		"undefined":   placed(point{}, point{X: math.NaN()}),
		"planar dot":  planarNetwork(t, planar.Drawing{Points: []point{{X: 3, Y: 3}}}),
		"planar void": planarNetwork(t, planar.Drawing{}),
		"planar line": planarNetwork(t, planar.Drawing{Points: []point{{}, {Y: 1e-9}}, Edges: []planar.Edge{{V: 1}}, Unit: "m"}),
	} {
		t.Run(name, func(t *testing.T) {
			f := drawn(t, net).WithWidth(40)
			checkSheet(t, f)
			decodePNG(t, encode(t, f, PNG))
			encode(t, f, PDF)
		})
	}
}

func TestWhichNodesAreNamed(t *testing.T) {
	names := func(format string, n int) (list []string) {
		for v := range n {
			list = append(list, fmt.Sprintf(format, v))
		}
		return list
	}
	for _, c := range []struct {
		names  []string
		naming Naming
		want   int
	}{
		{names("gene%d", 30), SomeNames, 30},
		{names("gene%d", 30), NoNames, 0},
		{names("%d", 30), SomeNames, 0},
		{names("%d", 30), AllNames, 30},
		{names("gene%d", 300), SomeNames, 1},
	} {
		f, _ := Network(t.Context(), star(c.names...), Options{Names: c.naming})
		if texts := svgTexts(t, f); len(texts) != c.want {
			t.Errorf("%d names like %s under rule %d: got %q", len(c.names), c.names[0], c.naming, texts)
		}
	}
}
