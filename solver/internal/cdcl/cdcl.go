// Package cdcl is the search by conflict-driven clause learning that packages
// learning and anysize share. Package learning describes it.
package cdcl

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// A Candidate is a digit, from 1 up, in a cell.
type Candidate struct{ Cell, Digit int }

// A Branch is a step on the path of a depth-first search.
type Branch struct {
	Candidate
	// Done says that the search has seen all that follows from placing the
	// candidate, after the earlier branches that are not done.
	Done bool
}

// A Searcher searches one board at a time, and keeps its memory for the next.
// The zero value is ready to use.
type Searcher struct {
	// The puzzle: see encode.go.
	candidates []Candidate // by variable
	groups     []clause
	overlaps   []overlap
	solution   []uint8 // the givens, and the last solution
	encoder    encoder

	// The position: see propagate.go.
	guesses  []uint16 // where on the trail each level starts
	assigned uint16   // the length of the trail
	visited  uint16   // how much of it the clauses have seen
	emptied  uint16   // the last group to lose its last member, which it may have back
	narrowed uint16   // the length of narrow
	// floor is the number of guesses that the search must not jump back over,
	// since some of the solutions under them have been counted.
	floor int

	store    store
	analysis analysis
	order    order

	// These are so long that an index needs no check. Most of each is never touched.
	value  [1 << 16]int8    // by literal: 1 if it is true, -1 if false
	trail  [1 << 16]literal // all that is true, in order
	seats  [1 << 15]seats   // by variable
	causes [1 << 15]cause   // by variable
	live   [1 << 16]uint32  // by group: see settled
	narrow [1 << 16]uint16  // the groups that may have one member left, or none
}

// SearchBoard implements [search.BoardSearcher].
func (s *Searcher) SearchBoard(puzzle solver.Board, tally *search.Tally) {
	s.Resume(puzzle, nil, tally)
}

// Resume finishes a search that has come as far as path.
func (s *Searcher) Resume(puzzle solver.Board, path []Branch, tally *search.Tally) {
	if _, clash := puzzle.Clash(); clash {
		return
	}
	s.encode(puzzle)
	s.forbidDone(path)
	for first := true; ; {
		if conflict := s.propagate(); conflict != noClause {
			if s.level() > s.floor {
				s.learn(conflict)
			} else if !s.reverseGuess() {
				return
			}
			continue
		}
		if int(s.assigned) < len(s.candidates) {
			if s.restart() {
				continue
			}
			if !tally.Guess() {
				return
			}
			if s.level() == 0 {
				s.prune()
			}
			s.guesses = append(s.guesses, s.assigned)
			s.assign(s.choose(), unexplained)
			continue
		}
		if !s.report(tally) || s.level() == 0 {
			return
		}
		if first {
			s.forbidGuesses()
		} else {
			s.reverseGuess()
		}
		first = false
	}
}

// report tells tally of the solution at hand, and returns whether to go on.
func (s *Searcher) report(tally *search.Tally) bool {
	if tally.ReadsNextBoard() {
		for v, c := range s.candidates {
			if s.value[placed(v)] > 0 {
				s.solution[c.Cell] = uint8(c.Digit)
			}
		}
	}
	return tally.FoundBoard(s.solution)
}

// forbidDone adds a clause for each branch that is done. It comes before any
// propagation, and a path names no candidate twice, so each is still open.
func (s *Searcher) forbidDone(path []Branch) {
	open := s.analysis.learned[:0]
	for _, branch := range path {
		open = append(open, s.literalOf(branch.Candidate).not())
		if !branch.Done {
			continue
		}
		if len(open) > 1 {
			s.store.add(open, permanentClause)
		} else {
			s.assign(open[0], unexplained)
		}
		open = open[:len(open)-1]
	}
	s.analysis.learned = open
}

// forbidGuesses rules out the solution at hand, and leaves the search free to
// jump back as far as it likes. That suits a proof of uniqueness, but would take
// memory for each solution.
func (s *Searcher) forbidGuesses() {
	others := s.analysis.learned[:0]
	for level := s.level(); level > 0; level-- {
		others = append(others, s.trail[s.guesses[level-1]].not())
	}
	s.analysis.learned = others
	s.assert(others, s.level()-1, permanentClause)
}

// reverseGuess replaces the last guess with its opposite, once all that follows
// from it has been seen. It returns false if there is no guess.
func (s *Searcher) reverseGuess() bool {
	if s.level() == 0 {
		return false
	}
	s.floor = s.level() - 1
	guess := s.trail[s.guesses[s.floor]]
	s.undo(s.floor)
	s.assign(guess.not(), unexplained)
	return true
}
