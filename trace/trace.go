// Package trace turns a micrograph into a planar network, and says how sure it is.
//
// [Image] needs no settings. It finds the scale and polarity at which the image is
// most like a network, divides it into the basins between ridges, and merges
// those until only credible walls are left. It also reads skeletons and label
// images, and [Ridges] reads the lines of ImageJ's Ridge Detection. [Render] goes
// the other way, from a network to a synthetic micrograph.
//
// Only edges that lie between two regions are traced: a fibre with a free end is not.
package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/text"
	"example.org/plexus/measure"
	"example.org/plexus/network"
	"example.org/plexus/planar"
)

// ErrNoNetwork is wrapped by the error for an image that shows no network, such as a blank or noise.
var ErrNoNetwork = errors.New("no network found")

func noNetwork(reason string) error { return fmt.Errorf("%w: %s", ErrNoNetwork, reason) }

// A Kind says what an image is.
type Kind string

// The kinds.
const (
	Photo    Kind = "photo"
	Skeleton Kind = "skeleton" // lines of one value on a ground of another
	Labels   Kind = "labels"   // each region has its own value, and 0 is no region
)

// A Polarity says whether a network is brighter or darker than its ground.
type Polarity string

// The polarities.
const (
	Bright Polarity = "bright"
	Dark   Polarity = "dark"
)

// Options adjust a tracing. The zero value chooses all for itself.
type Options struct {
	// As is Photo if it is not set, unless the image is plainly one of labels.
	As Kind
	// Polarity and Scale, the smoothing in pixels, are chosen if they are not set.
	// If both are set, the image is traced even if it looks like noise.
	Polarity Polarity
	Scale    float64
	// Threshold is the strength that an edge needs, as a share of a typical edge's.
	Threshold float64
	// MergeRadius is the distance in ring widths within which junctions are
	// one; nil means [planar.DefaultMergeRadius].
	MergeRadius *float64
	// Bends adds nodes of degree 2 where a fibre bends, and gives the [planar.Paper] view.
	Bends bool
	// Fast leaves out the intervals and the rejected edges. The network is the same.
	Fast bool
	// Workers limits the goroutines, and does not change the result.
	Workers int
}

const minScale, maxScale = 0.5, 1000

// Check reports options that are out of range or do not go together.
func (o Options) Check() error {
	switch kinds := []string{string(Photo), string(Skeleton), string(Labels)}; {
	case o.As != "" && !slices.Contains(kinds, string(o.As)):
		return text.Unknown("kind of image", string(o.As), kinds)
	case o.Polarity != "" && o.Polarity != Bright && o.Polarity != Dark:
		return text.Unknown("polarity", string(o.Polarity), []string{string(Bright), string(Dark)})
	case o.Scale != 0 && !(o.Scale >= minScale && o.Scale <= maxScale):
		return fmt.Errorf("the scale must be from %g to %d pixels, not %g", minScale, maxScale, o.Scale)
	case o.Threshold != 0 && !(o.Threshold >= 0.01 && o.Threshold <= 2):
		return fmt.Errorf("the threshold is a share of a typical edge's strength, from 0.01 to 2, not %g", o.Threshold)
	case cmp.Or(o.As, Photo) != Photo && (o.Scale != 0 || o.Threshold != 0):
		return fmt.Errorf("a scale and a threshold are for a photo, not for %s", o.As)
	}
	return planar.CheckMergeRadius(o.mergeRadius())
}

func (o Options) mergeRadius() float64 {
	if o.MergeRadius == nil {
		return planar.DefaultMergeRadius
	}
	return *o.MergeRadius
}

// A Result is a traced image. Positions are in the image's unit, from its top left corner.
type Result struct {
	// Network is in the observed view, or with [Options.Bends] in the paper's.
	Network *network.Network
	// Statistics are those that cost no more than a pass over the network.
	Statistics *measure.Result
	// Intervals holds a 90% interval for each of them that is a defined number.
	// A network of a few rings has too few to give one for most.
	Intervals map[string][2]float64
	// Rejected are the edges that were nearly accepted.
	Rejected []Candidate

	// As, Polarity, Scale and Threshold are those used, where they apply.
	As               Kind
	Polarity         Polarity
	Scale, Threshold float64
	// MergeRadius is the one used, in ring widths.
	MergeRadius float64

	regions       partition
	width, height int // of the image
}

// A Candidate is an edge that the network lacks. It ends on or near an edge or
// another candidate, not always at a node.
type Candidate struct {
	Curve      []planar.Point // with its ends
	Confidence float64
}

