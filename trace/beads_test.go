package trace

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/testenv"
	"example.org/plexus/planar"
)

// beaded draws a tiling as a junction protein stains: dots along faint edges, and specks inside the cells.
func beaded(seed uint64) (*imagefile.Image, *planar.Map) {
	random := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float64) float64 { return low * math.Pow(high/low, random.Float64()) }
	varied := func(spread float64) float64 { return math.Exp(spread * random.NormFloat64()) }
	width := between(25, 60)
	spacing, dot, line, variation := width*between(0.05, 0.18), width*between(0.025, 0.05), between(0.02, 0.3), between(0.15, 0.5)
	img, truth := micrograph(90, Microscope{RingWidth: width, LineWidth: 1, Seed: seed})
	g := newGrid(img.Width, img.Height)
	for e := range int32(len(truth.Edges)) {
		ends, length, brightness := truth.AppendCurve(nil, planar.Forward(e)), truth.Length(e), varied(variation)
		g.stroke(ends[0], ends[1], 1.5*dot, brightness*line)
		for s := spacing * random.Float64(); s < length; s += spacing * (0.4 + 0.6*random.ExpFloat64()) {
			stray := planar.Point{X: random.NormFloat64(), Y: random.NormFloat64()}.Scale(dot / 2)
			at := ends[0].Add(ends[1].Sub(ends[0]).Scale(s / length)).Add(stray)
			g.stroke(at, at, 2*dot, brightness*varied(0.4))
		}
	}
	for range int(between(50, 1000)) {
		at := planar.Point{X: random.Float64() * truth.Frame.X, Y: random.Float64() * truth.Frame.Y}
		g.stroke(at, at, 1.6*dot, varied(0.5)/2)
	}
	g = g.blur(dot / 2)
	addScaled(g.v, noise(g.w, g.h, seed).blur(0.6).v, float32(between(0.04, 0.16)))
	return imageOf(g), truth
}

// The sparsest dots cannot be told from scattered spots, so a few images may be refused.
func TestBeadedEdges(t *testing.T) {
	testenv.Thorough(t)
	const images = 60
	var scores []float64
	var f1 mean
	for seed := range uint64(images) {
		img, truth := beaded(seed)
		if r, err := Image(t.Context(), img, Options{Fast: true}); err == nil {
			scores = append(scores, ringF1(painted(truth), r))
			f1.add(scores[len(scores)-1])
		}
	}
	t.Logf("%d of %d traced: mean F1 %.3f, least %.3f", len(scores), images, f1.value(), slices.Min(scores))
	if len(scores) < 0.95*images || f1.value() < 0.945 || slices.Min(scores) < 0.7 {
		t.Errorf("F1 is %.3f", scores)
	}
}
