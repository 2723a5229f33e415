package figure

import (
	"bufio"
	"context"
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"io"
	"strconv"

	"example.org/plexus/internal/palette"
)

// writeSVG writes the sheet with whole, relative coordinates, which take little room.
func (s *sheet) writeSVG(ctx context.Context, to io.Writer) error {
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%.1fpt" height="%.1fpt" viewBox="0 0 %d %d" role="img" `+
		`font-family="Arial,Helvetica,'Liberation Sans',sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		s.width, s.height, units(s.width), units(s.height))
	if s.title != "" {
		fmt.Fprintf(w, "<title>%s</title>\n", html.EscapeString(printable(s.title)))
	}
	w.WriteString(`<rect width="100%" height="100%" fill="#fff"/>` + "\n")
	for _, m := range s.marks {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch m := m.(type) {
		case *shape:
			m.writeSVG(w)
		case *dots:
			m.writeSVG(w)
		case label:
			m.writeSVG(w)
		case photo:
			if err := m.writeSVG(w); err != nil {
				return err
			}
		}
	}
	w.WriteString("</svg>\n")
	return w.Flush()
}

// svgPaint returns the attributes that set the fill or the stroke.
func svgPaint(what string, c color.NRGBA) string {
	paint := fmt.Sprintf(`%s="%s"`, what, palette.Hex(c))
	if c.A < 255 {
		paint += fmt.Sprintf(` %s-opacity="%.3f"`, what, float64(c.A)/255)
	}
	return paint
}

func (h *shape) writeSVG(w *bufio.Writer) {
	if len(h.ends) == 0 {
		return
	}
	paint := svgPaint("fill", h.color)
	if h.width > 0 {
		paint = fmt.Sprintf(`fill="none" %s stroke-width="%.3g"`, svgPaint("stroke", h.color), h.width*grain)
	}
	if h.dash > 0 {
		paint += fmt.Sprintf(` stroke-dasharray="%d"`, units(h.dash))
	}
	fmt.Fprintf(w, `<g %s><path d="`, paint)
	var x, y int64
	batch := h.batch()
	for i, path := range h.paths() {
		b := w.AvailableBuffer()
		if i > 0 && i%batch == 0 {
			b, x, y = append(b, "\"/>\n<path d=\""...), 0, 0
		}
		b = append(b, 'm') // the pairs after the first are lines
		for _, p := range path {
			px, py := units(p.X), units(p.Y)
			b = appendStep(appendStep(b, px-x), py-y)
			x, y = px, py
		}
		w.Write(b)
	}
	w.WriteString("\"/></g>\n")
}

// appendStep appends a number to a path, after a space only where one is needed.
func appendStep(b []byte, n int64) []byte {
	if n >= 0 && b[len(b)-1] != 'm' {
		b = append(b, ' ')
	}
	return strconv.AppendInt(b, n, 10)
}

func (d *dots) writeSVG(w *bufio.Writer) {
	if len(d.centres) == 0 {
		return
	}
	fmt.Fprintf(w, "<g %s>", svgPaint("fill", d.color))
	for _, p := range d.centres {
		fmt.Fprintf(w, `<circle cx="%d" cy="%d" r="%d"/>`, units(p.X), units(p.Y), max(1, units(d.radius)))
	}
	w.WriteString("</g>\n")
}

func (l label) writeSVG(w *bufio.Writer) {
	x, y := units(l.at.X), units(l.at.Y)
	fmt.Fprintf(w, `<text x="%d" y="%d" font-size="%d" %s`, x, y, units(l.size), svgPaint("fill", l.color))
	w.WriteString([]string{"", ` text-anchor="middle"`, ` text-anchor="end"`}[int(2*l.anchor)])
	if l.bold {
		w.WriteString(` font-weight="bold"`)
	}
	if l.upright {
		fmt.Fprintf(w, ` transform="rotate(-90 %d %d)"`, x, y)
	}
	fmt.Fprintf(w, ">%s</text>\n", html.EscapeString(l.text))
}

func (p photo) writeSVG(w *bufio.Writer) error {
	data, err := p.jpeg()
	fmt.Fprintf(w, `<image x="%d" y="%d" width="%d" height="%d" preserveAspectRatio="none" `+
		`xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="data:image/jpeg;base64,%s"/>`+"\n",
		units(p.area.min.X), units(p.area.min.Y), units(p.area.width()), units(p.area.height()), base64.StdEncoding.EncodeToString(data))
	return err
}
