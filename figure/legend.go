package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"example.org/plexus/internal/palette"
)

// A Symbol marks a point. Series differ in symbol as well as colour, so that they
// can be told apart in grey.
type Symbol int

// The symbols. The zero value leaves the choice to the plot.
const (
	Circle Symbol = iota + 1
	Square
	Triangle
	Diamond
	Wedge
	Star
)

func seriesSymbol(i int) Symbol { return Circle + Symbol(i%5) }

func (s *sheet) symbols(symbol Symbol, c color.NRGBA, radius float64, centres []point) {
	if symbol < Square || symbol > Star {
		s.dots(c, radius, centres...)
		return
	}
	form := [...]struct {
		corners     int
		reach, turn float64
	}{Square: {4, 1.25, 0.5}, Triangle: {3, 1.4, 0}, Diamond: {4, 1.3, 0}, Wedge: {3, 1.4, 0.5}, Star: {10, 1.7, 0}}[symbol]
	if symbol == Star && c != palette.White() { // stars mark what must stand out from a crowd
		s.symbols(Star, palette.White(), 1.35*radius, centres)
	}
	h := s.fill(c)
	outline := make([]point, form.corners)
	for _, centre := range centres {
		for i := range outline {
			reach := form.reach * radius
			if symbol == Star && i%2 == 1 {
				reach *= 0.45
			}
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + form.turn) / float64(form.corners))
			outline[i] = shifted(centre, reach*sin, -reach*cos)
		}
		h.add(outline...)
	}
}

const (
	keyWidth  = 19 // of a legend's sample, with the space after it
	keyHeight = 11
)

// named returns the series that have a line in the legend.
func (p *Plot) named() []Series {
	return slices.DeleteFunc(slices.Clone(p.Series), func(s Series) bool { return s.Name == "" })
}

func widestKey(named []Series) (widest float64) {
	for _, s := range named {
		widest = max(widest, keyWidth+textWidth(s.Name, smallSize))
	}
	return widest
}

// legend names the series in a corner that the data leave free, or else in rows
// below a point. It returns the height that it took there.
func (c *chart) legend(below point, width float64) float64 {
	named := c.named()
	if len(named) == 0 {
		return 0
	}
	widest, height := widestKey(named), keyHeight*float64(len(named))
	room := c.area.grown(-6)
	for _, y := range []float64{room.min.Y, room.max.Y - height} {
		for _, x := range []float64{room.max.X - widest, room.min.X} {
			if corner := (point{X: x, Y: y}); c.crowd.free(rectAt(corner, widest, height).grown(4)) {
				c.stroke(palette.RGB(0xc4c4c4), 0.5).add(rectAt(corner, widest+1, height).grown(2).outline()...)
				for i, s := range named {
					c.key(s, shifted(corner, 0, keyHeight*float64(i)))
				}
				return 0
			}
		}
	}
	return c.keyRows(named, below, width)
}

// keyRows draws a legend in rows below a point, and returns its height.
func (s *sheet) keyRows(named []Series, below point, width float64) float64 {
	left := below.X + max(0, min(usualLeft-4, width-widestKey(named)))
	at := point{X: left, Y: below.Y + 5}
	for _, series := range named {
		series.Name = shorten(series.Name, smallSize, width-keyWidth)
		need := keyWidth + textWidth(series.Name, smallSize)
		if at.X > left && at.X+need > below.X+width {
			at = point{X: left, Y: at.Y + keyHeight}
		}
		s.key(series, at)
		at.X += need + 8
	}
	return at.Y + keyHeight - below.Y
}

// shareLegend takes the legend off panels that are all plots of the same series,
// and returns it. Otherwise it changes nothing and returns nil.
func shareLegend(panels []*Figure) []Series {
	alike := func(a, b Series) bool { return a.Name == b.Name && a.Color == b.Color && a.Symbol == b.Symbol }
	differs := func(f *Figure) bool {
		return f == nil || f.plot == nil || !slices.EqualFunc(f.plot.named(), panels[0].plot.named(), alike)
	}
	if len(panels) < 2 || slices.ContainsFunc(panels, differs) {
		return nil
	}
	named := panels[0].plot.named()
	for i, f := range panels {
		bare := *f.plot
		bare.Series = slices.Clone(bare.Series)
		for j := range bare.Series {
			bare.Series[j].Name = ""
		}
		panels[i] = &Figure{title: f.title, width: f.width, draw: bare.draw}
	}
	return named
}

