package measure

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.org/plexus/internal/memory"
)

const (
	// exactWork is the most work, in nodes × edges summed over the components,
	// for which path lengths are exact without [Options.Exact].
	exactWork = 1e11
	// sampledSources is how many nodes are searched from beyond that. They form
	// sampleGroups groups, whose spread gives the standard error.
	sampledSources = 1024
	sampleGroups   = sampledSources / 64
	// waveBytes is the memory that a searcher needs for each node.
	waveBytes = 70
)

// pathCounts says how far apart a graph's nodes are.
type pathCounts struct {
	// atDistance counts ordered pairs. It has no zeros but the first.
	atDistance    []float64
	diameter      int
	sampled       bool
	standardError float64
}

func (s *subject) paths() *pathCounts {
	if s.graph.paths == nil {
		s.graph.paths = s.countPaths()
	}
	return s.graph.paths
}

func (s *subject) countPaths() *pathCounts {
	nodes, parts := findParts(s.net.Graph)
	work := 0.0
	for _, p := range parts {
		work += float64(p.size()) * float64(p.edges)
	}
	large := slices.IndexFunc(parts, func(p part) bool { return p.size() > sampledSources })
	if s.options.Exact || work <= exactWork && !s.options.Sample || large < 0 {
		l := newLayout(s.net.Graph, nodes, parts, effort{detour: 16 * batchSize, nodesPerEnd: 20})
		atDistance := s.countFrom(l, l.nodes())
		return &pathCounts{atDistance: atDistance, diameter: len(atDistance) - 1}
	}
	// Sampled sources lie far apart, so round balls gain nothing and chains pay sooner.
	l := newLayout(s.net.Graph, nodes, parts, effort{nodesPerEnd: 8})
	p := &pathCounts{atDistance: s.countFrom(l, int(l.parts[large].from)), sampled: true}
	search := newSearcher(s.ctx, l)
	for _, part := range l.parts[large:] { // this often finds the diameter, and always does in a tree
		p.diameter = max(p.diameter, search.alone(part.far, new(histogram)))
	}
	p.addSample(s, l, int(l.parts[large].from))
	p.diameter = max(p.diameter, len(p.atDistance)-1)
	return p
}

// countFrom counts the pairs at each distance that start at the first n nodes.
func (s *subject) countFrom(l *layout, n int) (atDistance []float64) {
	var mu sync.Mutex
	workers := min(s.workers(0), n/batchSize+1)
	for workers > 1 && memory.Check(2*float64(workers)*waveBytes*float64(l.nodes())) != nil {
		workers--
	}
	s.share((n+batchSize-1)/batchSize, workers, func(jobs iter.Seq[int]) {
		search := newSearcher(s.ctx, l)
		var all histogram
		var batch [batchSize]source
		for job := range jobs {
			for i := range batch {
				batch[i] = source{int32(job*batchSize + i), int32(i)}
			}
			search.run(batch[:min(batchSize, n-job*batchSize)], histograms{&all, &all, &all, &all})
		}
		mu.Lock()
		defer mu.Unlock()
		atDistance = all.addTo(atDistance)
	})
	return atDistance
}

// addSample adds an estimate of the pairs that start at the nodes from first on.
func (p *pathCounts) addSample(s *subject, l *layout, first int) {
	random := rand.New(rand.NewPCG(1, 1))
	var sources []source
	for drawn := map[int]bool{}; len(sources) < sampledSources; {
		if v := first + random.IntN(l.nodes()-first); !drawn[v] {
			drawn[v], sources = true, append(sources, source{int32(v), int32(len(sources) % batchSize)})
		}
	}
	var mu sync.Mutex
	var sample []float64
	var pairs, lengths [sampleGroups]float64
	s.share(sampledSources/batchSize, s.workers(waveBytes*l.nodes()), func(jobs iter.Seq[int]) {
		search := newSearcher(s.ctx, l)
		for job := range jobs {
			batch, groups := sources[job*batchSize:][:batchSize], histograms{{}, {}, {}, {}}
			slices.SortFunc(batch, func(x, y source) int { return int(x.node - y.node) })
			search.run(batch, groups)
			mu.Lock()
			for i, group := range groups {
				sample = group.addTo(sample)
				pairs[job*len(groups)+i], lengths[job*len(groups)+i] = sums(group.addTo(nil))
			}
			mu.Unlock()
		}
	})
	weight := float64(l.nodes()-first) / sampledSources
	for d := range sample {
		sample[d] *= weight
	}
	sample = lengthened(sample, len(p.atDistance))
	for d, count := range p.atDistance {
		sample[d] += count
	}
	p.atDistance = sample

	// The mean is a ratio of two sums, so its error follows from the groups' residuals.
	allPairs, allLengths := sums(p.atDistance)
	residuals := floats.AddScaledTo(lengths[:], lengths[:], -allLengths/allPairs, pairs[:])
	p.standardError = weight * math.Sqrt(sampleGroups*stat.Variance(residuals, nil)*(1-1/weight)) / allPairs
}

// sums returns the number of pairs and the sum of their distances.
func sums(atDistance []float64) (pairs, lengths float64) {
	for d, count := range atDistance {
		pairs += count
		lengths += float64(d) * count
	}
	return pairs, lengths
}

func (p *pathCounts) note() string {
	if !p.sampled {
		return ""
	}
	return fmt.Sprintf("sampled from %d source nodes", sampledSources)
}

func pathLength(s *subject) Value {
	if s.net.Graph.Edges() == 0 {
		return undefined(noEdges)
	}
	p := s.paths()
	pairs, lengths := sums(p.atDistance)
	return Value{Number: lengths / pairs, Note: p.note(), StandardError: p.standardError}
}

func diameter(s *subject) Value {
	if s.net.Graph.Edges() == 0 {
		return undefined(noEdges)
	}
	v := number(s.paths().diameter)
	if s.paths().sampled {
		v.Note = "a lower bound, " + s.paths().note()
	}
	return v
}

func pathLengthDistribution(s *subject) Value {
	if s.net.Graph.Edges() == 0 {
		return undefined(noEdges)
	}
	p := s.paths()
	pairs, _ := sums(p.atDistance)
	v := Value{Note: p.note(), Bins: make([]Bin, 0, len(p.atDistance))}
	for d := 1; d < len(p.atDistance); d++ {
		v.Bins = append(v.Bins, Bin{float64(d), p.atDistance[d] / pairs})
	}
	return v
}

func unreachablePairs(s *subject) Value {
	count := pairs(int64(s.net.Graph.Nodes()))
	for _, size := range s.componentSizes() {
		count -= pairs(int64(size))
	}
	return number(count)
}
