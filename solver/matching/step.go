package matching

import "github.com/gridmill/gridmill/solver"

// A Step is one thing that the solver does. See [NewObserved].
type Step struct {
	Kind Kind
	// Depth is the number of guesses that Candidates rest on.
	Depth int
	// Candidates is the position before the step. A filled cell has one.
	Candidates [solver.NumCells]Digits

	// Cell and Digits are the candidate in a [Guess] or a [Retract]. In a
	// [DeadEnd], Digits are too few for the unit's cells that have no others.
	Cell   solver.Cell
	Digits Digits

	// Unit is the subject of a [Filter] or a [DeadEnd]. The two arrays go by
	// its cells, in the order of [solver.Unit.Cells].
	Unit solver.Unit
	// Matched has each cell's digit in the matching. In a DeadEnd some have none.
	Matched [9]Digits
	// Components has, in a Filter, the digits of each cell's strongly connected
	// component. The cell loses its other candidates.
	Components [9]Digits
}

// A Kind says what a [Step] does.
type Kind uint8

// The kinds of step.
const (
	Start    Kind = iota // the candidates that the givens allow are pencilled in
	Filter               // a unit loses at least one candidate
	DeadEnd              // a unit has no perfect matching
	Guess                // a candidate is placed on trial
	Retract              // all that follows from a guess is explored, so its candidate is removed
	Solution             // every cell is filled
)

// report completes a step with its position, and shows it to the observer.
func (s *searcher) report(step Step) {
	if s.observe == nil {
		return
	}
	s.step = step
	s.step.Candidates = s.path[step.Depth].candidates
	s.observe(&s.step)
}

func (s *searcher) reportDeadEnd(depth int, unit solver.Unit) {
	g := &s.graphs[unit]
	s.report(Step{Kind: DeadEnd, Depth: depth, Unit: unit, Matched: g.matched, Digits: g.seen})
}

// reportFilter reports a unit whose components have been found, unless it loses
// nothing by them.
func (s *searcher) reportFilter(depth int, unit solver.Unit) {
	if s.observe == nil {
		return
	}
	g := &s.graphs[unit]
	step := Step{Kind: Filter, Depth: depth, Unit: unit, Matched: g.matched}
	var lost Digits
	for cell, digits := range g.edges {
		step.Components[cell] = g.componentOf(cell)
		lost |= digits &^ step.Components[cell]
	}
	if lost != 0 {
		s.report(step)
	}
}
