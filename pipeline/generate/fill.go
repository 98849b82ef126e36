package generate

import (
	"math/bits"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// randomGrid returns a solution grid. It asks no solver, so that a seed keeps
// its puzzles when a solver's branching changes.
func randomGrid(stream *random.Stream) solver.Grid {
	f := filler{stream: stream}
	f.fill(0)
	// Filling in reading order favours some patterns at the top. Shuffling
	// makes all the grids of a class equally likely.
	transform := symmetry.Random(stream.Uint64(), 0)
	return transform.Apply(&f.grid)
}

// A filler backtracks through the cells in reading order.
type filler struct {
	stream *random.Stream
	grid   solver.Grid
	taken  [solver.NumUnits]uint16 // bit d-1 for each digit d in the unit
}

// fill tries the candidates of cell c in random order, and reports whether it
// completed the grid.
func (f *filler) fill(c int) bool {
	if c == solver.NumCells {
		return true
	}
	units := &unitsOf[c]
	row, column, box := &f.taken[units[0]], &f.taken[units[1]], &f.taken[units[2]]
	for candidates := 0x1ff &^ (*row | *column | *box); candidates != 0; {
		digit := nthDigit[candidates][f.stream.Below(bits.OnesCount16(candidates))]
		bit := uint16(1) << (digit - 1)
		f.grid[c] = digit
		*row, *column, *box = *row|bit, *column|bit, *box|bit
		if f.fill(c + 1) {
			return true
		}
		*row, *column, *box = *row^bit, *column^bit, *box^bit
		candidates ^= bit
	}
	return false
}

var unitsOf = func() (units [solver.NumCells][3]solver.Unit) {
	for c := range units {
		units[c] = solver.Cell(c).Units()
	}
	return units
}()

// nthDigit lists the digits of each set of candidates.
var nthDigit = func() (digits [512][9]uint8) {
	for set := range digits {
		for n, rest := 0, uint(set); rest != 0; n, rest = n+1, rest&(rest-1) {
			digits[set][n] = uint8(bits.TrailingZeros(rest) + 1)
		}
	}
	return digits
}()
