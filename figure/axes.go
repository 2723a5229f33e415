package figure

import (
	"cmp"
	"math"
	"slices"

	"example.org/plexus/internal/palette"
)

// usualLeft is the room left of a plot's data, unless its ticks need more. It makes panels line up.
const usualLeft = 42

const (
	tickGap   = tickLength + 2.2 // between an axis and its numbers
	labelRoom = axisSize + 4
)

// axes draws a pair of axes, with their ticks, inside an area. It returns the part
// of the area that is left for the data.
func (s *sheet) axes(area rect, x, y scale) rect {
	yTicks, yLabel := y.ticks(area.height() / 30)
	left := labelRoom + shortenTicks(yTicks, area.width()/2) + tickGap
	inside := rect{shifted(area.min, max(left, usualLeft), 4), shifted(area.max, -6, 0)}
	inside.max.Y = s.levelAxis(area, inside.min.X, inside.max.X, x)
	origin := point{X: inside.min.X, Y: inside.max.Y}
	lines := s.stroke(palette.Ink(), 0.6)
	lines.add(inside.min, origin, inside.max)
	for _, t := range yTicks {
		at := shifted(origin, 0, -y.share(t.value)*inside.height())
		lines.add(at, shifted(at, -t.length(), 0))
		s.text(label{text: t.label, at: shifted(at, -tickGap, 0.35*smallSize), anchor: 1, size: smallSize})
	}
	middle := (inside.min.Y + inside.max.Y) / 2
	s.axisLabel(yLabel, point{X: inside.min.X - left + 0.8*axisSize, Y: middle}, 2*(middle-area.min.Y)+6, true)
	return inside
}

// levelAxis draws the ticks and label of a scale that runs from left to right, at the
// foot of an area, and returns where the ticks start. Names that lack room stand
// upright, and labels are left out only where they would touch.
func (s *sheet) levelAxis(area rect, left, right float64, x scale) (top float64) {
	length := right - left
	ticks, text := x.ticks(length / 42)
	across, down := shortenTicks(ticks, area.width()), float64(smallSize) // the room for a label
	upright := x.Names != nil && across+2 > length/(x.Max-x.Min)
	if upright {
		across, down = smallSize-2, shortenTicks(ticks, area.height()/2.5)
	}
	top = area.max.Y - labelRoom - down - tickGap
	lines := s.stroke(palette.Ink(), 0.6)
	var written []float64
	slices.SortStableFunc(ticks, func(a, b tick) int { return cmp.Compare(math.Abs(a.value), math.Abs(b.value)) }) // 0 keeps its label
	for _, t := range ticks {
		at, half := point{X: left + x.share(t.value)*length, Y: top}, textWidth(t.label, smallSize)/2
		lines.add(at, shifted(at, 0, t.length()))
		if t.label == "" || slices.ContainsFunc(written, func(x float64) bool { return math.Abs(at.X-x) < across+2 }) {
			continue
		}
		if written = append(written, at.X); upright {
			s.text(label{text: t.label, at: shifted(at, 0.35*smallSize, tickGap), anchor: 1, size: smallSize, upright: true})
			continue
		}
		at.X = max(min(at.X, area.max.X+margin-1-half), area.min.X+half)
		s.text(label{text: t.label, at: shifted(at, 0, tickGap+0.7*smallSize), anchor: 0.5, size: smallSize})
	}
	// A label too long to be centred on its axis reaches further left.
	middle := max(min((left+right)/2, area.max.X-textWidth(text, axisSize)/2), (area.min.X+area.max.X)/2)
	s.axisLabel(text, point{X: middle, Y: area.max.Y - 2}, 2*(area.max.X-middle)+4, false)
	return top
}

const tickLength = 3.5

// length is halved for a tick without a label.
func (t tick) length() float64 {
	if t.label == "" {
		return tickLength / 2
	}
	return tickLength
}

// shortenTicks leaves no label wider than room, and returns the width of the widest.
func shortenTicks(ticks []tick, room float64) (widest float64) {
	for i, t := range ticks {
		ticks[i].label = shorten(t.label, smallSize, room)
		widest = max(widest, textWidth(ticks[i].label, smallSize))
	}
	return widest
}

// axisLabel centres a label at a point, in smaller letters if it lacks room.
func (s *sheet) axisLabel(text string, at point, room float64, upright bool) {
	size := max(nameSize, min(axisSize, 0.99*room/textWidth(text, 1)))
	s.text(label{text: shorten(text, size, room), at: at, anchor: 0.5, size: size, upright: upright})
}
