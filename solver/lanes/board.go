package lanes

import (
	"encoding/binary"
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// A board holds the 729 candidates of one position:
//
//	byte c, bit d              cell c may hold digit d+1, for d < 8
//	byte 81 + c/8, bit c%8     cell c may hold a 9
//
// The other bits mean nothing.
//
// It is a struct because Go copies one inline, and an array by a call.
type board struct{ bytes [boardBytes]uint8 }

const boardBytes = 96

func (b *board) nine(c solver.Cell) (at *uint8, bit uint8) {
	return &b.bytes[solver.NumCells+c/8], 1 << (c % 8)
}

// split takes two equal boards. It leaves only the lowest candidate of a cell in
// the first, and the others in the rest. The cell has at least two, so the lowest
// is not a 9.
func split(c solver.Cell, first, rest *board) {
	candidates := rest.bytes[c]
	first.bytes[c], rest.bytes[c] = candidates&-candidates, candidates&(candidates-1)
	nines, bit := rest.nine(c)
	first.bytes[solver.NumCells+c/8] = *nines &^ bit
}

const eachByte = 0x0101010101010101

// eight and setEight take the bytes from j on as one word.
func (b *board) eight(j int) uint64       { return binary.LittleEndian.Uint64(b.bytes[j : j+8]) }
func (b *board) setEight(j int, v uint64) { binary.LittleEndian.PutUint64(b.bytes[j:j+8], v) }

// noCell is the last cell, which anyOpen overlooks.
const noCell = solver.NumCells - 1

// anyOpen returns the first cell with several candidates below 9, or noCell.
func (b *board) anyOpen() solver.Cell {
	for c := 0; c < solver.NumCells-1; c += 8 {
		// Clear the lowest bit of each byte. The top bits stop any borrow.
		cells := b.eight(c)
		if others := cells & (cells | 0x80*eachByte - eachByte); others != 0 {
			return solver.Cell(c + bits.TrailingZeros64(others)/8)
		}
	}
	return noCell
}

// followsRules reports whether a board whose cells are all single is a solution.
//
// The nine bytes of a unit add up to 0xff under exclusive or only if each digit
// from 1 to 8 is there once, which leaves one cell for the 9. With the rows right,
// so is the last column once the others are, and likewise a band's last box.
func (b *board) followsRules() bool {
	var columns, wrong uint64
	for first := 0; first < solver.NumCells; first += 27 {
		band := (*[27]uint8)(b.bytes[first:])
		x, y, z := binary.LittleEndian.Uint64(band[:]), binary.LittleEndian.Uint64(band[9:]), binary.LittleEndian.Uint64(band[18:])
		wrong |= uint64(^((fold(x) ^ band[8]) & (fold(y) ^ band[17]) & (fold(z) ^ band[26])))
		triads := x ^ y ^ z
		wrong |= ^(triads ^ triads>>8 ^ triads>>16) & 0xff0000ff
		columns ^= triads
	}
	return wrong|^columns == 0
}

// fold returns the exclusive or of a word's bytes.
func fold(x uint64) uint8 {
	x ^= x >> 32
	x ^= x >> 16
	return uint8(x ^ x>>8)
}