// Image traces an image. Pixels that are NaN are outside the field of view. The
// result depends on nothing but the image and the options. O(pixels).
func Image(ctx context.Context, img *imagefile.Image, options Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if img.Width < 1 || img.Height < 1 || len(img.Pix) != img.Width*img.Height {
		return nil, fmt.Errorf("an image of %d × %d cannot have %d pixels", img.Width, img.Height, len(img.Pix))
	}
	t := newTracer(img, options)
	if err := room(len(img.Pix), 0); err != nil {
		return nil, err
	}
	g := grid{img.Width, img.Height, img.Pix}
	var err error
	if t.As = cmp.Or(options.As, Photo); options.As == "" && options.Scale == 0 && isLabels(g) {
		t.As = Labels
	}
	switch t.As {
	case Skeleton:
		t.regions, t.Polarity, err = fromSkeleton(g, options.Polarity)
	case Labels:
		t.regions, err = fromLabels(g)
	default:
		return t.photo(ctx, g.withoutPadding().withoutSpikes())
	}
	if err != nil {
		return nil, err
	}
	return t.tracing(ctx)
}

// room refuses an image that this process cannot hold, with so many bytes beyond those of its pixels.
func room(pixels, more int) error {
	const perPixel = 24 // the image, its relief, its regions twice over, and garbage
	if err := memory.Check(perPixel*float64(pixels) + float64(more)); err != nil {
		return fmt.Errorf("%w; crop or bin the image", err)
	}
	return nil
}

// A tracer fills in a result.
type tracer struct {
	*Result
	options  Options
	frame    frame
	observed *planar.Map
}

func newTracer(img *imagefile.Image, options Options) *tracer {
	size := planar.Point{X: float64(img.Width) * cmp.Or(img.PixelWidth, 1), Y: float64(img.Height) * cmp.Or(img.PixelHeight, 1)}
	return &tracer{
		Result:  &Result{MergeRadius: options.mergeRadius(), width: img.Width, height: img.Height},
		options: options, frame: frame{size, cmp.Or(img.Unit, "px")},
	}
}

func (t *tracer) photo(ctx context.Context, img grid) (*Result, error) {
	set, err := survey(ctx, img, t.options)
	if err != nil {
		return nil, err
	}
	s, err := segment(ctx, img, set, t.options.Threshold)
	if err != nil {
		return nil, err
	}
	t.regions, t.Polarity, t.Scale, t.Threshold = s.best(), set.polarity, set.scale, s.judge.share
	if err := t.draw(ctx, s.confidence); err != nil {
		return nil, err
	}
	if !t.options.Fast {
		readings, err := t.readings(ctx, img, set, s)
		if err == nil {
			err = t.findIntervals(ctx, readings)
		}
		if err != nil {
			return nil, err
		}
	}
	return t.Result, nil
}

// tracing finishes a result whose regions were given, and so admit one reading.
func (t *tracer) tracing(ctx context.Context) (*Result, error) {
	err := t.draw(ctx, func([2]int32) float64 { return 1 })
	if err == nil && !t.options.Fast {
		err = t.findIntervals(ctx, nil)
	}
	if err != nil {
		return nil, err
	}
	return t.Result, nil
}

// draw makes the network of t's regions, and measures it.
func (t *tracer) draw(ctx context.Context, confidence func(sides [2]int32) float64) (err error) {
	const perRing = 2000 // with the other readings of it
	if err := room(t.width*t.height, perRing*t.regions.count()); err != nil {
		return err
	}
	o := t.regions.outline(t.frame)
	o.Confidence = make([]float64, len(o.Edges))
	for i, sides := range o.sides {
		o.Confidence[i] = confidence(sides)
	}
	if t.observed, err = observe(ctx, o.Drawing, t.MergeRadius); err != nil {
		return err
	}
	if t.observed.Rings() == 0 {
		return noNetwork("it has no closed ring")
	}
	t.Network, t.Statistics, err = t.measure(ctx, t.observed, nil)
	return err
}

func observe(ctx context.Context, d planar.Drawing, mergeRadius float64) (*planar.Map, error) {
	m, err := planar.New(d)
	if err != nil {
		return nil, err
	}
	return m.InView(ctx, planar.Observed, mergeRadius)
}

// measure returns the network of an observed map, with bends if they are wanted, and its statistics.
func (t *tracer) measure(ctx context.Context, m *planar.Map, only []string) (*network.Network, *measure.Result, error) {
	options := measure.Options{Cheap: true, Only: only, Workers: 1}
	if only != nil {
		options.View = planar.Raw // spares finding out the view's name
	}
	if t.options.Bends {
		var err error
		if m, err = withBends(ctx, m, t.frame.size.X/float64(t.regions.w)); err != nil {
			return nil, nil, err
		}
	}
	net := network.FromMap(m)
	result, err := measure.Compute(ctx, net, options)
	return net, result, err
}
