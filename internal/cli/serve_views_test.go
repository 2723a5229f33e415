package cli

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.org/plexus/internal/palette"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/internal/text"
	"example.org/plexus/netfile"
	"example.org/plexus/planar"
)

func (p *page) copyExample() {
	p.write("example.png", p.read(filepath.Join(testenv.Root(), "internal", "web", "static", "example.png")))
}

// save saves the tracing into p.dir, and returns its map.
func (p *page) save(name string) *planar.Map {
	p.t.Helper()
	p.press("save")
	p.write(name, p.downloaded(name))
	net, _, err := netfile.Read(p.t.Context(), filepath.Join(p.dir, name), netfile.Options{})
	if err != nil {
		p.t.Fatal(err)
	}
	return net.Map
}

// wantMeasured checks the view's tiles against the measure command.
func (p *page) wantMeasured(name string) {
	p.t.Helper()
	var measured map[string]any
	if err := json.Unmarshal([]byte(p.run("plexus measure --json "+name)), &measured); err != nil {
		p.t.Fatal(err)
	}
	for _, statistic := range []string{"rings", "mean_degree", "degree_variance", "ring_size_variance", "ring_assortativity"} {
		if got, want := p.tile(statistic), text.Short(measured[statistic].(float64)); got != want {
			p.t.Errorf("the page has %s %s, and measure %s", statistic, got, want)
		}
	}
	if measured["view"] != "observed" {
		p.t.Errorf("%s is in the %v view", name, measured["view"])
	}
}

