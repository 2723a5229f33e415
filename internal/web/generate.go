package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"example.org/plexus/config"
	"example.org/plexus/internal/param"
	"example.org/plexus/internal/table"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/netfile"
)

// An order is a checked request for a network.
type order struct {
	instance *model.Instance
	seed     uint64
	command  string
}

// order reads a request. A parameter that would name a file gets the name of its upload, and no other.
func (s *Server) order(req *request) (*order, error) {
	i := slices.IndexFunc(s.models, func(m model.Model) bool { return m.Info().Name == req.Model })
	if i < 0 {
		return nil, fmt.Errorf("there is no model %q", req.Model)
	}
	fields, flags, lines := formOf(s.models[i]).Fields, Flags{}, Flags{}
	maps.Copy(flags, req.Flags)
	for _, f := range fields {
		if !f.takesFile() {
			continue
		}
		if flags[f.Name] != "" {
			return nil, fmt.Errorf("--%s: the page takes the file itself, not its path", f.Name)
		}
		if file, err := req.upload(f.Name); err == nil {
			if flags[f.Name] = file.Name; f.Kind == model.KindLines {
				if lines[f.Name], err = param.DecodeLines(bytes.NewReader(file.Data), file.Name); err != nil {
					return nil, fmt.Errorf("--%s: %w", f.Name, err)
				}
			}
		}
	}
	words, err := flagWords(fields, flags)
	if err != nil {
		return nil, err
	}
	o := &order{command: commandLine(append([]string{"generate", req.Model}, words...), req.Model+".json")}
	if o.seed, err = model.ParseSeed(cmp.Or(flags["seed"], "0")); err != nil {
		return nil, fmt.Errorf("--seed: %w", err)
	}
	maps.Copy(flags, lines)
	maps.DeleteFunc(flags, func(name, value string) bool { return name == "seed" || value == "" })
	o.instance, err = (&config.Config{Model: s.models[i]}).Instance(nil, flags)
	return o, param.AsFlag(err)
}

// A preview says what a form would do.
type preview struct {
	Command string `json:"command"`
	// Values are those of all the parameters, given or not.
	Values model.Settings `json:"values"`
}

func (s *Server) configure(r *http.Request) (*preview, error) {
	req, err := readRequest(r)
	if err != nil {
		return nil, err
	}
	o, err := s.order(req)
	if err != nil {
		return nil, err
	}
	return &preview{o.command, o.instance.Settings()}, nil
}

func (s *Server) generate(ctx context.Context, j *job) error {
	j.fixSeed()
	o, err := s.order(j.request)
	if err != nil {
		return err
	}
	j.send(event{Command: o.command})
	run := model.Run{Seed: o.seed}
	if source, ok := o.instance.From(); ok {
		file, err := j.upload(source.Name)
		if err != nil {
			return err
		}
		if run.From, _, err = netfile.ReadFrom(ctx, bytes.NewReader(file.Data), file.Name, netfile.Options{}); err != nil {
			return err
		}
	}
	var a artist
	made, err := s.runWatched(ctx, j, o.instance, run, &a)
	if err != nil {
		return param.AsFlag(err)
	}
	if wasStopped(ctx) {
		ctx = j.page
	}
	return s.present(ctx, j, made, &a)
}

// runWatched generates a network while the page looks on. A run that is stopped
// gives its network as it stood, which has no Origin.
func (s *Server) runWatched(ctx context.Context, j *job, instance *model.Instance, run model.Run, a *artist) (made *model.Result, err error) {
	w, idle := newWatcher(j), time.Duration(1)
	if s.workers == 1 {
		idle = 25 // the shower has no core of its own
	}
	showing, stopShowing := context.WithCancel(ctx)
	shown := make(chan error, 1)
	go func() { shown <- safely(func() error { return w.show(showing, a, idle) }) }()
	defer func() {
		stopShowing()
		if fault := <-shown; fault != nil && made != nil {
			made.Notes = append(made.Notes, "the run could not be shown live: "+fault.Error())
		}
	}()

	if run.Watch = func(m model.Moment) error { return w.watch(ctx, m) }; j.Slow {
		run.Stages = slowStages
	}
	// A stop ends the run at its next moment with a network, which can be kept.
	// A run that has no such moment soon is cancelled.
	running, cancel := context.WithCancel(j.page)
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second/2, cancel) })()
	if made, err = instance.Generate(running, run); w.last != nil {
		w.last.Origin = nil
		return &model.Result{Network: w.last, Notes: []string{"the run was stopped, so this network is unfinished, and the command will not give it"}}, nil
	}
	return made, err
}

// present sends a generated network's statistics and files, and then its scene.
func (s *Server) present(ctx context.Context, j *job, made *model.Result, a *artist) error {
	net := made.Network
	statistics, err := measure.Compute(ctx, net, measure.Options{Cheap: true, Workers: s.workers})
	if err != nil {
		return err
	}
	name, entry := j.Model+"-stopped", table.Entry{Title: j.Model, Result: statistics}
	if net.Origin != nil {
		name, entry = j.Model, table.Generated(made, statistics)
	}
	r := resultOf(net, entry)
	if r.Notes = made.Notes; net.Origin != nil {
		j.send(event{Moment: &moment{Share: 1, Headlines: append(figureHeadlines(made.Figures), r.Headlines...)}})
	}
	picture := s.portrait(net)
	r.Files = s.results.put("generate", networkFiles(name, net, picture.figure))
	j.send(event{Result: r})
	return picture.send(ctx, j, a)
}
