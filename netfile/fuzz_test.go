package netfile

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.org/plexus/network"
)

// checkOutcome wants a file either refused by name, or read as a network that survives being stored.
func checkOutcome(t *testing.T, net *network.Network, err error) {
	if err != nil {
		if e, ok := errors.AsType[*Error](err); !ok || e.File == "" {
			t.Fatalf("the error %q names no file", err)
		}
		return
	}
	if net.Graph.Nodes() > 1000 {
		return
	}
	again, _, err := readText("n", written(t, "n.json", net), Options{})
	if err != nil || describe(again) != describe(net) || again.Weights != nil && weightsOf(again) != weightsOf(net) {
		t.Fatalf("%s came back as %+v, %v", describe(net), again, err)
	}
}

func fuzzOptions(format string, flags byte) Options {
	o := Options{Format: format, Header: []Header{HeaderAuto, HeaderAuto, HeaderYes, HeaderNo}[flags&3], LargestComponent: flags&4 != 0}
	if flags&8 != 0 {
		o.MinWeight = new(0.5)
	}
	o.Split = []string{"", ";"}[flags>>7]
	o.Columns = [][]string{nil, nil, {"2", "1"}, {"2", "source", "3"}}[flags>>4&3]
	return o
}

func fuzzFormat(f *testing.F, format string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed, byte(0))
	}
	f.Fuzz(func(t *testing.T, text string, flags byte) {
		net, _, err := readText("n", text, fuzzOptions(format, flags))
		checkOutcome(t, net, err)
	})
}

func FuzzTable(f *testing.F) {
	fuzzFormat(f, "", "a b\nb c 1\n", "Title\nsource;target;weight\n\"a\n\";b;0,5\nc;\n", "#node1\tnode2\tcombined_score\na\tb\t700\n", "x,y,z,w\na,p,b,1\nb,p,c,2\n",
		"name,interaction\na (pp) b,pp\n", "a b {'weight': 1}\n", "from to\n1 a b\n2 b c\n", "a\tb\t-\t-\t-\t-\tmi:\t-\t-\t-\t-\t-\t-\t-\tscore:1\n", ",a,b\na,0,1\nb,1,0\n")
}

func FuzzMatrix(f *testing.F) {
	fuzzFormat(f, "matrix", ",a,b\na,0,1\nb,1,0\n", "0 1 0\n1 0 1\n0 1 0\n", "x y\na 1 0\n", "#\ta\tb\na\t0\t1\nb\t1\t0\n")
}

func FuzzJSON(f *testing.F) {
	fuzzFormat(f, "json", samples["json"], written(f, "n.json", torus(f, 2)), written(f, "n.json", traced(f)))
}

func FuzzGraphML(f *testing.F) {
	fuzzFormat(f, "graphml", samples["graphml"], written(f, "n.graphml", traced(f)))
}

func FuzzGEXF(f *testing.F) { fuzzFormat(f, "gexf", samples["gexf"]) }

func FuzzGML(f *testing.F) { fuzzFormat(f, "gml", samples["gml"], written(f, "n.gml", torus(f, 2))) }

func FuzzSIF(f *testing.F) {
	fuzzFormat(f, "sif", samples["sif"], "a pp b c\nd\n", "a\tpp\tb\t0.5\n", "from is to db\na pp b x\n")
}

func FuzzNeighbours(f *testing.F) { fuzzFormat(f, "adjlist", "a b c\nb c\nd\n", "0,1,,2\n") }

func FuzzTGF(f *testing.F) { fuzzFormat(f, "tgf", "1 a b\n2\n#\n1 2 0.5\n") }

func FuzzPajek(f *testing.F) {
	fuzzFormat(f, "pajek", samples["pajek"], "*Vertices 3 1\n*Matrix\n1 1\n")
}

func FuzzMatrixMarket(f *testing.F) {
	fuzzFormat(f, "mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 0.5\n", "%%MatrixMarket matrix array complex skew-symmetric\n2 2\n1 1\n")
}

func FuzzPacked(f *testing.F) {
	fuzzFormat(f, "", gzipped("a b\n"), zipped("n.sif", "a pp b\n"), workbook(f, "E\npre,post\na,b"))
}

func FuzzPositions(f *testing.F) {
	f.Add("id,x,y\n0,0,0\n1,1,0\n2,0,1\n")
	f.Add("0 0 0\n1.5 0 0\n0 1 0\n")
	path := filepath.Join(f.TempDir(), "positions")
	f.Fuzz(func(t *testing.T, positions string) {
		os.WriteFile(path, []byte(positions), 0o666)
		net, _, err := readText("n", "0 1\n1 2\n2 0\n", Options{Positions: path})
		checkOutcome(t, net, err)
	})
}

func FuzzNetMC(f *testing.F) {
	f.Add("3\n7 7\n2DE\n9 9\n", "0 0\n1 0\n0 1\n", "1 2\n0 2\n0 1\n")
	files := Files(filepath.Join(f.TempDir(), "n_A_aux.dat"))
	f.Fuzz(func(t *testing.T, aux, points, neighbours string) {
		for i, text := range []string{aux, points, neighbours} {
			os.WriteFile(files[i], []byte(text), 0o666)
		}
		net, _, err := Read(t.Context(), files[0], Options{})
		checkOutcome(t, net, err)
	})
}

// Mutating bytes seldom makes a table's telling cells, so this test builds tables from them.
func TestRandomTables(t *testing.T) {
	cells := strings.Split(`a|b|c|0|1|1|2|0.5|||NA|source|target|weight|node1|node2|combined_score|#node1|#|name|interaction|a (pp) b|pp|"|""|"a"|{}|-|x|y|'=a`, "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var text strings.Builder
		separator, width := []string{" ", ",", "\t", ";"}[random.IntN(4)], 1+random.IntN(5)
		few := cells[:[]int{5, 11, len(cells)}[random.IntN(3)]]
		for range 1 + random.IntN(6) {
			row := make([]string, width+random.IntN(6)/5)
			for i := range row {
				row[i] = few[random.IntN(len(few))]
			}
			text.WriteString(strings.Join(row, separator) + "\n")
		}
		o := fuzzOptions([]string{"", "", "", "matrix", "sif"}[random.IntN(5)], byte(random.Uint32()&random.Uint32()))
		net, _, err := readText("n", text.String()[:text.Len()-random.IntN(2)], o)
		checkOutcome(t, net, err)
	}
}
