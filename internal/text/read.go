package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader decodes UTF-8, or UTF-16 that starts with a byte-order mark. Every
// line that it gives ends in LF, whether it ended in that, in CR LF or in CR.
func NewReader(r io.Reader) io.Reader { return Decode(r, transform.Nop) }

// Decode is [NewReader] for text in another encoding.
func Decode(r io.Reader, decoder transform.Transformer) io.Reader {
	// The check comes last, since text after a UTF-8 mark bypasses the decoder.
	return &lineEnds{r: transform.NewReader(r, transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator))}
}

type lineEnds struct {
	r       io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	kept := p[:0]
	for rest := p[:n]; len(rest) > 0; {
		if l.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, l.afterCR = bytes.Cut(rest, []byte{'\r'})
		if kept = append(kept, line...); l.afterCR {
			kept = append(kept, '\n')
		}
	}
	return len(kept), err
}

// ReadFile returns the text of a small file, such as a plan or a matches table.
func ReadFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return ReadAll(f, path)
}

// ReadAll is [ReadFile] for a file that is open already.
func ReadAll(r io.Reader, name string) (string, error) {
	const limit = 16 << 20
	b, err := io.ReadAll(io.LimitReader(NewReader(r), limit+1))
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return "", fmt.Errorf("%s, line %d: this is not UTF-8 text; save the file as UTF-8", name, 1+bytes.Count(b, []byte("\n")))
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, err)
	case len(b) > limit:
		return "", fmt.Errorf("%s is over %d MB, the limit for a file of settings", name, limit>>20)
	}
	return string(b), nil
}
