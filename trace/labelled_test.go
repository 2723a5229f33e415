package trace

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/testenv"
)

// labelled calls visit with each image of a public set and its labels.
func labelled(t *testing.T, set string, visit func(t *testing.T, img, truth *imagefile.Image)) {
	for _, path := range must(filepath.Glob(filepath.Join(testenv.Shared(t, "data/images/"+set), "*.gt.png"))) {
		stem := strings.TrimSuffix(path, ".gt.png")
		img, err := imagefile.Read(t.Context(), stem+".png", imagefile.Options{})
		if err != nil {
			img = must(imagefile.Read(t.Context(), stem+".tif", imagefile.Options{}))
		}
		t.Run(set+"/"+filepath.Base(stem), func(t *testing.T) { visit(t, img, must(imagefile.Read(t.Context(), path, imagefile.Options{}))) })
	}
}

func TestLabelledImages(t *testing.T) {
	testenv.Thorough(t)
	var overall mean
	for set, least := range map[string]float64{"cornea": 0.98, "epithelium": 0.97, "isbi": 0.84, "vnc": 0.84, "cracks": 0.92, "synthetic": 0.98} {
		var f1 mean
		labelled(t, set, func(t *testing.T, img, truth *imagefile.Image) {
			r := must(Image(t.Context(), img, Options{Fast: true}))
			f1.add(ringF1(truth, r))
			checkInvariance(t, img, r.Network.Map.Rings())
		})
		if t.Logf("%s: F1 %.3f", set, f1.value()); f1.value() < least {
			t.Errorf("%s: F1 is under %v", set, least)
		}
		if set != "synthetic" {
			overall.add(f1.value())
		}
	}
	if overall.value() < 0.92 {
		t.Errorf("mean F1 is %.3f", overall.value())
	}
}

func TestStatisticsOfTissues(t *testing.T) {
	testenv.Thorough(t)
	covered := map[string]*mean{}
	for _, set := range []string{"cornea", "epithelium"} {
		var count, size, assortativity mean
		labelled(t, set, func(t *testing.T, img, truth *imagefile.Image) {
			img.Mask(truth) // the labels leave out the margins
			truth.PixelWidth, truth.PixelHeight = img.PixelWidth, img.PixelHeight
			r, want := must(Image(t.Context(), img, Options{})), must(Image(t.Context(), truth, Options{As: Labels, Fast: true})).Statistics
			count.add(r.Statistics.Number("rings")/want.Number("rings") - 1)
			size.add(r.Statistics.Number("mean_ring_size") - want.Number("mean_ring_size"))
			assortativity.add(r.Statistics.Number("ring_assortativity") - want.Number("ring_assortativity"))
			noteCoverage(covered, r, want)
		})
		t.Logf("%s: mean error in count %+.3f, ring size %+.3f, assortativity %+.3f", set, count.value(), size.value(), assortativity.value())
		if math.Abs(count.value()) > 0.04 || math.Abs(size.value()) > 0.03 || math.Abs(assortativity.value()) > 0.02 {
			t.Errorf("%s is off by too much", set)
		}
	}
	checkCoverage(t, covered)
}

// The cells about one point are cut out, and set on noise that is many times their area.
func TestEmptyGroundGainsNoRings(t *testing.T) {
	testenv.Thorough(t)
	labelled(t, "epithelium", func(t *testing.T, img, truth *imagefile.Image) {
		cells := map[float32]bool{}
		for i, v := range truth.Pix {
			if math.Hypot(float64(i%truth.Width-220), float64(i/truth.Width-170)) < 60 {
				cells[v] = true
			}
		}
		near := newGrid(img.Width, img.Height)
		var inside []float32
		for i, v := range truth.Pix {
			if cells[v] {
				near.v[i], inside = 1, append(inside, img.Pix[i])
			}
		}
		slices.Sort(inside)
		near = near.blur(2)
		ground, contrast := inside[len(inside)/7], float64(inside[len(inside)*9/10]-inside[len(inside)/10])
		field := padded(img, 400, float32(math.NaN()), func(x, y int) bool { return near.v[y*near.w+x] > 0.05 })
		random := rand.New(rand.NewPCG(1, 1))
		for i, v := range field.Pix {
			if v != v {
				field.Pix[i] = ground + float32(0.08*contrast*random.NormFloat64())
			}
		}
		if got := must(Image(t.Context(), field, Options{Fast: true})).Network.Map.Rings(); abs(got-len(cells)) > 3 {
			t.Errorf("%d rings, want %d", got, len(cells))
		}
	})
}

func TestRidgeDetectionsTable(t *testing.T) {
	stem := filepath.Join(testenv.Shared(t, "data/images/epithelium"), "f0")
	file := must(os.Open(stem + ".ridges.csv"))
	defer file.Close()
	lines, _, err := ReadRidges(t.Context(), file, 0)
	r := must(Ridges(t.Context(), must(lines, err), must(imagefile.Read(t.Context(), stem+".tif", imagefile.Options{})), Options{Fast: true}))
	if f1 := ringF1(must(imagefile.Read(t.Context(), stem+".gt.png", imagefile.Options{})), r); f1 < 0.95 || r.Network.Map.Unit != "µm" {
		t.Errorf("F1 %.3f, in %s", f1, r.Network.Map.Unit)
	}
}

