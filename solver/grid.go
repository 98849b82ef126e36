package solver

import (
	"fmt"
	"slices"
	"strings"
)

// A Grid is a puzzle or a solution. It holds a digit from 1 to 9 for each
// [Cell], or 0 for a blank. Any other value is a [CellError].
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
func (g Grid) MarshalText() ([]byte, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	return g.Append(nil, '.'), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (g *Grid) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGrid(string(text))
	return err
}

// Append appends the grid's 81 characters to dst, writing blank, which must be
// '.' or '0', for an empty cell. A cell above 9 is written as '?'.
func (g *Grid) Append(dst []byte, blank byte) []byte {
	end := len(dst) + NumCells
	dst = slices.Grow(dst, NumCells)
	if !spell((*[NumCells]byte)(dst[len(dst):end]), g, blank) {
		return g.Board().Append(dst, Symbols, blank)
	}
	return dst[:end]
}

// Clues returns the number of cells that are not blank.
func (g *Grid) Clues() int { return countClues(g) }
