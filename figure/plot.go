package figure

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"example.org/plexus/internal/palette"
)

// A Plot is series of data on a pair of axes. Only Series is required.
type Plot struct {
	Title string
	// Note is a remark in small letters above the right corner, such as the view.
	Note string
	X, Y Axis
	// Series are painted in order. Those with a name get a line in the legend.
	Series []Series
	// References are drawn behind the data, and the axes stretch to hold them.
	References []Reference
	// Shade names and scales the colour bar, which appears if a series has Shades.
	Shade Axis
	// Aspect is the height as a share of the width; 0 means 0.72.
	Aspect float64
}

// A Style is a way of drawing a series.
type Style int

// The styles.
const (
	Points     Style = iota // with error bars from Low to High
	Line                    // with a band from Low to High
	LinePoints              // with error bars
	Bars                    // with error bars; several series stand side by side
	Dashed                  // a line, with a band
)

// A Series is data drawn alike. Each slice is nil or as long as X. A point is left
// out, and a line broken, where a value is NaN or infinite or its axis cannot show it.
type Series struct {
	Name  string
	Style Style
	X, Y  []float64
	// Low and High are the ends of an interval around each Y, and XLow and XHigh around each X.
	Low, High, XLow, XHigh []float64
	// Labels are written beside the points, where there is room.
	Labels []string
	// Shades colour each point by a value, on the plot's colour bar.
	Shades []float64
	// Color replaces the colour that the series would get from its place in the plot.
	Color color.NRGBA
	// Symbol replaces the symbol that its points would get.
	Symbol Symbol
}

// A Reference is a dashed line across a plot, at a value to compare the data with.
type Reference struct {
	Value float64
	// Vertical makes Value a value of x rather than of y.
	Vertical bool
	Label    string
}

// Figure draws the plot. It keeps the plot's slices, which must not change afterwards.
func (p Plot) Figure() *Figure {
	p.Series = slices.Clone(p.Series)
	for i := range p.Series {
		s := &p.Series[i]
		s.Color = cmp.Or(s.Color, palette.Series(i))
		s.Symbol = cmp.Or(s.Symbol, seriesSymbol(i))
	}
	if !(p.Aspect > 0) {
		p.Aspect = 0.72
	}
	return &Figure{title: p.Title, width: 300, draw: p.draw, plot: &p}
}

// A chart is a plot with its scales settled and its place on a sheet.
type chart struct {
	Plot
	*sheet
	x, y, shade scale
	area        rect
	barStep     float64 // the least distance between bars, along x
	crowd       *crowd
}

func (p Plot) draw(s *sheet, corner point, width float64) float64 {
	c := &chart{Plot: p, sheet: s}
	c.fitScales()
	top := corner.Y
	if p.Note != "" {
		corner.Y += smallSize
	}
	whole := rectAt(corner, width, max(max(width, 200)*min(p.Aspect, 10), 70))
	shaded := slices.ContainsFunc(p.Series, func(s Series) bool { return s.Shades != nil })
	shadeTicks, shadeLabel := c.shade.ticks(whole.height() / 36)
	barWidth := colorBarWidth + shortenTicks(shadeTicks, width/3)
	beside := shaded && width-barWidth >= 150
	if beside {
		whole.max.X -= barWidth
	}
	c.area = s.axes(whole, c.x, c.y)
	c.crowd = newCrowd(c.area)
	s.text(label{text: shorten(p.Note, smallSize, c.area.width()), at: point{X: c.area.max.X, Y: corner.Y - 1}, anchor: 1, size: smallSize, color: palette.Grey()})
	if beside {
		s.colorBar(rectAt(point{X: whole.max.X + 2, Y: c.area.min.Y}, barWidth-2, c.area.height()), c.shade, shadeTicks, shadeLabel)
	} else if shaded {
		whole.max.Y += levelBarHeight
		foot := s.levelAxis(whole, c.area.min.X, c.area.max.X, c.shade)
		s.shades(point{X: c.area.min.X, Y: foot}, point{X: c.area.max.X, Y: foot}, point{Y: -barThickness})
	}
	for _, r := range p.References {
		c.reference(r)
	}
	for _, series := range p.Series {
		c.band(series)
	}
	for i := range p.Series {
		c.series(i)
	}
	if c.crowd.empty() {
		s.text(label{text: "no data", at: between(c.area.min, c.area.max, 0.5), anchor: 0.5, size: smallSize, color: palette.Grey()})
	}
	for _, series := range p.Series {
		c.labels(series)
	}
	return whole.max.Y - top + c.legend(point{X: corner.X, Y: whole.max.Y}, width)
}

