package netfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

const path3 = "a-b b-c"

func TestTablesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("From\tTo\r\na\tb\r\nb\tc\r\n")
	var readings []reading
	for _, text := range []string{
		"a b\nb c", "a b\r\nb c\r\n", "a b\rb c\r", " a \t b \n\n\nb   c\n", "a\tb\nb c\n", "\ufeffa,b\nb,c\n", utf16,
		"a|b\nb|c\n", "a;b;0,5\nb;c;1,25\n", "a b 0,5\nb c 1,25\n", "a, b\nb, c\n", "a,b,x;y\nb,c,z;w\n",
		"% one\n# two\na b\n# three\nb c\n", "a b # remark\nb c\n", "a b 0.5\nb c\n",
		"a b {'weight': 1, 'kind': 'x'}\nb c {}\n", "\"a\" \"b\"\n\"b\" \"c\"\n",
		"SOURCE,TARGET\n\" a \",\"b\"\n,\n b ,c\u00a0\n", "id,Target,Source\n1,b,a\n2,c,b\n",
		"Table 1, from the screen\n\nbait,prey\na,b\nb,c\n", "sep=;\nvon;nach;Gewicht\na;b;0,5\nb;c;1\n",
		"My screen,,\nleft,right,LLR\na,b,NA\nb,c,2\n", "The edges of my network\na b\nb c\n", "Supplementary Table 1\na b\nb c\n",
		"Edges from source to target\nsource target\na b\nb c\n", "my own screen\nleft right LLR\na b 1\nb c 2\n",
		"left,right,LLR\na,b,oops\nb,c,2\n", "a,b,inf\nb,c,2\n",
		",,\n,source,target\n,a,b\n,b,c\n", "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", ",0,1\n0,a,b\n1,b,c\n",
		"\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "source,target\na,b\nsource,target\nb,c\n",
		"Gene A,Gene B\na,b\nb,c\n", "# Node A, Node B\na, b\nb, c\n", "LLR,left,right\n0.5,a,b\n0.25,b,c\n", "no,left,right\n7,a,b\n9,b,c\n",
		"source,target,remark\na,b,\"two\nlines, \"\"quoted\"\"\"\nb,c,\n", "source\ttarget\tremark\na\tb\t\"so\" called\nb\tc\t5\" disc\n",
		"Table 1, edges, 2020\na,b\nb,c\n", "a b {'w': 1}\nb c {}", "a pp b\nb pd c\n", "a binds b\nb binds c\n",
		"name,interaction\na (interacts with) b,interacts with\nb\u00a0(pp)\u00a0c,pp\n",
	} {
		readings = append(readings, reading{name: "download", text: text, want: path3})
	}
	checkReadings(t, readings)
}

