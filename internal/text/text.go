// Package text handles what users type and read: decoding, suggestions for
// misspelt names, numbers, and cells that a spreadsheet must keep as text.
package text

import (
	"math"
	"strconv"
	"strings"
)

// Exact writes x with the fewest digits that read back as x, and whole numbers in full.
func Exact(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// Short writes x for people: whole numbers in full, others to five significant digits.
func Short(x float64) string {
	if math.Abs(x) >= 1e4 {
		return Exact(math.Round(x))
	}
	return strconv.FormatFloat(x+0, 'g', 5, 64)
}

// Cell guards text that a spreadsheet would run as a formula, by putting an
// apostrophe first. Text that already looks guarded gets another, so that
// [Uncell] restores every string.
func Cell(s string) string {
	if formula(strings.TrimLeft(s, "'")) {
		return "'" + s
	}
	return s
}

// Uncell undoes [Cell].
func Uncell(s string) string {
	if strings.HasPrefix(s, "'") && formula(strings.TrimLeft(s, "'")) {
		return s[1:]
	}
	return s
}

func formula(s string) bool {
	s = strings.TrimLeft(s, " ")
	if s == "" || !strings.ContainsRune("=+-@\t\r", rune(s[0])) {
		return false
	}
	x, err := strconv.ParseFloat(s, 64)
	return err != nil || math.IsInf(x, 0) // a signed number is safe
}

// Quote writes s as one word of a POSIX shell command.
func Quote(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Command writes words as a POSIX shell command.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = Quote(w)
	}
	return strings.Join(quoted, " ")
}
