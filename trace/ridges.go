package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/text"
	"example.org/plexus/planar"
)

// maxRidgePoints is the most rows that ReadRidges takes.
const maxRidgePoints = 20_000_000

// ReadRidges reads the lines in the Results table of ImageJ's Ridge Detection,
// which has a row for each point. It returns those of the given frame, or of
// the table's first if frame is 0, and the number of frames in the table.
// It takes up to 20 million rows.
func ReadRidges(ctx context.Context, r io.Reader, frame int) (lines [][]planar.Point, frames int, err error) {
	rows, columns, err := openRidges(r)
	if err != nil {
		return nil, 0, err
	}
	type point struct {
		position float64
		planar.Point
	}
	var contours [][]point
	index, seen, wanted := map[float64]int{}, map[float64]bool{}, float64(frame)
	for n := 0; ; n++ {
		row, err := rows.Read()
		if err == io.EOF {
			break
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, 0, err
		} else if n == maxRidgePoints {
			return nil, 0, fmt.Errorf("the table has over %d million rows, the limit; detect ridges in a part of the image", maxRidgePoints/1000000)
		} else if strings.TrimSpace(strings.Join(row, "")) == "" {
			continue
		}
		v, err := ridgeNumbers(row, columns)
		if err != nil {
			return nil, 0, fmt.Errorf("line %d: %w", rows.Line(), err)
		}
		contour, x, y, position, own := v[0], v[1], v[2], v[3], cmp.Or(v[4], 1)
		if seen[own], wanted = true, cmp.Or(wanted, own); own != wanted {
			continue
		}
		if _, ok := index[contour]; !ok {
			index[contour], contours = len(contours), append(contours, nil)
		}
		contours[index[contour]] = append(contours[index[contour]], point{position, planar.Point{X: x, Y: y}})
	}
	if len(contours) == 0 && frame != 0 {
		return nil, 0, fmt.Errorf("the table has no points in frame %d", frame)
	}
	for _, contour := range contours {
		slices.SortStableFunc(contour, func(a, b point) int { return cmp.Compare(a.position, b.position) })
		line := make([]planar.Point, len(contour))
		for i, p := range contour {
			line[i] = p.Point
		}
		lines = append(lines, line)
	}
	return lines, len(seen), nil
}

// ridgeColumns are the columns that are read. The last two may be absent.
func ridgeColumns() [5]string { return [5]string{"contour id", "x", "y", "pos", "frame"} }

// openRidges finds the header, and returns the rows after it and the places of the columns.
func openRidges(r io.Reader) (rows *text.Table, columns [5]int, err error) {
	rows = text.FindTable(r, func(names []string) bool {
		for i, name := range ridgeColumns() {
			columns[i] = slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(strings.Trim(s, ` ".`), name) })
		}
		return slices.Min(columns[:3]) >= 0
	})
	if rows == nil {
		err = errors.New("it has no columns Contour ID, X and Y, so it is not Ridge Detection's Results table; save that table, not the Summary or Junctions")
	}
	return rows, columns, err
}

func ridgeNumbers(row []string, columns [5]int) (numbers [5]float64, err error) {
	for i, column := range columns {
		if column < 0 {
			continue
		}
		cell := ""
		if column < len(row) {
			cell = strings.TrimSpace(row[column])
		}
		numbers[i], err = strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if err != nil || !(math.Abs(numbers[i]) < 1e12) {
			return numbers, fmt.Errorf("%.40q under %s is not a number; save the table from ImageJ again", cell, ridgeColumns()[i])
		}
	}
	return numbers, nil
}

// Ridges makes a network of lines such as [ReadRidges] returns. They often stop
// short of a junction, so each free end is carried on to a line close ahead.
//
// The image that they were found in gives the frame and the unit. If it is nil,
// the frame is the least that holds them.
func Ridges(ctx context.Context, lines [][]planar.Point, img *imagefile.Image, options Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	lines, img, err := linesInPixels(lines, img)
	if err != nil {
		return nil, err
	}
	if err := room(img.Width*img.Height, 0); err != nil {
		return nil, err
	}
	ink := newGrid(img.Width, img.Height) // each line's number, from 1
	for i, line := range lines {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for k := range line[1:] {
			ink.line(line[k], line[k+1], float32(i+1))
		}
	}
	ink.closeGaps(lines)
	for i, v := range ink.v {
		if ink.v[i] = min(v, 1); img.Pix != nil && img.Pix[i] != img.Pix[i] {
			ink.v[i] = img.Pix[i]
		}
	}
	t := newTracer(img, options)
	if t.regions, _, err = fromSkeleton(ink, Bright); err != nil {
		return nil, err
	}
	return t.tracing(ctx)
}

