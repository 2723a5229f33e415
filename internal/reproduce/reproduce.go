// Package reproduce repeats the experiments of the papers behind the models, and
// tests the papers' claims against what they give.
//
// Each experiment is a plan that package sweep runs, so a reproduction can be
// stopped and resumed, and any part of it varied by hand.
package reproduce

import (
	"context"
	"embed"
	"fmt"
	"hash/crc32"
	"path"
	"path/filepath"
	"strings"

	"example.org/plexus/config"
	"example.org/plexus/internal/text"
	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/model/structured"
	"example.org/plexus/netfile"
	"example.org/plexus/network"
	"example.org/plexus/sweep"
)

//go:embed plans
var plans embed.FS

// A Paper is a publication whose experiments can be repeated.
type Paper struct {
	Name, Title, Cite string

	experiments []string // the names of its plans
	// enlarge turns a plan into the one for [Options.Full]. It reports whether
	// that changed more than the replicates, so that it needs its own folder.
	enlarge func(*config.Config) bool
	judge   func(context.Context, *Result) ([]Claim, error)
}

// Papers lists the papers.
func Papers() []Paper {
	return []Paper{{
		Name: "frisco", Title: "A network model with structured nodes", Cite: structured.Model.Info().Cite,
		experiments: []string{"growth", "barabasi-albert", "pruned", "all-at-once", "celegans", "ecoli", "duplication"},
		enlarge:     func(c *config.Config) bool { c.Replicates = max(c.Replicates, 100); return false },
		judge:       judgeFrisco,
	}, {
		Name: "bailey", Title: "Simplified computational model for generating biological networks", Cite: bondswitch.Model.Info().Cite,
		experiments: []string{"force-constants", "final-temperature", "max-degree", "fixed-temperature", "fixed-angle", "switch", "large"},
		enlarge: func(c *config.Config) bool {
			was := c.Settings["rings"]
			c.Replicates, c.Settings["rings"] = max(c.Replicates, 20), "400"
			return was != "400"
		},
		judge: judgeBailey,
	}}
}

// Find returns the paper of the given name, in any letter case.
func Find(name string) (Paper, error) {
	var names []string
	for _, p := range Papers() {
		if strings.EqualFold(p.Name, name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return Paper{}, text.Unknown("paper", name, names)
}

// Options adjust a reproduction.
type Options struct {
	// Seed is where every experiment's seeds stem from.
	Seed uint64
	// Full asks for at least the paper's number of replicates, at the paper's size.
	Full bool
	// Workers limits the goroutines, and does not change the result.
	Workers int
	// Progress, if set, is told from any goroutine how far the runs have got.
	Progress func(done, total int64)
	// Adjust, if set, may change each plan's settings and replicates before it runs, but not its grid.
	Adjust func(*config.Config)
}

// A Result is a finished reproduction.
type Result struct {
	Paper       Paper
	Options     Options
	Experiments []*Experiment
	Claims      []Claim
}

// An Experiment is one finished sweep.
type Experiment struct {
	Name    string
	Folder  *sweep.Folder
	Summary *sweep.Summary
	// Runs holds the runs that did not fail, by point and then by replicate.
	Runs []*sweep.Run
}

// Experiment returns the named experiment, or nil.
func (r *Result) Experiment(name string) *Experiment {
	for _, e := range r.Experiments {
		if e.Name == name {
			return e
		}
	}
	return nil
}

// At returns the runs whose values on the grid start with the given ones.
func (e *Experiment) At(values ...string) (runs []*sweep.Run) {
	for _, run := range e.Runs {
		if strings.Join(run.Values[:len(values)], "\n") == strings.Join(values, "\n") {
			runs = append(runs, run)
		}
	}
	return runs
}

// Network reads a run's network, if the plan keeps them.
func (e *Experiment) Network(ctx context.Context, run *sweep.Run) (*network.Network, error) {
	net, _, err := netfile.Read(ctx, filepath.Join(e.Folder.Dir(), run.Network), netfile.Options{})
	return net, err
}

// Run does whatever is missing of the paper's experiments, each in a folder
// within dir, and judges its claims.
func (p Paper) Run(ctx context.Context, dir string, options Options) (*Result, error) {
	r := &Result{Paper: p, Options: options}
	const units = 1000 // of progress, to a run
	var missing []int64
	var before, total int64
	for _, name := range p.experiments {
		folder, err := p.open(ctx, dir, name, options)
		if err != nil {
			return nil, err
		}
		status, err := folder.Status(ctx)
		if err != nil {
			return nil, err
		}
		missing, total = append(missing, units*int64(status.Missing)), total+units*int64(status.Missing)
		r.Experiments = append(r.Experiments, &Experiment{Name: name, Folder: folder})
	}
	for i, e := range r.Experiments {
		work := sweep.Work{Workers: options.Workers}
		if options.Progress != nil {
			work.Progress = func(done, of int64) { options.Progress(before+missing[i]*done/of, total) }
		}
		_, err := e.Folder.Run(ctx, work)
		if err == nil {
			err = e.gather(ctx)
		}
		if err != nil {
			return nil, err
		}
		before += missing[i]
	}
	var err error
	r.Claims, err = p.judge(ctx, r)
	return r, err
}

func (p Paper) open(ctx context.Context, dir, name string, options Options) (*sweep.Folder, error) {
	file := path.Join("plans", p.Name, name+".toml")
	source, err := plans.ReadFile(file)
	if err != nil {
		return nil, err
	}
	plan, err := config.Parse(file, string(source), nil)
	if err != nil {
		return nil, err
	}
	plan.Seed = new(model.DeriveSeed(options.Seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
	if options.Full && p.enlarge(plan) {
		name += "-full"
	}
	if options.Adjust != nil {
		options.Adjust(plan)
	}
	return sweep.Open(ctx, filepath.Join(dir, name), plan)
}

func (e *Experiment) gather(ctx context.Context) (err error) {
	if e.Summary, err = e.Folder.Merge(ctx); err != nil {
		return err
	}
	for run, err := range e.Folder.Runs(ctx) {
		if err != nil {
			return err
		}
		if run.Error == "" {
			e.Runs = append(e.Runs, run)
		}
	}
	if e.Runs == nil {
		return fmt.Errorf("no run in %s succeeded; plexus sweep --status on that folder says why", e.Folder.Dir())
	}
	return nil
}
