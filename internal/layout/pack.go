package layout

import (
	"cmp"
	"math"
	"slices"
)

// A box is an upright rectangle.
type box struct{ low, high point }

func (b *box) size() point { return b.high.Sub(b.low) }

// include grows the box to hold p. It is in the innermost loops, where plain
// comparisons are quicker than min and max.
func (b *box) include(p point) {
	if p.X < b.low.X {
		b.low.X = p.X
	} else if p.X > b.high.X {
		b.high.X = p.X
	}
	if p.Y < b.low.Y {
		b.low.Y = p.Y
	} else if p.Y > b.high.Y {
		b.high.Y = p.Y
	}
}

// gap is the least distance between components.
const gap = 1.0

// A tile is the layout of a component, with the box that it and the gap take.
type tile struct {
	places    []point
	low, size point
}

// pack moves the layouts of components into rows, the largest first, so that the
// whole is a little wider than it is tall.
func pack(parts [][]point) {
	if len(parts) < 2 {
		return
	}
	tiles := make([]tile, len(parts))
	for i, places := range parts {
		b := box{places[0], places[0]}
		for _, p := range places {
			b.include(p)
		}
		tiles[i] = tile{places, b.low, b.size().Add(point{X: gap, Y: gap})}
	}
	slices.SortStableFunc(tiles, func(a, b tile) int { return cmp.Compare(len(b.places), len(a.places)) })
	var area, widest float64 // of all but the largest
	for _, t := range tiles[1:] {
		area, widest = area+t.size.X*t.size.Y, max(widest, t.size.X)
	}
	giant := tiles[0].size
	beside := max(widest, 1.2*area/giant.Y)
	if below := giant.Y + 1.2*area/giant.X; below > 1.1*giant.X && area > 0.1*giant.X*giant.Y && giant.X+beside < 2.2*giant.Y {
		// Rows below the largest would make the picture tall, so they go to its right.
		height := rows(tiles[1:], beside, point{X: (giant.X + beside) / 2})
		rows(tiles[:1], giant.X, point{Y: (giant.Y - height) / 2})
		return
	}
	width := max(giant.X, widest)
	if area > 0.5*giant.X*giant.Y {
		width = max(width, math.Sqrt(1.7*(area+giant.X*giant.Y)))
	}
	rows(tiles, width, point{})
}

// rows sets tiles in rows of at most the given width, centred below a point, and returns their height.
func rows(tiles []tile, width float64, top point) (height float64) {
	for len(tiles) > 0 {
		row, size := 0, point{}
		for ; row < len(tiles) && size.X+tiles[row].size.X <= width; row++ {
			size = point{X: size.X + tiles[row].size.X, Y: max(size.Y, tiles[row].size.Y)}
		}
		left := -size.X / 2
		for _, t := range tiles[:row] {
			shift := top.Add(point{X: left + gap/2, Y: -height - (size.Y+t.size.Y-gap)/2}).Sub(t.low)
			for v, p := range t.places {
				t.places[v] = p.Add(shift)
			}
			left += t.size.X
		}
		tiles, height = tiles[row:], height+size.Y
	}
	return height
}
