package palette

import (
	"image/color"
	"math"
	"testing"
)

// The matrices are those of Machado, Oliveira and Fernandes (2009) for full dichromacy.
func TestRingColoursDifferForColourBlindReaders(t *testing.T) {
	for vision, m := range map[string][3][3]float64{
		"usual":        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
		"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
		"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
	} {
		apply := func(m [3][3]float64, v [3]float64) (out [3]float64) {
			for i := range 9 {
				out[i/3] += m[i/3][i%3] * v[i%3]
			}
			return out
		}
		lab := func(c color.NRGBA) [3]float64 {
			linear := func(x uint8) float64 { return math.Pow((float64(x)/255+0.055)/1.055, 2.4) }
			xyz := apply([3][3]float64{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}},
				apply(m, [3]float64{linear(c.R), linear(c.G), linear(c.B)}))
			x, y, z := math.Cbrt(xyz[0]), math.Cbrt(xyz[1]), math.Cbrt(xyz[2])
			return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
		}
		least := math.Inf(1)
		for n := SmallestRing; n <= LargestRing; n++ {
			for k := SmallestRing; k < n; k++ {
				a, b := lab(Ring(n)), lab(Ring(k))
				least = min(least, math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2])))
			}
		}
		if t.Logf("%s: %.1f", vision, least); least < 10 {
			t.Errorf("with %s, two ring colours are only %.1f apart in CIELAB", vision, least)
		}
	}
}
