package samples

import (
	"encoding/csv"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/dlx"
)

func TestEveryPuzzleHasItsStoredSolutionAlone(t *testing.T) {
	rows, err := csv.NewReader(Open()).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	puzzles, judge := Puzzles(), dlx.New(solver.Options{})
	if len(puzzles) != 1000 || len(rows) != 1001 || !slices.Equal(rows[0], []string{"puzzle", "solution", "clues", "guesses"}) {
		t.Fatalf("%d puzzles in %d rows under %q", len(puzzles), len(rows), rows[0])
	}
	for i, puzzle := range puzzles {
		result, err := solver.Solve(t.Context(), judge, puzzle)
		if err != nil || result.Status != solver.Unique || result.Solution.String() != rows[i+1][1] {
			t.Errorf("line %d: %s, with the solution %s (%v)", i+2, result.Status, result.Solution, err)
		}
	}
}
