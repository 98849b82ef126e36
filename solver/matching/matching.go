// Package matching solves Sudoku by all-different filtering, after Régin.
//
// Each of the 27 units is a bipartite graph of nine cells and nine digits, with
// an edge for each candidate. To filter a unit:
//
//  1. Find a perfect matching. If there is none, the position is dead.
//  2. Direct the matched edges from cell to digit, and the others back.
//  3. Find the strongly connected components.
//  4. Remove each unmatched edge that joins two components.
//
// The components are the unit's naked and hidden tuples of every size, so this
// is all that can be known from one unit. The solver filters the units that have
// changed until none has, and then guesses: it places a candidate, and when it
// has explored that, removes the candidate.
package matching

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return NewObserved(opts, nil) }

// NewObserved is like [New], but the solver calls observe before each step that
// it takes. The step is valid only during the call.
func NewObserved(opts solver.Options, observe func(*Step)) solver.Solver {
	return search.New(&searcher{observe: observe}, opts)
}

type searcher struct {
	// path has the position at each depth, from the puzzle to the current guess.
	path     [solver.NumCells + 1]position
	graphs   [solver.NumUnits]graph
	deadEnds [solver.NumUnits]int64 // how many each unit has found in this puzzle

	observe func(*Step) // or nil
	step    Step
}

// Search implements [search.Searcher].
func (s *searcher) Search(puzzle *solver.Grid, tally *search.Tally) {
	clear(s.graphs[:])
	clear(s.deadEnds[:])
	s.path[0].start(puzzle)
	s.report(Step{Kind: Start})
	s.explore(0, tally)
}

// explore finds the solutions of the position at a depth, and reports whether
// the search is to go on.
func (s *searcher) explore(depth int, tally *search.Tally) bool {
	p := &s.path[depth]
	for s.propagate(depth) {
		cell, found := s.chooseCell(p)
		if !found {
			s.report(Step{Kind: Solution, Depth: depth})
			solution := p.grid()
			return tally.Found(&solution)
		}
		if !tally.Guess() {
			return false
		}
		digit := p.candidates[cell].lowest()

		s.report(Step{Kind: Guess, Depth: depth, Cell: cell, Digits: digit})
		s.path[depth+1] = *p
		s.path[depth+1].keep(cell, digit)
		if !s.explore(depth+1, tally) {
			return false
		}

		s.report(Step{Kind: Retract, Depth: depth, Cell: cell, Digits: digit})
		p.keep(cell, ^digit)
	}
	return true
}

// propagate filters the units that have changed until none has, and reports
// whether the position is still alive. It takes them in rotation, so that a
// unit gathers many changes between its turns.
func (s *searcher) propagate(depth int) bool {
	p := &s.path[depth]
	for unit := solver.Unit(0); p.changed != 0; {
		unit = p.changed.next(unit)
		if !s.filter(depth, unit) {
			s.deadEnds[unit]++
			return false
		}
		p.changed &^= 1 << unit
	}
	return true
}

// filter removes the unit's candidates that are in no perfect matching. It
// returns false if there is no perfect matching.
func (s *searcher) filter(depth int, unit solver.Unit) bool {
	p, g, cells := &s.path[depth], &s.graphs[unit], &cellsOf[unit]
	for i, cell := range cells {
		g.edges[i] = p.candidates[cell]
	}
	if !g.match() {
		s.reportDeadEnd(depth, unit)
		return false
	}
	g.findComponents()
	s.reportFilter(depth, unit)
	for i, cell := range cells {
		p.keep(cell, g.componentOf(i))
	}
	return true
}

// chooseCell returns the cell to guess at, or false if all are filled.
//
// It wants few candidates, and units that have found many dead ends. The second
// keeps the search where the trouble is, and not guessing in the rest of the
// grid only to meet it again. That nearly halves the guesses on the hardest puzzles.
func (s *searcher) chooseCell(p *position) (best solver.Cell, found bool) {
	var bestWeight, bestCount int64 = 0, 1
	for cell := range solver.Cell(solver.NumCells) {
		if !p.candidates[cell].several() {
			continue
		}
		weight, count := int64(1), int64(p.candidates[cell].count())
		for units := unitsOf[cell]; units != 0; units &= units - 1 {
			weight += s.deadEnds[bits.TrailingZeros32(uint32(units))]
		}
		if weight*bestCount > bestWeight*count { // the ratios, without dividing
			best, bestWeight, bestCount = cell, weight, count
		}
	}
	return best, bestWeight > 0
}
