package symmetry

import (
	"math/bits"

	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// Pattern returns a value that a puzzle of any size shares with its equivalents. Unless
// it is nearly full or empty, practically no other has it. The parts of a split follow
// from it, so it must never change.
//
// It gives each cell a colour, and mixes into that, round by round, the colours of its
// units and of its digits. It tells neither rows from columns nor digits by name.
func Pattern(b solver.Board) (value uint64) {
	const rounds = 4
	colours := make([]uint64, len(b.Cells))
	for cell := range colours {
		colours[cell] = recolour(uint64(bits.OnesCount32(shown(b, cell) >> 1)))
	}
	for range rounds {
		var units [3 * solver.MaxSize]uint64
		var digits [solver.MaxSize + 1]uint64
		for cell, colour := range colours {
			for _, unit := range b.Shape.Units(cell) {
				units[unit] += colour
			}
			for rest := shown(b, cell); rest != 0; rest &= rest - 1 {
				digits[bits.TrailingZeros32(rest)] += colour
			}
		}
		for cell, colour := range colours {
			own := b.Shape.Units(cell)
			colour = recolour(colour) + recolour(units[own[0]]) + recolour(units[own[1]])
			colour = recolour(recolour(colour) + recolour(units[own[2]]))
			for rest := shown(b, cell); rest != 0; rest &= rest - 1 {
				colour += recolour(digits[bits.TrailingZeros32(rest)])
			}
			colours[cell] = recolour(colour)
		}
	}
	for _, colour := range colours {
		value += colour
	}
	return value
}

// shown has bit d for a cell's digit d or for each of its pencilmarks, and bit 0 for a blank.
func shown(b solver.Board, cell int) uint32 {
	if b.Marks != nil {
		return b.Allowed(cell) << 1
	}
	return 1 << b.Cells[cell]
}

func recolour(n uint64) uint64 {
	stream := random.New(0, n)
	return stream.Uint64()
}
