package lanes

import (
	"encoding/binary"

	"github.com/gridmill/gridmill/solver"
)

// A board holds the 729 candidates of one position:
//
//	byte c, bit d              cell c may hold digit d+1, for d < 8
//	byte 81 + c/8, bit c%8     cell c may hold a 9
//
// The next two bytes are the guess to make, should the position be stuck: a cell,
// and the digits from which to take its lowest. The other bits mean nothing.
//
// It is a struct because Go copies one inline, and an array by a call.
type board struct{ bytes [boardBytes]uint8 }

const (
	boardBytes  = 96
	guessCell   = 92
	guessDigits = 93
)

func (b *board) nine(c solver.Cell) (at *uint8, bit uint8) {
	return &b.bytes[solver.NumCells+c/8], 1 << (c % 8)
}

// split makes the guess that rest holds. It leaves the position with that
// candidate placed in first, and the position without it in rest.
func split(first, rest *board) {
	c := solver.Cell(rest.bytes[guessCell])
	candidates := rest.bytes[c]
	allowed := candidates & rest.bytes[guessDigits]
	digit := allowed & -allowed
	nines, bit := rest.nine(c)
	*first = *rest
	first.bytes[c], rest.bytes[c] = digit, candidates&^digit
	first.bytes[solver.NumCells+c/8] = *nines &^ bit
}

const eachByte = 0x0101010101010101

// eight and setEight take the bytes from j on as one word.
func (b *board) eight(j int) uint64       { return binary.LittleEndian.Uint64(b.bytes[j : j+8]) }
func (b *board) setEight(j int, v uint64) { binary.LittleEndian.PutUint64(b.bytes[j:j+8], v) }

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
