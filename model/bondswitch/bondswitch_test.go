package bondswitch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"example.org/plexus/internal/testenv"
	"example.org/plexus/model"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

const still = " melt-steps=0 steps=0"

func TestLattices(t *testing.T) {
	for _, c := range []struct {
		words        string
		nodes, rings int
		box          planar.Point
	}{
		{"rings=64", 128, 64, planar.Point{X: 8 * math.Sqrt(3), Y: 12}},
		{"rings=100", 200, 100, planar.Point{X: 10 * math.Sqrt(3), Y: 15}},
		{"", 800, 400, planar.Point{X: 20 * math.Sqrt(3), Y: 30}},
		{"rings=4", 8, 4, planar.Point{X: 2 * math.Sqrt(3), Y: 3}},
		{"rings=81 mean-degree=4", 81, 81, planar.Point{X: 9, Y: 9}},
		{"rings=200 lattice=triangular", 100, 200, planar.Point{X: 10, Y: 5 * math.Sqrt(3)}},
	} {
		r := generate(t, c.words+still, model.Run{})
		m := r.Network.Map
		if len(m.Points) != c.nodes || m.Rings() != c.rings || m.Box.Sub(c.box).Length() > 1e-12 || figure(r.Figures, "energy") > 1e-12 || r.Notes != nil {
			t.Errorf("%s: %d nodes, %d rings, box %v, %v, %v", c.words, len(m.Points), m.Rings(), m.Box, r.Figures, r.Notes)
		}
	}
	if r := generate(t, "rings=101"+still, model.Run{}); len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "made 100 rings") {
		t.Errorf("notes %q", r.Notes)
	}
}

func TestThinning(t *testing.T) {
	for _, words := range []string{
		"mean-degree=2.6", "mean-degree=2.667", "mean-degree=3.01", "mean-degree=3.5", "mean-degree=4.01", "mean-degree=5",
		"mean-degree=3.02 min-degree=3", "mean-degree=3 lattice=square min-degree=3 max-degree=3",
		"mean-degree=3.2 min-ring=5", "mean-degree=4.2 max-degree=5", "mean-degree=2.6 max-ring=11",
	} {
		r := generate(t, words+still, model.Run{Seed: 1})
		p := defaults()
		instance, _ := Model.Configure("", settings(words+still))
		for name, field := range map[string]any{"mean-degree": &p.MeanDegree, "min-degree": &p.MinDegree, "max-degree": &p.MaxDegree, "min-ring": &p.MinRing, "max-ring": &p.MaxRing} {
			fmt.Sscan(instance.Settings()[name], field)
		}
		statistics := measured(t, r.Network)
		if k, rings := statistics.Number("mean_degree"), statistics.Number("rings"); math.Abs(k-p.MeanDegree) > 0.005 || math.Abs(rings-400) > 12 {
			t.Errorf("%s: mean degree %g and %g rings", words, k, rings)
		}
		for name, limits := range map[string][2]int{"degree_distribution": {p.MinDegree, p.MaxDegree}, distributionName: {p.MinRing, p.MaxRing}} {
			v, _ := statistics.Get(name)
			if low, high := v.Bins[0].X, v.Bins[len(v.Bins)-1].X; int(low) < limits[0] || int(high) > limits[1] {
				t.Errorf("%s: %s runs from %g to %g", words, name, low, high)
			}
		}
	}
}

func TestSchedule(t *testing.T) {
	for words, want := range map[string][]float64{
		"melt-steps=0 t-start=0.1 t-end=0.1":             {0.1},
		"melt-steps=0 t-start=1 t-end=0.01 t-step=1":     {1, 0.1, 0.01},
		"melt-steps=0 t-start=1 t-end=0.05 t-step=1":     {1, 0.1, 0.05},
		"melt-temperature=7 t-start=2 t-end=2 t-step=.1": {7, 2},
		"steps=0": {1e4},
	} {
		var got []float64
		generate(t, "rings=16 "+words, model.Run{Watch: func(m model.Moment) error {
			if m.EndsStage {
				got = append(got, figure(m.Figures, "temperature"))
			}
			return nil
		}})
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: temperatures %v, want %v", words, got, want)
		}
	}
	if a := started(t, defaults(), 1); a.total != 41_000 {
		t.Errorf("the paper's protocol has 41,000 trials, not %d", a.total)
	}
}

