package netfile

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// samples holds the path a-b-c in each format that has a grammar, using as much of the grammar as it can.
var samples = map[string]string{
	"json": `{"links": [{"source": "a", "target": "b", "value": 2, "more": {"x": [1, "]"]}}, {"source": "\u0062", "target": "c", "weight": 1}],
		"graph": {"name": "g"}, "nodes": [{"id": "a", "size": NaN}, {"id": "b", "x": null}, {"id": "c"}]}`,
	"graphml": `<?xml version='1.0'?><!DOCTYPE graphml SYSTEM "graphml.dtd"><!-- <node> -->
		<g:graphml xmlns:g="http://graphml.graphdrawing.org/xmlns"><key id="d0" for="node" attr.name="Name"/>
		<key id="d1" for="edge" attr.name="weight"><default>1</default></key><graph edgedefault="undirected">
		<edge source="n0" target = 'n0::n1' note="x>y"><data key="d1">2</data></edge>
		<node id="n0"><data key="d0"><![CDATA[a]]></data><port name="p"/><graph><node id="n0::n1"><data key="d0"> &#x62; </data></node></graph></node>
		<node id="n2"><data key="d6"><y:ShapeNode><y:NodeLabel>c<y:Model>x</y:Model></y:NodeLabel></y:ShapeNode></data></node>
		<edge source="n2" target="n0::n1"/></graph></g:graphml>`,
	"gexf": `<gexf version="1.3"><meta><creator>x</creator></meta><graph><attributes class="edge"><attribute id="0" title="Weight"/></attributes>
		<nodes><node id="0" label="a"><nodes><node id="1" label="b"/></nodes></node><node id="2" label="c"><viz:position x="1" y="2"/></node></nodes>
		<edges><edge source="0" target="1"><attvalues><attvalue for="0" value="2"/></attvalues></edge><edge source="1" target="2"/></edges></graph></gexf>`,
	"gml": "# remark\nCreator \"a ] b\"\ngraph\n[ edge [ source -5 target 7 value 2.0e0 ]\n node [ id -5 label \"&#97;\" graphics [ x 1 Line [ point [ x 1 ] ] ] ]\n" +
		"node [id 7 name \"b\"] node [ id 9 label \"c\" name \"other\" ]\n# remark\nedge [ source 7 target 9 weight 1 ] ]",
	"pajek": "% remark\n*Partition p\n*Vertices 3\n1\n1\n2\n*Network n\n*VERTICES 3\n1 \"a\" 0.1 0.2 0.5 ic Red\n3 c\n2 \"b\"\n*Arcs :1 \"likes it\"\n1 2 2 c Blue\n*Edgeslist\n2 3\n",
	"sif":   "a\tbinds to\tb\nb\tpp\tc\ta\n",
}

func TestGrammars(t *testing.T) {
	for format, text := range samples {
		checkReadings(t, []reading{{"n." + format, text, path3, Options{}}, {"n", text, path3, Options{Format: format}}})
		if format == "sif" {
			continue
		}
		checkReadings(t, []reading{{"n", text, path3, Options{}}, {"n", text, "a-b c", Options{MinWeight: new(2.0)}}})
		if _, s, _ := readText("n", text, Options{}); s == nil || s.Format != format {
			t.Errorf("%s was read as %+v", format, s)
		}
	}
	const banner = "%%MatrixMarket matrix "
	checkReadings(t, []reading{
		{"n", `{"nodes": [{"id": 1}, {"id": 0}, {"id": [0, 1]}], "edges": [{"source": 1, "target": [0,1]}]}`, "0 1-[0,1]", Options{}},
		{"n", `{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": [{"source": 0, "target": 1}, {"source": 2, "target": 1}]}`, path3, Options{}},
		{"n", `{"nodes": ["a", "b", "c"], "edges": [["a", "b"], {"source": {"id": "b", "x": 1}, "target": {"id": "c"}}]}`, path3, Options{}},
		{"n", `{"elements": {"nodes": [{"data": {"id": "7", "name": "a"}}, {"data": {"id": "8", "name": "b"}}], "edges": [{"data": {"source": "7", "target": "8"}}]}}`, "a-b", Options{}},
		{"n", `<graphml><key id="k" attr.name="label"/><graph><node id="TP53"><data key="k">suppressor</data></node></graph></graphml>`, "TP53", Options{}},
		{"n", "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><graphml><graph><node id=\"caf\xe9\"/></graph></graphml>", "café", Options{}},
		{"n", `graph [ node [ id 1 label "x" ] node [ id 2 label "x" ] edge [ source 1 target 2 ] ]`, "1-2", Options{}},
		{"n", `graph [ node [ id 1 label "R&D &eacute; &notes;" ] ]`, "R&D é &notes;", Options{}},
		{"n", "*Vertices 4\n*Matrix\n0 1 0 0\n0 0\n1 0\n0 0 0 0 0 0 0 0\n", "1-2 2-3 4", Options{}},
		{"n", "*Vertices 3 1\n*Matrix\n1 1\n*Network second\n*Vertices 1\n", "1-2 1-3", Options{}},
		{"n.sif", "a pp b c\nd\n", "a-b a-c d", Options{}},
		{"n.sif", "source\tinteraction\ttarget\nheat shock\tpp\tb\n", "b-heat shock", Options{}},
		{"n", banner + "coordinate real general\n% remark\n4 4 3\n1 2 0.5\n3 2 -1\n1 4 0\n", "1-2 2-3 4", Options{}},
		{"n", banner + "coordinate complex hermitian\n2 2 1\n2 1 0 1\n", "1-2", Options{}},
		{"n", banner + "array real general\n2 2\n0\n1\n0\n0\n", "1-2", Options{}},
		{"n", banner + "array integer symmetric\n3 3\n0\n1\n0\n0\n1\n0\n", "1-2 2-3", Options{}},
		{"n", banner + "array integer skew-symmetric\n3 3\n0\n1\n1\n", "1-3 2-3", Options{}},
	})
}

