package matching

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A position is what may still go in each cell. A filled cell is one with a
// single candidate.
type position struct {
	candidates [solver.NumCells]Digits
	changed    unitSet // the units that have lost a candidate since they were filtered
}

// start pencils in the candidates: in a blank cell, the digits that no peer is given.
func (p *position) start(puzzle *solver.Grid) {
	for cell := range p.candidates {
		p.candidates[cell] = allDigits
	}
	for unit := range cellsOf {
		var givens Digits
		for _, cell := range &cellsOf[unit] {
			givens |= only(puzzle[cell])
		}
		for _, cell := range &cellsOf[unit] {
			p.candidates[cell] &^= givens
		}
	}
	for cell, given := range puzzle {
		if given != 0 {
			p.candidates[cell] = only(given)
		}
	}
	p.changed = allUnits
}

// keep removes the cell's candidates that are not among digits.
func (p *position) keep(cell solver.Cell, digits Digits) {
	units := unitsOf[cell]
	if p.candidates[cell]&^digits == 0 {
		units = 0
	}
	p.changed |= units
	p.candidates[cell] &= digits
}

// grid returns the digits of a position whose cells are all filled.
func (p *position) grid() (g solver.Grid) {
	for cell, digit := range p.candidates {
		g[cell] = uint8(digit.index() + 1)
	}
	return g
}

// A unitSet has bit u set for each unit u.
type unitSet uint32

const allUnits unitSet = 1<<solver.NumUnits - 1

// next returns the set's first unit from u on, going round after the last.
func (s unitSet) next(u solver.Unit) solver.Unit {
	return (u + solver.Unit(bits.TrailingZeros32(bits.RotateLeft32(uint32(s), -int(u))))) % 32
}

var cellsOf, unitsOf = func() (cells [solver.NumUnits][9]solver.Cell, units [solver.NumCells]unitSet) {
	for unit := range solver.Unit(solver.NumUnits) {
		cells[unit] = unit.Cells()
		for _, cell := range cells[unit] {
			units[cell] |= 1 << unit
		}
	}
	return cells, units
}()
