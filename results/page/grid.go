package page

import (
	"cmp"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// A Grid is the data of the "grid" template, which draws it above its 81
// characters and a button to copy them.
type Grid struct {
	Puzzle solver.Grid
	// Solution, if it is not empty, is drawn in place of the puzzle, in a second
	// colour where it differs. It may be partial or wrong.
	Solution solver.Grid
	// Marked cells are where to look, and Wrong cells are at fault.
	Marked, Wrong []solver.Cell
}

// Digits returns what is drawn.
func (g Grid) Digits() solver.Grid { return cmp.Or(g.Solution, g.Puzzle) }

// cellSize is the side of a cell in the units of the "grid" template.
const cellSize = 20

// A Square is a cell as it is drawn.
type Square struct {
	X, Y  int // the top left corner
	Digit uint8
	Given bool
	Mark  string // the class of its background, or ""
}

// Squares returns the cells that have something to show.
func (g Grid) Squares() []Square {
	var squares []Square
	for c, digit := range g.Digits() {
		s := Square{X: c % 9 * cellSize, Y: c / 9 * cellSize, Digit: digit, Given: digit == g.Puzzle[c]}
		if slices.Contains(g.Wrong, solver.Cell(c)) {
			s.Mark = "wrong"
		} else if slices.Contains(g.Marked, solver.Cell(c)) {
			s.Mark = "marked"
		}
		if digit != 0 || s.Mark != "" {
			squares = append(squares, s)
		}
	}
	return squares
}

// A Key is the data of the "key" template, which says what the colours of some
// grids mean. Marked and Wrong are what such cells are called, or "" if there are none.
type Key struct {
	Filled        bool
	Marked, Wrong string
}
