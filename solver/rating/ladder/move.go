package ladder

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A move is a [Step] in a form that needs no allocation.
type move struct {
	technique Technique
	form      Form
	value     Value

	fills   bool
	placed  candidate
	removed [9]cellSet

	cells, extraCells              cellSet
	digits, extraDigits, setDigits mask
	units, covers                  unitSet
	// order lists cells, where their order means something.
	order    []solver.Cell
	branches []Branch
}

// A unitSet has a bit for each unit.
type unitSet uint32

const allUnits unitSet = 1<<solver.NumUnits - 1

var unitsAround = forCells(func(c solver.Cell) (units unitSet) {
	for _, u := range c.Units() {
		units |= unitBit(int(u))
	}
	return units
})

func unitBit(unit int) unitSet { return 1 << (uint(unit) & 31) }

func (s unitSet) first() int { return bits.TrailingZeros32(uint32(s)) }

func (s unitSet) cells() (cells cellSet) {
	for ; s != 0; s &= s - 1 {
		cells = cells.or(inUnit[s.first()])
	}
	return cells
}

func (s unitSet) list() (units []solver.Unit) {
	for ; s != 0; s &= s - 1 {
		units = append(units, solver.Unit(s.first()))
	}
	return units
}

// begin starts the move that a technique has found.
func (r *Rater) begin(t Technique) *move {
	r.move = move{technique: t, value: t.Base()}
	return &r.move
}

func (m *move) place(c candidate) { m.fills, m.placed = true, c }

func (m *move) remove(c candidate) {
	m.removed[c.digit()] = m.removed[c.digit()].or(only[c.cell()])
}

// removeDigits has the move remove whichever of some digits some cells hold,
// and reports whether they hold any.
func (v *view) removeDigits(m *move, digits mask, cells cellSet) bool {
	var all cellSet
	for ; digits != 0; digits = digits.rest() {
		d := digits.first()
		lost := cells.and(v.shown[d])
		m.removed[d], all = m.removed[d].or(lost), all.or(lost)
	}
	return all.any()
}

func (m *move) isSingle() bool {
	return m.technique <= HiddenSingleInLine || m.technique == NakedSingle
}

func (m *move) single() Single {
	s := Single{Placement: Placement{m.placed.public(), m.technique}}
	if m.units != 0 {
		s.Unit = solver.Unit(m.units.first())
	}
	return s
}

// step describes a move that is made on some pencil marks.
func (m *move) step(grid solver.Grid, pencil *marks) Step {
	s := Step{
		Technique: m.technique, Form: m.form, Value: m.value, Grid: grid,
		Cells: m.cells.list(), ExtraCells: m.extraCells.list(),
		Digits: Digits(m.digits), ExtraDigits: Digits(m.extraDigits), SetDigits: Digits(m.setDigits),
		Units: m.units.list(), Covers: m.covers.list(), Branches: m.branches,
	}
	copy(s.Cells, m.order)
	for cell := range s.Candidates {
		s.Candidates[cell] = Digits(pencil[cell])
	}
	var losers cellSet
	for _, cells := range &m.removed {
		losers = losers.or(cells)
	}
	for ; losers.any(); losers = losers.rest() {
		cell := losers.first()
		for d, cells := range &m.removed {
			if cells.has(cell) {
				s.Removed = append(s.Removed, candidateAt(cell, d).public())
			}
		}
	}
	if m.fills {
		s.Placed = m.placed.public()
	}
	if m.technique == DirectPointing || m.technique == DirectClaiming {
		if s.Units[1] != unitOfKind(s.Placed.Cell, s.Units[1]) {
			s.Units[0], s.Units[1] = s.Units[1], s.Units[0]
		}
	}
	return s
}

// unitOfKind returns the cell's row, column or box, whichever like is.
func unitOfKind(c solver.Cell, like solver.Unit) solver.Unit { return c.Units()[like/9] }
