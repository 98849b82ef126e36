//go:build !amd64 || purego

package cells

import "github.com/gridmill/gridmill/solver"

// Decode reads the usual notation: digits, with '.' or '0' for a blank. For
// any other it returns Bad, and leaves rubbish in grid.
func Decode(grid *solver.Grid, text *[solver.NumCells]byte) Blanks { return decodeWords(grid, text) }