// key draws one line of a legend.
func (s *sheet) key(series Series, corner point) {
	middle := shifted(corner, 7.5, keyHeight/2.0)
	sample := rectAt(shifted(middle, -7, -3), 14, 6)
	if series.Shades != nil {
		series.Color = palette.Grey()
	}
	switch series.Style {
	case Bars:
		s.fill(series.Color).add(sample.outline()...)
	case Line, Dashed:
		if series.Low != nil {
			s.fill(palette.Translucent(series.Color, 0.2)).add(sample.outline()...)
		}
		fallthrough
	case LinePoints:
		series.pen(s).add(shifted(middle, -7, 0), shifted(middle, 7, 0))
	}
	if series.Style == Points || series.Style == LinePoints {
		s.symbols(series.Symbol, series.Color, 2.4, []point{middle})
	}
	s.text(label{text: series.Name, at: shifted(corner, keyWidth, keyHeight/2.0+0.35*smallSize), size: smallSize})
}

const (
	colorBarWidth  = 26 // without the labels of its ticks
	barThickness   = 7
	levelBarHeight = 5 + barThickness + tickGap + smallSize + labelRoom // of a colour bar below its plot
	shadeSteps     = 48
)

// shades paints the shades along a strip from low to high, whose other side is off by across.
func (s *sheet) shades(low, high, across point) {
	for i := range shadeSteps { // each step runs to the end, so that no seams show
		from := between(low, high, float64(i)/shadeSteps)
		s.fill(palette.Shade((float64(i) + 0.5) / shadeSteps)).add(bounds([]point{from, shifted(high, across.X, across.Y)}).outline()...)
	}
}

// colorBar draws the scale of shades, upright, with its ticks and label on the right.
func (s *sheet) colorBar(area rect, shades scale, ticks []tick, text string) {
	height := area.height()
	bar := rectAt(area.min, barThickness, height)
	s.shades(shifted(area.min, 0, height), area.min, point{X: barThickness})
	lines := s.stroke(palette.Ink(), 0.5)
	for _, t := range ticks {
		if at := (point{X: bar.max.X, Y: bar.max.Y - height*shades.share(t.value)}); t.label != "" {
			lines.add(at, shifted(at, 2, 0))
			s.text(label{text: t.label, at: shifted(at, 4, 0.35*smallSize), size: smallSize})
		}
	}
	at := shifted(area.max, -2, -height/2)
	s.axisLabel(text, at, height+10, true)
}

// ringLegend explains the colours of the rings drawn so far, and returns its height.
func (s *sheet) ringLegend(corner point, width float64) float64 {
	var sizes []int
	for n, drawn := range s.ringSizes {
		if drawn {
			sizes = append(sizes, n)
		}
	}
	if sizes == nil {
		return 0
	}
	const heading, height = "ring size", 12
	first, last := min(max(sizes[0], palette.SmallestRing), palette.LargestRing), max(sizes[len(sizes)-1], palette.SmallestRing)
	count, lead, drop := float64(last-first+1), textWidth(heading, smallSize)+6, 0.0
	if width-lead < 12*count { // the boxes go below the heading
		lead, drop = 0, height
	}
	each := min(20, (width-lead)/count)
	at := shifted(corner, (width-lead-each*count)/2, 7)
	s.text(label{text: heading, at: shifted(at, 0, height/2+0.35*smallSize), size: smallSize})
	for n := first; n <= last; n++ {
		box := rectAt(shifted(at, lead+each*float64(n-first), drop), each, height)
		s.fill(palette.Ring(n)).add(box.outline()...)
		s.stroke(palette.Ink(), 0.4).add(box.outline()...)
		l := label{text: strconv.Itoa(n), at: shifted(box.min, each/2, height/2+0.35*smallSize), anchor: 0.5, size: min(smallSize, each/1.8)}
		switch {
		case n == palette.LargestRing:
			l.text = "≥" + l.text
		case n == palette.SmallestRing && sizes[0] < n:
			l.text = "≤" + l.text
		}
		if n <= 3 || n >= 11 {
			l.color = palette.White()
		}
		s.text(l)
	}
	return 7 + drop + height
}
