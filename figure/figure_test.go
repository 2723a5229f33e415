package figure

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/internal/palette"
	"example.org/plexus/internal/testenv"
)

func encode(t *testing.T, f *Figure, format Format) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := f.Encode(t.Context(), &b, format); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func decodePNG(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// svgTexts parses a figure's SVG strictly, and returns the content of its text elements.
func svgTexts(t *testing.T, f *Figure) (texts []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(encode(t, f, SVG)))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		start, ok := token.(xml.StartElement)
		if ok && !slices.Contains([]string{"svg", "title", "rect", "g", "path", "circle", "text", "image"}, start.Name.Local) {
			t.Fatalf("unexpected element %s", start.Name.Local)
		}
		if ok && start.Name.Local == "text" {
			var text string
			if err := decoder.DecodeElement(&text, &start); err != nil {
				t.Fatal(err)
			}
			texts = append(texts, text)
		}
	}
}

// checkSheet wants every mark to lie on the sheet.
func checkSheet(t *testing.T, f *Figure) *sheet {
	t.Helper()
	s := f.render()
	page := rectAt(point{}, s.width, s.height).grown(1)
	for _, m := range s.marks {
		var points []point
		switch m := m.(type) {
		case *shape:
			points = m.points
		case *dots:
			points = m.centres
		case label:
			_, width := m.runs()
			points = []point{m.placed(point{}, width), m.placed(point{X: width, Y: -0.7 * m.size}, width)}
		}
		for _, p := range points {
			if !page.holds(p) {
				t.Fatalf("a %T reaches %v, off the sheet %v", m, p, page)
			}
		}
	}
	return s
}

// everything has each kind of mark.
func everything(t *testing.T) *Figure {
	x, y := []float64{1, 2, 3, 4}, []float64{2, 3, 5, 4}
	low, high := []float64{1.5, 2, 4, 3}, []float64{3, 3.5, 6, 5}
	plot := Plot{Title: "Ångström", X: Axis{Label: "⟨k⟩"}, Y: Axis{Label: "μ₂(k)"}, References: []Reference{{Value: 1, Label: "one"}}, Series: []Series{
		{Name: "bars", Style: Bars, X: x, Y: low},
		{Name: "band", Style: Line, X: x, Y: y, Low: low, High: high},
		{Name: "points", X: x, Y: high, XLow: x, XHigh: y, Shades: x},
	}}
	ramp := image.NewGray(image.Rect(0, 0, 64, 16))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i % 64 * 4)
	}
	photo := &Figure{width: 100, draw: func(s *sheet, corner point, width float64) float64 {
		s.photo(rectAt(corner, width, 40), ramp)
		return 40
	}}
	return Grid(2, plot.Figure(), drawn(t, squares(t, 5, 0.3)), drawn(t, star("hub", "a", "b", "c")), photo).WithWidth(140)
}

func TestSameFigureGivesSameBytes(t *testing.T) {
	for _, format := range []Format{SVG, PNG, PDF} {
		first := encode(t, everything(t), format)
		if !bytes.Equal(first, encode(t, everything(t), format)) {
			t.Errorf("%s differs from one encoding to the next", format)
		}
		if bytes.Contains(first, []byte("Date")) || bytes.Contains(first, []byte("(D:")) {
			t.Errorf("%s holds a date", format)
		}
	}
}

// Independent renderers must see in the SVG and the PDF what the PNG shows.
func TestFormatsShowTheSame(t *testing.T) {
	rsvg, poppler, pdftotext := testenv.Program(t, "rsvg-convert"), testenv.Program(t, "pdftoppm"), testenv.Program(t, "pdftotext")
	run := func(input []byte, program string, args ...string) []byte {
		cmd := exec.Command(program, args...)
		var complaints bytes.Buffer
		cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
		out, err := cmd.Output()
		if err != nil || complaints.Len() > 0 {
			t.Fatalf("%s: %v %s", program, err, &complaints)
		}
		return out
	}
	f := everything(t)
	want := decodePNG(t, encode(t, f, PNG))
	for format, data := range map[Format][]byte{
		SVG: run(encode(t, f, SVG), rsvg, "--dpi-x=300", "--dpi-y=300", "--background-color=white"),
		PDF: run(encode(t, f, PDF), poppler, "-r", "300", "-png", "-"),
	} {
		got := decodePNG(t, data)
		const tile = 40
		for y := 0; y+tile < want.Bounds().Dy(); y += tile {
			for x := 0; x+tile < want.Bounds().Dx(); x += tile {
				area := image.Rect(x, y, x+tile, y+tile)
				if a, b := lightness(got, area), lightness(want, area); math.Abs(a-b) > 0.15 {
					t.Errorf("%s has lightness %.2f in %v, and the PNG %.2f", format, a, area, b)
				}
			}
		}
	}
	if text := string(run(encode(t, f, PDF), pdftotext, "-", "-")); !strings.Contains(text, "μ") || !strings.Contains(text, "Ångström") {
		t.Errorf("the PDF's text is %q", text)
	}
}

