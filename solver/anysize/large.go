package anysize

import (
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/cdcl"
)

// A largeLayout lists the units of a shape.
type largeLayout struct {
	size      int
	allDigits uint32
	unitsOf   [][3]uint8 // by cell
	cellsOf   [][]uint16 // by unit
}

func newLargeLayout(shape solver.Shape) *largeLayout {
	l := &largeLayout{size: shape.Size(), allDigits: 1<<shape.Size() - 1}
	l.cellsOf = make([][]uint16, shape.NumUnits())
	for cell := range shape.NumCells() {
		units := shape.Units(cell)
		l.unitsOf = append(l.unitsOf, [3]uint8{uint8(units[0]), uint8(units[1]), uint8(units[2])})
		for _, unit := range units {
			l.cellsOf[unit] = append(l.cellsOf[unit], uint16(cell))
		}
	}
	return l
}

// A largeStack is the stack for any size. A position has a word for each cell:
// its candidates, with bit 0 for the digit 1.
type largeStack struct {
	*largeLayout
	layouts   layouts[largeLayout]
	positions []uint32 // one after another
	singles   []uint16 // the cells whose only candidate their peers have yet to lose
}

// cleared marks a cell whose only candidate its peers have lost.
const cleared = 1 << 31

func several(digits uint32) bool { return digits&(digits-1) != 0 }

func (s *largeStack) position(depth int) []uint32 {
	n := len(s.unitsOf)
	return s.positions[depth*n : (depth+1)*n]
}

// extend makes room for the position at depth, and drops those above it.
func (s *largeStack) extend(depth int) {
	n := len(s.unitsOf)
	s.positions = slices.Grow(s.positions[:depth*n], n)[:(depth+1)*n]
}

func (s *largeStack) start(puzzle solver.Board) bool {
	if _, clash := puzzle.Clash(); clash {
		return false
	}
	s.largeLayout = s.layouts.get(puzzle.Shape, newLargeLayout)
	s.extend(0)
	var given [3 * solver.MaxSize]uint32 // by unit
	for cell, digit := range puzzle.Cells {
		for _, unit := range &s.unitsOf[cell] {
			given[unit] |= 1 << digit >> 1
		}
	}
	p := s.position(0)
	for cell, units := range s.unitsOf {
		p[cell] = puzzle.Allowed(cell)
		if puzzle.Cells[cell] == 0 {
			p[cell] &^= given[units[0]] | given[units[1]] | given[units[2]]
		} else if p[cell] != 0 {
			p[cell] |= cleared
		}
	}
	return true
}

func (s *largeStack) settle(depth int) outcome {
	p := s.position(depth)
	s.singles = s.singles[:0]
	for cell, digits := range p {
		if !several(digits) {
			s.singles = append(s.singles, uint16(cell))
		}
	}
	for {
		if !s.placeSingles(p) || !s.findHiddenSingles(p) {
			return dead
		}
		if len(s.singles) == 0 {
			break
		}
	}
	if slices.ContainsFunc(p, func(digits uint32) bool { return digits&cleared == 0 }) {
		return stuck
	}
	return solved
}

// placeSingles empties the list of singles, and reports whether every cell
// still has a candidate.
func (s *largeStack) placeSingles(p []uint32) bool {
	for i := 0; i < len(s.singles); i++ {
		cell := s.singles[i]
		digit := p[cell]
		if digit == 0 {
			return false
		}
		p[cell] = cleared
		for _, unit := range &s.unitsOf[cell] {
			for _, peer := range s.cellsOf[unit] {
				if p[peer]&digit == 0 {
					continue
				}
				p[peer] &^= digit
				if p[peer]&^cleared == 0 {
					return false
				}
				if !several(p[peer]) {
					s.singles = append(s.singles, peer)
				}
			}
		}
		p[cell] |= digit
	}
	s.singles = s.singles[:0]
	return true
}

// findHiddenSingles lists the cells that are a digit's last in some unit. It
// returns false if a digit has none, or if two need the same cell.
func (s *largeStack) findHiddenSingles(p []uint32) bool {
	for _, cells := range s.cellsOf {
		var once, twice, placed uint32
		for _, cell := range cells {
			digits := p[cell]
			once, twice = once|digits, twice|once&digits
			placed |= digits & -(digits / cleared)
		}
		if once&^cleared != s.allDigits {
			return false
		}
		hidden := s.allDigits &^ twice &^ placed
		if hidden == 0 {
			continue
		}
		for _, cell := range cells {
			digit := p[cell] & hidden
			if several(digit) {
				return false
			}
			if digit != 0 && digit != p[cell] {
				p[cell] = digit
				s.singles = append(s.singles, cell)
			}
		}
	}
	return true
}

// split takes the first cell with the fewest candidates.
func (s *largeStack) split(depth int) cdcl.Candidate {
	s.extend(depth + 1)
	rest, next := s.position(depth), s.position(depth+1)
	best, fewest := 0, s.size+1
	for cell := 0; cell < len(rest) && fewest > 2; cell++ {
		if n := bits.OnesCount32(rest[cell]); rest[cell]&cleared == 0 && n < fewest {
			best, fewest = cell, n
		}
	}
	digit := rest[best] & -rest[best]
	copy(next, rest)
	next[best] = digit
	rest[best] &^= digit
	return cdcl.Candidate{Cell: best, Digit: bits.Len32(digit)}
}

func (s *largeStack) write(depth int, cells []uint8) {
	for cell, digits := range s.position(depth) {
		cells[cell] = uint8(bits.Len32(digits &^ cleared))
	}
}
