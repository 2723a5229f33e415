package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"example.org/plexus/internal/parallel"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
)

// noCommands offers no flags, and panics if it is asked to do anything.
type noCommands struct{ Commands }

func (noCommands) Fields(string) []Field { return nil }

// toy returns a model without parameters.
func toy(name string, build func(context.Context, model.Run) (*model.Result, error)) model.Model {
	return model.Define(model.Definition[struct{}]{
		Name:     name,
		Defaults: func() struct{} { return struct{}{} },
		Declare:  func(*struct{}) []model.Parameter { return nil },
		Build:    func(ctx context.Context, _ struct{}, run model.Run) (*model.Result, error) { return build(ctx, run) },
	})
}

type client struct {
	*Server
	t *testing.T
}

func start(t *testing.T, toys ...model.Model) client {
	s, err := Listen(0, 2, noCommands{})
	if err != nil {
		t.Fatal(err)
	}
	s.models = append(s.models, toys...)
	setBackupPlaces(t, t.TempDir(), t.TempDir())
	var serving sync.WaitGroup
	serving.Go(func() { s.Serve(t.Context(), func(string) {}) })
	t.Cleanup(serving.Wait)
	return client{s, t}
}

func (c client) do(r *http.Request) *http.Response {
	c.t.Helper()
	response, err := http.DefaultTransport.RoundTrip(r)
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { response.Body.Close() })
	return response
}

func (c client) get(path string) (int, string) {
	c.t.Helper()
	r, _ := http.NewRequest("GET", c.URL()+path, nil)
	response := c.do(r)
	body, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(body)
}

// post starts a job. Files are given as part, name and content in turn.
func (c client) post(path string, req request, files ...string) *http.Response {
	c.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	req.Names = map[string]string{}
	for ; len(files) > 0; files = files[3:] {
		req.Names[files[0]] = files[1]
		form.WriteField(files[0], files[2])
	}
	encoded, _ := json.Marshal(req)
	form.WriteField("request", string(encoded))
	form.Close()
	r, _ := http.NewRequest("POST", c.URL()+path, &body)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return c.do(r)
}

// outcome reads a job's events to its end, and returns the last value of each field.
func outcome(response *http.Response) (all event) {
	for decoder := json.NewDecoder(response.Body); decoder.Decode(&all) == nil; {
	}
	return all
}

func TestGuard(t *testing.T) {
	c := start(t)
	own, token := c.listener.Addr().String(), "/"+c.token
	if !strings.HasPrefix(own, "127.0.0.1:") || len(c.token) < 26 || c.token == start(t).token {
		t.Fatalf("listening at %s", c.URL())
	}
	for _, test := range []struct {
		path, host, origin string
		want               int
	}{
		{token + "/", own, "", 200},
		{token + "/api/setup", own, "http://" + own, 200},
		{token + "/js/main.js", "localhost:8700", "http://localhost:8700", 200}, // through a tunnel
		{token, own, "", 302},
		{"/", own, "", 403},
		{"/api/setup", own, "", 403},
		{"/js/main.js", own, "", 403},
		{token[:len(token)-1] + "/", own, "", 403},
		{token + "A/", own, "", 403},
		{token + "/", "plexus.example", "", 403},
		{token + "/", "localhost.example", "http://localhost.example", 403},
		{token + "/api/setup", own, "http://plexus.example", 403},
		{token + "/api/setup", own, "http://127.0.0.1:1", 403},
		{token + "/api/setup", own, "null", 403},
		{token + "/package.json", own, "", 404},
		{token + "/node_modules/", own, "", 404},
	} {
		r, _ := http.NewRequest("GET", "http://"+own+test.path, nil)
		if r.Host = test.host; test.origin != "" {
			r.Header.Set("Origin", test.origin)
		}
		response := c.do(r)
		body, _ := io.ReadAll(response.Body)
		if response.StatusCode != test.want || response.Header.Get("Set-Cookie") != "" || test.want == 403 && bytes.Contains(body, []byte(c.token)) {
			t.Errorf("%+v gives %s, %v", test, response.Status, response.Header)
		}
	}
}

