package cdcl

import (
	"math/bits"
	"slices"
)

// An order decides what to guess, and when to start again.
type order struct {
	// activity says for each variable how much it had to do with recent
	// conflicts. Older ones count for less because the step grows.
	activity []uint64
	step     uint64
	open     []literal // the placements that prune has not dropped

	restarts  int
	conflicts int // since the last restart
}

const (
	firstStep = 1 << 16
	lastStep  = 1 << 36 // which keeps an activity under 48 bits
	// memory is the number of conflicts over which the step grows by a factor of e.
	memory = 100
)

// restartConflicts is the shortest stretch between restarts. Every second one is
// twice as long, every fourth four times, and so on. Tests lower it.
var restartConflicts = 1000

// startOrder favours the members of small groups.
func (s *Searcher) startOrder() {
	o := &s.order
	o.activity, o.open = resized(o.activity, len(s.candidates)), o.open[:0]
	o.step, o.restarts, o.conflicts = firstStep, 1, 0
	for v := range s.candidates {
		o.open = append(o.open, placed(v))
		for _, group := range &s.seats[v].group {
			n := uint32(bits.OnesCount32(s.live[group]))
			o.activity[v] += uint64(firstStep / (n * n))
		}
	}
}

func (o *order) raise(variable int) { o.activity[variable] += o.step }

func (o *order) conflict() {
	o.conflicts++
	o.step += o.step / memory
	if o.step < lastStep {
		return
	}
	for v := range o.activity {
		o.activity[v] /= lastStep / firstStep
	}
	o.step /= lastStep / firstStep
}

// choose returns the placement of the most active variable that is open.
func (s *Searcher) choose() literal {
	best := uint64(0) // an activity, and then a literal
	for _, l := range s.order.open {
		activity := s.order.activity[l.variable()]
		open := uint64(s.value[l]&1) - 1 // all ones or zero, since a branch would be a toss-up
		best = max(best, (activity<<16|uint64(l))&open)
	}
	return literal(best)
}

// prune drops from the lists what is decided for good. There must be no guess.
func (s *Searcher) prune() {
	s.order.open = slices.DeleteFunc(s.order.open, func(l literal) bool { return s.value[l] != 0 })
	s.overlaps = slices.DeleteFunc(s.overlaps, func(o overlap) bool {
		line := s.live[o.group[0]]
		inside := line &^ o.others[0]
		return inside&(inside-1) == 0 || line == inside && s.live[o.group[1]]&o.others[1] == 0
	})
}

// restart takes back the guesses above the floor if that is due, and reports
// whether it was.
func (s *Searcher) restart() bool {
	o := &s.order
	full := s.store.full()
	if !full && o.conflicts < restartConflicts*(o.restarts&-o.restarts) {
		return false
	}
	s.undo(s.floor)
	o.restarts, o.conflicts = o.restarts+1, 0
	if full {
		// Clauses are about to move, and nothing at the floor is ever traced back.
		for _, l := range s.trail[:s.assigned] {
			s.causes[l.variable()].reason = unexplained
		}
		s.store.forget()
	}
	return true
}