func TestCompletingTwiceChangesNothing(t *testing.T) {
	for _, words := range []string{"", "mean-degree=4.5", "from=a.json", "target=ring_size_distribution=5:1,6:1 move=switch k-bond=3"} {
		first, err := Model.Configure("", settings(words))
		if err != nil {
			t.Fatal(err)
		}
		if second, err := Model.Configure("", first.Settings()); err != nil || !maps.Equal(first.Settings(), second.Settings()) {
			t.Errorf("%s: %v", words, err)
		}
	}
}

// Multiplying by a power of two is exact, so the run must be the very same. By 100
// it can differ in rounding, and so in its course, but not in its statistics.
func TestScaleInvariance(t *testing.T) {
	scaled := func(k float64, extra string) string {
		return fmt.Sprintf("rings=64 k-bond=%g k-angle=%g melt-temperature=%g t-start=%g t-end=%g melt-steps=300 steps=600 t-step=1 %s",
			k, k/2, 1e4*k, k, k/8, extra)
	}
	for _, extra := range []string{"", "mean-degree=2.8 target=degree_variance=0.7"} {
		a, b := generate(t, scaled(1, extra), model.Run{Seed: 1}), generate(t, scaled(128, extra), model.Run{Seed: 1})
		if !reflect.DeepEqual(a.Network.Map.Drawing, b.Network.Map.Drawing) {
			t.Errorf("%q: scaling by 128 changed the network", extra)
		}
	}
	var acceptance, energy [2]float64
	for i, k := range []float64{1, 100} {
		for seed := range uint64(6) {
			r := generate(t, scaled(k, ""), model.Run{Seed: seed})
			acceptance[i] += figure(r.Figures, "accepted")
			energy[i] += figure(r.Figures, "energy") / k
		}
	}
	if math.Abs(acceptance[1]/acceptance[0]-1) > 0.05 || math.Abs(energy[1]/energy[0]-1) > 0.15 {
		t.Errorf("accepted %v, energies %v", acceptance, energy)
	}
}

func TestFixedAngle(t *testing.T) {
	r := generate(t, "rings=36 fixed-angle=true steps=20", model.Run{})
	fixed, free := Potential{1, 1, 3}.Energy(r.Network.Map), Potential{1, 1, 0}.Energy(r.Network.Map)
	if got := figure(r.Figures, "energy"); math.Abs(got-fixed) > 1e-9 || math.Abs(got-free) < 1 {
		t.Errorf("energy %g; %g at a fixed angle and %g otherwise", got, fixed, free)
	}
}

func TestBadParameters(t *testing.T) {
	for words, blame := range map[string]string{
		"min-degree=5 max-degree=4":         "min-degree",
		"min-degree=4":                      "min-degree",
		"min-degree=3":                      "min-degree: 3 leaves no legal move",
		"max-degree=3":                      "max-degree: 3 leaves no legal move",
		"max-ring=5":                        "max-ring: 5 is impossible",
		"min-ring=6 move=switch":            "min-ring: 6 leaves no legal move",
		"lattice=triangular":                "mean-degree",
		"lattice=honeycomb mean-degree=3.5": "mean-degree",
		"rings=4":                           "no legal mix move",
		"rings=1e12":                        "rings",
		"rings=1e7 mean-degree=2.5 max-degree=30": "would not fit in memory",
		"k-bond=NaN":                                        "k-bond",
		"t-end=0":                                           "t-end",
		"t-start=0.1 t-end=1":                               "t-end",
		"t-step=1e-6":                                       "t-step",
		"from=a.json mean-degree=3":                         "from",
		"mean-degree=2.6 max-ring=9 min-ring=9":             "min-ring",
		"target=degree_varience=1":                          `did you mean "degree_variance"`,
		"target=degree_variance":                            "NAME=VALUE",
		"target=degree_variance=NaN":                        "must be a number",
		"target=hexagon_fraction=40":                        "from 0 to 1",
		"target=mean_degree=2.8":                            "set mean-degree",
		"target=ring_size_distribution=5,6":                 "needs sizes and their shares",
		"target=ring_size_distribution=2:1,10:1":            "ring size from 3",
		"target=degree_variance=1 target=degree_variance=2": "twice",
	} {
		_, err := attempt(t, words, model.Run{})
		if _, ok := errors.AsType[*model.ParameterError](err); !ok || !strings.Contains(err.Error(), blame) {
			t.Errorf("%s: got %v, want %q", words, err, blame)
		}
	}
}

