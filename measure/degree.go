package measure

import (
	"math"
	"math/big"
)

// degreeCounts returns how many of the nodes that degree statistics use have
// each degree. For a planar network these are the map's degrees, and a node on
// the frame is left out, since its edges go on out of view.
func (s *subject) degreeCounts() []int {
	m := s.net.Map
	if m == nil {
		return s.simpleDegrees()
	}
	if s.planar.degrees == nil {
		for v := range int32(len(m.Points)) {
			if !m.IsCut(v) {
				s.planar.degrees = lengthened(s.planar.degrees, m.Degree(v)+1)
				s.planar.degrees[m.Degree(v)]++
			}
		}
	}
	return s.planar.degrees
}

// noDegrees says why no node's degree is known.
func noDegrees(s *subject) Value {
	if s.net.Graph.Nodes() == 0 {
		return undefined(noNodes)
	}
	return undefined("no node has all its edges in view")
}

// degreeSums returns the number of nodes and the sum of their degrees.
func degreeSums(counts []int) (nodes, sum float64) {
	for k, n := range counts {
		nodes += float64(n)
		sum += float64(k * n)
	}
	return nodes, sum
}

func meanDegree(s *subject) Value {
	nodes, sum := degreeSums(s.degreeCounts())
	if nodes == 0 {
		return noDegrees(s)
	}
	return number(sum / nodes)
}

func degreeVariance(s *subject) Value {
	counts := s.degreeCounts()
	nodes, sum := degreeSums(counts)
	if nodes == 0 {
		return noDegrees(s)
	}
	var squares float64
	for k, n := range counts {
		d := float64(k) - sum/nodes
		squares += float64(n) * d * d
	}
	return number(squares / nodes)
}

func degreeDistribution(s *subject) Value {
	counts := s.degreeCounts()
	nodes, _ := degreeSums(counts)
	if nodes == 0 {
		return noDegrees(s)
	}
	var v Value
	for k, n := range counts {
		if n > 0 {
			v.Bins = append(v.Bins, Bin{float64(k), float64(n) / nodes})
		}
	}
	return v
}

// logSlope returns the least-squares slope of ln Y against ln X, over the bins where both are positive.
func logSlope(distribution Value, tooFew string) Value {
	var logs []Bin
	for _, bin := range distribution.Bins {
		if bin.X > 0 && bin.Y > 0 {
			logs = append(logs, Bin{math.Log(bin.X), math.Log(bin.Y)})
		}
	}
	if len(logs) < 2 {
		return undefined(tooFew)
	}
	return number(slopeThrough(logs))
}

// heterogeneity is Estrada's index, which is 0 for a regular graph and 1 for a star:
//
//	ρ = Σ_{uv∈E} (1/√k_u − 1/√k_v)² / (N − 2√(N−1))
func heterogeneity(s *subject) Value {
	g := s.net.Graph
	if g.Nodes() < 3 {
		return undefined("there are fewer than three nodes")
	}
	n := float64(g.Nodes())
	return number(s.edgeSums().estrada / (n - 2*math.Sqrt(n-1)))
}

// edgeSums are sums over the edges that depend on the degrees at their ends.
type edgeSums struct {
	estrada  float64 // of (1/√k_u − 1/√k_v)²
	products int64   // of k_u k_v, which is at most 2E²
}

func (s *subject) edgeSums() *edgeSums {
	if s.graph.edgeSums != nil {
		return s.graph.edgeSums
	}
	g := s.net.Graph
	weight := make([]float64, len(s.simpleDegrees()))
	for k := range weight {
		weight[k] = 1 / math.Sqrt(float64(k))
	}
	var total edgeSums
	for u := range int32(g.Nodes()) {
		own, squares, degrees := weight[g.Degree(u)], 0.0, 0
		for _, v := range g.Neighbours(u) {
			if v > u {
				break
			}
			k := g.Degree(v)
			squares, degrees = squares+(own-weight[k])*(own-weight[k]), degrees+k
		}
		total.estrada += squares
		total.products += int64(degrees) * int64(g.Degree(u))
	}
	s.graph.edgeSums = &total
	return &total
}

// sumOverNodes returns Σ a·b over the nodes of the simple graph, where a and b
// depend on a node's degree. Their product may overflow 64 bits.
func (s *subject) sumOverNodes(factors func(k int64) (a, b int64)) *big.Int {
	sum := new(big.Int)
	for k, n := range s.simpleDegrees() {
		if n > 0 {
			a, b := factors(int64(k))
			sum.Add(sum, product(int64(n), a, b))
		}
	}
	return sum
}

func product(factors ...int64) *big.Int {
	p := big.NewInt(1)
	for _, f := range factors {
		p.Mul(p, big.NewInt(f))
	}
	return p
}

// degreeAssortativity is Newman's r. It is worked in whole numbers, because the
// two terms of each difference nearly cancel when degrees are nearly equal:
//
//	r = (4E Σ_{uv∈E} k_u k_v − (Σ k²)²) / (2E Σ k³ − (Σ k²)²)
func degreeAssortativity(s *subject) Value {
	ends := 2 * int64(s.net.Graph.Edges())
	if ends == 0 {
		return undefined(noEdges)
	}
	squared := s.sumOverNodes(func(k int64) (int64, int64) { return k, k })
	squared.Mul(squared, squared)
	variance := s.sumOverNodes(func(k int64) (int64, int64) { return k * k, k * ends })
	if variance.Sub(variance, squared).Sign() == 0 {
		if s.simpleDegrees()[0] > 0 {
			return undefined("all degrees are equal, isolated nodes aside")
		}
		return undefined("all degrees are equal")
	}
	covariance := product(2*ends, s.edgeSums().products)
	r, _ := new(big.Rat).SetFrac(covariance.Sub(covariance, squared), variance).Float64()
	return number(r)
}
