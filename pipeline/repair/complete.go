package repair

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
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
	solution   *solver.Grid
	symmetries []func(row, column int) int // of the puzzle's pattern
	err        error
}

// symmetries are those of a square. Each gives the image of a cell.
var symmetries = []func(row, column int) int{
	func(r, c int) int { return 9*r + c },
	func(r, c int) int { return 9*r + 8 - c },
	func(r, c int) int { return 9*(8-r) + c },
	func(r, c int) int { return 9*(8-r) + 8 - c },
	func(r, c int) int { return 9*c + r },
	func(r, c int) int { return 9*c + 8 - r },
	func(r, c int) int { return 9*(8-c) + r },
	func(r, c int) int { return 9*(8-c) + 8 - r },
}

// isSymmetric reports whether the pattern of a puzzle's clues has a symmetry.
func isSymmetric(puzzle solver.Grid, image func(row, column int) int) bool {
	for cell, given := range puzzle {
		if (given == 0) != (puzzle[image(cell/9, cell%9)] == 0) {
			return false
		}
	}
	return true
}

func (c *completer) complete(puzzle solver.Grid) solver.Grid {
	c.symmetries = slices.DeleteFunc(slices.Clone(symmetries), func(image func(int, int) int) bool { return !isSymmetric(puzzle, image) })
	var added []int
	for other := c.otherSolution(puzzle); other != nil; other = c.otherSolution(puzzle) {
		cell := c.bestClue(puzzle, other)
		puzzle, added = c.with(puzzle, cell, c.solution), append(added, cell)
	}
	// The last clue is needed, but a later one may have made an earlier one spare.
	for _, cell := range added[:max(len(added)-1, 0)] {
		if without := c.with(puzzle, cell, new(solver.Grid)); c.count(without, solver.DefaultLimit) == 1 {
			puzzle = without
		}
	}
	return puzzle
}

// with returns the puzzle with a cell and its images taken from another grid.
func (c *completer) with(puzzle solver.Grid, cell int, from *solver.Grid) solver.Grid {
	for _, image := range c.symmetries {
		puzzle[image(cell/9, cell%9)] = from[image(cell/9, cell%9)]
	}
	return puzzle
}

// otherSolution returns nil if there is none, or on an error.
func (c *completer) otherSolution(puzzle solver.Grid) *solver.Grid {
	for solution, err := range bands.Solutions(c.ctx, puzzle, c.maxGuesses) {
		if errors.Is(err, bands.ErrUndecided) {
			err = errUndecided
		}
		if c.err = cmp.Or(c.err, err); c.err != nil {
			break
		}
		if solution != *c.solution {
			return &solution
		}
	}
	return nil
}

// bestClue prefers, among clues that leave as many solutions, one with few images.
func (c *completer) bestClue(puzzle solver.Grid, other *solver.Grid) (best int) {
	fewest, clues := int64(countLimit), solver.NumCells+1
	for cell := range puzzle {
		if other[cell] == c.solution[cell] {
			continue
		}
		tried := c.with(puzzle, cell, c.solution)
		if n := c.count(tried, min(fewest+1, countLimit)); n < fewest || n == fewest && tried.Clues() < clues {
			best, fewest, clues = cell, n, tried.Clues()
		}
	}
	return best
}

// count returns the number of solutions up to a limit, or the limit if it is not known.
func (c *completer) count(puzzle solver.Grid, limit int64) int64 {
	result, err := bands.Solve(c.ctx, puzzle, solver.Options{Limit: limit, MaxGuesses: c.maxGuesses})
	if c.err = cmp.Or(c.err, err); err != nil || result.Status == solver.Undecided {
		return limit
	}
	return result.Solutions
}
