package solver

import (
	"fmt"
	"slices"
)

// A Board is a puzzle or a solution of any [Shape]. It is a view, which owns
// nothing: a copy shares its cells.
//
// Its methods need as many cells as its shape has. [Board.Validate] checks that.
type Board struct {
	Shape Shape
	// Cells holds a digit from 1 to the size for each cell, or 0 for a blank.
	Cells []uint8
	// Marks is nil, except in a pencilmark puzzle, which is 9×9. There it holds
	// the digits that each cell may take: bit 0 for 1, up to bit 8 for 9. A
	// solution must keep to both Cells and Marks.
	Marks []uint16
}

// Board returns a view of the grid.
func (g *Grid) Board() Board { return Board{Cells: g[:]} }

// Grid returns the board's cells as a grid, which shares them. It returns nil
// unless the board is 9×9 and has no pencilmarks.
func (b Board) Grid() *Grid {
	if b.Shape != (Shape{}) || b.Marks != nil || len(b.Cells) != NumCells {
		return nil
	}
	return (*Grid)(b.Cells)
}

// Clone returns a board with cells and marks of its own.
func (b Board) Clone() Board {
	return Board{b.Shape, slices.Clone(b.Cells), slices.Clone(b.Marks)}
}

// CopyFrom makes b a copy of another board. It reuses b's memory.
func (b *Board) CopyFrom(other Board) {
	b.Shape = other.Shape
	b.Cells = append(b.Cells[:0], other.Cells...)
	if other.Marks == nil {
		b.Marks = nil
	} else {
		b.Marks = append(b.Marks[:0], other.Marks...)
	}
}

// Equal reports whether two boards have the same shape, cells and marks.
func (b Board) Equal(other Board) bool {
	sameCells := slices.Equal(b.Cells, other.Cells)
	return b.Shape == other.Shape && sameCells && slices.Equal(b.Marks, other.Marks)
}

// Kind names the sort of puzzle, for a message: "pencilmark", or its shape.
func (b Board) Kind() string {
	if b.Marks != nil {
		return "pencilmark"
	}
	return b.Shape.String()
}

// Clues returns the number of cells that are not blank.
func (b Board) Clues() int {
	if len(b.Cells) == NumCells {
		return (*Grid)(b.Cells).Clues()
	}
	return countFilled(b.Cells)
}

// Allowed returns the digits that a cell's given and marks let it take, whatever
// its peers hold. Bit 0 stands for 1.
func (b Board) Allowed(cell int) uint32 {
	digits := uint32(1)<<b.Shape.Size() - 1
	if given := b.Cells[cell]; given != 0 {
		digits &= 1 << (given - 1)
	}
	if b.Marks != nil {
		digits &= uint32(b.Marks[cell])
	}
	return digits
}

// Validate returns an error if the cells or marks do not fit the shape. It does
// not look at the rules of the game: [Board.Clash] does.
func (b Board) Validate() error {
	size := b.Shape.Size()
	if len(b.Cells) != size*size {
		return fmt.Errorf("%d cells, want %d for %s", len(b.Cells), size*size, b.Shape)
	}
	if exceeds(b.Cells, size) {
		cell := slices.IndexFunc(b.Cells, func(value uint8) bool { return int(value) > size })
		name := b.Shape.CellName(cell)
		return fmt.Errorf("%s holds %d, want 1 to %d, or 0 for a blank", name, b.Cells[cell], size)
	}
	if b.Marks != nil {
		return b.validateMarks()
	}
	return nil
}

func (b Board) validateMarks() error {
	if b.Shape != (Shape{}) {
		return fmt.Errorf("pencilmarks on %s, want 9×9", b.Shape)
	}
	if len(b.Marks) != NumCells {
		return fmt.Errorf("pencilmarks for %d cells, want %d", len(b.Marks), NumCells)
	}
	for cell, marks := range b.Marks {
		if marks >= 1<<9 {
			return fmt.Errorf("%s has a pencilmark above 9", b.Shape.CellName(cell))
		}
	}
	return nil
}

// A Clash is a digit that stands twice in a unit.
type Clash struct {
	Shape Shape
	Digit uint8
	Unit  int
	Cells [2]int
}

// String describes the clash, as in "12 stands twice in row 1, at r1c1 and r1c2".
func (c Clash) String() string {
	return fmt.Sprintf("%d stands twice in %s, at %s and %s",
		c.Digit, c.Shape.UnitName(c.Unit), c.Shape.CellName(c.Cells[0]), c.Shape.CellName(c.Cells[1]))
}

// Clash returns the board's first clash, and whether it has one. A value above
// the size is no digit, and clashes with nothing.
func (b Board) Clash() (Clash, bool) {
	if !b.repeats() {
		return Clash{}, false
	}
	return b.firstClash()
}

func (b Board) firstClash() (Clash, bool) {
	size := b.Shape.Size()
	for unit := range b.Shape.NumUnits() {
		var seenAt [MaxSize + 1]int // by digit: its cell, plus 1
		for i := range size {
			cell := b.Shape.UnitCell(unit, i)
			digit := b.Cells[cell]
			if digit == 0 || int(digit) > size {
				continue
			}
			if seenAt[digit] != 0 {
				return Clash{b.Shape, digit, unit, [2]int{seenAt[digit] - 1, cell}}, true
			}
			seenAt[digit] = cell + 1
		}
	}
	return Clash{}, false
}

// repeats is a quick test for a clash. A value above the size can fool it into
// saying yes.
func (b Board) repeats() bool {
	height, width := b.Shape.BoxRows(), b.Shape.BoxColumns()
	var columns, boxes [32]uint32
	var twice uint32
	cell := 0
	for band := range width {
		for range height {
			var row uint32
			column := 0
			for stack := range height {
				box := &boxes[uint(band*height+stack)%32]
				elsewhere := row | *box
				var segment uint32
				for range width {
					bit := uint32(1) << (b.Cells[cell] % 32)
					twice |= bit & (elsewhere | segment | columns[uint(column)%32])
					segment |= bit
					columns[uint(column)%32] |= bit
					cell, column = cell+1, column+1
				}
				row |= segment
				*box |= segment
			}
		}
	}
	return twice > 1 // bit 0 is that of the blanks
}

// Solves reports whether b is a full board of the puzzle's shape that breaks no
// rule, and keeps the puzzle's givens and pencilmarks.
func (b Board) Solves(puzzle Board) bool {
	if g, givens := b.Grid(), puzzle.Grid(); g != nil && givens != nil {
		return g.Solves(givens)
	}
	size := b.Shape.Size()
	if b.Shape != puzzle.Shape || len(b.Cells) != size*size {
		return false
	}
	for cell, digit := range b.Cells {
		given := puzzle.Cells[cell]
		changed := uint(given) * uint(given^digit) // blanks fall at random, so no branch on them
		if int(digit-1) >= size || changed != 0 {
			return false
		}
	}
	for cell, marks := range puzzle.Marks {
		if marks>>(b.Cells[cell]-1)&1 == 0 {
			return false
		}
	}
	return !b.repeats()
}

// IsSolution reports whether b is full and breaks no rule.
func (b Board) IsSolution() bool { return b.Solves(b) }
