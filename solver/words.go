package solver

import "encoding/binary"

// Every row of a result file has its grids spelled and its clues counted. So
// these take eight cells at a time, as the bytes of a word, and on amd64 sixteen.

const eachByte = 0x0101010101010101

// wordStarts cover a grid with words, the last two of which overlap.
var wordStarts = [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, NumCells - 8}

// filled maps each digit of a word to 1 and each blank to 0.
func filled(cells uint64) uint64 { return (cells + 15*eachByte) >> 4 & eachByte }

func spellWords(text *[NumCells]byte, g *Grid, blank byte) {
	blanks, rise := uint64(blank)*eachByte, uint64('0'-blank)
	for _, i := range &wordStarts {
		cells := binary.LittleEndian.Uint64(g[i:])
		binary.LittleEndian.PutUint64(text[i:], cells+blanks+filled(cells)*rise)
	}
}

func countCluesWords(g *Grid) int {
	counts := filled(uint64(g[NumCells-1]))
	for i := 0; i <= NumCells-8; i += 8 {
		counts += filled(binary.LittleEndian.Uint64(g[i:]))
	}
	return int(counts * eachByte >> 56)
}
