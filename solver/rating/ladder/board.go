package ladder

import (
	"encoding/binary"

	"github.com/gridmill/gridmill/solver"
)

// A board is a puzzle on the way to its known solution. A step can remove only
// false candidates, so a board stores just those.
type board struct {
	solution *solver.Grid
	open     cellSet    // the empty cells
	truth    [9]cellSet // where the solution has each digit
	// wrong has each digit's false candidates. Filling a cell does not clear
	// it here, so read it through falseOf.
	wrong [9]cellSet
}

// start pencils in the candidates that the givens allow.
func (b *board) start(puzzle, solution *solver.Grid) {
	b.solution = solution
	b.open = allCells.without(filledCells(puzzle))
	b.truth = [9]cellSet{}
	for c, digit := range solution[:cellsInLo] {
		b.truth[digit-1].lo |= 1 << uint(c)
	}
	for c, digit := range solution[cellsInLo:] {
		b.truth[digit-1].hi |= 1 << uint(c)
	}
	for d, truth := range &b.truth {
		givens := truth.without(b.open)
		b.wrong[d] = b.open.without(truth.or(givens.rows()).or(givens.columns()).or(givens.boxes()))
	}
}

// filledCells takes the cells eight at a time, as the bytes of a word.
func filledCells(g *solver.Grid) cellSet {
	const eachByte, gather = 0x0101010101010101, 0x0102040810204080
	eight := func(from int) uint64 {
		return (binary.LittleEndian.Uint64(g[from:]) + 15*eachByte) >> 4 & eachByte * gather >> 56
	}
	return cellSet{
		eight(0) | eight(8)<<8 | eight(16)<<16 | eight(24)<<24 | eight(32)<<32 | eight(40)<<40 | eight(46)<<46,
		eight(54) | eight(62)<<8 | eight(70)<<16 | eight(73)<<19,
	}
}

func (b *board) falseOf(d int) cellSet { return b.wrong[d].and(b.open) }
func (b *board) trueOf(d int) cellSet  { return b.truth[d].and(b.open) }
func (b *board) places(d int) cellSet  { return b.wrong[d].or(b.truth[d]).and(b.open) }

func (b *board) emptyIn(unit int) int { return b.open.and(inUnit[unit]).count() }

// answer returns the digit that belongs in a cell.
func (b *board) answer(cell int) int { return int(b.solution[cell]) - 1 }

// fill places a cell's true digit.
func (b *board) fill(cell int) {
	d := b.answer(cell)
	b.open = b.open.without(only[cell])
	b.wrong[d] = b.wrong[d].without(peers[cell])
}

// agrees reports whether a move keeps to the solution.
func (b *board) agrees(m *move) bool {
	if m.fills {
		return b.answer(m.placed.cell()) == m.placed.digit()
	}
	var lost cellSet
	for d, cells := range &m.removed {
		lost = lost.or(cells.and(b.truth[d]))
	}
	return !lost.any()
}

// grid returns the filled cells.
func (b *board) grid() solver.Grid {
	g := *b.solution
	for s := b.open; s.any(); s = s.rest() {
		g[s.first()] = 0
	}
	return g
}
