package anysize

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/cdcl"
)

// smallSize is the largest size whose cells fit in a word.
const smallSize = 8

// A smallPosition has a word for each digit: the cells where it may stand.
//
// Every small shape has boxes of two rows, once those on end are transposed. A
// row is a byte, with a half for each of its two boxes. So a band is 16 bits:
//
//	bit  0 1 2 3   4  5  6  7      6×6 leaves the last bit of each half
//	    ┌───────┬────────────┐     unused, and the last band
//	    │   A   │     B      │
//	    │   C   │     D      │     A digit stands in A and D, or in B and C.
//	    └───────┴────────────┘
//	bit  8 ... 11  12 ... 15
type smallPosition [smallSize]uint64

const (
	eachRow  = 0x0101_0101_0101_0101
	eachHalf = 0x1111_1111_1111_1111
	eachBand = 0x0001_0001_0001_0001
)

// A smallLayout says where the cells of a shape are in a word.
type smallLayout struct {
	size   int
	all    uint64
	bitOf  [64]uint64 // by cell
	cellAt [64]uint8  // by bit
	// spread has, for the bits of a row, a word with a 1 in the byte of each of those
	// columns. It is nil if the boxes are on end.
	spread *[256]uint64
}

func newSmallLayout(shape solver.Shape) *smallLayout {
	l := &smallLayout{size: shape.Size()}
	width := l.size / 2
	for cell := range shape.NumCells() {
		row, column := cell/l.size, cell%l.size
		if shape.BoxRows() != 2 {
			row, column = column, row
		}
		bit := 8*row + column/width*4 + column%width
		l.bitOf[cell], l.cellAt[bit] = 1<<bit, uint8(cell)
		l.all |= 1 << bit
	}
	if shape.BoxRows() == 2 {
		l.spread = new([256]uint64)
		for row := range l.spread {
			for column, bit := range l.bitOf[:l.size] {
				l.spread[row] |= min(uint64(row)&bit, 1) << (8 * column)
			}
		}
	}
	return l
}

// A smallStack is the stack for sizes up to smallSize.
type smallStack struct {
	*smallLayout
	layouts   layouts[smallLayout]
	positions [smallSize*smallSize + 1]smallPosition
}

func (s *smallStack) start(puzzle solver.Board) bool {
	s.smallLayout = s.layouts.get(puzzle.Shape, newSmallLayout)
	// The cells of each value, in two lots so that a run of blanks is no long chain.
	var even, odd [16]uint64
	for cell := 1; cell < len(puzzle.Cells); cell += 2 {
		even[puzzle.Cells[cell-1]%16] |= s.bitOf[(cell-1)%64]
		odd[puzzle.Cells[cell]%16] |= s.bitOf[cell%64]
	}
	var clashing uint64
	for digit := range s.size {
		given := even[digit+1] | odd[digit+1]
		clashing |= repeats(given)
		s.positions[0][digit] = given | even[0] | odd[0]
	}
	return clashing == 0
}

// settle sweeps over the digits, with no branch in a sweep.
func (s *smallStack) settle(depth int) outcome {
	digits := s.positions[depth][:s.size]
	var once, twice uint64 // the cells with at least so many candidates
	for _, cells := range digits {
		once, twice = once|cells, twice|once&cells
	}
	for once == s.all && twice != 0 {
		var claimed uint64 // the cells that are some digit's last in a line
		var alone smallPosition
		var emptyRows uint64
		columns := uint8(s.all)
		for digit, cells := range digits {
			cells &^= claimed
			placed := cells &^ twice
			cells = keepDiagonals(cells&^linesOf(placed) | placed)

			inColumns, crowdedColumns := countColumns(cells)
			columns &= inColumns
			lessFirst := cells - eachRow // an empty row borrows, which sets its last bit
			emptyRows |= lessFirst &^ cells
			crowdedRows := rowsOf(cells&lessFirst) * 0xff
			only := cells &^ (crowdedRows & (uint64(crowdedColumns) * eachRow))
			digits[digit], alone[digit%smallSize] = cells, only
			claimed |= only
		}
		if columns != uint8(s.all) || emptyRows>>7&eachRow&s.all != 0 {
			return dead
		}

		before := twice
		once, twice = 0, 0
		for digit, cells := range digits {
			cells = cells&^claimed | alone[digit%smallSize]
			digits[digit] = cells
			once, twice = once|cells, twice|once&cells
		}
		if twice == before && once == s.all {
			return stuck
		}
	}

	wrong := once ^ s.all
	for _, cells := range digits {
		wrong |= repeats(cells)
	}
	if wrong != 0 {
		return dead
	}
	return solved
}

