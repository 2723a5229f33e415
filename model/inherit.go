package model

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"example.org/plexus/network"
)

// leaveOpen notes the parameters that no layer gives, and that a starting network
// may give or, by giving others, cause to be worked out anew.
func (in *Instance) leaveOpen(layers []Settings) {
	if _, ok := in.From(); !ok {
		return
	}
	for _, p := range in.parameters {
		gives := func(layer Settings) bool { _, ok := layer[p.Name]; return ok }
		if (p.inherited || p.Derived != "") && !slices.ContainsFunc(layers, gives) {
			in.open = append(in.open, p.Name)
		}
	}
	for _, layer := range layers {
		in.layers = append(in.layers, maps.Clone(layer))
	}
}

// inherit returns the instance with its open parameters as the origin has them.
func (in *Instance) inherit(origin *network.Origin) (*Instance, error) {
	if in.open == nil || origin == nil || origin.Model != in.Model.Info().Name || origin.Parameters == nil {
		return in, nil
	}
	var stored map[string]json.RawMessage
	if err := json.Unmarshal(origin.Parameters, &stored); err != nil {
		return nil, err
	}
	taken := Settings{}
	for _, p := range in.parameters {
		if literal, ok := stored[p.Name]; ok && p.inherited && slices.Contains(in.open, p.Name) {
			taken[p.Name] = strings.Trim(string(literal), `"`) // a number, a switch or a choice
		}
	}
	return in.Model.Configure("", append(slices.Clip(in.layers), taken)...)
}

// differences lists the inherited values in which this instance differs from other.
func (in *Instance) differences(other *Instance) string {
	var list []string
	for i, p := range in.parameters {
		if p.inherited && p.Value() != other.parameters[i].Value() {
			list = append(list, p.Name+" "+p.Value())
		}
	}
	return strings.Join(list, ", ")
}
