package trace

import (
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
		img, err := imagefile.ReadFile(t.Context(), stem+".png", imagefile.Options{})
		if err != nil {
			img = must(imagefile.ReadFile(t.Context(), stem+".tif", imagefile.Options{}))
		}
		t.Run(set+"/"+filepath.Base(stem), func(t *testing.T) { visit(t, img, must(imagefile.ReadFile(t.Context(), path, imagefile.Options{}))) })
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
	r := must(Ridges(t.Context(), must(lines, err), must(imagefile.ReadFile(t.Context(), stem+".tif", imagefile.Options{})), Options{Fast: true}))
	if f1 := ringF1(must(imagefile.ReadFile(t.Context(), stem+".gt.png", imagefile.Options{})), r); f1 < 0.95 || r.Network.Map.Unit != "µm" {
		t.Errorf("F1 %.3f, in %s", f1, r.Network.Map.Unit)
	}
}

// Graphene's holes are rounder than its bonds are sharp, which invites tracing the dual lattice.
func TestGraphene(t *testing.T) {
	img := must(imagefile.ReadFile(t.Context(), testenv.Shared(t, "data/images/unlabelled/graphene_flower.tif"), imagefile.Options{}))
	if s := must(Image(t.Context(), img, Options{Fast: true})).Statistics; s.Number("hexagon_fraction") < 0.9 || s.Number("rings") < 480 {
		t.Errorf("%v rings, %v of them hexagons", s.Number("rings"), s.Number("hexagon_fraction"))
	}
}
