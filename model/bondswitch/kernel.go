package bondswitch

import "math"

// The functions here define the arithmetic of relaxation, and asm/ repeats it in
// vector instructions. Both must give the same bits, so sums are kept a lane at a
// time, and conversions stop the compiler from fusing a product with a sum.

// tiny keeps the direction of an edge of no length finite.
const tiny = 1e-12

// evaluateGo finds the patch's energy when its nodes are displaced by x. For the
// free groups it writes the gradient, and each node's compliance: the inverse of
// a rough stiffness.
//
// With u the unit vector of an edge and n its left normal, stretching pulls
// along u. An angle's strain is a torque, which pushes along n/r.
func evaluateGo(p *patch, x, gradient, compliance []pairs) evaluation {
	var stretch, bend [lanes]float32
	var room [degreeLimit + 1][lanes]struct{ ux, uy, inverse, strain, torque float32 }
	halfBond, angle := p.bond/2, p.angle
	start, nearest := 0, float32(0)
	for i := range p.groups {
		g, own := &p.groups[i], &x[1+i]
		rows := p.rows[start:][:g.degree[0]]
		edges, forces := room[:len(rows)], p.forces[start:][:len(rows)]
		start += len(rows)
		var inverses [lanes]float32
		for j := range rows {
			r, es := &rows[j], &edges[j]
			for lane := 0; lane < lanes && int32(j) < g.degree[lane]; lane++ {
				e := &es[lane]
				farX, farY := pairAt(x, r.to[lane])
				dx, dy := farX-own[2*lane]+r.dx[lane], farY-own[2*lane+1]+r.dy[lane]
				length := float32(math.Sqrt(float64(float32(dx*dx) + float32(dy*dy) + tiny)))
				inverse, strain := 1/length, length-1
				e.ux, e.uy, e.inverse, e.strain = dx*inverse, dy*inverse, inverse, strain
				stretch[lane] += float32(strain * strain)
				inverses[lane] += float32(inverse * inverse)
				if inverse > nearest {
					nearest = inverse
				}
			}
		}
		out, comp := &gradient[1+i], &compliance[1+i]
		for lane := range lanes {
			k := int(g.degree[lane])
			if k == 0 {
				out[2*lane], out[2*lane+1] = 0, 0
				continue
			}
			edges := edges[:k]
			ux, uy, ideal, b := edges[k-1][lane].ux, edges[k-1][lane].uy, g.ideal[lane], bend[lane]
			for j := range edges {
				e := &edges[j][lane]
				excess := float32(ux*e.ux) + float32(uy*e.uy) - ideal
				e.torque = excess * (float32(ux*e.uy) - float32(uy*e.ux))
				b += float32(excess * excess)
				ux, uy = e.ux, e.uy
			}
			bend[lane] = b
			var sumX, sumY float32
			next := edges[0][lane].torque
			for j := len(edges) - 1; j >= 0; j-- {
				e := &edges[j][lane]
				pull, push := e.strain*halfBond, (next-e.torque)*e.inverse*angle
				fx, fy := float32(pull*e.ux)-float32(push*e.uy), float32(pull*e.uy)+float32(push*e.ux)
				forces[j][2*lane], forces[j][2*lane+1] = fx, fy
				sumX, sumY, next = sumX-fx, sumY-fy, e.torque
			}
			out[2*lane], out[2*lane+1] = sumX, sumY
			w := 1 / (float32(float32(k)*halfBond) + float32(inverses[lane]*angle) + tiny)
			comp[2*lane], comp[2*lane+1] = w, w
		}
	}
	addFarEnds(p, gradient)
	for lane := range stretch {
		stretch[lane] = float32(stretch[lane]*halfBond) + float32(bend[lane]*angle)
	}
	return evaluation{total(&stretch) / 2, 1 / nearest}
}

func pairAt(v []pairs, place int32) (x, y float32) {
	group, lane := &v[uint32(place)/lanes], uint32(place)%lanes
	return group[2*lane], group[2*lane+1]
}

// addFarEnds adds to each free node the terms that its neighbours' edges left for it.
func addFarEnds(p *patch, gradient []pairs) {
	start := 0
	for i := range p.groups[:p.freeGroups] {
		g, out := &p.groups[i], &gradient[1+i]
		for lane := range lanes {
			sumX, sumY, rows := out[2*lane], out[2*lane+1], p.rows[start:][:g.degree[lane]]
			for j := range rows {
				fx, fy := pairAt(p.forces, rows[j].back[lane])
				sumX, sumY = sumX+fx, sumY+fy
			}
			out[2*lane], out[2*lane+1] = sumX, sumY
		}
		start += int(g.degree[0])
	}
}

func total(s *[lanes]float32) float32 {
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}

// products are the dot products of the last two steps s, their changes in the
// gradient y, and the gradient g, some weighted by the compliance W.
type products struct{ s0y0, s1y0, s0g, s1g, y0Wg, y0Wy0, y0Wy1, y1Wg, y1Wy1 float32 }

// multiplyGo sets y0 to g less the previous gradient, and finds the products.
func multiplyGo(p *products, y0, y1, s0, s1, g, previous, w []pairs) {
	var sums [9][lanes]float32
	for lane := range lanes {
		var t products
		for i := range y0 {
			for j := lane; j < 2*lanes; j += lanes {
				g, s0, s1, y1, w := g[i][j], s0[i][j], s1[i][j], y1[i][j], w[i][j]
				y := g - previous[i][j]
				y0[i][j] = y
				wy0, wy1 := w*y, w*y1
				t.s0y0, t.s1y0, t.s0g, t.s1g = t.s0y0+float32(s0*y), t.s1y0+float32(s1*y), t.s0g+float32(s0*g), t.s1g+float32(s1*g)
				t.y0Wg, t.y0Wy0, t.y0Wy1 = t.y0Wg+float32(wy0*g), t.y0Wy0+float32(wy0*y), t.y0Wy1+float32(wy0*y1)
				t.y1Wg, t.y1Wy1 = t.y1Wg+float32(wy1*g), t.y1Wy1+float32(wy1*y1)
			}
		}
		for k, sum := range [...]float32{t.s0y0, t.s1y0, t.s0g, t.s1g, t.y0Wg, t.y0Wy0, t.y0Wy1, t.y1Wg, t.y1Wy1} {
			sums[k][lane] = sum
		}
	}
	for k, product := range [...]*float32{&p.s0y0, &p.s1y0, &p.s0g, &p.s1g, &p.y0Wg, &p.y0Wy0, &p.y0Wy1, &p.y1Wg, &p.y1Wy1} {
		*product = total(&sums[k])
	}
}

// coefficients make a step: W(gradient·g + change·y) + step·s.
type coefficients struct {
	gradient     float32
	change, step [2]float32
}

// strideGo adds a new step to x, stores it over s1, and returns its product with g.
func strideGo(c *coefficients, x, y0, y1, s0, s1, g, w []pairs) float32 {
	var slope [lanes]float32
	for i := range s1 {
		x, y0, y1, s0, s1, g, w := &x[i], &y0[i], &y1[i], &s0[i], &s1[i], &g[i], &w[i]
		for j := range s1 {
			step := float32(w[j]*(float32(c.gradient*g[j])+float32(c.change[0]*y0[j])+float32(c.change[1]*y1[j]))) +
				(float32(c.step[0]*s0[j]) + float32(c.step[1]*s1[j]))
			if !(step < maxStride) {
				step = maxStride
			} else if step < -maxStride {
				step = -maxStride
			}
			s1[j], x[j] = step, x[j]+step
			slope[j%lanes] += float32(step * g[j])
		}
	}
	return total(&slope)
}
