package trace

import (
	"math"
	"slices"
)

// A mosaic is the regions of a relief and the walls between them. It begins as
// the basins, which are far too many, and is merged until the walls that stand
// are the network.
type mosaic struct {
	regions []region // region 0 is the unseen ground, and has no walls
	walls   []wall   // wall 0 is not used
	sets    forest   // which regions have been merged; a root holds the sums of its set
}

type region struct {
	moments
	floor  float32 // its lowest height
	first  link
	degree int32 // the number of its walls
	newest int32 // the highest number of those that it began with
	open   bool  // it touches the frame or unseen ground
}

// A link is one end of a wall, in its region's list: twice the wall's number
// plus the side. Zero ends the list.
type link int32

// A wall sums over the pairs of pixels that face each other across two regions' border.
type wall struct {
	ends   [2]int32
	next   [2]link
	length float32
	pass   float32 // the lowest height
	height float32 // the sum of heights
	square float32 // the sum of their squares
	ridge  float32 // the sum of the downward curvature across the wall
	rank   int16   // its place in the queue
	gone   bool
}

func newMosaic(r relief, p partition) *mosaic {
	m := &mosaic{make([]region, p.regions), make([]wall, 1, 3*p.regions), newForest(p.regions)}
	for i := range m.regions {
		m.regions[i].floor = math.MaxFloat32
	}
	for y := range r.h {
		labels, heights := p.label[y*r.w:][:r.w], r.row(y)
		for x := 0; x < r.w; {
			start, a := x, labels[x]
			region := &m.regions[a]
			for ; x < r.w && labels[x] == a; x++ {
				if heights[x] < region.floor {
					region.floor = heights[x]
				}
			}
			region.addRun(start, x, y)
			if start == 0 || x == r.w || y == 0 || y == r.h-1 {
				region.open = true
			}
			if x < r.w {
				m.wallBetween(a, labels[x]).add(&r, x-1, y, 1, 0)
			}
			if y == r.h-1 {
				continue
			}
			var w *wall
			last := a
			for i, b := range p.label[(y+1)*r.w:][start:x] {
				if b == a {
					continue
				}
				if b != last {
					w, last = m.wallBetween(a, b), b
				}
				w.add(&r, start+i, y, 0, 1)
			}
		}
	}
	return m
}

// wallBetween returns the wall between two regions, and makes it if need be.
func (m *mosaic) wallBetween(a, b int32) *wall {
	if a == 0 || b == 0 {
		m.regions[a+b].open = true
		return &m.walls[0]
	}
	i := m.find(a, b)
	if i == 0 {
		i = int32(len(m.walls))
		m.walls = append(m.walls, wall{pass: math.MaxFloat32})
		m.attach(link(2*i), a)
		m.attach(link(2*i+1), b)
		m.regions[a].newest, m.regions[b].newest = i, i
	}
	return &m.walls[i]
}

// add counts the higher of the pixels at (x, y) and (x+dx, y+dy).
func (w *wall) add(r *relief, x, y, dx, dy int) {
	i := y*r.w + x
	if j := i + dy*r.w + dx; r.v[j] > r.v[i] {
		i, x, y = j, x+dx, y+dy
	}
	v := r.v[i]
	left, right, up, down := -min(x, 1), min(r.w-1-x, 1), i-min(y, 1)*r.w, i+min(r.h-1-y, 1)*r.w
	xx, yy := r.v[i+left]+r.v[i+right]-2*v, r.v[up]+r.v[down]-2*v
	xy := (r.v[up+left] + r.v[down+right] - r.v[down+left] - r.v[up+right]) / 2
	// Minus the Hessian's lower eigenvalue, times σ² to be free of scale.
	w.ridge += float32(r.sigma*r.sigma/2) * (float32(math.Sqrt(float64((xx-yy)*(xx-yy)+xy*xy))) - xx - yy)
	w.length++
	w.height += v
	w.square += v * v
	if v < w.pass {
		w.pass = v
	}
}

// find returns the wall between two regions, or 0. It tidies the list that it walks.
func (m *mosaic) find(a, b int32) int32 {
	if m.regions[a].degree > m.regions[b].degree {
		a, b = b, a
	}
	for at := &m.regions[a].first; *at != 0; {
		switch w, side := &m.walls[*at>>1], *at&1; {
		case w.gone:
			*at = w.next[side]
		case w.ends[1-side] == b:
			return int32(*at >> 1)
		default:
			at = &w.next[side]
		}
	}
	return 0
}

func (m *mosaic) attach(end link, to int32) {
	w, r := &m.walls[end>>1], &m.regions[to]
	w.ends[end&1], w.next[end&1] = to, r.first
	r.first = end
	r.degree++
}

func (m *mosaic) clone() *mosaic {
	return &mosaic{slices.Clone(m.regions), slices.Clone(m.walls), slices.Clone(m.sets)}
}

// sides returns the regions on either side of a wall.
func (m *mosaic) sides(w *wall) (a, b *region) { return &m.regions[w.ends[0]], &m.regions[w.ends[1]] }

// standing yields the walls that have not been removed.
func (m *mosaic) standing(yield func(*wall) bool) {
	for i := 1; i < len(m.walls); i++ {
		if !m.walls[i].gone && !yield(&m.walls[i]) {
			return
		}
	}
}

// remove merges the regions on either side of a wall. Where both had a wall to
// a third, the two become one, and joined is told its number.
func (m *mosaic) remove(w *wall, joined func(int32)) {
	keep, lose := w.ends[0], w.ends[1]
	if m.regions[keep].degree < m.regions[lose].degree {
		keep, lose = lose, keep
	}
	kept, lost := &m.regions[keep], &m.regions[lose]
	w.gone, m.sets[lose] = true, keep
	kept.degree--
	kept.moments = kept.plus(&lost.moments)
	kept.floor, kept.open = min(kept.floor, lost.floor), kept.open || lost.open
	for next := lost.first; next != 0; {
		end := next
		w := &m.walls[end>>1]
		if next = w.next[end&1]; w.gone {
			continue
		}
		third := w.ends[1-end&1]
		i := m.find(keep, third)
		if i == 0 {
			m.attach(end, keep)
			continue
		}
		twin := &m.walls[i]
		twin.length += w.length
		twin.height += w.height
		twin.square += w.square
		twin.ridge += w.ridge
		twin.pass = min(twin.pass, w.pass)
		w.gone = true
		m.regions[third].degree--
		joined(i)
	}
}
