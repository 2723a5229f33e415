package imagefile

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.org/plexus/internal/testenv"
)

type (
	tags     map[uint16]any // int, []int, string or fraction
	fraction [2]int
)

// makeTIFF writes a little-endian file of 3 × 2 pixels, with a page for each strip.
func makeTIFF(extra tags, strips ...[]byte) []byte {
	le := binary.LittleEndian
	file, link := []byte("II*\x00\x00\x00\x00\x00"), 4
	for _, strip := range strips {
		all := tags{tagWidth: 3, tagHeight: 2, tagBits: 8, tagStripOffsets: len(file), tagStripBytes: len(strip)}
		maps.Copy(all, extra)
		file = append(file, strip...)
		entries := le.AppendUint16(nil, uint16(len(all)))
		for _, tag := range slices.Sorted(maps.Keys(all)) {
			var numbers []int
			var data []byte
			kind, size := uint16(4), 4
			switch v := all[tag].(type) {
			case int:
				numbers = []int{v}
			case []int:
				numbers = v
			case fraction:
				numbers, kind, size = v[:], 5, 8
			case string:
				data, kind, size = []byte(v+"\x00"), 2, 1
			}
			for _, n := range numbers {
				data = le.AppendUint32(data, uint32(n))
			}
			entries = le.AppendUint32(le.AppendUint16(le.AppendUint16(entries, tag), kind), uint32(len(data)/size))
			if len(data) > 4 {
				file, data = append(file, data...), le.AppendUint32(nil, uint32(len(file)))
			}
			entries = append(entries, append(data, 0, 0, 0)[:4]...)
		}
		le.PutUint32(file[link:], uint32(len(file)))
		file = append(append(file, entries...), 0, 0, 0, 0)
		link = len(file) - 4
	}
	return file
}

func decode(file []byte, options Options) (*Image, error) {
	return Decode(context.Background(), bytes.NewReader(file), int64(len(file)), options)
}

func deflated(data []byte) []byte {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	w.Write(data)
	w.Close()
	return b.Bytes()
}

func little(values any) []byte {
	b, _ := binary.Append(nil, binary.LittleEndian, values)
	return b
}

func flat(values ...byte) (strips [][]byte) {
	for _, v := range values {
		strips = append(strips, bytes.Repeat([]byte{v}, 6))
	}
	return strips
}

type sampleCase struct {
	name string
	file []byte
	want []float32
}

func sampleCases() []sampleCase {
	plain, count := []byte{1, 2, 3, 4, 5, 6}, []float32{1, 2, 3, 4, 5, 6}
	return []sampleCase{
		{"8 bits", makeTIFF(nil, plain), count},
		{"1 bit", makeTIFF(tags{tagBits: 1}, []byte{0b1010_0000, 0b0110_0000}), []float32{1, 0, 1, 0, 1, 1}},
		{"12 bits", makeTIFF(tags{tagBits: 12}, []byte{0, 0x10, 2, 0, 0x30, 0, 0x40, 5, 0xff, 0xf0}), []float32{1, 2, 3, 4, 5, 4095}},
		{"signed", makeTIFF(tags{tagBits: 32, tagSampleFormat: 2}, little([]int32{-70000, -1, 0, 1, 2, 70000})), []float32{-70000, -1, 0, 1, 2, 70000}},
		{"half", makeTIFF(tags{tagBits: 16, tagSampleFormat: 3}, little([]uint16{0, 0x3c00, 0xc000, 0x3800, 0x7bff, 1})), []float32{0, 1, -2, 0.5, 65504, 0x1p-24}},
		{"double", makeTIFF(tags{tagBits: 64, tagSampleFormat: 3}, little([]float64{1, 2, 3, 4, 5, 6})), count},
		{"white is zero", makeTIFF(tags{tagPhotometric: 0}, plain), []float32{254, 253, 252, 251, 250, 249}},
		{"deflate", makeTIFF(tags{tagCompression: 8, tagPredictor: 2}, deflated([]byte{1, 1, 1, 4, 1, 255})), []float32{1, 2, 3, 4, 5, 4}},
		{"packbits", makeTIFF(tags{tagCompression: 32773}, []byte{0xfd, 7, 0x80, 1, 8, 9}), []float32{7, 7, 7, 7, 8, 9}},
		{"tiles", makeTIFF(tags{tagTileWidth: 2, tagTileHeight: 2, tagTileOffsets: []int{8, 12}}, []byte{1, 2, 4, 5, 3, 0, 6, 0}), count},
		{"palette", makeTIFF(tags{tagBits: 1, tagPhotometric: 3, tagColorMap: []int{771, 0, 771, 0, 771, 0}}, []byte{0x80, 0}), []float32{0, 3, 3, 3, 3, 3}},
		{"ImageJ's tint", makeTIFF(tags{tagPhotometric: 3, tagDescription: "ImageJ=1.54"}, plain), count},
	}
}

