// Package structured implements Frisco's network model with structured nodes.
//
// Every node holds a word. A new node is an edited copy of an old one, and is
// joined to every node whose word is close to its own.
package structured

import (
	"example.org/plexus/graph"
	"example.org/plexus/model"
)

// Limits on a run, beyond those of [graph.CheckSize].
const (
	// maxWord is the length of the longest word, in symbols.
	maxWord = 1_000_000
	// maxBytes bounds the memory that the words and their index take.
	maxBytes = 4e9
)

// Params are the model's parameters.
type Params struct {
	// Nodes and Attempts say when to stop. One of them must be [model.Auto].
	Nodes, Attempts int
	// Alphabet lists the symbols, and Initial the words of the first nodes.
	Alphabet string
	Initial  []string
	// The probabilities of the four kinds of edit, which sum to 1.
	Mutate, Insert, Delete, Duplicate float64
	// Edits is the number of edits that make a new word.
	Edits int
	// Tandem puts a duplicated segment right after its original.
	Tandem bool
	// Words are compared in groups of Unit symbols, and joined if at most
	// MaxDistance groups fail to match.
	Unit, MaxDistance int
	// Ordered makes groups match only if they are identical.
	Ordered bool
	// Matches are lines such as "AA = BB". If there are any, groups match when
	// they are identical or listed, and Ordered is ignored.
	Matches []string
	// AllAtOnce copies only the initial words.
	AllAtOnce bool
	// KeepIsolated keeps a new node that has no edge.
	KeepIsolated bool
	// Prune removes the nodes of lower degree than this, once, at the end.
	Prune int
}

// Model is the structured-node model.
var Model = model.Define(model.Definition[Params]{Info: info(), Defaults: defaults, Declare: declare, Complete: complete, Build: build})

func info() model.Info {
	return model.Info{
		Name:    "structured",
		Summary: "Nodes carry words, copy them with errors, and join when their words are alike",
		Help: "Each step picks a node at random and edits a copy of its word by mutation, insertion, deletion or " +
			"duplication. The copy becomes a node if it is new and is within the maximum distance of some node, and " +
			"it is joined to every such node.\n\n" +
			"The distance between two words is the number of groups of symbols that do not match, over the length " +
			"of the shorter word. Groups match if they hold the same symbols in any order, unless --ordered or " +
			"--matches says otherwise.",
		Example: "plexus generate structured --preset celegans -o worm.svg\n" +
			"plexus generate structured --nodes 100000 --prune 5 -o big.edges\n" +
			"plexus generate structured --alphabet ACGT --initial GATTACAGATTACA --mutate 0.8 --insert 0.2 --nodes 500",
		Cite: "P. Frisco, A network model with structured nodes, arXiv:1011.2336",
		Presets: []model.Preset{
			{Name: "growth", Help: "the paper's comparison with Barabási–Albert; the default"},
			{Name: "celegans", Help: "the paper's fit to the neural network of C. elegans", Settings: model.Settings{
				"nodes": "282", "alphabet": "AT", "initial": "ATATATATATAT", "max-distance": "1",
			}},
			{Name: "ecoli", Help: "the paper's fit to the protein network of E. coli, with ordered groups for its unpublished matches file", Settings: model.Settings{
				"nodes": "230", "alphabet": "ATC", "initial": "ATCATCTCATCACT", "mutate": "0.4", "duplicate": "0.6",
				"max-distance": "1", "ordered": "true",
			}},
		},
	}
}

func defaults() Params {
	return Params{
		Nodes: 3000, Attempts: model.Auto,
		Alphabet: "ABCDEFGHIJKLMNOPQRST", Initial: []string{"ABCDEFGHILMN"},
		Mutate: 1, Edits: 1, Unit: 2, MaxDistance: 2,
	}
}

func declare(p *Params) []model.Parameter {
	return []model.Parameter{
		model.Integer(&p.Nodes, "nodes", 1, graph.MaxNodes, "stop at this many nodes").
			Or("as many as the attempts give").Replacing("attempts"),
		model.Integer(&p.Attempts, "attempts", 0, 1e10, "stop after this many tries, kept or not (the paper's iterations)").
			Or("as many as the nodes need").Replacing("nodes"),
		model.Text(&p.Alphabet, "alphabet", model.KindText, "the symbols, such as ACGT").Searched(2, 4),
		model.List(&p.Initial, "initial", model.KindWords, "the word of a first node").SearchedLog(8, 120),
		model.Probability(&p.Mutate, "mutate", "probability that an edit changes a symbol").Searched(0, 1),
		model.Probability(&p.Insert, "insert", "probability that an edit inserts a symbol").Searched(0, 1),
		model.Probability(&p.Delete, "delete", "probability that an edit deletes a symbol").Searched(0, 1),
		model.Probability(&p.Duplicate, "duplicate", "probability that an edit copies a segment into a gap").Searched(0, 1),
		model.Integer(&p.Edits, "edits", 1, 10_000, "independent edits that make each new word").SearchedLog(1, 24),
		model.Bool(&p.Tandem, "tandem", "put a duplicated segment right after its original").Searched(0, 1),
		model.Integer(&p.Unit, "unit", 1, maxWord, "symbols in each group that is compared").Searched(1, 6),
		model.Integer(&p.MaxDistance, "max-distance", 0, maxWord, "join words that differ in at most this many groups").SearchedLog(1, 14),
		model.Bool(&p.Ordered, "ordered", "groups match only if they are identical").Replacing("matches").Searched(0, 1),
		model.List(&p.Matches, "matches", model.KindLines, "file of the groups that match, in lines such as AA = BB").Replacing("ordered"),
		model.Bool(&p.AllAtOnce, "all-at-once", "copy only the initial words"),
		model.Bool(&p.KeepIsolated, "keep-isolated", "keep new nodes that have no edge"),
		model.Integer(&p.Prune, "prune", 0, graph.MaxNodes, "at the end, remove the nodes of degree below this, in one pass"),
	}
}

func complete(p *Params) error {
	if len(p.Matches) > 0 {
		p.Ordered = false
	}
	switch {
	case p.Nodes != model.Auto && p.Attempts != model.Auto:
		return model.Invalid("attempts", "give either nodes or attempts, not both")
	case p.Nodes == model.Auto && p.Attempts == model.Auto:
		p.Nodes = defaults().Nodes
	}
	_, err := compile(*p)
	return err
}
