package trace

import (
	"cmp"
	"math"
	"slices"
)

// basins divides a relief by the minimum to which each pixel descends most steeply.
func basins(r relief) partition {
	p, _ := drain(r.grid)
	p.hide(r.hidden)
	return p
}

// hollows is basins less the dimples on top of a wide fibre, whose floors are further
// above the mean than below their rims. The basins on either side meet half-way across.
func hollows(r relief) partition {
	p, floors := drain(r.grid)
	deep := make([]bool, len(floors))
	for i, l := range p.label {
		if !deep[l] && r.v[i] >= 2*floors[l] {
			deep[l] = true
		}
	}
	if deep = deep[1:]; slices.Contains(deep, false) && slices.Contains(deep, true) {
		dimples := make([]bool, len(p.label))
		for i, l := range p.label {
			dimples[i] = !deep[l-1]
		}
		// Ties go to the lower shore, so that they do not depend on how the image is turned.
		front := shore(p.w, dimples, func(i int) bool { return !dimples[i] })
		slices.SortFunc(front, func(i, j int32) int { return cmp.Compare(r.v[i], r.v[j]) })
		grow(p.label, p.w, front, dimples, math.MaxInt)
	}
	p.hide(r.hidden)
	return p
}

// drain returns the basins of a grid, and the lowest height in each.
func drain(g grid) (p partition, floors []float32) {
	// Until its basin is known, a pixel holds the complement of one further down.
	label, floors := make([]int32, len(g.v)), []float32{0}
	for y := range g.h {
		floors = descend(g, y, label, floors)
	}
	for i := len(label) - 1; i >= 0; i-- {
		l := label[i]
		if l >= 0 {
			continue
		}
		if l = label[^l]; l < 0 {
			for l < 0 {
				l = label[^l]
			}
			for at := int32(i); label[at] < 0; {
				at, label[at] = ^label[at], l
			}
		}
		label[i] = l
	}
	return partition{g.w, g.h, label, len(floors)}, floors
}

// descend points each pixel of a row at its lowest neighbour. It numbers the minima, and appends them to floors.
func descend(g grid, y int, label []int32, floors []float32) []float32 {
	row, steps := g.row(y), [4]int{-g.w, g.w, -1, 1}
	above, below := g.row(max(y-1, 0))[:len(row)], g.row(min(y+1, g.h-1))[:len(row)]
	left := row[0]
	for x, v := range row {
		i := y*g.w + x
		switch best := max(drop(v-above[x], 0), drop(v-below[x], 1), drop(v-left, 2), drop(v-row[min(x+1, len(row)-1)], 3)); {
		case best >= 4:
			// A neighbour that came earlier knows a longer way down; one still to come holds 0.
			next := i + steps[best&3]
			l := label[next]
			if l == 0 {
				l = ^int32(next)
			}
			label[i] = l
		case x > 0 && left == v: // level ground drains to one corner
			label[i] = label[i-1]
		case y > 0 && above[x] == v:
			label[i] = label[i-g.w]
		default:
			label[i], floors = int32(len(floors)), append(floors, v)
		}
		left = v
	}
	return floors
}

// drop packs a fall in height with its direction, so that comparing needs no
// branch. A positive float's bits sort as it does.
func drop(height float32, direction int32) int32 {
	return int32(math.Float32bits(height))&^3 | direction
}
