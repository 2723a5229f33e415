package netfile

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var datePattern = sync.OnceValue(func() *regexp.Regexp {
	const month = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`
	return regexp.MustCompile(`^(?i:\d\d?[-/.] ?` + month + `(-\d\d(\d\d)?)?|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4})$|^(Mar|Sep|Oct|Dec)-\d\d$`)
})

// noteSpreadsheetNames points out names like 2-Sep, which were SEPT2 before a spreadsheet
// opened the file, and its marks for no value, each of which would make a false hub.
func (b *builder) noteSpreadsheetNames() {
	var dates []string
	for _, name := range b.names {
		switch n := len(name); {
		case name == "-" || n > 1 && name[0] == '#' && (isMissing([]byte(name)) || name == "#NAME?"):
			b.note("%q looks like a missing value, but was read as a node; remove its rows if it is not one", name)
		case n < 5 || n > 11 || len(dates) == 5 || name[0] > '9' && name[3] != '-' || !strings.ContainsAny(name[1:5], "-/."):
		case datePattern().MatchString(name):
			dates = append(dates, name)
		}
	}
	if dates != nil {
		b.note("names such as %s look like genes that a spreadsheet turned into dates; they are kept as they are", list(dates))
	}
}

// noteLookalikes points out two names that differ only in letter case or in how
// an accent is encoded. Networks too large to have been typed are not searched.
func (b *builder) noteLookalikes() {
	if len(b.names) > 50_000 || b.properties.ours() {
		return
	}
	var folded nameTable
	for v, name := range b.names {
		if first := int(folded.number([]byte(strings.ToLower(norm.NFC.String(name))))); first != v {
			b.note("%+.80q and %+.80q differ only in case or spelling of accents; they are kept as two nodes", b.names[first], name)
			return
		}
	}
}

// listSeparator returns the character at which the names seem to be lists of other
// names, and an example. Many names hold such a character and are no list: sp|P04637|P53_HUMAN,
// 1,2-diol, Apis mellifera. What marks a list is that its items are nodes in their own
// right, or turn up at another place in another list. The order of the names does not matter.
func listSeparator(names []string) (separator, example string) {
	const loose = -1
	var present [256]bool
	for _, name := range names {
		for i := range len(name) {
			present[name[i]] = true
		}
	}
	for _, separator := range slices.DeleteFunc([]string{";", "|", ",", "/", " "}, func(s string) bool { return !present[s[0]] }) {
		places := map[string]int{} // of each item in its lists
		starts := map[string]bool{}
		shortest, longest, lists := maxName, 0, 0
		for _, name := range names {
			if !strings.Contains(name, separator) || separator == " " && hasWord(name) {
				continue
			}
			items := splitList(name, separator)
			for i, item := range items {
				if earlier, seen := places[item]; seen && earlier != i {
					i = loose
				}
				places[item] = i
			}
			if len(items) > 0 {
				starts[items[0]] = true
			}
			if len(items) > longest {
				example = name
			}
			shortest, longest, lists = min(shortest, len(items)), max(longest, len(items)), lists+1
		}
		commonInNames := separator == "/" || separator == " " // CDK4/CCND1 and TP53 mRNA, beside their parts
		if longest < 2 || commonInNames && longest < 4 || lists == len(names) && shortest == longest {
			continue
		}
		for _, name := range names {
			if _, listed := places[name]; listed {
				places[name] = loose
			}
		}
		signs := 0
		for _, place := range places {
			if place == loose {
				signs++
			}
		}
		if 4*len(starts) <= lists && 5*signs < len(places) {
			continue // they start alike and keep their order, as lineages and databases' ids do
		}
		rareInNames := separator == ";" || separator == "|"
		if signs > 2 && 2*signs > len(places) || rareInNames && (signs > 1 || shortest < longest) || separator == ";" && longest > 2 {
			return separator, example
		}
	}
	return "", ""
}

// hasWord reports whether a name has five small letters in a row, as phrases do and symbols seldom do.
func hasWord(name string) bool {
	run := 0
	for _, c := range name {
		if run++; !unicode.IsLower(c) {
			run = 0
		} else if run == 5 {
			return true
		}
	}
	return false
}

// splitList returns the items of a list, which may be written as Python prints one.
func splitList(cell, separator string) (items []string) {
	marks := ""
	if strings.HasPrefix(cell, "['") {
		marks = "[]'"
	}
	for item := range strings.SplitSeq(cell, separator) {
		if item = strings.Trim(strings.TrimFunc(item, isPadding), marks); item != "" {
			items = append(items, item)
		}
	}
	return items
}