func TestWorkbenchTrace(t *testing.T) {
	p := openPage(t, "trace")
	p.look("welcome")
	p.copyExample()
	p.drop("broken.png", "no image")
	p.write("broken.png", "no image")
	p.wantError("plexus trace broken.png")

	p.press("example")
	p.waitFor("#review", "in doubt")
	p.run(p.command() + " -o overlay.svg")
	traced := p.read("example.json")
	p.same("example-picture.svg", "overlay.svg")
	m := p.save("example.json")
	if p.read("example.json") != traced {
		t.Error("the page and the command trace the example differently")
	}
	landscape := func() string { return evaluate[string](p, element("#landscape img")+".src") }
	before := landscape()
	intervals := func() bool {
		return evaluate[bool](p, "!!"+element(".interval")) || strings.Contains(p.text("table"), "[") || !strings.Contains(p.text("#intervals"), "no intervals")
	}
	p.waitFor(".interval", " to ")
	p.look("traced")

	// A ring of seven or more sides, deep inside, is cut in two, joined again, and loses a side.
	ring := int32(0)
	for m.RingSize(ring) < 7 || m.Centroid(ring).Sub(m.Frame.Scale(0.5)).Length() > m.Frame.X/4 {
		ring++
	}
	at, nodes := p.showingAll(m.Frame.X, m.Frame.Y), m.RingNodes(ring)
	click := func(q planar.Point) { p.do(chromedp.MouseClickXY(at(q.X, q.Y))) }
	wantRings := func(edits string, rings int) {
		t.Helper()
		p.waitFor("#edits", edits)
		if got := p.tile("rings"); got != strconv.Itoa(rings) {
			t.Fatalf("%s rings %s, want %d", got, edits, rings)
		}
	}
	a, b := m.Points[nodes[0]], m.Points[nodes[3]]
	p.do(chromedp.KeyEvent("a"))
	click(a)
	click(b)
	wantRings("after 1 edit", m.Rings()+1)
	if landscape() == before {
		t.Error("the landscape did not follow the edit")
	}
	if intervals() {
		t.Error("a corrected network shows intervals")
	}
	click(a)
	click(m.Frame.Scale(0))
	p.waitFor("[role=alert]", "would cross")
	p.do(chromedp.KeyEvent("s"))
	click(a.Add(b).Scale(0.5))
	p.do(chromedp.KeyEvent("x"))
	wantRings("after 2 edits", m.Rings())
	p.do(chromedp.KeyEvent("m"))
	click(a)
	click(m.Points[nodes[1]])
	wantRings("after 3 edits", m.Rings())
	if merged := p.save("example-corrected.json"); len(merged.Points) != len(m.Points)-1 {
		t.Errorf("a merger left %d of %d nodes", len(merged.Points), len(m.Points))
	}
	p.do(chromedp.KeyEvent("zz", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	wantRings("after 1 edit", m.Rings()+1)
	p.press("redo")
	wantRings("after 2 edits", m.Rings())

	p.do(chromedp.KeyEvent("nnp"))
	p.waitFor("#review", "1 of ")
	p.do(chromedp.KeyEvent("kxk")) // with no pause between them
	p.waitFor("#edits", "after 5 edits")
	p.look("trace")
	shown := p.text(".results")
	p.do(chromedp.Reload())
	if p.waitFor("#edits", "after 5 edits"); p.text(".results") != shown {
		t.Error("a reload changed the statistics")
	}
	p.waitFor(".tracing", "not saved")
	p.press("undo")
	p.waitFor("#edits", "after 4 edits")
	corrected := p.save("example-corrected.json")
	p.wait("!" + element(".tracing .soft"))
	p.wantMeasured("example-corrected.json")
	p.run("plexus fit example-corrected.json --dry-run")

	p.choose("image", "example-corrected.json", "example.png")
	p.waitFor(".tracing[aria-pressed=true]", "example-corrected.json")
	p.wait("!" + element("[name=backdrop]"))
	p.wantMeasured("example-corrected.json")
	doubtful := 0
	for _, c := range corrected.Confidence {
		if c < palette.Doubtful {
			doubtful++
		}
	}
	p.waitFor("#review", fmt.Sprintf("%d edge", doubtful))
	p.press("measure")
	p.waitFor(".command", "plexus measure example-corrected.json -o")
	p.wantMeasured("example-corrected.json")
	p.idle()
	p.look("measure-planar")
}

func TestWorkbenchKeepsUnsavedEditsAtItsEnd(t *testing.T) {
	for _, end := range []os.Signal{os.Interrupt, syscall.SIGHUP, os.Kill} {
		if end != syscall.SIGHUP || !signal.Ignored(end) {
			t.Run(end.String(), func(t *testing.T) { keepsUnsavedEdits(t, end) })
		}
	}
}

func keepsUnsavedEdits(t *testing.T, end os.Signal) {
	p := openPage(t, "trace")
	p.press("example")
	p.waitFor("#review", "in doubt")
	p.do(chromedp.KeyEvent("nx"))
	p.waitFor(".tracing", "not saved")
	where := "so they are in "
	if end == os.Kill {
		where = "are kept in "
		for i := 0; i < 3000 && !strings.Contains(p.said(), where); i++ {
			time.Sleep(20 * time.Millisecond)
		}
	}
	if err := p.cmd.Process.Signal(end); err != nil {
		t.Skip(err)
	}
	p.cmd.Wait()
	_, rest, _ := strings.Cut(p.said(), where)
	path, _, _ := strings.Cut(rest, "\n")
	p.wantMeasured(path)
}

func TestWorkbenchGenerate(t *testing.T) {
	p := openPage(t, "generate")
	p.look("generate-welcome")
	p.fill("rings", "-4")
	p.press("generate")
	p.wantError("plexus generate bondswitch --rings -4")

	generate := func(name string) {
		t.Helper()
		p.press("generate")
		p.waitFor(".command", "--seed")
		p.waitFor("[data-file]", "")
		p.idle()
		p.run(p.command() + " -o picture.svg")
		p.same(name+".json", name+".json")
		p.same(name+"-picture.svg", "picture.svg")
	}
	p.fill("rings", "256", "preset", "wang")
	generate("bondswitch")
	p.waitFor("[data-name=energy] polyline", "")
	p.look("generate")
	if c := palette.Ring(5); !evaluate[bool](p, fmt.Sprintf(`((canvas) => {
		const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
		return data.some((red, i) => i %% 4 === 0 && red === %d && data[i + 1] === %d && data[i + 2] === %d);
	})(%s)`, c.R, c.G, c.B, element("canvas"))) {
		t.Error("the canvas shows no pentagon")
	}

	p.run("plexus generate barabasi-albert --nodes 200 -o 'my net.csv'")
	p.set("#model", "rewire")
	p.waitFor(".problem", "--from")
	p.choose("from", "my net.csv")
	p.waitFor(".command", "'my net.csv'")
	generate("rewire")

	p.set("#model", "structured")
	p.write("matches.txt", "AA = TT\r\nCC = CC\r\n")
	p.fill("nodes", "300", "unit", "2", "seed", "5")
	p.choose("matches", "matches.txt")
	p.waitFor(".command", "--matches matches.txt")
	generate("structured")

	// In slow motion a growing network can be stopped halfway, and saved as it stands.
	p.set("#model", "barabasi-albert")
	p.fill("nodes", "600", "links", "2")
	p.click("[name=slow]")
	p.press("generate")
	p.wait(element("progress") + "?.value > 0.3 && " + element("[data-name=nodes] polyline"))
	p.press("stop")
	p.waitFor(".note", "stopped")
	p.idle()
	p.write("stopped.json", p.download("barabasi-albert-stopped.json"))
	nodes, _ := strconv.Atoi(p.tile("nodes"))
	if out := p.run("plexus measure --json --only nodes stopped.json"); nodes < 180 || nodes >= 600 || !strings.Contains(out, fmt.Sprintf(`"nodes":%d`, nodes)) {
		t.Errorf("the page stopped at %d nodes, and its file has %s", nodes, out)
	}
	p.look("generate-graph")
}

func TestWorkbenchMeasureAndFit(t *testing.T) {
	p := openPage(t, "measure")
	p.write("pairs.csv", "left,right\na,b\nb,c\nc,a\n")
	p.choose("network", "pairs.csv")
	p.wantError("plexus measure pairs.csv")
	p.look("measure-error")
	p.fill("header", "yes")
	p.press("again")
	p.waitFor("[data-name=edges] .value", "3")
	p.run(p.command())
	p.same("pairs-statistics.csv", "pairs-statistics.csv")

	p.run("plexus generate watts-strogatz --nodes 120 --seed 1 -o small-world.sif")
	p.choose("network", "small-world.sif")
	p.waitFor("[data-name=nodes] .value", "120")
	p.idle()
	p.run(p.command() + " -o statistics.json; plexus measure small-world.sif -o small-world-report.html")
	p.same("small-world-statistics.csv", "small-world-statistics.csv")
	p.same("small-world-statistics.json", "statistics.json")
	p.same("small-world-report.html", "small-world-report.html")
	p.wait(element(".plots img") + "?.naturalWidth > 0")
	p.look("measure")

	p.fill("models", "watts-strogatz,erdos-renyi,rewire", "budget", "0.1", "seed", "1")
	p.press("fit")
	p.waitFor("#verdict", "watts-strogatz")
	p.look("fit")
	if !strings.Contains(p.reportText(), p.text("#verdict p")) {
		t.Error("the report that is shown lacks the verdict")
	}
	p.run(p.command())
	p.same("best.toml", "fit/best.toml")
	p.same("report.html", "fit/report.html")
	packed := p.download("fit.zip")
	archive, err := zip.NewReader(strings.NewReader(packed), int64(len(packed)))
	if written, _ := os.ReadDir(filepath.Join(p.dir, "fit")); err != nil || len(archive.File) != len(written) {
		t.Fatalf("the archive does not have the command's %d files: %v", len(written), err)
	}
	for _, file := range archive.File {
		r, _ := file.Open()
		if data, _ := io.ReadAll(r); string(data) != p.read("fit/"+file.Name) {
			t.Errorf("%s differs from the command's", file.Name)
		}
	}

	p.fill("models", "structured", "budget", "100")
	p.press("fit")
	p.wait(element("progress") + "?.value > 0.001")
	p.press("stop")
	if p.waitFor("#verdict", ""); !strings.Contains(p.download("best.toml"), "structured") {
		t.Error("a stopped fit did not keep its best so far")
	}
}

func TestWorkbenchShowsNamesAsText(t *testing.T) {
	const hub, file = `<img/src=x/onerror=alert(1)>`, `<b id=x>it's; $(echo) #1?.tsv`
	p := openPage(t, "measure")
	edges := "source\ttarget\n"
	for i := range 12 {
		edges += fmt.Sprintf("%s\t<i>%d\n", hub, i)
	}
	p.write(file, edges)
	p.drop(file, edges)
	p.waitFor("[data-name=nodes] .value", "13")
	p.waitFor("strong.name", file)
	p.run(p.command())
	saved := evaluate[string](p, element("[data-file]")+".dataset.file")
	if !strings.Contains(p.download(saved), "it's; $(echo)") || p.read(saved) == "" {
		t.Error("the table lacks the file's name")
	}
	p.press("Network")
	p.waitFor("canvas", "")
	p.wait(fmt.Sprintf(`(() => {
		const canvas = %s, { x, y, width, height } = canvas.getBoundingClientRect();
		window.probe = (window.probe ?? 0) + 1; // the hub is near the middle
		canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: x + width / 2 + 16 * (probe %% 7 - 3), clientY: y + height / 2 + 16 * (Math.floor(probe / 7) %% 7 - 3) }));
		return %s?.textContent === %q;
	})()`, element(".pane"), element(".tip"), hub+", degree 12"))
	p.look("names")
	if evaluate[bool](p, `!!document.querySelector("#x, img[src*=onerror], .tip *")`) {
		t.Error("a name became an element")
	}
}

func TestWorkbenchEndsTheJobsOfAPageThatLeaves(t *testing.T) {
	p := openPage(t, "generate")
	for range 6 { // more than may run at once
		p.fill("steps", "100000000")
		p.press("generate")
		p.waitFor("canvas", "")
		p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"#generate"))
	}
}

