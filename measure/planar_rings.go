package measure

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"example.org/plexus/planar"
)

// A ringTally counts rings, and pairs of neighbouring rings, by size. Only the
// sizes that occur have a class, so one huge ring costs no huge table.
type ringTally struct {
	shares         []Bin   // by class: the size, and its share of the rings
	class          []int32 // by ring
	mean, variance float64
	byEdge, byPair sizePairs
}

// sizePairs is a symmetric table of counts by the classes of two rings.
type sizePairs struct {
	sizes  []float64
	counts []float64 // row by row
}

func (s *subject) ringTally() *ringTally {
	if s.planar.tally == nil {
		s.planar.tally = newRingTally(s.net.Map)
	}
	return s.planar.tally
}

func newRingTally(m *planar.Map) *ringTally {
	rings := int32(m.Rings())
	var bySize []int32
	for r := range rings {
		bySize = lengthened(bySize, m.RingSize(r)+1)
		bySize[m.RingSize(r)]++
	}
	t := &ringTally{class: make([]int32, rings)}
	var sizes, counts []float64
	classOf := make([]int32, len(bySize))
	for n, count := range bySize {
		if count > 0 {
			classOf[n] = int32(len(sizes))
			sizes, counts = append(sizes, float64(n)), append(counts, float64(count))
			t.shares = append(t.shares, Bin{float64(n), float64(count) / float64(rings)})
		}
	}
	t.mean, t.variance = stat.PopMeanVariance(sizes, counts)
	for r := range rings {
		t.class[r] = classOf[m.RingSize(r)]
	}
	k := len(sizes)
	t.byEdge, t.byPair = sizePairs{sizes, make([]float64, k*k)}, sizePairs{sizes, make([]float64, k*k)}
	metBy := make([]int32, rings) // 1 + the last ring that counted this one
	for r := range rings {
		for _, h := range m.Sides(r) {
			other := m.RingOf(h.Twin())
			if other == planar.NoRing {
				continue
			}
			place := int(t.class[r])*k + int(t.class[other])
			t.byEdge.counts[place]++
			if metBy[other] != r+1 {
				metBy[other] = r + 1
				t.byPair.counts[place]++
			}
		}
	}
	return t
}

// ifRings returns x, or an undefined value if there are no rings.
func (t *ringTally) ifRings(x float64) Value {
	if len(t.class) == 0 {
		return undefined(noRings)
	}
	return number(x)
}

func meanRingSize(s *subject) Value { return s.ringTally().ifRings(s.ringTally().mean) }

func ringSizeVariance(s *subject) Value { return s.ringTally().ifRings(s.ringTally().variance) }

func hexagonFraction(s *subject) Value {
	for _, bin := range s.ringTally().shares {
		if bin.X == 6 {
			return number(bin.Y)
		}
	}
	return s.ringTally().ifRings(0)
}

func ringSizeEntropy(s *subject) Value {
	var shares []float64
	for _, bin := range s.ringTally().shares {
		shares = append(shares, bin.Y)
	}
	return s.ringTally().ifRings(entropyOfCounts(shares))
}

// entropyOfCounts returns −Σ p ln p, where p is each count's share of the total.
func entropyOfCounts(counts []float64) float64 {
	total, entropy := 0.0, 0.0
	for _, c := range counts {
		total += c
	}
	for _, c := range counts {
		if c > 0 {
			entropy += c / total * math.Log(total/c)
		}
	}
	return entropy
}

func (p sizePairs) row(i int) []float64 { return p.counts[i*len(p.sizes):][:len(p.sizes)] }

// margin returns the sum of each row, and of all.
func (p sizePairs) margin() (rows []float64, total float64) {
	rows = make([]float64, len(p.sizes))
	for i := range rows {
		for _, c := range p.row(i) {
			rows[i] += c
		}
		total += rows[i]
	}
	return rows, total
}

