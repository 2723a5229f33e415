// Package web is the workbench: a page, embedded in the program, and the server
// behind it. It calls the library as the commands do, and holds no science.
//
// Every address starts with the server's token. Slow work is a job: one POST whose
// answer is a stream of JSON lines, and which ends if its connection does.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/palette"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
)

//go:embed static
var static embed.FS

// Commands is what the page borrows from the command line, so that both take
// the same flags and give the same messages.
type Commands interface {
	// Fields lists the flags that the page offers for "trace", "measure" or "fit".
	// None names a file, and no others are passed to the methods below.
	Fields(command string) []Field
	// Image reads an image, with the flags of trace.
	Image(context.Context, Task) (*imagefile.Image, error)
	// Trace reads an image and traces it.
	Trace(context.Context, Task) (*Traced, error)
	// Read reads a network, with the flags of measure.
	Read(context.Context, Task) (*Opened, error)
	// Fit reads a network and fits models to it. If it is cancelled it may return its best so far.
	Fit(context.Context, Task) (*Fitted, error)
}

// An Upload is a file from the page. Its name is only ever shown, never opened.
type Upload struct {
	Name string
	Data []byte
}

// Flags give values by the flag's name, as they would be typed.
type Flags = model.Settings

// A Task is a command to carry out on one file.
type Task struct {
	File  Upload
	Flags Flags
	// Args is the same as a command line, after the program's name.
	Args []string
	// Progress is told what is being done and how far it has got. It never waits.
	Progress func(doing string, done, total int64)
}

// A Server is one user's workbench.
type Server struct {
	commands Commands
	models   []model.Model
	workers  int
	token    string
	listener net.Listener

	jobs     jobs
	results  shelf
	tracings desk
}

// Listen opens a port on the loopback interface, or any free one for port 0.
// A job uses up to the given number of cores.
func Listen(port, workers int, commands Commands) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	return &Server{commands: commands, models: catalog.Models(), workers: workers, token: rand.Text(), listener: listener}, nil
}

// URL returns the page's address. Whoever knows it can use the server.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" + s.token + "/" }

// Serve answers requests until ctx ends, which also ends every job. It tells say
// where it keeps the edits that are not saved.
func (s *Server) Serve(ctx context.Context, say func(note string)) error {
	ctx, end := context.WithCancel(ctx)
	var backingUp sync.WaitGroup
	backingUp.Go(func() { s.backUp(ctx, say) })
	defer backingUp.Wait()
	defer end()
	server := &http.Server{
		Handler:           s.guard(s.routes()),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    1 << 16,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return context.Cause(ctx)
}

func (s *Server) routes() http.Handler {
	page, _ := fs.Sub(static, "static") // the name is valid
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.Handle("GET /api/setup", call(s.setup))
	mux.Handle("POST /api/configure", call(s.configure))
	mux.Handle("POST /api/generate", s.job(s.generate))
	mux.Handle("POST /api/measure", s.job(s.measure))
	mux.Handle("POST /api/fit", s.job(s.fit))
	mux.Handle("POST /api/jobs/{id}/stop", call(s.stop))
	mux.Handle("GET /api/results/{id}/{file}", s.download(s.results.files))

	mux.Handle("POST /api/trace", s.job(s.trace))
	mux.Handle("GET /api/tracings", call(s.listTracings))
	mux.Handle("GET /api/tracings/{id}", call(s.showTracing))
	mux.Handle("POST /api/tracings/{id}", call(s.editTracing))
	mux.Handle("DELETE /api/tracings/{id}", call(s.closeTracing))
	mux.Handle("POST /api/tracings/{id}/image", s.job(s.addBackdrop))
	mux.HandleFunc("GET /api/tracings/{id}/image", s.backdrop)
	mux.Handle("GET /api/tracings/{id}/files/{file}", s.download(s.tracings.files))
	return mux
}

// call answers with {"value": …} or {"error": "…"}. A user's mistake is an answer
// like any other, so its status is 200 too.
func call[T any](handle func(*http.Request) (T, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var answer struct {
			Value T      `json:"value"`
			Error string `json:"error,omitempty"`
		}
		r.Body = http.MaxBytesReader(w, r.Body, maxCall)
		if err := safely(func() (err error) { answer.Value, err = handle(r); return err }); err != nil {
			answer.Error = err.Error()
		}
		w.Header().Set("Content-Type", "application/json")
		json.NewEncoder(w).Encode(answer) // it fails only if the page has gone
	}
}

// setup is what the page needs before it can show anything.
type setup struct {
	Models     []modelForm        `json:"models"`
	Fields     map[string][]Field `json:"fields"`     // by command
	RingColors []string           `json:"ringColors"` // by size; larger rings have the last
	Doubtful   float64            `json:"doubtful"`
	MaxUpload  int                `json:"maxUpload"`
}

func (s *Server) setup(*http.Request) (setup, error) {
	answer := setup{Fields: map[string][]Field{}, Doubtful: palette.Doubtful, MaxUpload: maxUpload}
	for _, m := range s.models {
		answer.Models = append(answer.Models, formOf(m))
	}
	for _, command := range []string{"trace", "measure", "fit"} {
		answer.Fields[command] = s.commands.Fields(command)
	}
	for size := range 32 {
		answer.RingColors = append(answer.RingColors, palette.Hex(palette.Ring(size)))
	}
	return answer, nil
}
