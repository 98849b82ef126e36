// Package tokens reads grids whose cells are stored as numbers with an offset,
// as models take them. A cell is stored as its digit plus the offset, and a
// blank as the offset alone. So with an offset of 1 a blank is 1 and a nine is
// 10, and with -1 the digits are 0 to 8.
package tokens

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
)

const (
	maxOffset = 100
	// minusOne is a blank where there is no offset.
	minusOne = 0xFF
)

// A Grid holds the stored numbers, each an int8, [tabular.BadCell] or [tabular.NullCell].
type Grid [solver.NumCells]byte

// Check refuses an offset that is out of range. Option names where it is from.
func Check(offset int, option advice.Option) error {
	if offset < -maxOffset || offset > maxOffset {
		return advice.Errorf("%s must be from %d to %d, not %d", option, -maxOffset, maxOffset, offset)
	}
	return nil
}

// Read takes the offset off. It returns the first cell that is then neither a
// digit nor a blank, or -1.
func (t *Grid) Read(g *solver.Grid, offset int) (bad int) {
	if offset >= 0 && t.readWords(g, uint64(offset)) {
		return -1
	}
	for c, n := range t {
		if g[c] = n - byte(offset); n == minusOne && offset == 0 {
			g[c] = 0
		} else if g[c] > 9 {
			return c
		}
	}
	return -1
}

// readWords takes eight cells at a time, and reports whether all were in range.
// A number below the offset borrows from its neighbour, but is itself out of range.
func (t *Grid) readWords(g *solver.Grid, offset uint64) bool {
	const each = 0x0101010101010101
	var bad uint64
	for _, at := range [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 73} {
		word := binary.LittleEndian.Uint64(t[at:]) - offset*each
		bad |= word | (word + (0x7F-9)*each)
		binary.LittleEndian.PutUint64(g[at:], word)
	}
	return bad&(0x80*each) == 0
}

// Write puts a grid in place of the one that t holds. If that had -1 for its
// blanks, so does the new one.
func (t *Grid) Write(g *solver.Grid, offset int) {
	blank := byte(offset)
	for _, n := range t {
		if n == minusOne && offset == 0 {
			blank = n
		}
	}
	for c, digit := range g {
		if t[c] = digit + byte(offset); digit == 0 {
			t[c] = blank
		}
	}
}

// Describe explains an offset in words to follow a column's name, or returns "" for 0.
func Describe(offset int) string {
	if offset == 0 {
		return ""
	}
	return fmt.Sprintf(" with cell offset %d (digits stored as %d to %d)", offset, 1+offset, 9+offset)
}

// A Tally finds the offset of a column from its first grids.
type Tally struct{ grids, plusOne, minusOne int }

// Add counts a grid. It votes for an offset only if it could not be a puzzle, a
// solution or a slip of the pen without one.
func (v *Tally) Add(t *Grid) {
	const (
		many     = 18 // twice what a solution has of any digit
		nearNine = 5  // most of what a solution has
	)
	var count [256]int
	low, high := int8(math.MaxInt8), int8(math.MinInt8)
	for _, n := range t {
		count[n]++
		low, high = min(low, int8(n)), max(high, int8(n))
	}
	switch v.grids++; {
	case low >= 1 && high <= 10 && (count[10] >= nearNine || count[1] >= many && (high == 10 || t.isSound(1))):
		v.plusOne++
	case low == -1 && high <= 8 && count[0] > 0:
		v.minusOne++
	case low == 0 && high == 8 && count[0] < many && count[8] >= nearNine:
		v.minusOne++
	}
}

func (t *Grid) isSound(offset int) bool {
	var g solver.Grid
	if t.Read(&g, offset) >= 0 {
		return false
	}
	_, clash := g.Clash()
	return !clash
}

// Offset returns the offset that was given, if that is not nil, or else the one
// that most grids voted for, or else 0.
func (v *Tally) Offset(given *int) int {
	switch {
	case given != nil:
		return *given
	case 2*v.plusOne > v.grids:
		return 1
	case 2*v.minusOne > v.grids:
		return -1
	}
	return 0
}

// Between returns 1 or -1 if an answer's digits are mostly that far from the
// solution's, and otherwise 0.
func Between(answer, solution []uint8) int {
	var above, below int
	for c, digit := range answer {
		switch digit {
		case solution[c] + 1:
			above++
		case solution[c] - 1:
			below++
		}
	}
	switch {
	case 2*above > len(answer):
		return 1
	case 2*below > len(answer):
		return -1
	}
	return 0
}
