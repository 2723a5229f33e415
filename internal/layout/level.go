package layout

import (
	"context"
	"math"
	"math/rand/v2"

	"example.org/plexus/graph"
)

// A level is a graph of springs and charges, whose nodes may stand for many.
type level struct {
	start   []int32 // node v's springs are springs[start[v]:start[v+1]]
	springs []spring
	charge  []float64
}

type spring struct {
	to       int32
	strength float32
}

func (l *level) nodes() int            { return len(l.charge) }
func (l *level) around(v int) []spring { return l.springs[l.start[v]:l.start[v+1]] }

// newLevel takes whole components of a graph, in which node v becomes local[v].
// Hubs have more charge, and springs between them are weaker, which opens up a
// dense core and keeps leaves near their hub.
func newLevel(g *graph.Graph, nodes, local []int32) *level {
	l := &level{start: make([]int32, len(nodes)+1), charge: make([]float64, len(nodes))}
	ends := 0
	for _, u := range nodes {
		ends += g.Degree(u)
	}
	l.springs = make([]spring, 0, ends)
	for i, u := range nodes {
		for _, v := range g.Neighbours(u) {
			l.springs = append(l.springs, spring{local[v], 1 / float32(min(g.Degree(u), g.Degree(v)))})
		}
		l.start[i+1], l.charge[i] = int32(len(l.springs)), math.Pow(float64(1+g.Degree(u)), 0.75)
	}
	return l
}

// groups pairs each node with the free neighbour that it is most bound to. A node
// with none free joins a neighbour's group, so the groups are at most half the nodes.
func (l *level) groups(random *rand.Rand) (members [][]int32, group []int32) {
	const free = -1
	group = make([]int32, l.nodes())
	for v := range group {
		group[v] = free
	}
	for _, v := range random.Perm(l.nodes()) {
		if group[v] != free {
			continue
		}
		partner, best := int32(0), math.Inf(-1)
		for _, s := range l.around(v) {
			bond := float64(s.strength) / l.charge[s.to]
			if group[s.to] != free {
				bond = -1 / bond // worse than any that is free
			}
			if bond > best {
				partner, best = s.to, bond
			}
		}
		if group[partner] == free {
			group[partner], members = int32(len(members)), append(members, []int32{partner})
		}
		group[v] = group[partner]
		members[group[v]] = append(members[group[v]], int32(v))
	}
	return members, group
}

// coarsen merges neighbours, and returns the smaller level and each node's place in it.
func (l *level) coarsen(ctx context.Context, random *rand.Rand) (*level, []int32, error) {
	members, group := l.groups(random)
	coarse := &level{start: make([]int32, len(members)+1), charge: make([]float64, len(members))}
	slot := make([]int32, len(members)) // one past the latest spring to each group
	for c, nodes := range members {
		if c%4096 == 0 && ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
		for _, v := range nodes {
			coarse.charge[c] += l.charge[v]
			for _, s := range l.around(int(v)) {
				switch to := group[s.to]; {
				case to == int32(c):
				case slot[to] > coarse.start[c]:
					coarse.springs[slot[to]-1].strength += s.strength
				default:
					coarse.springs = append(coarse.springs, spring{to, s.strength})
					slot[to] = int32(len(coarse.springs))
				}
			}
		}
		coarse.start[c+1] = int32(len(coarse.springs))
	}
	return coarse, group, nil
}

func (l *level) meanLength(places []point) (length float64) {
	for v, p := range places {
		for _, s := range l.around(v) {
			length += norm(places[s.to].Sub(p))
		}
	}
	return length / float64(len(l.springs))
}

func norm(p point) float64 { return math.Sqrt(p.Dot(p)) }

// A pressure evens out a layout, but hinders a folded one from opening.
type pressure struct {
	// gravity is the share of the repulsion that a pull to the middle bears. It keeps loose parts near.
	gravity float64
	// elbows scales the further repulsion of close nodes, which sets in by degrees.
	elbows float64
}

// relax moves the nodes towards balance. A spring of length d pulls with its
// strength times d², and charges repel with their product over d. It calls stepped after each step.
func (l *level) relax(ctx context.Context, places []point, steps int, pressure pressure, workers int, stepped func()) error {
	var total, pairs float64
	for _, q := range l.charge {
		pairs, total = pairs+total*q, total+q
	}
	l.rescale(places, (1-pressure.gravity)*pairs)
	tree := newTree(l.charge)
	velocity := make([]point, len(places))
	for step := range steps {
		var middle point
		var inertia float64
		for v, p := range places {
			middle = middle.Add(p.Scale(l.charge[v] / total))
		}
		for v, p := range places {
			inertia += l.charge[v] * p.Sub(middle).Dot(p.Sub(middle))
		}
		pull := pressure.gravity * pairs / inertia
		momentum := 0.85 * min(1, 3*float64(steps-1-step)/float64(steps))
		room := 2 * math.Pi * inertia / total / float64(len(places)) // for each node, were they spread evenly
		fields, err := tree.fields(ctx, places, pressure.elbows*room*min(max(3*float64(step)/float64(steps)-1, 0), 1), workers)
		if err != nil {
			return err
		}
		err = inStretches(ctx, len(places), workers, func(from, to int) {
			for v := from; v < to; v++ {
				// Each node moves by its force over its stiffness, which is Newton's step for it alone.
				p := places[v]
				force := fields[v].push.Add(middle.Sub(p).Scale(pull)).Scale(l.charge[v])
				stiffness := (fields[v].stiffness + pull) * l.charge[v]
				for _, s := range l.around(v) {
					d := places[s.to].Sub(p)
					tension := float64(s.strength) * norm(d)
					force, stiffness = force.Add(d.Scale(tension)), stiffness+2*tension
				}
				velocity[v] = velocity[v].Scale(momentum).Add(force.Scale(0.9 / stiffness))
			}
		})
		if err != nil {
			return err
		}
		for v, p := range places {
			places[v] = p.Add(velocity[v])
		}
		stepped()
	}
	return nil
}

// rescale sizes a layout so that its springs bear a given load. By the virial
// theorem the load at balance is the sum of strength × d³.
func (l *level) rescale(places []point, load float64) {
	var borne float64
	for v, p := range places {
		for _, s := range l.around(v) {
			d := norm(places[s.to].Sub(p))
			borne += float64(s.strength) * d * d * d / 2
		}
	}
	if borne == 0 {
		return
	}
	scale := math.Cbrt(load / borne)
	for v, p := range places {
		places[v] = p.Scale(scale)
	}
}
