package cdcl

import "math/bits"

// An overlap is two or more candidates of a digit that a line shares with a box.
// Once either group has no other member left, the other has none either. Players
// call that locked candidates.
type overlap struct {
	group  [2]uint16
	others [2]uint32 // the bits of the group's word that are not in the overlap
	reason [2]clause // the members that they stand for
}

// The places of the groups in a variable's seats, after that of its cell.
const (
	rowSeat    = 1
	columnSeat = 2
	boxSeat    = 3
)

// findOverlaps lists the overlaps, once the groups have their members.
func (s *Searcher) findOverlaps() {
	s.overlaps = s.overlaps[:0]
	for v := range s.candidates {
		s.addOverlap(v, rowSeat)
		s.addOverlap(v, columnSeat)
	}
}

// addOverlap adds that of a variable's line and box, if the variable is its first.
func (s *Searcher) addOverlap(variable, lineSeat int) {
	line, box := s.seats[variable].group[lineSeat], s.seats[variable].group[boxSeat]
	var inLine, inBox uint32
	for _, member := range s.store.literals(s.groups[line]) {
		seats := &s.seats[member.variable()]
		if seats.group[boxSeat] != box {
			continue
		}
		if member.variable() < variable {
			return
		}
		inLine, inBox = inLine|seats.mask(lineSeat), inBox|seats.mask(boxSeat)
	}
	if inLine&(inLine-1) == 0 {
		return
	}
	o := overlap{group: [2]uint16{line, box}, others: [2]uint32{^inLine, ^inBox}}
	for side, group := range o.group {
		others := s.live[group] & o.others[side]
		o.reason[side] = s.store.reserve(bits.OnesCount32(others))
		members, reason := s.store.literals(s.groups[group]), s.store.literals(o.reason[side])
		for i := range reason {
			reason[i] = members[bits.TrailingZeros32(others)]
			others &= others - 1
		}
	}
	s.overlaps = append(s.overlaps, o)
}

// lockOverlaps rules out what the overlaps forbid.
func (s *Searcher) lockOverlaps() {
	for i := range s.overlaps {
		o := &s.overlaps[i]
		line, box := s.live[o.group[0]]&o.others[0], s.live[o.group[1]]&o.others[1]
		if (int64(line)-1)^(int64(box)-1) >= 0 {
			continue // both are zero or neither is, found with one branch
		}
		if (line|box)&settled != 0 {
			continue // the other group has just lost its last member
		}
		side := 0 // the one that still has others
		if line == 0 {
			side = 1
		}
		members := s.store.literals(s.groups[o.group[side]])
		for others := line | box; others != 0; others &= others - 1 {
			s.ruleOut(members[bits.TrailingZeros32(others)].not(), o.reason[1-side])
		}
	}
}
