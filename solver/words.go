package solver

import (
	"encoding/binary"
	"unsafe"
)

// Every row of a result file has its grids validated, spelled and counted. So
// these take eight cells at a time, as the bytes of a word, and on amd64 sixteen.

const eachByte = 0x0101010101010101

// wordStarts cover a grid with words, the last two of which overlap.
var wordStarts = [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, NumCells - 8}

// above sets the top bit of each byte that exceeds limit, which is under 128.
// The other bits mean nothing.
func above(cells, limit uint64) uint64 { return cells&(127*eachByte) + (127-limit)*eachByte | cells }

// filled maps each blank of a word to 0, and each other byte to 1.
func filled(cells uint64) uint64 { return above(cells, 0) >> 7 & eachByte }

func inRange(g *Grid) bool { return allInRange(unsafe.Slice(g, 1)) }

// spellWords reports whether the cells are in range. If not, the text is wrong. It is 1.6
// times as fast as spellBoard.
func spellWords(text *[NumCells]byte, g *Grid, blank byte) bool {
	var excess uint64
	blanks, rise := uint64(blank)*eachByte, uint64('0'-blank)
	for _, i := range &wordStarts {
		cells := binary.LittleEndian.Uint64(g[i:])
		binary.LittleEndian.PutUint64(text[i:], cells+blanks+filled(cells)*rise)
		excess |= above(cells, 9)
	}
	return excess>>7&eachByte == 0
}

// The rest are for a board, which has at least eight cells. Its last word may
// overlap the one before.

// exceeds reports whether any cell is above limit.
func exceeds(cells []uint8, limit int) bool {
	excess := above(binary.LittleEndian.Uint64(cells[len(cells)-8:]), uint64(limit))
	for ; len(cells) > 8; cells = cells[8:] {
		excess |= above(binary.LittleEndian.Uint64(cells), uint64(limit))
	}
	return excess>>7&eachByte != 0
}

// spellBoard writes [Symbols], and reports whether no cell is above size.
func spellBoard(text, cells []uint8, size int, blank byte) bool {
	var excess uint64
	for i := 0; i < len(cells); i += 8 {
		at := min(i, len(cells)-8)
		word := binary.LittleEndian.Uint64(cells[at:])
		excess |= above(word, uint64(size))
		given, letters := filled(word), above(word, 9)>>7&eachByte
		word += given*'0' + (given^eachByte)*uint64(blank) + letters*('A'-'0'-10)
		binary.LittleEndian.PutUint64(text[at:], word)
	}
	return excess>>7&eachByte == 0
}

// countFilled takes any number of cells.
func countFilled(cells []uint8) (n int) {
	for ; len(cells) >= 8; cells = cells[8:] {
		n += int(filled(binary.LittleEndian.Uint64(cells)) * eachByte >> 56)
	}
	for _, digit := range cells {
		n += int(min(digit, 1))
	}
	return n
}
