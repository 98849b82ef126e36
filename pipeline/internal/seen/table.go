// Package seen remembers where each of very many puzzles first stood.
package seen

import (
	"errors"
	"math"
	"sort"

	"github.com/zeebo/xxh3"
)

// A Key is 128 bits of a hash of a canonical form.
type Key [4]uint32

// KeyOf returns the key that is a hash.
func KeyOf(hash xxh3.Uint128) Key {
	return Key{uint32(hash.Lo), uint32(hash.Lo >> 32), uint32(hash.Hi), uint32(hash.Hi >> 32)}
}

// A Place is where a record starts: in which input, and on which line.
type Place struct {
	Input int
	Line  int64
}

// A Table remembers where each key was first seen.
//
// It holds 26 to 28 bytes a key, and 30 while it grows, so that it stays under
// 64 when the garbage collector lets the heap double. A map would not. Entries
// are numbered from 1 as they come, are chained by number, and never move.
type Table struct {
	chains    []uint32 // the first entry of each chain, else 0; one for every one or two entries
	chunks    []*[chunkSize]entry
	count     uint32
	stretches []stretch

	cursors []uint32 // for Warm
}

const chunkSize = 1 << 12

type entry struct {
	key  Key
	next uint32 // in the chain, else 0
	line uint32 // counted from the start of the entry's stretch
}

// A stretch is some entries from one input.
type stretch struct {
	first uint32
	start Place
}

var errFull = errors.New("more than 4 billion distinct puzzles; split the input")

func (t *Table) entry(n uint32) *entry { return &t.chunks[n/chunkSize][n%chunkSize] }

func (t *Table) chain(k *Key) *uint32 { return &t.chains[k[0]&uint32(len(t.chains)-1)] }

// Find returns where k was first seen, if it was.
func (t *Table) Find(k Key) (twin Place, seen bool) {
	if t.count == 0 {
		return Place{}, false
	}
	for n := *t.chain(&k); n != 0; n = t.entry(n).next {
		if t.entry(n).key == k {
			return t.place(n), true
		}
	}
	return Place{}, false
}

// Add records k as seen at a place, unless it was seen before. Then it returns
// where. Places must come in order.
func (t *Table) Add(k Key, at Place) (twin Place, seen bool, err error) {
	if uint64(t.count) >= 2*uint64(len(t.chains)) {
		t.grow()
	}
	if twin, seen = t.Find(k); seen {
		return twin, true, nil
	}
	if t.count == math.MaxUint32 {
		return Place{}, false, errFull
	}
	t.count++
	if int(t.count/chunkSize) == len(t.chunks) {
		t.chunks = append(t.chunks, new([chunkSize]entry))
	}
	chain := t.chain(&k)
	*t.entry(t.count) = entry{k, *chain, t.lineInStretch(at)}
	*chain = t.count
	return Place{}, false, nil
}

// Warm loads the chains of some keys into the cache. It follows them side by
// side, so that their cache misses overlap as those of Add cannot.
func (t *Table) Warm(keys []Key) {
	if t.count == 0 {
		return
	}
	t.cursors = t.cursors[:0]
	for i := range keys {
		t.cursors = append(t.cursors, *t.chain(&keys[i]))
	}
	for range 4 { // few chains are longer
		for i, n := range t.cursors {
			t.cursors[i] = t.entry(n).next // entry 0 is blank, and leads to itself
		}
	}
}

// grow doubles the number of chains.
func (t *Table) grow() {
	t.chains = make([]uint32, max(2*len(t.chains), chunkSize))
	for n := t.count; n > 0; n-- {
		e := t.entry(n)
		chain := t.chain(&e.key)
		e.next, *chain = *chain, n
	}
}

// lineInStretch returns the line of the newest entry, starting a stretch if it must.
func (t *Table) lineInStretch(at Place) uint32 {
	if len(t.stretches) > 0 {
		start := t.stretches[len(t.stretches)-1].start
		if at.Input == start.Input && at.Line-start.Line <= math.MaxUint32 {
			return uint32(at.Line - start.Line)
		}
	}
	t.stretches = append(t.stretches, stretch{t.count, at})
	return 0
}

func (t *Table) place(n uint32) Place {
	later := sort.Search(len(t.stretches), func(i int) bool { return t.stretches[i].first > n })
	at := t.stretches[later-1].start
	at.Line += int64(t.entry(n).line)
	return at
}
