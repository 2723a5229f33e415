package trace

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/measure"
	"example.org/plexus/model"
	"example.org/plexus/model/bondswitch"
	"example.org/plexus/model/classic"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// micrograph renders a Voronoi tiling.
func micrograph(rings int, scope Microscope) (*imagefile.Image, *planar.Map) {
	ctx := context.Background()
	made := must(classic.Voronoi.Generate(ctx, classic.VoronoiParams{Rings: rings}, model.Run{Seed: scope.Seed}))
	img, truth, err := Render(ctx, made.Network.Map, scope)
	return must(img, err), truth
}

// painted returns the label image of a map's rings, with −1 for all else.
func painted(m *planar.Map) *imagefile.Image {
	img := imagefile.New(int(m.Frame.X), int(m.Frame.Y))
	for i := range img.Pix {
		img.Pix[i] = -1
	}
	for _, r := range m.PaintOrder() {
		polygon := m.AppendOutline(nil, r)
		low, high := planar.Bounds(polygon)
		for y := int(low.Y); y < min(int(high.Y)+1, img.Height); y++ {
			for x := int(low.X); x < min(int(high.X)+1, img.Width); x++ {
				p, within := planar.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}, false
				for i, a := range polygon {
					b := polygon[(i+1)%len(polygon)]
					within = within != ((a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y))
				}
				if within {
					img.Pix[y*img.Width+x] = float32(r + 1)
				}
			}
		}
	}
	return img
}

// ringF1 matches rings one to one where they share half their union. A true ring
// touches neither the frame nor a label under 1, and a traced ring counts if half of it is on true ones.
func ringF1(truth *imagefile.Image, r *Result) float64 {
	labels, w := must(r.Labels()), truth.Width
	open := map[float32]bool{}
	for i, v := range truth.Pix {
		if x := i % w; x == 0 || x == w-1 || i < w || i >= len(truth.Pix)-w ||
			v < 1 || slices.Contains([]float32{truth.Pix[i-1], truth.Pix[i+1], truth.Pix[i-w], truth.Pix[i+w]}, 0) {
			open[v] = true
		}
	}
	trueArea, area, onTrue, shared := map[int]int{}, map[int]int{}, map[int]int{}, map[[2]int]int{}
	for i, v := range truth.Pix {
		ring := int(labels.Gray16At(i%w, i/w).Y)
		if area[ring]++; !open[v] {
			trueArea[int(v)]++
			onTrue[ring]++
			shared[[2]int{int(v), ring}]++
		}
	}
	var matched, traced int
	for pair, n := range shared {
		if pair[1] <= r.Network.Map.Rings() && 3*n >= trueArea[pair[0]]+area[pair[1]] {
			matched++
		}
	}
	for ring := 1; ring <= r.Network.Map.Rings(); ring++ {
		if 2*onTrue[ring] >= area[ring] {
			traced++
		}
	}
	return 2 * float64(matched) / float64(traced+len(trueArea))
}

func TestRecoversRenderedNetworks(t *testing.T) {
	for name, scope := range map[string]Microscope{
		"usual":  DefaultMicroscope(),
		"clean":  {RingWidth: 30, LineWidth: 2},
		"small":  {RingWidth: 13, LineWidth: 1.5, Blur: 0.6, Noise: 0.1},
		"large":  {RingWidth: 90, LineWidth: 9, Blur: 3, Noise: 0.5},
		"noisy":  {RingWidth: 40, LineWidth: 4, Blur: 1, Noise: 0.6},
		"dark":   {RingWidth: 30, LineWidth: 3, Blur: 1, Noise: 0.2, Uneven: 0.4, Dark: true},
		"broken": {RingWidth: 32, LineWidth: 2.5, Blur: 1, Noise: 0.2, Gaps: 0.3},
	} {
		img, truth := micrograph(120, scope)
		r := must(Image(t.Context(), img, Options{Fast: true}))
		if f1 := ringF1(painted(truth), r); f1 < 0.93 || (r.Polarity == Dark) != scope.Dark {
			t.Errorf("%s: F1 %.3f, %s at scale %v", name, f1, r.Polarity, r.Scale)
		}
	}
}

// Two squares together are as convex as one, so shape alone would let the broken walls fall.
func TestBrokenFibresThatCross(t *testing.T) {
	mesh := must(Image(t.Context(), squares(func(x, y int) int { return 1 + x/10 + 12*(y/10) }), Options{As: Labels, Fast: true}))
	scope := DefaultMicroscope()
	scope.Gaps, scope.Noise = 0.2, 0.1
	img, truth, err := Render(t.Context(), mesh.Network.Map, scope)
	if f1 := ringF1(painted(truth), must(Image(t.Context(), must(img, err), Options{Fast: true}))); f1 < 0.95 {
		t.Errorf("F1 %.3f", f1)
	}
}

