package netfile

import "bytes"

// A row is a line of a table that is not blank. Its cells have no padding or quotes.
type row struct {
	line    int
	cells   [][]byte
	comment bool // the cells are what follows the # or %
	lone    bool // it is "#a #a", which is how an edge list holds a node without edges
	framed  bool // it starts with a space or a quote, as the headers of pandas and R do
	unended bool // it is the file's last, and has no line ending
}

// cell returns cell i, which is empty if the row is shorter.
func (r *row) cell(i int) []byte {
	if uint(i) < uint(len(r.cells)) {
		return r.cells[i]
	}
	return nil
}

// width counts the cells up to the last that is not empty.
func (r *row) width() int {
	n := len(r.cells)
	for n > 0 && len(r.cells[n-1]) == 0 {
		n--
	}
	return n
}

// filled counts the cells that are not empty.
func (r *row) filled() (n int) {
	for _, c := range r.cells {
		n += min(len(c), 1)
	}
	return n
}

// text returns the cells as one line, for a message.
func (r *row) text() []byte { return bytes.TrimSpace(bytes.Join(r.cells, []byte{' '})) }

// clone returns a row that outlasts the next read, and its size in bytes.
func (r *row) clone() (row, int) {
	kept, all := *r, bytes.Join(r.cells, nil)
	size := len(all) + 24*len(r.cells)
	kept.cells = make([][]byte, len(r.cells))
	for i, c := range r.cells {
		kept.cells[i], all = all[:len(c):len(c)], all[len(c):]
	}
	return kept, size
}

// blanks is the separator that stands for any run of spaces and tabs.
const blanks = ' '

// A splitter cuts text into rows.
type splitter struct {
	*scanner
	separator byte
	unquoted  []byte // the row's cells, if it had quotes
	ends      []int
}

// next reads a row, which lasts until the next call.
func (s *splitter) next(r *row) bool {
	for {
		r.line = s.line
		line, ended := s.nextLine()
		if line == nil {
			return false
		}
		line = bytes.TrimPrefix(line, []byte("\ufeff")) // where files were joined
		r.framed = len(line) > 0 && (line[0] == ' ' || line[0] == '"')
		for len(line) > 0 && line[0] <= ' ' && (line[0] != s.separator || s.separator == blanks) {
			line = line[1:]
		}
		r.cells, r.unended = r.cells[:0], !ended
		if r.comment = len(line) > 0 && (line[0] == '#' || line[0] == '%'); r.comment {
			line = bytes.TrimLeft(line, "#% ")
		}
		switch {
		case s.separator == blanks:
			r.splitAtBlanks(line)
			if r.lone = r.comment && len(r.cells) == 2 && startsWith(r.cells[1], "#") && bytes.Equal(r.cells[0], r.cells[1][1:]); r.lone {
				r.comment, r.cells[1] = false, r.cells[0]
			}
		case bytes.IndexByte(line, '"') >= 0:
			s.splitQuoted(r, line)
		default:
			r.split(line, s.separator)
		}
		if len(r.cells) > maxColumns {
			s.check(errorAt(r.line, "the row has more than the limit of %d columns", maxColumns))
		}
		if s.fault != nil {
			return false
		}
		if r.width() > 0 {
			return true
		}
	}
}

func (r *row) split(line []byte, separator byte) {
	for len(r.cells) <= maxColumns {
		i := bytes.IndexByte(line, separator)
		if i < 0 {
			r.cells = append(r.cells, trim(line))
			return
		}
		r.cells, line = append(r.cells, trim(line[:i])), line[i+1:]
	}
}

func (r *row) splitAtBlanks(line []byte) {
	for i := 0; i < len(line) && len(r.cells) <= maxColumns; i++ {
		if line[i] <= ' ' {
			continue
		}
		if line[i] == '"' {
			if n := bytes.IndexByte(line[i+1:], '"'); n >= 0 && (i+n+2 == len(line) || line[i+n+2] <= ' ') {
				r.cells = append(r.cells, trim(line[i+1:i+1+n]))
				i += n + 2
				continue
			}
		}
		from := i
		for i < len(line) && line[i] > ' ' {
			i++
		}
		if cell := trim(line[from:i]); len(cell) > 0 {
			r.cells = append(r.cells, cell)
		}
	}
}

// splitQuoted follows RFC 4180, under which a cell may span lines. A cell that
// goes on after its closing quote, as some of PSI-MITAB's do, is taken as it stands.
func (s *splitter) splitQuoted(r *row, line []byte) {
	s.unquoted, s.ends = s.unquoted[:0], s.ends[:0]
	for more := true; more && len(s.ends) <= maxColumns; {
		var cell []byte
		if opened, ok := bytes.CutPrefix(bytes.TrimLeft(line, " "), []byte{'"'}); ok {
			from, at := len(s.unquoted), s.line
			rest := s.unquote(r, opened)
			var after []byte
			if cell, after, more = bytes.Cut(rest, []byte{s.separator}); len(trim(cell)) == 0 {
				s.ends, line = append(s.ends, len(s.unquoted)), after
				continue
			}
			if s.line != at {
				s.check(errorAt(r.line, "a quote is opened and never closed"))
				return
			}
			s.unquoted = s.unquoted[:from]
		}
		cell, line, more = bytes.Cut(line, []byte{s.separator})
		s.unquoted = append(s.unquoted, cell...)
		s.ends = append(s.ends, len(s.unquoted))
	}
	from := 0
	for _, end := range s.ends {
		r.cells, from = append(r.cells, trim(s.unquoted[from:end])), end
	}
}

// unquote copies a cell up to its closing quote, and returns what follows that.
func (s *splitter) unquote(r *row, line []byte) []byte {
	for {
		before, after, closed := bytes.Cut(line, []byte{'"'})
		s.unquoted = append(s.unquoted, before...)
		switch {
		case closed && bytes.HasPrefix(after, []byte{'"'}):
			s.unquoted, line = append(s.unquoted, '"'), after[1:]
		case closed || r.comment:
			return after
		default:
			var ended bool
			line, ended = s.nextLine()
			if line == nil || len(s.unquoted) > maxToken {
				s.check(errorAt(r.line, "a quote is opened and never closed"))
				return nil
			}
			if !ended {
				s.line++ // so that the caller sees that the cell spans lines
			}
			s.unquoted, r.unended = append(s.unquoted, '\n'), !ended
		}
	}
}
