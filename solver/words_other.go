//go:build !amd64 || purego

package solver

func spell(text *[NumCells]byte, g *Grid, blank byte) bool { return spellWords(text, g, blank) }

func allInRange(grids []Grid) bool { return allInRangeWords(grids) }

func countClues(g *Grid) int { return countCluesWords(g) }
