package fit

import (
	"example.org/plexus/config"
	"example.org/plexus/model"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// A Verdict says how well a model explains the target.
type Verdict string

// The verdicts, from best to worst.
const (
	// Fits means that the target lies within the model's spread on every statistic, fitted or not.
	Fits Verdict = "fits"
	// Partly means that the model matches the fitted statistics, and misses some others.
	Partly Verdict = "fits in part"
	// Misses means that it cannot match even the fitted ones.
	Misses Verdict = "does not fit"
	// Unchecked means that the fit was stopped before the model could be judged.
	Unchecked Verdict = "unchecked"
	// Failed means that the model made no network.
	Failed Verdict = "failed"
)

// A Result is a finished or stopped fit. It can be marshalled as JSON.
type Result struct {
	// Name is the target's.
	Name string `json:"target"`
	// Summary gives the answer in a sentence or two.
	Summary string `json:"summary"`
	// Verdict is that of the best model.
	Verdict Verdict `json:"verdict"`
	Seed    uint64  `json:"seed"`
	// View is how planar networks were seen.
	View planar.View `json:"view,omitempty"`
	// Seen is the target's network through that view, and nil for typed statistics.
	Seen    *network.Network `json:"-"`
	Stopped bool             `json:"stopped"`
	// Models are ranked, best first. The first has an Instance.
	Models []*ModelFit `json:"models"`
	Notes  []string    `json:"notes,omitempty"`
}

// A ModelFit is one model at its best. Its figures all come from seeds that the search did not use.
type ModelFit struct {
	Model string `json:"model"`
	// Rank counts from 1. Models that cannot be told apart share a rank, and are Tied.
	Rank    int     `json:"rank"`
	Tied    bool    `json:"tied"`
	Verdict Verdict `json:"verdict"`
	// Score is the error on the statistics that were held out, or on the fitted
	// ones if none were. Lower is better, and 1 is about 5%. It is nil without Checks.
	Score *float64 `json:"score"`
	// Free counts the numbers that the model takes from the target.
	Free int `json:"free_parameters"`
	// Instance has the target's size. It is nil if the model could make no network.
	Instance *model.Instance `json:"parameters"`
	Ranges   []Range         `json:"ranges"`
	Checks   []Check         `json:"statistics"`
	Bands    []Band          `json:"-"`
	// Example is the first fresh network, through the view. It is nil if the first few runs failed.
	Example *network.Network `json:"-"`
	// Runs counts the search's networks, Fresh those that the model was judged by, and Failures the fresh runs that gave none.
	Runs     int `json:"search_runs"`
	Fresh    int `json:"fresh_runs"`
	Failures int `json:"failed_runs"`
	// Problem says why runs failed, or why there is no verdict.
	Problem string   `json:"problem,omitempty"`
	Notes   []string `json:"notes,omitempty"`

	sharper *ModelFit // the rival that it yields to, whatever their verdicts
}

// Config returns the model's config, or nil if it has no Instance. It has no
// seed, so each use gives new networks. See also [TargetFile].
func (m *ModelFit) Config() *config.Config {
	if m.Instance == nil {
		return nil
	}
	return config.FromInstance(m.Instance)
}

// A Range says how well a parameter is pinned down.
type Range struct {
	Name string `json:"name"`
	// Counts says what the numbers count, if the parameter is not itself a number.
	Counts string `json:"counts,omitempty"`
	// Choices, if set, are the parameter's values, and the numbers are places among them.
	Choices []string `json:"choices,omitempty"`
	Value   float64  `json:"value"`
	// Low and High span the values at which the model made a network as near to the target as the best fit's own are.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Least and Most bound the search, and Share is how much of it the range takes up.
	Least float64 `json:"searched_from"`
	Most  float64 `json:"searched_to"`
	Share float64 `json:"share_of_search"`
}

// A Check sets one of the target's statistics against a model's networks. If
// IsDistance is set, the numbers are distances from the model's mean:
// Kolmogorov–Smirnov for a distribution, and Mahalanobis for "fitted_together".
type Check struct {
	Name  string `json:"name"`
	Label string `json:"-"`
	// Fitted is false for a statistic that was held out.
	Fitted bool `json:"fitted"`
	// Given marks a statistic that the model was handed or steered to. Matching it earns no credit.
	Given      bool    `json:"given"`
	IsDistance bool    `json:"is_distance,omitempty"`
	Target     float64 `json:"target"`
	// Spread is nil if the statistic is undefined on most of the model's networks.
	*Spread
	// Inside says that the target lies within the model's spread.
	Inside bool `json:"inside"`
	// Close says that the model's mean is within 10% of the target, or within its interval.
	Close bool `json:"close"`

	minor         bool
	weight, error float64 // in the score
}

// A Spread describes a statistic over a model's networks.
type Spread struct {
	Mean float64 `json:"mean"`
	SD   float64 `json:"sd"`
	// Low and High hold 95% of them.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Percentile is the share of them below the target, from 0 to 100.
	Percentile float64 `json:"percentile"`
	// Z is how far the target lies above their median, in standard deviations
	// that allow for skew and for the target's own uncertainty.
	Z float64 `json:"z"`
}

// A Band is a distribution over a model's networks, beside the target's.
type Band struct {
	Name string
	// Tail marks shares that are of X or more, rather than of X.
	Tail bool
	// Target is nil for typed statistics. Low and High hold 95% of the networks.
	X, Target, Mean, Low, High []float64
}
