package trace

import "math"

// A grid is a plane of numbers, row by row.
type grid struct {
	w, h int
	v    []float32
}

func newGrid(w, h int) grid { return grid{w, h, make([]float32, w*h)} }

func (g grid) row(y int) []float32 { return g.v[y*g.w:][:g.w] }

// crop returns the part of g of the given corner and size, which is not to be changed.
func (g grid) crop(x, y, w, h int) grid {
	if w == g.w {
		return grid{w, h, g.v[y*w:][:w*h]}
	}
	part := newGrid(w, h)
	for i := range h {
		copy(part.row(i), g.row(y + i)[x:])
	}
	return part
}

// shrink averages g over cells of about factor × factor pixels. The cells tile
// g exactly, so that the result does not depend on which corner is first.
func (g grid) shrink(factor float64) grid {
	if factor < 1.01 {
		return g
	}
	return g.shrinkRows(factor, g.row)
}

// shrinkRows is shrink for rows of g's size that are worked out as they are needed.
func (g grid) shrinkRows(factor float64, source func(y int) []float32) grid {
	w, h := max(int(float64(g.w)/factor+0.5), 1), max(int(float64(g.h)/factor+0.5), 1)
	out, sum := newGrid(w, h), make([]float32, g.w)
	columns := cells(g.w, w)
	for y, rows := range cells(g.h, h) {
		clear(sum)
		for i, weight := range rows.weights {
			addScaled(sum, source(rows.first+i), weight)
		}
		row := out.row(y)
		for x, cell := range columns {
			var total float32
			for i, v := range sum[cell.first:][:len(cell.weights)] {
				total += v * cell.weights[i]
			}
			row[x] = total
		}
	}
	return out
}

// A cell is a weighted run of pixels along one axis.
type cell struct {
	first   int
	weights []float32
}

// cells divides n pixels into m equal cells.
func cells(n, m int) []cell {
	list, weights := make([]cell, m), make([]float32, 0, n+m)
	for c := range list {
		first, start := c*n/m, len(weights)
		for i := first; i*m < (c+1)*n; i++ {
			weights = append(weights, float32(min((i+1)*m, (c+1)*n)-max(i*m, c*n))/float32(n))
		}
		list[c] = cell{first, weights[start:]}
	}
	return list
}

func addScaled(sum, row []float32, weight float32) {
	for x, v := range row[:len(sum)] {
		sum[x] += weight * v
	}
}

// mirror reflects an index into 0 to n−1.
func mirror(i, n int) int {
	if i = (i%(2*n) + 2*n) % (2 * n); i >= n {
		return 2*n - 1 - i
	}
	return i
}

// blur convolves g with a Gaussian, reflecting it at the frame. O(σ) a pixel.
func (g grid) blur(sigma float64) grid {
	reach := 3 * int(math.Ceil(sigma*0.9)) // convolve takes its taps in threes
	kernel, total := make([]float32, reach+1), float32(-1)
	for i := range kernel {
		kernel[i] = float32(math.Exp(-float64(i*i) / (2 * sigma * sigma)))
		total += 2 * kernel[i]
	}
	for i := range kernel {
		kernel[i] /= total
	}
	out, line := newGrid(g.w, g.h), make([]float32, g.w+2*reach)
	middle := line[reach:][:g.w]
	for y := range g.h {
		convolve(middle, kernel, func(i int) []float32 { return g.row(mirror(y+i, g.h)) })
		for i := 1; i <= reach; i++ {
			line[reach-i], line[reach+g.w-1+i] = middle[mirror(-i, g.w)], middle[mirror(g.w-1+i, g.w)]
		}
		convolve(out.row(y), kernel, func(i int) []float32 { return line[reach+i:] })
	}
	return out
}

// convolve sets out to the sum over i of kernel[|i|] × shifted(i).
func convolve(out, kernel []float32, shifted func(int) []float32) {
	n := len(out)
	base, weight := shifted(0)[:n], kernel[0]
	for i := 1; i < len(kernel); i += 3 {
		a, b, c := shifted(-i)[:n], shifted(-i - 1)[:n], shifted(-i - 2)[:n]
		d, e, f := shifted(i)[:n], shifted(i + 1)[:n], shifted(i + 2)[:n]
		p, q, r := kernel[i], kernel[i+1], kernel[i+2]
		for x, v := range base[:n] {
			out[x] = weight*v + p*(a[x]+d[x]) + q*(b[x]+e[x]) + r*(c[x]+f[x])
		}
		base, weight = out, 1
	}
}

// A trend is a slowly varying field, kept coarse and enlarged a row at a time.
type trend struct {
	wide   grid // enlarged across but not down
	height int
}

// enlarged returns g stretched to w × h by linear interpolation.
func (g grid) enlarged(w, h int) trend {
	wide := newGrid(w, g.h)
	columns := make([]span, w)
	for x := range columns {
		columns[x] = between(x, w, g.w)
	}
	for y := range g.h {
		in, out := g.row(y), wide.row(y)
		for x, c := range columns {
			out[x] = in[c.a] + c.t*(in[c.b]-in[c.a])
		}
	}
	return trend{wide, h}
}

// A span is a place between pixels a and b, a share t of the way.
type span struct {
	a, b int
	t    float32
}

// between finds where among m pixels the centre of pixel i of n lies.
func between(i, n, m int) span {
	at := max((float64(i)+0.5)*float64(m)/float64(n)-0.5, 0)
	return span{int(at), min(int(at)+1, m-1), float32(at - math.Floor(at))}
}

func (t trend) row(out []float32, y int) []float32 {
	s := between(y, t.height, t.wide.h)
	above, below := t.wide.row(s.a)[:len(out)], t.wide.row(s.b)[:len(out)]
	for x := range out {
		out[x] = above[x] + s.t*(below[x]-above[x])
	}
	return out
}

func (t trend) grid() grid {
	g := newGrid(t.wide.w, t.height)
	for y := range g.h {
		t.row(g.row(y), y)
	}
	return g
}
