package netfile

import (
	"bytes"
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/plexus/graph"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

var completeFormats = []string{"n.json", "n.graphml", "n.gml", "n.json.gz"}

func pathOf(names ...string) *network.Network {
	var edges []graph.Edge
	for v := range int32(len(names) - 1) {
		edges = append(edges, graph.Edge{U: v, V: v + 1})
	}
	net := testenv.Must(network.FromEdges(len(names), edges))
	net.Names = names
	return net
}

func TestCompleteFormatsHoldEverything(t *testing.T) {
	laidOut := testenv.Must(network.FromEdges(5, []graph.Edge{{U: 0, V: 3}, {U: 1, V: 2}})) // these cross
	laidOut.Layout = []planar.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}, {X: -1e300, Y: 5e-324}}
	laidOut.Words = []string{"AT", "T", "", "<&>", "é"}
	laidOut.Names = []string{"4", "n1", " x ", "a\"\n'b", "😀"}
	laidOut.Weights = []float64{-0.5, 1e-300}
	weighted := torus(t, 2)
	weighted.Weights = []float64{1, 2, 3, 4}
	for _, want := range []*network.Network{weighted, torus(t, 1), torus(t, 2), torus(t, 50), traced(t), laidOut, pathOf("1", "0")} {
		for _, name := range completeFormats {
			text := written(t, name, want)
			got, _, err := readText("n", text, Options{})
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, %v from\n%.1000s", name, got, err, text)
			}
		}
	}
}

// Each format must give a name back unchanged, or refuse it before writing anything.
func TestNamesAreKeptOrRefused(t *testing.T) {
	name := rapid.OneOf(
		rapid.StringMatching(`[a-c0-2]{1,2}`),
		rapid.StringMatching(`[a1 ,;|"'#%=+@<>&{}\[\]*\\\t\n\x01é\x{a0}\x{feff}.-]{0,4}`),
		rapid.SampledFrom([]string{"source", "target", "from", "to", "gene1", "gene2", "pp", "graph", "[", "*Vertices", "NA", "&amp;", "=1+1", "'=1", "GIF89a", "0.5"}))
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfNDistinct(name, 2, 6, rapid.ID).Draw(t, "names")
		edges := []graph.Edge{{U: 0, V: 1}}
		for range rapid.IntRange(0, 5).Draw(t, "edges") {
			end := rapid.Int32Range(0, int32(len(names)-1))
			edges = append(edges, graph.Edge{U: end.Draw(t, "u"), V: end.Draw(t, "v")})
		}
		net := testenv.Must(network.FromEdges(len(names), edges))
		if rapid.Bool().Draw(t, "named") {
			net.Names = names
		}
		if rapid.Bool().Draw(t, "weighted") {
			n := net.Graph.Edges() - 1
			net.Weights = append(rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, -2, 0.5, 1e-9, math.NaN()}), n, n).Draw(t, "weights"), 3)
		}
		for _, file := range []string{"n.json", "n.graphml", "n.gml", "n.csv", "n.tsv", "n.sif", "n.edges"} {
			var b bytes.Buffer
			_, err := WriteTo(context.Background(), &b, file, net)
			if err != nil {
				if file == "n.json" || net.Names == nil || b.Len() > 0 {
					t.Fatalf("%s: %v, after %d bytes", file, err, b.Len())
				}
				continue
			}
			got, _, err := readText(file, b.String(), Options{})
			if err != nil || got.Graph.Edges() != net.Graph.Edges() || describe(got) != describe(net) ||
				file != "n.sif" && file != "n.edges" && weightsOf(got) != weightsOf(net) {
				t.Fatalf("%s %q came back as %+v, %v", file, b.String(), got, err)
			}
		}
	})
}

func TestFormulasStayText(t *testing.T) {
	if got, want := written(t, "n.csv", pathOf("=1+1", "@x;=y", "-3")), "source,target\n'=1+1,\"'@x;=y\"\n\"'@x;=y\",-3\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLossesAreNoted(t *testing.T) {
	lonely := testenv.Must(network.FromEdges(3, []graph.Edge{{U: 0, V: 1}}))
	weighted := pathOf("a", "b")
	weighted.Weights = []float64{2}
	worded := pathOf("a", "b")
	worded.Words = []string{"A", "T"}
	for _, c := range []struct {
		file, want string
		net        *network.Network
	}{
		{"n.edges", "isolated node", lonely}, {"n.csv", "isolated node", lonely}, {"n.csv", "positions, 1 loop or parallel edge and the curves", traced(t)},
		{"n.edges", "weights", weighted}, {"n.sif", "structures", worded}, {"n.lammps", "settings", torus(t, 3)},
	} {
		if notes, err := WriteTo(t.Context(), io.Discard, c.file, c.net); err != nil || !strings.Contains(strings.Join(notes, ""), c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.file, notes, err, c.want)
		}
	}
	for _, file := range []string{"n.csv", "n.tsv", "n.sif", "n.edges"} {
		checkReadings(t, []reading{
			{file, written(t, file, lonely), "0-1 2", Options{}},
			{file, written(t, file, testenv.Must(network.FromEdges(3, nil))), "0 1 2", Options{}},
		})
	}
}

func TestFailedWritesLeaveFilesAlone(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct {
		ctx        context.Context
		file, want string
		net        *network.Network
	}{
		{t.Context(), "n.edges", `"heat shock"`, pathOf("a", "heat shock")},
		{t.Context(), "n.edges", "misread", pathOf("from", "to")},
		{t.Context(), "n.lammps", "planar", pathOf("a", "b")},
		{t.Context(), "n.lammps", "two edges", traced(t)},
		{t.Context(), "n_A_net.dat", "planar", pathOf("a", "b")},
		{stopped, "n.json", "canceled", torus(t, 3)},
		{stopped, "n_A_net.dat", "canceled", torus(t, 3)},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, c.file)
		os.WriteFile(path, []byte("old"), 0o666)
		_, err := Write(c.ctx, path, c.net)
		left, _ := os.ReadDir(dir)
		if old, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), c.want) || string(old) != "old" || len(left) != 1 {
			t.Errorf("%s: got %v, leaving %v with %q; want %q", c.file, err, left, old, c.want)
		}
	}
}

func TestPartsOfTheWrongLengthAreRefused(t *testing.T) {
	whole := torus(t, 3)
	g := whole.Graph
	for i, net := range []*network.Network{
		nil, {}, {Map: whole.Map},
		{Graph: g, Map: whole.Map, Names: []string{"a"}},
		{Graph: g, Map: whole.Map, Names: []string{}},
		{Graph: g, Map: whole.Map, Words: make([]string, 10)},
		{Graph: g, Map: whole.Map, Weights: []float64{1}},
		{Graph: g, Layout: whole.Map.Points[1:]},
		{Graph: g, Map: torus(t, 4).Map},
	} {
		for _, ending := range Extensions() {
			if _, err := Write(t.Context(), filepath.Join(t.TempDir(), "n"+ending), net); err == nil || !strings.Contains(err.Error(), "Graph") {
				t.Errorf("network %d as %s: got %v", i, ending, err)
			}
		}
	}
}

// Every later release must read these files of format 1.
func TestFormatOneStaysReadable(t *testing.T) {
	for file, want := range map[string]*network.Network{
		"periodic.json": torus(t, 2), "traced.json": traced(t), "traced.graphml": traced(t), "periodic.gml": torus(t, 2),
	} {
		got, _, err := Read(t.Context(), filepath.Join("testdata", "format1", file), Options{})
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", file, got, err)
		}
	}
}
