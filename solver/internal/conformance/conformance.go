// Package conformance is the test suite that each of our solvers runs. To the
// checks of package contract, which hold for anyone's solver, it adds that a
// solver deduces, does not allocate, and gets the published corpora right.
package conformance

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/contract"
)

// A Variant is a solver under test.
type Variant struct {
	New func(solver.Options) solver.Solver
	// Naive marks a solver that deduces nothing. It is spared the corpora that
	// would take it hours, and guesses even where there is no choice.
	Naive bool
	// AnySize marks a solver that takes boards. Any other must refuse them.
	AnySize bool
}

// Run runs the suite.
func Run(t *testing.T, v Variant) {
	t.Helper()
	for _, check := range contract.Checks {
		t.Run(check.Name, func(t *testing.T) { check.Run(t, v.New) })
	}
	t.Run("Guesses", v.testGuesses)
	t.Run("Allocation", func(t *testing.T) {
		v.testAllocation(t, contract.NewBatch(contract.Mixture()...))
	})
	t.Run("CorpusSample", v.testCorpusSample)
	t.Run("PublishedCounts", v.testPublishedCounts)
	if v.AnySize {
		v.runBoards(t)
	} else {
		t.Run("RefusesBoards", v.testRefusesBoards)
	}
}

// The contract lets a solver count no guesses, or give up on a hard puzzle.
func (v Variant) testGuesses(t *testing.T) {
	for _, c := range contract.Cases() {
		got := contract.Solve(t, v.New(solver.Options{}), c.Puzzle)[0]
		tooFew := c.NeedsGuess && got.Guesses == 0
		tooMany := !c.NeedsGuess && got.Guesses > 0 && !v.Naive
		if got.Status != c.Status || tooFew || tooMany {
			t.Errorf("%s: %s after %d guesses", c.Name, got.Status, got.Guesses)
		}
	}
}

func (v Variant) testAllocation(t *testing.T, batch *solver.Batch) {
	s := v.New(contract.Quick)
	feed := &contract.Replay{Batch: batch}
	ctx := t.Context()
	allocations := testing.AllocsPerRun(2, func() {
		feed.Times = 1
		if err := s.Solve(ctx, feed); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations a batch, want none once the solver is warm", allocations)
	}
}
