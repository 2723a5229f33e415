package imagefile

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/plexus/internal/memory"
)

// MaxPixels is the limit on the size of one plane: 16384 × 16384.
const MaxPixels = 1 << 28

var errFormat = errors.New("not a PNG, JPEG or TIFF image; export it as TIFF, for instance from Fiji")

// Options choose one plane from a file. The zero value takes the first page
// and the first channel, or the mean of red, green and blue.
type Options struct {
	// Channel counts from 1. Red, green and blue are 1, 2 and 3.
	Channel int
	// Page counts from 1, through the slices and then the time points of one channel.
	Page int
	// Project takes each pixel's maximum over the slices at Page's time point,
	// or over all pages if the file has no slices.
	Project bool
	// Labels reads values as names: a palette's indices are kept, and each colour gets its own number.
	Labels bool

	limit uint64 // replaces MaxPixels in tests
}

// IsImage reports whether a file's name has the extension of an image that [Read] reads.
func IsImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".tif", ".tiff", ".btf", ".tf8", ".lsm"}, strings.ToLower(filepath.Ext(name)))
}

// Read decodes the file at path. Its errors name the file.
func Read(ctx context.Context, path string, options Options) (*Image, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name the images in it", path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a pipe or a device, and an image is read out of order; save it as a file first", path)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := Decode(ctx, f, info.Size(), options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode reads an image of size bytes, whose format it knows by its first bytes.
// Only the planes that are asked for are read.
func Decode(ctx context.Context, r io.ReaderAt, size int64, options Options) (*Image, error) {
	m, err := decodeAny(io.NewSectionReader(cancellable{ctx, r}, 0, size), options)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return m, err
}

// A cancellable fails once its context is done.
type cancellable struct {
	ctx context.Context
	r   io.ReaderAt
}

func (c cancellable) ReadAt(b []byte, offset int64) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.r.ReadAt(b, offset)
}

func decodeAny(file *io.SectionReader, options Options) (*Image, error) {
	magic := make([]byte, 4)
	if _, err := file.ReadAt(magic, 0); err == io.EOF {
		return nil, errFormat
	} else if err != nil {
		return nil, err
	}
	switch {
	case string(magic) == "\x89PNG":
		return decodePicture(file, png.DecodeConfig, png.Decode, options)
	case bytes.HasPrefix(magic, []byte{0xff, 0xd8}):
		return decodePicture(file, jpeg.DecodeConfig, jpeg.Decode, options)
	case slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(magic)):
		return decodeTIFF(file, options)
	}
	return nil, errFormat
}

func damaged(cause any) error {
	return fmt.Errorf("the image is damaged or cut short (%v); copy or export it again", cause)
}

// checkSize refuses a plane that is too large to decode, at so many bytes a pixel.
func (o Options) checkSize(width, height, bytes uint64) error {
	if width == 0 || height == 0 {
		return damaged("it has no pixels")
	}
	if limit := cmp.Or(o.limit, MaxPixels); width > limit/height {
		return fmt.Errorf("the image has %d × %d pixels, over the limit of %d million; bin it or cut it into tiles", width, height, limit/1e6)
	}
	if err := memory.Check(float64(width * height * bytes)); err != nil {
		return fmt.Errorf("the image has %d × %d pixels: %w; bin it or cut it into tiles", width, height, err)
	}
	return nil
}

func (o Options) checkChoice(channels, pages int) error {
	if o.Channel < 0 || o.Channel > channels {
		return fmt.Errorf("there is no channel %d: the image has %d, counted from 1", o.Channel, channels)
	}
	if o.Page < 0 || o.Page > pages {
		return fmt.Errorf("there is no page %d: the image has %d, counted from 1", o.Page, pages)
	}
	return nil
}

// colourWeights returns what red, green and blue each give to the plane, and notes the choice.
func (o Options) colourWeights(m *Image) [3]float32 {
	var weights [3]float32
	switch {
	case o.Channel > 0:
		weights[o.Channel-1] = 1
		m.note("channel %d of 3 (%s)", o.Channel, [3]string{"red", "green", "blue"}[o.Channel-1])
	case o.Labels:
		weights = [3]float32{1 << 16, 1 << 8, 1}
	default:
		weights = [3]float32{1. / 3, 1. / 3, 1. / 3}
		m.note("mean of red, green and blue")
	}
	return weights
}

// decodePicture reads a file through one of the standard library's decoders.
func decodePicture(file *io.SectionReader, header func(io.Reader) (image.Config, error),
	decode func(io.Reader) (image.Image, error), options Options) (*Image, error) {
	config, err := header(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return nil, damaged(err)
	}
	channels := 3
	if config.ColorModel == color.GrayModel || config.ColorModel == color.Gray16Model {
		channels = 1
	}
	// A progressive JPEG takes 5 bytes a sample, which is the most.
	if err := cmp.Or(options.checkSize(uint64(config.Width), uint64(config.Height), uint64(4+5*channels)), options.checkChoice(channels, 1)); err != nil {
		return nil, err
	}
	picture, err := decode(bufio.NewReaderSize(file, 1<<16))
	if err != nil {
		return nil, damaged(err)
	}
	return fromPicture(picture, options), nil
}

func fromPicture(picture image.Image, options Options) *Image {
	m := New(picture.Bounds().Dx(), picture.Bounds().Dy())
	switch p := picture.(type) {
	case *image.Gray:
		m.setBytes(p.Pix, p.Stride)
		return m
	case *image.Gray16:
		for i := range m.Pix {
			m.Pix[i] = float32(uint16(p.Pix[2*i])<<8 | uint16(p.Pix[2*i+1]))
		}
		return m
	case *image.Paletted:
		if options.Labels {
			m.setBytes(p.Pix, p.Stride)
			return m
		}
	}
	weights := options.colourWeights(m)
	colours := picture.(image.RGBA64Image)
	for y := range m.Height {
		for x := range m.Width {
			c := colours.RGBA64At(x, y)
			if options.Labels {
				m.Pix[y*m.Width+x] = weights[0]*float32(c.R>>8) + weights[1]*float32(c.G>>8) + weights[2]*float32(c.B>>8)
				continue
			}
			// Mid-grey shows through, so that black and white lines on a clear ground both survive.
			behind := float32(0xffff-c.A) / 2
			m.Pix[y*m.Width+x] = (weights[0]*float32(c.R) + weights[1]*float32(c.G) + weights[2]*float32(c.B) + behind) / 257
		}
	}
	return m
}

func (m *Image) setBytes(pix []byte, stride int) {
	for y := range m.Height {
		row := m.Pix[y*m.Width:][:m.Width]
		for x, v := range pix[y*stride:][:m.Width] {
			row[x] = float32(v)
		}
	}
}
