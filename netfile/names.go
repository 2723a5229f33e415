package netfile

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"runtime"
	"strconv"
	"strings"
)

// A nameTable numbers names in the order they are first met. It holds few
// pointers, and finds a short name with one visit to memory, which makes it
// several times faster than a map on millions of names.
//
// While the names are 0, 1, 2, … in order, it stores nothing but their count.
type nameTable struct {
	count int
	// The names lie end to end in blocks, which are never copied and become the network's strings.
	blocks []string
	last   strings.Builder // the block being filled
	spans  []uint64        // by name: its place, which is block<<blockBits | offset, and length<<placeBits
	slots  []slot          // open addressing; nil while the names are their numbers
	seed   maphash.Seed
	salt   uint64
	warm   uint64 // keeps the loads in numberAll from being optimised away
}

// A slot holds a short name whole. For a long one it holds some of the hash
// and the name's place in the text.
type slot struct {
	head uint64 // bytes 0 to 7, or hash<<placeBits | place
	tail uint32 // bytes 8 to 10 and length<<24, or longName | length
	next int32  // the name's number plus one; 0 in an empty slot
}

const (
	shortName = 11
	longName  = 0xff << 24
	placeBits = 40
	blockBits = 20
)

// A key is a name made ready for looking up.
type key struct {
	hash, head uint64
	tail       uint32
}

func (t *nameTable) key(name []byte) key {
	if len(name) > shortName {
		hash := maphash.Bytes(t.seed, name)
		return key{hash, hash >> placeBits << placeBits, longName | uint32(len(name))}
	}
	var padded [12]byte
	copy(padded[:], name)
	head, tail := binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint32(padded[8:])|uint32(len(name))<<24
	hi, lo := bits.Mul64(head^t.salt, uint64(tail)^0x9e3779b97f4a7c15)
	hi, lo = bits.Mul64(hi^lo, 0xd6e8feb86659fd93)
	return key{hi ^ lo, head, tail}
}

// probe returns the name's slot, or the empty one where it belongs.
func (t *nameTable) probe(k key, name []byte) *slot {
	mask := uint64(len(t.slots) - 1)
	for i := k.hash & mask; ; i = (i + 1) & mask {
		s := &t.slots[i]
		switch {
		case s.next == 0:
			return s
		case s.tail != k.tail:
		case len(name) <= shortName:
			if s.head == k.head {
				return s
			}
		case (s.head^k.head)>>placeBits == 0 && t.from(s.head)[:len(name)] == string(name):
			return s
		}
	}
}

// from returns the text from a place to the end of its block. It ignores the bits above placeBits.
func (t *nameTable) from(place uint64) string {
	return t.blocks[place&(1<<placeBits-1)>>blockBits][place&(1<<blockBits-1):]
}

// store adds a name to the text, and returns its place.
func (t *nameTable) store(name []byte) uint64 {
	if full := t.last.Len()+len(name) >= 1<<blockBits; full || t.blocks == nil {
		if t.blocks = append(t.blocks, ""); full {
			t.last.Reset()
			t.last.Grow(1 << blockBits)
		}
	}
	block := len(t.blocks) - 1
	place := uint64(block)<<blockBits | uint64(t.last.Len())
	t.last.Write(name)
	t.blocks[block], t.spans = t.last.String(), append(grown(t.spans, 1), uint64(len(name))<<placeBits|place)
	return place
}

// ownNumber reads a name that is a number as strconv writes it.
func ownNumber(name []byte) (int, bool) {
	n, ok := parseIndex(name)
	return n, ok && (name[0] != '0' || len(name) == 1)
}

// find returns a name's number, or −1.
func (t *nameTable) find(name []byte) int32 {
	if t.slots != nil {
		return t.probe(t.key(name), name).next - 1
	}
	if n, ok := ownNumber(name); ok && n < t.count {
		return int32(n)
	}
	return -1
}

