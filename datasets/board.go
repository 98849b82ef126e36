package datasets

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/solver"
)

// A Board is a puzzle that is not 9×9 givens in digits, with its symbols.
type Board = cutter.Board

// NumPuzzles counts the well-formed records. Each [Record.Index] is below it.
func (b *Block) NumPuzzles() int { return len(b.Puzzles) + len(b.Boards) }

// IsBoard reports whether the puzzle of record i is among [Block.Boards].
func (b *Block) IsBoard(i int) bool { return b.Records[i].Index >= len(b.Puzzles) }

func (b *Block) boardOf(i int) *Board { return &b.Boards[b.Records[i].Index-len(b.Puzzles)] }

// Puzzle returns a view of the puzzle of record i, which must be well formed.
func (b *Block) Puzzle(i int) solver.Board {
	if b.IsBoard(i) {
		return b.boardOf(i).Board
	}
	return b.Puzzles[b.Records[i].Index].Board()
}

// Symbols returns the characters in which record i has the digits from 1 up. It
// returns "" for [solver.Symbols], and for cells that are written as numbers.
func (b *Block) Symbols(i int) string {
	if b.IsBoard(i) {
		return b.boardOf(i).Symbols
	}
	return ""
}

// Board is [Block.Grid] for any size. It reads a board of the shape and the symbols
// of the record's puzzle, without pencilmarks, and reuses the memory of to.
func (b *Block) Board(i, column int, to *solver.Board) error {
	if !b.IsBoard(i) {
		return b.Grid(i, column, asGrid(to))
	}
	puzzle := b.boardOf(i)
	to.Shape = puzzle.Shape
	_, err := notation.ReadBoard(to, lines.Trim(b.Field(i, column)), puzzle.Symbols)
	return err
}

// StoredBoard is [Block.Board] for the stored solution.
func (b *Block) StoredBoard(i int, to *solver.Board) error {
	switch {
	case !b.IsBoard(i):
		return b.Stored(i, asGrid(to))
	case !b.layout.HasSolution():
		return ErrEmpty
	}
	return b.Board(i, b.layout.SolutionColumn(), to)
}

// asGrid makes a board 9×9, and returns its cells.
func asGrid(b *solver.Board) *solver.Grid {
	*b = solver.Board{Cells: slices.Grow(b.Cells[:0], solver.NumCells)[:solver.NumCells]}
	return (*solver.Grid)(b.Cells)
}

// unfit is the cause with which [Block.Parse] refuses the board of record i.
func (b *Block) unfit(i int) error {
	const only = "and only 9×9 givens in digits can be taken here"
	switch puzzle := b.Puzzle(i); {
	case puzzle.Marks != nil:
		return errors.New("puzzle has pencilmarks, " + only)
	case puzzle.Shape == solver.Shape{}:
		return errors.New("puzzle has other symbols, " + only)
	default:
		return fmt.Errorf("puzzle is %s, %s", puzzle.Shape, only)
	}
}

// Reject makes record i, which was well formed, malformed.
func (b *Block) Reject(i int, cause error) {
	gone := b.Records[i].Index
	if b.IsBoard(i) {
		at := gone - len(b.Puzzles)
		b.Boards = slices.Delete(b.Boards, at, at+1)
	} else {
		b.Puzzles = slices.Delete(b.Puzzles, gone, gone+1)
	}
	b.Records[i].Index, b.Records[i].Err = -1, cause
	for k := range b.Records {
		if b.Records[k].Index > gone {
			b.Records[k].Index--
		}
	}
}
