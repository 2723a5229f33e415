package model

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/plexus/network"
)

// An Instance is a model with complete, valid parameters. Goroutines may share it.
type Instance struct {
	Model      Model
	parameters []Parameter
	build      func(context.Context, Run) (*Result, error)

	open   []string   // the parameters that are left to the starting network
	layers []Settings // that made the instance, if it starts from a network
}

// Parameters lists the parameters, holding the instance's values.
func (in *Instance) Parameters() []Parameter { return in.parameters }

// Settings returns the value of every parameter but those that [Run.From] may yet
// settle. Configuring the model with them gives an equal instance.
func (in *Instance) Settings() Settings {
	s := make(Settings, len(in.parameters))
	for _, p := range in.parameters {
		if !slices.Contains(in.open, p.Name) {
			s[p.Name] = p.Value()
		}
	}
	return s
}

// From returns the parameter that names the network to pass as [Run.From],
// if the instance starts from one.
func (in *Instance) From() (p Parameter, ok bool) {
	for _, p := range in.parameters {
		if p.Kind == KindNetwork && p.Value() != "" {
			return p, true
		}
	}
	return Parameter{}, false
}

// MarshalJSON writes the parameters as a network file stores them.
func (in *Instance) MarshalJSON() ([]byte, error) { return in.origin(0).Parameters, nil }

// Generate makes a network, and records in it how to make it again.
func (in *Instance) Generate(ctx context.Context, run Run) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var notes []string
	if source, ok := in.From(); ok {
		if run.From == nil {
			return nil, Invalid(source.Name, "the network %s must be read and passed as Run.From", source.Value())
		}
		heir, err := in.inherit(run.From.Origin)
		if err != nil {
			return nil, Invalid(source.Name, "%s stores parameters that do not suit this run: %v", source.Value(), err)
		}
		if taken := heir.differences(in); taken != "" {
			notes = []string{fmt.Sprintf("took %s from %s", taken, source.Value())}
		}
		in = heir
	}
	origin := in.origin(run.Seed)
	if run.Watch != nil {
		run.Watch = stamping(run.Watch, origin)
	}
	result, err := in.build(ctx, run)
	if err != nil {
		if _, named := errors.AsType[*ParameterError](err); notes != nil && !named && ctx.Err() == nil {
			err = fmt.Errorf("%w (the run %s)", err, notes[0])
		}
		return nil, err
	}
	result.Network.Origin, result.Notes = &origin, append(notes, result.Notes...)
	return result, nil
}

// origin holds the parameters that have a value, in their declared order.
func (in *Instance) origin(seed uint64) network.Origin {
	var members []string
	for _, p := range in.parameters {
		if value := p.Value(); value != "" {
			members = append(members, fmt.Sprintf("%q:%s", p.Name, p.Literal(value)))
		}
	}
	return network.Origin{Model: in.Model.Info().Name, Parameters: []byte("{" + strings.Join(members, ",") + "}"), Seed: seed}
}

// stamping gives the networks that a watcher copies the origin of their run.
func stamping(watch func(Moment) error, origin network.Origin) func(Moment) error {
	return func(m Moment) error {
		if unstamped := m.Network; unstamped != nil {
			m.Network = func() (*network.Network, error) {
				net, err := unstamped()
				if err == nil {
					net.Origin = new(origin)
				}
				return net, err
			}
		}
		return watch(m)
	}
}
