package figure

import (
	"image/color"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"example.org/plexus/internal/palette"
)

// Sizes of lettering, in points.
const (
	titleSize = 9
	axisSize  = 9
	smallSize = 8
	nameSize  = 6.5
)

// A label is one line of text.
type label struct {
	text    string
	at      point   // on the baseline
	anchor  float64 // the share of the text that comes before at: 0, ½ or 1
	size    float64
	color   color.NRGBA // ink, if left out
	bold    bool
	upright bool // reads from bottom to top
}

// text adds a label, with any control characters replaced.
func (s *sheet) text(l label) {
	l.text = printable(l.text)
	if l.color.A == 0 {
		l.color = palette.Ink()
	}
	if l.text != "" {
		s.marks = append(s.marks, l)
	}
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || r == 0xfffe || r == 0xffff:
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// A typeface is Liberation Sans, which has the widths of Arial and Helvetica. It is
// built in, so its font's methods do not fail.
type typeface struct {
	*sfnt.Font
	name string
	file []byte
}

var regularFace, boldFace = parseOnce("LiberationSans", liberationsansregular.TTF), parseOnce("LiberationSans-Bold", liberationsansbold.TTF)

func parseOnce(name string, file []byte) func() typeface {
	return sync.OnceValue(func() typeface {
		parsed, _ := sfnt.Parse(file)
		return typeface{parsed, name, file}
	})
}

func (l label) typeface() typeface {
	if l.bold {
		return boldFace()
	}
	return regularFace()
}

// em is the size at which the font's measures come in its own units.
func (f typeface) em() fixed.Int26_6 { return fixed.Int26_6(f.UnitsPerEm()) }

// advance returns a letter's width, as a share of the size of the lettering.
func (f typeface) advance(r rune) float64 {
	glyph, _ := f.GlyphIndex(nil, r)
	width, _ := f.GlyphAdvance(nil, glyph, f.em(), font.HintingNone)
	return float64(width) / float64(f.em())
}

// lacks reports whether r is missing, or belongs to a script that runs from right to left.
func (f typeface) lacks(r rune) bool {
	glyph, _ := f.GlyphIndex(nil, r)
	return glyph == 0 || r > 0xffff || unicode.Is(unicode.Hebrew, r)
}

// A run is a stretch of a label in one size, or one angle bracket.
type run struct {
	text       string
	x, y, size float64 // from the start of the baseline, with y downward
}

// bracket returns the strokes of an angle bracket, which the typeface lacks, or
// nil if the run is anything else.
func (r run) bracket() []point {
	ends, middle := 0.29, 0.08
	switch r.text {
	case "⟨":
	case "⟩":
		ends, middle = middle, ends
	default:
		return nil
	}
	at := func(x, y float64) point { return point{X: r.x + x*r.size, Y: r.y + y*r.size} }
	return []point{at(ends, -0.73), at(middle, -0.28), at(ends, 0.17)}
}

// runs sets a label in type, and returns its width too. Subscripts and
// superscripts become small letters moved off the baseline, and a character that
// cannot be set becomes a box.
func (l label) runs() (runs []run, width float64) {
	const bracketWidth = 0.37
	face := l.typeface()
	for _, r := range l.text {
		r, rise := script(r)
		next := run{text: string(r), x: width, y: -rise * l.size, size: l.size}
		if rise != 0 {
			next.size *= 0.7
		}
		if next.bracket() != nil {
			runs, width = append(runs, next), width+bracketWidth*l.size
			continue
		}
		if face.lacks(r) { // it gets the room of a Chinese character, which an SVG viewer may put there
			next.text, next.x = missing, width+0.2*l.size
			runs, width = append(runs, next), width+l.size
			continue
		}
		width += face.advance(r) * next.size
		if n := len(runs) - 1; n >= 0 && runs[n].y == next.y && runs[n].bracket() == nil && runs[n].text != missing {
			runs[n].text += next.text
		} else {
			runs = append(runs, next)
		}
	}
	return runs, width
}

// missing stands in PNG and PDF for a character that cannot be set.
const missing = "□"

// explainBoxes adds a footnote if any label has a box in place of a character.
func (s *sheet) explainBoxes() {
	for _, m := range s.marks {
		l, ok := m.(label)
		if !ok {
			continue
		}
		if runs, _ := l.runs(); !strings.Contains(l.text, missing) && slices.ContainsFunc(runs, func(r run) bool { return r.text == missing }) {
			for _, line := range wrap(missing+" marks a character that PNG and PDF cannot show. SVG shows all.", nameSize, s.width-2*margin) {
				s.height += 1.25 * nameSize
				s.text(label{text: line, at: point{X: margin, Y: s.height - margin}, size: nameSize, color: palette.Grey()})
			}
			return
		}
	}
}

// script returns the plain form of a subscript or superscript, and how far above
// the baseline it sits, as a share of the size of the lettering.
func script(r rune) (plain rune, rise float64) {
	if r < unicode.MaxASCII {
		return r, 0
	}
	for _, kind := range []struct {
		small string
		rise  float64
	}{{"₀₁₂₃₄₅₆₇₈₉₊₋ₙₖᵢ", -0.18}, {"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵏⁱ", 0.38}} {
		for i, small := range []rune(kind.small) {
			if small == r {
				return []rune("0123456789+−nki")[i], kind.rise
			}
		}
	}
	return r, 0
}

// placed returns where on the sheet a point of the label's runs lies.
func (l label) placed(p point, width float64) point {
	p.X -= l.anchor * width
	if l.upright {
		return shifted(l.at, p.Y, -p.X)
	}
	return shifted(l.at, p.X, p.Y)
}

// brackets returns the label's angle brackets as lines on the sheet.
func (l label) brackets() *shape {
	h := &shape{color: l.color, width: 0.065 * l.size}
	runs, width := l.runs()
	for _, r := range runs {
		strokes := r.bracket()
		for i, p := range strokes {
			strokes[i] = l.placed(p, width)
		}
		h.add(strokes...)
	}
	return h
}

func textWidth(text string, size float64) float64 {
	_, width := label{text: text, size: size}.runs()
	return width
}

// shorten cuts the middle out of a text that is wider than room.
func shorten(text string, size, room float64) string {
	if len(text) < 2000 && textWidth(text, size) <= room {
		return text
	}
	runes := []rune(text)
	cut := func(keep int) string { return string(runes[:keep]) + "…" + string(runes[len(runes)-keep:]) }
	most := min(len(runes)/2, int(3*room/size))
	return cut(sort.Search(most, func(keep int) bool { return textWidth(cut(keep+1), size) > room }))
}

// wrap breaks a text, which may be bold, into at most three lines.
func wrap(text string, size, room float64) []string {
	size *= 1.08 // bold is wider
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if n := len(lines) - 1; n == 2 || n >= 0 && textWidth(lines[n]+" "+word, size) <= room {
			lines[n] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = shorten(line, size, room)
	}
	return lines
}
