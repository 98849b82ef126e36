package dig

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

func TestShortcutsAgreeWithASolver(t *testing.T) {
	grids := samples.Puzzles()
	solve := func(puzzle solver.Grid) solver.Result {
		result, err := bands.Solve(t.Context(), puzzle, solver.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	var forced, swappable int
	testkit.Check(t, func(rt *rapid.T) {
		stream := random.New(rapid.Uint64().Draw(rt, "seed"), 0)
		solution := solve(grids[stream.Below(len(grids))]).Solution
		puzzle, s := solution, newPartialGrid(&solution, &solution)
		for range 150 {
			c := uint8(stream.Below(solver.NumCells))
			if puzzle[c] != 0 {
				puzzle[c] = 0
				s.toggle(c)
			}
			unique := solve(puzzle).Status == solver.Unique
			switch {
			case s.forced(c) && !unique, !s.swapChain(c).empty() && unique:
				rt.Fatalf("%s without %s: unique is %t", puzzle, solver.Cell(c), unique)
			case s.forced(c):
				forced++
			case !s.swapChain(c).empty():
				swappable++
			}
			if !unique {
				puzzle[c] = solution[c]
				s.toggle(c)
			}
		}
	})
	if forced == 0 || swappable == 0 {
		t.Errorf("%d cells were forced and %d swappable, want some of each", forced, swappable)
	}
}