func TestNoPathIsRead(t *testing.T) {
	c, path := start(t), filepath.Join(t.TempDir(), "ring.txt")
	if err := os.WriteFile(path, []byte("secret b\nb c\nc d\nd secret\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, m := range catalog.Models() {
		for _, f := range formOf(m).Fields {
			if !f.takesFile() {
				continue
			}
			if got := outcome(c.post("api/generate", request{Model: m.Info().Name, Flags: Flags{f.Name: path}})); !strings.Contains(got.Error, "not its path") {
				t.Errorf("%s --%s PATH gives %+v", m.Info().Name, f.Name, got)
			}
		}
	}
	got := outcome(c.post("api/generate", request{Model: "rewire"}, "from", path, "u v\nv w\nw x\nx y\ny u\n"))
	if _, saved := c.get(got.Result.Files[0].URL); strings.Contains(saved, "secret") || !strings.Contains(saved, `"w"`) {
		t.Errorf("an upload named as a path gives %s", saved)
	}
	if got := outcome(c.post("api/measure", request{Flags: Flags{"positions": path}}, "file", "a.txt", "a b\n")); !strings.Contains(got.Error, `"positions"`) {
		t.Errorf("a flag that is not offered gives %+v", got)
	}
	escaped := strings.ReplaceAll(filepath.ToSlash(path), "/", "%2F")
	for _, address := range []string{escaped, "..%2Fweb.go", strings.Replace(got.Result.Files[0].URL, "rewire.json", escaped, 1)} {
		if status, body := c.get(address); status == 200 {
			t.Errorf("%s gives %s", address, body)
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestUploadLimit(t *testing.T) {
	c := start(t)
	for _, length := range []int64{maxUpload + 1, -1} {
		// What follows the form's end is counted, but not kept.
		r := httptest.NewRequest("POST", "/api/measure", io.MultiReader(strings.NewReader("--b--\r\n"), zeros{}))
		r.ContentLength = length
		r.Header.Set("Content-Type", "multipart/form-data; boundary=b")
		w := httptest.NewRecorder()
		if c.routes().ServeHTTP(w, r); w.Code != http.StatusRequestEntityTooLarge || !strings.Contains(w.Body.String(), "512 MB") {
			t.Errorf("length %d gives %d %s", length, w.Code, w.Body)
		}
	}
}

func TestJobsAreLimitedAndEndWithTheirPage(t *testing.T) {
	ended := make(chan bool, maxJobs)
	c := start(t, toy("endless", func(ctx context.Context, _ model.Run) (*model.Result, error) {
		<-ctx.Done()
		ended <- true
		return nil, ctx.Err()
	}))
	var pages []*http.Response
	for range maxJobs {
		pages = append(pages, c.post("api/generate", request{Model: "endless"}))
	}
	if response := c.post("api/generate", request{Model: "endless"}); response.StatusCode != http.StatusTooManyRequests {
		t.Fatalf("one job too many gives %s", response.Status)
	}

	var first event
	json.NewDecoder(iotest.OneByteReader(pages[0].Body)).Decode(&first) // leaves the next event unread
	r, _ := http.NewRequest("POST", c.URL()+"api/jobs/"+first.Job+"/stop", nil)
	c.do(r)
	if got := outcome(pages[0]); !got.Done || got.Result != nil {
		t.Errorf("a job that is stopped with nothing to show gives %+v", got)
	}
	for _, page := range pages {
		page.Body.Close()
		select {
		case <-ended:
		case <-time.After(time.Minute):
			t.Fatal("a job outlived its page")
		}
	}
	if got := outcome(c.post("api/generate", request{Model: "erdos-renyi"})); got.Result == nil {
		t.Errorf("with room again, a job gives %+v", got)
	}
}

func TestPanicEndsOnlyItsJob(t *testing.T) {
	c := start(t,
		toy("direct", func(context.Context, model.Run) (*model.Result, error) { panic("direct") }),
		toy("worker", func(ctx context.Context, _ model.Run) (*model.Result, error) {
			return nil, parallel.Each(ctx, 8, 4, func(context.Context, int) error { panic("worker") })
		}),
	)
	for range 2 {
		for _, name := range []string{"direct", "worker"} {
			if got := outcome(c.post("api/generate", request{Model: name})); !strings.Contains(got.Error, "internal error") {
				t.Errorf("%s gives %+v", name, got)
			}
		}
	}
	if got := outcome(c.post("api/generate", request{Model: "erdos-renyi"})); got.Result == nil {
		t.Errorf("after the panics a job gives %+v", got)
	}
}

func TestWatchingChangesNoResult(t *testing.T) {
	c := start(t)
	for _, m := range catalog.Models() {
		name, flags := m.Info().Name, Flags{}
		if m.Info().Planar {
			flags["rings"] = "64"
			if _, err := model.Find(m.Parameters(), "rings"); err != nil {
				clear(flags)
			}
		}
		instance, err := m.Configure("", flags)
		if err != nil {
			continue // it needs a network to start from
		}
		made, err := instance.Generate(t.Context(), model.Run{Seed: 7})
		if err != nil {
			t.Fatal(err)
		}
		var want strings.Builder
		netfile.WriteTo(t.Context(), &want, "want.json", made.Network)
		flags["seed"] = "7"
		got := outcome(c.post("api/generate", request{Model: name, Flags: flags}))
		if got.Error != "" || got.Scene == nil {
			t.Fatalf("%s gives %+v", name, got)
		}
		if _, saved := c.get(got.Result.Files[0].URL); saved != want.String() {
			t.Errorf("%s differs when it is watched", name)
		}
	}
}

// However eager the page, copies never take over 4% of the run.
func TestCopiesKeepToTheirShare(t *testing.T) {
	w, copies := newWatcher(&job{request: &request{}}), 0
	var total time.Duration
	m := model.Moment{Network: func() (*network.Network, error) {
		copies++
		began := time.Now()
		time.Sleep(2 * time.Millisecond)
		total += min(time.Since(began), longestCopy(nil))
		return network.FromEdges(2, nil)
	}}
	for w.wanted <- struct{}{}; copies < 4; time.Sleep(time.Millisecond) {
		spent := total
		w.watch(t.Context(), m)
		if len(w.snapshots) > 0 {
			if elapsed := time.Since(w.start); float64(spent) > 0.04*float64(elapsed) {
				t.Fatalf("another copy was made when they had taken %v of %v", spent, elapsed)
			}
			<-w.snapshots
			w.wanted <- struct{}{}
		}
	}
	<-w.wanted
	w.copied = w.copied.Add(-time.Hour)
	if w.watch(t.Context(), m); copies != 4 {
		t.Error("a copy was made while the page was busy")
	}
}

// No command makes a stopped run's network, so its file must not say that one does.
func TestStoppedRunHasNoSeed(t *testing.T) {
	c := start(t)
	response := c.post("api/generate", request{Model: "bondswitch", Flags: Flags{"rings": "64", "steps": "100000000"}})
	var got event
	for decoder, stopped := json.NewDecoder(response.Body), false; decoder.Decode(&got) == nil; {
		if got.Scene != nil && !stopped {
			r, _ := http.NewRequest("POST", c.URL()+"api/jobs/"+got.Job+"/stop", nil)
			c.do(r)
			stopped = true
		}
	}
	if got.Result == nil {
		t.Fatalf("the run ended in %q", got.Error)
	}
	file := got.Result.Files[0]
	if _, saved := c.get(file.URL); file.Name != "bondswitch-stopped.json" || strings.Contains(saved, "seed") {
		t.Errorf("%s begins %.200s", file.Name, saved)
	}
}

func TestNetworkTooLargeForThePage(t *testing.T) {
	c := start(t)
	got := outcome(c.post("api/generate", request{Model: "erdos-renyi", Flags: Flags{"nodes": "400001", "mean-degree": "0.001"}}))
	if !strings.Contains(got.Undrawn, "400,000") || got.Scene != nil {
		t.Fatalf("the page is told %q, with the error %q", got.Undrawn, got.Error)
	}
	if status, _ := c.get(got.Result.Files[2].URL); status != http.StatusOK {
		t.Errorf("its file gives status %d", status)
	}
}

func TestShelfKeepsEachKindsLatest(t *testing.T) {
	c := start(t)
	put := func(kind string, i int) string {
		return c.results.put(kind, []File{PlainFile("a #1.html", func(_ context.Context, w io.Writer) error { _, err := fmt.Fprint(w, i); return err })})[0].URL
	}
	fit, oldest := put("fit", -1), put("generate", 0)
	for i := range keptResults {
		put("generate", i+1)
	}
	if status, body := c.get(oldest); status != 404 || !strings.Contains(body, "run it again") {
		t.Errorf("a forgotten result gives %d %s", status, body)
	}
	if _, body := c.get(fit); body != "-1" {
		t.Errorf("the fit gives %s", body)
	}
}
