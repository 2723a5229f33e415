package trace

import (
	"bytes"
	"context"
	"errors"
	"image/jpeg"
	"math"
	"testing"

	"example.org/plexus/imagefile"
)

// padded sets an image in a wider one, where keep says which of its pixels are not lost to the padding.
func padded(img *imagefile.Image, by int, value float32, keep func(x, y int) bool) *imagefile.Image {
	out := imagefile.New(img.Width+2*by, img.Height+2*by)
	for i := range out.Pix {
		x, y := i%out.Width-by, i/out.Width-by
		if out.Pix[i] = value; x >= 0 && y >= 0 && x < img.Width && y < img.Height && keep(x, y) {
			out.Pix[i] = img.Pix[y*img.Width+x]
		}
	}
	return out
}

func TestPaddingIsOutOfView(t *testing.T) {
	img, _ := micrograph(120, Microscope{RingWidth: 25, LineWidth: 3, Blur: 1, Noise: 0.3, Dark: true})
	for name, keep := range map[string]func(x, y int) bool{
		"border": func(int, int) bool { return true },
		"turned": func(x, y int) bool { return abs(x-img.Width/2)+abs(y-img.Height/2) < img.Width*2/3 },
		"round": func(x, y int) bool {
			return math.Hypot(float64(x-img.Width/2), float64(y-img.Height/2)) < float64(img.Width/2)
		},
	} {
		want := must(Image(t.Context(), padded(img, 30, float32(math.NaN()), keep), Options{Fast: true})).Network.Map.Rings()
		if got := must(Image(t.Context(), padded(img, 30, -50, keep), Options{Fast: true})).Network.Map.Rings(); got > want || got < want*9/10 {
			t.Errorf("%s: %d rings, and %d under a mask", name, got, want)
		}
		for _, blur := range []float64{1.5, 5} {
			smooth := imageOf(noise(img.Width, img.Height, 1).blur(blur))
			for _, readNoise := range []float32{0, 0.02} {
				framed := padded(smooth, 30, -5, keep)
				addScaled(framed.Pix, noise(framed.Width, framed.Height, 2).v, readNoise)
				if _, err := Image(t.Context(), framed, Options{}); !errors.Is(err, ErrNoNetwork) {
					t.Errorf("%s: noise blurred by %v, in padding with noise %v, gave %v", name, blur, readNoise, err)
				}
			}
		}
	}
}

// compressed returns an image as it comes back from a JPEG file.
func compressed(img *imagefile.Image, quality int) *imagefile.Image {
	var file bytes.Buffer
	err := jpeg.Encode(&file, img.Gray(), &jpeg.Options{Quality: quality})
	return must(imagefile.Decode(context.Background(), bytes.NewReader(must(file.Bytes(), err)), int64(file.Len()), imagefile.Options{}))
}

func TestPaddingOfAJPEG(t *testing.T) {
	img, _ := micrograph(120, Microscope{RingWidth: 25, LineWidth: 3, Blur: 1, Noise: 0.1})
	img = padded(img, 30, 3, func(x, y int) bool { return abs(x-img.Width/2)+abs(y-img.Height/2) < img.Width*2/3 })
	var left, seen, lost int
	for i, v := range (grid{img.Width, img.Height, compressed(img, 60).Pix}).withoutPadding().v {
		switch padding := img.Pix[i] == 3; {
		case padding && usable(v):
			left++
		case usable(v):
			seen++
		case !padding:
			lost++
		}
	}
	if left > 0 || lost > seen/20 {
		t.Errorf("%d pixels of padding are left, and %d of the image's %d are lost", left, lost, lost+seen)
	}
}

func TestCommonGroundIsNoPadding(t *testing.T) {
	img, _ := micrograph(60, Microscope{RingWidth: 25, LineWidth: 2})
	img = padded(img, 200, 0.5, func(int, int) bool { return true })
	for i, v := range img.Pix {
		img.Pix[i] = float32(math.Round(100 * float64(v)))
	}
	for _, v := range (grid{img.Width, img.Height, img.Pix}).withoutPadding().v {
		if !usable(v) {
			t.Fatal("some of it was hidden")
		}
	}
}
