package solver

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestAssemblyAndGoSpellAndCountAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 1000 {
		var g Grid
		for c := range g {
			g[c] = uint8(random.IntN(10))
		}
		blank := ".0"[round%2]
		var fast, plain [NumCells]byte
		spell(&fast, &g, blank)
		spellWords(&plain, &g, blank)
		clues := NumCells - bytes.Count(g[:], []byte{0})
		if fast != plain || countClues(&g) != clues || countFilled(g[:]) != clues {
			t.Fatalf("%s and %s, with %d and %d of %d clues", fast, plain, countClues(&g), countFilled(g[:]), clues)
		}
	}
}
