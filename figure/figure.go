// Package figure draws networks and plots as SVG, PNG and PDF.
//
// [Network], [Overlay] and [Plot.Figure] make a [Figure], and [Grid] sets several side by
// side. The same figure always gives the same bytes.
package figure

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"example.org/plexus/internal/atomicfile"
	"example.org/plexus/internal/parallel"
)

// Sizes are in points, of which an inch has 72.
const (
	margin    = 5
	pageWidth = 510 // 180 mm, two columns of a journal
	panelGap  = 12
	narrowest = 100 // of panels
)

// A Figure is a picture that can be written in any of the formats. It never
// changes once made, so goroutines may share it.
type Figure struct {
	title string
	// width is what the figure takes when it stands alone.
	width float64
	// draw puts the figure on a sheet, below and right of a corner, and returns
	// its height. Lettering keeps its size at any width.
	draw func(s *sheet, corner point, width float64) (height float64)
	plot *Plot // if the figure is one
}

// A Format is a kind of picture file, named by its extension.
type Format string

// The formats.
const (
	SVG Format = ".svg" // a bare element without ids or styles, so HTML can hold it as it is
	PNG Format = ".png" // at 300 dots an inch
	PDF Format = ".pdf" // with its fonts embedded
)

// Extensions lists the endings that [Figure.Save] knows.
func Extensions() []string { return []string{string(SVG), string(PNG), string(PDF)} }

// Save writes the figure, whole or not at all, in the format of path's extension.
func (f *Figure) Save(ctx context.Context, path string) error {
	format := Format(strings.ToLower(filepath.Ext(path)))
	return atomicfile.Write(path, func(w io.Writer) error { return f.Encode(ctx, w, format) })
}

// Encode writes the figure to w. PNG and PDF have Latin, Greek and Cyrillic letters.
// They show a box in place of any other, with a footnote that says so.
func (f *Figure) Encode(ctx context.Context, w io.Writer, format Format) error {
	w = stoppable{ctx, w}
	var write func(*sheet, context.Context, io.Writer) error
	switch format {
	case SVG:
		write = (*sheet).writeSVG
	case PNG:
		write = (*sheet).writePNG
	case PDF:
		write = (*sheet).writePDF
	default:
		return fmt.Errorf("%q is not a picture format; use one of %s", format, strings.Join(Extensions(), " "))
	}
	s, err := parallel.Await(ctx, func() (*sheet, error) { return f.render(), nil })
	if err != nil {
		return err
	}
	if format != SVG {
		s.explainBoxes()
	}
	return write(s, ctx, w)
}

// WithWidth returns the figure at another width, in millimetres. Lettering keeps
// its size, so the width is kept between 40 and 1000.
func (f *Figure) WithWidth(millimetres float64) *Figure {
	g := *f
	if millimetres > 0 {
		g.width = min(max(millimetres, 40), 1000) * 72 / 25.4
	}
	return &g
}

// WithTitle returns the figure under another title.
func (f *Figure) WithTitle(title string) *Figure {
	g := *f
	g.title = title
	return &g
}

func (f *Figure) render() *sheet {
	s := &sheet{width: f.width, title: f.title}
	inner := f.width - 2*margin
	y := margin + f.place(s, point{X: margin, Y: margin}, inner)
	s.height = y + s.ringLegend(point{X: margin, Y: y}, inner) + margin
	return s
}

// place draws the figure under its title, and returns the height of both.
func (f *Figure) place(s *sheet, corner point, width float64) float64 {
	top := corner.Y
	for _, line := range wrap(f.title, titleSize, width) {
		s.text(label{text: line, at: point{X: corner.X, Y: corner.Y + titleSize}, size: titleSize, bold: true})
		corner.Y += 1.25 * titleSize
	}
	if f.title != "" {
		corner.Y += 3
	}
	return corner.Y - top + f.draw(s, corner, width)
}

// Grid sets figures in rows of the given length, or of a length that suits their
// number if columns is 0. Rows are shorter where the width demands it.
// Planar networks share one legend, and so do
// plots of the same series. A nil figure leaves a gap.
func Grid(columns int, panels ...*Figure) *Figure {
	if columns <= 0 {
		for columns = 1; columns*columns < len(panels); columns++ {
		}
		if len(panels) == 3 {
			columns = 3
		}
	}
	panels = slices.Clone(panels)
	legend := shareLegend(panels)
	widest := 0.0
	for _, p := range panels {
		if p != nil {
			widest = max(widest, p.width)
		}
	}
	draw := func(s *sheet, corner point, width float64) float64 {
		columns := min(columns, max(1, int((width+panelGap)/(narrowest+panelGap))))
		each := (width+panelGap)/float64(columns) - panelGap
		top, bottom := corner.Y, corner.Y
		for i, p := range panels {
			if i > 0 && i%columns == 0 {
				top = bottom + panelGap
			}
			if p != nil {
				x := corner.X + float64(i%columns)*(each+panelGap)
				bottom = max(bottom, top+p.place(s, point{X: x, Y: top}, each))
			}
		}
		if len(legend) > 0 {
			bottom += s.keyRows(legend, point{X: corner.X, Y: bottom}, width)
		}
		return bottom - corner.Y
	}
	n := float64(columns)
	return &Figure{width: max(min(n*widest, pageWidth), n*(narrowest+2*panelGap), widest), draw: draw}
}
