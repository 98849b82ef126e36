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
		if !b.IsBoard(i) || !b.fitsOnlyOnEnd(i) {
			continue
		}
		shape := b.Puzzle(i).Shape
		const message = "the record keeps the rules only with its boxes on end; " +
			"give %s %dx%d, or %[1]s %[3]dx%[2]d if they are wide"
		err := advice.Errorf(message, advice.Option("Box"), shape.BoxColumns(), shape.BoxRows())
		return &datasets.Error{File: b.File.Name, Line: b.Records[i].Line, Err: err}
	}
	return nil
}

// fitsOnlyOnEnd goes by the stored solution of record i, or else by its givens.
func (b *Block) fitsOnlyOnEnd(i int) bool {
	wide := b.Puzzle(i)
	if wide.Shape == wide.Shape.Transposed() {
		return false
	}
	if b.StoredBoard(i, &b.stored) == nil {
		wide = b.stored
	}
	onEnd := solver.Board{Shape: wide.Shape.Transposed(), Cells: wide.Cells}
	if _, clashes := wide.Clash(); !clashes {
		return false
	}
	_, clashes := onEnd.Clash()
	return !clashes
}
