package netfile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.org/plexus/internal/text"
)

// content is what a file holds, once out of its gzip or zip: text, or a workbook.
type content struct {
	extension string
	text      *bufio.Reader
	workbook  io.Reader
}

// A meter counts the bytes read through it, and ends the reading when the
// context is done or when they are too many for what was read from the source.
type meter struct {
	ctx    context.Context
	r      io.Reader
	n      int64
	source *meter
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	if m.source != nil {
		if err := checkRatio(m.n, m.source.n); err != nil {
			return 0, err
		}
	}
	n, err := m.r.Read(p)
	m.n += int64(n)
	return n, err
}

func checkRatio(unpacked, packed int64) error {
	if unpacked > max(freeUnpacked, maxRatio*packed) {
		return fmt.Errorf("the file unpacks to over %d times its size, which is the limit; if it is sound, unpack it first", maxRatio)
	}
	return nil
}

// unpack opens up to two layers of gzip and zip.
func unpack(ctx context.Context, r io.Reader, name string) (*content, error) {
	source := &meter{ctx: ctx, r: r}
	var inner io.Reader = source
	for layer := 0; ; layer++ {
		buffered := bufio.NewReaderSize(inner, 32<<10)
		magic, _ := buffered.Peek(512)
		gzipped, zipped := bytes.HasPrefix(magic, []byte("\x1f\x8b")), bytes.HasPrefix(magic, []byte("PK\x03\x04"))
		var err error
		switch {
		case !gzipped && !zipped:
			ending, _ := extension(name)
			return &content{extension: ending, text: buffered}, checkMagic(magic)
		case layer == 2:
			return nil, errors.New("the file is packed more than twice over; unpack it first")
		case gzipped:
			if inner, err = gzip.NewReader(buffered); err != nil {
				return nil, fmt.Errorf("the gzip is damaged or cut short (%w); download or copy the file again", err)
			}
		default:
			whole, err := wholeZip(r, buffered, layer)
			if err != nil {
				return nil, err
			}
			if layer == 0 {
				source.n = whole.Size()
			}
			if inner, name, err = openZip(whole, source.n); err != nil || inner == nil {
				return &content{workbook: whole}, err
			}
		}
		inner = &meter{ctx: ctx, r: inner, source: source}
	}
}

// wholeZip gives a zip the random access that it needs: in place if it is a file, or else in memory.
func wholeZip(source, stream io.Reader, layer int) (*io.SectionReader, error) {
	if f, ok := source.(*os.File); ok && layer == 0 {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			return io.NewSectionReader(f, 0, info.Size()), nil
		}
	}
	all, err := io.ReadAll(io.LimitReader(stream, maxInMemory+1))
	if len(all) > maxInMemory {
		err = fmt.Errorf("a zip in a stream is limited to %d MB; save it as a file", maxInMemory>>20)
	}
	return io.NewSectionReader(bytes.NewReader(all), 0, int64(len(all))), err
}

// openZip opens the only file in a zip. It returns nil if the zip is a workbook.
func openZip(whole *io.SectionReader, packed int64) (member io.Reader, name string, err error) {
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil {
		return nil, "", errors.New("the zip or workbook is damaged or cut short; download or copy the file again")
	}
	var files []*zip.File
	var unpacked int64
	workbook := false
	for _, f := range archive.File {
		if f.FileInfo().IsDir() || strings.HasPrefix(f.Name, "__MACOSX/") || strings.HasPrefix(path.Base(f.Name), ".") {
			continue
		}
		if f.Name == "META-INF/manifest.xml" {
			return nil, "", errors.New("this is an OpenDocument file; save it as .xlsx or .csv")
		}
		if f.Name == "word/document.xml" {
			return nil, "", errors.New("this is a Word document; save its table as .xlsx or .csv")
		}
		files, workbook = append(files, f), workbook || f.Name == "xl/workbook.xml"
		unpacked += int64(min(f.UncompressedSize64, 1<<40)) // archive/zip holds each file to its declared size
	}
	switch err := checkRatio(unpacked, packed); {
	case err != nil:
		return nil, "", err
	case workbook && unpacked > maxInMemory:
		return nil, "", fmt.Errorf("the workbook unpacks to more than the limit of %d MB; save the sheet as CSV", maxInMemory>>20)
	case workbook:
		return nil, "", nil
	case len(files) == 0:
		return nil, "", errors.New("the zip holds no file")
	case len(files) > 1:
		return nil, "", fmt.Errorf("the zip holds %d files, such as %.80q and %.80q; unpack it and name the one you want", len(files), files[0].Name, files[1].Name)
	case files[0].Flags&1 != 0:
		return nil, "", errors.New("the zip has a password; unpack it first")
	}
	member, err = files[0].Open()
	return member, files[0].Name, err
}

// scanner decodes the text: as the user or its XML declaration names, or else as UTF-8 or UTF-16.
func (c *content) scanner(charset string) (*scanner, error) {
	if start, _ := c.text.Peek(200); charset == "" && bytes.HasPrefix(start, []byte("<?xml")) {
		if declared := regexp.MustCompile(`^[^>]*encoding\s*=\s*.([^Uu][\w-]*)`).FindSubmatch(start); declared != nil {
			charset = string(declared[1])
		}
	}
	var decoder transform.Transformer = encoding.UTF8Validator
	if named, err := htmlindex.Get(charset); err == nil && named != unicode.UTF8 {
		decoder = named.NewDecoder()
	}
	s := newScanner(text.Decode(c.text, decoder))
	if bytes.IndexByte(s.head(4<<10), 0) >= 0 {
		return nil, errorAt(1, "this is not text; if it is UTF-16 with no byte-order mark, give --encoding utf-16le")
	}
	return s, nil
}
