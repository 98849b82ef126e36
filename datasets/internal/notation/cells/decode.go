package cells

import (
	"encoding/binary"

	"github.com/gridmill/gridmill/solver"
)

// Blanks says how a grid's blanks were written.
type Blanks uint8

// The kinds of blanks. The assembly knows their values.
const (
	Bad   Blanks = iota // the text is not a grid
	Full                // there are none
	Zeros               // all as 0
	Marks               // some in another way
)

// decodeWords is [Decode] in plain Go, eight cells at a time.
func decodeWords(g *solver.Grid, text *[solver.NumCells]byte) Blanks {
	const each = 0x0101010101010101
	var bad, dots uint64
	filled := ^uint64(0)
	for _, at := range [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 73} {
		word := binary.LittleEndian.Uint64(text[at:]) ^ '0'*each
		dot := word >> 4 & each // of the valid characters, only '.' has this bit
		word ^= dot * ('.' ^ '0')
		bad |= word | (word + (0x7F-9)*each + dot*9) // a digit is at most 9, and a dot now 0
		filled &= word + 0x7F*each
		dots |= dot
		binary.LittleEndian.PutUint64(g[at:], word)
	}
	switch {
	case bad&(0x80*each) != 0:
		return Bad
	case dots != 0:
		return Marks
	case ^filled&(0x80*each) != 0:
		return Zeros
	}
	return Full
}
