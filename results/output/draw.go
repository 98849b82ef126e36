package output

import (
	"bytes"

	"github.com/gridmill/gridmill/solver"
)

const rule = "+-------+-------+-------+\n"

// DrawGrid appends g in a box, 13 lines of 25 characters. A star stands before
// each cell for which marked, which may be nil, is true.
func DrawGrid(dst []byte, g *solver.Grid, marked func(solver.Cell) bool) []byte {
	var buf [solver.NumCells]byte
	for c, char := range g.Append(buf[:0], '.') {
		if c%27 == 0 {
			dst = append(dst, rule...)
		}
		if c%9 == 0 {
			dst = append(dst, '|')
		}
		if marked != nil && marked(solver.Cell(c)) {
			dst = append(dst, '*', char)
		} else {
			dst = append(dst, ' ', char)
		}
		if c%3 == 2 {
			dst = append(dst, " |"...)
		}
		if c%9 == 8 {
			dst = append(dst, '\n')
		}
	}
	return append(dst, rule...)
}

// Beside returns two drawings of the same height side by side, or the right
// one if the left is empty.
func Beside(left, right []byte) []byte {
	if len(left) == 0 {
		return right
	}
	var both []byte
	for line := range bytes.Lines(left) {
		var other []byte
		other, right, _ = bytes.Cut(right, []byte("\n"))
		both = append(both, bytes.TrimSuffix(line, []byte("\n"))...)
		both = append(both, "   "...)
		both = append(both, other...)
		both = append(both, '\n')
	}
	return both
}
