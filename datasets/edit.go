package datasets

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/solver"
)

// AppendMapped appends [Block.Raw] with every grid of the record as f changes it,
// each in its own notation: the puzzle, the stored solution, and those in other
// columns and within text. A solution that is not nil is written as the stored
// one, even if that is missing or damaged. A malformed record stays as it is.
// F changes cells in place, and sees only boards of the puzzle's shape.
//
// Left has the columns with something that ought to change and cannot, such as a
// damaged grid, a mask, or text that names cells. In it, -1 stands for a part of
// the record that is in no column. It is valid until the next call.
func (b *Block) AppendMapped(dst []byte, i int, f func(solver.Board), solution *solver.Board) (out []byte, left []int) {
	if b.Records[i].Err != nil {
		return append(dst, b.Raw(i)...), nil
	}
	if b.IsBoard(i) {
		return b.appendMappedBoards(dst, i, f, solution)
	}
	e := b.startEdit(i, f, solution)
	dst = b.layout.found.Rewrite(dst, &b.batch, i, e)
	for _, column := range b.layout.moves {
		e.Leave(column)
	}
	return dst, e.Left
}

// AppendMappedField is [Block.AppendMapped] for one field. It reports whether it has left
// something in it.
func (b *Block) AppendMappedField(dst []byte, i, column int, f func(solver.Board), solution *solver.Board) (out []byte, left bool) {
	if b.Records[i].Err != nil {
		return append(dst, b.Field(i, column)...), false
	}
	if b.IsBoard(i) {
		return b.appendMappedBoard(dst, i, column, f, solution)
	}
	e := b.startEdit(i, f, solution)
	dst = e.AppendText(dst, column, b.Field(i, column))
	return dst, len(e.Left) > 0 || f != nil && slices.Contains(b.layout.moves, column)
}

func (b *Block) startEdit(i int, f func(solver.Board), solution *solver.Board) *notation.Edit {
	l, e := b.layout.found, &b.edit
	e.Formats, e.PuzzleColumn, e.SolutionColumn = l.Formats, l.Puzzle, l.Solution
	e.Old, e.Others, e.Left = b.Puzzles[b.Records[i].Index], f, e.Left[:0]
	if e.Solution = nil; solution != nil && l.Solution >= 0 {
		e.Solution = solution.Grid()
	}
	if e.Puzzle, e.Fill = e.Old, f != nil && e.Solution != nil; f != nil {
		f(e.Puzzle.Board())
	}
	return e
}

func (b *Block) appendMappedBoards(dst []byte, i int, f func(solver.Board), solution *solver.Board) ([]byte, []int) {
	left := b.edit.Left[:0]
	b.changes, b.changed = b.changes[:0], b.changed[:0]
	for column := range b.layout.found.Columns {
		start := len(b.changed)
		var isLeft bool
		if b.changed, isLeft = b.appendMappedBoard(b.changed, i, column, f, solution); isLeft {
			left = append(left, column)
		}
		if text := b.changed[start:]; !bytes.Equal(text, b.Field(i, column)) {
			b.changes = append(b.changes, Cell{Action: SetCell, Column: column, Text: text})
		}
	}
	b.edit.Left = left
	return b.AppendReshaped(dst, b.Raw(i), i, b.changes), left
}

func (b *Block) appendMappedBoard(dst []byte, i, column int, f func(solver.Board), solution *solver.Board) ([]byte, bool) {
	symbols, blank := cmp.Or(b.Symbols(i), solver.Symbols), byte('.')
	if b.Records[i].Zeros {
		blank = '0'
	}
	isSolution := column == b.layout.SolutionColumn()
	if isSolution && solution != nil {
		return solution.Append(dst, symbols, blank), false
	}
	err := b.Board(i, column, &b.board)
	if err != nil || f == nil {
		isDamaged := isSolution && !errors.Is(err, ErrEmpty)
		return append(dst, b.Field(i, column)...), f != nil && (isDamaged || slices.Contains(b.layout.moves, column))
	}
	f(b.board)
	return b.board.Append(dst, symbols, blank), false
}
