package trace

import "slices"

// A partition gives each pixel of a grid its region, counted from 1. Zero is ground that was not seen.
type partition struct {
	w, h    int
	label   []int32
	regions int // one more than the largest label
}

// rename gives each region its new name.
func (p partition) rename(name []int32) {
	for i, l := range p.label {
		p.label[i] = name[l]
	}
}

// count returns the number of regions that have a pixel.
func (p partition) count() (n int) {
	seen := make([]bool, p.regions)
	for _, l := range p.label {
		if !seen[l] {
			seen[l], n = true, n+1
		}
	}
	return n
}

// hide takes the marked pixels out of their regions.
func (p partition) hide(hidden []bool) {
	for i, h := range hidden {
		if h {
			p.label[i] = 0
		}
	}
}

// renamed is rename on a copy.
func (p partition) renamed(name []int32) partition {
	p.label = slices.Clone(p.label)
	p.rename(name)
	return p
}

// enlarged returns p at a greater size. Each pixel goes to the region with the
// most weight among the four around it, which leaves no steps in the borders.
func (p partition) enlarged(w, h int) partition {
	if w == p.w && h == p.h {
		return p
	}
	large := partition{w, h, make([]int32, 0, w*h), p.regions}
	columns := make([]span, w)
	for x := range columns {
		columns[x] = between(x, w, p.w)
	}
	for y := range h {
		row := between(y, h, p.h)
		above, below := p.label[row.a*p.w:], p.label[row.b*p.w:]
		for _, c := range columns {
			large.label = append(large.label, heaviest(
				[4]int32{above[c.a], above[c.b], below[c.a], below[c.b]},
				[4]float32{(1 - c.t) * (1 - row.t), c.t * (1 - row.t), (1 - c.t) * row.t, c.t * row.t}))
		}
	}
	return large
}

func heaviest(labels [4]int32, weights [4]float32) (best int32) {
	var most float32
	for _, l := range labels {
		var total float32
		for i, other := range labels {
			if other == l {
				total += weights[i]
			}
		}
		if total > 0.5 {
			return l
		} else if total > most {
			best, most = l, total
		}
	}
	return best
}

// A forest is a family of disjoint sets, each item pointing towards its set's root.
type forest []int32

func newForest(n int) forest {
	f := make(forest, n)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

func (f forest) root(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(i, j int32) {
	i, j = f.root(i), f.root(j)
	f[max(i, j)] = min(i, j)
}

// roots returns the root of each item.
func (f forest) roots() []int32 {
	roots := make([]int32, len(f))
	for i := range f {
		roots[i] = f.root(int32(i))
	}
	return roots
}

// patches makes a region of each set of equal pixels that are joined side to
// side. Pixels that are zero or NaN are in none.
func patches(g grid) partition {
	label, sets := make([]int32, len(g.v)), forest{0}
	for y := range g.h {
		for x, v := range g.row(y) {
			i := y*g.w + x
			left, up := x > 0 && g.v[i-1] == v, y > 0 && g.v[i-g.w] == v
			switch {
			case v == 0 || v != v:
			case left:
				if label[i] = label[i-1]; up && label[i-g.w] != label[i] {
					sets.join(label[i], label[i-g.w])
				}
			case up:
				label[i] = label[i-g.w]
			default:
				label[i] = int32(len(sets))
				sets = append(sets, label[i])
			}
		}
	}
	return partition{g.w, g.h, label, len(sets)}.renamed(sets.roots())
}