// While a heavy scene is zoomed its last picture is stretched, which must put each point where painting will.
func TestWorkbenchStretchesAHeavyScene(t *testing.T) {
	p := openPage(t, "generate")
	p.set("#model", "voronoi")
	p.fill("rings", "12000")
	p.press("generate")
	p.waitFor("[data-file]", "")
	p.idle()
	// corner finds the top left corner of the painted cell, in the window.
	corners := evaluate[[][2]float64](p, fmt.Sprintf(`(async () => {
		const [pane, canvas] = [%s, %s];
		const frame = () => new Promise((done) => requestAnimationFrame(() => done()));
		const corner = () => {
			const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d"); // repeated reading of one canvas draws a warning
			copy.drawImage(canvas, 0, 0);
			const box = canvas.getBoundingClientRect(), { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
			const first = data.findIndex((alpha, i) => i %% 4 === 3 && alpha > 0) >> 2, stretch = box.width / canvas.width;
			return [box.x + stretch * (first %% canvas.width), box.y + stretch * Math.floor(first / canvas.width)];
		};
		await frame();
		const [before, { x, y }, later] = [corner(), pane.getBoundingClientRect(), window.setTimeout];
		let repaint;
		window.setTimeout = (action) => (repaint = action, 0);
		pane.dispatchEvent(new WheelEvent("wheel", { clientX: x + 500, clientY: y + 400, deltaY: 200 }));
		window.setTimeout = later;
		await frame();
		const stretched = corner();
		repaint();
		await frame();
		return [before, stretched, corner()];
	})()`, element(".pane"), element("canvas")))
	apart := func(a, b [2]float64) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }
	if apart(corners[0], corners[2]) < 50 || apart(corners[1], corners[2]) > 3 {
		t.Errorf("the corner lay at %v, was stretched to %v, and then painted at %v", corners[0], corners[1], corners[2])
	}
}

