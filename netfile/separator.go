package netfile

import (
	"bytes"
	"slices"
)

// chooseSeparator returns the candidate that splits most lines of the sample. If
// blanks are allowed, they win where the best candidate splits too few.
func chooseSeparator(sample []byte, candidates string, orBlanks bool) byte {
	var lines, places [256]int // by separator: the lines it splits, and the sum of its first places
	seen, spaced, spacedSinceTab := 0, 0, 0
	for line := range bytes.SplitSeq(sample, []byte{'\n'}) {
		if line = bytes.Trim(line, " "); len(line) == 0 || line[0] == '#' || line[0] == '%' {
			continue
		}
		if seen++; seen > sampleRows {
			break
		}
		line = maskNonSeparators(line)
		for _, c := range []byte(candidates) {
			if i := bytes.IndexByte(line, c); i >= 0 && (c != '\t' || !orBlanks || bytes.IndexByte(trim(line), c) >= 0) {
				lines[c]++
				places[c] += i
			}
		}
		if line = trim(line); bytes.ContainsAny(line, " \t") {
			spaced++
			if lines['\t'] > 0 && bytes.IndexByte(line, '\t') < 0 {
				spacedSinceTab++
			}
		}
	}
	best := candidates[0]
	for _, c := range []byte(candidates[1:]) {
		if lines[c] > lines[best] || lines[c] == lines[best] && best != '\t' && places[c] < places[best] {
			best = c
		}
	}
	mixed := best == '\t' && spacedSinceTab > 0 && !hasSpacedCells(sample)
	if lines[best] == 0 && (orBlanks || spaced > 0) || orBlanks && (2*lines[best] < spaced || best == '|' && lines[best] <= spaced || mixed || withinNames(sample, best)) {
		return blanks
	}
	return best
}

// withinNames reports whether a separator is rather part of the names, as in "0,0 0,1". It
// is if blanks cut each line into words of which one with the separator is both a first and a second.
func withinNames(sample []byte, separator byte) (found bool) {
	columns, seen := map[string]int{}, 0 // a bit for each
	for line := range bytes.Lines(sample) {
		words := bytes.Fields(line)
		if len(words) == 0 || words[0][0] == '#' || words[0][0] == '%' {
			continue
		}
		if seen++; seen > sampleRows || !bytes.HasSuffix(line, []byte{'\n'}) && len(sample) == sniffed {
			break
		}
		if len(words) < 2 {
			return false
		}
		for i, word := range words[:2] {
			if word[0] == separator || word[len(word)-1] == separator {
				return false
			}
			if bytes.IndexByte(word, separator) > 0 {
				columns[string(word)] |= 1 << i
				found = found || columns[string(word)] == 3
			}
		}
	}
	return found
}

// maskNonSeparators blots out what cannot hold a separator: quoted text, the
// attributes that networkx puts in braces, and a decimal comma after two names.
func maskNonSeparators(line []byte) []byte {
	if names, _, ok := bytes.Cut(line, []byte(" {")); ok && line[len(line)-1] == '}' {
		line = names
	}
	if i := bytes.LastIndexByte(line, ' '); i > 0 && bytes.Count(line, []byte{' '}) > 1 && !bytes.ContainsAny(line[:i], ",;\t") {
		if _, ok := parseNumber(line[i+1:]); ok {
			line = line[:i]
		}
	}
	if bytes.Count(line, []byte{'"'}) < 2 {
		return line
	}
	line, quoted := slices.Clone(line), false
	for i, c := range line {
		if c == '"' && (quoted || i == 0 || bytes.IndexByte([]byte(" \t,;|\""), line[i-1]) >= 0) {
			quoted = !quoted
		} else if quoted {
			line[i] = '_'
		}
	}
	return line
}

// hasSpacedCells reports whether any line with a tab has a cell with a space in it.
func hasSpacedCells(sample []byte) bool {
	for line := range bytes.SplitSeq(sample, []byte{'\n'}) {
		if bytes.IndexByte(line, '\t') < 0 || line[0] == '#' || line[0] == '%' {
			continue
		}
		for cell := range bytes.SplitSeq(line, []byte{'\t'}) {
			if bytes.IndexByte(trim(cell), ' ') >= 0 {
				return true
			}
		}
	}
	return false
}
