package symmetry

import (
	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/solver"
)

// Class returns the hash that a grid shares with its equivalents. The parts of a split
// follow from it, so it must never change.
//
// A solution never has the hash of a puzzle that is not unique: if the givens were a
// solution, the puzzle would be.
func Class(grid *solver.Grid) xxh3.Uint128 {
	form := Canonical(grid)
	return xxh3.Hash128(form[:])
}
