//go:build !amd64 || purego

package solver

func spell(text *[NumCells]byte, g *Grid, blank byte) bool { return spellWords(text, g, blank) }

func allInRange(grids []Grid) bool {
	for i := range grids {
		if exceeds(grids[i][:], 9) {
			return false
		}
	}
	return true
}

func countClues(g *Grid) int { return countFilled(g[:]) }
