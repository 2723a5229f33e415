package netfile

import (
	"fmt"
	"strings"
	"testing"
)

// ring returns n lines that join i to i+1 in a ring, from a pattern that takes the row's number and the two ends.
func ring(pattern string, n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(pattern, i, (7*i)%n, (7*i+7)%n)
	}
	return text
}

func TestTablesWithMoreThanEdges(t *testing.T) {
	twelve, _, _ := readText("t", ring("%[2]d %[3]d\n", 12), Options{})
	checkReadings(t, []reading{
		// Row numbers that have no heading.
		{"t", " source target\n0 a b\n1 b c\n", path3, Options{}},
		{"t", "\"from\" \"to\"\n\"9\" \"a\" \"b\"\n\"4\" \"b\" \"c\"\n", path3, Options{}},
		{"t", " source target\n" + ring("%d %d %d\n", 12), describe(twelve), Options{}},
		{"t", "source target\n0 1 0.5\n1 2 0.25\n", "0-1 1-2", Options{}},
		{"t", "source target\n2 1 2\n3 1 6\n4 3 1\n", "!one short", Options{}},
		{"t", "source target\n2 1 2\n3 1 6\n4 3 1\n", "1-2 1-3 3-4", Options{Columns: []string{"1", "2"}}},
		{"t", "a,x,1,5\nb,x,3,19\nc,y,1,2\nd,x,2,3\ne,z,1,4\nf,x,2,1\n", "!--columns", Options{}},
		{"t", "source target\n4 a 0.5\n2 a 0.25\n", "2-a 4-a", Options{}},
		// Padding that does not show.
		{"t", "from,to\na\u200b,b\n\u200bb\u200e,c\n", path3, Options{}},
		{"t", "\ufeff#node1,node2\na,b\n\ufeff#node1,node2\nb,c\n", path3, Options{}},
		{"t", "\ufefffrom,to\na,b\n\ufefffrom,to\nb,c\n", path3, Options{}},
		// Units, totals and remarks.
		{"t", "bait,prey,score\n(gene),(gene),[a.u.]\na,b,1\nb,c,2\n", path3, Options{}},
		{"t", "source,target\n(a),(b)\nc,d\n", "(a)-(b) c-d", Options{}},
		{"t", "bait,prey,score\na,b,1\nb,c,2\nTotal,,3\n", path3, Options{}},
		{"t", "bait,prey,score\na,b,1\nb,c,2\n,,\n* seen twice,,\nFrom our screen\n", path3, Options{}},
		{"t", "bait,prey,score\na,b,1\n\nsecond screen,,\nb,c,2\n", "!line 4…prey is empty", Options{}},
		{"t", "bait,prey,score\na,b,1\n\nb", "!line 4", Options{}},
		{"t", "source,target\n1,2.0\n2,3.0\n3,1.0\n4,\n", "1-2 1-3 2-3 4", Options{}},
		{"t", "from,to,weight\na,b,Inf\nb,c,-inf\n", "a-b", Options{MinWeight: new(1.0)}},
		{"t", "item_id_a\titem_id_b\tmode\tscore\na\tb\tbinding\t900\nb\tc\tbinding\t150\n", "a-b", Options{MinWeight: new(0.7)}},
		{"t", "SUID,name,shared name,interaction\n1,,a (pp) b,pp\n2,,b (pp) c,pp\n", path3, Options{}},
		// SIF with columns that describe the edge.
		{"t.sif", "a\tpp\tb\t0.9\nb\tpp\tc\t0.75\n", path3, Options{}},
		{"t", "a pp b 900\nb pp c 150\n", "a-b", Options{MinWeight: new(200.0)}},
		{"t.sif", "PARTICIPANT_A\tTYPE\tPARTICIPANT_B\tDATABASE\na\tpp\tb\tx\nb\tpp\tc\tx\n", path3, Options{}},
		{"t.sif", "1 pp 2 3\n2 pp 3 4\n", "1-2 1-3 2-3 2-4", Options{}},
		{"t.sif", "a pp b x\nb pp c x\n", path3, Options{Columns: []string{"1", "3"}}},
	})
}