func TestHeaderRule(t *testing.T) {
	const unclear = "left,right\na,b\nb,c\n"
	checkReadings(t, []reading{
		{"t.csv", unclear, "!line 1…--header yes", Options{}},
		{"t.tsv", "left\tright\na\tb\n", "!line 1…--header", Options{}},
		{"t.csv", unclear, path3, Options{Header: HeaderYes}},
		{"t.csv", unclear, path3 + " left-right", Options{Header: HeaderNo}},
		{"t.csv", unclear, path3, Options{Columns: []string{"left", "RIGHT"}}},
		{"t.csv", "Table 2, filtered\n\n" + unclear, path3, Options{Header: HeaderYes}},
		{"t.txt", "Supplementary Table 2\n\nleft right LLR\na b 1\nb c 2\n", path3, Options{}},
		{"t.csv", "x,y\n", "x-y", Options{}},
		{"t.txt", "x y\na b\n", "a-b x-y", Options{}},
		{"t.txt", "left right\n1 2\n2 3\n", "1-2 2-3", Options{}},
		{"t.txt", "hub 1\n2 3\n3 4\n", "1-hub 2-3 3-4", Options{}},
		{"t.csv", "gene1,gene2\ngene2,gene3\n", "gene1-gene2 gene2-gene3", Options{}},
		{"t.csv", "source,target\nsource,b\n", "b-source", Options{}},
		{"t.csv", "source,target\na,b\n", "a-b source-target", Options{Header: HeaderNo}},
		{"t.csv", "source,target\n007,7\n7.0,1e3\n", "007-7 1e3-7.0", Options{}},
		{"t.csv", "from,to\n1e+05,2\n3,100000\n", "100000-2 100000-3", Options{}},
		{"t.txt", "0.000e+00 1.000e+00\n1.000e+00 1.200e+01\n", "0-1 1-12", Options{}},
		{"t.csv", "from,to\n1e+05,a\nb,100000\n", "100000-b 1e+05-a", Options{}},
		{"t.csv", "from,to\n1.23E+11,2\n2,3\n", "1.23E+11-2 2-3", Options{}},
		{"t.csv", "from,to\n-,-\n1,2\n2,3\n", "1-2 2-3", Options{}},
	})
	// The evidence may come long after the sample.
	long := "x,y\n" + strings.Repeat("a,b\n", 3*sampleRows)
	checkReadings(t, []reading{{"t.csv", long, "!--header", Options{}}, {"t.csv", long + "b,y\n", "a-b b-y x-y", Options{}}})
}

func TestColumnsAndWeights(t *testing.T) {
	least := func(w float64, columns ...string) Options { return Options{MinWeight: &w, Columns: columns} }
	const wide = "p,q,left,right,u,w\nx,y,a,b,1,0.2\nz,k,b,c,3,0.9\n"
	const permille, unit = "protein1 protein2 fusion combined_score\na b 0 700\nb c 1 699\n", "#node1\tnode2\tcombined_score\na\tb\t0.7\nb\tc\t0.699\n"
	mitab := func(a, b, score string) string {
		return a + "\t" + b + "\t-\t-\t-\t-\tpsi-mi:\"MI:0018\"(two hybrid)\t-\t-\ttaxid:1\ttaxid:1\t-\t-\t-\t" + score + "\n"
	}
	checkReadings(t, []reading{
		{"t.csv", wide, "!line 1…--columns A,B", Options{}},
		{"t.csv", wide, path3, Options{Columns: []string{"3", "4"}}},
		{"t.csv", wide, `!did you mean "right"`, Options{Columns: []string{"left", "rigth"}}},
		{"t.csv", wide, "!no column 9", Options{Columns: []string{"1", "9"}}},
		{"t.csv", wide, "!twice", Options{Columns: []string{"left", "3"}}},
		{"t.csv", wide, "!could mean columns u and w", least(0.5, "left", "right")},
		{"t.csv", wide, "b-c", least(0.5, "left", "right", "w")},
		{"t.csv", "drug,gene,alias\nd,a,d\ne,a,e\n", "a-d a-e", Options{Header: HeaderYes}},
		{"t.csv", "gene,s1,s2\na,0.5,0.1\nb,0.2,0.3\n", "!--columns", Options{}},
		{"t.csv", "gene,level\na,0.5\nb,1.5\nc,2\n", "!--columns", Options{}},
		{"t.csv", "source,weight\na,1\n", "!--columns", Options{}},
		{"t", permille, "a-b", least(0.7)}, {"t", permille, "a-b", least(700)},
		{"t", unit, "a-b", least(0.7)}, {"t", unit, "a-b", least(700)},
		{"t", "Exported from STRING\n" + unit, "a-b", least(700)},
		{"t", permille, "b-c", least(0.001, "protein1", "protein2", "fusion")},
		{"t", "a;b;0,75\nb;c;0,25\nc;a;NA\n", "a-b", least(0.5)},
		{"t", "a b {'kind': 2, 'weight': 0.75}\nb c {'weight': 0.25}\n", "a-b", least(0.5)},
		{"t", mitab("a", "b", "author score:1|intact-miscore:0.6") + mitab("b", "c", "intact-miscore:0.4"), "a-b", least(0.5)},
		{"t", mitab("a", "b", "-") + mitab("c", "-", "-"), "a-b c", Options{}},
		{"t", "a b\nb c\n", "!--min-weight needs weights", least(0.5)},
		{"t", "a b 1\nb c 2\n", "!lower --min-weight", least(3)},
		{"t", "source,target,weight\na,b,1\nb,c,high\n", "!line 3…high", least(0.5)},
		{"t", "a b\nb c\nx y\n", path3, Options{LargestComponent: true}},
	})
}

