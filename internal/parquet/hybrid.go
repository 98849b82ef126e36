package parquet

import (
	"encoding/binary"
	"math"
	"slices"
)

var errShortPage = damaged("a page has fewer values than it claims")

// A hybrid decodes small numbers from runs, each of which repeats one number or
// packs the bits of several. A run may claim billions, so it is never expanded whole.
type hybrid struct {
	data  []byte
	width int // of a number, in bits

	left   int // in this run
	packed bool
	value  uint32 // that is repeated
	bits   []byte // that are packed, from bit on, and all that follows them
	bit    uint64
}

func (h *hybrid) nextRun() error {
	header, n := binary.Uvarint(h.data)
	if n <= 0 || header > math.MaxUint32 {
		return errShortPage
	}
	data, count, width := h.data[n:], header>>1, uint64(h.width)
	size := (width + 7) / 8
	if h.packed = header&1 != 0 && width > 0; h.packed {
		// Some writers leave out the padding of the last eight.
		size = min(count*width, uint64(len(data)))
		count, h.bits, h.bit = size*8/width, data, 0
	} else if header&1 != 0 {
		count *= 8
	}
	if size > uint64(len(data)) {
		return errShortPage
	}
	var word [4]byte
	copy(word[:], data[:size])
	h.data, h.left, h.value = data[size:], int(min(count, math.MaxInt32)), binary.LittleEndian.Uint32(word[:])
	return nil
}

// appendRuns appends the next n numbers, and returns the highest of them too.
func appendRuns[T uint8 | uint32](dst []T, h *hybrid, n int) (_ []T, highest uint32, err error) {
	start := len(dst)
	dst = slices.Grow(dst, n)[:start+n]
	for out := dst[start:]; len(out) > 0; {
		for h.left == 0 {
			if err := h.nextRun(); err != nil {
				return dst, 0, err
			}
		}
		run := out[:min(len(out), h.left)]
		if out, h.left = out[len(run):], h.left-len(run); h.packed {
			highest = max(highest, unpackBits(run, h))
			continue
		}
		highest, run[0] = max(highest, h.value), T(h.value)
		for filled := 1; filled < len(run); filled *= 2 {
			copy(run[filled:], run[:filled])
		}
	}
	return dst, highest, nil
}

func unpackBits[T uint8 | uint32](run []T, h *hybrid) (highest uint32) {
	width, mask := uint(h.width)&63, uint32(1<<h.width-1)
	for perWord := 56 / h.width; len(run) > 0; {
		var word uint64
		if rest := h.bits[h.bit/8:]; len(rest) >= 8 {
			word = binary.LittleEndian.Uint64(rest)
		} else {
			var last [8]byte
			copy(last[:], rest)
			word = binary.LittleEndian.Uint64(last[:])
		}
		word >>= h.bit % 8
		n := min(perWord, len(run))
		for i := range run[:n] {
			value := uint32(word) & mask
			run[i], highest, word = T(value), max(highest, value), word>>width
		}
		run, h.bit = run[n:], h.bit+uint64(n)*uint64(width)
	}
	return highest
}

func appendLevels(dst []byte, h *hybrid, n int, limit uint8) ([]byte, error) {
	dst, highest, err := appendRuns(dst, h, n)
	if err == nil && highest > uint32(limit) {
		err = damaged("a level is out of range")
	}
	return dst, err
}
