package imagefile

import (
	"cmp"
	"io"
	"slices"
)

// A stack says which stored plane holds each channel, slice and time point.
type stack struct {
	channels, slices, times int
	order                   string // the axes from fastest to slowest, such as "CZT"
}

func (s stack) index(channel, page int) int {
	index := 0
	for _, axis := range slices.Backward([]byte(s.order)) {
		switch axis {
		case 'C':
			index = index*s.channels + channel
		case 'Z':
			index = index*s.slices + page%s.slices
		case 'T':
			index = index*s.times + page/s.slices
		}
	}
	return index
}

// A tiffImage is a TIFF file's planes and what its metadata says of them.
type tiffImage struct {
	metadata
	directories []*directory
	options     Options
}

func decodeTIFF(file *io.SectionReader, options Options) (*Image, error) {
	list, err := directories(file)
	if err != nil {
		return nil, err
	}
	first, err := newPlane(list[0], options)
	if err != nil {
		return nil, err
	}
	t := &tiffImage{readMetadata(first, len(list)), list, options}
	channels, pages := t.channels, t.slices*t.times
	if channels == 1 {
		channels = t.channelsWithin(first)
	}
	if err := options.checkChoice(channels, pages); err != nil {
		return nil, err
	}
	page := max(options.Page-1, 0)
	count := 1
	if options.Project {
		if count = t.slices; count == 1 {
			count = pages
		}
		page -= page % count
	}
	m, err := t.project(page, count)
	if err != nil {
		return nil, err
	}
	if count > 1 {
		m.note("maximum of pages %d to %d of %d", page+1, page+count, pages)
	} else if pages > 1 {
		m.note("page %d of %d", page+1, pages)
	}
	t.apply(m)
	return m, nil
}

// channelsWithin counts the channels that one stored plane offers.
func (t *tiffImage) channelsWithin(p *plane) int {
	if p.colour() || t.usesPalette(p) {
		return 3
	}
	return p.samples
}

// usesPalette tells indexed colour from a look-up table that only tints the measured values.
func (t *tiffImage) usesPalette(p *plane) bool {
	return p.photometric == palette && !t.scientific && !t.options.Labels
}

// project returns each pixel's maximum over count pages.
func (t *tiffImage) project(first, count int) (*Image, error) {
	m, err := t.page(first, nil)
	var spare []float32
	for page := first + 1; page < first+count && err == nil; page++ {
		var next *Image
		if next, err = t.page(page, spare); err != nil {
			break
		}
		if next.Width != m.Width || next.Height != m.Height {
			return nil, unsupported("pages of different sizes in a projection")
		}
		for i, v := range next.Pix {
			// NaN gives way to any measurement, such as where aligning the slices has left a margin.
			if old := m.Pix[i]; v > old || old != old {
				m.Pix[i] = v
			}
		}
		spare = next.Pix
	}
	return m, err
}

// plane returns the stored plane of the given index.
func (t *tiffImage) plane(index int) (*plane, error) {
	if index < len(t.directories) {
		return newPlane(t.directories[index], t.options)
	}
	p, err := newPlane(t.directories[0], t.options)
	if err != nil || !t.contiguous {
		return nil, cmp.Or(err, damaged("some of its pages are missing"))
	}
	for i := range p.offsets {
		p.offsets[i] += uint64(index * p.height * p.rowBytes())
	}
	return p, nil
}

// page reads the chosen channel of one page, into the given pixels if there are enough.
func (t *tiffImage) page(page int, pix []float32) (*Image, error) {
	options := t.options
	stored, within := 0, max(options.Channel-1, 0)
	if t.channels > 1 {
		stored, within, options.Channel = within, 0, 0
	}
	p, err := t.plane(t.index(stored, page))
	if err != nil {
		return nil, err
	}
	if err := options.checkChoice(t.channelsWithin(p), t.slices*t.times); err != nil {
		return nil, err
	}
	m := New(0, 0)
	m.Width, m.Height, m.Pix = p.width, p.height, append(pix[:0], make([]float32, p.width*p.height)...)
	weights := make([]float32, p.samples)
	switch {
	case p.colour():
		colours := options.colourWeights(m)
		copy(weights, colours[:])
	case t.usesPalette(p):
		weights[0] = 1
	default:
		weights[within] = 1
		if channels := max(t.channels, p.samples); channels > 1 {
			m.note("channel %d of %d", stored+within+1, channels)
		}
	}
	if err := p.add(m.Pix, weights); err != nil {
		return nil, err
	}
	if t.usesPalette(p) {
		return m, p.lookUp(m.Pix, options.colourWeights(m))
	}
	if p.photometric == whiteIsZero && p.format != formatFloat && !options.Labels {
		for i, v := range m.Pix {
			m.Pix[i] = float32(uint64(1)<<p.bits-1) - v
		}
	}
	return m, nil
}

// lookUp replaces palette indices by their weighted colours.
func (p *plane) lookUp(pix []float32, weights [3]float32) error {
	table := p.numbers(tagColorMap)
	n := len(table) / 3
	for i, v := range pix {
		if !(v >= 0 && v < float32(n)) {
			return damaged("its palette is too short")
		}
		colour := table[int(v):]
		pix[i] = (weights[0]*float32(colour[0]) + weights[1]*float32(colour[n]) + weights[2]*float32(colour[2*n])) / 257
	}
	return nil
}
