// Package conformance is the test suite that every solver runs. It holds a
// variant to all that package solver promises, and takes its right answers from
// package specimen and from published corpora.
package conformance

import (
	"sync"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// A Variant is a solver under test.
type Variant struct {
	New func(solver.Options) solver.Solver
	// Naive marks a solver that deduces nothing. It is spared the corpora that
	// would take it hours, and guesses even where there is no choice.
	Naive bool
}

// Run runs the suite.
func Run(t *testing.T, v Variant) {
	t.Helper()

	t.Run("Statuses", v.testStatuses)
	t.Run("Clashes", v.testClashes)
	t.Run("Limits", v.testLimits)
	t.Run("RandomPositions", v.testRandomPositions)
	t.Run("Budget", v.testBudget)
	t.Run("BudgetRestarts", v.testBudgetRestarts)

	t.Run("NoWork", v.testNoWork)
	t.Run("Order", v.testOrder)
	t.Run("DryFeed", v.testDryFeed)
	t.Run("FollowUps", v.testFollowUps)
	t.Run("Time", v.testTime)
	t.Run("Allocation", v.testAllocation)

	t.Run("CancelledAtOnce", v.testCancelledAtOnce)
	t.Run("CancelledInSearch", v.testCancelledInSearch)
	t.Run("CancelledWithEndlessFeed", v.testCancelledWithEndlessFeed)

	t.Run("CorpusSample", v.testCorpusSample)
	t.Run("PublishedCounts", v.testPublishedCounts)
}

// mixture has puzzles of every status, and more than any solver holds at once.
var mixture = sync.OnceValue(func() []solver.Grid {
	maker := specimen.NewMaker(1)
	puzzles := make([]solver.Grid, 600)
	for i := range puzzles {
		puzzles[i] = maker.Any()
	}
	return puzzles
})

// An answer is all that a solver says about a puzzle, time aside.
type answer struct {
	solver.Result
	Second solver.Grid
}

// newBatch returns a batch whose results are rubbish, as those of a reused
// batch are, so that a field that the solver fails to write stands out.
func newBatch(puzzles ...solver.Grid) *solver.Batch {
	batch := &solver.Batch{
		Puzzles: append([]solver.Grid(nil), puzzles...),
		Results: make([]solver.Result, len(puzzles)),
		Seconds: make([]solver.Grid, len(puzzles)),
	}
	for i := range puzzles {
		batch.Results[i] = solver.Result{Solution: specimen.Hard, Status: solver.Malformed, Solutions: -7, Guesses: -7, Time: -1 << 60, Work: -7}
		batch.Seconds[i] = specimen.Hard
	}
	return batch
}

// answers returns what the batches hold, in order.
func answers(batches ...*solver.Batch) (all []answer) {
	for _, batch := range batches {
		for i, result := range batch.Results {
			a := answer{Result: result}
			a.Time = 0
			if a.Status == solver.Multiple {
				a.Second = batch.Seconds[i]
			}
			all = append(all, a)
		}
	}
	return all
}

// A failer is a *testing.T or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func wantAnswers(t failer, got, want []answer) {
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
