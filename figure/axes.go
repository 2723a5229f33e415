package figure

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"example.org/plexus/internal/palette"
)

// usualLeft is the room left of a plot's data, unless its ticks need more. It makes panels line up.
const usualLeft = 42

// axes has gonum draw a pair of axes, with their ticks, inside an area. It returns
// the part of the area that is left for the data.
func (s *sheet) axes(area rect, x, y scale) rect {
	const labelRoom, right = axisSize + 4, 6
	letters := lettering{Plain: text.Plain{Fonts: font.DefaultCache}, sheet: s, area: area}
	p := plot.New()
	p.BackgroundColor = nil
	yTicks, _ := y.ticksWithin(area.height()/30, area.width()/2.8)
	letters.style(&p.Y, y, yTicks)
	letters.style(&p.X, x, nil)

	var record recorder.Canvas
	canvas := draw.Crop(draw.NewCanvas(&record, vg.Length(area.width()), vg.Length(area.height())), labelRoom, -right, labelRoom, -2)
	canvas.Min.X += max(0, usualLeft-p.DataCanvas(canvas).Min.X)
	letters.narrow = true
	letters.style(&p.X, x, x.ticksAlong(float64(p.DataCanvas(canvas).Size().X)))
	p.Draw(canvas)
	lines := s.stroke(palette.Ink(), float64(p.X.Width))
	for _, action := range record.Actions {
		if stroke, ok := action.(*recorder.Stroke); ok {
			lines.add(letters.onSheet(stroke.Path[0].Pos), letters.onSheet(stroke.Path[1].Pos))
		}
	}

	// gonum is not given the axes' labels, which it misplaces on logarithmic axes.
	data := p.DataCanvas(canvas)
	inside := bounds([]point{letters.onSheet(data.Min), letters.onSheet(data.Max)})
	middle := between(inside.min, inside.max, 0.5)
	left := area.min.X + float64(canvas.Min.X) - labelRoom + 0.8*axisSize
	s.axisLabel(x.Label, point{X: middle.X, Y: area.max.Y - 2}, 2*(area.max.X-middle.X)+4, false)
	s.axisLabel(y.Label, point{X: left, Y: middle.Y}, 2*(middle.Y-area.min.Y)+6, true)
	return inside
}

// ticksWithin returns the ticks with no label wider than room, and the width of the widest.
func (s scale) ticksWithin(count, room float64) (ticks []plot.Tick, widest float64) {
	ticks = s.ticks(count)
	for i, tick := range ticks {
		ticks[i].Label = shorten(printable(tick.Label), smallSize, room)
		widest = max(widest, textWidth(ticks[i].Label, smallSize))
	}
	return ticks, widest
}

// ticksAlong returns the ticks of a level axis of the given length, labelled
// only so often that the labels keep apart.
func (s scale) ticksAlong(length float64) []plot.Tick {
	room := length
	if s.Names != nil {
		room = max(length/float64(len(s.Names)+1), 24)
	}
	ticks, widest := s.ticksWithin(length/42, room)
	last := math.Inf(-1)
	for i, tick := range ticks {
		if at := s.share(tick.Value) * length; math.Abs(at-last) < widest+2 {
			ticks[i].Label = ""
		} else if tick.Label != "" {
			last = at
		}
	}
	return ticks
}

// axisLabel centres a label at a point, in smaller letters if it lacks room.
func (s *sheet) axisLabel(text string, at point, room float64, upright bool) {
	size := max(nameSize, min(axisSize, 0.99*room/textWidth(text, 1)))
	s.text(label{text: shorten(text, size, room), at: at, anchor: 0.5, size: size, upright: upright})
}

// lettering is the text handler by which gonum's labels reach an area of a sheet.
type lettering struct {
	text.Plain
	sheet *sheet
	area  rect
	// narrow hides the labels' widths from gonum, which would shorten the axis for them.
	narrow bool
}

func (l lettering) onSheet(p vg.Point) point {
	return point{X: l.area.min.X + float64(p.X), Y: l.area.max.Y - float64(p.Y)}
}

func (l lettering) style(a *plot.Axis, s scale, ticks []plot.Tick) {
	a.Min, a.Max, a.Scale = s.Min, s.Max, s
	a.Padding, a.Width = 0, 0.6
	a.Tick.Label.Font, a.Tick.Label.Handler = typeface(smallSize, false).Font, l
	a.Tick.Length, a.Tick.Marker = 3.5, plot.ConstantTicks(ticks)
}

func (l lettering) Box(text string, f font.Font) (width, height, depth vg.Length) {
	if !l.narrow {
		width = vg.Length(textWidth(text, float64(f.Size)))
	}
	extents := l.Extents(f)
	return width, extents.Ascent, extents.Descent
}

func (l lettering) Draw(_ vg.Canvas, text string, style text.Style, at vg.Point) {
	at.Y += style.Height(text) * vg.Length(style.YAlign)
	tick := label{text: text, at: l.onSheet(at), anchor: -float64(style.XAlign), size: float64(style.Font.Size)}
	width := textWidth(text, tick.size)
	tick.at.X = max(min(tick.at.X, l.area.max.X+margin-1-(1-tick.anchor)*width), l.area.min.X+tick.anchor*width)
	l.sheet.text(tick)
}
