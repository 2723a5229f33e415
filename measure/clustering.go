package measure

import "math/big"

// summedClustering returns the sum of the local coefficients of the nodes of degree k.
func (s *subject) summedClustering(k int) float64 {
	if k < 2 {
		return 0
	}
	return float64(s.triangles().atDegree[k]) / float64(pairs(int64(k)))
}

// meanClustering averages the local coefficient over nodes of at least the given degree.
func meanClustering(s *subject, least int, ifNone string) Value {
	var nodes int
	var sum float64
	for k, n := range s.simpleDegrees() {
		if k >= least && n > 0 {
			nodes += n
			sum += s.summedClustering(k)
		}
	}
	if nodes == 0 {
		return undefined(ifNone)
	}
	return number(sum / float64(nodes))
}

func clusteringByDegree(s *subject) Value {
	var v Value
	for k, n := range s.simpleDegrees() {
		if k >= 2 && n > 0 {
			v.Bins = append(v.Bins, Bin{float64(k), s.summedClustering(k) / float64(n)})
		}
	}
	if v.Bins == nil {
		return undefined(noTriples)
	}
	return v
}

// connectedTriples counts the pairs of edges that share a node.
func (s *subject) connectedTriples() (triples int64) {
	for k, n := range s.simpleDegrees() {
		triples += int64(n) * pairs(int64(k))
	}
	return triples
}

func transitivity(s *subject) Value {
	triples := s.connectedTriples()
	if triples == 0 {
		return undefined(noTriples)
	}
	return number(3 * float64(s.triangles().total) / float64(triples))
}

// tripleCounts needs only the triangles, since each edge lies in N−2 triples.
func tripleCounts(s *subject) Value {
	n, edges := int64(s.net.Graph.Nodes()), int64(s.net.Graph.Edges())
	three := s.triangles().total
	two := s.connectedTriples() - 3*three
	single := edges*(n-2) - 2*two - 3*three
	none := new(big.Int).Binomial(n, 3)
	none.Sub(none, big.NewInt(single+two+three))
	return Value{Counts: []*big.Int{none, big.NewInt(single), big.NewInt(two), big.NewInt(three)}}
}
