package figure

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"example.org/plexus/internal/palette"
	"example.org/plexus/planar"
)

// Overlay draws a traced map over the image that fills its frame, with edges of
// confidence under 0.8 marked as doubtful, and dashes along the rejected curves.
// The image may be nil.
func Overlay(m *planar.Map, img image.Image, rejected [][]planar.Point) *Figure {
	sure := Series{Name: "edge", Style: Line, Color: color.NRGBA{0x00, 0xb4, 0xf0, 0xff}}
	doubtful := Series{Name: "doubtful edge", Style: Line, Color: color.NRGBA{0xff, 0x9d, 0x00, 0xff}}
	absent := Series{Name: "nearly an edge", Style: Dashed, Color: color.NRGBA{0xff, 0x4f, 0xa8, 0xff}}
	inDoubt := func(e int32) bool { return len(m.Confidence) > 0 && m.Confidence[e] < palette.Doubtful }
	img = reduced(img)
	paint := func(s *sheet, corner point, width float64) float64 {
		w := drawingWindow(&m.Drawing, corner, width)
		if img != nil {
			s.photo(w.area, img)
		}
		spacing := math.Sqrt(w.area.width() * w.area.height() / (1 + float64(len(m.Edges))/3))
		pen := min(max(spacing/26, 0.15), 1)
		dashes := s.stroke(absent.Color, pen)
		dashes.dash = 2 * pen
		for _, curve := range rejected {
			w.add(dashes, append([]point(nil), curve...))
		}
		w.edges(s.stroke(sure.Color, pen), &m.Drawing, func(e int32) bool { return !inDoubt(e) })
		w.edges(s.stroke(doubtful.Color, 1.6*pen), &m.Drawing, inDoubt)
		var nodes []point
		for v, p := range m.Points {
			if !m.IsCut(int32(v)) {
				nodes = append(nodes, w.at(p))
			}
		}
		s.dots(sure.Color, 1.4*pen, nodes...)
		s.stroke(palette.Ink(), 0.6).add(w.area.outline()...)
		keys := []Series{sure, doubtful}
		if len(rejected) > 0 {
			keys = append(keys, absent)
		}
		below := point{X: w.area.min.X - usualLeft + 4, Y: w.area.max.Y}
		return w.area.height() + max(w.scaleBar(s, m.Unit), s.keyRows(keys, below, width))
	}
	return &Figure{width: min(max(5*math.Sqrt(float64(len(m.Edges))), 440), 860), draw: paint}
}

// reduced returns an image with no more pixels than the largest figure shows.
func reduced(img image.Image) image.Image {
	const most = 3600
	if img == nil || max(img.Bounds().Dx(), img.Bounds().Dy()) <= most {
		return img
	}
	size := img.Bounds().Size()
	size = size.Mul(most).Div(max(size.X, size.Y))
	small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.ApproxBiLinear.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
	return small
}
