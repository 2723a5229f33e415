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

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"example.org/plexus/internal/memory"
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
	var all bytes.Buffer
	for {
		if err := memory.Check(4 * float64(all.Len())); err != nil { // the buffer doubles, and its outgrown copies keep their addresses
			return nil, fmt.Errorf("%w; save the zip as a file", err)
		}
		switch _, err := io.CopyN(&all, stream, 1<<20); {
		case all.Len() > maxInMemory:
			return nil, fmt.Errorf("a zip in a stream is limited to %d MB; save it as a file", maxInMemory>>20)
		case err == io.EOF:
			return io.NewSectionReader(bytes.NewReader(all.Bytes()), 0, int64(all.Len())), nil
		case err != nil:
			return nil, err
		}
	}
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
	case workbook: // which excelize holds several times over
		return nil, "", memory.Check(5 * float64(unpacked))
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

// decode reads text in the encoding that the user or its XML declaration names, or else in UTF-8 or UTF-16.
func decode(r *bufio.Reader, charset string) io.Reader {
	if start, _ := r.Peek(200); charset == "" && bytes.HasPrefix(start, []byte("<?xml")) {
		if declared := regexp.MustCompile(`^[^>]*encoding\s*=\s*.([^Uu][\w-]*)`).FindSubmatch(start); declared != nil {
			charset = string(declared[1])
		}
	}
	if named, err := htmlindex.Get(charset); err == nil && named != unicode.UTF8 {
		return text.Decode(r, named.NewDecoder())
	}
	return text.NewReader(r)
}
