package run

import (
	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

// checkBoxes fails at a record that makes sense only with its boxes on end, unless the
// user has said how they lie. A job that writes a dataset would otherwise spoil it.
func (b *Block) checkBoxes() error {
	if len(b.Boards) == 0 || b.File.Origin.Box != "" {
		return nil
	}
	for i := range b.Records {
		if !b.IsBoard(i) {
			continue
		}
		board := b.Puzzle(i)
		if board.Shape != board.Shape.Transposed() && b.StoredBoard(i, &b.stored) == nil {
			board = b.stored
		}
		if err := CheckBoxes(board); err != nil {
			return &datasets.Error{File: b.File.Name, Line: b.Records[i].Line, Err: err}
		}
	}
	return nil
}

// CheckBoxes fails if a record keeps the rules only with its boxes on end. The board is
// its stored solution, or else its givens.
func CheckBoxes(wide solver.Board) error {
	onEnd := solver.Board{Shape: wide.Shape.Transposed(), Cells: wide.Cells}
	if onEnd.Shape == wide.Shape {
		return nil
	}
	if _, clashes := wide.Clash(); !clashes {
		return nil
	}
	if _, clashes := onEnd.Clash(); clashes {
		return nil
	}
	const message = "the record keeps the rules only with its boxes on end; " +
		"give %s %s, or %[1]s %[3]s if they are wide"
	return advice.Errorf(message, advice.Option("Box"), onEnd.Shape.Box(), wide.Shape.Box())
}
