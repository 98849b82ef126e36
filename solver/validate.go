package solver

import (
	"fmt"
	"slices"
)

// A CellError reports a cell that holds a value above 9.
type CellError struct {
	Cell  Cell
	Value uint8
	// Index is the grid's place among the puzzles of its [Batch], or 0 if it
	// came alone.
	Index int
}

func (e *CellError) Error() string {
	return fmt.Sprintf("%s holds %d, want 1 to 9, or 0 for a blank", e.Cell, e.Value)
}

// A LengthError reports a [Batch] with too little room for its answers.
type LengthError struct {
	Field     string // "Results" or "Seconds"
	Len, Want int
}

func (e *LengthError) Error() string {
	return fmt.Sprintf("batch has %d Puzzles but %d %s", e.Want, e.Len, e.Field)
}

// A SizeError reports a board that was given to a solver that knows only 9×9.
type SizeError struct {
	Solver string // its name, if it has one
	Kind   string // of the board: see [Board.Kind]
}

func (e *SizeError) Error() string {
	who := "the solver"
	if e.Solver != "" {
		who = "solver " + e.Solver
	}
	return fmt.Sprintf("%s takes only 9×9 givens, not %s puzzles", who, e.Kind)
}

// Validate returns a [*CellError] for the first cell above 9, if there is one.
// It does not look at the rules of the game: [Grid.Clash] does.
func (g *Grid) Validate() error {
	if inRange(g) {
		return nil
	}
	return g.cellError(0)
}

// cellError describes the first cell above 9, which the grid must have.
func (g *Grid) cellError(index int) *CellError {
	c := slices.IndexFunc(g[:], func(value uint8) bool { return value > 9 })
	return &CellError{Cell: Cell(c), Value: g[c], Index: index}
}

// Validate returns the error with which a [Solver] refuses the batch: a
// [*LengthError], one that wraps the [*CellError] of its first bad puzzle, or
// that of its first bad board.
func (b *Batch) Validate() error {
	for i := range b.Boards {
		if err := b.Boards[i].Puzzle.Validate(); err != nil {
			return fmt.Errorf("board %d: %w", i, err)
		}
	}
	switch n := len(b.Puzzles); {
	case len(b.Results) < n:
		return &LengthError{Field: "Results", Len: len(b.Results), Want: n}
	case len(b.Seconds) < n && b.Seconds != nil:
		return &LengthError{Field: "Seconds", Len: len(b.Seconds), Want: n}
	case allInRange(b.Puzzles):
		return nil
	}
	i := slices.IndexFunc(b.Puzzles, func(g Grid) bool { return !inRange(&g) })
	return fmt.Errorf("puzzle %d: %w", i, b.Puzzles[i].cellError(i))
}
