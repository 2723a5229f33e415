package figure

import (
	"math"

	"example.org/plexus/internal/palette"
)

// usualLeft is the room left of a plot's data, unless its ticks need more. It makes panels line up.
const usualLeft = 42

// axes draws a pair of axes, with their ticks, inside an area. It returns the part
// of the area that is left for the data.
func (s *sheet) axes(area rect, x, y scale) rect {
	const labelRoom, gap = axisSize + 4, tickLength + 2.2 // gap lies between an axis and its numbers
	yTicks, widest := y.ticksWithin(area.height()/30, area.width()/2.8)
	left := labelRoom + widest + gap
	inside := rect{shifted(area.min, max(left, usualLeft), 4), shifted(area.max, -6, -labelRoom-smallSize-gap)}
	origin := point{X: inside.min.X, Y: inside.max.Y}
	lines := s.stroke(palette.Ink(), 0.6)
	lines.add(inside.min, origin, inside.max)
	for _, t := range x.ticksAlong(inside.width()) {
		at, half := shifted(origin, x.share(t.value)*inside.width(), 0), textWidth(t.label, smallSize)/2
		lines.add(at, shifted(at, 0, t.length()))
		at.X = max(min(at.X, area.max.X+margin-1-half), area.min.X+half)
		s.text(label{text: t.label, at: shifted(at, 0, gap+0.7*smallSize), anchor: 0.5, size: smallSize})
	}
	for _, t := range yTicks {
		at := shifted(origin, 0, -y.share(t.value)*inside.height())
		lines.add(at, shifted(at, -t.length(), 0))
		s.text(label{text: t.label, at: shifted(at, -gap, 0.35*smallSize), anchor: 1, size: smallSize})
	}
	middle := between(inside.min, inside.max, 0.5)
	s.axisLabel(x.Label, point{X: middle.X, Y: area.max.Y - 2}, 2*(area.max.X-middle.X)+4, false)
	s.axisLabel(y.Label, point{X: inside.min.X - left + 0.8*axisSize, Y: middle.Y}, 2*(middle.Y-area.min.Y)+6, true)
	return inside
}

const tickLength = 3.5

// length is halved for a tick without a label.
func (t tick) length() float64 {
	if t.label == "" {
		return tickLength / 2
	}
	return tickLength
}

// ticksWithin returns the ticks with no label wider than room, and the width of the widest.
func (s scale) ticksWithin(count, room float64) (ticks []tick, widest float64) {
	ticks = s.ticks(count)
	for i, t := range ticks {
		ticks[i].label = shorten(printable(t.label), smallSize, room)
		widest = max(widest, textWidth(ticks[i].label, smallSize))
	}
	return ticks, widest
}

// ticksAlong returns the ticks of a level axis of the given length, labelled
// only so often that the labels keep apart.
func (s scale) ticksAlong(length float64) []tick {
	room := length
	if s.Names != nil {
		room = max(length/float64(len(s.Names)+1), 24)
	}
	ticks, widest := s.ticksWithin(length/42, room)
	last := math.Inf(-1)
	for i, t := range ticks {
		if at := s.share(t.value) * length; math.Abs(at-last) < widest+2 {
			ticks[i].label = ""
		} else if t.label != "" {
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
