// Package palette holds the colours that pictures, plots and the workbench share.
package palette

import (
	"fmt"
	"image/color"
)

// Doubtful is the confidence below which a traced edge is marked as doubtful.
const Doubtful = 0.8

// Ring sizes from SmallestRing to LargestRing have a colour each. Sizes beyond share the nearest.
const (
	SmallestRing = 3
	LargestRing  = 12
)

// Ring returns the colour of a ring of n edges, which is the same in every
// picture. Hexagons are pale grey; smaller rings are blue and larger ones run from
// yellow to dark red, darker the further from six. Each side differs in lightness
// alone, and blue from yellow, so the common kinds of colour blindness lose nothing.
// Rings of under 3 edges have the colour of 3, and those of over 12 that of 12.
func Ring(n int) color.NRGBA {
	return RGB([...]uint32{
		0x2f64ad, 0x62a0d4, 0xaed3ec, 0xe6e4de, 0xfcdc8f, 0xf8b65c, 0xee8c45, 0xd9643c, 0xb8433c, 0x8c2d45,
	}[min(max(n, SmallestRing), LargestRing)-SmallestRing])
}

// Series returns the colour of a plot's series i, counted from 0. The colours
// are those of Okabe and Ito, less the yellow and with dark grey for black, and then repeat.
func Series(i int) color.NRGBA {
	colors := [...]uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333}
	return RGB(colors[i%len(colors)])
}

// Shade returns the colour at t, from 0 to 1, of a scale that grows steadily
// lighter from violet to yellow, after viridis.
func Shade(t float64) color.NRGBA {
	stops := [...]uint32{0x440154, 0x46327e, 0x365c8d, 0x277f8e, 0x1fa187, 0x4ac16d, 0xa0da39, 0xecd925}
	t = min(max(t, 0), 1) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return Mix(RGB(stops[i]), RGB(stops[i+1]), t-float64(i))
}

// Hex writes a colour as CSS does, without its opacity.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Ink is for lines and letters.
func Ink() color.NRGBA { return RGB(0x1c1c1c) }

// Grey is for remarks and guides.
func Grey() color.NRGBA { return RGB(0x707070) }

// White is the paper.
func White() color.NRGBA { return RGB(0xffffff) }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Mix returns the colour a share t of the way from a to b.
func Mix(a, b color.NRGBA, t float64) color.NRGBA {
	part := func(x, y uint8) uint8 { return uint8(float64(x) + t*(float64(y)-float64(x)) + 0.5) }
	return color.NRGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

// Translucent gives c an opacity from 0 to 1, but never so little that it vanishes.
func Translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(min(max(255*opacity+0.5, 1), 255))
	return c
}
