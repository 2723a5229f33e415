package cli

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"example.org/plexus/internal/testenv"
)

var screenshots = flag.String("screenshots", "", "save pictures of the workbench in this folder")

// A served workbench is plexus serve, running as a process.
type served struct {
	url    string
	cmd    *exec.Cmd
	stderr string // the file that it goes to
}

// said returns all that the server has written on standard error.
func (s *served) said() string {
	text, _ := os.ReadFile(s.stderr)
	return string(text)
}

func serve(t testing.TB, env []string, args ...string) *served {
	s := &served{cmd: exec.CommandContext(t.Context(), "plexus", append([]string{"serve"}, args...)...)}
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	s.cmd.Env, s.cmd.Stderr, s.stderr = os.Environ(), stderr, stderr.Name()
	for _, name := range []string{"TMPDIR", "XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		s.cmd.Env = append(s.cmd.Env, name+"="+t.TempDir())
	}
	s.cmd.Env = append(s.cmd.Env, env...)
	stdout, _ := s.cmd.StdoutPipe()
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.cmd.Wait() })
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	s.url = strings.TrimSpace(line)
	return s
}

// A page is the workbench in headless Chromium. Any warning or error on its console fails the test.
type page struct {
	*served
	t   testing.TB
	ctx context.Context
	// dir is where commands run, and downloads where the browser saves.
	dir, downloads string
}

func openPage(t testing.TB, view string) *page {
	testenv.Thorough(t)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.DisableGPU)
	for _, name := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "no-first-run"} {
		options = append(options, chromedp.Flag(name, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	p := &page{served: serve(t, nil, "--no-browser"), t: t, dir: t.TempDir(), downloads: t.TempDir()}
	ctx, stopClock := context.WithTimeout(context.Background(), 10*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	p.ctx, _ = chromedp.NewContext(ctx)
	var listening sync.WaitGroup
	t.Cleanup(func() { stopBrowser(); stopClock(); listening.Wait() })
	console := chromedp.Console(p.ctx)
	listening.Go(func() {
		for m, err := range console {
			if err == nil && (m.IsException() || m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleWarning) {
				t.Errorf("on the console: %v", m)
			}
		}
	})
	if _, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: p.downloads,
	}); err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.EmulateViewport(1366, 768), chromedp.Navigate(p.url+"#"+view))
	p.waitFor("h2", "")
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func evaluate[T any](p *page, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatal(err)
	}
	return value
}

// in narrows a selector to the view that is shown.
func in(selector string) chromedp.CSS { return chromedp.CSS(".view:not([hidden]) " + selector) }

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", in(selector)) }

func (p *page) wait(condition string) {
	p.t.Helper()
	poll := chromedp.Poll[bool]("!!("+condition+")", chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(90*time.Second))
	if _, err := chromedp.Run(p.ctx, poll); err != nil {
		p.t.Fatalf("waiting for %s: %v\nthe page says:\n%s", condition, err, evaluate[string](p, "document.body.innerText"))
	}
}

func (p *page) waitFor(selector, text string) {
	p.t.Helper()
	p.wait(fmt.Sprintf("%s?.textContent.includes(%q)", element(selector), text))
}

// idle waits for the view's jobs to end.
func (p *page) idle() { p.t.Helper(); p.wait("!" + element("progress")) }

func (p *page) text(selector string) string {
	p.t.Helper()
	p.waitFor(selector, "")
	return evaluate[string](p, element(selector)+".textContent")
}

func (p *page) tile(name string) string {
	p.t.Helper()
	return p.text("[data-name=" + name + "] .value")
}

func (p *page) click(selector string) {
	p.t.Helper()
	p.wait(element(selector) + "?.disabled === false")
	p.do(chromedp.Click(in(selector)))
}

func (p *page) press(button string) { p.t.Helper(); p.click(fmt.Sprintf("button[name=%q]", button)) }

func (p *page) set(selector, value string) {
	p.t.Helper()
	p.waitFor(selector, "")
	evaluate[chromedp.Void](p, fmt.Sprintf(`{
		const input = %s;
		input.value = %q;
		for (const type of ["input", "change"]) input.dispatchEvent(new Event(type));
	}`, element(selector), value))
}

// fill sets fields, given as name and value in turn.
func (p *page) fill(fields ...string) {
	p.t.Helper()
	for pair := range slices.Chunk(fields, 2) {
		p.set(fmt.Sprintf(".field [name=%q]", pair[0]), pair[1])
	}
}

func (p *page) write(name, content string) {
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o666); err != nil {
		p.t.Fatal(err)
	}
}

