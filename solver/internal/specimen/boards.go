package specimen

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// A Kind is a sort of board: a shape, or 9×9 with pencilmarks.
type Kind struct {
	Shape solver.Shape
	Marks bool
}

// Kinds lists them all.
func Kinds() []Kind {
	kinds := []Kind{{Marks: true}}
	for _, shape := range solver.Shapes() {
		kinds = append(kinds, Kind{Shape: shape})
	}
	return kinds
}

func (k Kind) String() string { return k.Empty().Kind() }

// Empty returns the board that rules nothing out.
func (k Kind) Empty() solver.Board {
	b := solver.Board{Shape: k.Shape, Cells: make([]uint8, k.Shape.NumCells())}
	if k.Marks {
		b.Marks = slices.Repeat([]uint16{0b1_1111_1111}, len(b.Cells))
	}
	return b
}

// FullBoard returns a board with every cell filled: a plain pattern, in which
// pairs of digits have traded places along random chains.
func (m Maker) FullBoard(shape solver.Shape) solver.Board {
	b, n := Kind{Shape: shape}.Empty(), shape.Size()
	for cell := range b.Cells {
		row, column := cell/n, cell%n
		b.Cells[cell] = uint8((row%shape.BoxRows()*shape.BoxColumns()+row/shape.BoxRows()+column)%n + 1)
	}
	for range 10 * n {
		m.swapInBand(b)
		cell := m.IntN(len(b.Cells))
		trade(b, cell, uint8(1+m.IntN(n)))
	}
	return b
}

// trade puts a digit in a cell, and the cell's old digit in each peer that had
// the new one, and so on.
func trade(b solver.Board, cell int, digit uint8) {
	old := b.Cells[cell]
	b.Cells[cell] = digit
	for _, peer := range peersByShape()[b.Shape][cell] {
		if b.Cells[peer] == digit {
			trade(b, peer, old)
		}
	}
}

// swapInBand exchanges two rows of a band in the columns of one cycle.
func (m Maker) swapInBand(b solver.Board) {
	n, height := b.Shape.Size(), b.Shape.BoxRows()
	first := m.IntN(n)
	second := first/height*height + m.IntN(height)
	upper, lower := b.Cells[first*n:][:n], b.Cells[second*n:][:n]
	before := slices.Clone(upper)
	start := m.IntN(n)
	for column := start; ; {
		upper[column], lower[column] = lower[column], upper[column]
		column = slices.Index(before, upper[column])
		if column == start {
			return
		}
	}
}

// SolvableBoard returns a puzzle that tells so many percent of a full board: of
// its cells, or with pencilmarks, of the digits that each cell does not hold.
func (m Maker) SolvableBoard(kind Kind, percent int) solver.Board {
	b := kind.Empty()
	for cell, digit := range m.FullBoard(kind.Shape).Cells {
		if !kind.Marks {
			if m.IntN(100) < percent {
				b.Cells[cell] = digit
			}
			continue
		}
		for other := range uint8(9) {
			if other+1 != digit && m.IntN(100) < percent {
				b.Marks[cell] &^= 1 << other
			}
		}
	}
	return b
}

// AnyBoard is like [Maker.SolvableBoard], but the result may have any status.
func (m Maker) AnyBoard(kind Kind, percent int) solver.Board {
	b := m.SolvableBoard(kind, percent)
	cell := m.IntN(len(b.Cells))
	switch m.IntN(6) {
	case 0:
		peers := peersByShape()[kind.Shape][cell]
		b.Cells[cell] = uint8(1 + m.IntN(kind.Shape.Size()))
		b.Cells[peers[m.IntN(len(peers))]] = b.Cells[cell]
	case 1, 2:
		for _, cell := range m.Perm(len(b.Cells))[:3] {
			if digits := Choices(b, cell); len(digits) > 0 {
				b.Cells[cell] = digits[m.IntN(len(digits))]
			}
		}
	}
	return b
}
