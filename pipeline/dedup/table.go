package dedup

import (
	"errors"
	"math"
	"sort"
)

// A key is 128 bits of a hash of a canonical form.
type key [4]uint32

// A place is where a record starts: in which input, and on which line.
type place struct {
	input int
	line  int64
}

// A table remembers where each key was first seen.
//
// It holds 26 to 28 bytes a key, and 30 while it grows, so that it stays under
// 64 when the garbage collector lets the heap double. A map would not. Entries
// are numbered from 1 as they come, are chained by number, and never move.
type table struct {
	chains    []uint32 // the first entry of each chain, else 0; one for every one or two entries
	chunks    []*[chunkSize]entry
	count     uint32
	stretches []stretch

	cursors []uint32 // for warm
}

const chunkSize = 1 << 12

type entry struct {
	key  key
	next uint32 // in the chain, else 0
	line uint32 // counted from the start of the entry's stretch
}

// A stretch is some entries from one input.
type stretch struct {
	first uint32
	start place
}

var errFull = errors.New("more than 4 billion distinct puzzles; split the input")

func (t *table) entry(n uint32) *entry { return &t.chunks[n/chunkSize][n%chunkSize] }

func (t *table) chain(k *key) *uint32 { return &t.chains[k[0]&uint32(len(t.chains)-1)] }

// find returns where k was first seen, if it was.
func (t *table) find(k key) (twin place, seen bool) {
	if t.count == 0 {
		return place{}, false
	}
	for n := *t.chain(&k); n != 0; n = t.entry(n).next {
		if t.entry(n).key == k {
			return t.place(n), true
		}
	}
	return place{}, false
}

// add records k as seen at a place, unless it was seen before. Then it returns
// where. Places must come in order.
func (t *table) add(k key, at place) (twin place, seen bool, err error) {
	if uint64(t.count) >= 2*uint64(len(t.chains)) {
		t.grow()
	}
	if twin, seen = t.find(k); seen {
		return twin, true, nil
	}
	if t.count == math.MaxUint32 {
		return place{}, false, errFull
	}
	t.count++
	if int(t.count/chunkSize) == len(t.chunks) {
		t.chunks = append(t.chunks, new([chunkSize]entry))
	}
	chain := t.chain(&k)
	*t.entry(t.count) = entry{k, *chain, t.lineInStretch(at)}
	*chain = t.count
	return place{}, false, nil
}

// warm loads the chains of some keys into the cache. It follows them side by
// side, so that their cache misses overlap as those of add cannot.
func (t *table) warm(keys []key) {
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
func (t *table) grow() {
	t.chains = make([]uint32, max(2*len(t.chains), chunkSize))
	for n := t.count; n > 0; n-- {
		e := t.entry(n)
		chain := t.chain(&e.key)
		e.next, *chain = *chain, n
	}
}

// lineInStretch returns the line of the newest entry, starting a stretch if it must.
func (t *table) lineInStretch(at place) uint32 {
	if len(t.stretches) > 0 {
		start := t.stretches[len(t.stretches)-1].start
		if at.input == start.input && at.line-start.line <= math.MaxUint32 {
			return uint32(at.line - start.line)
		}
	}
	t.stretches = append(t.stretches, stretch{t.count, at})
	return 0
}

func (t *table) place(n uint32) place {
	later := sort.Search(len(t.stretches), func(i int) bool { return t.stretches[i].first > n })
	at := t.stretches[later-1].start
	at.line += int64(t.entry(n).line)
	return at
}
