// Package model says what a model and a parameter are.
//
// A model is declared once, by [Define], around a struct of parameters. Programs
// fill that struct and call [Typed.Generate]. Flags, files, grids, fits and
// forms hold text instead, and reach the same struct through [Model.Configure].
package model

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"example.org/plexus/internal/text"
)

// Info describes a model to its users.
type Info struct {
	Name    string
	Summary string // one line
	Help    string // a paragraph or two
	Example string // commands, one a line
	Cite    string // the paper that defines the model
	Presets []Preset

	Planar    bool // whether its networks have rings
	Resumable bool // whether it has [Moment.Save] and [Run.Resume]
}

// A Preset is a named set of values that replace the defaults.
type Preset struct {
	Name, Help string
	Settings   Settings
}

// Settings give parameters' values by name, as they would be typed after a
// flag. A list has an item on each line.
type Settings map[string]string

// A Model makes networks. [Define] returns one.
type Model interface {
	// Info describes the model.
	Info() Info
	// Parameters lists the model's parameters, holding their defaults.
	Parameters() []Parameter
	// Configure applies a preset, if one is named, and then each layer of
	// settings over the defaults. It checks the result.
	Configure(preset string, layers ...Settings) (*Instance, error)
}

// A Definition is all that a model must supply. P is its struct of parameters.
type Definition[P any] struct {
	Info
	// Defaults returns the default parameters.
	Defaults func() P
	// Declare binds each parameter to its field.
	Declare func(*P) []Parameter
	// Complete, if set, works out the values left at [Auto] and checks the
	// parameters against each other. Each is already within its own range.
	// Completing twice must change nothing more.
	Complete func(*P) error
	// Build makes a network from complete parameters.
	Build func(context.Context, P, Run) (*Result, error)
}

// Typed is a [Model] that also takes its parameters as a struct.
type Typed[P any] struct{ d Definition[P] }

// Define returns the model with the given definition.
func Define[P any](d Definition[P]) *Typed[P] { return &Typed[P]{d} }

// Info describes the model.
func (m *Typed[P]) Info() Info { return m.d.Info }

// Defaults returns the default parameters.
func (m *Typed[P]) Defaults() P { return m.d.Defaults() }

// Parameters lists the model's parameters, holding their defaults.
func (m *Typed[P]) Parameters() []Parameter { return m.d.Declare(new(m.Defaults())) }

// Preset returns the parameters of a preset, or the defaults for "".
func (m *Typed[P]) Preset(name string) (P, error) {
	p := m.Defaults()
	settings, err := m.preset(name)
	if err == nil {
		err = apply(m.d.Declare(&p), settings)
	}
	return p, err
}

func (m *Typed[P]) preset(name string) (Settings, error) {
	if name == "" {
		return nil, nil
	}
	var names []string
	for _, preset := range m.d.Presets {
		if preset.Name == name {
			return preset.Settings, nil
		}
		names = append(names, preset.Name)
	}
	return nil, &ParameterError{"preset", text.Unknown("preset", name, names)}
}

// Generate checks the parameters and makes a network. The struct gives every
// value, so none is inherited from [Run.From].
func (m *Typed[P]) Generate(ctx context.Context, p P, run Run) (*Result, error) {
	instance, err := m.instance(p)
	if err != nil {
		return nil, err
	}
	return instance.Generate(ctx, run)
}

// Configure applies a preset, if one is named, and then each layer of settings
// over the defaults. It checks the result.
func (m *Typed[P]) Configure(preset string, layers ...Settings) (*Instance, error) {
	settings, err := m.preset(preset)
	if err != nil {
		return nil, err
	}
	layers = append([]Settings{settings}, layers...)
	p := m.Defaults()
	parameters := m.d.Declare(&p)
	for _, layer := range layers {
		if err := apply(parameters, layer); err != nil {
			return nil, err
		}
	}
	instance, err := m.instance(p)
	if err != nil {
		return nil, err
	}
	instance.leaveOpen(layers)
	return instance, nil
}

func (m *Typed[P]) instance(p P) (*Instance, error) {
	parameters := m.d.Declare(&p)
	if err := check(parameters); err != nil {
		return nil, err
	}
	if m.d.Complete != nil {
		if err := m.d.Complete(&p); err != nil {
			return nil, err
		}
	}
	build := func(ctx context.Context, run Run) (*Result, error) { return m.d.Build(ctx, p, run) }
	return &Instance{Model: m, parameters: parameters, build: build}, nil
}

// Find returns the parameter of the given name.
func Find(parameters []Parameter, name string) (Parameter, error) {
	if i := slices.IndexFunc(parameters, func(p Parameter) bool { return p.Name == name }); i >= 0 {
		return parameters[i], nil
	}
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
	}
	return Parameter{}, &ParameterError{name, text.Unknown("parameter", name, names)}
}

// apply sets one layer of settings, after clearing what they replace.
func apply(parameters []Parameter, layer Settings) error {
	var given []Parameter
	for _, name := range slices.Sorted(maps.Keys(layer)) {
		p, err := Find(parameters, name)
		if err != nil {
			return err
		}
		given = append(given, p)
	}
	for _, p := range given {
		for _, other := range parameters {
			var err error
			if p.Kind == KindProbability && other.Kind == KindProbability {
				err = other.Set("0")
			} else if layer[p.Name] != "" && layer[p.Name] != "false" && slices.Contains(p.replaces, other.Name) {
				err = other.Set("")
			}
			if err != nil {
				return &ParameterError{other.Name, err}
			}
		}
	}
	for _, p := range given {
		if err := p.Set(layer[p.Name]); err != nil {
			return &ParameterError{p.Name, err}
		}
	}
	return nil
}

// check tests each parameter's range, and the sum of the probabilities.
func check(parameters []Parameter) error {
	var names []string
	sum := 0.0
	for _, p := range parameters {
		if err := p.check(); err != nil {
			return &ParameterError{p.Name, err}
		}
		if p.Kind == KindProbability {
			names = append(names, p.Name)
			sum += p.float()
		}
	}
	if names != nil && math.Abs(sum-1) > 1e-6 {
		return Invalid(names[0], "the probabilities %s must sum to 1, not %.7g", strings.Join(names, ", "), sum)
	}
	return nil
}