func (c *chart) fitScales() {
	var xs, ys, shades, bars []float64
	for _, s := range c.Series {
		for i := range s.X {
			if !c.shows(s, i) {
				continue
			}
			xs = append(xs, s.X[i], valueAt(s.XLow, i), valueAt(s.XHigh, i))
			ys = append(ys, s.Y[i], valueAt(s.Low, i), valueAt(s.High, i))
			shades = append(shades, valueAt(s.Shades, i))
			if s.Style == Bars {
				bars, ys = append(bars, s.X[i]), append(ys, 0)
			}
		}
	}
	for _, r := range c.References {
		if r.Vertical {
			xs = append(xs, r.Value)
		} else {
			ys = append(ys, r.Value)
		}
	}
	c.barStep = leastGap(bars)
	standing := len(bars) > 0 && !c.Y.Log && !(c.Y.Min < c.Y.Max) && !slices.ContainsFunc(ys, func(y float64) bool { return y < 0 })
	c.x, c.y, c.shade = c.X.fit(xs, 0.7*c.barStep), c.Y.fit(ys, 0), c.Shade.fit(shades, 0)
	if standing {
		c.y.Min = 0
	}
}

// leastGap returns the least distance between different values: 0 if there are
// none, and 1 if there is only one.
func leastGap(values []float64) float64 {
	slices.Sort(values)
	values = slices.Compact(values)
	if len(values) < 2 {
		return float64(len(values))
	}
	gap := math.Inf(1)
	for i := 1; i < len(values); i++ {
		gap = min(gap, values[i]-values[i-1])
	}
	return gap
}

func valueAt(values []float64, i int) float64 {
	if i < len(values) {
		return values[i]
	}
	return math.NaN()
}

func (c *chart) shows(s Series, i int) bool { return c.X.shows(s.X[i]) && c.Y.shows(valueAt(s.Y, i)) }

// at returns the place of a pair of values on the sheet.
func (c *chart) at(x, y float64) point {
	return point{X: c.area.min.X + c.x.share(x)*c.area.width(), Y: c.area.max.Y - c.y.share(y)*c.area.height()}
}

func (c *chart) reference(r Reference) {
	ends := []point{c.at(c.x.Min, r.Value), c.at(c.x.Max, r.Value)}
	axis := c.Y
	if r.Vertical {
		ends, axis = []point{c.at(r.Value, c.y.Min), c.at(r.Value, c.y.Max)}, c.X
	}
	if !axis.shows(r.Value) || !c.area.grown(0.01).holds(ends[0]) {
		return
	}
	line := c.stroke(palette.Grey(), 0.6)
	line.dash = 2.5
	line.add(ends...)
	c.crowd.line(ends)
	if r.Label == "" {
		return
	}
	r.Label = shorten(r.Label, nameSize+0.5, c.area.width()/2)
	width := textWidth(r.Label, nameSize+0.5)
	at := point{X: c.area.max.X - width, Y: ends[0].Y - 2.5}
	if r.Vertical {
		at = point{X: ends[0].X + 3, Y: c.area.min.Y + nameSize}
		if at.X+width > c.area.max.X {
			at.X -= width + 6
		}
	}
	c.text(label{text: r.Label, at: at, size: nameSize + 0.5, color: palette.Grey()})
	c.crowd.take(rectAt(shifted(at, 0, -nameSize), width, nameSize+1))
}

// stretches calls visit with each unbroken stretch of the points that ok accepts.
func stretches(n int, ok func(i int) bool, visit func(from, to int)) {
	for from := 0; from < n; from++ {
		to := from
		for to < n && ok(to) {
			to++
		}
		if to > from {
			visit(from, to)
		}
		from = to
	}
}

// spans reports whether point i has an interval.
func spans(low, high []float64, i int) bool { return valueAt(low, i) <= valueAt(high, i) }

func (c *chart) band(s Series) {
	if s.Style != Line && s.Style != Dashed {
		return
	}
	band := c.fill(palette.Translucent(s.Color, 0.2))
	stretches(len(s.X), func(i int) bool { return c.shows(s, i) && spans(s.Low, s.High, i) }, func(from, to int) {
		var outline []point
		for i := from; i < to; i++ {
			outline = append(outline, c.at(s.X[i], s.High[i]))
		}
		for i := to - 1; i >= from; i-- {
			outline = append(outline, c.at(s.X[i], s.Low[i]))
		}
		band.addWithin(c.area, outline...)
		c.crowd.line(outline)
	})
}

