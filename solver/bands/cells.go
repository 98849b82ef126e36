package bands

import (
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A cells is a set of cells, with a word of 32 bits for each band. The first
// two bands share a machine word, so that most operations serve both at once.
//
//	bit   0 ... 8   9   10 ... 18   19   20 ... 28   29   30 31
//	    ┌─────────┬───┬───────────┬────┬───────────┬────┬───────┐
//	    │  row 1  │ 0 │   row 2   │ 0  │   row 3   │ 0  │ spare │
//	    └─────────┴───┴───────────┴────┴───────────┴────┴───────┘
//
// The guard bit after each row catches the carry of arithmetic on all rows at once.
//
// It is a struct and not an array so that the compiler keeps it in registers.
type cells struct {
	upper uint64 // the top band, and from bit 32 the middle one
	lower uint64 // the bottom band
}

const (
	rowStride = 10
	oneRow    = 1<<9 - 1
	eachRow   = 1 | 1<<rowStride | 1<<(2*rowStride) // times a row: that row, all through a band

	// These cover two bands.
	rowStarts = eachRow | eachRow<<32
	rowBits   = rowStarts * oneRow
	guards    = rowStarts << 9
)

func (a cells) and(b cells) cells     { return cells{a.upper & b.upper, a.lower & b.lower} }
func (a cells) or(b cells) cells      { return cells{a.upper | b.upper, a.lower | b.lower} }
func (a cells) without(b cells) cells { return cells{a.upper &^ b.upper, a.lower &^ b.lower} }
func (a cells) others() cells         { return cells{rowBits, eachRow * oneRow}.without(a) }
func (a cells) empty() bool           { return a.upper|a.lower == 0 }

// some returns 0 if the set is empty and otherwise 1, without a branch.
func (a cells) some() uint64 { return -(a.upper | a.lower) >> 63 }

// first returns the set's first cell in reading order, which it must have.
func (a cells) first() place {
	if a.upper != 0 {
		return place(bits.TrailingZeros64(a.upper))
	}
	return place(64 + bits.TrailingZeros64(a.lower))
}

// rowMates returns the other cells of the rows in which the set has a cell.
func (a cells) rowMates() cells {
	return cells{wholeRows(a.upper+rowBits) ^ a.upper, wholeRows(a.lower+rowBits) ^ a.lower}
}

// aloneInRow returns the cells that are the set's only one in their row. If a
// row is empty, it may return any of the set's cells.
func (a cells) aloneInRow() cells { return cells{aloneInRow(a.upper), aloneInRow(a.lower)} }

func aloneInRow(word uint64) uint64 {
	allButFirst := word & (word - rowStarts)
	return word & wholeRows(guards-allButFirst)
}

// wholeRows returns the rows whose guard bit is set.
func wholeRows(word uint64) uint64 {
	word &= guards
	return word - word>>9
}

// triads returns the last cell of each triad in which a word has a cell.
func triads(word uint64) uint64 { return (word | word<<1 | word<<2) & (rowStarts * 0b100_100_100) }

// A place is the number of a cell's bit: under 64 in upper, and from 64 in lower.
type place uint8

const numPlaces = 128

func placeOf(c solver.Cell) place { return place(c/27*32 + c%27/9*rowStride + c%9) }

// only returns the set of one cell.
func (at place) only() cells {
	inLower := uint64(at / 64)
	return cells{(inLower ^ 1) << (at % 64), inLower << (at % 64)}
}

// A digitCells has a set of cells for each digit, counted from 0: first the
// upper words, then the lower ones.
type digitCells [2][9]uint64

func (t *digitCells) get(digit int) cells     { return cells{t[0][digit], t[1][digit]} }
func (t *digitCells) set(digit int, to cells) { t[0][digit], t[1][digit] = to.upper, to.lower }

// at returns a bit for each digit whose set has the cell.
func (t *digitCells) at(cell place) uint64 {
	w, i := &t[cell/64%2], cell%64
	low := w[0]>>i&1 + w[1]>>i&1*2 + w[2]>>i&1*4
	middle := w[3]>>i&1 + w[4]>>i&1*2 + w[5]>>i&1*4
	high := w[6]>>i&1 + w[7]>>i&1*2 + w[8]>>i&1*4
	return low + 8*(middle+8*high)
}

// meeting returns a bit for each digit whose set has a cell of a.
func (t *digitCells) meeting(a cells) uint64 {
	low := t.get(0).and(a).some() + t.get(1).and(a).some()*2 + t.get(2).and(a).some()*4
	middle := t.get(3).and(a).some() + t.get(4).and(a).some()*2 + t.get(5).and(a).some()*4
	high := t.get(6).and(a).some() + t.get(7).and(a).some()*2 + t.get(8).and(a).some()*4
	return low + 8*(middle+8*high)
}
