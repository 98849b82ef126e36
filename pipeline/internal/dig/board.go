package dig

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A partialBoard is a [partialGrid] for any shape. It knows only when a cell is a single.
type partialBoard struct {
	puzzle, solution *solver.Board // the digger's
	// held has, for each unit, a bit for each digit among its clues.
	held []uint32
}

func (s *partialBoard) start(puzzle, solution *solver.Board) {
	s.puzzle, s.solution = puzzle, solution
	s.held = append(s.held[:0], make([]uint32, puzzle.Shape.NumUnits())...)
	for cell, given := range puzzle.Cells {
		if given != 0 {
			s.toggle(cell)
		}
	}
}

// toggle notes that a cell has gained its clue, or lost it.
func (s *partialBoard) toggle(cell int) {
	for _, unit := range s.puzzle.Shape.Units(cell) {
		s.held[unit] ^= 1 << s.solution.Cells[cell]
	}
}

// seen returns the digits that the clues rule out at a cell.
func (s *partialBoard) seen(cell int) uint32 {
	units := s.puzzle.Shape.Units(cell)
	return s.held[units[0]] | s.held[units[1]] | s.held[units[2]]
}

// forced reports whether the clues make a blank cell a naked or hidden single.
func (s *partialBoard) forced(cell int) bool {
	shape := s.puzzle.Shape
	if bits.OnesCount32(s.seen(cell)) == shape.Size()-1 {
		return true
	}
	for _, unit := range shape.Units(cell) {
		if s.places(s.solution.Cells[cell], unit) == 1 {
			return true
		}
	}
	return false
}

// places counts the blanks of a unit that the clues leave to a digit.
func (s *partialBoard) places(digit uint8, unit int) (n int) {
	for i := range s.puzzle.Shape.Size() {
		cell := s.puzzle.Shape.UnitCell(unit, i)
		if s.puzzle.Cells[cell] == 0 && s.seen(cell)>>digit&1 == 0 {
			n++
		}
	}
	return n
}
