package cdcl

import "math/bits"

// A cause says when and why a variable got its value.
type cause struct {
	// reason is a clause or a group with no other literal left, unexplained, or
	// the result of displacedBy.
	reason clause
	level  uint16 // the number of guesses so far
	at     uint16 // its place on the trail
}

// unexplained is the reason for a guess, and for what is never traced back.
const unexplained = noClause

// displacedBy returns the reason for ruling out the rest of a placement's groups.
func displacedBy(placement literal) clause { return ^clause(placement.not()) }

// displacer returns the negation of the placement that is the reason, if one is.
func (c cause) displacer() (literal, bool) {
	return literal(^c.reason), c.reason < 0 && c.reason != unexplained
}

// The word of a group in s.live has a bit for each member that is not ruled out,
// and these if one is placed. There are two, so that it never looks like a single.
const settled = 3 << 30

func (s *Searcher) level() int { return len(s.guesses) }

// assign makes an open literal true.
func (s *Searcher) assign(l literal, reason clause) {
	if l.isPlacement() {
		s.place(l, reason)
	} else {
		s.ruleOut(l, reason)
	}
}

func (s *Searcher) record(l literal, reason clause) {
	s.value[l], s.value[l.not()] = 1, -1
	s.causes[l.variable()] = cause{reason, uint16(len(s.guesses)), s.assigned}
	s.trail[s.assigned] = l
	s.assigned++
}

// place also rules out the rest of the groups, so none ever has two placed.
func (s *Searcher) place(l literal, reason clause) {
	s.record(l, reason)
	seats, words := &s.seats[l.variable()], s.store.words
	for _, group := range &seats.group {
		s.live[group] |= settled
	}
	for i, group := range &seats.group {
		members := words[s.groups[group]+header:]
		for others := s.live[group] &^ settled &^ seats.mask(i); others != 0; others &= others - 1 {
			s.ruleOut(members[bits.TrailingZeros32(others)].not(), displacedBy(l))
		}
	}
}

func (s *Searcher) ruleOut(l literal, reason clause) {
	s.record(l, reason)
	seats, n := &s.seats[l.variable()], s.narrowed
	n = s.leave(seats.group[0], seats.mask(0), n)
	n = s.leave(seats.group[1], seats.mask(1), n)
	n = s.leave(seats.group[2], seats.mask(2), n)
	s.narrowed = s.leave(seats.group[3], seats.mask(3), n)
}

// leave takes a member out of a group, and returns the new length of s.narrow.
// The group goes on that list, and stays if it is narrow, which needs no branch.
func (s *Searcher) leave(group uint16, member uint32, narrowed uint16) uint16 {
	left := s.live[group] &^ member
	s.live[group], s.narrow[narrowed] = left, group
	if left == 0 {
		s.emptied = group
	}
	return narrowed + uint16((uint64(left&(left-1))-1)>>63)
}

// propagate draws the conclusions from the trail. It returns a group or clause
// whose literals are all false, or noClause.
//
// Clauses go before groups, since they make the better reasons.
func (s *Searcher) propagate() clause {
	next, overlapsSeen := uint16(0), false
	for {
		for s.visited < s.assigned {
			lost := s.trail[s.visited].not()
			s.visited++
			if len(s.store.watches[lost]) == 0 {
				continue
			}
			if conflict := s.visitWatches(lost); conflict != noClause {
				return conflict
			}
		}
		if next == s.narrowed {
			if overlapsSeen {
				s.narrowed = 0
				return noClause
			}
			s.lockOverlaps() // a second look would cost more than it finds
			overlapsSeen = true
			continue
		}
		if s.live[s.emptied] == 0 {
			return s.groups[s.emptied] // without waiting for its turn
		}
		group := s.narrow[next]
		next++
		left, members := s.live[group], s.groups[group]
		if left == 0 {
			return members
		}
		if left&(left-1) == 0 {
			s.place(s.store.words[int(members)+header+bits.TrailingZeros32(left)], members)
		}
	}
}

// visitWatches attends to the clauses that watch a literal which is now false.
// Each watches another in its place, or else has at most one that is not false.
func (s *Searcher) visitWatches(lost literal) clause {
	value, watches := &s.value, s.store.watches[lost]
	kept := 0
nextWatch:
	for i, w := range watches {
		if value[w.blocker] > 0 {
			watches[kept] = w
			kept++
			continue
		}
		literals := s.store.literals(w.clause)
		other := literals[0] ^ literals[1] ^ lost
		w.blocker = other
		if value[other] <= 0 {
			for k, l := range literals[2:] {
				if value[l] >= 0 {
					literals[0], literals[1], literals[2+k] = other, l, lost
					s.store.watches[l] = append(s.store.watches[l], w)
					continue nextWatch
				}
			}
			if value[other] < 0 {
				s.store.watches[lost] = append(watches[:kept], watches[i:]...)
				return w.clause
			}
			s.assign(other, w.clause)
		}
		watches[kept] = w
		kept++
	}
	s.store.watches[lost] = watches[:kept]
	return noClause
}

// undo takes back all but so many guesses, and what followed from them.
func (s *Searcher) undo(level int) {
	if level == s.level() {
		return
	}
	start, live := s.guesses[level], &s.live
	for _, l := range s.trail[start:s.assigned] {
		s.value[l], s.value[l.not()] = 0, 0
		seats := &s.seats[l.variable()]
		live[seats.group[0]] = live[seats.group[0]]&^settled | seats.mask(0)
		live[seats.group[1]] = live[seats.group[1]]&^settled | seats.mask(1)
		live[seats.group[2]] = live[seats.group[2]]&^settled | seats.mask(2)
		live[seats.group[3]] = live[seats.group[3]]&^settled | seats.mask(3)
	}
	s.guesses, s.assigned, s.visited, s.narrowed = s.guesses[:level], start, start, 0
}
