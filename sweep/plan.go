package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.org/plexus/config"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/planar"
)

// Limits on a plan.
const (
	maxPoints = 1_000_000
	maxRuns   = 100_000_000
)

// cachedPoints is how many of a grid's instances are kept, not configured for each run.
const cachedPoints = 1000

// A plan is a config that has been checked at every point of its grid. Its
// settings are pinned, so that a later change of a default does not change them.
type plan struct {
	config.Config
	points     int
	labels     [][]string // each axis's values, as tables show them
	strides    []int      // how many points pass before each axis moves on
	instances  []*model.Instance
	sources    []string // the paths of the networks that runs start from
	sourceKey  string   // the parameter that names them
	statistics []*measure.Statistic
	defaulted  bool // the config chose no statistics
}

// newPlan checks a config. It reads no file and leaves the seed as it is.
func newPlan(c *config.Config) (*plan, error) {
	p := &plan{Config: *c, points: 1}
	p.Replicates = max(1, c.Replicates)
	p.Settings, p.Grid = model.Settings{}, slices.Clone(c.Grid)
	maps.Copy(p.Settings, c.Settings)
	for _, step := range []func() error{p.resolvePaths, p.checkGrid, p.checkPoints, p.checkStatistics, p.checkView} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// resolvePaths makes the networks' paths absolute, for workers that start elsewhere.
func (p *plan) resolvePaths() error {
	var failure error
	absolute := func(path string) string {
		if path == "" {
			return ""
		}
		path, err := filepath.Abs(path)
		failure = errors.Join(failure, err)
		return path
	}
	for _, parameter := range p.Model.Parameters() {
		if parameter.Kind != model.KindNetwork {
			continue
		}
		p.sourceKey = parameter.Name
		if path, ok := p.Settings[parameter.Name]; ok {
			p.Settings[parameter.Name] = absolute(path)
		}
		if i := p.axis(parameter.Name); i >= 0 {
			paths := slices.Clone(p.Grid[i].Values)
			for j := range paths {
				paths[j] = absolute(paths[j])
			}
			p.Grid[i].Values = paths
		}
	}
	return failure
}

// axis returns the place of a parameter in the grid, or −1.
func (p *plan) axis(name string) int {
	return slices.IndexFunc(p.Grid, func(a config.Axis) bool { return a.Name == name })
}

// checkGrid lays the axes across one another, the last varying fastest. The
// model's probabilities move in step instead, or they could not all sum to 1.
func (p *plan) checkGrid() error {
	p.labels, p.strides = make([][]string, len(p.Grid)), make([]int, len(p.Grid))
	inStep := -1
	for i, axis := range slices.Backward(p.Grid) {
		parameter, err := model.Find(config.Parameters(p.Model), axis.Name)
		if err != nil {
			return p.At(axis.Name, err)
		}
		p.labels[i], err = axisLabels(parameter, axis.Values)
		follows := parameter.Kind == model.KindProbability && len(axis.Values) > 1
		switch {
		case err != nil:
		case p.axis(axis.Name) < i:
			err = errors.New("the grid has it twice")
		case follows && inStep >= 0:
			p.strides[i] = p.strides[inStep]
			if other := p.Grid[inStep]; len(other.Values) != len(axis.Values) {
				err = fmt.Errorf("probabilities vary in step, so give it %d values, as %s has", len(other.Values), other.Name)
			}
		case len(axis.Values) > maxPoints/p.points:
			err = fmt.Errorf("the grid has over %d points, which is the limit; split the plan", maxPoints)
		default:
			p.strides[i], p.points = p.points, p.points*len(axis.Values)
			if follows {
				inStep = i
			}
		}
		if err != nil {
			return p.At(axis.Name, &model.ParameterError{Name: axis.Name, Err: err})
		}
		delete(p.Settings, axis.Name)
	}
	if p.Replicates > maxRuns/p.points {
		return p.At("replicates", model.Invalid("replicates", "the plan has over %d runs, which is the limit; split it", maxRuns))
	}
	return nil
}

// axisLabels writes an axis's values in their standard form, so that 1e2 and 100.0 are both 100.
func axisLabels(parameter model.Parameter, values []string) (labels []string, err error) {
	if len(values) == 0 {
		return nil, errors.New("give a list of the values to try")
	}
	seen := map[string]bool{}
	for _, value := range values {
		if err := parameter.Set(value); err != nil {
			return nil, err
		}
		label := strings.ReplaceAll(parameter.Value(), "\n", "; ")
		if seen[label] && parameter.Kind != model.KindProbability {
			return nil, fmt.Errorf("%s is listed twice; for more runs of it, raise replicates", value)
		}
		seen[label] = true
		labels = append(labels, label)
	}
	if parameter.Kind == model.KindNetwork {
		shorten(labels)
	}
	return labels, nil
}

// shorten drops the folders that all the paths share.
func shorten(paths []string) {
	shared := filepath.ToSlash(paths[0])
	for i := range paths {
		paths[i] = filepath.ToSlash(paths[i])
		for !strings.HasPrefix(paths[i], shared) {
			shared = shared[:len(shared)-1]
		}
	}
	for i := range paths {
		paths[i] = paths[i][strings.LastIndex(shared, "/")+1:]
	}
}

// checkPoints configures the model at every point, and pins the values that all points share.
func (p *plan) checkPoints() error {
	var shared model.Settings
	for point := range p.points {
		instance, err := p.instance(point)
		if err != nil {
			return p.blame(point, err)
		}
		if point < cachedPoints {
			p.instances = append(p.instances, instance)
		}
		if source, ok := instance.From(); ok && !slices.Contains(p.sources, source.Value()) {
			p.sources = append(p.sources, source.Value())
		}
		settings := instance.Settings()
		if point == 0 {
			shared = settings
		}
		maps.DeleteFunc(shared, func(name, value string) bool { return value == "" || value != settings[name] })
	}
	p.pin(shared)
	return nil
}

// pin writes the shared values into the settings. Setting one probability
// clears the others, so none is pinned if some come from a grid of presets.
func (p *plan) pin(shared model.Settings) {
	parameters := p.Model.Parameters()
	loose := slices.ContainsFunc(parameters, func(q model.Parameter) bool {
		return q.Kind == model.KindProbability && shared[q.Name] == "" && p.axis(q.Name) < 0
	})
	for _, q := range parameters {
		if shared[q.Name] != "" && p.axis(q.Name) < 0 && !(loose && q.Kind == model.KindProbability) {
			p.Settings[q.Name] = shared[q.Name]
		}
	}
}

// blame says at which point a mistake shows, and gives it a line if it has none.
func (p *plan) blame(point int, err error) error {
	key := "model"
	if len(p.Grid) > 0 {
		key = p.Grid[0].Name
		err = fmt.Errorf("%w (at %s)", err, p.describe(point))
	}
	if _, placed := errors.AsType[*config.Error](err); placed {
		return err
	}
	return p.At(key, err)
}

func (p *plan) checkStatistics() error {
	names := p.Statistics
	if p.defaulted = len(names) == 0; p.defaulted {
		names = defaultStatistics(p.Model)
	}
	p.Statistics = nil
	for _, name := range names {
		statistic, err := measure.Find(name)
		if err == nil && statistic.Planar && !p.Model.Info().Planar {
			err = fmt.Errorf("%s needs rings, and the model %s is not planar", name, p.Model.Info().Name)
		}
		if err != nil {
			return p.At("statistics", err)
		}
		if !slices.Contains(p.statistics, statistic) {
			p.statistics, p.Statistics = append(p.statistics, statistic), append(p.Statistics, statistic.Name)
		}
	}
	return nil
}

// defaultStatistics names the cheap numbers, and for a graph the path length, which every paper quotes.
func defaultStatistics(m model.Model) (names []string) {
	for _, s := range measure.Statistics() {
		wanted := s.Cheap && !s.Planar || s.Name == "path_length"
		if m.Info().Planar {
			wanted = s.Cheap
		}
		if wanted && s.Shape == measure.Scalar {
			names = append(names, s.Name)
		}
	}
	return names
}

func (p *plan) checkView() error {
	if info := p.Model.Info(); !info.Planar {
		if p.View != "" {
			return p.At("view", fmt.Errorf("a view is for planar models, and %s is not one; remove it", info.Name))
		}
		return nil
	}
	view, err := planar.ParseView(cmp.Or(p.View, string(planar.Raw)))
	if err != nil {
		return p.At("view", err)
	}
	p.View = string(view)
	return nil
}

// places returns a point's place on each axis.
func (p *plan) places(point int) []int {
	places := make([]int, len(p.Grid))
	for i, axis := range p.Grid {
		places[i] = point / p.strides[i] % len(axis.Values)
	}
	return places
}

// values returns a point's value on each axis, as tables show it.
func (p *plan) values(point int) []string {
	values := make([]string, len(p.Grid))
	for i, place := range p.places(point) {
		values[i] = p.labels[i][place]
	}
	return values
}

func (p *plan) describe(point int) string {
	values := p.values(point)
	for i, axis := range p.Grid {
		values[i] = axis.Name + " = " + values[i]
	}
	return strings.Join(values, ", ")
}

func (p *plan) instance(point int) (*model.Instance, error) {
	if point < len(p.instances) {
		return p.instances[point], nil
	}
	settings := model.Settings{}
	for i, place := range p.places(point) {
		settings[p.Grid[i].Name] = p.Grid[i].Values[place]
	}
	return p.Instance(settings, nil)
}

// Runs are numbered a replicate at a time, so that more replicates only add
// numbers, and a sweep that is stopped early has covered the whole grid.

func (p *plan) runs() int { return p.points * p.Replicates }

func (p *plan) number(point, replicate int) int { return (replicate-1)*p.points + point }

func (p *plan) locate(run int) (point, replicate int) { return run % p.points, run/p.points + 1 }

func (p *plan) seed(point, replicate int) uint64 { return seedOf(*p.Seed, point, replicate) }

func seedOf(seed uint64, point, replicate int) uint64 {
	return model.DeriveSeed(model.DeriveSeed(seed, uint64(point)), uint64(replicate-1))
}

// shard deals the runs out in turn, to shards 1 to count. Each replicate starts
// at another point, or one shard could get all the runs of the slowest.
func (p *plan) shard(run, count int) int {
	point, replicate := p.locate(run)
	turn := int(model.DeriveSeed(0, uint64(replicate)) % uint64(p.points))
	return p.number((point+turn)%p.points, replicate)%count + 1
}
