package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"example.org/plexus/model"
)

const (
	maxJobs   = 4         // at once, downloads included
	maxUpload = 512 << 20 // bytes in a job's request
	maxCall   = 16 << 20  // bytes in any other
)

var (
	errStopped = errors.New("stopped")
	errBusy    = fmt.Errorf("%d jobs are running already; stop one, or wait for it", maxJobs)
	errTooBig  = fmt.Errorf("the page takes files of up to %d MB; use the command for larger ones", maxUpload>>20)
)

// safely turns a panic into an error, so that one job's fault costs no other work.
func safely(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v; please report it, with the command and its input", fault)
		}
	}()
	return work()
}

// jobs are those that are running, each with the means to stop it.
type jobs struct {
	mu      sync.Mutex
	running map[string]context.CancelCauseFunc
}

// begin admits a job if there is room. The caller must call end.
func (js *jobs) begin(ctx context.Context) (_ context.Context, id string, err error) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if len(js.running) >= maxJobs {
		return nil, "", errBusy
	}
	if js.running == nil {
		js.running = map[string]context.CancelCauseFunc{}
	}
	id = rand.Text()
	ctx, js.running[id] = context.WithCancelCause(ctx)
	return ctx, id, nil
}

func (js *jobs) end(id string) {
	js.mu.Lock()
	defer js.mu.Unlock()
	if cancel, ok := js.running[id]; ok {
		cancel(nil)
		delete(js.running, id)
	}
}

// stop asks a job to hand over what it has.
func (s *Server) stop(r *http.Request) (wasRunning bool, _ error) {
	s.jobs.mu.Lock()
	defer s.jobs.mu.Unlock()
	cancel, ok := s.jobs.running[r.PathValue("id")]
	if ok {
		cancel(errStopped)
	}
	return ok, nil
}

// A request is what the page asks of a job: a form with this as JSON in the part
// "request", and each file in a part of its own.
type request struct {
	Model string `json:"model"`
	Flags Flags  `json:"flags"`
	Slow  bool   `json:"slow"`
	// Names holds the files' names by part, since browsers alter those in a part's header.
	Names map[string]string `json:"names"`

	parts map[string][]byte
}

func readRequest(r *http.Request) (*request, error) {
	form, err := r.MultipartReader()
	if err != nil {
		return nil, err
	}
	req := &request{parts: map[string][]byte{}}
	for range 16 {
		part, err := form.NextPart()
		if err == io.EOF {
			_, err := io.Copy(io.Discard, r.Body) // only after the body's end does the server notice a closed connection
			return req, cmp.Or(err, json.Unmarshal(req.parts["request"], req))
		}
		if err == nil {
			req.parts[part.FormName()], err = io.ReadAll(part)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the form has too many parts")
}

// upload returns the file in a part of the form.
func (r *request) upload(part string) (Upload, error) {
	data, ok := r.parts[part]
	if !ok || r.Names[part] == "" {
		return Upload{}, fmt.Errorf("the request lacks its %s", part)
	}
	return Upload{r.Names[part], data}, nil
}

// fixSeed draws a seed if none is given, so that the command that is shown can be repeated.
func (r *request) fixSeed() {
	if r.Flags == nil {
		r.Flags = Flags{}
	}
	if r.Flags["seed"] == "" {
		r.Flags["seed"] = strconv.FormatUint(model.FreshSeed(), 10)
	}
}

// An event is one line of a job's answer. The first has Job, and the last Done or Error.
type event struct {
	Job      string        `json:"job,omitempty"`
	Command  string        `json:"command,omitempty"`
	Progress *progress     `json:"progress,omitempty"`
	Moment   *moment       `json:"moment,omitempty"`
	Scene    *scene        `json:"scene,omitempty"`
	Undrawn  string        `json:"undrawn,omitempty"` // why there is no scene
	Result   *result       `json:"result,omitempty"`
	Tracing  *tracingState `json:"tracing,omitempty"`
	Done     bool          `json:"done,omitempty"`
	Error    string        `json:"error,omitempty"`
}

type progress struct {
	Doing string `json:"doing"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

// A job is a request being carried out.
type job struct {
	*request
	// page ends when the page has gone. The job's own context also ends when it is stopped.
	page context.Context
	// subject is the {id} in the address, if it has one.
	subject string

	latest atomic.Pointer[progress]
	mu     sync.Mutex // guards w
	w      http.ResponseWriter
}

// send writes an event at once. Goroutines may call it.
func (j *job) send(e event) {
	j.mu.Lock()
	defer j.mu.Unlock()
	json.NewEncoder(j.w).Encode(e) // if the page has gone, the contexts say so
	http.NewResponseController(j.w).Flush()
}

// progress notes how far the job has got. A total of 0 is unknown.
func (j *job) progress(doing string, done, total int64) {
	j.latest.Store(&progress{doing, done, total})
}

// relayProgress sends the latest progress ten times a second, until stop is called.
func (j *job) relayProgress() (stop func()) {
	ticker, finished := time.NewTicker(100*time.Millisecond), make(chan struct{})
	var relay sync.WaitGroup
	relay.Go(func() {
		for {
			select {
			case <-finished:
				return
			case <-ticker.C:
				if p := j.latest.Swap(nil); p != nil {
					j.send(event{Progress: p})
				}
			}
		}
	})
	return func() { close(finished); relay.Wait(); ticker.Stop() }
}

// job makes a handler that runs work within the limits, and streams its events.
func (s *Server) job(work func(context.Context, *job) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > maxUpload {
			http.Error(w, errTooBig.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		ctx, id, err := s.jobs.begin(r.Context())
		if err != nil {
			http.Error(w, err.Error(), http.StatusTooManyRequests)
			return
		}
		defer s.jobs.end(id)
		r.Body = http.MaxBytesReader(w, r.Body, maxUpload)
		req, err := readRequest(r)
		if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
			http.Error(w, errTooBig.Error(), http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}

		w.Header().Set("Content-Type", "application/x-ndjson")
		j := &job{request: req, page: r.Context(), subject: r.PathValue("id"), w: w}
		j.send(event{Job: id})
		stopRelay := j.relayProgress()
		err = safely(func() error { return work(ctx, j) })
		stopRelay()
		if err != nil && !(wasStopped(ctx) && errors.Is(err, context.Canceled)) {
			j.send(event{Error: err.Error()})
		} else {
			j.send(event{Done: true})
		}
	}
}

// wasStopped reports whether the user stopped the job, and so awaits what it has.
func wasStopped(ctx context.Context) bool { return context.Cause(ctx) == errStopped }