// The ends of the edges must be found among other columns, or asked for, and never mistaken.
func TestUnfamiliarColumns(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, prefix := range []string{"", "YAL"} {
		var rows []map[rune]string
		for i := range 80 {
			rows = append(rows, map[rune]string{
				'u': fmt.Sprint(prefix, random.IntN(30)), 'v': fmt.Sprint(prefix, random.IntN(30)), 'w': fmt.Sprint(random.Float64()),
				'n': fmt.Sprint(i + 1), 'e': fmt.Sprint("E", i), 'p': fmt.Sprint(1e6 + random.IntN(1e6)), 'k': "ppi",
				'r': []string{"binds", "blocks"}[random.IntN(2)], 's': []string{"binds", "blocks"}[random.IntN(2)],
			})
		}
		table := func(columns string) string {
			text := strings.Join(strings.Split(columns, ""), "?,") + "?\n"
			for _, row := range rows {
				var cells []string
				for _, c := range columns {
					cells = append(cells, row[c])
				}
				text += strings.Join(cells, ",") + "\n"
			}
			return text
		}
		want, _, _ := readText("t.csv", table("uv"), Options{Header: HeaderYes})
		for _, columns := range []string{"uvw", "wuv", "nuvw", "euvw", "pkuvw", "ukvw", "urvw", "uvrsw", "uvpw", "uwv"} {
			checkReadings(t, []reading{{"t.csv", table(columns), describe(want), Options{}}})
		}
	}
}

func TestBadTables(t *testing.T) {
	checkReadings(t, []reading{
		{"t", "", "!line 1…empty", Options{}},
		{"t", "# only\n", "!comments", Options{}},
		{"t", "source,target\n", "!line 1…no rows", Options{}},
		{"t", "1\n2\n3\n", "!line 1…two names", Options{}},
		{"t", "a b\nb c\nc\nd a\n", "!line 3…two names", Options{}},
		{"t", "a b\nb c\nc", "!line 3…cut short", Options{}},
		{"t", "a b\nb c\nheat shock protein\nc a\n", "!line 3…quotes", Options{}},
		{"t", "heat shock a\ncold shock a\na b\n", "!line 1…quotes", Options{}},
		{"t", "1 2 3 4\n2 3 4 5\n3 4\n", "!line 1…--columns", Options{}},
		{"t", "a b\nb c in vitro\nb c\n", path3, Options{Columns: []string{"1", "2"}}},
		{"t.txt", "Yeast network\n\na b\nb c\n", "!line 1…--header", Options{}},
		{"t", "source,target,weight\na,b,1\nb,TP5", "!line 3…cut short", Options{}},
		{"t", "source,target\na,b\nb,", "!line 3", Options{}},
		{"t", "source,target\na,b\n,c\n", "!line 3…source is empty", Options{}},
		{"t", "source,target\na,b\nb,c\n1,2-diol,c\n", "!line 4…quotes", Options{}},
		{"t", "source,target\na,b\n\"b,c\nc,d\n", "!line 3…never closed", Options{}},
		{"t", "source,target\na,b\nb,c\nd,\n", path3 + " d", Options{}},
		{"t", "a b\nb caf\xe9\n", "!line 2…--encoding", Options{}},
		{"t", "\ufeffa b\nb caf\xe9\n", "!line 2…not UTF-8", Options{}},
		{"t", "a b\nb caf\xe9\n", "a-b b-café", Options{Encoding: "windows-1252"}},
		{"t", "a\x00 \x00b\x00", "!utf-16le", Options{}},
		{"t", "a\x00 \x00b\x00", "a-b", Options{Encoding: "utf-16le"}},
		{"t", "a " + strings.Repeat("b", maxName+1), "!line 1…limit", Options{}},
	})
}