// linesInPixels returns the lines that have a length, in pixels from the image's corner, and the image.
func linesInPixels(given [][]planar.Point, img *imagefile.Image) (lines [][]planar.Point, _ *imagefile.Image, _ error) {
	var steps []float64
	for _, line := range given {
		if line = slices.Compact(slices.Clone(line)); len(line) > 1 {
			lines = append(lines, line)
			for k := range line[1:] {
				steps = append(steps, line[k+1].Sub(line[k]).Length())
			}
		}
	}
	if lines == nil {
		return nil, nil, noNetwork("there are no lines")
	}
	// The points lie about a pixel apart, which shows whether they were saved in a calibrated unit.
	slices.Sort(steps)
	step, pixel := steps[len(steps)/2]/1.1, 1.0
	if img != nil && math.Abs(math.Log(step/img.PixelWidth)) < math.Abs(math.Log(step)) {
		pixel = img.PixelWidth
	} else if img == nil && (step < 0.7 || step > 1.5) {
		pixel = step
	}
	var length float64
	for _, step := range steps {
		length += step / pixel
	}
	for _, line := range lines {
		for k, p := range line {
			line[k] = p.Scale(1 / pixel).Add(planar.Point{X: 0.5, Y: 0.5}) // ImageJ counts from a pixel's centre
		}
	}
	low, high := planar.Bounds(lines...)
	switch size := high.Add(planar.Point{X: 1, Y: 1}); {
	case !(low.X > -2 && low.Y > -2 && max(size.X, 1)*max(size.Y, 1) <= imagefile.MaxPixels && length <= 4*maxRidgePoints):
		return nil, nil, errors.New("the points lie outside any image that can be read; save the table from ImageJ again")
	case img == nil:
		img = &imagefile.Image{Width: max(int(size.X), 1), Height: max(int(size.Y), 1), PixelWidth: pixel, PixelHeight: pixel, Unit: "px"}
		if pixel != 1 {
			img.Unit = "units"
		}
	case high.X > float64(img.Width+2) || high.Y > float64(img.Height+2):
		return nil, nil, fmt.Errorf("the lines reach to (%.0f, %.0f), outside the image of %d × %d pixels; name the image that they were found in", high.X, high.Y, img.Width, img.Height)
	}
	return lines, img, nil
}

// line sets the pixels from a to b, each touching the next at least at a corner.
func (g grid) line(a, b planar.Point, value float32) {
	steps := math.Ceil(max(math.Abs(b.X-a.X), math.Abs(b.Y-a.Y), 1))
	for i := 0.0; i <= steps; i++ {
		p := a.Add(b.Sub(a).Scale(i / steps))
		g.v[min(max(int(p.Y), 0), g.h-1)*g.w+min(max(int(p.X), 0), g.w-1)] = value
	}
}

// closeGaps joins each line's ends to the nearest other line, or to the frame,
// preferring what lies straight ahead. The reach follows the size of the mesh.
func (g grid) closeGaps(lines [][]planar.Point) {
	var inked float64
	for _, v := range g.v {
		inked += float64(min(v, 1))
	}
	low, high := planar.Bounds(lines...)
	ringWidth := 2 * (high.X - low.X) * (high.Y - low.Y) / inked // as in a square mesh
	reach := min(max(0.5*ringWidth, 3), 50)
	var bridges [][2]planar.Point
	for i, line := range lines {
		last, back := len(line)-1, min(len(line)-1, 4)
		for _, tip := range [2][2]planar.Point{{line[0], line[back]}, {line[last], line[last-back]}} {
			own := float32(i + 1)
			if float64(len(line)) > 4*reach { // long enough to come round to itself
				own = -own
			}
			if to, ok := g.nearestAhead(tip[0], tip[0].Sub(tip[1]), own, reach); ok {
				bridges = append(bridges, [2]planar.Point{tip[0], to})
			}
		}
	}
	for _, b := range bridges {
		g.line(b[0], b[1], 1)
	}
}

// nearestAhead finds the pixel to which an end should be joined. The line own
// is passed over, or if own is negative, only the part of it that lies behind.
func (g grid) nearestAhead(end, heading planar.Point, own float32, reach float64) (nearest planar.Point, ok bool) {
	heading = heading.Scale(1 / max(heading.Length(), 1e-9))
	least := reach
	for y := max(int(end.Y-reach), 0); y < min(int(end.Y+reach)+1, g.h); y++ {
		for x := max(int(end.X-reach), 0); x < min(int(end.X+reach)+1, g.w); x++ {
			v := g.v[y*g.w+x]
			if v == own || v == 0 && x > 0 && y > 0 && x < g.w-1 && y < g.h-1 {
				continue
			}
			p := planar.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
			distance, ahead := p.Sub(end).Length(), p.Sub(end).Dot(heading)
			if cost := distance + 2*(distance-ahead); cost < least && (v != -own || ahead > 1) {
				nearest, least, ok = p, cost, true
			}
		}
	}
	return nearest, ok
}
