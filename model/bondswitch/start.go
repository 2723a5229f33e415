package bondswitch

import (
	"fmt"
	"math"

	"example.org/plexus/internal/memory"
	"example.org/plexus/model"
)

// start makes the system ready for its first trial, or for its next if the run is resumed.
func (a *annealer) start(p Params) error {
	prepare := a.layOut
	if p.From != "" {
		prepare = a.adopt
	}
	m, rings, err := prepare(&p)
	if err != nil {
		return err
	}
	a.system, a.stages = newSystem(p, m, a.run.Source()), p.schedule()
	for _, st := range a.stages {
		a.total += st.steps
	}
	if a.targets, err = parseTargets(p.Targets); err != nil {
		return err
	}
	if err := a.checkTargets(rings); err != nil {
		return err
	}
	switch {
	case a.run.Resume != nil:
		return a.load(a.run.Resume)
	case p.From != "" && a.total == 0:
		return nil
	case p.From != "":
		return a.settle()
	case rings == len(m.size):
		return nil
	}
	return a.thin(rings)
}

// layOut makes a mesh of the whole lattice, and counts the rings that thinning will leave.
func (a *annealer) layOut(p *Params) (*mesh, int, error) {
	if a.run.From != nil {
		return nil, 0, model.Invalid("from", "a starting network was passed, so this parameter must name it")
	}
	cells := p.cells()
	if err := checkMemory(cells.nodes(), cells.degree, max(p.MaxDegree, cells.degree)); err != nil {
		return nil, 0, model.Invalid("rings", "%w; ask for fewer", err)
	}
	rings := cells.rings(p.MeanDegree)
	if rings != p.Rings {
		a.note("made %d rings, the nearest to %d that fits a roughly square box", rings, p.Rings)
	}
	if k := 2 + 2*float64(rings)/float64(cells.nodes()); math.Abs(k-p.MeanDegree) > 0.005 {
		a.note("the mean degree is %.4g, the nearest to %g that %d nodes allow", k, p.MeanDegree, cells.nodes())
	}
	return cells.mesh(p.MeanDegree, p.MaxDegree), rings, nil
}

// checkMemory refuses a run that the process cannot hold. Its peak comes at the
// end, when the mesh has yet to be freed and the map is being made.
func checkMemory(nodes, meanDegree, maxDegree int) error {
	return memory.Check(float64(nodes) * float64(8<<slotBits(maxDegree)+75*meanDegree))
}

func (a *annealer) note(format string, args ...any) {
	a.notes = append(a.notes, fmt.Sprintf(format, args...))
}

// settle relaxes the whole network, a patch at a time, until a sweep gains little.
func (a *annealer) settle() error {
	const sweeps, gainPerNode = 30, 1e-5
	covered := make([]bool, len(a.nodes))
	for range sweeps {
		before, patches := a.energy, 0
		clear(covered)
		for v := range int32(len(a.nodes)) {
			if covered[v] {
				continue
			}
			h, _ := a.slots(v)
			for _, r := range [...]int{radius, 2, 0} { // a smaller patch may stay valid where a large one does not
				if a.moved = a.moved[:0]; a.relax(v, a.to(h), r, limit{math.Inf(1), math.Inf(1)}) {
					break
				}
			}
			for _, w := range a.patch.nodes[:a.patch.free/3] {
				covered[w] = true
			}
			if patches++; patches%reportEvery == 0 {
				if err := a.pause(); err != nil {
					return err
				}
			}
		}
		if before-a.energy < gainPerNode*a.energyScale()*float64(len(a.nodes)) {
			break
		}
	}
	return nil
}
