package netfile

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/planar"
)

func TestPositions(t *testing.T) {
	const named, fromZero, fromOne = "a b\nb c\nc a\n", "0 1\n1 2\n2 0\n", "1 2\n2 3\n3 1\n"
	for _, c := range []struct{ edges, positions, refusal string }{
		{named, "id,x,y\na,0,0\nb,1.5,0\nc,0,1\n", ""},
		{named, "Junctions\n\nY (µm);Name;X (µm)\n0;a;0\n0;b;1,5\n1;c;0\n", ""},
		{named, "point across down\na 0 0\nb 1.5 0\nc 0 1\n", ""},
		{fromZero, "0 0\n1.5 0\n0 1\n", ""},
		{fromZero, "0 0 0\n1.5 0 0\n0 1 0\n", ""},
		{fromZero, "0.0e+00 0 0\n1.0e+00 1.5 0\n2.0e+00 0 1\n", ""},
		{fromZero, "0e+00 0 0\n1e+00 1.5 0\n2e+00 0 1\n", ""},
		{fromOne, "x,y\n0,0\n1.5,0\n0,1\n", ""},
		{fromOne, ",x,y\n1,0,0\n2,1.5,0\n3,0,1\n", ""},
		{fromZero, "0,1\n0.0,0.0\n1.5,0.0\n0.0,1.0\n", ""},
		{fromZero, ",0,1\n0,0.0,0.0\n1,1.5,0.0\n2,0.0,1.0\n", ""},
		{fromZero, "3\ngraphene\nC 0 0 0\nC 1.5 0 0\nC 0 1 0\n", ""},
		{fromZero, "degree,x,y\n2,0,0\n2,1.5,0\n2,0,1\n", ""},
		{fromZero, "area,x,y\n2.5,0,0\n2.25,1.5,0\n1,0,1\n", ""},
		{named, "id,x,y\n,(µm),(µm)\na,0,0\nb,1.5,0\nc,0,1\nMean,0.5,0.33\n", ""},
		{named, "a 0 0\nb 1.5 0\n", `no position for node "c"`},
		{named, "a 0 0\nb 1.5 0\nb 0 1\n", "line 3"},
		{named, "a 0 0\nb NaN 0\nc 0 1\n", "line 2"},
		{named, "", "line 1"},
	} {
		path := filepath.Join(t.TempDir(), "positions")
		os.WriteFile(path, []byte(c.positions), 0o666)
		net, _, err := readText("edges", c.edges, Options{Positions: path})
		if c.refusal != "" {
			if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%q: got %v, want %q", c.positions, err, c.refusal)
			}
		} else if err != nil || net.Map.Rings() != 1 || !slices.Equal(net.Map.Points, []planar.Point{{}, {X: 1.5}, {Y: 1}}) {
			t.Errorf("%q: got %+v, %v", c.positions, net, err)
		}
	}
}

func TestForeignPositionsAreALayout(t *testing.T) {
	const cross = `{"nodes": [{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": 1, "y": 1}, {"id": "c", "x": 1, "y": 0}, {"id": "d", "x": 0, "y": 1}], "edges": [["a", "b"], ["c", "d"]]}`
	if net, _, err := readText("n", cross, Options{}); err != nil || net.Map != nil || len(net.Layout) != 4 {
		t.Errorf("got %+v, %v", net, err)
	}
	_, _, err := readText("n", cross, Options{Planar: true})
	if _, ok := errors.AsType[*planar.CrossingError](err); !ok || !strings.Contains(err.Error(), "--box") {
		t.Errorf("got %v, want a crossing", err)
	}
	checkReadings(t, []reading{{"n", "a b\n", "!--positions", Options{Box: planar.Point{X: 1, Y: 1}}}})
}

func TestNetMCRoundTrip(t *testing.T) {
	want, prefix := torus(t, 4), filepath.Join(t.TempDir(), "run")
	if _, err := Write(t.Context(), prefix+"_A_crds.dat", want); err != nil {
		t.Fatal(err)
	}
	for _, file := range Files(prefix + "_B_net.dat") {
		got, _, err := Read(t.Context(), file, Options{})
		if _, missing := os.Stat(file); err != nil || missing != nil {
			t.Fatal(err, missing)
		}
		if describe(got) != describe(want) || !slices.Equal(got.Map.Points, want.Map.Points) || got.Map.Box != want.Map.Box || got.Map.Rings() != 16 {
			t.Errorf("%s: got %+v", file, got.Map)
		}
	}
	for _, c := range [][3]string{
		{"_A_net.dat", "1\n" + strings.Repeat("\n", 15), "line 2: node 1 does not list node 0"},
		{"_A_net.dat", "99\n", "line 1"},
		{"_A_crds.dat", "0 0\n", "line 2: the file ends after 1 of the 16"},
		{"_A_aux.dat", "16\n7 7\n2DS\n", "line 3"},
	} {
		os.WriteFile(prefix+c[0], []byte(c[1]), 0o666)
		if _, _, err := Read(t.Context(), prefix+"_B_aux.dat", Options{}); err == nil || !strings.Contains(err.Error(), c[0]+": "+c[2]) {
			t.Errorf("got %v, want %q", err, c[2])
		}
	}
}

func TestABoxThatIsTooLargeIsPointedOut(t *testing.T) {
	net := torus(t, 6)
	file, box := written(t, "n.json", net), net.Map.Box
	for _, c := range []struct {
		box  planar.Point
		want string
	}{
		{box.Scale(1.001), ""},
		{planar.Point{X: 1.2 * box.X, Y: box.Y}, "the box's width is"},
		{planar.Point{X: box.X, Y: 1.2 * box.Y}, "the box's height is"},
	} {
		_, summary, err := readText("n.json", file, Options{Box: c.box})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(summary.Notes, "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("box %v: got the notes %q, want %q", c.box, got, c.want)
		}
	}
}

func TestABoxThatIsTooSmallIsPointedOut(t *testing.T) {
	const skewed = `{"nodes": [{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": 4, "y": 1}, {"id": "c", "x": 10, "y": 2}], "edges": [["a", "b"], ["c", "a"]]}`
	_, s, err := readText("n", skewed, Options{Box: planar.Point{X: 9.5, Y: 10}})
	if err != nil || len(s.Notes) != 1 || !strings.Contains(s.Notes[0], "width is 9.5, but the nodes span 10") {
		t.Errorf("got %+v, %v", s, err)
	}
}
