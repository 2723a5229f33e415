package figure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.org/plexus/internal/palette"
	"example.org/plexus/network"
)

// Networks of up to fewNodes have all their nodes named, and larger ones their namedHubs biggest hubs.
const (
	fewNodes  = 150
	namedHubs = 12
	mostNames = 5000
)

// diagram draws nodes and links. A node's area and darkness grow with its degree.
func diagram(net *network.Network, places []point, naming Naming) *Figure {
	g := net.Graph
	nodes := make([]int32, g.Nodes())
	for v := range nodes {
		nodes[v] = int32(v)
	}
	slices.SortStableFunc(nodes, func(u, v int32) int { return cmp.Compare(g.Degree(v), g.Degree(u)) })
	named := toName(net, nodes, naming)

	draw := func(s *sheet, corner point, width float64) float64 {
		inset := point{X: 7, Y: 7}
		if len(named) > namedHubs || len(named) == len(nodes) {
			inset = point{X: width / 16, Y: 12}
		}
		w := newWindow(bounds(places), corner.Add(inset), width-2*inset.X)
		whole := rectAt(corner, width, w.area.height()+2*inset.Y)
		if len(nodes) == 0 {
			s.text(label{text: "no nodes", at: between(whole.min, whole.max, 0.5), anchor: 0.5, size: smallSize, color: palette.Grey()})
			return whole.height()
		}
		d := diagramSheet{net, s, make([]point, len(places)), nodes, w.area.width() * w.area.height()}
		for v, p := range places {
			d.places[v] = w.at(p)
		}
		links := d.links()
		radius := d.discs(links)
		if len(named) > 0 {
			d.names(whole, links, named, radius)
		}
		return whole.height()
	}
	width := 300.0
	if len(nodes) > 40 {
		width = min(400+float64(len(nodes))/10, pageWidth)
	}
	return &Figure{width: width, draw: draw}
}

// toName picks the nodes to name from a list with the hubs first.
func toName(net *network.Network, nodes []int32, naming Naming) []int32 {
	telling := slices.ContainsFunc(net.Names, func(name string) bool { return strings.Trim(name, "0123456789") != "" })
	switch {
	case naming == AllNames:
		return nodes[:min(len(nodes), mostNames)]
	case naming == NoNames || !telling:
		return nil
	case len(nodes) <= fewNodes:
		return nodes
	}
	usual := net.Graph.Degree(nodes[len(nodes)/2])
	return slices.DeleteFunc(slices.Clone(nodes[:namedHubs]), func(v int32) bool { return net.Graph.Degree(v) <= 2*usual })
}

// A diagramSheet is a network with its nodes placed on a sheet.
type diagramSheet struct {
	*network.Network
	*sheet
	places []point
	nodes  []int32 // the hubs first
	room   float64 // the area that they spread over
}

// links draws the edges, thinner and fainter the more of the sheet they would cover.
func (d diagramSheet) links() *shape {
	h := d.stroke(palette.RGB(0x555555), 1) // a viewer's rounding would shift the hue of any but a pure grey
	h.points = make([]point, 0, 2*d.Graph.Edges())
	length := 1.0
	for u, v := range d.Graph.All() {
		h.add(d.places[u], d.places[v])
		length += distance(d.places[u], d.places[v])
	}
	cover := length / d.room // by a pen one point wide
	h.width = min(max(0.22/math.Sqrt(cover), 0.12), 0.7)
	opacity := min(0.2/math.Pow(cover*h.width, 0.6), 0.55, 0.28/(cover*h.width))
	// Viewers round away a lower opacity than this, so the pen thins instead.
	const faintest = 0.04
	h.color, h.width = palette.Translucent(h.color, max(opacity, faintest)), h.width*min(1, opacity/faintest)
	return h
}

// discs draws the nodes, hubs on top, and returns the radius for each degree.
func (d diagramSheet) discs(links *shape) (radius func(degree int) float64) {
	g := d.Graph
	n := float64(len(d.nodes))
	mean, most := max(1, 2*float64(g.Edges())/n), float64(g.Degree(d.nodes[0]))
	usual := min(max(min(0.12*math.Sqrt(d.room/n), 0.22*usualLength(links)), 0.2), 3.4)
	largest := min(2.5+2*usual, 7)
	radius = func(degree int) float64 {
		return min(usual*math.Sqrt(0.35+0.65*float64(degree)/mean), largest)
	}
	for rest := d.nodes; len(rest) > 0; {
		degree := g.Degree(rest[len(rest)-1])
		var centres []point
		for len(rest) > 0 && g.Degree(rest[len(rest)-1]) == degree {
			centres, rest = append(centres, d.places[rest[len(rest)-1]]), rest[:len(rest)-1]
		}
		r := radius(degree)
		if r > 0.6 {
			d.dots(palette.White(), r+min(0.5, r/5), centres...)
		}
		d.dots(palette.Mix(palette.RGB(0x4f9bd0), palette.RGB(0x0b2a5b), math.Log1p(float64(degree))/math.Log1p(max(most, 4*mean))), r, centres...)
	}
	return radius
}

// usualLength estimates the median length of some links, and is infinite if there are none.
func usualLength(links *shape) float64 {
	lengths := []float64{math.Inf(1)}
	for i, link := range links.paths() {
		if i%(1+len(links.ends)/1000) == 0 {
			lengths = append(lengths, distance(link[0], link[1]))
		}
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
}

func (d diagramSheet) names(whole rect, links *shape, named []int32, radius func(int) float64) {
	c := newCrowd(whole)
	obstacles := named
	if len(d.nodes) <= fewNodes {
		obstacles = d.nodes
		for _, link := range links.paths() {
			c.line(link)
		}
	}
	disc := func(v int32) rect { return rect{d.places[v], d.places[v]}.grown(0.7 * radius(d.Graph.Degree(v))) }
	for _, v := range d.nodes[:min(len(d.nodes), 1000)] {
		c.touch(disc(v).grown(1))
	}
	for _, v := range obstacles {
		c.take(disc(v))
	}
	for _, v := range named {
		c.name(d.sheet, d.Name(v), d.places[v], radius(d.Graph.Degree(v))+0.3)
	}
}
