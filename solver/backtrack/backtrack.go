// Package backtrack is the textbook Sudoku solver, and the baseline for the
// others. It takes the first blank cell in reading order, tries 1 to 9, tests
// the row, column and box by scanning them, recurses, and undoes.
//
// It never knows that a digit is forced, so every placement is a guess. Many
// 17-clue puzzles need over 100 million, and are left [solver.Undecided] by its
// default budget of 10 million.
package backtrack

import (
	"cmp"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/adapter"
)

const defaultMaxGuesses = 10_000_000

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver {
	opts.MaxGuesses = cmp.Or(opts.MaxGuesses, defaultMaxGuesses)
	return adapter.New(new(searcher).search, opts)
}

type searcher struct{ grid solver.Grid }

func (s *searcher) search(puzzle solver.Grid, tally *adapter.Tally) {
	s.grid = puzzle
	s.fill(0, tally)
}

// fill tries every way to fill the blanks from cell on, and reports whether the
// search is to go on.
func (s *searcher) fill(cell int, tally *adapter.Tally) bool {
	for cell < solver.NumCells && s.grid[cell] != 0 {
		cell++
	}
	if cell == solver.NumCells {
		return tally.Found(&s.grid)
	}
	for digit := uint8(1); digit <= 9; digit++ {
		if !s.fits(cell/9, cell%9, digit) {
			continue
		}
		s.grid[cell] = digit
		if !tally.Guess() || !s.fill(cell+1, tally) {
			return false
		}
		s.grid[cell] = 0
	}
	return true
}

// fits reports whether digit is missing from the row, the column and their box.
func (s *searcher) fits(row, column int, digit uint8) bool {
	corner := row/3*27 + column/3*3
	for i := range 9 {
		if s.grid[row*9+i] == digit || s.grid[i*9+column] == digit || s.grid[corner+i/3*9+i%3] == digit {
			return false
		}
	}
	return true
}