func (p sizePairs) correlation() Value {
	rows, total := p.margin()
	if total == 0 {
		return undefined(noNeighbours)
	}
	mean := stat.Mean(p.sizes, rows)
	covariance, variance := 0.0, 0.0
	for i, a := range p.sizes {
		variance += rows[i] * (a - mean) * (a - mean)
		for j, c := range p.row(i) {
			covariance += c * (a - mean) * (p.sizes[j] - mean)
		}
	}
	if variance == 0 {
		return undefined("all neighbouring rings have the same size")
	}
	return number(covariance / variance)
}

func (p sizePairs) entropy() Value {
	if _, total := p.margin(); total == 0 {
		return undefined(noNeighbours)
	}
	return number(entropyOfCounts(p.counts))
}

func (p sizePairs) information() Value {
	rows, total := p.margin()
	if total == 0 {
		return undefined(noNeighbours)
	}
	return number(max(0, 2*entropyOfCounts(rows)-entropyOfCounts(p.counts)))
}

// neighbourMeans returns the mean size of the neighbours of rings of each size.
func (p sizePairs) neighbourMeans() []Bin {
	var means []Bin
	rows, _ := p.margin()
	for i, n := range p.sizes {
		if rows[i] > 0 {
			means = append(means, Bin{n, stat.Mean(p.sizes, p.row(i))})
		}
	}
	return means
}

// aboavWeaireAlpha fits n·m(n) = ⟨n⟩² + μ₂ + (1 − α)⟨n⟩(n − ⟨n⟩), leaving the intercept free.
func aboavWeaireAlpha(s *subject) Value {
	t := s.ringTally()
	points := t.byEdge.neighbourMeans()
	if len(points) < 2 {
		return undefined("it needs neighbouring rings of at least two sizes")
	}
	for i, p := range points {
		points[i] = Bin{t.mean * (p.X - t.mean), p.X * p.Y}
	}
	return number(1 - slopeThrough(points))
}

func lewisSlope(s *subject) Value {
	points := s.areaBySize()
	if len(points) < 2 {
		return undefined("it needs rings of at least two sizes")
	}
	return number(slopeThrough(points))
}

// areaBySize returns the mean area of the rings of each size, over the mean of all.
func (s *subject) areaBySize() []Bin {
	t, mean := s.ringTally(), s.ringAreas().mean
	if mean == 0 {
		return nil
	}
	areas := make([]spread, len(t.shares))
	for r, class := range t.class {
		areas[class].add(s.net.Map.Area(int32(r)))
	}
	bins := make([]Bin, len(areas))
	for i, share := range t.shares {
		bins[i] = Bin{share.X, areas[i].mean / mean}
	}
	return bins
}

func largestClusterByDegree(s *subject) Value {
	m := s.net.Map
	degree := func(v int32) int {
		if m.IsCut(v) {
			return -1
		}
		return m.Degree(v)
	}
	return binned(largestClusters(len(m.Points), degree, m.Around, m.To), "no node is wholly in view")
}

func largestClusterByRingSize(s *subject) Value {
	m := s.net.Map
	across := func(h planar.Half) int32 { return m.RingOf(h.Twin()) }
	return binned(largestClusters(m.Rings(), m.RingSize, m.Sides, across), noRings)
}

// largestClusters returns, for each kind of the n items, the most that are
// connected through items of that kind. Negative kinds and items are left out.
func largestClusters(n int, kindOf func(int32) int, links func(int32) []planar.Half, across func(planar.Half) int32) []Bin {
	var largest []int
	var cluster []int32
	seen := make([]bool, n)
	for start := range int32(n) {
		kind := kindOf(start)
		if seen[start] || kind < 0 {
			continue
		}
		seen[start], cluster = true, append(cluster[:0], start)
		for i := 0; i < len(cluster); i++ {
			for _, h := range links(cluster[i]) {
				if next := across(h); next >= 0 && !seen[next] && kindOf(next) == kind {
					seen[next], cluster = true, append(cluster, next)
				}
			}
		}
		largest = lengthened(largest, kind+1)
		largest[kind] = max(largest[kind], len(cluster))
	}
	var bins []Bin
	for kind, size := range largest {
		if size > 0 {
			bins = append(bins, Bin{float64(kind), float64(size)})
		}
	}
	return bins
}
