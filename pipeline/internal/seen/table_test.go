package seen

import (
	"encoding/binary"
	"runtime"
	"testing"

	"github.com/zeebo/xxh3"
)

func numberedKey(n int) Key {
	var text [8]byte
	binary.LittleEndian.PutUint64(text[:], uint64(n))
	h := xxh3.Hash(text[:])
	return Key{uint32(h), uint32(h >> 32), 0, uint32(n)}
}

func TestTableRemembersFirstPlaces(t *testing.T) {
	const keys = 5 * chunkSize
	// The lines of one input soon pass what 32 bits can count.
	placeOf := func(n int) Place { return Place{Input: n / 7000, Line: 1 + int64(n%7000)<<21} }
	var seen Table
	for n := range keys {
		if twin, found, err := seen.Add(numberedKey(n), placeOf(n)); found || err != nil {
			t.Fatalf("the new key %d was seen at %v (%v)", n, twin, err)
		}
	}
	for n := range keys {
		if twin, found, err := seen.Add(numberedKey(n), Place{Input: 9}); !found || twin != placeOf(n) {
			t.Fatalf("key %d: got %v, %t, %v, want %v", n, twin, found, err, placeOf(n))
		}
	}
}

func TestTableComparesWholeKeys(t *testing.T) {
	var seen Table
	for _, k := range []Key{{}, {1 << 31}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}} {
		if _, found, _ := seen.Add(k, Place{}); found {
			t.Errorf("%v was taken for another key", k)
		}
	}
}

// All that was ever allocated bounds what is live, and the garbage collector
// lets the heap grow to twice that.
func TestTableTakesHalfOf64BytesAKey(t *testing.T) {
	const keys = 1<<19 + 1 // just after growing, which is the worst moment
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	var seen Table
	for n := range keys {
		if _, _, err := seen.Add(numberedKey(n), Place{Line: int64(n)}); err != nil {
			t.Fatal(err)
		}
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / keys; each > 32 {
		t.Errorf("%d bytes a key, want at most 32", each)
	}
}

// The writer alone adds keys, so this bounds a large stretch on many cores.
func BenchmarkTableOfFourMillion(b *testing.B) {
	const keys = 4_000_000
	var block [1000]Key
	for b.Loop() {
		var seen Table
		for first := 0; first < keys; first += len(block) {
			for i := range block {
				block[i] = numberedKey(first + i)
			}
			seen.Warm(block[:])
			for i, k := range &block {
				if _, _, err := seen.Add(k, Place{Line: int64(first + i)}); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	b.ReportMetric(keys*float64(b.N)/b.Elapsed().Seconds(), "keys/s")
}
