package split

import (
	"github.com/gridmill/gridmill/datasets/symmetry"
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
	return symmetry.Pattern(b)
}