func TestBrokenFibresInNoise(t *testing.T) {
	testenv.Thorough(t)
	scope := DefaultMicroscope()
	scope.Gaps, scope.Noise = 0.15, 0.35
	var f1 mean
	for seed := range uint64(3) {
		params := bondswitch.Model.Defaults()
		params.Rings = 150
		made := must(bondswitch.Model.Generate(t.Context(), params, model.Run{Seed: seed}))
		img, truth, err := Render(t.Context(), made.Network.Map, scope)
		f1.add(ringF1(painted(truth), must(Image(t.Context(), must(img, err), Options{Fast: true}))))
	}
	if t.Logf("F1 %.3f", f1.value()); f1.value() < 0.97 {
		t.Errorf("F1 %.3f", f1.value())
	}
}

// anyMicroscope draws settings from a wide range.
func anyMicroscope(seed uint64) Microscope {
	random := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float64) float64 { return low * math.Pow(high/low, random.Float64()) }
	s := Microscope{RingWidth: between(15, 80), Uneven: between(0.05, 0.4), Variation: between(0.05, 0.3),
		Gaps: []float64{0, 0, 0.1, 0.3}[seed%4], Dark: seed%3 == 0, Seed: seed}
	s.LineWidth, s.Blur = max(1, s.RingWidth*between(0.03, 0.12)), max(0.5, s.RingWidth*between(0.01, 0.04))
	s.Noise = between(0.02, 0.17) * s.LineWidth
	return s
}

func TestAccuracyAndCoverageOnRenderedNetworks(t *testing.T) {
	testenv.Thorough(t)
	const images = 40
	var scores []float64
	var total mean
	covered := map[string]*mean{}
	for seed := range uint64(images) {
		img, truth := micrograph(200, anyMicroscope(seed))
		r := must(Image(t.Context(), img, Options{}))
		scores = append(scores, ringF1(painted(truth), r))
		total.add(scores[seed])
		want := must(measure.Compute(t.Context(), network.FromMap(truth), measure.Options{Cheap: true, View: planar.Observed}))
		noteCoverage(covered, r, want)
	}
	t.Logf("mean F1 %.3f, least %.3f", total.value(), slices.Min(scores))
	if total.value() < 0.97 || slices.Min(scores) < 0.85 {
		t.Errorf("F1 is %.3f", scores)
	}
	checkCoverage(t, covered)
}

// An interval that holds the truth only by its width is of no use.
func TestAPlainImageHasNarrowIntervals(t *testing.T) {
	for seed := range uint64(4) {
		scope := DefaultMicroscope()
		scope.Gaps, scope.Seed = 0.1, seed
		img, truth := micrograph(200, scope)
		r := must(Image(t.Context(), img, Options{}))
		want := must(measure.Compute(t.Context(), network.FromMap(truth), measure.Options{Cheap: true, View: planar.Observed}))
		for name, share := range map[string]float64{"rings": 0.25, "ring_size_variance": 0.8} {
			if x, in := want.Number(name), r.Intervals[name]; x < in[0] || x > in[1] || in[1]-in[0] > share*x {
				t.Errorf("seed %d: %s is %.3f, and its interval %.3f", seed, name, x, in)
			}
		}
	}
}

func noteCoverage(covered map[string]*mean, r *Result, want *measure.Result) {
	for name, interval := range r.Intervals {
		if covered[name] == nil {
			covered[name] = new(mean)
		}
		if x := want.Number(name); x >= interval[0] && x <= interval[1] {
			covered[name].add(1)
		} else if !math.IsNaN(x) {
			covered[name].add(0)
		}
	}
}

func checkCoverage(t *testing.T, covered map[string]*mean) {
	for name, share := range covered {
		if share.n >= 5 && share.value() < 0.8 {
			t.Errorf("the interval of %s holds the truth %v times in %v", name, share.sum, share.n)
		}
	}
}

func imageOf(g grid) *imagefile.Image { return &imagefile.Image{Width: g.w, Height: g.h, Pix: g.v} }

func TestRefusesNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func() float64{
		"blank": func() float64 { return 7 }, "unseen": math.NaN, "normal": random.NormFloat64, "skewed": random.ExpFloat64,
		"sparse": func() float64 { return math.Floor(1.02 * random.Float64()) },
	} {
		for _, blur := range []float64{0, 1.5, 6} {
			g := newGrid(240, 200)
			for i := range g.v {
				g.v[i] = float32(draw())
			}
			if blur > 0 {
				g = g.blur(blur)
			}
			if _, err := Image(t.Context(), imageOf(g), Options{}); !errors.Is(err, ErrNoNetwork) {
				t.Errorf("%s, blurred by %v: got %v", name, blur, err)
			}
		}
	}
}

