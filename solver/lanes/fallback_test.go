package lanes

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/matching"
)

// shortBudget makes hand-overs common, even after a solution.
const shortBudget = 12

func withShortBudget(k kernel, opts solver.Options) *engine {
	e := newEngine(k, opts)
	e.budget = shortBudget
	return e
}

// handedOver returns a puzzle that the lanes give up on, with or without having
// found solutions under the limit, and what they had when they did.
func handedOver(t *testing.T, limit int64, withSolutions bool) (solver.Grid, row) {
	maker, s := specimen.NewMaker(1), New(solver.Options{Limit: limit, MaxGuesses: shortBudget})
	for range 200 {
		puzzle := loosened(maker)
		if got := solve(t, s, puzzle)[0]; got.Status == solver.Undecided && withSolutions == (got.Solutions > 0) {
			return puzzle, got
		}
	}
	t.Fatal("no puzzle exhausts the budget")
	return solver.Grid{}, row{}
}

func TestHandOverAddsUpTheGuesses(t *testing.T) {
	opts := solver.Options{Limit: 300}
	for _, withSolutions := range []bool{false, true} {
		puzzle, inLanes := handedOver(t, opts.Limit, withSolutions)
		want := solve(t, matching.New(opts), puzzle)[0]
		want.Guesses += inLanes.Guesses
		want.Work = inLanes.Work + roundsPerMatchingStep*want.Work
		for _, s := range []solver.Solver{withShortBudget(fastest().new(), opts), withShortBudget(new(plain), opts)} {
			if got := solve(t, s, specimen.Impossible, puzzle, specimen.Hard)[1]; got != want {
				t.Errorf("%s:\n got %+v\nwant %+v", puzzle, got, want)
			}
		}
	}
}

func TestHandOverKeepsToTheBudget(t *testing.T) {
	puzzle, inLanes := handedOver(t, 300, true)
	got := solve(t, withShortBudget(fastest().new(), solver.Options{Limit: 300, MaxGuesses: shortBudget + 2}), puzzle)[0]
	want := row{Result: solver.Result{Status: solver.Undecided, Solutions: inLanes.Solutions, Guesses: inLanes.Guesses + 2}}
	want.Work = inLanes.Work + 3*roundsPerMatchingStep
	if got != want {
		t.Errorf("%s:\n got %+v\nwant %+v", puzzle, got, want)
	}
}

// A cancelling solver ends the context just as a puzzle is handed over.
type cancelling struct {
	solver.Solver
	cancel func()
}

func (c cancelling) Solve(ctx context.Context, feed solver.Feed) error {
	c.cancel()
	return c.Solver.Solve(ctx, feed)
}

func TestCancelledHandOverStaysPending(t *testing.T) {
	puzzle, _ := handedOver(t, 300, true)
	ctx, cancel := context.WithCancel(t.Context())
	e := withShortBudget(fastest().new(), solver.Options{Limit: math.MaxInt64})
	e.fallback.solver = cancelling{matching.New(e.opts), cancel}
	if got, err := solver.Solve(ctx, e, puzzle); !errors.Is(err, context.Canceled) || got != (solver.Result{}) {
		t.Errorf("got %+v, %v; want nothing but %v", got, err, context.Canceled)
	}
	if e.pool.inUse() != 0 || len(e.freeJobs) != len(e.jobs) {
		t.Errorf("%d nodes and %d jobs are still in use", e.pool.inUse(), len(e.jobs)-len(e.freeJobs))
	}
}

func TestImpossiblePuzzleIsRefuted(t *testing.T) {
	if got := solve(t, New(solver.Options{}), specimen.Impossible)[0]; got.Status != solver.Unsolvable || got.Guesses > 2*search.HandOverGuesses {
		t.Errorf("%s after %d guesses", got.Status, got.Guesses)
	}
}