func TestTablesThatAreNotOfEdges(t *testing.T) {
	const lists = "a,b,c,d\nb,a,c\nc,a,b,e\nd,a\nf\n"
	twelve, _, _ := readText("t", ring("%[2]d %[3]d\n", 12), Options{})
	counted := "12 12\n" + ring("%[2]d %[3]d\n", 12)
	checkReadings(t, []reading{
		{"t.csv", "Id,Label,Degree\n0,a,1\n1,b,2\n2,c,1\n", "!line 1…table of nodes", Options{}},
		{"t.csv", "SUID,name,selected,shared name\n1,a,false,a\n2,b,false,b\n", "!line 1…table of nodes", Options{}},
		{"t.tsv", "#node\tidentifier\tnode_degree\na\t1.a\t2\nb\t1.b\t1\n", "!line 1…table of nodes", Options{}},
		{"t.csv", "SUID,name,interaction\n", "!no rows", Options{}},
		{"t.csv", ",a,b,c,d,e\n", "!no rows", Options{}},
		{"t.csv", lists, "!--format adjlist", Options{}},
		{"t.csv", lists, "a-b a-c a-d b-c c-e f", Options{Format: "adjlist"}},
		{"t.adjlist", "# networkx\n0 1 2\n1 2\n2\n3\n", "0-1 0-2 1-2 3", Options{}},
		{"t.txt", "Writer\tReader\nCDK1\tTP53\nATM\tTP53\n", "!line 1…--header", Options{}},
		{"t.txt", "Hunter\tHunted\nfox\thare\nfox\tvole\n", "!line 1…--header", Options{}},
		{"t.txt", "a -> b\nb -> c\nc -> a\n", "a-b a-c b-c", Options{}},
		{"t.txt", "a activates b\nb inhibits c\nc activates a\n", "!--columns A,B", Options{}},
		// A comma in every name is no separator, and a space in every row none either.
		{"t.edges", "0,0 0,1\n0,1 1,1\n", "0,0-0,1 0,1-1,1", Options{}},
		{"t.txt", "n(0,0) n(0,1)\nn(0,1) n(1,1)\n", "n(0,0)-n(0,1) n(0,1)-n(1,1)", Options{}},
		{"t.txt", "a,b 1\na,c 1\n", "a-b 1 a-c 1", Options{}},
		{"t.txt", "ATR\tCHEK1\nATM\tTP53\n", "ATM-TP53 ATR-CHEK1", Options{}},
		{"t", counted, "!line 1…counts the nodes", Options{}},
		{"t", counted, describe(twelve), Options{Header: HeaderYes}},
		{"t", ring("%d 1 %d %d\n", 12), "!serial number and a type", Options{}},
		{"t", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "!git lfs pull", Options{}},
	})
}

func TestOptionalPartsOfFormats(t *testing.T) {
	const scored = `<gexf><graph><attributes class="edge"><attribute id="0" title="score"><default>0.2</default></attribute></attributes>
<nodes><node id="a"/><node id="b"/><node id="c"/></nodes><edges><edge source="a" target="b" weight="1"/><edge source="a" target="c"/>
<edge source="b" target="c"><attvalues><attvalue for="0" value="0.9"/></attvalues></edge></edges></graph></gexf>`
	checkReadings(t, []reading{
		{"g", scored, "a b-c", Options{MinWeight: new(0.5)}},
		{"g", `graph [ node [ id 1 ] node [ label "c" ] node [ id 2 ] edge [ source 1 target 2 ] ]`, "1-2 c", Options{}},
	})
}