func TestMalformed(t *testing.T) {
	const banner, ours = "%%MatrixMarket matrix coordinate pattern symmetric\n", `{"graph": {"format": 1}, "edges": [], "nodes": [`
	var readings []reading
	for text, want := range map[string]string{
		`{"graph": {"format": 2, "box": "new"}, "nodes": [], "edges": []}`: "format 2…newer",
		`{"graph": {"format": 1, "box": [0, 1]}}`:                          "box",
		`{"graph": {"format": 1, "seed": -1}}`:                             "seed",
		`{"a": 1}`:                                                         "not a network",
		`{"nodes": [], "edges": []}`:                                       "no nodes",
		`{"nodes": [1], "edges": []} {}`:                                   "more follows",
		"{\"nodes\": [1],\n\"edges\": [\n[1, 2]]}":                         `line 3…"2"…does not declare`,
		"{\"nodes\": [1,\n1], \"edges\": []}":                              "line 2…two nodes",
		"{\"nodes\": [1\n2]}":                                              "line 2…comma",
		ours + "\n" + `{"id": "0", "x": 1e999, "y": 0}]}`:                  "line 2…finite",
		ours + `{"id": "0", "x": 1, "y": 0},` + "\n" + `{"id": "1"}]}`:     "line 2…lacks x or y",
		`{"a": ` + strings.Repeat("[", 1e5):                                "limit of 200",
		"<graphml>" + strings.Repeat("<a>", 1e5):                           "limit of 200",
		"graph [" + strings.Repeat(" a [", 1e5):                            "limit of 200",
		"<graphml>\n<graph></graphml>":                                     "line 2…does not close",
		"<graphml><graph>\n<edge source=\"a\"/>":                           "line 2…target",
		"<graphml><graph>\n<node id=a/>":                                   "line 2…attributes",
		"<graphml><graph>\n<hyperedge/>":                                   "line 2…hyperedge",
		`<!DOCTYPE x [<!ENTITY a "aaaa">]><graphml><graph><node id="&a;">`: "entity",
		"<!DOCTYPE html><html>":                                            "web page",
		"<?xml version=\"1.0\"?><sbml>":                                    "<sbml>",
		"graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]":              "line 2…does not declare",
		"<graphml><graph><node/></graph></graphml>":                        "no id",
		"*Vertices 2\n*Edges\n1 3\n":                                       "line 3…1 to 2",
		"*Vertices 2\n*Edges\n1":                                           "line 3",
		"*Vertices 3\n1 a\n":                                               "line 2…cut short",
		"*Vertices 3\n*Matrix\n0 1 0\n":                                    "cut short",
		"*Vertices 40000000\n*Edges\n1 2\n":                                "line 1…limit",
		"*Vertices 40000000\n39999999 a\n":                                 "line 2…limit",
		"*Vertices 99999999999\n":                                          "line 1",
		banner + "3 3 2\n1 2\n":                                            "line 3…1 of the 2",
		banner + "3 3 1\n1 2\n2 3\n":                                       "line 4…more entries",
		banner + "3 3 1\n1 4\n":                                            "line 3…1 to 3",
		banner + "3 4 1\n1 2\n":                                            "line 2…square",
		banner + "186 1\n207 1\n":                                          "line 2…size line",
		banner + "3 3 999999999\n1 2\n":                                    "cut short",
		banner + "999999999 999999999 1\n1 2\n":                            "line 2…limit",
		"a pp b\nb pp c\nc pp":                                             "line 3",
		"\x89PNG\r\n":                                                      "plexus trace",
		"II*\x00\x08":                                                      "plexus trace",
		"\xd0\xcf\x11\xe0":                                                 ".xlsx",
		"\xfd7zXZ\x00":                                                     "unpack",
	} {
		readings = append(readings, reading{name: "n", text: text, want: "!" + want})
	}
	checkReadings(t, readings)
}

