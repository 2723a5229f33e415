package imagefile

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"math"
	"math/bits"
	"slices"

	"golang.org/x/image/ccitt"
	"golang.org/x/image/tiff/lzw"
)

// Values of the photometric and sample format tags.
const (
	whiteIsZero = 0
	blackIsZero = 1
	rgb         = 2
	palette     = 3
	yCbCr       = 6

	formatSigned = 2
	formatFloat  = 3

	compressionJPEG = 7
	maxSamples      = 256
)

// A plane says how a directory's samples are stored: in blocks, which are strips or tiles.
type plane struct {
	*directory
	width, height           int
	blockWidth, blockHeight int
	samples, bits           int
	interleaved             int // the samples of a pixel that one block holds
	format, photometric     uint64
	compression, predictor  uint64
	offsets, sizes          []uint64
}

func unsupported(what string, args ...any) error {
	return fmt.Errorf("TIFF with %s is not supported; save it as a plain TIFF, for instance from Fiji", fmt.Sprintf(what, args...))
}

func newPlane(d *directory, options Options) (*plane, error) {
	width, height := d.number(tagWidth, 0), d.number(tagHeight, 0)
	if err := options.checkSize(width, height, 8); err != nil {
		return nil, err
	}
	p := &plane{
		directory: d, width: int(width), height: int(height),
		format: d.number(tagSampleFormat, 1), photometric: d.number(tagPhotometric, blackIsZero),
		compression: d.number(tagCompression, 1), predictor: d.number(tagPredictor, 1),
		offsets: d.numbers(tagStripOffsets), sizes: d.numbers(tagStripBytes),
	}
	blockWidth, blockHeight := width, min(d.number(tagRowsPerStrip, height), height)
	if tile := d.number(tagTileWidth, 0); tile > 0 {
		blockWidth, blockHeight = tile, d.number(tagTileHeight, 0)
		p.offsets, p.sizes = d.numbers(tagTileOffsets), d.numbers(tagTileBytes)
	}
	samples, depth := d.number(tagSamples, 1), d.number(tagBits, 1)
	switch {
	case d.err != nil:
		return nil, d.err
	case blockHeight == 0 || blockWidth > width+4096 || blockHeight > height+4096:
		return nil, damaged("its strips or tiles have an impossible size")
	case samples == 0 || samples > maxSamples || samples*blockWidth > 1<<24 || samples < 3 && p.colour():
		return nil, unsupported("%d samples a pixel in rows of %d", samples, blockWidth)
	case depth == 0 || depth > 32 && depth != 64, p.format == formatFloat && depth != 16 && depth != 32 && depth != 64,
		p.format > 4, slices.ContainsFunc(d.numbers(tagBits), func(b uint64) bool { return b != depth }):
		return nil, unsupported("%d-bit samples of format %d", depth, p.format)
	case p.photometric > palette && (p.photometric != yCbCr || p.compression != compressionJPEG):
		return nil, unsupported("colour space %d", p.photometric)
	case p.predictor > 3, p.predictor > 1 && (depth < 8 || depth&(depth-1) != 0):
		return nil, unsupported("predictor %d on %d-bit samples", p.predictor, depth)
	}
	p.blockWidth, p.blockHeight, p.samples, p.bits = int(blockWidth), int(blockHeight), int(samples), int(depth)
	if p.interleaved = p.samples; d.number(tagPlanar, 1) == 2 {
		p.interleaved = 1
	}
	if across, down := p.blocks(); len(p.offsets) < across*down*p.samples/p.interleaved {
		return nil, damaged("some of its strips or tiles are missing")
	}
	return p, nil
}

func (p *plane) colour() bool { return p.photometric == rgb || p.photometric == yCbCr }

func (p *plane) blocks() (across, down int) {
	return (p.width + p.blockWidth - 1) / p.blockWidth, (p.height + p.blockHeight - 1) / p.blockHeight
}

func (p *plane) rowBytes() int { return (p.blockWidth*p.interleaved*p.bits + 7) / 8 }

// add adds to pix the sum of each pixel's samples times their weights.
func (p *plane) add(pix []float32, weights []float32) error {
	across, down := p.blocks()
	row, values := make([]byte, p.rowBytes()), make([]uint64, p.blockWidth*p.interleaved)
	buffer := bufio.NewReaderSize(nil, 1<<15)
	for block := range across * down * p.samples / p.interleaved {
		own := weights[block/(across*down)*p.interleaved:][:p.interleaved]
		if slices.Max(own) == 0 {
			continue
		}
		r, err := p.open(block, buffer)
		if err != nil {
			return err
		}
		left, top := block%across*p.blockWidth, block/across%down*p.blockHeight
		for y := top; y < min(top+p.blockHeight, p.height); y++ {
			if _, err := io.ReadFull(r, row); err != nil {
				return damaged(err)
			}
			p.unpack(values, row)
			for s, weight := range own {
				if weight != 0 {
					p.addRow(pix[y*p.width:][left:min(left+p.blockWidth, p.width)], values[s:], weight)
				}
			}
		}
	}
	return nil
}

