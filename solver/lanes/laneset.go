package lanes

import (
	"iter"
	"math/bits"
)

// maxLanes is the most that any kernel has.
const maxLanes = 512

// A laneSet has a bit for each lane. It is passed by pointer and combined a word
// at a time, since a copy of one that was just written stalls the CPU.
type laneSet [maxLanes / 64]uint64

func (s *laneSet) add(lane int)      { s[uint(lane)%maxLanes/64] |= 1 << (lane & 63) }
func (s *laneSet) remove(lane int)   { s[uint(lane)%maxLanes/64] &^= 1 << (lane & 63) }
func (s *laneSet) has(lane int) bool { return s[uint(lane)%maxLanes/64]&(1<<(lane&63)) != 0 }

func (s *laneSet) len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s *laneSet) empty() bool { return s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6]|s[7] == 0 }

// each yields the lanes of the set, lowest first.
func (s *laneSet) each() iter.Seq[int] { return s.and(s) }

// and yields the lanes that are in both sets, lowest first. It reads each word
// when it gets there, so the loop may remove the lane that it is given. The
// compiler can see that a lane is below maxLanes.
func (s *laneSet) and(t *laneSet) iter.Seq[int] {
	return func(yield func(lane int) bool) {
		for i := range s {
			for word := s[i] & t[i]; word != 0; word &= word - 1 {
				if !yield((64*i + bits.TrailingZeros64(word)) & (maxLanes - 1)) {
					return
				}
			}
		}
	}
}

// move takes the lowest n lanes out of the set, and makes them the lanes of to.
func (s *laneSet) move(n int, to *laneSet) {
	for i, word := range s {
		left := uint64(0)
		if count := bits.OnesCount64(word); count <= n {
			n -= count
		} else {
			for left = word; n > 0; n-- {
				left &= left - 1
			}
		}
		s[i], to[i] = left, word&^left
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