// number returns a name's number, and gives a new name the next.
func (t *nameTable) number(name []byte) int32 {
	if t.slots == nil {
		if n, ok := ownNumber(name); ok && n <= t.count {
			t.count = max(t.count, n+1)
			return int32(n)
		}
		t.spellOut()
	}
	return t.insert(t.key(name), name)
}

func (t *nameTable) insert(k key, name []byte) int32 {
	s := t.probe(k, name)
	if s.next != 0 {
		return s.next - 1
	}
	s.fill(k, t.store(name), t.count)
	if t.count++; 8*t.count > 5*len(t.slots) {
		t.rehash()
	}
	return int32(t.count - 1)
}

func (s *slot) fill(k key, place uint64, number int) {
	*s = slot{k.head, k.tail, int32(number + 1)}
	if k.tail >= longName {
		s.head |= place & (1<<placeBits - 1)
	}
}

// spellOut starts storing the names.
func (t *nameTable) spellOut() {
	t.seed = maphash.MakeSeed()
	t.salt = maphash.String(t.seed, "")
	var name []byte
	for v := range t.count {
		name = strconv.AppendInt(name[:0], int64(v), 10)
		t.store(name)
	}
	t.rehash()
}

func (t *nameTable) rehash() {
	t.dropSlots()
	t.slots = make([]slot, max(256, 2<<bits.Len(uint(t.count))))
	var name []byte
	for v, span := range t.spans {
		name = append(name[:0], t.name(int32(v))...)
		k := t.key(name)
		t.probe(k, name).fill(k, span, v)
	}
}

// dropSlots frees the slots. Millions are collected at once, so that what comes next can have their room.
func (t *nameTable) dropSlots() {
	large := len(t.slots) > 1<<21
	if t.slots = nil; large {
		runtime.GC()
	}
}

// bytesSoon returns the memory that the table needs, after any rehash that the next few names will bring.
func (t *nameTable) bytesSoon() int {
	slots := len(t.slots)
	if 8*(t.count+2*batch) > 5*slots {
		slots *= 2
	}
	return 32*slots + 32*t.count + len(t.blocks)<<blockBits
}

// batch is how many names are looked up together.
const batch = 128

// numberAll does as number for up to batch names that lie end to end in text.
// It first touches all that it will need, so that the waits for memory overlap.
func (t *nameTable) numberAll(text []byte, ends []int, numbers *[batch]int32) {
	var keys [batch]key
	from := 0
	if t.slots == nil {
		for i, end := range ends {
			numbers[i], from = t.number(text[from:end]), end
		}
		return
	}
	for i, end := range ends {
		keys[i], from = t.key(text[from:end]), end
	}
	mask, warm := uint64(len(t.slots)-1), t.warm
	for _, k := range keys[:len(ends)] {
		warm += t.slots[k.hash&mask].head
	}
	var room [batch]string
	long := room[:0] // the stored names that will be compared
	for _, k := range keys[:len(ends)] {
		for i := k.hash & mask; k.tail >= longName && t.slots[i].next != 0; i = (i + 1) & mask {
			if s := t.slots[i]; s.tail == k.tail && (s.head^k.head)>>placeBits == 0 {
				long = append(long, t.from(s.head)[:k.tail-longName])
				break
			}
		}
	}
	for _, name := range long {
		warm += uint64(name[0] + name[len(name)-1])
	}
	t.warm, from = warm, 0
	for i, end := range ends {
		numbers[i], from = t.insert(keys[i], text[from:end]), end
	}
}

// name returns the name that has number v.
func (t *nameTable) name(v int32) string {
	if t.spans == nil {
		return strconv.Itoa(int(v))
	}
	return t.from(t.spans[v])[:t.spans[v]>>placeBits]
}

// strings returns the names in order, or nil if each is its own number. It ends the table's use.
func (t *nameTable) strings() []string {
	if t.slots == nil {
		return nil
	}
	t.dropSlots()
	names := make([]string, t.count)
	for v := range names {
		names[v] = t.name(int32(v))
	}
	return names
}