func (p *page) read(path string) string {
	p.t.Helper()
	if !filepath.IsAbs(path) {
		path = filepath.Join(p.dir, path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(data)
}

// choose gives files from p.dir to a file input.
func (p *page) choose(input string, names ...string) {
	p.t.Helper()
	var paths []string
	for _, name := range names {
		paths = append(paths, filepath.Join(p.dir, name))
	}
	p.do(chromedp.SetUploadFiles(in(fmt.Sprintf("input[type=file][name=%q]", input)), paths))
}

// drop drops a text file on the view.
func (p *page) drop(name, content string) {
	evaluate[chromedp.Void](p, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q));
		%s.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`, content, name, element(".main")))
}

// downloaded waits for a download, and takes its content out of the folder.
func (p *page) downloaded(name string) string {
	p.t.Helper()
	path := filepath.Join(p.downloads, name)
	for range 3000 {
		if data, _ := os.ReadFile(path); len(data) > 0 && os.Remove(path) == nil {
			return string(data)
		}
		time.Sleep(20 * time.Millisecond)
	}
	p.t.Fatalf("%s was not downloaded; the page says:\n%s", name, evaluate[string](p, "document.body.innerText"))
	return ""
}

func (p *page) download(name string) string {
	p.t.Helper()
	p.click(fmt.Sprintf("button[data-file=%q]", name))
	return p.downloaded(name)
}

// shell runs commands in p.dir, and returns all that they print.
func (p *page) shell(script string) (string, error) {
	cmd := exec.CommandContext(p.t.Context(), testenv.Program(p.t, "sh"), "-ec", script)
	cmd.Dir = p.dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (p *page) run(script string) string {
	p.t.Helper()
	out, err := p.shell(script)
	if err != nil {
		p.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return out
}

// command returns the command that the view shows.
func (p *page) command() string { p.t.Helper(); return p.text(".command code") }

// same checks that the page gives the file that a command wrote.
func (p *page) same(download, written string) {
	p.t.Helper()
	if got, want := p.download(download), p.read(written); got != want {
		p.t.Errorf("%s has %d bytes, and differs from the command's %s of %d", download, len(got), written, len(want))
	}
}

// wantError checks that the page shows the message of a command that fails.
func (p *page) wantError(script string) {
	p.t.Helper()
	out, err := p.shell(script)
	if got := p.text("[role=alert]"); err == nil || "plexus: "+got+"\n" != out {
		p.t.Errorf("the page says %q, and the command %q", got, out)
	}
}

// look checks that the view fits a laptop and a phone, and saves pictures if they are asked for.
func (p *page) look(name string) {
	p.t.Helper()
	for _, size := range [][2]int64{{390, 1200}, {1366, 768}} {
		p.do(chromedp.EmulateViewport(size[0], size[1]))
		if width := evaluate[int64](p, "document.documentElement.scrollWidth"); width > size[0] {
			p.t.Errorf("%s is %d pixels wide in a window of %d", name, width, size[0])
		}
		evaluate[chromedp.Void](p, "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))")
		if *screenshots != "" {
			time.Sleep(time.Second) // for the network to come to rest
			picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
			if err == nil {
				err = os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, size[0])), picture, 0o666)
			}
			if err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

// reportText returns the text in the page's frame, which is a target of its own.
func (p *page) reportText() string {
	p.t.Helper()
	for range 3000 {
		targets, _ := chromedp.Targets(p.ctx)
		for _, target := range targets {
			if strings.HasSuffix(target.URL, "/report.html") {
				ctx, _ := chromedp.NewContext(p.ctx, chromedp.WithTargetID(target.TargetID))
				if text, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`document.readyState === "complete" ? document.body.innerText : ""`)); text != "" {
					return text
				}
			}
		}
		time.Sleep(20 * time.Millisecond)
	}
	p.t.Fatal("the report did not load")
	return ""
}

// showingAll presses All, and returns where the canvas then shows a point of a traced network.
func (p *page) showingAll(width, height float64) func(x, y float64) (float64, float64) {
	p.press("fit-view")
	box := evaluate[struct{ X, Y, Width, Height float64 }](p, `(({ x, y, width, height }) => ({ X: x, Y: y, Width: width, Height: height }))(`+element(".pane")+`.getBoundingClientRect())`)
	scale := min((box.Width-32)/width, (box.Height-24)/height)
	return func(x, y float64) (float64, float64) {
		return box.X + box.Width/2 + scale*(x-width/2), box.Y + box.Height/2 + scale*(y-height/2)
	}
}