func TestPlaceholdersArePointedOut(t *testing.T) {
	_, s, err := readText("t.csv", "from,to\na,b\nb,#N/A\n", Options{})
	if err != nil || !strings.Contains(strings.Join(s.Notes, ""), `"#N/A" looks like a missing value`) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestCellsThatListNames(t *testing.T) {
	const head = "source\ttarget\n"
	biogrid := "BioGRID ID Interactor A\tBioGRID ID Interactor B\tSynonyms\n1\t2\ta|b\n2\t3\tb|c|a\n"
	checkReadings(t, []reading{
		{"t", head + "a\tb;c;d\n", `!"b;c;d"…--split ';'`, Options{}},
		{"t", head + "a\tb|c\nb\tc\n", "!--split '|'", Options{}},
		{"t", head + "a\tb, c, d\nb\tc\nd\ta\n", "!--split ','", Options{}},
		{"t", head + "a\tb; c;\nb\tc\n", "a-b a-c b-c", Options{Split: ";"}},
		{"t", head + "a|b\tc|d\n", "a-c a-d b-c b-d", Options{Split: "|"}},
		{"t", head + "a\t['b', 'c']\nb\t['c']\n", "a-b a-c b-c", Options{Split: ","}},
		{"t", head + "a\tb;c;d\n", "a-b;c;d", Options{Split: "none"}},
		{"t", head + "a\tb/c/d/e\nb\tc/d\n", "!--split '/'", Options{}},
		{"t", head + "Myc\tGapdh Actb Tp53 Atm\nAtm\tTp53 Myc\nActb\tMyc Atm\n", "!--split ' '", Options{}},
		// Names that only hold such a character.
		{"t", head + "a\tsp|P1|X\na\tsp|P2|Y\n", "a-sp|P1|X a-sp|P2|Y", Options{}},
		{"t", head + "a|1\tb|2\nb|2\tc|3\n", "a|1-b|2 b|2-c|3", Options{}},
		{"t", head + "1,2-diol\ta\n1,2,3-triol\ta\n", "1,2,3-triol-a 1,2-diol-a", Options{}},
		{"t", head + "T cell\tcell\nB cell\tT cell\n", "B cell-T cell T cell-cell", Options{}},
		{"t", head + "T\u00a0cell\ta\nT cell\tb\n", "T cell-a T cell-b", Options{}},
		{"t", biogrid, "1-2 2-3", Options{}},
	})
	lists := pathOf("a", "b", "a;b")
	checkReadings(t, []reading{{"n.csv", written(t, "n.csv", lists), describe(lists), Options{}}})
}

func TestOrdinaryTablesAreNotDoubted(t *testing.T) {
	const head = "source\ttarget\n"
	leaves := ""
	for i := range 12 {
		leaves += fmt.Sprintf("P%d,nsp%d,0.%d,0.0%[3]d\n", i, i%3, i+1)
	}
	for text, edges := range map[string]int{
		"Drug,Target,pKd,p\n" + leaves:                                                                      12,
		"Human protein,Viral protein,MIST,BFDR\n" + leaves:                                                  12,
		"partner,hub,score\n" + ring("G%d,TP53,0.%d%d\n", 12):                                               12,
		"drug,target\naspirin,PTGS1\naspirin,PTGS2\n":                                                       2,
		"TF gene\nGAL4 GAL1\nGAL4 GAL7\n":                                                                   2,
		"cell\tmother\nAB\t\nABa\tAB\nABp\tAB\n":                                                            2,
		"virus host\nhost cell\n":                                                                           2,
		"(2R,3S)-isocitrate citrate\ncitrate malate\nmalate CO2\n":                                          3,
		head + ring("G%[2]d mRNA\tG%[2]d\n", 12):                                                            12,
		head + ring("G%[2]d/G%[3]d\tG%[2]d\n", 12):                                                          12,
		head + "citrate\tcitrate synthase\nmalate\tmalate synthase\nATP\tATP synthase\n":                    3,
		head + "regulation of cell death\tcell death\nnegative regulation of cell death\tdeath of a cell\n": 2,
		head + ring("Bacteria;Bacilli;g%[2]d\tBacteria;Bacilli;g%[3]d;s%[3]d\n", 12):                        12,
		head + ring("sp|P%[2]d|G%[2]d\tgi|%[3]d|ref|NP%[3]d\n", 12):                                         12,
	} {
		if net, _, err := readText("t", text, Options{}); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if net.Graph.Edges() != edges {
			t.Errorf("%q: got %s, want %d edges", text, describe(net), edges)
		}
	}
	checkReadings(t, []reading{
		{"t", "gene,cluster,change,p\n" + leaves, "!table of nodes", Options{}},
		{"t", "gene,protein,change,p\n" + ring("G%d,P%d,0.%d,0.5\n", 12), "!table of nodes", Options{}},
	})
}

func TestForeignFilesAreRefusedByName(t *testing.T) {
	var readings []reading
	for text, want := range map[string]string{
		"// made by hand\nstrict digraph G\n{\na -> b\n}\n":   "DOT",
		`[{"numberVerification": []}]`:                        "CX",
		`<graph label="x"><node id="1"/></graph>`:             "XGMML",
		"nodedef>name VARCHAR,label VARCHAR\n1,a\n":           "GDF",
		"DL n=3\nformat = edgelist1\ndata:\n1 2\n":            "DL",
		"c remark\np edge 3 2\ne 1 2\ne 2 3\n":                "DIMACS",
		"('a', 'b')\n('b', 'c')\n":                            "tuples",
		"((a:1,b:2):1,c:3);":                                  "Newick",
		"SET\thttp://example.org/set\ta\tb\n":                 "gene sets",
		"#1.2\n2\t1\nName\tDescription\ts\n":                  "expression",
		"#-c\na 2\nb {}\nc {}\n":                              "multiline",
		">a protein\nMKV\n":                                   "sequences",
		"404: Not Found":                                      "server's error",
		"<h1>Not Found</h1>":                                  "web page",
		"Internal Server Error\n":                             "one line of words",
		"%PDF-1.7":                                            "PDF",
		"\x93NUMPY\x01\x00":                                   "binary data",
		zipped("word/document.xml", "", "_rels/.rels", ""):    "Word",
		"0.5 1.5\n2.5 0.25\n1.5 3.5\n":                        "positions",
		"id,x,y\n0,5,1\n1,0,2\n2,1,1\n":                       "table of nodes",
		"gene,s1,s2,s3\n" + ring("G%d,%d,%d,%[1]d\n", 12):     "table of counts",
		"gene,s1,s2\n" + ring("G%d,%d,9%d\n", 12):             "table of nodes",
		"gene,symbol,change\n" + ring("E%d,G%d,0.%d\n", 12):   "table of nodes",
		ring("chr1\t%d000\t%[1]d300\n", 12):                   "table of nodes",
		"Writer Reader\n" + ring("G%[2]d G%[3]d\n", 12):       "--header",
		"KIN SUB\n" + ring("G%[2]d G%[3]d\n", 12):             "--header",
		"Source,Type,Id\n" + ring("G%[2]d,Directed,%d\n", 12): "never changes",
	} {
		readings = append(readings, reading{name: "download.txt", text: text, want: "!" + want})
	}
	checkReadings(t, append(readings,
		reading{"sets.gmt", "S na a b\n", "!gene sets", Options{}},
		reading{"sets.gmt", "a b\nb c\n", path3, Options{Format: "edges"}},
		// These are edges.
		reading{"t", "1 0\n2 0\n3 0\n4 0\n5 0\n", "0-1 0-2 0-3 0-4 0-5", Options{}},
		reading{"t", "graph tree\ntree leaf\n", "graph-tree leaf-tree", Options{}},
		reading{"t", "1 2\n2 3\n#\n1 2\n", "1-2 2-3", Options{}},
		reading{"t", "(0, 0)\t(0, 1)\n(0, 1)\t(1, 1)\n", "(0, 0)-(0, 1) (0, 1)-(1, 1)", Options{}},
		reading{"t", "| from | to |\n|---|:--:|\n| a | b |\n| b | c |\n", path3, Options{}},
		reading{"t", "a: b\nb: c, a\nd:\n", path3 + " d", Options{Format: "adjlist"}},
		reading{"t", "1 heat shock\n2 b\n3\n#\n1 2 binds to\n", "3 b-heat shock", Options{}},
		reading{"t.tgf", "1 a\n#\n1 2\n", "!line 3…does not declare", Options{}},
	))
}
