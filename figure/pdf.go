package figure

import (
	"bytes"
	"context"
	"fmt"
	"image/color"
	"image/jpeg"
	"io"
	"regexp"
	"strconv"

	"codeberg.org/go-pdf/fpdf"

	"example.org/plexus/internal/parallel"
)

// writePDF leaves text and images to the library, and writes shapes itself, which is far quicker.
func (s *sheet) writePDF(ctx context.Context, w io.Writer) error {
	doc := pdfPage{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: s.width, Ht: s.height}}), s.height, map[bool]bool{}}
	doc.SetCatalogSort(true)
	doc.SetProducer("plexus", false)
	doc.AddPage()
	doc.SetLineCapStyle("round")
	doc.SetLineJoinStyle("round")
	for i, m := range s.marks {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch m := m.(type) {
		case *shape:
			doc.shape(m)
		case *dots:
			doc.dots(m)
		case label:
			doc.label(m)
		case photo:
			doc.photo(m, strconv.Itoa(i))
		}
	}
	file, err := parallel.Await(ctx, func() (*bytes.Buffer, error) {
		file := new(bytes.Buffer)
		return file, doc.Output(file)
	})
	if err != nil {
		return err
	}
	blankDates(file.Bytes())
	_, err = file.WriteTo(w)
	return err
}

// blankDates overwrites with spaces the dates that the library always puts in a
// file's last dictionary of facts, which leaves every offset as it was.
func blankDates(file []byte) {
	facts := file[max(0, bytes.LastIndex(file, []byte("/Producer"))):]
	for _, date := range regexp.MustCompile(`/(Creation|Mod)Date \(D:\d+\)`).FindAll(facts, 2) {
		copy(date, bytes.Repeat([]byte{' '}, len(date)))
	}
}

type pdfPage struct {
	*fpdf.Fpdf
	height   float64
	embedded map[bool]bool // which typefaces, by boldness
}

// paint writes drawing operators whose coordinates are units from the top left corner.
func (doc pdfPage) paint(c color.NRGBA, width, dash float64, operators []byte) {
	if len(operators) == 0 {
		return
	}
	doc.SetAlpha(float64(c.A)/255, "Normal")
	ink := fmt.Sprintf("%.3f %.3f %.3f", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
	doc.RawWriteStr(fmt.Sprintf("q %g 0 0 %g 0 %.2f cm %s rg %s RG %.4f w", 1.0/grain, -1.0/grain, doc.height, ink, ink, width*grain))
	if dash > 0 {
		doc.RawWriteStr(fmt.Sprintf("[%d] 0 d", units(dash)))
	}
	doc.RawWriteBuf(bytes.NewReader(append(operators, 'Q')))
}

func appendOperator(b []byte, p point, operator string) []byte {
	b = append(strconv.AppendInt(b, units(p.X), 10), ' ')
	return append(strconv.AppendInt(b, units(p.Y), 10), operator...)
}

func (doc pdfPage) shape(h *shape) {
	finish, batch := "S\n", h.batch()
	if h.width == 0 {
		finish = "f\n"
	}
	b := make([]byte, 0, 14*len(h.points))
	for i, path := range h.paths() {
		b = appendOperator(b, path[0], " m ")
		for _, p := range path[1:] {
			b = appendOperator(b, p, " l ")
		}
		if (i+1)%batch == 0 || i+1 == len(h.ends) {
			b = append(b, finish...)
		}
	}
	doc.paint(h.color, h.width, h.dash, b)
}

// dots paints each disc as a line of no length, with round ends.
func (doc pdfPage) dots(d *dots) {
	var b []byte
	for _, p := range d.centres {
		b = appendOperator(appendOperator(b, p, " m "), p, " l S\n")
	}
	doc.paint(d.color, 2*d.radius, 0, b)
}

func (doc pdfPage) label(l label) {
	face := l.typeface()
	if !doc.embedded[l.bold] {
		doc.AddUTF8FontFromBytes(face.name, "", bytes.Clone(face.file)) // the library may write in it
		doc.embedded[l.bold] = true
	}
	doc.SetAlpha(1, "Normal")
	doc.SetTextColor(int(l.color.R), int(l.color.G), int(l.color.B))
	runs, width := l.runs()
	for _, r := range runs {
		if r.bracket() != nil {
			continue
		}
		at := l.placed(point{X: r.x, Y: r.y}, width)
		doc.SetFont(face.name, "", r.size)
		doc.TransformBegin()
		if l.upright {
			doc.TransformRotate(90, at.X, at.Y)
		}
		doc.Text(at.X, at.Y, r.text)
		doc.TransformEnd()
	}
	doc.shape(l.brackets())
}

func (doc pdfPage) photo(p photo, name string) {
	data, err := p.jpeg()
	doc.SetError(err)
	options := fpdf.ImageOptions{ImageType: "jpg", AllowNegativePosition: true}
	doc.RegisterImageOptionsReader(name, options, bytes.NewReader(data))
	doc.SetAlpha(1, "Normal")
	doc.ImageOptions(name, p.area.min.X, p.area.min.Y, p.area.width(), p.area.height(), false, options, 0, "")
}

// jpeg returns the photo as the vector formats hold it.
func (p photo) jpeg() ([]byte, error) {
	var b bytes.Buffer
	err := jpeg.Encode(&b, p.image, &jpeg.Options{Quality: 92})
	return b.Bytes(), err
}
