package measure

import (
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

var planarStatistics = []*Statistic{
	{Name: "rings", Label: "rings", Definition: "bounded faces that the frame does not cut", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return number(s.net.Map.Rings()) }},
	{Name: "mean_ring_size", Label: "mean ring size", Definition: "mean number of edges round a ring", Planar: true, Cheap: true,
		compute: meanRingSize},
	{Name: "ring_size_variance", Label: "ring size variance", Definition: "population variance of ring size", Planar: true, Cheap: true,
		compute: ringSizeVariance},
	{Name: "hexagon_fraction", Label: "share of hexagons", Definition: "share of rings with six edges", Planar: true, Cheap: true,
		compute: hexagonFraction},
	{Name: "lemaitre_variance", Label: "ring size variance by Lemaître's law", Definition: "the variance that Lemaître's law expects at this p₆", Planar: true, Cheap: true,
		compute: lemaitreVariance},
	{Name: "ring_assortativity", Label: "ring assortativity", Definition: "correlation of neighbours' sizes, each pair once", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringTally().byPair.correlation() }},
	{Name: "ring_assortativity_by_edge", Label: "ring assortativity by edge", Definition: "correlation of ring sizes across each edge, as in NetMC", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringTally().byEdge.correlation() }},
	{Name: "aboav_weaire_alpha", Label: "Aboav–Weaire α", Definition: "1 − unweighted slope of n·m(n) against ⟨n⟩(n − ⟨n⟩)", Planar: true, Cheap: true,
		compute: aboavWeaireAlpha},
	{Name: "lewis_slope", Label: "Lewis slope", Definition: "unweighted slope of relative area against ring size", Planar: true, Cheap: true,
		compute: lewisSlope},
	{Name: "ring_size_entropy", Label: "ring size entropy", Definition: "entropy of ring sizes, in nats", Planar: true, Cheap: true,
		compute: ringSizeEntropy},
	{Name: "ring_joint_entropy", Label: "joint entropy of ring sizes", Definition: "entropy of the two sizes across an edge, in nats", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringTally().byEdge.entropy() }},
	{Name: "ring_mutual_information", Label: "mutual information of ring sizes", Definition: "information shared by sizes across an edge, in nats", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringTally().byEdge.information() }},
	{Name: "lattice_order", Label: "lattice order", Definition: "4- or 6-fold order of edge directions: 1 for a lattice", Planar: true, Cheap: true,
		compute: latticeOrder},
	{Name: "mean_edge_length", Label: "mean edge length", Definition: "mean length along the curve, cut edges left out", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.edgeLengths().average() }},
	{Name: "edge_length_sd", Label: "spread of edge length", Definition: "standard deviation of edge length", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.edgeLengths().deviation() }},
	{Name: "edge_length_cv", Label: "relative spread of edge length", Definition: "standard deviation of edge length over its mean", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.edgeLengths().variation() }},
	{Name: "mean_angle", Label: "mean angle (degrees)", Definition: "mean angle between successive edges, in degrees", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.nodeAngles().average() }},
	{Name: "angle_sd", Label: "spread of angle (degrees)", Definition: "standard deviation of the angle between edges", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.nodeAngles().deviation() }},
	{Name: "mean_ring_area", Label: "mean ring area", Definition: "mean area of a ring, less any islands in it", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringAreas().average() }},
	{Name: "ring_area_sd", Label: "spread of ring area", Definition: "standard deviation of ring area", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringAreas().deviation() }},
	{Name: "ring_area_cv", Label: "relative spread of ring area", Definition: "standard deviation of ring area over its mean", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringAreas().variation() }},
	{Name: "ring_shape_index", Label: "ring shape index", Definition: "mean perimeter / √area: 3.72 for a regular hexagon", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringShapes().index.average() }},
	{Name: "ring_elongation", Label: "ring elongation", Definition: "mean of 1 − short axis / long axis, by second moments", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringShapes().elongation.average() }},
	{Name: "convex_fraction", Label: "share of convex rings", Definition: "share of rings whose nodes form a convex polygon", Planar: true, Cheap: true,
		compute: func(s *subject) Value { return s.ringShapes().convex.average() }},
	{Name: "ring_size_distribution", Label: "share of rings", Definition: "share of rings of each size", Shape: Distribution, Planar: true, Cheap: true,
		compute: func(s *subject) Value { return binned(s.ringTally().shares, noRings) }},
	{Name: "ring_area_distribution", Label: "share of rings", Definition: "share of rings by area over mean area, in bins 0.2 wide that are named by their centres", Shape: Distribution, Planar: true, Cheap: true,
		compute: ringAreaDistribution},
	{Name: "neighbour_size_by_ring_size", Label: "mean size of neighbours", Definition: "m(n): mean size of the neighbours of rings of each size, by edge", Shape: Distribution, Planar: true, Cheap: true,
		compute: func(s *subject) Value { return binned(s.ringTally().byEdge.neighbourMeans(), noNeighbours) }},
	{Name: "area_by_ring_size", Label: "mean area / mean area of all rings", Definition: "mean area of rings of each size, over the mean area of all", Shape: Distribution, Planar: true, Cheap: true,
		compute: func(s *subject) Value { return binned(s.areaBySize(), noRings) }},
	{Name: "largest_cluster_by_degree", Label: "nodes in the largest cluster", Definition: "demixing: the most nodes of each degree that are connected through one another", Shape: Distribution, Planar: true, Cheap: true,
		compute: largestClusterByDegree},
	{Name: "largest_cluster_by_ring_size", Label: "rings in the largest cluster", Definition: "demixing: the most rings of each size that are connected through one another", Shape: Distribution, Planar: true, Cheap: true,
		compute: largestClusterByRingSize},
}

// Why a planar statistic is undefined.
const (
	noRings      = "there are no rings"
	noNeighbours = "no two rings share an edge"
	noWholeEdges = "no edge is wholly in view"
)

// binned returns a distribution, which is undefined for the given reason if it is empty.
func binned(bins []Bin, reason string) Value {
	if len(bins) == 0 {
		return undefined(reason)
	}
	return Value{Bins: bins}
}

// planarWork is what the planar statistics share.
type planarWork struct {
	degrees                []int
	tally                  *ringTally
	shapes                 *ringShapes
	lengths, angles, areas *spread
}

// applyView replaces a planar subject's network by its view, which it returns.
func (s *subject) applyView() (planar.View, error) {
	m, view, radius := s.net.Map, s.options.View, planar.DefaultMergeRadius
	if m == nil {
		return "", nil
	}
	if s.options.MergeRadius != nil {
		radius = *s.options.MergeRadius
		if view == "" {
			view = planar.Observed
		}
	}
	if view == "" {
		return m.OwnView(), nil
	}
	view, err := planar.ParseView(string(view))
	if err != nil {
		return "", err
	}
	seen, err := m.InView(s.ctx, view, radius)
	if err != nil {
		return "", err
	}
	if seen != m {
		s.net = network.FromMap(seen)
	}
	return view, nil
}
