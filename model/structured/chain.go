package structured

import (
	"math/bits"
	"slices"
)

// link works out which classes may match under a chained rule.
func (p *packing) link() {
	classes := 1 << (p.width - 1)
	p.partners, p.linked = make([][]uint16, classes), make([]uint64, classes*classes/64+1)
	link := func(a, b uint16) {
		if pair := int(a)*classes + int(b); !p.links(a, b) {
			p.linked[pair/64] |= 1 << (pair % 64)
			p.partners[a] = append(p.partners[a], b)
		}
	}
	for class := range uint16(classes) {
		link(class, class)
	}
	for pair := range p.table.pairs {
		if a, b := p.table.groups[pair[0]], p.table.groups[pair[1]]; len(a) == p.unit {
			link(p.class(a), p.class(b))
			link(p.class(b), p.class(a))
		}
	}
	for _, partners := range p.partners {
		slices.Sort(partners)
	}
}

func (p *packing) links(a, b uint16) bool {
	pair := uint(a)<<(p.width-1) + uint(b)
	return p.linked[pair/64]>>(pair%64)&1 != 0
}

// unlinked counts the fields that both chunks have and that cannot match.
func (p *packing) unlinked(a, b uint64) (count int) {
	mask := uint16(1)<<(p.width-1) - 1
	for flags := p.differing(a, b); flags != 0; flags &= flags - 1 {
		shift := (bits.TrailingZeros64(flags) + 1 - p.width) & 63
		if !p.links(uint16(a>>shift)&mask, uint16(b>>shift)&mask) {
			count++
		}
	}
	return count
}

// A chain is what an [index] needs under a chained rule, where keys that match
// need not share a bucket. It knows how every filed key begins, so a look-up can
// follow all the matching ones, group by group, as it would in a trie.
//
// Long words differ from the first in few places. A group that matches the first
// word's is called usual and left out of keys, so only those places are followed.
type chain struct {
	*packing
	words      *store
	cover      cover
	first      []uint16 // the classes of the first word, if it is long
	beginnings filter

	forks      []fork   // of the word in hand
	terms      []uint64 // of its forks
	live, next []uint64 // the hashes of the beginnings being followed
	classes    []uint16
}

// A fork is a group that matches some that are not usual.
type fork struct {
	group    int
	keys     keySet // that hold it
	from, to int    // its range of terms
	optional bool   // whether it also matches a usual one
}

func newChain(p *packing, words *store, c cover) *chain {
	ch := &chain{packing: p, words: words, cover: c, beginnings: newFilter(words.len())}
	if words.len() > 0 && len(words.word(0).symbols) > 16*p.unit {
		ch.first = p.unpack(nil, words.word(0), maxWord)
	}
	return ch
}

func (c *chain) usual(group int, class uint16) bool {
	return group < len(c.first) && (class == c.first[group] || c.links(c.first[group], class))
}

// mark sets the bit of a sketch for a group that is not usual. Along the first word
// it stands for the place alone, so that its absence tells as much as its presence.
func (c *chain) mark(s *sketch, group int, class uint16) {
	if group < len(c.first) {
		s[group/64%2] |= 1 << (group % 64)
	} else {
		s.set(term(group, class))
	}
}

// add notes the beginnings of a node's keys, given the classes that they are made of.
func (c *chain) add(node int32, classes []uint16) {
	if c.beginnings.full() {
		c.beginnings = newFilter(4 * c.beginnings.items)
		for earlier := range node {
			c.classes = c.unpack(c.classes[:0], c.words.word(earlier), maxWord)
			c.note(c.classes)
		}
	}
	c.note(classes)
}

func (c *chain) note(classes []uint16) {
	c.live = append(c.live[:0], make([]uint64, c.cover.blocks())...)
	for group, class := range classes {
		if c.usual(group, class) {
			continue
		}
		keys, t := c.cover.holding(group), term(group, class)
		for set := keys.set; set != 0; set &= set - 1 {
			k := keys.first + bits.TrailingZeros64(set)
			c.live[k] += t
			c.beginnings.add(beginning(c.live[k], k))
		}
	}
}

func beginning(hash uint64, key int) uint64 { return mix(mix(hash + uint64(key)<<40)) }

// findForks lists the forks of the word in hand, and sets the test of sketches at
// each rung. A bit counts against a node if it stands for no partner of the word,
// or if the node lacks it where the word has no usual partner.
func (x *index) findForks() {
	c := x.chain
	c.forks, c.terms = c.forks[:0], c.terms[:0]
	var may, must sketch
	for rung, group := 0, 0; rung <= x.top; rung++ {
		for ; group < x.ladder[rung]; group++ {
			class := x.unpacked[group]
			if group < len(c.first) && class == c.first[group] {
				continue
			}
			f := fork{group: group, keys: c.cover.holding(group), from: len(c.terms)}
			for _, partner := range c.partners[class] {
				if c.usual(group, partner) {
					f.optional = true
				} else {
					c.terms = append(c.terms, term(group, partner))
					c.mark(&may, group, partner)
				}
			}
			if !f.optional && group < len(c.first) {
				c.mark(&must, group, class)
			}
			if f.to = len(c.terms); f.to > f.from {
				c.forks = append(c.forks, f)
			}
		}
		x.tests[rung] = sketchTest{want: must, ignore: sketch{may[0] &^ must[0], may[1] &^ must[1]}, limit: x.limit}
	}
}

// follow extends the live beginnings of a key through a fork, and returns the work done.
func (c *chain) follow(key int, f *fork) int {
	next := c.next[:0]
	if f.optional {
		next = append(next, c.live...)
	}
	for _, hash := range c.live {
		for _, t := range c.terms[f.from:f.to] {
			if c.beginnings.has(beginning(hash+t, key)) {
				next = append(next, hash+t)
			}
		}
	}
	c.live, c.next = next, c.live
	return 8 * len(c.next) * (f.to - f.from)
}

// walk is [index.lookUp] under a chained rule.
func (x *index) walk(budget int) (work int, complete bool) {
	c := x.chain
	x.findForks()
	x.probe(0, 0, 0)
	for key := range x.cover.blocks() {
		c.live = append(c.live[:0], 0)
		for rung, forks := 1, c.forks; rung <= x.top; rung++ {
			for ; len(forks) > 0 && forks[0].group < x.ladder[rung] && len(c.live) > 0; forks = forks[1:] {
				if !forks[0].keys.has(key) {
					continue
				}
				if work += c.follow(key, &forks[0]); work > budget {
					return work, false
				}
			}
			for i := 0; i < len(c.live) && x.inUse[rung]; i++ {
				x.probe(c.live[i], rung, key)
			}
		}
	}
	return work + 100*len(x.probes), true
}
