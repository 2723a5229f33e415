package cli

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"example.org/plexus/imagefile"
	"example.org/plexus/internal/memory"
	"example.org/plexus/internal/parallel"
	"example.org/plexus/planar"
	"example.org/plexus/trace"
)

// tracingFlags are the flags of every command that traces an image.
type tracingFlags struct {
	image        *imageFlags
	options      trace.Options
	as, polarity string
	mergeRadius  float64
}

func addTracingFlags(cmd *cobra.Command) *tracingFlags {
	f := &tracingFlags{image: addImageFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&f.as, "as", "", "read an image as `photo|skeleton|labels` (default photo, unless it is plainly labels)")
	flags.StringVar(&f.polarity, "polarity", "", "trace the lines that are `bright|dark` (default chosen for each image)")
	flags.Float64Var(&f.options.Scale, "scale", 0, "smooth an image over this many `PIXELS` (default chosen for each image)")
	flags.Float64Var(&f.options.Threshold, "threshold", 0, "trace the edges that have this `SHARE` of a typical edge's strength (default chosen for each image)")
	flags.Float64Var(&f.mergeRadius, "merge-radius", planar.DefaultMergeRadius, "merge junctions within `R` ring widths")
	completeFrom(cmd, "as", string(trace.Photo), string(trace.Skeleton), string(trace.Labels))
	completeFrom(cmd, "polarity", string(trace.Bright), string(trace.Dark))
	return f
}

// settle parses the flags, or returns a usage error.
func (f *tracingFlags) settle() error {
	o := &f.options
	o.As, o.Polarity, o.MergeRadius = trace.Kind(strings.ToLower(f.as)), trace.Polarity(strings.ToLower(f.polarity)), &f.mergeRadius
	if err := o.Check(); err != nil {
		return usageError{err}
	}
	f.image.options.Labels = o.As == trace.Labels
	return f.image.settle()
}

// traceImage reads and traces a command's one image, and says which part of the file it used.
func (a *app) traceImage(ctx context.Context, path string, f *tracingFlags) (*trace.Result, *imagefile.Image, error) {
	if err := f.settle(); err != nil {
		return nil, nil, err
	}
	img, err := a.readImage(ctx, path, *f.image)
	if err != nil {
		return nil, nil, err
	}
	a.notes(img.Notes)
	f.options.Workers = a.workers
	result, err := trace.Image(ctx, img, f.options)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return result, img, nil
}

// imageFlags are the flags that say how to read an image.
type imageFlags struct {
	options                        imagefile.Options
	channel, crop, mask, pixelSize string

	rectangle image.Rectangle
	pixel     float64
	unit      string
}

func addImageFlags(cmd *cobra.Command) *imageFlags {
	f := new(imageFlags)
	flags := cmd.Flags()
	flags.StringVar(&f.channel, "channel", "", "use the image's channel `N`, from 1, or red, green or blue (default the first, or the mean of the colours)")
	flags.IntVar(&f.options.Page, "page", 0, "use slice or time point `N` of a stack, from 1 (default the first)")
	flags.BoolVar(&f.options.Project, "max-projection", false, "use each pixel's maximum over the slices of a stack")
	flags.StringVar(&f.crop, "crop", "", "use only the rectangle `X,Y,W,H`, in pixels from the top left")
	flags.StringVar(&f.mask, "mask", "", "use only the pixels where this `IMAGE` is not zero")
	flags.StringVar(&f.pixelSize, "pixel-size", "", "a pixel's `LENGTH`, such as 0.2um (default the file's calibration)")
	completeFrom(cmd, "channel", "red", "green", "blue")
	return f
}

// settle parses the flags, or returns a usage error. Call it before any image is read.
func (f *imageFlags) settle() error {
	if f.channel != "" {
		n, err := strconv.Atoi(f.channel)
		if err != nil {
			n = 1 + slices.Index([]string{"red", "green", "blue"}, strings.ToLower(f.channel))
		}
		if f.options.Channel = n; n < 1 {
			return usagef("--channel must be a number from 1, or red, green or blue, not %q", f.channel)
		}
	}
	if f.options.Page < 0 {
		return usagef("--page counts from 1, so it cannot be %d", f.options.Page)
	}
	if f.crop != "" {
		var x, y, w, h uint32
		if n, _ := fmt.Sscan(strings.ReplaceAll(f.crop, ",", " "), &x, &y, &w, &h, new(string)); n != 4 || w == 0 || h == 0 {
			return usagef("--crop needs four whole numbers X,Y,W,H, such as 0,0,512,400, not %q", f.crop)
		}
		f.rectangle = image.Rect(0, 0, int(w), int(h)).Add(image.Pt(int(x), int(y)))
	}
	if f.pixelSize != "" {
		number := strings.TrimRightFunc(f.pixelSize, unicode.IsLetter)
		f.pixel, _ = strconv.ParseFloat(strings.TrimSpace(number), 64)
		if f.unit = f.pixelSize[len(number):]; f.unit == "" || !(math.Abs(math.Log10(f.pixel)) < 15) {
			return usagef("--pixel-size needs a length and its unit, such as 0.2um or 35nm, not %q", f.pixelSize)
		}
		if f.unit == "um" {
			f.unit = "µm"
		}
	}
	return nil
}

// readImage reads an image from a file, or from standard input for "-", and applies the flags to it.
func (a *app) readImage(ctx context.Context, path string, f imageFlags) (*imagefile.Image, error) {
	if path != "-" {
		img, err := imagefile.Read(ctx, path, f.options)
		if err != nil {
			return nil, err
		}
		return f.apply(ctx, path, img)
	}
	limit := int64(min(1<<30, memory.Limit()/4))
	data, err := parallel.Await(ctx, func() ([]byte, error) { return io.ReadAll(io.LimitReader(a.stdin, limit+1)) })
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	} else if int64(len(data)) > limit {
		return nil, fmt.Errorf("standard input is over %d MB, the limit; name the file instead", limit>>20)
	}
	return f.decode(ctx, "standard input", data)
}

// decode is [app.readImage] for the bytes of a file.
func (f *imageFlags) decode(ctx context.Context, name string, data []byte) (*imagefile.Image, error) {
	img, err := imagefile.Decode(ctx, bytes.NewReader(data), int64(len(data)), f.options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f.apply(ctx, name, img)
}

// apply masks, crops and calibrates an image.
func (f *imageFlags) apply(ctx context.Context, name string, img *imagefile.Image) (_ *imagefile.Image, err error) {
	if f.mask != "" {
		mask, err := imagefile.Read(ctx, named(f.mask, name), imagefile.Options{})
		if err != nil {
			return nil, fmt.Errorf("--mask: %w", err)
		}
		if err := img.Mask(mask); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if f.crop != "" {
		if img, err = img.Crop(f.rectangle); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if f.pixel > 0 {
		img.PixelWidth, img.PixelHeight, img.Unit = f.pixel, f.pixel, f.unit
	}
	return img, nil
}
