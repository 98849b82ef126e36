package solver

import (
	"encoding/binary"
	"fmt"
	"strings"
)

// A Grid is a puzzle or a solution. It holds a digit from 1 to 9 for each
// [Cell], or 0 for a blank. No other value may be passed to a solver.
type Grid [NumCells]uint8

// blanks are the characters that people write for an empty cell.
const blanks = ".0_-*xX"

// ParseGrid reads 81 characters in reading order: digits, with any of
// ". 0 _ - * x" for a blank.
func ParseGrid(text string) (Grid, error) {
	var g Grid
	cells := 0
	for _, r := range text {
		switch {
		case '1' <= r && r <= '9':
			if cells < NumCells {
				g[cells] = uint8(r - '0')
			}
		case !strings.ContainsRune(blanks, r):
			return Grid{}, fmt.Errorf("stray character %q at position %d", r, cells+1)
		}
		cells++
	}
	if cells != NumCells {
		return Grid{}, fmt.Errorf("%d cells, want %d", cells, NumCells)
	}
	return g, nil
}

// String returns the grid as 81 characters, with "." for a blank.
func (g Grid) String() string { return string(g.Append(nil, '.')) }

// MarshalText implements [encoding.TextMarshaler].
func (g Grid) MarshalText() ([]byte, error) { return g.Append(nil, '.'), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (g *Grid) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGrid(string(text))
	return err
}

// Every row of a result file passes through Append and Clues, so they take
// eight cells at a time, as the bytes of a word.
const eachByte = 0x0101010101010101

// filled maps each digit of a word to 1 and each blank to 0.
func filled(cells uint64) uint64 { return (cells + 15*eachByte) >> 4 & eachByte }

// Append appends the grid's 81 characters to dst, writing blank, which must be
// '.' or '0', for an empty cell.
func (g *Grid) Append(dst []byte, blank byte) []byte {
	dst = append(dst, g[:]...)
	text := (*[NumCells]byte)(dst[len(dst)-NumCells:])
	blanks, rise := uint64(blank)*eachByte, uint64('0'-blank)
	for i := 0; i < NumCells-1; i += 8 {
		cells := binary.LittleEndian.Uint64(g[i:])
		binary.LittleEndian.PutUint64(text[i:], cells+blanks+filled(cells)*rise)
	}
	last := uint64(g[NumCells-1])
	text[NumCells-1] = byte(last + blanks + filled(last)*rise)
	return dst
}

// Clues returns the number of cells that are not blank.
func (g *Grid) Clues() int {
	counts := filled(uint64(g[NumCells-1]))
	for i := 0; i < NumCells-1; i += 8 {
		counts += filled(binary.LittleEndian.Uint64(g[i:]))
	}
	return int(counts * eachByte >> 56)
}
