package split

import (
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/solver"
)

// classOf returns a value that a board shares with its equivalents, and with
// practically no other. A record's part follows from it, so it must never change.
func classOf(b solver.Board) uint64 {
	if class, ok := symmetry.BoardClass(b); ok {
		return class.Lo
	}
	if value, ok := symmetry.Fingerprint(b); ok {
		return value
	}
	return patternOf(b)
}

// patternOf gives each cell a colour, and mixes into that, round by round, the colours
// of its units and of its digit. It tells neither rows from columns nor digits by name.
func patternOf(b solver.Board) (value uint64) {
	const rounds = 4
	colours := make([]uint64, len(b.Cells))
	for cell, digit := range b.Cells {
		colours[cell] = mix(uint64(min(digit, 1)))
	}
	for range rounds {
		var units [3 * solver.MaxSize]uint64
		var digits [solver.MaxSize + 1]uint64
		for cell, colour := range colours {
			for _, unit := range b.Shape.Units(cell) {
				units[unit] += colour
			}
			digits[b.Cells[cell]] += colour
		}
		for cell, colour := range colours {
			own := b.Shape.Units(cell)
			colour = mix(colour) + mix(units[own[0]]) + mix(units[own[1]])
			colour = mix(colour) + mix(units[own[2]])
			colours[cell] = mix(mix(colour) + mix(digits[b.Cells[cell]]))
		}
	}
	for _, colour := range colours {
		value += colour
	}
	return value
}

func mix(n uint64) uint64 {
	stream := random.New(0, n)
	return stream.Uint64()
}