func (c *chart) series(index int) {
	s := c.Series[index]
	switch s.Style {
	case Bars:
		c.errorBars(c.bars(index), palette.Ink())
	case Line, Dashed:
		c.line(s)
	case LinePoints:
		c.line(s)
		fallthrough
	default:
		c.errorBars(s, palette.Mix(s.Color, palette.White(), 0.25))
		c.points(s)
	}
}

func (s Series) pen(on *sheet) *shape {
	line := on.stroke(s.Color, 1.2)
	if s.Style == Dashed {
		line.width, line.dash = 0.9, 3
	}
	return line
}

func (c *chart) line(s Series) {
	line := s.pen(c.sheet)
	stretches(len(s.X), func(i int) bool { return c.shows(s, i) }, func(from, to int) {
		var path []point
		for i := from; i < to; i++ {
			path = append(path, c.at(s.X[i], s.Y[i]))
		}
		if len(path) == 1 && c.area.holds(path[0]) {
			c.dots(s.Color, line.width, path...)
		}
		line.addWithin(c.area.grown(0.01), path...)
		c.crowd.line(path)
	})
}

// bars draws a series of bars, and returns it with each x moved to the middle of its bar.
func (c *chart) bars(index int) Series {
	var before, count float64
	for i, s := range c.Series {
		if s.Style == Bars {
			count++
			if i < index {
				before++
			}
		}
	}
	s := c.Series[index]
	s.X = slices.Clone(s.X)
	width := 0.8 * c.barStep / count
	bars := c.fill(s.Color)
	for i := range s.X {
		if c.shows(s, i) {
			s.X[i] += (before + 0.5 - count/2) * width
			bar := bounds([]point{c.at(s.X[i]-width/2, 0), c.at(s.X[i]+width/2, s.Y[i])})
			bars.addWithin(c.area.grown(-0.3), bar.outline()...)
			c.crowd.take(bar)
		}
	}
	return s
}

func (c *chart) errorBars(s Series, ink color.NRGBA) {
	const serif = 1.5
	lines := c.stroke(ink, 0.6)
	bar := func(a, b point, dx, dy float64) {
		lines.addWithin(c.area, a, b)
		lines.addWithin(c.area, shifted(a, -dx, -dy), shifted(a, dx, dy))
		lines.addWithin(c.area, shifted(b, -dx, -dy), shifted(b, dx, dy))
		c.crowd.line([]point{a, b})
	}
	for i := range s.X {
		if c.shows(s, i) && spans(s.Low, s.High, i) {
			bar(c.at(s.X[i], s.Low[i]), c.at(s.X[i], s.High[i]), serif, 0)
		}
		if c.shows(s, i) && spans(s.XLow, s.XHigh, i) {
			bar(c.at(s.XLow[i], s.Y[i]), c.at(s.XHigh[i], s.Y[i]), 0, serif)
		}
	}
}

// points draws a series' symbols: smaller and translucent if the plot has many,
// and once only where several fall on the same spot.
func (c *chart) points(s Series) {
	total := 0
	for _, other := range c.Series {
		if other.Style == Points || other.Style == LinePoints {
			total += len(other.X)
		}
	}
	radius, opacity, mark := 2.4, 1.0, c.crowd.take
	if total > 60 && len(s.X) > 8 {
		radius, opacity, mark = max(1, 2.4*math.Pow(60/float64(total), 0.16)), 0.8, c.crowd.touch
	}
	seen := map[[2]int32]bool{}
	var run []point
	var runColor color.NRGBA
	for i := range s.X {
		if !c.shows(s, i) {
			continue
		}
		p, paint := c.at(s.X[i], s.Y[i]), c.pointColor(s, i)
		key := [2]int32{int32(p.X), int32(p.Y)}
		if !c.area.grown(0.01).holds(p) || seen[key] {
			continue
		}
		seen[key] = true
		if paint != runColor {
			c.symbols(s.Symbol, palette.Translucent(runColor, opacity), radius, run)
			run, runColor = nil, paint
		}
		run = append(run, p)
		mark(rect{p, p}.grown(radius))
	}
	c.symbols(s.Symbol, palette.Translucent(runColor, opacity), radius, run)
}

func (c *chart) pointColor(s Series, i int) color.NRGBA {
	if s.Shades == nil {
		return s.Color
	}
	if value := valueAt(s.Shades, i); c.Shade.shows(value) {
		return palette.Shade(math.Round(c.shade.share(value)*shadeSteps) / shadeSteps)
	}
	return palette.RGB(0xb0b0b0)
}

func (c *chart) labels(s Series) {
	for i, text := range s.Labels[:min(len(s.Labels), len(s.X))] {
		if c.shows(s, i) {
			c.crowd.name(c.sheet, text, c.at(s.X[i], s.Y[i]), 3.8)
		}
	}
}
