//go:build !purego

package solver

//go:noescape
func spell(text *[NumCells]byte, grid *Grid, blank byte) (ok bool)

//go:noescape
func allInRange(grids []Grid) bool

//go:noescape
func countClues(grid *Grid) int
