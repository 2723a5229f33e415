// Package config reads and writes the files that say what to generate: TOML
// configs and plans, and NetMC's input files.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"example.org/plexus/internal/text"
	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
)

// format is the version of the files that this package writes, and the highest it reads.
const format = 1

// Preset is the key under which settings, and a grid, may name a preset.
const Preset = "preset"

// A Config is a model with settings. With replicates or a grid it is a sweep's plan.
type Config struct {
	Model model.Model
	// Seed is nil if none is given.
	Seed *uint64
	// Settings are the parameters that were given, and perhaps [Preset].
	Settings model.Settings

	// Replicates is the number of runs at each point of the grid, or 0 if not given.
	Replicates int
	// Grid lists the parameters to vary. Its values replace those in Settings.
	Grid []Axis
	// Statistics names what to measure in each run.
	Statistics []string
	// View is how planar networks are measured.
	View string
	// Networks asks to keep each run's network.
	Networks bool
	// Stages asks for statistics during each run too; see [model.Run].
	Stages int

	// Notes tell the user about settings in the file that have no effect.
	Notes []string

	file  string
	lines map[string]int // where each key or parameter stands in the file
}

// An Axis is one parameter of a grid, with its values as [model.Settings] hold them.
type Axis struct {
	Name   string
	Values []string
}

// Read reads a TOML file, or NetMC's input if the name ends in .inpt. Paths in
// the file are relative to its folder. m, if not nil, is the model that the
// file must be for, which it then need not name.
func Read(path string, m model.Model) (*Config, error) {
	source, err := text.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if !strings.EqualFold(filepath.Ext(path), ".inpt") {
		return Parse(path, source, m)
	}
	settings, seed, notes, err := bondswitch.ParseNetMC(source)
	if err != nil {
		return nil, &Error{File: path, Err: err}
	}
	c := &Config{Model: bondswitch.Model, Seed: &seed, Settings: settings, Notes: notes, file: path}
	return c, c.wants(m)
}

func (c *Config) wants(m model.Model) error {
	if m != nil && m != c.Model {
		return c.At("model", fmt.Errorf("the file is for the model %s, not %s", c.Model.Info().Name, m.Info().Name))
	}
	return nil
}

// FromInstance returns the config that gives every parameter its value in the instance.
func FromInstance(in *model.Instance) *Config {
	c := &Config{Model: in.Model, Settings: in.Settings()}
	maps.DeleteFunc(c.Settings, func(_, value string) bool { return value == "" })
	return c
}

// Instance configures the model at a point of the grid, which may be nil.
// overrides, such as flags, go over both the point and the settings.
func (c *Config) Instance(point, overrides model.Settings) (*model.Instance, error) {
	layers := []model.Settings{{}, {}}
	maps.Copy(layers[0], c.Settings)
	maps.Copy(layers[0], point)
	maps.Copy(layers[1], overrides)
	preset := ""
	for _, layer := range layers {
		if name, ok := layer[Preset]; ok {
			preset = strings.ToLower(strings.TrimSpace(name))
			delete(layer, Preset)
		}
	}
	in, err := c.Model.Configure(preset, layers...)
	if p, ok := errors.AsType[*model.ParameterError](err); ok {
		if _, overridden := overrides[p.Name]; !overridden && c.lines[p.Name] > 0 {
			err = c.At(p.Name, err)
		}
	}
	return in, err
}

// An Error is a mistake in a file.
type Error struct {
	File string
	Line int // 0 if unknown
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s, line %d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// At places an error at the line of a key or parameter, if c came from a file.
func (c *Config) At(key string, err error) error {
	if c.file == "" {
		return err
	}
	return &Error{c.file, c.lines[key], err}
}

// TOML writes the config so that [Parse] gives it back. Paths are written as they are held.
func (c *Config) TOML() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "format = %d\nmodel = %s\n", format, quote(c.Model.Info().Name))
	if c.Seed != nil {
		fmt.Fprintf(&b, "seed = %d\n", *c.Seed)
	}
	if c.Replicates > 0 {
		fmt.Fprintf(&b, "replicates = %d\n", c.Replicates)
	}
	if len(c.Statistics) > 0 {
		fmt.Fprintf(&b, "statistics = %s\n", array(c.Statistics, quote))
	}
	if c.View != "" {
		fmt.Fprintf(&b, "view = %s\n", quote(c.View))
	}
	if c.Networks {
		b.WriteString("networks = true\n")
	}
	if c.Stages > 0 {
		fmt.Fprintf(&b, "stages = %d\n", c.Stages)
	}
	b.WriteString("\n[parameters]\n")
	parameters := Parameters(c.Model)
	for _, p := range parameters {
		if value, ok := c.Settings[p.Name]; ok {
			fmt.Fprintf(&b, "%s = %s\n", p.Name, p.Literal(value))
		}
	}
	if len(c.Grid) > 0 {
		b.WriteString("\n[grid]\n")
	}
	for _, axis := range c.Grid {
		p, _ := model.Find(parameters, axis.Name) // an unknown one is written as text, and refused when read
		fmt.Fprintf(&b, "%s = %s\n", axis.Name, array(axis.Values, p.Literal))
	}
	return b.Bytes()
}

// Parameters lists what settings may hold for a model: its parameters, after
// [Preset] if it has presets.
func Parameters(m model.Model) []model.Parameter {
	var names []string
	for _, preset := range m.Info().Presets {
		names = append(names, preset.Name)
	}
	if names == nil {
		return m.Parameters()
	}
	preset := model.Choice(new(string), Preset, names, "a named set of values, which other settings override")
	return append([]model.Parameter{preset}, m.Parameters()...)
}

// quote writes a TOML string.
func quote(s string) string { return model.Text(new(string), "", model.KindText, "").Literal(s) }

func array(items []string, write func(string) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return "[" + strings.Join(written, ", ") + "]"
}
