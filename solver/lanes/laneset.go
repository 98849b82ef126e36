package lanes

import "math/bits"

// A laneSet has a bit for each lane.
type laneSet [maxLanes / 64]uint64

func (s *laneSet) add(lane int)      { s[uint8(lane)/64] |= 1 << (lane & 63) }
func (s *laneSet) remove(lane int)   { s[uint8(lane)/64] &^= 1 << (lane & 63) }
func (s *laneSet) has(lane int) bool { return s[uint8(lane)/64]&(1<<(lane&63)) != 0 }

func (s laneSet) and(t laneSet) laneSet {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s laneSet) minus(t laneSet) laneSet {
	for i := range s {
		s[i] &^= t[i]
	}
	return s
}

func (s laneSet) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// each yields the lanes of the set, lowest first.
func (s laneSet) each(yield func(lane int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// lowest returns the lowest lane of a set that is not empty.
func (s *laneSet) lowest() int {
	i := 0
	for s[i] == 0 {
		i++
	}
	return 64*i + bits.TrailingZeros64(s[i])
}
