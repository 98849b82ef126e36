//go:build !amd64 || purego

package solver

func spell(text *[NumCells]byte, g *Grid, blank byte) { spellWords(text, g, blank) }

func countClues(g *Grid) int { return countCluesWords(g) }