// Graphene's holes are rounder than its bonds are sharp, which invites tracing the dual lattice.
func TestGraphene(t *testing.T) {
	img := must(imagefile.Read(t.Context(), testenv.Shared(t, "data/images/unlabelled/graphene_flower.tif"), imagefile.Options{}))
	if s := must(Image(t.Context(), img, Options{Fast: true})).Statistics; s.Number("hexagon_fraction") < 0.9 || s.Number("rings") < 480 {
		t.Errorf("%v rings, %v of them hexagons", s.Number("rings"), s.Number("hexagon_fraction"))
	}
}

// These have no labels, so the counts are loose: they catch a scale that is far out, or a refusal.
func TestUnlabelledImages(t *testing.T) {
	testenv.Thorough(t)
	for name, rings := range map[string][2]int{
		"unlabelled/nefi_leaf.jpg": {1100, 1400}, "unlabelled/nefi_physarum.jpg": {350, 600}, "unlabelled/nefi_crack.jpg": {480, 600},
		"encodings/tem_f32.tif": {450, 550}, "encodings/epitools_projected.tif": {55, 70}, "unlabelled/tight_junction.tif": {32, 44},
	} {
		img := must(imagefile.Read(t.Context(), testenv.Shared(t, "data/images/"+name), imagefile.Options{}))
		if got := must(Image(t.Context(), img, Options{Fast: true})).Network.Map.Rings(); got < rings[0] || got > rings[1] {
			t.Errorf("%s has %d rings, not %d to %d", name, got, rings[0], rings[1])
		}
	}
}

func TestBlobsOnAGlowAreNoNetwork(t *testing.T) {
	img := must(imagefile.Read(t.Context(), testenv.Shared(t, "data/images/encodings/micromanager_u16.ome.tif"), imagefile.Options{}))
	if _, err := Image(t.Context(), img, Options{Fast: true}); !errors.Is(err, ErrNoNetwork) {
		t.Errorf("got %v", err)
	}
}

// resized stretches an image. Labels take the nearest pixel's value.
func resized(img *imagefile.Image, factor float64, labels bool) *imagefile.Image {
	g := grid{img.Width, img.Height, img.Pix}
	out := imagefile.New(int(float64(g.w)*factor+0.5), int(float64(g.h)*factor+0.5))
	switch {
	case labels:
		for i := range out.Pix {
			out.Pix[i] = g.row((2*(i/out.Width) + 1) * g.h / (2 * out.Height))[(2*(i%out.Width)+1)*g.w/(2*out.Width)]
		}
	case factor < 1:
		out.Pix = g.shrink(1 / factor).v
	default:
		out.Pix = g.enlarged(out.Width, out.Height).grid().v
	}
	return out
}

// A change alters an image, or its labels to match.
type change func(img *imagefile.Image, labels bool) *imagefile.Image

// retouched is the change that gives each pixel a new value, from its place and old value. All three run from 0 to 1.
func retouched(value func(x, y, v float64) float64) change {
	return func(img *imagefile.Image, labels bool) *imagefile.Image {
		if labels {
			return img
		}
		out, top := imagefile.New(img.Width, img.Height), slices.Max(img.Pix)
		for i, v := range img.Pix {
			out.Pix[i] = float32(value(float64(i%img.Width)/float64(img.Width), float64(i/img.Width)/float64(img.Height), float64(v/top)))
		}
		return out
	}
}

func TestAlteredImages(t *testing.T) {
	testenv.Thorough(t)
	scaled := func(factor float64) change {
		return func(img *imagefile.Image, labels bool) *imagefile.Image { return resized(img, factor, labels) }
	}
	filtered := func(filter func(g grid) grid) change {
		return func(img *imagefile.Image, labels bool) *imagefile.Image {
			if labels {
				return img
			}
			return imageOf(filter(grid{img.Width, img.Height, img.Pix}))
		}
	}
	for name, alter := range map[string]change{
		"halved": scaled(0.5), "tripled": scaled(3),
		"middle quarter": func(img *imagefile.Image, _ bool) *imagefile.Image {
			return must(img.Crop(image.Rect(img.Width/4, img.Height/4, img.Width*3/4, img.Height*3/4)))
		},
		"gamma 0.5":    retouched(func(_, _, v float64) float64 { return math.Sqrt(v) }),
		"gamma 2":      retouched(func(_, _, v float64) float64 { return v * v }),
		"uneven light": retouched(func(x, y, v float64) float64 { return v * (0.3 + 0.35*(x+y)) }),
		"blurred":      filtered(func(g grid) grid { return g.blur(1.5) }),
		"JPEG":         filtered(func(g grid) grid { return grid{g.w, g.h, compressed(imageOf(g), 30).Pix} }),
		"noisy": filtered(func(g grid) grid {
			low, high := g.span()
			addScaled(g.v, noise(g.w, g.h, 1).v, (high-low)/10)
			return g
		}),
	} {
		var overall mean
		for _, set := range []string{"cornea", "epithelium", "isbi", "vnc", "cracks"} {
			var f1 mean
			labelled(t, set, func(t *testing.T, img, truth *imagefile.Image) {
				f1.add(ringF1(alter(truth, true), must(Image(t.Context(), alter(img, false), Options{Fast: true}))))
			})
			overall.add(f1.value())
		}
		if t.Logf("%s: F1 %.3f", name, overall.value()); overall.value() < 0.88 {
			t.Errorf("%s: F1 is under 0.88", name)
		}
	}
}
