package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.org/plexus/figure"
	"example.org/plexus/graph"
	"example.org/plexus/internal/table"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/measure"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

func html(t *testing.T, d *Document) string {
	t.Helper()
	var b strings.Builder
	if err := d.Write(t.Context(), &b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func contains(t *testing.T, page string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = `<script>alert("x")</script>`
	cells := table.Table{Header: []string{text}, Rows: [][]string{{text}}}
	d := &Document{Title: text, Lead: text, Parameters: cells, Command: text, Cite: []string{text, text}}
	d.Add(text, Paragraph(text), List{text}, Code(text), Table{cells, text, []Tone{`"><script>`}}, Figure{figure.Plot{Title: text}.Figure(), text})
	page := html(t, d)
	if strings.Contains(page, "<script") {
		t.Error("text became an element")
	}
	contains(t, page, "<svg", "<h2>Parameters</h2>", "<h2>To make this again</h2>", "<h2>What to cite</h2>")
	if page != html(t, d) {
		t.Error("writing changed the document")
	}
}

func TestColumnsOfNumbersAreAligned(t *testing.T) {
	d := &Document{Title: "t"}
	d.Add("s", Table{Rows: [][]string{{"a", "-1.5e-07"}, {"b", "2 ± 0.1", "a remark"}, {"c", "undefined"}}, Tones: []Tone{Good}})
	contains(t, html(t, d), `<tr class="good"><td>a</td><td class="number">-1.5e-07</td><td></td></tr>`)
}

func TestShortNames(t *testing.T) {
	for _, c := range [][2][]string{
		{{"data/a.csv", "b.csv", "b.csv"}, {"a.csv", "b.csv", "b.csv"}},
		{{"/x/wild/net.json", "/x/mutant/net.json"}, {"wild/net.json", "mutant/net.json"}},
		{{"sweep/"}, {"sweep"}},
	} {
		if got := ShortNames(c[0]); !slices.Equal(got, c[1]) {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}

func subject(t *testing.T, title string, net *network.Network, options measure.Options) Subject {
	result, err := measure.Compute(t.Context(), net, options)
	if err != nil {
		t.Fatal(err)
	}
	return Subject{Title: title, Result: result, Network: net}
}

func kite() *network.Network {
	net := testenv.Must(network.FromEdges(4, []graph.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 0, V: 2}, {U: 2, V: 3}}))
	net.Names = []string{"TP53", "MDM2", "ATM", "CHEK2"}
	return net
}

// house is a triangle on a square.
func house(t *testing.T) *network.Network {
	net, err := network.FromDrawing(planar.Drawing{
		Points: []planar.Point{{}, {X: 2}, {X: 2, Y: 2}, {Y: 2}, {X: 1, Y: 3}},
		Edges:  []planar.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 3}, {U: 3, V: 0}, {U: 2, V: 4}, {U: 4, V: 3}},
	})
	if err != nil {
		t.Fatal(err)
	}
	net.Origin = &network.Origin{Model: "bondswitch", Parameters: []byte(`{"rings":2}`), Seed: 1<<63 + 1}
	return net
}

func networks(t *testing.T, subjects ...Subject) *Document {
	d, err := Networks(t.Context(), subjects, "plexus measure")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestNetworks(t *testing.T) {
	graph, raw := subject(t, "kite.sif", kite(), measure.Options{}), subject(t, "house.json", house(t), measure.Options{})
	contains(t, html(t, networks(t, graph)), "has 4 nodes, 4 edges, mean degree 2, clustering 0.583 and mean path length 1.33.", ">CHEK2</text>", "C(k)")
	contains(t, html(t, networks(t, raw)), "has 2 rings, mean ring size 3.5", "raw view", "Table 1", "rings=2", "9223372036854775809", "Bailey")

	paper := subject(t, "other.json", house(t), measure.Options{View: planar.Paper})
	contains(t, html(t, networks(t, graph, raw, paper)), "3 networks compared", "4 to 5 nodes", "raw view", "paper view")

	one := subject(t, "kite.sif", kite(), measure.Options{Only: []string{"triangles"}})
	one.Network = nil
	if page := html(t, networks(t, one)); strings.Contains(page, "<svg") || !strings.Contains(page, "triangles") {
		t.Error("a report on one statistic should be its table")
	}
}

func TestInBrowser(t *testing.T) {
	browser := testenv.Program(t, "chromium")
	long := strings.Repeat("a_long_name_", 12) + ".json"
	path := filepath.Join(t.TempDir(), "report.html")
	d := networks(t, subject(t, long, house(t), measure.Options{}), subject(t, "kite.sif", kite(), measure.Options{}))
	if err := d.Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	ctx, stop := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.NoSandbox)...)
	defer stop()
	ctx, stop = chromedp.NewContext(ctx)
	defer stop()
	const faults = `[
		document.documentElement.scrollWidth > innerWidth && "the page is wider than the window",
		performance.getEntriesByType("resource").length > 0 && "the page loads other files",
		document.querySelectorAll("svg").length < 8 && "figures are missing",
		...[...document.querySelectorAll("svg text")].map(text => {
			const a = text.getBoundingClientRect(), b = text.closest("svg").getBoundingClientRect();
			return (a.width == 0 || a.left < b.left - 1 || a.right > b.right + 1) && "cut off: " + text.textContent;
		}),
	].filter(Boolean)`
	for _, width := range []int64{1280, 390} {
		address := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
		if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate(address.String())); err != nil {
			t.Fatal(err)
		}
		if found, err := chromedp.Run(ctx, chromedp.Evaluate[[]string](faults)); err != nil || len(found) > 0 {
			t.Errorf("at width %d: %q, error %v", width, found, err)
		}
	}
}