func TestFrom(t *testing.T) {
	first := generate(t, "rings=64 mean-degree=4.5 max-degree=12 steps=20", model.Run{Seed: 1})
	same := generate(t, "from=first"+still, model.Run{From: first.Network})
	if !reflect.DeepEqual(first.Network.Map.Points, same.Network.Map.Points) || len(same.Notes) != 1 ||
		math.Abs(figure(first.Figures, "energy")-figure(same.Figures, "energy")) > 1e-9 {
		t.Errorf("a run of no steps changed the network: %v, %v", same.Figures, same.Notes)
	}

	other := generate(t, "from=first rings=100 k-bond=3"+still, model.Run{From: first.Network})
	if notes := strings.Join(other.Notes, "\n"); !strings.Contains(notes, "rings is not used") {
		t.Errorf("got the notes %q", notes)
	}

	// In other units, and with a dangling edge and a very short one.
	d := generate(t, "rings=36"+still, model.Run{}).Network.Map.Drawing
	d.Points[1].Y = d.Points[0].Y + 0.01
	d.Points = append(d.Points, d.Points[10].Add(planar.Point{X: 0.2, Y: 0.1}))
	d.Edges = append(d.Edges, planar.Edge{U: 10, V: 72})
	for i := range d.Points {
		d.Points[i] = d.Points[i].Scale(40)
	}
	d.Box = d.Box.Scale(40)
	net, err := network.FromDrawing(d)
	if err != nil {
		t.Fatal(err)
	}
	r := generate(t, "from=cells steps=20", model.Run{From: net})
	if m := r.Network.Map; len(r.Notes) != 2 || len(m.Points) != 72 || math.Abs(m.Box.Y-9) > 1e-9 || figure(r.Figures, "accepted") < 500 {
		t.Errorf("%d nodes in %v; %v %q", len(m.Points), m.Box, r.Figures, r.Notes)
	}

	open, _ := network.FromDrawing(planar.Drawing{Points: []planar.Point{{}, {X: 1}, {Y: 1}}, Edges: []planar.Edge{{U: 0, V: 1}, {U: 1, V: 2}, {U: 2, V: 0}}})
	d = open.Map.Drawing
	d.Box = planar.Point{X: 5, Y: 5}
	island, _ := network.FromDrawing(d)
	for _, c := range []struct {
		words, want string
		net         *network.Network
	}{
		{"from=x", "not a periodic", open},
		{"from=x", "not a periodic", testenv.Must(network.FromEdges(3, nil))},
		{"from=x", "do not tile", island},
		{"from=x max-degree=5", "max-degree", first.Network},
		{"", "must name it", first.Network},
	} {
		if _, err := attempt(t, c.words, model.Run{From: c.net}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestFromKeepsTheModel(t *testing.T) {
	const words = "lattice=square move=switch k-bond=2 k-angle=0.5 fixed-angle=true min-degree=2 max-degree=5 min-ring=4 max-ring=12 min-bond=0"
	var snapshot *network.Network
	last := generate(t, "rings=36 mean-degree=3.2 melt-steps=0 t-start=0.1 steps=20 "+words, model.Run{Watch: func(m model.Moment) (err error) {
		if m.EndsStage {
			snapshot, err = m.Network()
		}
		return err
	}})
	energy := figure(last.Figures, "energy")
	for _, net := range []*network.Network{snapshot, last.Network, nil} {
		last = generate(t, "from=it"+still, model.Run{From: cmp.Or(net, last.Network)})
		if got := figure(last.Figures, "energy"); math.Abs(got-energy) > 1e-9 || !strings.Contains(last.Notes[0], "move switch, k-bond 2") {
			t.Errorf("energy %g, want %g; notes %q", got, energy, last.Notes)
		}
	}
	const more = "from=it melt-steps=50 steps=0 k-bond=1 "
	inherited := generate(t, more, model.Run{From: last.Network}).Network
	given := generate(t, words+" "+more, model.Run{From: last.Network}).Network
	if !reflect.DeepEqual(inherited, given) || !strings.Contains(string(given.Origin.Parameters), `"k-bond":1,"k-angle":0.5`) {
		t.Errorf("got %s, want %s", inherited.Origin.Parameters, given.Origin.Parameters)
	}

	// Settings must leave open what was left open, or a sweep would pin the defaults.
	// A steered run's temperatures follow from the move and the force constants.
	for _, words := range []string{more, "from=it melt-steps=0 k-angle=2 target=ring_size_variance=1.5"} {
		instance, _ := Model.Configure("", settings(words))
		again, _ := Model.Configure("", instance.Settings())
		want := generate(t, words, model.Run{From: last.Network}).Network
		if r, err := again.Generate(t.Context(), model.Run{From: last.Network}); err != nil || !reflect.DeepEqual(r.Network, want) {
			t.Errorf("%v do not configure an equal instance: %v", instance.Settings(), err)
		}
	}
	if _, err := attempt(t, "from=it target=degree_variance=2", model.Run{From: last.Network}); !strings.Contains(fmt.Sprint(err), "took lattice square, move switch") {
		t.Errorf("got %v", err)
	}

	last.Network.Origin.Parameters = []byte(`{"k-angle":-1}`)
	if _, err := attempt(t, more, model.Run{From: last.Network}); err == nil || !strings.Contains(err.Error(), "it stores parameters") {
		t.Errorf("got %v", err)
	}
}

func TestResumeFromEveryMoment(t *testing.T) {
	start := generate(t, "rings=36 steps=5", model.Run{}).Network
	for _, words := range []string{
		"rings=36 melt-steps=200 steps=100 t-start=1 t-step=1",
		"rings=64 mean-degree=2.8 melt-steps=200 steps=10 target=degree_variance=0.4 target=ring_assortativity=-0.2",
		"from=start move=switch melt-steps=150 steps=100 t-start=1 t-step=1",
	} {
		var states [][]byte
		var stagesBefore []int
		stages := 0
		run := model.Run{Seed: 3}
		if strings.HasPrefix(words, "from") {
			run.From = start
		}
		want := generate(t, words, run)
		run.Watch = func(m model.Moment) error {
			if stages += bit(m.EndsStage); m.Save == nil || run.Resume != nil {
				return nil
			}
			var state bytes.Buffer
			err := m.Save(&state)
			states, stagesBefore = append(states, state.Bytes()), append(stagesBefore, stages)
			return err
		}
		generate(t, words, run)
		all := stages
		for i := 0; i < len(states); i += 1 + len(states)/16 {
			run.Resume, stages = bytes.NewReader(states[i]), stagesBefore[i]
			got := generate(t, words, run)
			if !reflect.DeepEqual(got.Network.Map.Drawing, want.Network.Map.Drawing) || !reflect.DeepEqual(got.Figures, want.Figures) || stages != all {
				t.Errorf("%s: resuming at moment %d of %d gave %v after %d stages, want %v after %d", words, i, len(states), got.Figures, stages, want.Figures, all)
			}
		}
	}
}

func FuzzResume(f *testing.F) {
	const words = "rings=16 melt-steps=20 steps=0"
	generate(f, words, model.Run{Watch: func(m model.Moment) error {
		var state bytes.Buffer
		defer func() { f.Add(state.Bytes()) }()
		return m.Save(&state)
	}})
	f.Fuzz(func(t *testing.T, state []byte) {
		if r, err := attempt(t, words, model.Run{Resume: bytes.NewReader(state)}); err == nil && r.Network.Map.Validate() != nil {
			t.Error("resumed into an invalid network")
		}
	})
}

func TestCancelling(t *testing.T) {
	for _, words := range []string{"melt-steps=1e12", "mean-degree=2.7 rings=20000"} {
		instance, _ := Model.Configure("", settings(words))
		ctx, cancel := context.WithCancel(t.Context())
		moments := 0
		_, err := instance.Generate(ctx, model.Run{Watch: func(model.Moment) error { moments++; cancel(); return nil }})
		if !errors.Is(err, context.Canceled) || moments != 1 {
			t.Errorf("%s: %v after %d moments", words, err, moments)
		}
	}
}

// Timings belong in bench/. What keeps a trial's cost flat is that its work is local.
func TestWorkOfATrialDoesNotGrow(t *testing.T) {
	testenv.Thorough(t)
	work := func(rings int) (sum int) {
		p := defaults()
		p.Rings = rings
		a := started(t, p, 1)
		for range 300 {
			before := a.minimiser.evaluations
			a.step(0.1)
			sum += (a.minimiser.evaluations - before) * len(a.patch.rows)
		}
		return sum
	}
	if small, large := work(2500), work(250_000); 2*large > 3*small {
		t.Errorf("%d rows evaluated at 2,500 rings, and %d at 250,000", small, large)
	}
}

func TestAMillionRingsFitInAGigabyte(t *testing.T) {
	testenv.Thorough(t)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := generate(t, "rings=1e6 melt-steps=1000 steps=0", model.Run{})
	runtime.ReadMemStats(&after)
	if all := after.TotalAlloc - before.TotalAlloc; r.Network.Map.Rings() != 1e6 || all > 1e9 {
		t.Errorf("%d rings allocated %d MB in all", r.Network.Map.Rings(), all/1e6)
	}
}
