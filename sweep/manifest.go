package sweep

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"

	"example.org/plexus/config"
	"example.org/plexus/model"
	"example.org/plexus/model/catalog"
	"example.org/plexus/network"
)

// format is the version of the folders that this package writes, and the highest
// it reads. It covers the manifest, the journals, and how runs get their seeds.
const format = 1

// A manifest says which plan a folder belongs to.
type manifest struct {
	Format     int            `json:"format"`
	Model      string         `json:"model"`
	Seed       uint64         `json:"seed"`
	Replicates int            `json:"replicates"`
	Parameters model.Settings `json:"parameters"`
	Grid       []storedAxis   `json:"grid,omitempty"`
	Statistics []string       `json:"statistics"`
	Defaulted  bool           `json:"default_statistics,omitempty"`
	View       string         `json:"view,omitempty"`
	Networks   bool           `json:"networks,omitempty"`
	Stages     int            `json:"stages,omitempty"`
	// Digests identifies each network that runs start from, by its path.
	Digests map[string]string `json:"digests,omitempty"`
}

type storedAxis struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

func (p *plan) manifest(digests map[string]string) *manifest {
	m := &manifest{
		Format: format, Model: p.Model.Info().Name, Seed: *cmp.Or(p.Seed, new(uint64)), Replicates: p.Replicates, Parameters: p.Settings,
		Statistics: p.Statistics, Defaulted: p.defaulted, View: p.View, Networks: p.Networks, Stages: p.Stages, Digests: digests,
	}
	for _, axis := range p.Grid {
		m.Grid = append(m.Grid, storedAxis(axis))
	}
	return m
}

func readManifest(path string) (*manifest, error) {
	b, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m := new(manifest)
	err = json.Unmarshal(b, m)
	switch {
	case m.Format > format:
		return nil, fmt.Errorf("%s has format %d, from a newer plexus; this one reads up to %d", path, m.Format, format)
	case err != nil || m.Format < 1 || len(m.Statistics) == 0:
		return nil, fmt.Errorf("%s is damaged; restore it, or start again in another folder", path)
	}
	return m, nil
}

func (m *manifest) write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(m)
}

// plan returns the stored plan as this release reads it: a parameter that the
// model has since gained takes its default. known may be nil.
func (m *manifest) plan(known model.Model) (p *plan, err error) {
	if known == nil {
		if known, err = catalog.Find(m.Model); err != nil {
			return nil, err
		}
	}
	c := &config.Config{Model: known, Seed: &m.Seed, Settings: m.Parameters, Replicates: m.Replicates,
		Statistics: m.Statistics, View: m.View, Networks: m.Networks, Stages: m.Stages}
	for _, axis := range m.Grid {
		c.Grid = append(c.Grid, config.Axis(axis))
	}
	if p, err = newPlan(c); err == nil {
		p.defaulted = m.Defaulted
	}
	return p, err
}

// A difference is one way in which a plan is not a folder's.
type difference struct{ key, stored, given string }

// differs compares what the plans would do, not how they are written. It
// overlooks the number of replicates, and a seed that p leaves open.
func (m *manifest) differs(p *plan, digests map[string]string) (*difference, error) {
	if name := p.Model.Info().Name; name != m.Model {
		return &difference{"model", m.Model, name}, nil
	}
	now := p.manifest(digests)
	now.Seed, now.Replicates = *cmp.Or(p.Seed, &m.Seed), m.Replicates
	if reflect.DeepEqual(now, m) {
		return nil, nil // which spares a visit to every point
	}
	stored, err := m.plan(p.Model)
	if err != nil {
		return nil, err
	}
	statistics := p.Statistics
	if p.defaulted && m.Defaulted { // the defaults may have grown since
		statistics = m.Statistics
	}
	for _, d := range []difference{
		{"seed", fmt.Sprint(m.Seed), fmt.Sprint(*cmp.Or(p.Seed, &m.Seed))},
		{"grid", stored.outline(), p.outline()},
		{"statistics", strings.Join(m.Statistics, ", "), strings.Join(statistics, ", ")},
		{"view", m.View, p.View},
		{"networks", fmt.Sprint(m.Networks), fmt.Sprint(p.Networks)},
		{"stages", fmt.Sprint(m.Stages), fmt.Sprint(p.Stages)},
	} {
		if d.stored != d.given {
			return &d, nil
		}
	}
	for point := range p.points {
		was, errStored := stored.instance(point)
		is, errGiven := p.instance(point)
		if err := cmp.Or(errStored, errGiven); err != nil {
			return nil, err
		}
		before, after := was.Settings(), is.Settings()
		for _, parameter := range is.Parameters() {
			d := difference{parameter.Name, before[parameter.Name], after[parameter.Name]}
			if parameter.Kind == model.KindNetwork {
				d.stored, d.given = m.Digests[d.stored], digests[d.given]
			}
			if d.stored != d.given {
				return &d, nil
			}
		}
	}
	return nil, nil
}

// outline names the axes and their lengths.
func (p *plan) outline() string {
	var axes []string
	for _, axis := range p.Grid {
		axes = append(axes, fmt.Sprintf("%d of %s", len(axis.Values), axis.Name))
	}
	return strings.Join(axes, " by ")
}

// digest identifies a network by its content, in words that suit a message.
func digest(net *network.Network) string {
	h := sha256.New()
	for v := range int32(net.Graph.Nodes()) {
		fmt.Fprintf(h, "%q %d\n", net.Name(v), slices.Sorted(slices.Values(net.Graph.Neighbours(v))))
	}
	for _, p := range net.Positions() {
		fmt.Fprintln(h, p.X, p.Y)
	}
	if m := net.Map; m != nil {
		fmt.Fprintln(h, m.Box.X, m.Box.Y)
	}
	if origin := net.Origin; origin != nil { // whose parameters a run may inherit
		fmt.Fprintf(h, "%s %s\n", origin.Model, origin.Parameters)
	}
	return fmt.Sprintf("a network of %d nodes and %d edges (checksum %x)", net.Graph.Nodes(), net.Graph.Edges(), h.Sum(nil)[:12])
}
