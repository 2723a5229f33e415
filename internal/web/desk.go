package web

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
)

const maxTracings = 16

// A desk holds the open tracings, the oldest first. They outlive the page, so
// that reloading or closing it loses no edits.
type desk struct {
	mu   sync.Mutex
	open []*tracing
}

// add opens a tracing. To make room it closes the oldest whose edits are saved.
func (d *desk) add(t *tracing) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.open) == maxTracings {
		i := slices.IndexFunc(d.open, func(t *tracing) bool { return !t.snapshot().unsaved() })
		if i < 0 {
			return fmt.Errorf("%d tracings are open with edits that are not saved; save or close one first", maxTracings)
		}
		d.open = slices.Delete(d.open, i, i+1)
	}
	d.open = append(d.open, t)
	return nil
}

func (d *desk) remove(id string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open = slices.DeleteFunc(d.open, func(t *tracing) bool { return t.id == id })
}

func (d *desk) all() []*tracing {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.open)
}

func (d *desk) find(id string) (*tracing, error) {
	for _, t := range d.all() {
		if t.id == id {
			return t, nil
		}
	}
	return nil, errors.New("this tracing has been closed; open its file again")
}

func (d *desk) files(id string) []File {
	t, err := d.find(id)
	if err != nil {
		return nil
	}
	return t.files(t.snapshot())
}

// A tracingTitle stands for a tracing in a list.
type tracingTitle struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Unsaved bool   `json:"unsaved"`
}

func (s *Server) listTracings(*http.Request) ([]tracingTitle, error) {
	titles := []tracingTitle{}
	for _, t := range s.tracings.all() {
		titles = append(titles, tracingTitle{t.id, t.name, t.snapshot().unsaved()})
	}
	return titles, nil
}

func (s *Server) closeTracing(r *http.Request) ([]tracingTitle, error) {
	s.tracings.remove(r.PathValue("id"))
	return s.listTracings(r)
}