func gzipped(text string) string {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, gzip.BestCompression)
	io.WriteString(w, text)
	w.Close()
	return b.String()
}

func zipped(namesAndTexts ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		f, _ := w.Create(pair[0])
		io.WriteString(f, pair[1])
	}
	w.Close()
	return b.String()
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"n.json": samples["json"], "n.graphml": samples["graphml"], "n.gexf": samples["gexf"], "n.gml": samples["gml"], "n.gz": gzipped("a b\nb c\n"),
	} {
		for n := range len(text) {
			_, _, err := readText(name, text[:n], Options{})
			if e, ok := errors.AsType[*Error](err); !ok || e.Line == 0 && name != "n.gz" {
				t.Fatalf("%q: got %v, want an error with a line", text[:n], err)
			}
		}
	}
}

func TestPacking(t *testing.T) {
	bomb := strings.Repeat(gzipped(strings.Repeat("#"+strings.Repeat(" ", 1<<10)+"\n", 1<<10)), 100)
	checkReadings(t, []reading{
		{"n", gzipped("a b\n") + gzipped("b c\n"), path3, Options{}},
		{"n.SIF.GZ", gzipped("a x b y\n"), "a-b a-y", Options{}},
		{"n", zipped("d/", "", "d/n.sif", "a x b y\n", "__MACOSX/d/._n.sif", "x"), "a-b a-y", Options{}},
		{"n", zipped("n.gz", gzipped(samples["gml"])), path3, Options{}},
		{"n", zipped("one", "a b", "two", "b c"), `!2 files…"one"`, Options{}},
		{"n", gzipped(gzipped(gzipped("a b"))), "!more than twice", Options{}},
		{"n", bomb, "!200 times", Options{}},
		{"n", zipped("n.gz", bomb), "!200 times", Options{}},
		{"n_A_crds.dat", "0 0\n", "!NetMC", Options{}},
	})
}

// endless repeats a text for ever, and calls stop once it has given a megabyte.
type endless struct {
	text string
	n    int
	stop func()
}

func (e *endless) Read(p []byte) (int, error) {
	if e.n > 1<<20 {
		e.stop()
	}
	n := copy(p, e.text[e.n%len(e.text):])
	e.n += n
	return n, nil
}

func TestEndlessInput(t *testing.T) {
	for start, item := range map[string]string{"": "a b\n", `{"edges": [`: "[1,2],", "<graphml>": "<a/>", "graph [": " a 1", "*Vertices 2\n*Edges\n": "1 2\n"} {
		ctx, stop := context.WithCancel(t.Context())
		r := io.MultiReader(strings.NewReader(start), &endless{text: strings.Repeat(item, 1000), stop: stop})
		if _, _, err := ReadFrom(ctx, r, "n", Options{}); err != context.Canceled {
			t.Errorf("%q: got %v", start, err)
		}
	}
	_, _, err := ReadFrom(t.Context(), &endless{text: strings.Repeat("a", 1<<16), stop: func() {}}, "n", Options{})
	if err == nil || !strings.Contains(err.Error(), "limit of 64 MB") {
		t.Errorf("an endless line: got %v", err)
	}
}

func TestXMLScannerAgreesWithEncodingXML(t *testing.T) {
	type item struct {
		Value string `xml:"value,attr"`
		Text  string `xml:",chardata"`
		Data  struct {
			Text string `xml:",cdata"`
		}
	}
	text := rapid.StringMatching(`[a<>&"'\]=/ é\n😀-]{0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		want := item{Value: text.Draw(t, "value"), Text: text.Draw(t, "text")}
		want.Data.Text = text.Draw(t, "data")
		document, _ := xml.Marshal(want)
		x := &xmlScanner{scanner: newScanner(bytes.NewReader(document))}
		x.step(false)
		value, _ := x.attribute("value")
		got := item{Value: string(value)}
		x.text(func([]byte) {
			got.Text = string(x.gathered)
			got.Data.Text = string(x.text(nil))
		})
		if got != want || x.fault != nil {
			t.Fatalf("%s: got %q, %v", document, got, x.fault)
		}
	})
}
