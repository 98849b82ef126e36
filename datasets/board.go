package datasets

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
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
	return b.copyBoard(to, b.read(b.modelOf(i), i, column, false))
}

// StoredBoard is [Block.Board] for the stored solution.
func (b *Block) StoredBoard(i int, to *solver.Board) error {
	return b.copyBoard(to, b.read(b.modelOf(i), i, b.layout.found.Solution, true))
}

// modelOf returns a board with the shape and the symbols of record i.
func (b *Block) modelOf(i int) Board {
	if b.IsBoard(i) {
		return *b.boardOf(i)
	}
	return Board{}
}

func (b *Block) copyBoard(to *solver.Board, err error) error {
	if err == nil {
		to.CopyFrom(b.grid.Board())
	}
	return err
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

// Style checks the options Box and Symbols. It returns a board without cells that has
// the shape and the symbols which they give to one of so many.
func (o Options) Style(numCells int) (Board, error) {
	style, err := notation.ParseStyle(o.Box, o.Symbols)
	if err != nil {
		return Board{}, err
	}
	size := cells.SizeOf(numCells)
	if size == 0 {
		return Board{}, fmt.Errorf("no grid has %d cells", numCells)
	}
	var b Board
	b.Shape, b.Symbols = style.Of(size)
	return b, nil
}
