package trace

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/memory"
	"example.org/plexus/planar"
)

// A Microscope says how [Render] shows a network. Lengths are in pixels, and
// brightness is in units of a typical line's height above the ground.
type Microscope struct {
	RingWidth float64 // the square root of the median ring's area
	LineWidth float64
	Blur      float64 // the standard deviation of the point spread
	Noise     float64 // the standard deviation at each pixel
	Uneven    float64 // how much the lighting varies, as the spread of its logarithm
	Variation float64 // how much edges differ in brightness, likewise
	Gaps      float64 // the share of edges that are broken
	Dark      bool    // dark lines on a bright ground
	Seed      uint64
}

// DefaultMicroscope returns settings that resemble a fair fluorescence image.
func DefaultMicroscope() Microscope {
	return Microscope{RingWidth: 32, LineWidth: 2.5, Blur: 1, Noise: 0.15, Uneven: 0.2, Variation: 0.15}
}

// Check reports a setting that is out of range.
func (o Microscope) Check() error {
	for _, s := range []struct {
		name             string
		value, low, high float64
	}{
		{"ring width", o.RingWidth, 4, 2000}, {"line width", o.LineWidth, 0.1, o.RingWidth}, {"blur", o.Blur, 0, min(o.RingWidth, 50)},
		{"noise", o.Noise, 0, 100}, {"unevenness", o.Uneven, 0, 2}, {"variation", o.Variation, 0, 2}, {"share of gaps", o.Gaps, 0, 1},
	} {
		if !(s.value >= s.low && s.value <= s.high) {
			return fmt.Errorf("the %s must be from %g to %g, not %g", s.name, s.low, s.high, s.value)
		}
	}
	return nil
}

// Render returns a synthetic micrograph of a map, and the map as the image shows
// it: in pixels, and cut by the frame. A periodic map fills the image with one box.
func Render(ctx context.Context, m *planar.Map, scope Microscope) (*imagefile.Image, *planar.Map, error) {
	if err := scope.Check(); err != nil {
		return nil, nil, err
	}
	truth, err := inPixels(m, scope.RingWidth)
	if err != nil {
		return nil, nil, err
	}
	if err := memory.Check(12 * truth.Frame.X * truth.Frame.Y); err != nil {
		return nil, nil, fmt.Errorf("%w; choose a smaller ring width", err)
	}
	random := rand.New(rand.NewPCG(scope.Seed, 0))
	img := imagefile.New(int(truth.Frame.X), int(truth.Frame.Y))
	g := grid{img.Width, img.Height, img.Pix}
	for e := range int32(len(truth.Edges)) {
		scope.paint(g, truth.AppendCurve(nil, planar.Forward(e)), truth.Length(e), random)
	}
	if scope.Blur > 0.1 {
		g = g.blur(scope.Blur)
	}
	// Blur lowers a line to this height.
	height := math.Erf(scope.LineWidth / (2 * math.Sqrt2 * math.Hypot(scope.Blur, 0.3)))
	lighting := newGrid(4, 4)
	for i := range lighting.v {
		lighting.v[i] = float32(math.Exp(scope.Uneven * random.NormFloat64()))
	}
	light, lights := lighting.enlarged(32, 32).grid().blur(4).enlarged(g.w, g.h), make([]float32, g.w)
	for y := range g.h {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for x, lit := range light.row(lights, y) {
			v := 0.5 + float64(g.v[y*g.w+x])/height
			if scope.Dark {
				v = 2.5 - v
			}
			img.Pix[y*g.w+x] = float32(v*float64(lit) + scope.Noise*random.NormFloat64())
		}
	}
	return img, truth, nil
}

// inPixels returns the part of m that fills a whole number of pixels, at the given ring width.
func inPixels(m *planar.Map, ringWidth float64) (*planar.Map, error) {
	if m.Rings() == 0 {
		return nil, errors.New("the network has no rings, and the image's scale is set by their width")
	}
	corner, size := planar.Point{}, m.Frame
	if m.Periodic() {
		size = m.Box
	} else if size == corner {
		margin := planar.Point{X: m.RingWidth() / 2, Y: m.RingWidth() / 2}
		low, high := planar.Bounds(append([][]planar.Point{m.Points}, m.Paths...)...)
		corner, size = low.Sub(margin), high.Sub(low).Add(margin.Scale(2))
	}
	zoom := ringWidth / m.RingWidth()
	pixels := planar.Point{X: math.Floor(size.X * zoom), Y: math.Floor(size.Y * zoom)}
	if pixels.X*pixels.Y > imagefile.MaxPixels || min(pixels.X, pixels.Y) < 1 {
		return nil, fmt.Errorf("the image would be %.0f × %.0f pixels, and the limit is %d million; choose another ring width", pixels.X, pixels.Y, imagefile.MaxPixels/1000000)
	}
	seen, err := m.Window(corner, pixels.Scale(1/zoom))
	if err != nil {
		return nil, err
	}
	place := func(points []planar.Point) (placed []planar.Point) {
		for _, p := range points {
			if m.Frame == (planar.Point{}) { // y runs upward, except in an image
				p.Y = seen.Frame.Y - p.Y
			}
			placed = append(placed, planar.Point{X: min(max(p.X*zoom, 0), pixels.X), Y: min(max(p.Y*zoom, 0), pixels.Y)})
		}
		return placed
	}
	d := planar.Drawing{Points: place(seen.Points), Edges: seen.Edges, Cut: seen.Cut, Frame: pixels, Unit: "px"}
	for _, path := range seen.Paths {
		d.Paths = append(d.Paths, place(path))
	}
	return planar.New(d)
}

// paint draws one edge, perhaps with a gap of about a fifth of a ring's width.
func (o Microscope) paint(g grid, curve []planar.Point, length float64, random *rand.Rand) {
	brightness := math.Exp(o.Variation * random.NormFloat64())
	gap := min(o.RingWidth*(0.1+0.2*random.Float64())+o.LineWidth, length/2)
	from := (length - gap) * random.Float64()
	if random.Float64() >= o.Gaps {
		from = math.Inf(1)
	}
	for i, a := range curve[:len(curve)-1] {
		along := curve[i+1].Sub(a)
		piece := along.Length()
		for _, part := range [2][2]float64{{0, min(from, piece)}, {max(from+gap, 0), piece}} {
			if part[0] < part[1] {
				g.stroke(a.Add(along.Scale(part[0]/piece)), a.Add(along.Scale(part[1]/piece)), o.LineWidth, brightness)
			}
		}
		from -= piece
	}
}

// stroke raises the pixels along a segment, with round ends and soft sides.
func (g grid) stroke(a, b planar.Point, width, brightness float64) {
	reach := width/2 + 1
	if b.Sub(a).Length() > 16*reach { // keeps the rectangle below close to the line
		middle := a.Add(b).Scale(0.5)
		g.stroke(a, middle, width, brightness)
		g.stroke(middle, b, width, brightness)
		return
	}
	for y := max(int(min(a.Y, b.Y)-reach), 0); y < min(int(max(a.Y, b.Y)+reach)+1, g.h); y++ {
		for x := max(int(min(a.X, b.X)-reach), 0); x < min(int(max(a.X, b.X)+reach)+1, g.w); x++ {
			away := distanceToSegment(planar.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}, a, b)
			g.v[y*g.w+x] = max(g.v[y*g.w+x], float32(brightness*min(width/2+0.5-away, width, 1)))
		}
	}
}
