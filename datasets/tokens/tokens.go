// Package tokens reads grids whose cells are stored as numbers with an offset,
// as models take them. A cell is stored as its digit plus the offset, and a
// blank as the offset alone. So with an offset of 1 a blank is 1 and a nine is
// 10, and with -1 the digits are 0 to 8.
//
// A stored number is a byte: an int8, or tabular.BadCell or tabular.NullCell.
package tokens

import (
	"bytes"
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

// Check refuses an offset that is out of range. Option names where it is from.
func Check(offset int, option advice.Option) error {
	if offset < -maxOffset || offset > maxOffset {
		return advice.Errorf("%s must be from %d to %d, not %d", option, -maxOffset, maxOffset, offset)
	}
	return nil
}

// Read takes the offset off the numbers of a grid of a size. It returns the first cell
// that is then neither a digit nor a blank, or -1.
func Read(digits, stored []byte, size, offset int) (bad int) {
	if offset >= 0 && readWords(digits, stored, uint64(size), uint64(offset)) {
		return -1
	}
	for c, n := range stored {
		digits[c] = n - byte(offset)
		if n == minusOne && offset == 0 {
			digits[c] = 0
		} else if int(digits[c]) > size {
			return c
		}
	}
	return -1
}

// readWords takes eight cells at a time, and reports whether all were in range.
// A number below the offset borrows from its neighbour, but is itself out of range.
func readWords(digits, stored []byte, size, offset uint64) bool {
	const each = 0x0101010101010101
	var bad uint64
	last := len(stored) - 8
	for next := 0; next < len(stored); next += 8 {
		at := min(next, last)
		word := binary.LittleEndian.Uint64(stored[at:]) - offset*each
		bad |= word | (word + (0x7F-size)*each)
		binary.LittleEndian.PutUint64(digits[at:], word)
	}
	return bad&(0x80*each) == 0
}

// Write puts digits in place of the stored ones. If those had -1 for their blanks, so
// do the new ones.
func Write(stored, digits []byte, offset int) {
	blank := byte(offset)
	if offset == 0 && bytes.IndexByte(stored, minusOne) >= 0 {
		blank = minusOne
	}
	for c, digit := range digits {
		stored[c] = digit + byte(offset)
		if digit == 0 {
			stored[c] = blank
		}
	}
}

// Describe explains an offset in words to follow a column's name, or returns "" for 0.
func Describe(offset, size int) string {
	if offset == 0 {
		return ""
	}
	return fmt.Sprintf(" with cell offset %d (digits stored as %d to %d)", offset, 1+offset, size+offset)
}

// A Tally finds the offset of a column from its first grids.
type Tally struct{ grids, plusOne, minusOne int }

// Add counts a grid of any size. It votes for an offset only if it could not be a
// puzzle, a solution or a slip of the pen without one.
func (v *Tally) Add(stored []byte) {
	shape, _ := solver.ShapeOfCells(len(stored))
	size := shape.Size()
	many, most := 2*size, size/2+1 // twice what a solution has of any digit, and most of it
	var count [256]int
	low, high := math.MaxInt8, math.MinInt8
	for _, n := range stored {
		count[n]++
		low, high = min(low, int(int8(n))), max(high, int(int8(n)))
	}
	isSound := func(offset int) bool {
		b := solver.Board{Shape: shape, Cells: make([]uint8, len(stored))}
		if Read(b.Cells, stored, size, offset) >= 0 {
			return false
		}
		_, clash := b.Clash()
		return !clash
	}
	mayBeChance := size < 9 // so few numbers must look like a Sudoku too
	blanksAreOnes := count[1] >= many && (high == size+1 || isSound(1))
	isAbove := low >= 1 && high <= size+1 && (count[size+1] >= most || blanksAreOnes)
	isPuzzleBelow := low == -1 && high < size && count[0] > 0
	isSolutionBelow := low == 0 && high == size-1 && count[0] < many && count[size-1] >= most
	v.grids++
	switch {
	case isAbove && (!mayBeChance || isSound(1)):
		v.plusOne++
	case (isPuzzleBelow || isSolutionBelow) && (!mayBeChance || isSound(-1)):
		v.minusOne++
	}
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
