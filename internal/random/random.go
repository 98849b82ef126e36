// Package random draws numbers that depend on a seed and an index alone, and
// are the same on every CPU. Recorded seeds rely on its sequences staying as
// they are.
package random

import (
	"math/bits"
	"math/rand/v2"
)

// A Stream is one sequence of draws.
type Stream struct{ pcg rand.PCG }

// New returns the stream with the given index among those of seed.
func New(seed, index uint64) Stream {
	var s Stream
	// PCG streams whose states differ in few bits resemble each other.
	high := scramble(seed)
	low := scramble(index ^ high)
	s.pcg.Seed(high^scramble(low), low)
	return s
}

// scramble is one step of SplitMix64, which is one-to-one.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 { return s.pcg.Uint64() }

// Below draws a number from 0 to n-1. None is likelier than another by more
// than one part in 2⁶⁴/n.
func (s *Stream) Below(n int) int {
	high, _ := bits.Mul64(s.pcg.Uint64(), uint64(n))
	return int(high)
}

// Shuffle puts items in a uniformly random order.
func (s *Stream) Shuffle(items []uint8) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