func TestRefusesScatteredObjects(t *testing.T) {
	const side = 300
	for name, c := range map[string]struct {
		count                            int
		length, width, blur, glow, noise float64
	}{
		"spots": {80, 0, 4, 1.5, 0, 0.03}, "nuclei": {40, 4, 14, 1, 0, 0.02}, "rods": {15, 25, 3, 1, 0, 0.06},
		"blobs on a glow": {10, 0, 8, 4, 0.5, 0.002},
	} {
		for seed := range uint64(8) {
			g, random := newGrid(side, side), rand.New(rand.NewPCG(seed, 1))
			for range c.count {
				at := planar.Point{X: random.Float64(), Y: random.Float64()}.Scale(side)
				y, x := math.Sincos(math.Pi * random.Float64())
				g.stroke(at, at.Add(planar.Point{X: x, Y: y}.Scale(c.length)), c.width, 0.5+random.Float64()/2)
			}
			g = g.blur(c.blur)
			for i := range g.v {
				g.v[i] += float32(c.glow*math.Exp(-math.Pow(math.Hypot(float64(i%side-130), float64(i/side-150))/100, 2)) + c.noise*random.NormFloat64())
			}
			if _, err := Image(t.Context(), imageOf(g), Options{Fast: true}); !errors.Is(err, ErrNoNetwork) {
				t.Errorf("%s, seed %d: got %v", name, seed, err)
			}
		}
	}
}

// A band like a leaf's midrib, with streaks along it, is laid over the middle of a square mesh.
func TestAWideBandIsOneLine(t *testing.T) {
	g, streaks := newGrid(360, 360), noise(360, 360/8, 1).blur(1).enlarged(360, 360).grid()
	for i := range g.v {
		if x, y := i%g.w, i/g.w; abs(x-180) < 10 {
			g.v[i] = 1 + 0.25*streaks.v[i]
		} else if (x+20)%40 < 2 || (y+20)%40 < 2 {
			g.v[i] = 1
		}
	}
	g = g.blur(0.7)
	addScaled(g.v, noise(g.w, g.h, 2).v, 0.02)
	m := must(Image(t.Context(), imageOf(g), Options{Fast: true})).Network.Map
	for r := range int32(m.Rings()) {
		if math.Abs(m.Area(r)/1600-1) > 0.15 {
			t.Errorf("the ring at %.0f has an area of %.0f, not 1600", m.Centroid(r), m.Area(r))
		}
	}
	if m.Rings() != 64 {
		t.Errorf("%d rings, not 64", m.Rings())
	}
}

func TestTinyImages(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {1, 300}, {300, 2}, {17, 17}} {
		for _, options := range []Options{{}, {Scale: 50, Polarity: Dark}, {Scale: 1}, {As: Skeleton}, {As: Labels}} {
			if _, err := Image(t.Context(), imagefile.New(size[0], size[1]), options); !errors.Is(err, ErrNoNetwork) {
				t.Errorf("%v with %+v: got %v", size, options, err)
			}
		}
	}
}

// variants returns an image turned, mirrored, inverted, and in other units.
func variants(img *imagefile.Image) map[string]*imagefile.Image {
	w, h := img.Width, img.Height
	remade := func(w, h int, at func(x, y int) float32) *imagefile.Image {
		out := imagefile.New(w, h)
		for i := range out.Pix {
			out.Pix[i] = at(i%w, i/w)
		}
		return out
	}
	return map[string]*imagefile.Image{
		"turned":   remade(h, w, func(x, y int) float32 { return img.Pix[(h-1-x)*w+y] }),
		"mirrored": remade(w, h, func(x, y int) float32 { return img.Pix[y*w+w-1-x] }),
		"inverted": remade(w, h, func(x, y int) float32 { return 255 - img.Pix[y*w+x] }),
		"rescaled": remade(w, h, func(x, y int) float32 { return 1e-20 * img.Pix[y*w+x] }),
	}
}

func checkInvariance(t *testing.T, img *imagefile.Image, rings int) {
	for name, variant := range variants(img) {
		if got := must(Image(t.Context(), variant, Options{Fast: true})).Network.Map.Rings(); math.Abs(float64(got-rings)) >= 0.02*float64(rings) {
			t.Errorf("%s: %d rings, not %d", name, got, rings)
		}
	}
}

