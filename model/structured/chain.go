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

// A chain is what an [index] needs under a chained rule, where blocks that match
// need not share a bucket. It knows how every filed block begins, so a look-up can
// follow all the matching ones, group by group, as it would in a trie.
//
// Groups may differ and still match, so a sketch sets its bits instead of flipping
// them, and fails if over limit of them stand for no partner of the word in hand.
type chain struct {
	*packing
	blocks     int
	beginnings map[uint64]struct{}
	// first holds the classes of the first word, if it is long. What matches them
	// is left out of sketches, which would otherwise fill up.
	first      []uint16
	live, next []uint64 // the hashes of the beginnings being followed
}

func newChain(p *packing, words *store, blocks int) *chain {
	c := &chain{packing: p, blocks: blocks, beginnings: map[uint64]struct{}{}}
	if words.len() > 0 && len(words.word(0).symbols) > 16*p.unit {
		c.first = p.unpack(nil, words.word(0), maxWord)
	}
	return c
}

func (c *chain) bytes() int { return 24 * len(c.beginnings) }

func (c *chain) usual(position int, class uint16) bool {
	return position < len(c.first) && c.links(c.first[position], class)
}

// add notes the beginnings of a word's blocks.
func (c *chain) add(classes []uint16) {
	for block := range min(c.blocks, len(classes)) {
		var hash uint64
		for group := block; group < len(classes); group += c.blocks {
			hash = extend(hash, classes[group])
			c.beginnings[hash+uint64(block)] = struct{}{}
		}
	}
}

// follow extends the live beginnings by each partner of a class, and returns the work done.
func (c *chain) follow(block int, class uint16) int {
	next := c.next[:0]
	for _, hash := range c.live {
		for _, partner := range c.partners[class] {
			longer := extend(hash, partner)
			if _, filed := c.beginnings[longer+uint64(block)]; filed {
				next = append(next, longer)
			}
		}
	}
	c.live, c.next = next, c.live
	return 30 * len(c.next) * len(c.partners[class])
}

// walk is [index.lookUp] under a chained rule.
func (x *index) walk(budget int) (work int, complete bool) {
	c := x.chain
	x.probe(0, 0, 0)
	for block := range x.blocks {
		c.live = append(c.live[:0], 0)
		for rung, group := 1, block; rung <= x.top; rung++ {
			for ; group < x.ladder[rung] && len(c.live) > 0; group += x.blocks {
				if work += c.follow(block, x.unpacked[group]); work > budget {
					return work, false
				}
			}
			for i := 0; i < len(c.live) && x.inUse[rung]; i++ {
				x.probe(c.live[i], rung, block)
			}
		}
	}
	test := sketchTest{limit: x.limit}
	for rung, group := 0, 0; rung <= x.top; rung++ {
		for ; group < x.ladder[rung]; group++ {
			for _, partner := range x.partners[x.unpacked[group]] {
				if !c.usual(group, partner) {
					test.ignore.set(group, partner)
				}
			}
		}
		x.tests[rung] = test
	}
	return work + 100*len(x.probes), true
}
