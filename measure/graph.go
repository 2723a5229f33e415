package measure

var graphStatistics = []*Statistic{
	{Name: "nodes", Label: "nodes", Definition: "isolated ones included", Cheap: true, OfDegrees: true,
		compute: func(s *subject) Value { return number(s.net.Graph.Nodes()) }},
	{Name: "edges", Label: "edges", Definition: "undirected, without loops or repeats", Cheap: true, OfDegrees: true,
		compute: func(s *subject) Value { return number(s.net.Graph.Edges()) }},
	{Name: "components", Label: "components", Definition: "connected parts; an isolated node is one", Cheap: true,
		compute: func(s *subject) Value { return number(len(s.componentSizes())) }},
	{Name: "mean_degree", Label: "mean degree", Definition: "mean number of edges at a node", Cheap: true, OfDegrees: true,
		compute: meanDegree},
	{Name: "degree_variance", Label: "degree variance", Definition: "population variance of the degree", Cheap: true, OfDegrees: true,
		compute: degreeVariance},
	{Name: "heterogeneity", Label: "heterogeneity", Definition: "Estrada's index: 0 if regular, 1 for a star", Cheap: true,
		compute: heterogeneity},
	{Name: "degree_assortativity", Label: "degree assortativity", Definition: "Newman's r: correlation of the degrees at an edge's ends", Cheap: true,
		compute: degreeAssortativity},

	{Name: "triangles", Label: "triangles", Definition: "triples of nodes that are all joined", Cheap: true, needsTriangles: true,
		compute: func(s *subject) Value { return number(s.triangles().total) }},
	{Name: "clustering", Label: "clustering", Definition: "mean local coefficient; degrees below 2 count as 0", Cheap: true, needsTriangles: true,
		compute: func(s *subject) Value { return meanClustering(s, 0, noNodes) }},
	{Name: "clustering_excluding_leaves", Label: "clustering without leaves", Definition: "mean local coefficient; degrees below 2 left out", Cheap: true, needsTriangles: true,
		compute: func(s *subject) Value { return meanClustering(s, 2, noTriples) }},
	{Name: "transitivity", Label: "transitivity", Definition: "3 × triangles / connected triples", Cheap: true, needsTriangles: true,
		compute: transitivity},

	{Name: "path_length", Label: "mean path length", Definition: "mean distance over connected pairs",
		needsPaths: true, compute: pathLength},
	{Name: "diameter", Label: "diameter", Definition: "largest distance over connected pairs",
		needsPaths: true, compute: diameter},
	{Name: "unreachable_pairs", Label: "unreachable pairs", Definition: "unordered pairs that no path joins", Cheap: true,
		compute: unreachablePairs},

	{Name: "triple_counts", Label: "triples", Definition: "triples of nodes, by the number of edges among them", Cheap: true, needsTriangles: true,
		Shape: Counts, Parts: []string{"0_edges", "1_edge", "2_edges", "3_edges"}, compute: tripleCounts},
	{Name: "motifs4", Label: "4-node motifs", Definition: "connected induced subgraphs of four nodes", needsTriangles: true,
		Shape: Counts, Parts: []string{"path", "star", "cycle", "tailed_triangle", "diamond", "clique"}, compute: motifs4},

	{Name: "power_law_alpha", Label: "power-law exponent", Definition: "discrete maximum likelihood (Clauset, Shalizi, Newman)", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return p.Alpha }) }},
	{Name: "power_law_xmin", Label: "power-law cut-off", Definition: "least degree fitted, by Kolmogorov–Smirnov distance", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return float64(p.XMin) }) }},
	{Name: "power_law_tail", Label: "nodes in the power-law fit", Definition: "nodes at or above that degree", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return float64(p.Tail) }) }},
	{Name: "power_law_vs_lognormal", Label: "power law against log-normal", Definition: "normalised log-likelihood ratio; above 0 favours the power law", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return p.LogNormal.Ratio }) }},
	{Name: "power_law_vs_lognormal_p", Label: "p against log-normal", Definition: "Vuong's two-sided p; above 0.1 neither is favoured", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return p.LogNormal.P }) }},
	{Name: "power_law_vs_exponential", Label: "power law against exponential", Definition: "normalised log-likelihood ratio; above 0 favours the power law", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return p.Exponential.Ratio }) }},
	{Name: "power_law_vs_exponential_p", Label: "p against exponential", Definition: "Vuong's two-sided p; above 0.1 neither is favoured", OfDegrees: true,
		compute: func(s *subject) Value { return s.powerLaw(func(p PowerLaw) float64 { return p.Exponential.P }) }},
	{Name: "degree_slope", Label: "slope of P(k)", Definition: "least squares on log axes, unbinned; not an exponent", Cheap: true, OfDegrees: true,
		compute: func(s *subject) Value {
			return logSlope(degreeDistribution(s), oneDegree)
		}},
	{Name: "clustering_slope", Label: "slope of C(k)", Definition: "least squares on log axes, unbinned, where C(k) > 0", Cheap: true, needsTriangles: true,
		compute: func(s *subject) Value {
			return logSlope(clusteringByDegree(s), "fewer than two different degrees have triangles")
		}},

	{Name: "degree_distribution", Label: "P(k)", Definition: "share of nodes with each degree", Cheap: true, OfDegrees: true,
		Shape: Distribution, compute: degreeDistribution},
	{Name: "clustering_by_degree", Label: "C(k)", Definition: "mean local coefficient at each degree from 2 up", Cheap: true, needsTriangles: true,
		Shape: Distribution, compute: clusteringByDegree},
	{Name: "path_length_distribution", Label: "share of pairs", Definition: "share of connected pairs at each distance",
		Shape: Distribution, needsPaths: true, compute: pathLengthDistribution},
}

// The commonest reasons why a statistic is undefined.
const (
	noNodes   = "there are no nodes"
	noEdges   = "there are no edges"
	noTriples = "no node has two neighbours"
	oneDegree = "there are fewer than two different positive degrees"
)

// graphWork is what the statistics of any network share. Each part is filled when first wanted.
type graphWork struct {
	componentSizes []int
	simpleDegrees  []int
	edgeSums       *edgeSums
	ranked         *ranked
	triangles      *triangleCounts
	paths          *pathCounts
	powerLaw       *PowerLaw
}

func (s *subject) componentSizes() []int {
	if s.graph.componentSizes == nil {
		_, s.graph.componentSizes = s.net.Graph.Components()
	}
	return s.graph.componentSizes
}

// simpleDegrees returns how many nodes of the simple graph have each degree.
// Unlike [subject.degreeCounts] it knows nothing of frames or parallel edges.
func (s *subject) simpleDegrees() []int {
	if s.graph.simpleDegrees == nil {
		var counts []int
		for v := range int32(s.net.Graph.Nodes()) {
			k := s.net.Graph.Degree(v)
			counts = lengthened(counts, k+1)
			counts[k]++
		}
		s.graph.simpleDegrees = counts
	}
	return s.graph.simpleDegrees
}
