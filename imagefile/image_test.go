package imagefile

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func pngOf(picture image.Image) []byte {
	var b bytes.Buffer
	png.Encode(&b, picture)
	return b.Bytes()
}

func TestPictures(t *testing.T) {
	two := image.Rect(0, 0, 2, 1)
	colours := pngOf(&image.NRGBA{Pix: []byte{3, 6, 12, 255, 0, 0, 0, 0}, Stride: 8, Rect: two})
	indexed := pngOf(&image.Paletted{Pix: []byte{1, 0}, Stride: 2, Rect: two, Palette: color.Palette{color.White, color.Black}})
	var photo bytes.Buffer
	jpeg.Encode(&photo, &image.Gray{Pix: []byte{128, 128}, Stride: 2, Rect: two}, nil)
	for i, c := range []struct {
		file    []byte
		options Options
		want    []float32
	}{
		{pngOf(&image.Gray16{Pix: []byte{1, 1, 255, 255}, Stride: 4, Rect: two}), Options{}, []float32{257, 65535}},
		{colours, Options{}, []float32{7, 127.5}},
		{colours, Options{Channel: 3}, []float32{12, 127.5}},
		{colours, Options{Labels: true}, []float32{0x03060c, 0}},
		{indexed, Options{}, []float32{0, 255}},
		{indexed, Options{Labels: true}, []float32{1, 0}},
		{photo.Bytes(), Options{}, []float32{128, 128}},
	} {
		if m, err := decode(c.file, c.options); err != nil || !slices.Equal(m.Pix, c.want) {
			t.Errorf("case %d: got %v, %v; want %v", i, m, err, c.want)
		}
	}
	if _, err := decode(colours[:len(colours)-20], Options{}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a truncated PNG gave %v", err)
	}
	if _, err := decode(colours, Options{limit: 1}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a PNG over the limit gave %v", err)
	}
}

func TestCropAndMask(t *testing.T) {
	m := &Image{Width: 3, Height: 2, Pix: []float32{1, 2, 3, 4, 5, 6}}
	if m.Mask(New(2, 3)) == nil || m.Mask(New(3, 2)) == nil {
		t.Error("a mask of the wrong size, or an empty one, was taken")
	}
	if _, err := m.Crop(image.Rect(1, 0, 4, 2)); err == nil {
		t.Error("a crop past the edge was taken")
	}
	m.Mask(&Image{Width: 3, Height: 2, Pix: []float32{1, 1, 1, 1, 0, 1}})
	part, err := m.Crop(image.Rect(1, 0, 3, 2))
	if err != nil || fmt.Sprint(part.Pix) != "[2 3 NaN 6]" || !bytes.Equal(part.Gray().Pix, []byte{0, 64, 128, 255}) {
		t.Errorf("got %v, %v", part, err)
	}
}

func ExampleDecode() {
	var file bytes.Buffer
	png.Encode(&file, image.NewRGBA(image.Rect(0, 0, 640, 480)))
	m, _ := Decode(context.Background(), bytes.NewReader(file.Bytes()), int64(file.Len()), Options{Channel: 2})
	fmt.Println(m.Width, m.Height, m.Unit, m.Notes)
	// Output: 640 480 px [channel 2 of 3 (green)]
}
