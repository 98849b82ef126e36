package shuffle

import (
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/solver"
)

// Transform returns what [Run] applies to make a record's nth copy. Both count from 0.
func Transform(seed, record uint64, nth int64) symmetry.Transform {
	return symmetry.Random(seed, copyIndex(record, nth))
}

// BoardTransform is [Transform] for a record of any shape.
func BoardTransform(shape solver.Shape, seed, record uint64, nth int64) symmetry.BoardTransform {
	return symmetry.RandomFor(shape, seed, copyIndex(record, nth))
}

// A mapping makes one copy. It has a transform for 9×9 alone, which is far quicker.
type mapping struct {
	grid  symmetry.Transform
	board symmetry.BoardTransform
	image solver.Board
}

func (m *mapping) draw(shape solver.Shape, seed, record uint64, nth int64) {
	if shape == (solver.Shape{}) {
		m.grid = Transform(seed, record, nth)
	} else {
		m.board = BoardTransform(shape, seed, record, nth)
	}
}

// apply changes a board of the shape that was drawn for.
func (m *mapping) apply(b solver.Board) {
	if g := b.Grid(); g != nil {
		*g = m.grid.Apply(g)
		return
	}
	m.board.Apply(&m.image, b)
	copy(b.Cells, m.image.Cells)
}
