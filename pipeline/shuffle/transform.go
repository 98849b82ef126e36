package shuffle

import (
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/solver"
)

// Apply changes some boards of one shape as [Run] does to make a record's nth copy. Both
// count from 0.
func Apply(seed, record uint64, nth int64, boards ...solver.Board) {
	var m mapping
	for i, b := range boards {
		if i == 0 {
			m.draw(b.Shape, seed, record, nth)
		}
		m.apply(b)
	}
}

// A mapping makes one copy. It has a transform for 9×9 alone, which is far quicker.
type mapping struct {
	grid  symmetry.Transform
	board symmetry.BoardTransform
	image solver.Board
}

func (m *mapping) draw(shape solver.Shape, seed, record uint64, nth int64) {
	if shape == (solver.Shape{}) {
		m.grid = symmetry.Random(seed, copyIndex(record, nth))
	} else {
		m.board = symmetry.RandomFor(shape, seed, copyIndex(record, nth))
	}
}

// apply changes a board of the shape that was drawn for.
func (m *mapping) apply(b solver.Board) {
	if b.Shape == (solver.Shape{}) {
		m.grid.ApplyInPlace((*solver.Grid)(b.Cells))
		return
	}
	m.board.Apply(&m.image, b)
	copy(b.Cells, m.image.Cells)
}
