package repair

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/solver"
)

// countLimit is as far as it pays to count the solutions that a clue leaves.
const countLimit = 64

// A completer adds clues to a puzzle until it has only one solution.
//
// Any other solution must be ruled out, by a clue at a cell where it differs. Of
// those cells, each step takes the one that leaves the fewest solutions. So one clue
// is added where one will do, and in the end none of the added ones is spare.
type completer struct {
	ctx        context.Context
	maxGuesses int64
	solution   solver.Board
	symmetries []symmetry // of the puzzle's pattern
	err        error
}

// A symmetry is one of a square's eight. Its bits mirror the columns, mirror the rows,
// and then exchange the two.
type symmetry uint8

const numSymmetries symmetry = 8

func (s symmetry) image(cell, size int) int {
	row, column := cell/size, cell%size
	if s&1 != 0 {
		column = size - 1 - column
	}
	if s&2 != 0 {
		row = size - 1 - row
	}
	if s&4 != 0 {
		row, column = column, row
	}
	return size*row + column
}

// fits reports whether the pattern of a puzzle's clues has the symmetry.
func (s symmetry) fits(puzzle solver.Board) bool {
	for cell, given := range puzzle.Cells {
		if (given == 0) != (puzzle.Cells[s.image(cell, puzzle.Shape.Size())] == 0) {
			return false
		}
	}
	return true
}

func symmetriesOf(puzzle solver.Board) (found []symmetry) {
	for s := range numSymmetries {
		if s.fits(puzzle) {
			found = append(found, s)
		}
	}
	return found
}

func (c *completer) complete(puzzle solver.Board) solver.Board {
	c.symmetries = symmetriesOf(puzzle)
	var added []int
	for other := c.otherSolution(puzzle); other != nil; other = c.otherSolution(puzzle) {
		cell := c.bestClue(puzzle, other)
		puzzle = c.with(puzzle, cell, c.solution.Cells)
		added = append(added, cell)
	}
	// The last clue is needed, but a later one may have made an earlier one spare.
	blanks := make([]uint8, len(puzzle.Cells))
	for _, cell := range added[:max(len(added)-1, 0)] {
		if without := c.with(puzzle, cell, blanks); c.count(without, solver.DefaultLimit) == 1 {
			puzzle = without
		}
	}
	return puzzle
}

// with returns a copy of the puzzle with a cell and its images taken from another grid.
func (c *completer) with(puzzle solver.Board, cell int, from []uint8) solver.Board {
	puzzle = puzzle.Clone()
	for _, s := range c.symmetries {
		image := s.image(cell, puzzle.Shape.Size())
		puzzle.Cells[image] = from[image]
	}
	return puzzle
}

// otherSolution returns the cells of one, or nil if there is none, or on an error.
func (c *completer) otherSolution(puzzle solver.Board) []uint8 {
	for solution, err := range mixed.Solutions(c.ctx, puzzle, c.maxGuesses) {
		if errors.Is(err, mixed.ErrUndecided) {
			err = errUndecided
		}
		if c.err = cmp.Or(c.err, err); c.err != nil {
			break
		}
		if !solution.Equal(c.solution) {
			return slices.Clone(solution.Cells)
		}
	}
	return nil
}

// bestClue prefers, among clues that leave as many solutions, one with few images.
func (c *completer) bestClue(puzzle solver.Board, other []uint8) (best int) {
	fewest, clues := int64(countLimit), len(other)+1
	for cell := range other {
		if other[cell] == c.solution.Cells[cell] {
			continue
		}
		tried := c.with(puzzle, cell, c.solution.Cells)
		n := c.count(tried, min(fewest+1, countLimit))
		if n < fewest || n == fewest && tried.Clues() < clues {
			best, fewest, clues = cell, n, tried.Clues()
		}
	}
	return best
}

// count returns the number of solutions up to a limit, or the limit if it is not known.
func (c *completer) count(puzzle solver.Board, limit int64) int64 {
	result, err := mixed.Solve(c.ctx, puzzle, solver.Options{Limit: limit, MaxGuesses: c.maxGuesses})
	c.err = cmp.Or(c.err, err)
	if err != nil || result.Status == solver.Undecided {
		return limit
	}
	return result.Solutions
}