func lightness(img image.Image, area image.Rectangle) (mean float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			mean += float64(color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y) / 255
		}
	}
	return mean / float64(area.Dx()*area.Dy())
}

func TestEverySymbolHasItsOwnPicture(t *testing.T) {
	seen := map[string]rune{}
	for _, r := range " □⟨⟩μα≥≤−×î₂²2ₙn" {
		f := &Figure{width: 30, draw: func(s *sheet, corner point, _ float64) float64 {
			s.text(label{text: string(r), at: shifted(corner, 0, 10), size: 9})
			return 14
		}}
		picture := string(encode(t, f, PNG))
		if other, ok := seen[picture]; ok {
			t.Errorf("%q looks like %q", r, other)
		}
		seen[picture] = r
	}
}

func TestNamesStayText(t *testing.T) {
	names := []string{`</text><script>alert(1)</script>`, `a&b "c"`, `) Tj (\`, "細胞 🧬", "bell\a\xff"}
	f := drawn(t, star(names...)).WithTitle(names[0])
	texts := svgTexts(t, f)
	for _, want := range append(names[:4:4], "bell\ufffd\ufffd") {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
	encode(t, f, PDF)
	encode(t, f, PNG)
}

func TestBoxesAreExplained(t *testing.T) {
	for name, want := range map[string]bool{"細胞": true, "תא": true, "клетка μ₂ ⟨k⟩ □": false} {
		f := drawn(t, star(name, "b")).WithWidth(40)
		s := f.render()
		plain := int(math.Round(s.height * dotsPerInch / 72))
		if got := decodePNG(t, encode(t, f, PNG)).Bounds().Dy() > plain; got != want {
			t.Errorf("%s: the PNG has a footnote: %v", name, got)
		}
		if s.explainBoxes(); want && !strings.HasSuffix(s.marks[len(s.marks)-1].(label).text, "shows all.") {
			t.Errorf("%s: the footnote ends in %v", name, s.marks[len(s.marks)-1])
		}
		if texts := svgTexts(t, f); len(texts) != 2 {
			t.Errorf("the SVG has the texts %q", texts)
		}
	}
}

func TestFailedSaveLeavesTheFile(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, extension := range append(Extensions(), ".gif") {
		path := filepath.Join(t.TempDir(), "old"+extension)
		os.WriteFile(path, []byte("old"), 0o666)
		err := everything(t).Save(stopped, path)
		if now, _ := os.ReadFile(path); err == nil || errors.Is(err, context.Canceled) == (extension == ".gif") || string(now) != "old" {
			t.Errorf("%s: error %v, and the file holds %d bytes", extension, err, len(now))
		}
	}
}

func TestHairlinesAreAsDarkAsPlainLines(t *testing.T) {
	h := &shape{color: palette.Translucent(palette.Ink(), 0.3), width: 0.2}
	for i := range 60 {
		sin, cos := math.Sincos(float64(i))
		h.add(point{X: 25 + 20*cos, Y: 25 + 20*sin}, point{X: 25 + 15*sin, Y: 25 - 20*cos})
	}
	var darkness []float64
	for _, fast := range []bool{true, false} {
		r := &raster{ctx: t.Context(), scale: 4, image: image.NewRGBA(image.Rect(0, 0, 200, 200))}
		copy(r.image.Pix, bytes.Repeat([]byte{255}, len(r.image.Pix)))
		if fast {
			r.hairlines(h)
		} else {
			for _, path := range h.paths() {
				r.polyline(path, h)
			}
		}
		darkness = append(darkness, 1-lightness(r.image, r.image.Rect))
	}
	if ratio := darkness[0] / darkness[1]; math.Abs(ratio-1) > 0.1 {
		t.Errorf("darkness %v", darkness)
	}
}
