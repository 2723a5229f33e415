package structured

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.org/plexus/model"
)

// An alphabet lists the symbols. A word is held as their places in it, a byte each.
type alphabet []rune

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

func newAlphabet(s string) (alphabet, error) {
	var a alphabet
	for _, r := range s {
		switch {
		case isSeparator(r):
			continue
		case r == '=' || r == '#' || r == utf8.RuneError || !unicode.IsPrint(r):
			return nil, model.Invalid("alphabet", "%q cannot be a symbol; use letters or digits", r)
		case slices.Contains(a, r):
			return nil, model.Invalid("alphabet", "%q is there twice; list each symbol once", r)
		case len(a) == 256:
			return nil, model.Invalid("alphabet", "it has too many symbols; the limit is 256")
		}
		a = append(a, r)
	}
	if len(a) == 0 {
		return nil, model.Invalid("alphabet", "it is empty; give its symbols, such as ACGT")
	}
	return a, nil
}

// parse reads a word. Letter case counts only where the alphabet has both cases.
func (a alphabet) parse(s string) ([]byte, error) {
	word := make([]byte, 0, len(s))
	for _, r := range s {
		i := slices.Index(a, r)
		if i < 0 {
			i = slices.IndexFunc(a, func(symbol rune) bool { return unicode.ToLower(symbol) == unicode.ToLower(r) })
		}
		if i < 0 {
			return nil, fmt.Errorf("%.40q holds %q, which is not in the alphabet %s; change the word or the alphabet", s, r, string(a))
		}
		word = append(word, byte(i))
	}
	return word, nil
}

// spell appends a word's text to b.
func (a alphabet) spell(b, word []byte) []byte {
	for _, symbol := range word {
		b = utf8.AppendRune(b, a[symbol])
	}
	return b
}

// A setup holds the parameters in the form that a run uses.
type setup struct {
	Params
	alphabet alphabet
	initial  [][]byte
	rule     *rule
}

// compile checks the parameters against each other.
func compile(p Params) (*setup, error) {
	s := &setup{Params: p}
	var err error
	if s.alphabet, err = newAlphabet(p.Alphabet); err != nil {
		return nil, err
	}
	if len(s.alphabet) == 1 && p.Mutate > 0 {
		return nil, model.Invalid("alphabet", "a mutation needs another symbol to change to; add one, or set mutate to 0")
	}
	if s.initial, err = s.alphabet.parseInitial(p.Initial); err != nil {
		return nil, &model.ParameterError{Name: "initial", Err: err}
	}
	if p.Nodes != model.Auto && p.Nodes < len(s.initial) {
		return nil, model.Invalid("nodes", "%d is fewer than the %d initial words", p.Nodes, len(s.initial))
	}
	s.rule, err = newRule(p, s.alphabet)
	return s, err
}

func (a alphabet) parseInitial(texts []string) ([][]byte, error) {
	var words [][]byte
	seen := map[string]bool{}
	for text := range strings.FieldsFuncSeq(strings.Join(texts, " "), isSeparator) {
		word, err := a.parse(text)
		switch {
		case err != nil:
			return nil, err
		case len(word) > maxWord:
			return nil, fmt.Errorf("a word of %d symbols is too long; the limit is %d", len(word), maxWord)
		case seen[string(word)]:
			return nil, fmt.Errorf("%.40q is there twice; the initial words must all differ", text)
		}
		seen[string(word)] = true
		words = append(words, word)
	}
	if words == nil {
		return nil, fmt.Errorf("there is no word to start from; give one over the alphabet %s", string(a))
	}
	return words, nil
}

func (s *setup) onlyMutates() bool { return s.Insert == 0 && s.Delete == 0 && s.Duplicate == 0 }

// fixedLength reports whether all words will have the same length.
func (s *setup) fixedLength() bool {
	return s.onlyMutates() && !slices.ContainsFunc(s.initial, func(w []byte) bool { return len(w) != len(s.initial[0]) })
}

// capacity returns the number of words that have the length of an initial word,
// if edits keep lengths, and otherwise +Inf.
func (s *setup) capacity() float64 {
	if !s.onlyMutates() {
		return math.Inf(1)
	}
	var lengths []int
	total := 0.0
	for _, word := range s.initial {
		if !slices.Contains(lengths, len(word)) {
			lengths = append(lengths, len(word))
			total += math.Pow(float64(len(s.alphabet)), float64(len(word)))
		}
	}
	return total
}
