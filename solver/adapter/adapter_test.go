package adapter

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func TestNothingCountsAfterAStop(t *testing.T) {
	full := specimen.NewMaker(1).Full()
	heedless := func(_ solver.Grid, tally *Tally) {
		for range 5 {
			tally.Guess()
			tally.Guess()
			tally.Found(&full)
		}
	}
	for opts, want := range map[solver.Options]solver.Result{
		{Limit: 1}:      {Status: solver.Solved, Solution: full, Solutions: 1, Guesses: 2, Work: 3},
		{MaxGuesses: 1}: {Status: solver.Undecided, Guesses: 1, Work: 2},
	} {
		got, err := solver.Solve(t.Context(), New(heedless, opts), solver.Grid{})
		if got.Time = 0; err != nil || got != want {
			t.Errorf("%+v:\n got %+v, %v\nwant %+v", opts, got, err, want)
		}
	}
}