func TestMatrices(t *testing.T) {
	forced := Options{Format: "matrix"}
	checkReadings(t, []reading{
		{"m", ",a,b,c\na,0,1,0\nb,1,0,2.5\nc,0,2.5,0\n", path3, Options{}},
		{"m", "Correlations\n\ngene;a;b;c\na;1;0,5;0\nb;0,5;1;-0,5\nc;0;-0,5;1\n", path3, Options{}},
		{"m", "a b c\na 0 1 0\nb 1 0 1\nc 0 1 0\n", path3, Options{}},
		{"m", "a,b,c\n0,1,0\n1,0,1\n0,1,0\n", path3, Options{}},
		{"m", ",c,a,b\na,,,TRUE\nb,TRUE,NA,\nc,,,\n", path3, Options{}},
		{"m", ",A,B,C\na,0,1,0\nb,1,0,1\nc,0,1,0\n", path3, Options{}},
		{"m", ",a,b,c\na,0\nb,1,0\nc,0,1,0\n", path3, Options{}},
		{"m", ",X1,a.b\n1,0,1\na-b,1,0\n", "1-a-b", Options{}},
		{"m", ",0,1,2\n0,0,1,0\n1,1,0,0\n2,0,0,0\n", "0-1 2", Options{}},
		{"m", "0,1,2,3\n0,2,0,0\n2,0,0,0\n0,0,0,1\n0,0,1,0\n", "0-1 2-3", Options{}},
		{"m", "V1,V2,V3,V4\n0,2,0,0\n2,0,0,0\n0,0,0,1\n0,0,1,0\n", "V1-V2 V3-V4", Options{}},
		{"m", "0 1 0\n1 0 1\n0 1 0\n", "0-1 1-2", Options{}},
		{"m", "source,target,weight\nx,y,1\ny,0,3\n1,,\n", "0-y 1 x-y", Options{}},
		{"m", "0 1 1\n1 2 1\n2 3 1\n", "0-1 1-2 2-3", Options{}},
		{"m", "1 2 0.5 7\n2 3 0.5 8\n3 4 1 9\n4 1 2 3\n", "1-2 1-4 2-3 3-4", Options{}},
		{"m", ",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n", "a b-c", Options{MinWeight: new(2.0)}},
		{"m", ",a,b,c\na,0,1,0\nb,1,0,1\n", "!line 3…cut short", Options{}},
		{"m", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0", "!line 4", Options{}},
		{"m", "0 1 0 0\n1 0 1 0\n0 1 0 1\n", "!line 3…cut short", Options{}},
		{"m", ",a,b,c\na,0,one,0\nb,1,0,1\nc,0,1,0\n", "!line 2…not a number", Options{}},
		{"m", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\nTotal,1,2,1\n", "!line 5…Total", Options{}},
		{"m", ",x,y\na,1,0\nb,1,1\n", "!--format matrix", Options{}},
		{"m", ",x,y\na,1,0\nb,1,1\n", "a-x b-x b-y", forced},
		{"m", ",a,b\na,0,1\nb,1,0\nc,0,1\n", path3, forced},
	})
}

// workbook returns an xlsx file with the given sheets, each a name and then rows of cells between commas.
func workbook(t testing.TB, sheets ...string) string {
	book := excelize.NewFile()
	for _, sheet := range sheets {
		lines := strings.Split(sheet, "\n")
		book.NewSheet(lines[0])
		for i, line := range lines[1:] {
			book.SetSheetRow(lines[0], fmt.Sprint("A", i+1), new(strings.Split(line, ",")))
		}
	}
	b, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestWorkbooks(t *testing.T) {
	const edges, legend = "Edges\nTable S1\n\n,pre,post\n,a,b\n,b,c", "Legend\nterm,meaning\nx,y"
	two := workbook(t, edges, "More\nfrom,to\nx,y")
	checkReadings(t, []reading{
		{"w.xlsx", workbook(t, legend, edges), path3, Options{}},
		{"w.xlsx", workbook(t, "M\n,a,b,c\na,,1\nb,1,,1\nc,,1"), path3, Options{}},
		{"w.xlsx", workbook(t, "E\nleft,right\na,b"), "!line 1…--header", Options{}},
		{"w.xlsx", two, "!--sheet…Edges and More", Options{}},
		{"w.xlsx", two, "x-y", Options{Sheet: "more"}},
		{"w.xlsx", two, `!did you mean "More"`, Options{Sheet: "Mores"}},
		{"w.xlsx", two[:len(two)/2], "!cut short", Options{}},
	})
}

func TestSummary(t *testing.T) {
	_, s, err := readText("t.csv", "Source,Target,Type,Weight\na,b,Directed,1\nb,a,Directed,1\na,a,Directed,1\na,A,Directed,1\nb,c,Directed,0\n#N/A,c,Directed,1\n", Options{MinWeight: new(1.0)})
	if err != nil {
		t.Fatal(err)
	}
	notes := strings.Join(s.Notes, "\n")
	s.Notes = nil
	if got, want := fmt.Sprint(*s), "{csv Gephi [Source Target Weight] yes true [Type] 1 1 1 []}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !strings.Contains(notes, "undirected") || !strings.Contains(notes, "from line 7, as comments") || !strings.Contains(notes, `"a" and "A" differ only in case`) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestSplitterAgreesWithEncodingCSV(t *testing.T) {
	cell := rapid.StringMatching(`[a"é,;]([a" é,;\n]{0,4}[a",;])?`)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.SliceOfN(rapid.SliceOfN(cell, 1, 4), 1, 5).Draw(t, "rows")
		var b bytes.Buffer
		csv.NewWriter(&b).WriteAll(want)
		s := &splitter{scanner: newScanner(&b), separator: ','}
		var got [][]string
		for r := new(row); s.next(r); {
			got = append(got, strings.Split(string(bytes.Join(r.cells, []byte{0})), "\x00"))
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestNameTableAgreesWithMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table nameTable
		plain := map[string]int32{}
		var names []string
		for v := range rapid.IntRange(0, 300).Draw(t, "numbered") {
			names = append(names, fmt.Sprint(v))
		}
		names = append(names, rapid.SliceOfN(rapid.StringMatching(`(longer than|eight ch|0)?[01\x00]{0,5}`), 0, 400).Draw(t, "names")...)
		for i := range rapid.SampledFrom([]int{0, 0, 0, 40}).Draw(t, "long") { // these fill several blocks
			names = append(names, strings.Repeat("x", maxName-i%30))
		}
		for chunk := range slices.Chunk(names, batch) {
			var text []byte
			var ends []int
			for _, name := range chunk {
				text = append(text, name...)
				ends = append(ends, len(text))
			}
			var numbers [batch]int32
			table.numberAll(text, ends, &numbers)
			for i, name := range chunk {
				if _, ok := plain[name]; !ok {
					plain[name] = int32(len(plain))
				}
				if v := numbers[i]; v != plain[name] || table.find([]byte(name)) != v || table.name(v) != name {
					t.Fatalf("%q has number %d, want %d", name, v, plain[name])
				}
			}
		}
		if table.find([]byte("absent")) != -1 || table.count != len(plain) {
			t.Fatal("the table holds more than it was given")
		}
	})
}
