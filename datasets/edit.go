package datasets

import (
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
func (b *Block) AppendMapped(
	dst []byte, i int, f func(solver.Board), solution *solver.Board,
) (out []byte, left []int) {
	if b.Records[i].Err != nil {
		return append(dst, b.Raw(i)...), nil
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
func (b *Block) AppendMappedField(
	dst []byte, i, column int, f func(solver.Board), solution *solver.Board,
) (out []byte, left bool) {
	if b.Records[i].Err != nil {
		return append(dst, b.Field(i, column)...), false
	}
	e := b.startEdit(i, f, solution)
	dst = e.AppendText(dst, column, b.Field(i, column))
	return dst, len(e.Left) > 0 || f != nil && slices.Contains(b.layout.moves, column)
}

func (b *Block) startEdit(i int, f func(solver.Board), solution *solver.Board) *notation.Edit {
	l, e := b.layout.found, &b.edit
	e.Formats, e.PuzzleColumn, e.SolutionColumn = l.Formats, l.Puzzle, l.Solution
	e.Others, e.Left, e.Solution = f, e.Left[:0], nil
	if l.Solution >= 0 {
		e.Solution = solution
	}
	e.Fill = f != nil && e.Solution != nil
	puzzle, symbols := b.Puzzle(i), b.Symbols(i)
	e.Old.Set(puzzle, symbols)
	e.Puzzle.Set(puzzle, symbols)
	if f != nil {
		f(e.Puzzle.Board())
	}
	return e
}
