package trace

import (
	"errors"
	"math"
	"slices"
)

// speck is the most pixels in a patch that is an accident of drawing and not a ring.
const speck = 4

// fromSkeleton returns the regions between the lines of a binary image. Unless
// polarity says otherwise, the lines are the rarer value.
func fromSkeleton(g grid, polarity Polarity) (partition, Polarity, error) {
	low, high := float32(math.Inf(1)), float32(math.Inf(-1))
	for _, v := range g.v {
		if usable(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if !(low < high) {
		return partition{}, "", noNetwork("the image is blank")
	}
	var thirds [3]int
	for _, v := range g.v {
		if usable(v) {
			thirds[int(2.99*(float64(v)-float64(low))/(float64(high)-float64(low)))]++
		}
	}
	// ImageJ's Analyze Skeleton tags lines with several values; a photograph has all of them.
	drawn := isDrawing(g)
	if thirds[1] > min(thirds[0], thirds[2]) && !drawn {
		return partition{}, "", errors.New("the image has many shades of grey, so it is no skeleton; trace it as a photo")
	}
	if polarity == "" {
		if polarity = Bright; thirds[2] > thirds[0] {
			polarity = Dark
		}
	}
	margin := (high - low) / 2
	if drawn {
		margin = 0
	}
	ground := newGrid(g.w, g.h)
	for i, v := range g.v {
		if polarity == Bright && v <= low+margin || polarity == Dark && v >= high-margin {
			ground.v[i] = 1
		}
	}
	p := patches(ground)
	p.dropSpecks(speck)
	p.fill(math.MaxInt)
	p.hideUnusable(g)
	return p, polarity, nil
}

// isDrawing reports whether g has only a few values.
func isDrawing(g grid) bool {
	var seen []float32
	for _, v := range g.v {
		if v == v && !slices.Contains(seen, v) {
			if seen = append(seen, v); len(seen) > 8 {
				return false
			}
		}
	}
	return true
}

// isLabels reports whether g is made of flat patches, nearly all of values of their own.
func isLabels(g grid) bool {
	steps, middle := 0, g.row(g.h/2)
	for x, v := range middle[1:] {
		if v != middle[x] && v == v {
			steps++
		}
	}
	if steps > g.w/3 || isDrawing(g) {
		return false
	}
	p := patches(g)
	areas, values := p.areas(), map[float32]bool{}
	var large, specks int
	for i, l := range p.label {
		if area := areas[l]; l != 0 && area > speck {
			large, values[g.v[i]] = large+1, true
		} else if l != 0 && area > 0 {
			specks++
		}
		areas[l] = 0
	}
	return large > 8 && specks < large && len(values) >= large*2/3 && !isRamp(g)
}

// isRamp reports whether most steps in g are to the next value up or down, as in a smooth gradient.
func isRamp(g grid) bool {
	var small, all int
	for i := g.w; i < len(g.v); i++ {
		for _, step := range [2]float32{g.v[i] - g.v[i-g.w], g.v[i] - g.v[i-min(i%g.w, 1)]} {
			if step != 0 && step == step {
				if all++; step*step <= 1 {
					small++
				}
			}
		}
	}
	return small > all*3/4
}

// fromLabels returns the regions of a label image. Lines of zeros between regions
// are shared out among them. Wider ground stays unseen, and opens the regions beside it.
func fromLabels(g grid) (partition, error) {
	p := patches(g)
	areas := slices.DeleteFunc(p.areas()[1:], func(a int) bool { return a == 0 })
	slices.Sort(areas)
	specks, _ := slices.BinarySearch(areas, speck+1)
	switch {
	case len(areas) == 0:
		return p, noNetwork("the image is blank")
	case specks*20 > len(g.v) || specks == len(areas):
		return p, errors.New("its values change from pixel to pixel, so it is no label image; trace it as a photo")
	}
	typical := areas[(specks+len(areas))/2]
	p.dropSpecks(min(speck, typical/25))
	gap := max(2, int(0.15*math.Sqrt(float64(typical))))
	unseen := p.fill(gap)
	// Ground that the regions did not close over takes back what they advanced.
	given := make([]bool, len(g.v))
	for i, v := range g.v {
		given[i] = v == 0 && !unseen[i]
	}
	grow(p.label, p.w, shore(p.w, given, func(i int) bool { return unseen[i] }), given, gap)
	p.hideUnusable(g)
	return p, nil
}

// hideUnusable takes the pixels that are no measurement in g out of their regions.
func (p partition) hideUnusable(g grid) {
	for i, v := range g.v {
		if !usable(v) {
			p.label[i] = 0
		}
	}
}

func (p partition) areas() []int {
	areas := make([]int, p.regions)
	for _, l := range p.label {
		areas[l]++
	}
	return areas
}

// dropSpecks takes away the regions of at most the given area.
func (p partition) dropSpecks(most int) {
	areas := p.areas()
	for i, l := range p.label {
		if areas[l] <= most {
			p.label[i] = 0
		}
	}
}

// fill gives pixels of no region to the nearest one within the given steps, and marks those that are left.
func (p partition) fill(steps int) (left []bool) {
	left = make([]bool, len(p.label))
	for i, l := range p.label {
		left[i] = l == 0
	}
	spread(p.label, p.w, left, steps)
	return left
}
