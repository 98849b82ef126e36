// Package bitmask is the classic Sudoku solver. It keeps the digits of each row,
// column and box as a bit mask, places naked and hidden singles until there are
// none, and then tries the candidates of a cell that has the fewest.
//
// Every candidate that it tries is a guess, except a cell's last.
package bitmask

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/adapter"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return adapter.New(new(searcher).search, opts) }

// A searcher holds the positions on the path from the puzzle to the current
// guess. Going back is returning to an earlier one, so nothing is ever undone.
type searcher struct {
	path [solver.NumCells + 1]position
}

func (s *searcher) search(puzzle solver.Grid, tally *adapter.Tally) {
	s.path[0].start(&puzzle)
	explore(s.path[:], tally)
}

// explore finds the solutions of path[0], using the rest of path as room. It
// reports whether the search is to go on.
func explore(path []position, tally *adapter.Tally) bool {
	p := &path[0]
	if !p.placeSingles() {
		return true
	}
	if p.numOpen == 0 {
		return tally.Found(&p.grid)
	}

	cell := p.takeTightest()
	for untried := p.candidates(cell); untried != 0; untried &= untried - 1 {
		if untried.several() && !tally.Guess() {
			return false
		}
		path[1] = *p
		path[1].place(cell, untried.lowest())
		if !explore(path[1:], tally) {
			return false
		}
	}
	return true
}
