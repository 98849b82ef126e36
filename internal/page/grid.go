package page

import "github.com/gridmill/gridmill/solver"

// A Grid is the data of the "grid" template.
type Grid struct {
	Puzzle solver.Grid
	// Solution is drawn in a second colour, where it differs from the puzzle.
	// It may be partial or empty.
	Solution solver.Grid
	Marked   []solver.Cell
}

// cellSize is the side of a cell in the units of the "grid" template.
const cellSize = 20

// A Square is a cell as it is drawn.
type Square struct {
	X, Y   int // the top left corner
	Digit  uint8
	Given  bool
	Marked bool
}

// Squares returns the cells that have something to show.
func (g Grid) Squares() []Square {
	var marked [solver.NumCells]bool
	for _, c := range g.Marked {
		marked[c] = true
	}
	var squares []Square
	for c, digit := range g.Solution {
		if digit == 0 {
			digit = g.Puzzle[c]
		}
		if digit != 0 || marked[c] {
			squares = append(squares, Square{c % 9 * cellSize, c / 9 * cellSize, digit, digit == g.Puzzle[c], marked[c]})
		}
	}
	return squares
}
