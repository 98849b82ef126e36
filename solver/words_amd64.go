//go:build !purego

package solver

//go:noescape
func spell(text *[NumCells]byte, grid *Grid, blank byte)

//go:noescape
func countClues(grid *Grid) int