// repeats returns something other than zero if two of the cells share a unit.
func repeats(cells uint64) uint64 {
	_, inColumn := countColumns(cells)
	boxes := (cells | cells>>8) & (0xff * eachBand)
	return uint64(inColumn) | cells&(cells-rowsOf(cells)) | boxes&(boxes-halvesOf(boxes))
}

// halvesOf returns the first bit of each half of a row that has one of the cells.
func halvesOf(cells uint64) uint64 {
	const low = 7 * eachHalf
	return (cells&low + low | cells) >> 3 & eachHalf
}

// rowsOf returns the first bit of each row that has one of the cells.
func rowsOf(cells uint64) uint64 {
	const low = 0x7f * eachRow
	return (cells&low + low | cells) >> 7 & eachRow
}

// linesOf returns all the rows and columns that have one of the cells.
func linesOf(cells uint64) uint64 {
	columns := cells | cells>>32
	columns |= columns >> 16
	columns |= columns >> 8
	return rowsOf(cells)*0xff | columns&0xff*eachRow
}

// keepDiagonals empties each half of a row whose opposite in the band is empty.
// That clears the box of a placed digit, and finds a band's locked candidates.
func keepDiagonals(cells uint64) uint64 {
	open := halvesOf(cells)
	falling, rising := open&(open>>12)&eachBand, open&(open>>4)&(eachBand<<4)
	return cells & (falling*0xf00f | rising*0xff)
}

// countColumns returns the columns that have at least one of the cells, and at least two.
func countColumns(cells uint64) (once, twice uint8) {
	a1, a2 := cells|cells>>32, cells&(cells>>32)
	b1, b2 := a1|a1>>16, a2|a2>>16|a1&(a1>>16)
	return uint8(b1 | b1>>8), uint8(b2 | b2>>8 | b1&(b1>>8))
}

// split takes the first cell with two candidates, or else with any choice.
func (s *smallStack) split(depth int) cdcl.Candidate {
	rest, next := &s.positions[depth], &s.positions[depth+1]
	var once, twice, thrice uint64
	for _, cells := range rest[:s.size] {
		once, twice, thrice = once|cells, twice|once&cells, thrice|twice&cells
	}
	among := twice &^ thrice
	if among == 0 {
		among = twice
	}
	bit := among & -among
	digit := 0
	for rest[digit]&bit == 0 {
		digit++
	}
	for other, cells := range rest {
		next[other] = cells &^ bit
	}
	next[digit] |= bit
	rest[digit] &^= bit
	return cdcl.Candidate{Cell: int(s.cellAt[bits.TrailingZeros64(bit)]), Digit: digit + 1}
}

func (s *smallStack) write(depth int, cells []uint8) {
	if s.spread != nil {
		s.writeRows(&s.positions[depth], cells)
		return
	}
	for digit, placed := range s.positions[depth][:s.size] {
		for ; placed != 0; placed &= placed - 1 {
			cells[s.cellAt[bits.TrailingZeros64(placed)%64]] = uint8(digit + 1)
		}
	}
}

// writeRows makes each row as one word, from the three bits of its digits less one.
func (s *smallStack) writeRows(p *smallPosition, cells []uint8) {
	ones, twos, fours := p[1]|p[3], p[2]|p[3], uint64(0)
	if s.size >= 6 {
		ones, fours = ones|p[5], p[4]|p[5]
	}
	if s.size == 8 {
		ones, twos, fours = ones|p[7], twos|p[6]|p[7], fours|p[6]|p[7]
	}
	var rows [smallSize * smallSize]uint8
	for at := 0; at < len(cells); at += s.size {
		row := s.spread[uint8(ones)] + 2*s.spread[uint8(twos)] + 4*s.spread[uint8(fours)]
		binary.LittleEndian.PutUint64(rows[at:], row+eachRow)
		ones, twos, fours = ones>>8, twos>>8, fours>>8
	}
	copy(cells, rows[:])
}
