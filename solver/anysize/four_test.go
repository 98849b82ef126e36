package anysize

import (
	"math/rand/v2"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func TestA4x4IsLookedUpIfItHasOneSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var seen [3]int // the puzzles with so many solutions
	for _, grid := range &fours().grids {
		for range 10 {
			puzzle := kindOfSize(4).Empty()
			for range 10 {
				cell := random.IntN(fourCells)
				puzzle.Cells[cell] = grid[cell]
			}
			puzzle.Cells[random.IntN(fourCells)] = uint8(random.IntN(5))
			want := specimen.CountSolutions(puzzle, 2)
			seen[want]++
			cells := fours().onlySolution((*[fourCells]uint8)(puzzle.Cells))
			got := solver.Board{Shape: puzzle.Shape, Cells: cells}
			if got.Solves(puzzle) != (want == 1) || cells != nil && want != 1 {
				t.Fatalf("%s has %d solutions, and gave %v", puzzle, want, cells)
			}
		}
	}
	if min(seen[0], seen[1], seen[2]) < 100 {
		t.Errorf("puzzles by their number of solutions: %v", seen)
	}
}
