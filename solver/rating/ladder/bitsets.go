package ladder

import (
	"iter"
	"math/bits"
)

// A candidateSet has a bit for each candidate of a position, by the number that
// [conflicts] gave it. The hardest puzzles have about 250 candidates.
type candidateSet [5]uint64

const maxNumbered = 64 * len(candidateSet{})

func (s *candidateSet) has(i uint16) bool     { return s[i/64]>>(i%64)&1 != 0 }
func (s *candidateSet) add(i uint16)          { s[i/64] |= 1 << (i % 64) }
func (s *candidateSet) remove(i uint16)       { s[i/64] &^= 1 << (i % 64) }
func (s *candidateSet) any() bool             { return s[0]|s[1]|s[2]|s[3]|s[4] != 0 }
func (s *candidateSet) all() iter.Seq[uint16] { return setBits[uint16](s[:]) }

func (s *candidateSet) addAll(t *candidateSet) {
	s[0] |= t[0]
	s[1] |= t[1]
	s[2] |= t[2]
	s[3] |= t[3]
	s[4] |= t[4]
}

func (s *candidateSet) keepOnly(t *candidateSet) {
	s[0] &= t[0]
	s[1] &= t[1]
	s[2] &= t[2]
	s[3] &= t[3]
	s[4] &= t[4]
}

// A groupSet has a bit for each group.
type groupSet [(numGroups + 63) / 64]uint64

func (s *groupSet) has(g group) bool     { return s[g/64]>>(g%64)&1 != 0 }
func (s *groupSet) add(g group)          { s[g/64] |= 1 << (g % 64) }
func (s *groupSet) remove(g group)       { s[g/64] &^= 1 << (g % 64) }
func (s *groupSet) all() iter.Seq[group] { return setBits[group](s[:]) }

func (s *groupSet) addAll(t *groupSet) {
	for i, word := range t {
		s[i] |= word
	}
}

// addIfNarrow adds a group that has two members left, or three that may lie
// where a box meets a line. Patterns and static chains are made of such groups.
func (s *groupSet) addIfNarrow(g group, position *marks) {
	s[g/64] |= uint64(narrow[position[g]&allDigits]) << (g % 64)
}

// addNarrowedBy adds the narrow groups that a deleted candidate was in.
func (s *groupSet) addNarrowedBy(deleted candidate, position *marks) {
	for _, seat := range &seats[deleted] {
		s.addIfNarrow(seat.group, position)
	}
}

// narrow is 1 for the members of a narrow group, and else 0.
var narrow = func() (table [allDigits + 1]uint8) {
	for i := range 9 {
		for j := range i {
			table[bit(i)|bit(j)] = 1
		}
	}
	for i := range 3 {
		table[inARow<<(3*i)], table[byThrees<<i] = 1, 1
	}
	return table
}()

// setBits yields the indexes of the bits that are set, lowest first.
func setBits[T ~uint16](words []uint64) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(T(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
