package netfile

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isPadding reports whether a character shows nothing. Pasting from a web page
// leaves zero-width spaces, and joining files leaves byte-order marks.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\u200e' || r == '\u200f' || r == '\u2060' || r == '\ufeff'
}

// trim removes padding from both ends, and is quick where there is none.
func trim(b []byte) []byte {
	if n := len(b); n > 0 && b[0]-'!' < 0x5f && b[n-1]-'!' < 0x5f {
		return b
	}
	if b = bytes.TrimSpace(b); len(b) > 0 && b[0]|b[len(b)-1] >= utf8.RuneSelf {
		return bytes.TrimFunc(b, isPadding)
	}
	return b
}

// parseIndex reads up to nine decimal digits.
func parseIndex(b []byte) (n int, ok bool) {
	for _, c := range b {
		if c-'0' > 9 {
			return 0, false
		}
		n = 10*n + int(c-'0')
	}
	return n, len(b) > 0 && len(b) <= 9
}

// parseNumber reads a finite decimal number, with a point or a decimal comma.
func parseNumber(b []byte) (float64, bool) {
	if n, ok := parseIndex(b); ok {
		return float64(n), true
	}
	var room [32]byte
	plain := room[:0]
	if rest, ok := bytes.CutPrefix(b, []byte("−")); ok {
		plain, b = append(plain, '-'), rest
	}
	for _, c := range b {
		switch {
		case c == ',':
			c = '.'
		case c > '9' && c|0x20 != 'e':
			return 0, false
		}
		plain = append(plain, c)
	}
	if len(plain) == 0 {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(plain), 64)
	return x, err == nil
}

// wholeNumber rewrites an id such as 7.0, 7.000e+00 or 7e+00 as 7.
func wholeNumber(id []byte) []byte {
	if !bytes.ContainsAny(id, ".,+") {
		return id
	}
	if n, ok := parseNumber(id); ok && id[0] != '+' && n == math.Trunc(n) && math.Abs(n) < 1e15 {
		return strconv.AppendInt(nil, int64(n), 10)
	}
	return id
}

// isMissing reports whether a cell stands for no value, in a column of numbers.
func isMissing(cell []byte) bool {
	if len(cell) > 9 {
		return false
	}
	switch strings.ToLower(string(cell)) {
	case "", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none", "#div/0!", "#value!", "#num!", "#ref!":
		return true
	}
	return false
}

func isNumber(cell []byte) bool {
	_, ok := parseNumber(cell)
	return ok
}

func isText(cell []byte) bool {
	return !isMissing(cell) && !isNumber(cell) && !isInfinite(cell)
}

func isInfinite(cell []byte) bool {
	return len(cell) > 2 && cell[len(cell)-1]|0x20 == 'f' && bytes.EqualFold(bytes.TrimLeft(cell, "+-"), []byte("inf"))
}

func isDecimal(cell []byte) bool { return isNumber(cell) && bytes.ContainsAny(cell, ".,") }

func isFraction(cell []byte) bool {
	x, _ := parseNumber(cell)
	return x != math.Trunc(x)
}

// numeric reports whether a column holds numbers, bar gaps and a few slips.
func numeric(rows []row, column int) bool {
	numbers, texts := 0, 0
	for i := range rows {
		if cell := rows[i].cell(column); isNumber(cell) {
			numbers++
		} else if isText(cell) {
			texts++
		}
	}
	return numbers > 10*texts
}
