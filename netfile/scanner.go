package netfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding"

	"example.org/plexus/internal/memory"
)

// A scanner is a window on a stream of text, which every parser reads through.
// The slices it returns last until it is next used. Once it has failed it seems
// to be at the end, so a parser need not check each step.
type scanner struct {
	r       io.Reader
	buf     []byte // buf[pos:] is unread
	pos     int
	line    int   // of buf[pos], from 1
	stopped error // why r gives no more
	fault   error // the parser's first complaint
}

func newScanner(r io.Reader) *scanner {
	return &scanner{r: r, buf: make([]byte, 0, 4<<10), line: 1}
}

// more reads on, and reports whether there was anything to read.
func (s *scanner) more() bool {
	if s.stopped != nil {
		return false
	}
	if s.pos > 0 {
		s.buf, s.pos = s.buf[:copy(s.buf, s.buf[s.pos:])], 0
	}
	had := len(s.buf)
	if had >= maxToken {
		s.stopped = fmt.Errorf("a line or value is longer than the limit of %d MB", maxToken>>20)
		return false
	}
	if s.stopped = memory.Check(4 * float64(had)); s.stopped != nil {
		return false
	}
	s.buf = slices.Grow(s.buf, had)
	for len(s.buf) < cap(s.buf) && s.stopped == nil {
		var n int
		n, s.stopped = s.r.Read(s.buf[len(s.buf):cap(s.buf)])
		s.buf = s.buf[:len(s.buf)+n]
	}
	return len(s.buf) > had
}

// head returns the next n bytes, or all that are left, and leaves them unread.
func (s *scanner) head(n int) []byte {
	for len(s.buf)-s.pos < n && s.more() {
	}
	return s.buf[s.pos:min(s.pos+n, len(s.buf))]
}

// find returns how far ahead the next c lies, looking from an offset on, or −1.
func (s *scanner) find(from int, c byte) int {
	for {
		if i := bytes.IndexByte(s.buf[s.pos+from:], c); i >= 0 {
			return from + i
		}
		if from = len(s.buf) - s.pos; !s.more() {
			return -1
		}
	}
}

// take reads n bytes that have been looked at.
func (s *scanner) take(n int) []byte {
	b := s.buf[s.pos : s.pos+n]
	s.pos += n
	s.line += bytes.Count(b, []byte{'\n'})
	return b
}

// nextLine returns a line without its ending, and whether it had one. The line
// is nil at the end of the text.
func (s *scanner) nextLine() (line []byte, ended bool) {
	n := s.find(0, '\n')
	if n < 0 {
		if s.pos == len(s.buf) {
			return nil, false
		}
		line, s.pos = s.buf[s.pos:], len(s.buf)
		return line, false
	}
	line = s.buf[s.pos : s.pos+n]
	s.pos += n + 1
	s.line++
	return line, true
}

// peek skips white space and returns the next byte unread, or 0 at the end.
func (s *scanner) peek() byte {
	for {
		for ; s.pos < len(s.buf); s.pos++ {
			switch c := s.buf[s.pos]; {
			case c > ' ':
				return c
			case c == '\n':
				s.line++
			case c != ' ' && c != '\t':
				s.fail("a control character (%#02x) has no place here", c)
				return 0
			}
		}
		if !s.more() {
			return 0
		}
	}
}

// word reads up to white space, a quote, or the punctuation of JSON and GML.
func (s *scanner) word() []byte {
	n := 0
	for s.pos+n < len(s.buf) || s.more() {
		if c := s.buf[s.pos+n]; c <= ' ' || c == ',' || c == '"' || c|0x20 == '{' || c|0x20 == '}' {
			break
		}
		n++
	}
	s.pos += n
	return s.buf[s.pos-n : s.pos]
}

// fail records a fault at the current line, and ends the text.
func (s *scanner) fail(format string, args ...any) { s.check(errorAt(s.line, format, args...)) }

// check records a fault, if err is one, and ends the text.
func (s *scanner) check(err error) {
	if err != nil && s.fault == nil {
		s.fault = s.result(err)
		s.pos, s.stopped = len(s.buf), io.EOF
	}
}

// result returns the error that ends a parse, given the parser's own. A stream
// that broke explains whatever the parser made of the text before the break.
func (s *scanner) result(err error) error {
	if s.fault != nil {
		return s.fault
	}
	if s.stopped == nil || s.stopped == io.EOF {
		return err
	}
	line := s.line + bytes.Count(s.buf[s.pos:], []byte{'\n'})
	switch {
	case errors.Is(s.stopped, encoding.ErrInvalidUTF8):
		return errorAt(line, "the text is not UTF-8; name its encoding, as in --encoding windows-1252")
	case errors.Is(s.stopped, io.ErrUnexpectedEOF):
		return errorAt(line, "the compressed data is cut short; download or copy the file again")
	}
	return &Error{Line: line, Err: s.stopped}
}
