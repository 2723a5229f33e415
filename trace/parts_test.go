package trace

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.org/plexus/imagefile"
	"example.org/plexus/planar"
)

func noise(w, h int, seed uint64) grid {
	g, random := newGrid(w, h), rand.New(rand.NewPCG(seed, 0))
	for i := range g.v {
		g.v[i] = float32(random.NormFloat64())
	}
	return g
}

func TestBlurAgainstThePlainSum(t *testing.T) {
	g := noise(23, 5, 1)
	for _, sigma := range []float64{0.7, 1.4, 2.2, 6} {
		for i, got := range g.blur(sigma).v {
			var sum, total float64
			for dy := -30; dy <= 30; dy++ {
				for dx := -30; dx <= 30; dx++ {
					weight := math.Exp(-float64(dx*dx+dy*dy) / (2 * sigma * sigma))
					sum += weight * float64(g.v[mirror(i/g.w+dy, g.h)*g.w+mirror(i%g.w+dx, g.w)])
					total += weight
				}
			}
			if math.Abs(float64(got)-sum/total) > 0.01 {
				t.Fatalf("σ = %v, pixel %d: %v, want %v", sigma, i, got, sum/total)
			}
		}
	}
}

func TestShrinkAveragesEqualCells(t *testing.T) {
	if got := (grid{5, 1, []float32{0, 5, 10, 15, 20}}).shrink(2.5).v; math.Abs(float64(got[0]-4))+math.Abs(float64(got[1]-16)) > 1e-5 {
		t.Errorf("got %v, want [4 16]", got)
	}
}

// Merging must leave the sums that a mosaic built from the merged regions has.
func TestMergingKeepsTheSums(t *testing.T) {
	for seed := range uint64(10) {
		r := newRelief(noise(70, 50, seed), 1)
		p := basins(r)
		m := newMosaic(r, p)
		m.sweep(m.strength, 1.8)
		fresh := newMosaic(r, p.renamed(m.sets.roots()))
		for w := range m.standing {
			want := fresh.walls[fresh.find(w.ends[0], w.ends[1])]
			a, b := m.regions[w.ends[0]], fresh.regions[w.ends[0]]
			if w.length != want.length || w.pass != want.pass || math.Abs(float64(w.ridge-want.ridge)) > 1e-3 ||
				a.area != b.area || a.floor != b.floor || a.degree != b.degree || a.open != b.open {
				t.Fatalf("seed %d: wall %+v beside %+v, want %+v beside %+v", seed, w, a, want, b)
			}
		}
	}
}

// A cost can fall when the regions beyond a wall merge, so a few close calls may differ.
func TestSweepAgainstPlainMerging(t *testing.T) {
	network, _ := micrograph(400, Microscope{RingWidth: 25, LineWidth: 3, Blur: 1, Noise: 0.4, Gaps: 0.2})
	for name, g := range map[string]grid{"network": {network.Width, network.Height, network.Pix}, "noise": noise(900, 300, 1)} {
		r := newRelief(g, 1)
		plain := newMosaic(r, basins(r))
		swept := plain.clone()
		plain.merge(plain.strength, 0.6, func(*wall, float32) {})
		swept.sweep(swept.strength, 0.6)
		a, b := plain.sets.roots(), swept.sets.roots()
		differ := 0
		for w := range newMosaic(r, basins(r)).standing {
			if i, j := w.ends[0], w.ends[1]; (a[i] == a[j]) != (b[i] == b[j]) {
				differ++
			}
		}
		if len(plain.walls) < 4*band || differ > len(plain.walls)/1000 {
			t.Errorf("%s: %d walls of %d differ", name, differ, len(plain.walls))
		}
	}
}

// However ragged the regions, their outline is planar and has a ring for each closed one.
func TestOutlinesNeverCross(t *testing.T) {
	for seed := range uint64(300) {
		g := noise(40, 30, seed).blur(0.3 + float64(seed%8)/4)
		for i, v := range g.v {
			g.v[i] = 100 + float32(math.Floor(float64(v)*float64(2+seed%7)))
		}
		p := patches(g)
		closed := map[int32]bool{}
		for _, l := range p.label {
			closed[l] = true
		}
		for i, l := range p.label {
			if x, y := i%p.w, i/p.w; x == 0 || y == 0 || x == p.w-1 || y == p.h-1 {
				delete(closed, l)
			}
		}
		m, err := planar.New(p.outline(frame{size: planar.Point{X: 40, Y: 30}.Scale([]float64{1, 0.2336, 1.07917}[seed%3])}).Drawing)
		if err != nil || m.Rings() != len(closed) {
			t.Fatalf("seed %d: %v, or not %d rings", seed, err, len(closed))
		}
	}
}

// squares returns an image of 6 × 6 squares, each 20 pixels wide, from a function of the pixel.
func squares(value func(x, y int) int) *imagefile.Image {
	img := imagefile.New(120, 120)
	for i := range img.Pix {
		img.Pix[i] = float32(value(i%120, i/120))
	}
	return img
}