// open returns a block's bytes, decompressed.
func (p *plane) open(block int, buffer *bufio.Reader) (io.Reader, error) {
	if p.offsets[block] > uint64(p.file.Size()) {
		return nil, damaged("it points past its own end")
	}
	size := uint64(p.file.Size()) - p.offsets[block]
	if block < len(p.sizes) && p.sizes[block] > 0 {
		size = min(size, p.sizes[block])
	}
	buffer.Reset(io.NewSectionReader(p.file, int64(p.offsets[block]), int64(size)))
	switch p.compression {
	case 1:
		return buffer, nil
	case 3, 4:
		order, group := ccitt.MSB, ccitt.Group3
		if p.number(tagFillOrder, 1) == 2 {
			order = ccitt.LSB
		}
		if p.compression == 4 {
			group = ccitt.Group4
		}
		return ccitt.NewReader(buffer, order, group, p.blockWidth, p.blockHeight, &ccitt.Options{Invert: true}), nil
	case 5:
		return lzw.NewReader(buffer, lzw.MSB, 8), nil
	case compressionJPEG:
		return p.openJPEG(buffer)
	case 8, 32946:
		r, err := zlib.NewReader(buffer)
		if err != nil {
			return nil, damaged(err)
		}
		return r, nil
	case 32773:
		return &packBits{r: buffer}, nil
	}
	return nil, unsupported("compression %d", p.compression)
}

func (p *plane) openJPEG(r io.Reader) (io.Reader, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	if tables, _ := p.field(tagJPEGTables); len(tables) > 4 && len(data) > 2 {
		data = slices.Concat(tables[:len(tables)-2], data[2:]) // less the markers at the join
	}
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err == nil && (config.Width != p.blockWidth || config.Height > p.blockHeight || p.bits != 8 || p.interleaved > 3) {
		err = errors.New("a JPEG block has the wrong size")
	}
	if err != nil {
		return nil, damaged(err)
	}
	picture, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	var out []byte
	for y := range config.Height {
		for x := range config.Width {
			c := picture.(image.RGBA64Image).RGBA64At(x, y)
			out = append(out, []byte{byte(c.R >> 8), byte(c.G >> 8), byte(c.B >> 8)}[:p.interleaved]...)
		}
	}
	return bytes.NewReader(out), nil
}

// packBits expands run-length coding.
type packBits struct {
	r       *bufio.Reader
	buffer  [128]byte
	pending []byte
}

func (p *packBits) Read(out []byte) (int, error) {
	for len(p.pending) == 0 {
		code, err := p.r.ReadByte()
		if code < 128 && err == nil {
			p.pending = p.buffer[:code+1]
			_, err = io.ReadFull(p.r, p.pending)
		} else if code > 128 {
			p.pending = p.buffer[:257-int(code)]
			p.pending[0], err = p.r.ReadByte()
			for i := range p.pending {
				p.pending[i] = p.pending[0]
			}
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(out, p.pending)
	p.pending = p.pending[n:]
	return n, nil
}

// unpack splits a row into the bits of its samples, and undoes the predictor.
func (p *plane) unpack(values []uint64, row []byte) {
	switch size := p.bits / 8; {
	case p.predictor == 3: // bytes are differenced, and grouped by significance
		for i := p.interleaved; i < len(row); i++ {
			row[i] += row[i-p.interleaved]
		}
		for i := range values {
			values[i] = 0
			for b := range size {
				values[i] = values[i]<<8 | uint64(row[b*len(values)+i])
			}
		}
	case p.bits == 8:
		for i, b := range row {
			values[i] = uint64(b)
		}
	case p.bits == 16:
		swap := 0
		if p.order == binary.BigEndian {
			swap = 8
		}
		for i := range values {
			values[i] = uint64(bits.RotateLeft16(binary.LittleEndian.Uint16(row[2*i:]), swap))
		}
	case p.bits == 32 || p.bits == 64:
		for i := range values {
			values[i] = p.unsigned(row[i*size:][:size])
		}
	default:
		var held uint64
		for i, count := 0, 0; i < len(values); i++ {
			for ; count < p.bits; count += 8 {
				held, row = held<<8|uint64(row[0]), row[1:]
			}
			count -= p.bits
			values[i] = held >> count & (1<<p.bits - 1)
		}
	}
	if p.predictor == 2 {
		for i := p.interleaved; i < len(values); i++ {
			values[i] = (values[i] + values[i-p.interleaved]) & (1<<p.bits - 1)
		}
	}
}

func (p *plane) addRow(out []float32, values []uint64, weight float32) {
	for x := range out {
		var sample float32
		switch v := values[x*p.interleaved]; {
		case p.format == formatSigned:
			sample = float32(int64(v<<(64-p.bits)) >> (64 - p.bits))
		case p.format != formatFloat:
			sample = float32(v)
		case p.bits == 16:
			sample = halfFloat(uint32(v))
		case p.bits == 32:
			sample = math.Float32frombits(uint32(v))
		default:
			sample = float32(math.Float64frombits(v))
		}
		out[x] += weight * sample
	}
}

// halfFloat widens a 16-bit float. Infinities become NaN.
func halfFloat(h uint32) float32 {
	if h&0x7c00 == 0x7c00 {
		return float32(math.NaN())
	}
	return math.Float32frombits(h&0x8000<<16|h&0x7fff<<13) * 0x1p112
}
