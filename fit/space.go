package fit

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/model"
)

// TargetFile is the name by which a config refers to the target, if its model
// is given the target's degrees. Save the target under it, beside the config.
const TargetFile = "target-copy.json"

// A space is all the settings that a model may be given, as points in a unit cube.
type space struct {
	model model.Model
	fixed model.Settings
	axes  []axis
	// given names the statistics that the model is handed or steered to.
	given []string
	// symbols is the alphabet of which words use the first few.
	symbols []rune
	// sizeName is the parameter that sets the size, if there is one.
	sizeName string
	// adjust, if set, finishes a point's settings from its values, for a network of the given size.
	adjust func(settings model.Settings, values []float64, size int)
	// pull is the loss for the square of a point's distance from the start. It
	// settles the parameters that the statistics leave free.
	pull float64
}

// An axis is one direction of a space.
type axis struct {
	name string
	kind model.Kind // "" if the axis is no parameter, and only helps to set one
	model.Range
	whole   bool
	choices []string
	// follows is the gauge that the axis sets directly, or −1. Such an axis is calibrated rather than searched.
	follows int
	start   float64 // where the search begins
}

// A point has a coordinate from 0 to 1 on each axis, and a seed that spells its word.
type point struct {
	at       []float64
	spelling uint64
}

func (p point) clone() point { return point{slices.Clone(p.at), p.spelling} }

// searched counts the parameters that a model offers to a fit.
func searched(m model.Model) (n int) {
	for _, p := range m.Parameters() {
		if p.Search != nil {
			n++
		}
	}
	return n
}

// takesDegrees reports whether a fit hands a model the target itself, for its degrees.
func takesDegrees(m model.Model) bool {
	return !m.Info().Planar && slices.ContainsFunc(m.Parameters(), func(p model.Parameter) bool { return p.Kind == model.KindNetwork })
}

// spaceOf reads a model's declarations. A parameter that has a statistic's
// name, such as nodes or mean-degree, takes its value from the target.
func (s *study) spaceOf(m model.Model) *space {
	sp := &space{model: m, fixed: model.Settings{}}
	for _, p := range m.Parameters() {
		follows := s.gaugeFor(strings.ReplaceAll(p.Name, "-", "_"))
		switch {
		case p.Name == s.sizeName():
			sp.sizeName = p.Name
		case p.Kind == model.KindNetwork && takesDegrees(m):
			sp.fixed[p.Name] = TargetFile
			sp.given = s.ofDegrees()
		case p.Search == nil:
		case p.IsNumber() && follows >= 0:
			sp.follow(s, follows, p.Name, p.Kind, p.Min, p.Max)
		default:
			sp.add(p)
		}
	}
	if isSteered(m) {
		s.steer(sp)
	}
	return sp
}

// ofDegrees names the statistics that the degrees fix, wholly or nearly.
func (s *study) ofDegrees() []string {
	names := []string{"heterogeneity", "motifs4_path_share"}
	for _, g := range s.gauges {
		if g.OfDegrees {
			names = append(names, g.Name)
		}
	}
	return names
}

func (sp *space) add(p model.Parameter) {
	a := axis{name: p.Name, kind: p.Kind, Range: *p.Search, whole: p.Kind != model.KindReal && p.Kind != model.KindProbability, follows: -1, start: 0.5}
	switch p.Kind {
	case model.KindBool:
		a.choices = []string{"false", "true"}
	case model.KindChoice:
		a.choices = p.Choices
	case model.KindText:
		sp.symbols = []rune(p.Value())
	}
	if a.choices != nil {
		a.Range = model.Range{High: float64(len(a.choices) - 1)}
		a.start = a.place(float64(max(0, slices.Index(a.choices, p.Value()))))
	} else if p.Kind == model.KindWords {
		a.start = a.place(float64(len(p.Value())))
	} else if x, err := strconv.ParseFloat(p.Value(), 64); err == nil {
		a.start = a.place(x)
	}
	sp.axes = append(sp.axes, a)
	if p.Kind == model.KindWords { // how a word repeats itself decides what an insertion does to it
		sp.axes = append(sp.axes,
			axis{name: "regularity", Low: -0.2, High: 1.1, follows: -1},
			axis{name: "period", Low: 1, High: 4, whole: true, follows: -1})
	}
}

// follow adds an axis that starts at a gauge's value.
func (sp *space) follow(s *study, gauge int, name string, kind model.Kind, least, most float64) {
	g := &s.gauges[gauge]
	x := min(max(g.value, least), most)
	a := axis{name: name, kind: kind, follows: gauge, Low: max(least, x-15*g.unit), High: min(most, x+15*g.unit)}
	a.start = a.place(x)
	sp.axes, sp.given = append(sp.axes, a), append(sp.given, g.Name)
}

// ends returns the axis's range on the scale along which it is even. Each whole number gets a full share.
func (a *axis) ends() (low, high float64) {
	if low, high = a.Low, a.High; a.whole {
		low, high = low-0.499, high+0.499
	}
	if a.Log {
		return math.Log(low), math.Log(high)
	}
	return low, high
}

func (a *axis) value(u float64) float64 {
	low, high := a.ends()
	x := low + u*(high-low)
	if a.Log {
		x = math.Exp(x)
	}
	switch {
	case a.whole:
		return math.Floor(x + 0.5)
	case a.follows >= 0:
		return rounded(x, 6)
	}
	return rounded(x, 3)
}

// place is the inverse of value.
func (a *axis) place(x float64) float64 {
	low, high := a.ends()
	if a.Log {
		x = math.Log(max(x, a.Low))
	}
	return within((x - low) / (high - low))
}