func TestTracingsOfSquares(t *testing.T) {
	cell := func(x, y int) int { return 1 + x/20 + 6*(y/20) }
	ground := func(x, y int) int { return min(x%20, y%20, 1) }
	for name, c := range map[string]struct {
		img   *imagefile.Image
		as    Kind
		rings float64
	}{
		"labels":            {squares(cell), Labels, 16},
		"labels, unasked":   {squares(cell), "", 16},
		"labels with lines": {squares(func(x, y int) int { return cell(x, y) * ground(x+1, y+1) }), Labels, 16},
		"labels in a field": {squares(func(x, y int) int { return cell(x, y) * min(x/20, 1) }), Labels, 12},
		"dark skeleton":     {squares(func(x, y int) int { return 255 * ground(x, y) }), Skeleton, 16},
		"bright skeleton":   {squares(func(x, y int) int { return 1 - ground(x, y) }), Skeleton, 16},
		"a drawing":         {squares(ground), "", 16},
	} {
		s := must(Image(t.Context(), c.img, Options{As: c.as})).Statistics
		if s.Number("rings") != c.rings || s.Number("mean_ring_size") != 4 || math.Abs(s.Number("mean_ring_area")-400) > 10 {
			t.Errorf("%s: %v rings of size %v and area %v", name, s.Number("rings"), s.Number("mean_ring_size"), s.Number("mean_ring_area"))
		}
	}
	photo, _ := micrograph(40, DefaultMicroscope())
	for _, as := range []Kind{Skeleton, Labels} {
		if _, err := Image(t.Context(), photo, Options{As: as}); err == nil || !strings.Contains(err.Error(), "as a photo") {
			t.Errorf("a photo as %s gave %v", as, err)
		}
	}
}

func TestBends(t *testing.T) {
	// Each upright wall has one kink, half-way up.
	img := squares(func(x, y int) int { return 1 + (x+abs(y%20-10)/2)/20 + 7*(y/20) })
	s := must(Image(t.Context(), img, Options{As: Labels, Bends: true})).Statistics
	if s.View != planar.Paper || s.Number("hexagon_fraction") != 1 {
		t.Errorf("the %s view has rings of size %v", s.View, s.Number("mean_ring_size"))
	}
}

// ridgeTable lists the sides of squares, each of which stops short of its corners.
func ridgeTable(unit float64) string {
	rows := []string{" ,Frame,Contour ID,Pos.,X,Y,Length"}
	for id := range 60 {
		for k := range 17 {
			x, y := float64(20+id/2%5*20), float64(id/10*20+2+k)
			if id%2 == 1 {
				x, y = y, x
			}
			rows = append(rows, fmt.Sprintf("%d,1,%d,%d,%.3f,%.3f,16", len(rows), id, k+1, x*unit, y*unit))
		}
	}
	return strings.Join(rows, "\n") + "\n"
}

func TestRidgeTablesAsSaved(t *testing.T) {
	plain := ridgeTable(1)
	sorted := strings.Split(plain, "\n")
	slices.Sort(sorted[1:])
	for name, table := range map[string]string{
		"plain": plain, "calibrated": ridgeTable(0.2), "sorted": strings.Join(sorted, "\n"),
		"tabs":       strings.ReplaceAll(plain, ",", "\t"),
		"semicolons": "\ufeffMy cells\r\n\r\n" + strings.NewReplacer(",", ";", ".", ",", "\n", "\r\n").Replace(strings.ToUpper(plain)) + ";;;\r\n",
		"Macintosh":  strings.ReplaceAll(plain, "\n", "\r"),
		"two frames": plain + "0,2,1,1,5,5,1\n",
	} {
		lines, _, err := ReadRidges(t.Context(), strings.NewReader(table), 0)
		if s := must(Ridges(t.Context(), must(lines, err), nil, Options{Fast: true})).Statistics; s.Number("rings") != 16 || s.Number("mean_ring_size") != 4 {
			t.Errorf("%s: %v rings of size %v", name, s.Number("rings"), s.Number("mean_ring_size"))
		}
	}
	for table, want := range map[string]string{"source,target\na,b\n": "no columns Contour ID", "Contour ID,X,Y\n1,2,3\n1,x,3\n": "line 3"} {
		if _, _, err := ReadRidges(t.Context(), strings.NewReader(table), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", table, err, want)
		}
	}
}

func FuzzRidges(f *testing.F) {
	f.Add("Contour ID,X,Y,Pos.,Frame\n1,2,2,1,1\n1,20,2,2,1\n1,20,20,3,1\n1,2,20,4,1\n1,2,3,5,1\n")
	f.Fuzz(func(t *testing.T, table string) {
		if lines, _, err := ReadRidges(t.Context(), strings.NewReader(table), 0); err == nil {
			if r, err := Ridges(t.Context(), lines, imagefile.New(32, 32), Options{Fast: true}); err == nil && r.Network.Map.Validate() != nil {
				t.Error(r.Network.Map.Validate())
			}
		}
	})
}