func TestSamples(t *testing.T) {
	for _, c := range sampleCases() {
		if m, err := decode(c.file, Options{}); err != nil || !slices.Equal(m.Pix, c.want) {
			t.Errorf("%s: got %v, %v; want %v", c.name, m, err, c.want)
		}
	}
}

const (
	hyperstack = "ImageJ=1.54\nimages=8\nchannels=2\nslices=2\nframes=2"
	omeStack   = `<OME><Image><Pixels DimensionOrder="XYZCT" SizeC="2" SizeZ="2" SizeT="2" PhysicalSizeX="80" PhysicalSizeXUnit="nm"/></Image></OME>`
)

func TestStacks(t *testing.T) {
	eight := flat(0, 1, 2, 3, 4, 5, 6, 7)
	floats := func(v float64) []byte { return little(slices.Repeat([]float32{float32(v)}, 6)) }
	for _, c := range []struct {
		file    []byte
		options Options
		value   float32
		notes   string
	}{
		{makeTIFF(nil, eight...), Options{}, 0, "page 1 of 8"},
		{makeTIFF(nil, flat(1, 9, 2)...), Options{Project: true}, 9, "maximum of pages 1 to 3 of 3"},
		{makeTIFF(tags{tagBits: 32, tagSampleFormat: formatFloat}, floats(math.NaN()), floats(-3), floats(math.NaN())), Options{Project: true}, -3, "maximum of pages 1 to 3 of 3"},
		{makeTIFF(tags{tagDescription: hyperstack}, eight...), Options{Channel: 2, Page: 3}, 5, "channel 2 of 2; page 3 of 4"},
		{makeTIFF(tags{tagDescription: hyperstack}, eight...), Options{Project: true}, 2, "channel 1 of 2; maximum of pages 1 to 2 of 4"},
		{makeTIFF(tags{tagDescription: omeStack}, eight...), Options{Channel: 2, Page: 3}, 6, "channel 2 of 2; page 3 of 4"},
		{makeTIFF(tags{tagDescription: hyperstack, tagStripBytes: 6}, slices.Concat(eight...)), Options{Page: 4}, 6, "channel 1 of 2; page 4 of 4"},
		{makeTIFF(tags{tagSamples: 3, tagPhotometric: 2}, bytes.Repeat([]byte{3, 6, 12}, 6)), Options{}, 7, "mean of red, green and blue"},
		{makeTIFF(tags{tagSamples: 3, tagPhotometric: 2}, bytes.Repeat([]byte{3, 6, 12}, 6)), Options{Channel: 2}, 6, "channel 2 of 3 (green)"},
	} {
		m, err := decode(c.file, c.options)
		if err != nil || m.Pix[5] != c.value || strings.Join(m.Notes, "; ") != c.notes {
			t.Errorf("%+v: got %v, %v; want %v and %q", c.options, m, err, c.value, c.notes)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	file := makeTIFF(nil, flat(1)...)
	if _, err := Decode(ctx, bytes.NewReader(file), int64(len(file)), Options{}); err != context.Canceled {
		t.Errorf("got %v", err)
	}
}

func TestCalibration(t *testing.T) {
	for _, c := range []struct {
		tags          tags
		width, height float64
		unit          string
	}{
		{tags{tagXResolution: fraction{72, 1}}, 1, 1, "px"},
		{tags{tagXResolution: fraction{118, 1}, tagResolutionUnit: 3}, 1, 1, "px"},
		{tags{tagXResolution: fraction{20000, 1}, tagResolutionUnit: 3}, 0.5, 0.5, "µm"},
		{tags{tagXResolution: fraction{4, 1}, tagYResolution: fraction{2, 1}, tagDescription: "ImageJ=1\nunit=micron"}, 0.25, 0.5, "µm"},
		{tags{tagXResolution: fraction{4, 1}, tagDescription: "ImageJ=1\nunit=\\u00B5m"}, 0.25, 0.25, "µm"},
		{tags{tagXResolution: fraction{0, 1}, tagDescription: "ImageJ=1\nunit=nm"}, 1, 1, "px"},
		{tags{tagDescription: omeStack}, 80, 80, "nm"},
		{tags{tagFEI: "[Scan]\r\nPixelWidth=2e-9\r\n"}, 2, 2, "nm"},
		{tags{tagZeiss: "AP_IMAGE_PIXEL_SIZE\r\nImage Pixel Size = 1.5 \xb5m\r\n"}, 1.5, 1.5, "µm"},
	} {
		m, err := decode(makeTIFF(c.tags, flat(0)...), Options{})
		if err != nil || math.Abs(m.PixelWidth-c.width)+math.Abs(m.PixelHeight-c.height) > 1e-9 || m.Unit != c.unit {
			t.Errorf("%v: got %+v, %v", c.tags, m, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	looped := makeTIFF(nil, flat(0)...)
	copy(looped[len(looped)-4:], looped[4:8])
	for want, c := range map[string]struct {
		file    []byte
		options Options
	}{
		"not a PNG":         {file: []byte("GIF89a")},
		"over the limit":    {file: makeTIFF(tags{tagWidth: 1 << 30, tagHeight: 1 << 30}, flat(0)...)},
		"cut short":         {file: makeTIFF(nil, []byte{1, 2})},
		"pages overlap":     {file: looped},
		"compression 50000": {file: makeTIFF(tags{tagCompression: 50000}, flat(0)...)},
		"no page 2":         {makeTIFF(nil, flat(0)...), Options{Page: 2}},
		"no channel 2":      {makeTIFF(nil, flat(0)...), Options{Channel: 2}},
	} {
		if _, err := decode(c.file, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// TestEncodings compares the raw samples of files from many programs with what tifffile and libtiff read.
func TestEncodings(t *testing.T) {
	folder := testenv.Shared(t, "data/images/encodings")
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		t.Run(row[0], func(t *testing.T) {
			path := filepath.Join(folder, row[0])
			if _, err := Read(t.Context(), path, Options{}); err != nil {
				t.Fatal(err)
			}
			samples := rawSamples(t, path)
			var sum float64
			for _, v := range samples {
				sum += float64(v)
			}
			for i, got := range []float64{float64(slices.Min(samples)), float64(slices.Max(samples)), sum / float64(len(samples))} {
				if want, _ := strconv.ParseFloat(row[5+i], 64); math.Abs(got-want) > 1e-5*math.Abs(want) {
					t.Errorf("%s is %v, want %v", []string{"minimum", "maximum", "mean"}[i], got, want)
				}
			}
		})
	}
	sem, err := Read(t.Context(), filepath.Join(folder, "fei_sem_databar.tif"), Options{})
	if err != nil || sem.Height != 1024 || sem.Unit != "nm" || math.Abs(sem.PixelWidth-1.07917) > 1e-6 {
		t.Errorf("the SEM image kept its data bar or lost its scale: %v", err)
	}
}

func rawSamples(t *testing.T, path string) (samples []float32) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	list, _ := directories(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	p, _ := newPlane(list[0], Options{})
	for s := range p.samples {
		pix, weights := make([]float32, p.width*p.height), make([]float32, p.samples)
		weights[s] = 1
		if err := p.add(pix, weights); err != nil {
			t.Fatal(err)
		}
		samples = append(samples, pix...)
	}
	return samples
}

func FuzzTIFF(f *testing.F) {
	for _, c := range sampleCases() {
		f.Add(c.file, uint8(0))
	}
	for _, description := range []string{hyperstack, omeStack} {
		f.Add(makeTIFF(tags{tagDescription: description}, flat(0, 1, 2, 3, 4, 5, 6, 7)...), uint8(0x16))
	}
	for _, compression := range []int{4, 5, 7} {
		f.Add(makeTIFF(tags{tagCompression: compression, tagPredictor: 3, tagSamples: 3, tagPlanar: 1, tagFEI: "ResolutionY=1"}, flat(128)...), uint8(0))
	}
	f.Add([]byte("MM\x00+\x00\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00\x10\x00\x00\x00\x00\x00\x00\x00\x01\x01\x00\x00\x03"+strings.Repeat("\x00", 24)), uint8(0))
	f.Fuzz(func(t *testing.T, file []byte, choice uint8) {
		m, err := decode(file, Options{Channel: int(choice & 3), Page: int(choice >> 2 & 3), Project: choice&16 != 0, Labels: choice&32 != 0, limit: 1 << 14})
		if err == nil && (len(m.Pix) != m.Width*m.Height || len(m.Pix) == 0 || !(m.PixelWidth > 0 && m.PixelHeight > 0)) {
			t.Errorf("an impossible image: %d × %d, %d pixels of %v", m.Width, m.Height, len(m.Pix), m.PixelWidth)
		}
	})
}
