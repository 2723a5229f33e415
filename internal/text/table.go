package text

import (
	"bufio"
	"encoding/csv"
	"io"
	"strings"
)

// A Table reads the rows under a header.
type Table struct {
	*csv.Reader
	Header []string
	above  int // the lines before those that the reader counts
}

// Line returns the line of the file on which the last row read starts.
func (t *Table) Line() int {
	line, _ := t.FieldPos(0)
	return line + t.above
}

// FindTable skips to the first line that isHeader accepts when it is split at
// commas, semicolons or tabs. It returns nil if the first 64 kB hold none.
func FindTable(r io.Reader, isHeader func(cells []string) bool) *Table {
	const reach = 1 << 16
	lines := bufio.NewReaderSize(NewReader(r), reach)
	for number, read := 1, 0; read < reach; number++ {
		line, err := lines.ReadSlice('\n')
		for _, separator := range ",;\t" {
			first := csv.NewReader(strings.NewReader(string(line)))
			first.Comma, first.LazyQuotes = separator, true
			if header, _ := first.Read(); len(header) > 1 && isHeader(header) {
				t := &Table{csv.NewReader(lines), header, number}
				t.Comma, t.LazyQuotes, t.FieldsPerRecord, t.ReuseRecord = separator, true, -1, true
				return t
			}
		}
		if read += len(line); err != nil {
			break
		}
	}
	return nil
}
