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
	open     []literal // the placements that are not decided for good

	restarts  int
	conflicts int // since the last restart
}

const (
	firstStep = 1 << 16
	lastStep  = 1 << 32 // at which all is scaled back, to stay under 48 bits
	// memory is the number of conflicts over which the step grows by a factor of e.
	memory = 50
	// usualLength is that of a clause whose variables gain one step.
	usualLength = 20
)

// restartConflicts is the shortest stretch between restarts. Every second one is
// twice as long, every fourth four times, and so on. Tests lower it.
var restartConflicts = 100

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

// reward raises the activity of the variables that led to the clause just
// learned, the more so the shorter it is.
func (s *Searcher) reward() {
	o, a := &s.order, &s.analysis
	gain := o.step * usualLength / uint64(len(a.learned)+2)
	for _, v := range a.marked {
		if a.marks[v] == inClause {
			o.activity[v] += gain
		}
	}

	o.conflicts++
	o.step += o.step / memory
	if o.step >= lastStep {
		for v := range o.activity {
			o.activity[v] /= lastStep / firstStep
		}
		o.step /= lastStep / firstStep
	}
}

// choose returns the placement of the most active variable that is open. A scan
// is quicker than a heap, since a conflict undoes hundreds of variables.
//
// Favouring the members of small groups saves conflicts on easy puzzles, but
// makes the clauses longer, and the hardest puzzles slower.
func (s *Searcher) choose() literal {
	best := uint64(0) // an activity, and then a literal
	for _, l := range s.order.open {
		isOpen := uint64(s.value[l]&1) - 1 // all ones or zero, since a branch would be a toss-up
		best = max(best, (s.order.activity[l.variable()]<<16|uint64(l))&isOpen)
	}
	return literal(best)
}

// prune drops from the lists what is decided for good. There must be no guess.
func (s *Searcher) prune() {
	s.order.open = slices.DeleteFunc(s.order.open, func(l literal) bool { return s.value[l] != 0 })
	s.overlaps = slices.DeleteFunc(s.overlaps, func(o overlap) bool {
		line, box := s.live[o.group[0]], s.live[o.group[1]]
		inside := line &^ o.others[0]
		locked := line == inside && box&o.others[1] == 0
		return locked || inside&(inside-1) == 0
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