// narrow cuts an axis's range, and keeps its start where it was if it can.
func (a *axis) narrow(low, high float64) {
	start := a.value(a.start)
	a.Low, a.High = max(a.Low, low), min(a.High, high)
	a.start = a.place(start)
}

func within(u float64) float64 { return min(max(u, 0), 1) }

func rounded(x float64, digits int) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return x
}

func (sp *space) find(name string) int {
	return slices.IndexFunc(sp.axes, func(a axis) bool { return a.name == name })
}

// fix gives a parameter one value, in place of its axis.
func (sp *space) fix(name, value string) {
	sp.fixed[name], sp.axes = value, slices.DeleteFunc(sp.axes, func(a axis) bool { return a.name == name })
}

// free lists the axes that are searched.
func (sp *space) free() (places []int) {
	for i, a := range sp.axes {
		if a.follows < 0 {
			places = append(places, i)
		}
	}
	return places
}

func (sp *space) start() point {
	p := point{at: make([]float64, len(sp.axes))}
	for i, a := range sp.axes {
		p.at[i] = a.start
	}
	return p
}

// values returns a point's number on each axis. Probabilities are thousandths
// that sum to 1, and each is 0 over a quarter of its axis, so that the faces and
// corners of their simplex are searched too.
func (sp *space) values(p point) []float64 {
	values := make([]float64, len(sp.axes))
	sum, largest := 0.0, -1
	for i := range sp.axes {
		if a := &sp.axes[i]; a.kind != model.KindProbability {
			values[i] = a.value(p.at[i])
			continue
		}
		values[i] = math.Pow(max(0, p.at[i]-0.25), 2)
		if sum += values[i]; largest < 0 || p.at[i] > p.at[largest] {
			largest = i
		}
	}
	if largest < 0 {
		return values
	}
	left := 1000.0
	for i, a := range sp.axes {
		if a.kind == model.KindProbability && i != largest {
			share := math.Round(1000 * values[i] / max(sum, 1e-12))
			values[i], left = share/1000, left-share
		}
	}
	values[largest] = left / 1000
	return values
}

// settings returns what a point stands for, in a network of the given size.
func (sp *space) settings(p point, size int) model.Settings {
	settings, values, symbols := maps.Clone(sp.fixed), sp.values(p), sp.symbols
	if sp.sizeName != "" {
		settings[sp.sizeName] = strconv.Itoa(size)
	}
	for i, a := range sp.axes {
		switch {
		case a.kind == "":
		case a.choices != nil:
			settings[a.name] = a.choices[int(values[i])]
		case a.kind == model.KindText:
			symbols = symbols[:min(len(symbols), int(values[i]))]
			settings[a.name] = string(symbols)
		case a.kind == model.KindWords:
			settings[a.name] = spell(symbols, int(values[i]), values[i+1], int(values[i+2]), p.spelling)
		default:
			settings[a.name] = strconv.FormatFloat(values[i], 'g', -1, 64)
		}
	}
	if sp.adjust != nil {
		sp.adjust(settings, values, size)
	}
	return settings
}

// spell returns a word in which a share of the symbols repeat with a period, and
// the rest are random. A small change in any argument but the seed changes it little.
func spell(symbols []rune, length int, regularity float64, period int, seed uint64) string {
	rng, word := model.Run{Seed: seed}.Rand(), make([]rune, length)
	for i := range word {
		word[i] = symbols[int(rng.Float64()*float64(len(symbols)))]
		if rng.Float64() < regularity {
			word[i] = symbols[i%period%len(symbols)]
		}
	}
	return string(word)
}

func (a *axis) isCount() bool {
	return a.whole && (a.kind == model.KindInteger || a.kind == model.KindWords)
}

// confine folds a point's whole numbers into the neighbourhood of the start.
func (sp *space) confine(p point) {
	const reach = 0.3
	for i, a := range sp.axes {
		if low, high := within(a.start-reach), within(a.start+reach); a.isCount() && (p.at[i] < low || p.at[i] > high) {
			p.at[i] = high - math.Mod(math.Abs(p.at[i]-high), high-low)
		}
	}
}

// niche names a point's region: the third of its range in which each whole number lies.
func (sp *space) niche(p point) string {
	var name []byte
	for i, a := range sp.axes {
		if a.isCount() {
			name = append(name, byte(2.99*sp.coordinate(p, i)))
		}
	}
	return string(name)
}

// random returns a point drawn evenly over some of the free axes. On the rest it
// keeps the defaults, which are a better guess than most.
func (sp *space) random(rng *rand.Rand) point {
	p, kept := sp.start(), rng.Float64()*0.6
	for _, i := range sp.free() {
		if u := rng.Float64(); rng.Float64() > kept || sp.axes[i].kind == "" {
			p.at[i] = u
		}
	}
	p.spelling = rng.Uint64()
	return p
}

// nudge moves a point at random along a few of the given axes, by about step.
func (sp *space) nudge(p point, axes []int, step float64, rng *rand.Rand) point {
	p = p.clone()
	sure := axes[rng.IntN(len(axes))]
	for _, i := range axes {
		a := &sp.axes[i]
		if i != sure && rng.IntN(len(axes)) > 1 {
			continue
		}
		move := step * rng.NormFloat64()
		if x := a.value(p.at[i]); a.whole && i == sure && a.value(within(p.at[i]+move)) == x {
			move = a.place(x+math.Copysign(1, move)) - p.at[i]
		}
		p.at[i] = within(p.at[i] + move)
	}
	if rng.IntN(6) == 0 {
		p.spelling = rng.Uint64()
	}
	return p
}