// Dragging and scrolling move the picture, and clicks still land on what is under them.
func TestWorkbenchPanAndZoom(t *testing.T) {
	p := openPage(t, "trace")
	p.press("example")
	p.waitFor("#review", "in doubt")
	m := p.save("example.json")
	edge := int32(0)
	for !(m.Confidence[edge] < palette.Doubtful && len(m.Path(edge)) > 2 && m.RingOf(planar.Forward(edge)) != planar.NoRing) {
		edge++
	}
	on := m.Path(edge)[len(m.Path(edge))/2]
	at := p.showingAll(m.Frame.X, m.Frame.Y)
	x, y := at(on.X, on.Y)
	middleX, middleY := at(m.Frame.X/2, m.Frame.Y/2)
	p.do(chromedp.DragAndDropXY(x, y, middleX+30, middleY+20, 5))
	evaluate[chromedp.Void](p, fmt.Sprintf(`%s.dispatchEvent(new WheelEvent("wheel", { clientX: %g, clientY: %g, deltaY: -500 * Math.log(3) }))`, element(".pane"), middleX, middleY))
	p.do(chromedp.MouseClickXY(middleX+3*30, middleY+3*20))
	p.waitFor("#review", fmt.Sprintf("Doubtful edge: confidence %.0f%%", 100*m.Confidence[edge]))
}