func TestInvariance(t *testing.T) {
	img, _ := micrograph(150, Microscope{RingWidth: 25, LineWidth: 3, Blur: 1, Noise: 0.4, Gaps: 0.1})
	checkInvariance(t, img, must(Image(t.Context(), img, Options{Fast: true})).Network.Map.Rings())
}

func TestOptionsThatChangeNothing(t *testing.T) {
	img, _ := micrograph(80, Microscope{RingWidth: 25, LineWidth: 3, Blur: 1, Noise: 0.4, Gaps: 0.2})
	before := slices.Clone(img.Pix)
	one, many := must(Image(t.Context(), img, Options{Workers: 1})), must(Image(t.Context(), img, Options{Workers: 4}))
	if !reflect.DeepEqual(one.Intervals, many.Intervals) || len(one.Intervals) < 30 || len(one.Rejected) == 0 {
		t.Errorf("intervals %v and %v, with %d rejected edges", one.Intervals, many.Intervals, len(one.Rejected))
	}
	fast := must(Image(t.Context(), img, Options{Fast: true, Scale: one.Scale, Polarity: one.Polarity, Threshold: one.Threshold}))
	if !reflect.DeepEqual(fast.Network.Map.Drawing, one.Network.Map.Drawing) || fast.Intervals != nil {
		t.Error("the reported settings, without intervals, give another network")
	}
	if !slices.Equal(before, img.Pix) {
		t.Error("the image was changed")
	}
}

func TestMaskAndCalibration(t *testing.T) {
	img, _ := micrograph(150, DefaultMicroscope())
	whole := must(Image(t.Context(), img, Options{Fast: true})).Network.Map
	img.PixelWidth, img.PixelHeight, img.Unit = 0.5, 0.25, "µm"
	for i := range img.Pix {
		if i%img.Width >= img.Width/2 {
			img.Pix[i] = float32(math.NaN())
		}
	}
	half := must(Image(t.Context(), img, Options{})).Network.Map
	_, high := planar.Bounds(half.Points)
	if share := float64(half.Rings()) / float64(whole.Rings()); share < 0.3 || share > 0.5 || high.X > half.Frame.X/2 {
		t.Errorf("%d rings of %d, reaching to %v", half.Rings(), whole.Rings(), high)
	}
	if ratio := math.Pow(half.RingWidth()/whole.RingWidth(), 2); math.Abs(ratio/0.125-1) > 0.2 || half.Unit != "µm" {
		t.Errorf("areas shrank by %v, in %s", ratio, half.Unit)
	}
}

func TestFindsANetworkAwayFromTheMiddle(t *testing.T) {
	small, truth := micrograph(150, Microscope{RingWidth: 14, LineWidth: 1.5, Blur: 0.6})
	img, random := imagefile.New(900, 900), rand.New(rand.NewPCG(1, 1))
	for i := range img.Pix {
		if img.Pix[i] = 0.5; i%900 < small.Width && i/900 < small.Height {
			img.Pix[i] = small.Pix[i/900*small.Width+i%900]
		}
		img.Pix[i] += float32(0.05 * random.NormFloat64())
	}
	// The cells round the patch's rim, about 50, may be closed or not.
	r := must(Image(t.Context(), img, Options{Fast: true}))
	if got := r.Network.Map.Rings(); got < truth.Rings()*9/10 || got > 175 {
		t.Errorf("%d rings at scale %v and threshold %v, want %d", got, r.Scale, r.Threshold, truth.Rings())
	}
}

func TestHotPixels(t *testing.T) {
	img, truth := micrograph(100, DefaultMicroscope())
	for i := 0; i < len(img.Pix); i += 2999 {
		img.Pix[i] = 1e4
	}
	if f1 := ringF1(painted(truth), must(Image(t.Context(), img, Options{Fast: true}))); f1 < 0.95 {
		t.Errorf("F1 %.3f", f1)
	}
}

func TestCancel(t *testing.T) {
	img, _ := micrograph(50, DefaultMicroscope())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Image(ctx, img, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func ExampleImage() {
	ctx := context.Background()
	tiling, _ := classic.Voronoi.Generate(ctx, classic.VoronoiParams{Rings: 60}, model.Run{Seed: 1})
	img, truth, _ := Render(ctx, tiling.Network.Map, DefaultMicroscope())

	result, _ := Image(ctx, img, Options{})
	rings := result.Intervals["rings"]
	fmt.Println(result.Polarity, rings[0] < float64(truth.Rings()) && float64(truth.Rings()) < rings[1])
	// Output: bright true
}
