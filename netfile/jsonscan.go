package netfile

import (
	"bytes"
	"encoding/json"
	"iter"
)

// A jsonScanner walks JSON without building it. Unlike jsontext, it
// accepts the NaN and Infinity that Python writes.
type jsonScanner struct {
	*scanner
	depth    int
	key, raw []byte
}

// unexpected fails, saying what should have come next.
func (s *scanner) unexpected(want string) {
	if s.peek() == 0 {
		s.fail("the file ends where %s should follow; it is cut short", want)
		return
	}
	found, _, _ := bytes.Cut(s.head(20), []byte{'\n'})
	s.fail("expected %s, not %q", want, found)
}

func (s *scanner) checkDepth(depth int) {
	if depth > maxDepth {
		s.fail("the nesting is deeper than the limit of %d", maxDepth)
	}
}

// items yields before each item of an array or object, which the loop must read.
func (j *jsonScanner) items(open byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		end := open + 2 // ] or }
		if j.peek() != open {
			j.unexpected(string(open))
			return
		}
		j.pos++
		j.depth++
		j.checkDepth(j.depth)
		for i := 0; j.peek() != end; i++ {
			if i > 0 {
				if j.peek() != ',' {
					j.unexpected("a comma or " + string(end))
					return
				}
				j.pos++
			}
			if !yield(i) {
				return
			}
		}
		j.pos++
		j.depth--
	}
}

// member reads an object's key and its colon. The key lasts until the next key.
func (j *jsonScanner) member() []byte {
	j.key = append(j.key[:0], j.text()...)
	if j.peek() == ':' {
		j.pos++
	} else {
		j.unexpected("a colon")
	}
	return j.key
}

// quoted reads a string as it is written, and reports whether it has escapes.
func (j *jsonScanner) quoted() (literal []byte, escaped bool) {
	if j.peek() != '"' {
		j.unexpected("a quoted name")
		return []byte(`""`), false
	}
	for n := 1; j.pos+n < len(j.buf) || j.more(); n++ {
		switch c := j.buf[j.pos+n]; {
		case c == '"':
			j.pos += n + 1
			return j.buf[j.pos-n-1 : j.pos], escaped
		case c < ' ':
			j.fail("a string lacks its closing quote, or holds a control character")
			return []byte(`""`), false
		case c == '\\' && len(j.head(n+2)) == n+2:
			escaped = true
			n++
		}
	}
	j.fail("the file ends inside a string; it is cut short")
	return []byte(`""`), false
}

// text reads a string.
func (j *jsonScanner) text() []byte {
	literal, escaped := j.quoted()
	if !escaped {
		return literal[1 : len(literal)-1]
	}
	var s string
	if json.Unmarshal(literal, &s) != nil {
		j.fail("the string %.40s has a bad escape", literal)
	}
	return []byte(s)
}

// literal reads a number or a constant. Python's NaN and Infinity are allowed.
func (j *jsonScanner) literal() []byte {
	if c := j.peek(); c == 0 || c == ',' || c == ']' || c == '}' {
		j.unexpected("a value")
	}
	word := j.word()
	switch string(word) {
	case "true", "false", "null", "NaN", "Infinity", "-Infinity":
	default:
		for _, c := range word {
			if c-'0' > 9 && c != '.' && c != '-' && c != '+' && c|0x20 != 'e' {
				j.fail("%.40q is not a JSON value; text needs double quotes", word)
				break
			}
		}
	}
	return word
}

// value reads a string's text, or any other value as JSON without spaces.
func (j *jsonScanner) value() []byte {
	switch j.peek() {
	case '"':
		return j.text()
	case '[', '{':
		j.raw = j.raw[:0]
		j.walk(true)
		return j.raw
	}
	return j.literal()
}

// walk reads any value, and with keep adds it to j.raw.
func (j *jsonScanner) walk(keep bool) {
	add := func(b ...byte) {
		if !keep {
			return
		}
		if j.raw = append(j.raw, b...); len(j.raw) > maxToken {
			j.fail("a value is longer than the limit of %d MB", maxToken>>20)
		}
	}
	switch open := j.peek(); open {
	case '"':
		literal, _ := j.quoted()
		add(literal...)
	case '[', '{':
		add(open)
		for i := range j.items(open) {
			if i > 0 {
				add(',')
			}
			if open == '{' {
				if key := j.member(); keep {
					add(append(appendJSONString(nil, string(key)), ':')...)
				}
			}
			j.walk(keep)
		}
		add(open + 2)
	default:
		add(j.literal()...)
	}
}
