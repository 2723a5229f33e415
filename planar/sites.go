package planar

import (
	"fmt"
	"slices"
)

// A site is a node or a point of a path. Nodes are numbered first, then the
// points of each path in turn, then further periodic images of either.
type site struct {
	Point
	id int32
}

// A piece is a straight part of a half, between two sites.
type piece struct {
	from, to int32
	half     Half
}

// A layout is a drawing as straight pieces in the plane. For a torus it holds
// every image of a piece that may meet the box.
type layout struct {
	*Drawing
	sites     []site
	pieces    []piece
	firstSite []int32 // by edge: the first site of its path; empty if there are no paths
	primaries int32   // how many sites are not further images
	originals []int32 // the site of which each further image is one
	images    map[placed]int32
}

// placed is a site moved by a whole number of boxes.
type placed struct {
	id int32
	by cell
}

func newLayout(d *Drawing) (*layout, error) {
	l := &layout{Drawing: d, primaries: int32(len(d.Points)), firstSite: make([]int32, len(d.Paths))}
	for e, path := range d.Paths {
		l.firstSite[e] = l.primaries
		l.primaries += int32(len(path))
	}
	spare := 0
	if d.Periodic() {
		l.images, spare = map[placed]int32{}, int(l.primaries)/32+64
	}
	l.sites = make([]site, 0, int(l.primaries)+spare)
	l.pieces = make([]piece, 0, len(d.Edges)+int(l.primaries)-len(d.Points)+spare)
	homes := make([]cell, 0, min(1, spare)*int(l.primaries))
	addSites := func(points []Point) {
		for _, p := range points {
			if d.Periodic() {
				homes = append(homes, d.cellOf(p))
				p = d.image(p, homes[len(homes)-1].neg())
			}
			l.sites = append(l.sites, site{p, int32(len(l.sites))})
		}
	}
	addSites(d.Points)
	for _, path := range d.Paths {
		addSites(path)
	}
	for e := range int32(len(d.Edges)) {
		if err := l.addEdge(e, homes); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// addEdge adds the pieces of edge e. On a torus, homes gives the cell of each site's point.
func (l *layout) addEdge(e int32, homes []cell) error {
	edge, path, h := l.Edges[e], l.Path(e), Forward(e)
	from, p := edge.U, l.Points[edge.U]
	for i := range len(path) + 1 {
		to, q, wrap := edge.V, l.Points[edge.V], l.wrap(h)
		if i < len(path) {
			to, q, wrap = l.firstSite[e]+int32(i), path[i], cell{}
		}
		switch {
		case from == to && wrap == cell{}:
			return &partError{l.edgePart(e), "joins a node to itself and has no length; remove it"}
		case len(homes) == 0 || homes[from] == homes[to].add(wrap):
			l.pieces = append(l.pieces, piece{from, to, h})
		default:
			a, b := homes[from], homes[to].add(wrap)
			if max(a.x-b.x, b.x-a.x, a.y-b.y, b.y-a.y) > maxBoxesLong {
				return &partError{l.edgePart(e), fmt.Sprintf("crosses the box over %d times; check its wrap and the size of the box", maxBoxesLong)}
			}
			for x := min(a.x, b.x); x <= max(a.x, b.x); x++ {
				for y := min(a.y, b.y); y <= max(a.y, b.y); y++ {
					by := cell{-x, -y}
					l.pieces = append(l.pieces, piece{l.imageSite(placed{from, by}, p, homes), l.imageSite(placed{to, by.add(wrap)}, q, homes), h})
				}
			}
		}
		from, p = to, q
	}
	return nil
}

// imageSite returns the site for an image of the point p, adding it if need be.
func (l *layout) imageSite(key placed, p Point, homes []cell) int32 {
	if key.by == homes[key.id].neg() {
		return key.id
	}
	id, ok := l.images[key]
	if !ok {
		id = int32(len(l.sites))
		l.images[key] = id
		l.sites = append(l.sites, site{l.image(p, key.by), id})
		l.originals = append(l.originals, key.id)
	}
	return id
}

// part returns the node that a site is, or the edge on whose path it lies.
func (l *layout) part(id int32) part {
	if id >= l.primaries {
		id = l.originals[id-l.primaries]
	}
	if l.hasNode(id) {
		return nodePart(id)
	}
	after, _ := slices.BinarySearch(l.firstSite, id+1)
	return l.edgePart(int32(after - 1))
}

// sortSites puts the sites in order of x, then y. Dealing them into buckets
// first leaves little for the comparison sort to do.
func sortSites(sites []site) []site {
	if len(sites) == 0 {
		return nil
	}
	low, high := sites[0].X, sites[0].X
	for _, s := range sites {
		if s.X < low {
			low = s.X
		} else if s.X > high {
			high = s.X
		}
	}
	buckets := len(sites)/2 + 1
	scale := float64(buckets-1) / max(high-low, minExtent)
	first := make([]int32, buckets+2)
	for _, s := range sites {
		first[int((s.X-low)*scale)+2]++
	}
	accumulate(first)
	sorted := make([]site, len(sites))
	for _, s := range sites {
		place := &first[int((s.X-low)*scale)+1]
		sorted[*place] = s
		*place++
	}
	for b := range buckets {
		if bucket := sorted[first[b]:first[b+1]]; len(bucket) > 1 {
			slices.SortFunc(bucket, func(s, t site) int {
				switch {
				case s.before(t.Point):
					return -1
				case t.before(s.Point):
					return 1
				}
				return int(s.id - t.id)
			})
		}
	}
	return sorted
}

// order sorts the sites, makes each piece run forward between places in that
// order, and returns where the pieces that leave each site start.
func (l *layout) order() (first []int32) {
	l.sites = sortSites(l.sites)
	rank := make([]int32, len(l.sites))
	for i, s := range l.sites {
		rank[s.id] = int32(i)
	}
	first = make([]int32, len(l.sites)+2)
	for i, p := range l.pieces {
		p.from, p.to = rank[p.from], rank[p.to]
		if p.from > p.to {
			p = piece{p.to, p.from, p.half.Twin()}
		}
		l.pieces[i] = p
		first[p.from+2]++
	}
	accumulate(first)
	sorted := make([]piece, len(l.pieces))
	for _, p := range l.pieces {
		sorted[first[p.from+1]] = p
		first[p.from+1]++
	}
	l.pieces = sorted
	return first
}
