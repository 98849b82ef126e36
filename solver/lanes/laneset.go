package lanes

import "math/bits"

// maxLanes is the most that any kernel has.
const maxLanes = 512

// A laneSet has a bit for each lane.
type laneSet [maxLanes / 64]uint64

func (s *laneSet) add(lane int)      { s[uint(lane)%maxLanes/64] |= 1 << (lane & 63) }
func (s *laneSet) remove(lane int)   { s[uint(lane)%maxLanes/64] &^= 1 << (lane & 63) }
func (s *laneSet) has(lane int) bool { return s[uint(lane)%maxLanes/64]&(1<<(lane&63)) != 0 }

func (s laneSet) and(t laneSet) laneSet {
	for i := range s {
		s[i] &= t[i]
	}
	return s
}

func (s laneSet) or(t laneSet) laneSet {
	for i := range s {
		s[i] |= t[i]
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
	for i, word := range &s {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// lowest returns the lowest n lanes of the set.
func (s laneSet) lowest(n int) laneSet {
	for i, word := range &s {
		if count := bits.OnesCount64(word); count <= n {
			n -= count
			continue
		}
		for ; n > 0; n-- {
			word &= word - 1
		}
		s[i] &^= word
	}
	return s
}

// take removes the lowest lane of a set that is not empty, and returns it.
func (s *laneSet) take() int {
	i := 0
	for s[i] == 0 {
		i++
	}
	lane := 64*i + bits.TrailingZeros64(s[i])
	s[i] &= s[i] - 1
	return lane
}
