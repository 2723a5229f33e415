package table

import (
	"example.org/plexus/measure"
	"example.org/plexus/model"
)

// Generated returns the entry of a finished run: its model, seed and figures, and its statistics.
func Generated(result *model.Result, statistics *measure.Result) Entry {
	origin := result.Network.Origin
	facts := []Fact{Text("model", origin.Model), Seed(origin.Seed)}
	for _, f := range result.Figures {
		facts = append(facts, Number(f.Name, f.Value))
	}
	return Entry{Title: origin.Model, Facts: facts, Result: statistics}
}
