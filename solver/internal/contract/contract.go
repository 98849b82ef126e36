// Package contract holds a solver to all that package solver promises, and
// takes its right answers from package specimen. Package solvertest is its
// public face, and package conformance adds what only our own solvers must do.
package contract

import (
	"sync"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// A Constructor makes the solver under test.
type Constructor = func(solver.Options) solver.Solver

// A T takes a check's failure, as a *testing.T does. Fatalf does not return.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Checks lists the promises. The first ones fail most plainly.
var Checks = []struct {
	Name string
	Run  func(T, Constructor)
}{
	{"Statuses", checkStatuses},
	{"Clashes", checkClashes},
	{"Limits", checkLimits},
	{"RandomPositions", checkRandomPositions},
	{"Budget", checkBudget},
	{"BudgetRestarts", checkBudgetRestarts},

	{"NoWork", checkNoWork},
	{"Order", checkOrder},
	{"DryFeed", checkDryFeed},
	{"FollowUps", checkFollowUps},
	{"Time", checkTime},
	{"BadBatches", checkBadBatches},

	{"CancelledAtOnce", checkCancelledAtOnce},
	{"CancelledInSearch", checkCancelledInSearch},
	{"CancelledWithEndlessFeed", checkCancelledWithEndlessFeed},
}

// Mixture has puzzles of every status, and more than any solver holds at once.
var Mixture = sync.OnceValue(func() []solver.Grid {
	maker := specimen.NewMaker(1)
	puzzles := make([]solver.Grid, 600)
	for i := range puzzles {
		puzzles[i] = maker.Any()
	}
	return puzzles
})

// An Answer is all that a solver says about a puzzle, time aside.
type Answer struct {
	solver.Result
	Second solver.Grid
}

// NewBatch returns a batch whose results are rubbish, as those of a reused
// batch are, so that a field that the solver fails to write stands out.
func NewBatch(puzzles ...solver.Grid) *solver.Batch {
	batch := &solver.Batch{
		Puzzles: append([]solver.Grid(nil), puzzles...),
		Results: make([]solver.Result, len(puzzles)),
		Seconds: make([]solver.Grid, len(puzzles)),
	}
	for i := range puzzles {
		batch.Results[i] = solver.Result{
			Solution: specimen.Hard, Status: solver.Malformed, Solutions: -7, Guesses: -7,
			Time: -1 << 60, Work: -7,
		}
		batch.Seconds[i] = specimen.Hard
	}
	return batch
}

// answers returns what the batches hold, in order.
func answers(batches ...*solver.Batch) (all []Answer) {
	for _, batch := range batches {
		for i, result := range batch.Results {
			a := Answer{Result: result}
			a.Time = 0
			if a.Status == solver.Multiple {
				a.Second = batch.Seconds[i]
			}
			all = append(all, a)
		}
	}
	return all
}

func wantAnswers(t T, got, want []Answer) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d answers, want %d", len(got), len(want))
	}
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("puzzle %d:\n got %+v\nwant %+v", i, got[i], want[i])
		}
	}
}
