package figure

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/vector"
)

const (
	dotsPerInch = 300
	mostPixels  = 20e6 // a larger sheet gets fewer dots an inch
)

// A raster paints a sheet's marks in time proportional to the pixels that they cover.
type raster struct {
	ctx     context.Context
	image   *image.RGBA
	scale   float64 // pixels in a point
	outline vector.Rasterizer
}

func (s *sheet) writePNG(ctx context.Context, w io.Writer) error {
	r := &raster{ctx: ctx, scale: min(dotsPerInch/72.0, math.Sqrt(mostPixels/(s.width*s.height)))}
	r.image = image.NewRGBA(image.Rect(0, 0, int(math.Round(s.width*r.scale)), int(math.Round(s.height*r.scale))))
	draw.Draw(r.image, r.image.Rect, image.White, image.Point{}, draw.Src)
	for _, m := range s.marks {
		switch m := m.(type) {
		case *shape:
			r.shape(m)
		case *dots:
			for _, p := range m.centres {
				r.line(r.pixel(p), r.pixel(p), m.radius*r.scale, m.color)
			}
		case label:
			r.label(m)
		case photo:
			r.photo(m)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return r.encode(w)
}

// encode writes the image with its resolution, so that it opens at the size intended.
func (r *raster) encode(w io.Writer) error {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(stoppable{r.ctx, &file}, r.image); err != nil {
		return err
	}
	const header = 33 // the signature and the IHDR chunk
	perMetre := uint32(math.Round(r.scale * 72 / 0.0254))
	order := binary.BigEndian
	chunk := append(order.AppendUint32(order.AppendUint32([]byte("\x00\x00\x00\x09pHYs"), perMetre), perMetre), 1)
	chunk = order.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	_, err := io.Copy(w, io.MultiReader(bytes.NewReader(file.Next(header)), bytes.NewReader(chunk), &file))
	return err
}

// A stoppable writer fails once its context ends.
type stoppable struct {
	ctx context.Context
	w   io.Writer
}

func (s stoppable) Write(b []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.w.Write(b)
}

func (r *raster) pixel(p point) point { return point{X: p.X * r.scale, Y: p.Y * r.scale} }

// pixels returns the pixels that an area of the sheet touches.
func (r *raster) pixels(area rect) image.Rectangle {
	a, b := r.pixel(area.min), r.pixel(area.max)
	return image.Rect(int(a.X), int(a.Y), int(b.X)+1, int(b.Y)+1).Intersect(r.image.Rect)
}

func (r *raster) photo(p photo) {
	area := r.pixels(p.area)
	var scaler draw.Scaler = draw.BiLinear
	if 3*area.Dx() >= 2*p.image.Bounds().Dx() {
		scaler = draw.ApproxBiLinear // which skips no pixel at this scale, and needs far less time and memory
	}
	scaler.Scale(r.image, area, p.image, p.image.Bounds(), draw.Src, nil)
}

func (r *raster) shape(h *shape) {
	if h.color.A < 255 && h.width > 0 && h.width*r.scale <= 1 {
		r.hairlines(h)
		return
	}
	paint := image.NewUniform(h.color)
	for i, path := range h.paths() {
		switch {
		case i%1024 == 0 && r.ctx.Err() != nil:
			return
		case h.width == 0:
			r.polygon(path, paint)
		default:
			r.polyline(path, h)
		}
	}
}

// begin starts an outline within an area of the sheet. It returns the area's
// pixels, and the function that gives a point's place among them.
func (r *raster) begin(area rect) (image.Rectangle, func(point) (x, y float32)) {
	box := r.pixels(area)
	r.outline.Reset(box.Dx(), box.Dy())
	return box, func(p point) (x, y float32) {
		return float32(p.X*r.scale - float64(box.Min.X)), float32(p.Y*r.scale - float64(box.Min.Y))
	}
}

func (r *raster) polygon(corners []point, paint image.Image) {
	box, local := r.begin(bounds(corners))
	if box.Empty() {
		return
	}
	r.outline.MoveTo(local(corners[0]))
	for _, p := range corners[1:] {
		r.outline.LineTo(local(p))
	}
	r.outline.ClosePath()
	r.outline.Draw(r.image, box, paint, image.Point{})
}

func (r *raster) polyline(path []point, h *shape) {
	radius, travelled := h.width*r.scale/2, 0.0
	for i := 1; i < len(path); i++ {
		a, b := r.pixel(path[i-1]), r.pixel(path[i])
		length := distance(path[i-1], path[i])
		if h.dash == 0 || length == 0 {
			r.line(a, b, radius, h.color)
			continue
		}
		for start := -math.Mod(travelled, 2*h.dash); start < length; start += 2 * h.dash {
			if end := start + h.dash; end > 0 {
				r.line(between(a, b, max(start, 0)/length), between(a, b, min(end/length, 1)), radius, h.color)
			}
		}
		travelled += length
	}
}

// line paints the pixels within radius of a segment, row by row.
func (r *raster) line(a, b point, radius float64, c color.NRGBA) {
	opacity := float64(c.A) / 255 * min(1, 2*radius) // a line under a pixel wide is fainter instead
	reach := max(radius, 0.5) + 0.5
	dx, dy := b.X-a.X, b.Y-a.Y
	inverse := 1 / max(dx*dx+dy*dy, 1e-12)
	size := r.image.Rect.Max
	for y := max(0, int(min(a.Y, b.Y)-reach)); y <= min(size.Y-1, int(max(a.Y, b.Y)+reach)); y++ {
		py := float64(y) + 0.5 - a.Y
		from, to := 0.0, dx
		if math.Abs(dy) > 1e-6 {
			from, to = dx*min(max((py-reach)/dy, 0), 1), dx*min(max((py+reach)/dy, 0), 1)
		}
		for x := max(0, int(a.X+min(from, to)-reach)); x <= min(size.X-1, int(a.X+max(from, to)+reach)); x++ {
			px := float64(x) + 0.5 - a.X
			t := min(max((px*dx+py*dy)*inverse, 0), 1)
			ex, ey := px-t*dx, py-t*dy
			if square := ex*ex + ey*ey; square < reach*reach {
				r.blend(y*size.X+x, c, opacity*min(1, reach-math.Sqrt(square)))
			}
		}
	}
}

func (r *raster) blend(pixel int, c color.NRGBA, opacity float64) {
	p := r.image.Pix[4*pixel : 4*pixel+3]
	a := uint32(opacity*256 + 0.5)
	p[0] = uint8((uint32(p[0])*(256-a) + uint32(c.R)*a + 128) >> 8)
	p[1] = uint8((uint32(p[1])*(256-a) + uint32(c.G)*a + 128) >> 8)
	p[2] = uint8((uint32(p[2])*(256-a) + uint32(c.B)*a + 128) >> 8)
}

// hairlines paints a crowd of faint lines under a pixel wide. It adds up how much
// line crosses each pixel and blends once, so faint lines are not rounded away.
func (r *raster) hairlines(h *shape) {
	box := r.pixels(bounds(h.points).grown(1))
	stride := box.Dx() + 1
	crossed := make([]float32, stride*(box.Dy()+1))
	inside := rect{max: point{X: float64(box.Dx() - 1), Y: float64(box.Dy() - 1)}}
	local := func(p point) point { return shifted(r.pixel(p), -float64(box.Min.X)-0.5, -float64(box.Min.Y)-0.5) }
	for i, path := range h.paths() {
		if i%1024 == 0 && r.ctx.Err() != nil {
			return
		}
		for j := 1; j < len(path); j++ {
			if a, b, ok := inside.clipSegment(local(path[j-1]), local(path[j])); ok {
				trace(crossed, stride, a, b)
			}
		}
	}
	density := math.Log1p(-float64(h.color.A) / 255 * h.width * r.scale)
	for y := range box.Dy() {
		for x, sum := range crossed[y*stride:][:box.Dx()] {
			if sum > 0 {
				r.blend((box.Min.Y+y)*r.image.Rect.Dx()+box.Min.X+x, h.color, 1-math.Exp(density*float64(sum)))
			}
		}
	}
}

// trace adds a segment's length to the pixels along it, shared between the two
// nearest at each step.
func trace(crossed []float32, stride int, a, b point) {
	along, across := 1, stride
	if math.Abs(b.Y-a.Y) > math.Abs(b.X-a.X) {
		a, b, along, across = point{X: a.Y, Y: a.X}, point{X: b.Y, Y: b.X}, stride, 1
	}
	if a.X > b.X {
		a, b = b, a
	}
	if a.X == b.X {
		return
	}
	slope := (b.Y - a.Y) / (b.X - a.X)
	length := float32(math.Sqrt(1 + slope*slope))
	first := math.Ceil(a.X)
	y := a.Y + slope*(first-a.X)
	for x, last := int(first), int(b.X); x <= last; x++ {
		row := int(y)
		share := float32(y-float64(row)) * length
		crossed[x*along+row*across] += length - share
		crossed[x*along+(row+1)*across] += share
		y += slope
	}
}

func (r *raster) label(l label) {
	runs, width := l.runs()
	box, local := r.begin(bounds([]point{
		l.placed(point{X: -l.size, Y: -1.5 * l.size}, width), l.placed(point{X: width + l.size, Y: l.size}, width),
	}))
	if box.Empty() {
		return
	}
	for _, run := range runs {
		if run.bracket() != nil {
			continue
		}
		for _, letter := range run.text {
			r.glyph(l.typeface(), letter, func(x, y float64) (float32, float32) {
				return local(l.placed(point{X: run.x + x*run.size, Y: run.y + y*run.size}, width))
			})
			run.x += l.typeface().advance(letter) * run.size
		}
	}
	r.outline.Draw(r.image, box, image.NewUniform(l.color), image.Point{})
	r.shape(l.brackets())
}

// glyph adds a letter to the outline. place is given its points as shares of the size of the lettering.
func (r *raster) glyph(face typeface, letter rune, place func(x, y float64) (float32, float32)) {
	em := face.em()
	index, _ := face.GlyphIndex(nil, letter)
	segments, _ := face.LoadGlyph(nil, index, em, nil)
	for _, s := range segments {
		at := func(i int) (float32, float32) {
			return place(float64(s.Args[i].X)/float64(em), float64(s.Args[i].Y)/float64(em))
		}
		switch x, y := at(0); s.Op {
		case sfnt.SegmentOpMoveTo:
			r.outline.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			r.outline.LineTo(x, y)
		case sfnt.SegmentOpQuadTo:
			x2, y2 := at(1)
			r.outline.QuadTo(x, y, x2, y2)
		}
	}
}
