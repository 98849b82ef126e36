package bitmask

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A mask is a set of digits. Bit 0 stands for 1, and bit 8 for 9.
type mask uint32

const allDigits mask = 1<<9 - 1

func (m mask) several() bool { return m&(m-1) != 0 }
func (m mask) lowest() mask  { return m & -m }
func (m mask) count() int    { return bits.OnesCount32(uint32(m)) }

// A cell carries its three units with it, to save looking them up.
type cell struct {
	index            solver.Cell
	row, column, box solver.Unit
}

var cells = func() (cells [solver.NumCells]cell) {
	for c := range solver.Cell(solver.NumCells) {
		units := c.Units()
		cells[c] = cell{c, units[0], units[1], units[2]}
	}
	return cells
}()

// unitMasks has a set of digits for each unit.
type unitMasks [solver.NumUnits]mask

// add puts digits into the set of each of the cell's units.
func (m *unitMasks) add(c cell, digits mask) {
	m[c.row] |= digits
	m[c.column] |= digits
	m[c.box] |= digits
}

// around returns the digits in any of the cell's units.
func (m *unitMasks) around(c cell) mask { return m[c.row] | m[c.column] | m[c.box] }

// A position is a grid partly filled in.
type position struct {
	grid    solver.Grid
	placed  unitMasks
	open    [solver.NumCells]cell // the blank cells come first, in no order
	numOpen int
}

func (p *position) start(puzzle *solver.Grid) {
	p.grid, p.placed, p.numOpen = *puzzle, unitMasks{}, 0
	for i, given := range puzzle {
		p.placed.add(cells[i], 1<<given>>1)
		p.open[p.numOpen] = cells[i]
		if given == 0 {
			p.numOpen++
		}
	}
}

func (p *position) candidates(c cell) mask { return allDigits &^ p.placed.around(c) }

// take removes open cell i from the list, whose last cell moves into the gap.
func (p *position) take(i int) cell {
	c := p.open[i]
	p.numOpen--
	p.open[i] = p.open[p.numOpen]
	return c
}

// place writes a digit into a cell that has been taken.
func (p *position) place(c cell, digit mask) {
	p.grid[c.index] = uint8(bits.Len32(uint32(digit)))
	p.placed.add(c, digit)
}

// placeSingles places naked and hidden singles until there are none, and
// reports whether the position is still alive.
func (p *position) placeSingles() bool {
	for p.numOpen > 0 {
		before := p.numOpen
		if !p.placeNakedSingles() {
			return false
		}
		if p.numOpen < before {
			continue // these are the cheaper kind, so use them up first
		}
		if !p.placeHiddenSingles() {
			return false
		}
		if p.numOpen == before {
			break
		}
	}
	return true
}

// placeNakedSingles fills the cells that have one candidate. It returns false
// if a cell has none.
func (p *position) placeNakedSingles() bool {
	for i := p.numOpen - 1; i >= 0; i-- {
		candidates := p.candidates(p.open[i])
		if candidates.several() {
			continue
		}
		if candidates == 0 {
			return false
		}
		p.place(p.take(i), candidates)
	}
	return true
}

// placeHiddenSingles places the digits that have one cell left in some unit. It
// returns false if a digit has none, or if two need the same cell.
func (p *position) placeHiddenSingles() bool {
	var once, twice unitMasks // the digits that fit at least so many open cells
	for _, c := range p.open[:p.numOpen] {
		candidates := p.candidates(c)
		twice[c.row] |= once[c.row] & candidates
		twice[c.column] |= once[c.column] & candidates
		twice[c.box] |= once[c.box] & candidates
		once.add(c, candidates)
	}
	for u := range once {
		if once[u]|p.placed[u] != allDigits {
			return false
		}
	}

	// The counts go stale as digits are placed, but only by being too high.
	for i := p.numOpen - 1; i >= 0; i-- {
		c := p.open[i]
		hidden := p.candidates(c) &^ (twice[c.row] & twice[c.column] & twice[c.box])
		if hidden == 0 {
			continue
		}
		if hidden.several() {
			return false
		}
		p.place(p.take(i), hidden)
	}
	return true
}

// takeTightest takes an open cell with the fewest candidates. With the singles
// placed, two is as few as there can be.
func (p *position) takeTightest() cell {
	best, fewest := 0, 10
	for i := 0; i < p.numOpen && fewest > 2; i++ {
		if n := p.candidates(p.open[i]).count(); n < fewest {
			best, fewest = i, n
		}
	}
	return p.take(best)
}
