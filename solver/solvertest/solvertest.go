// Package solvertest tests implementations of [solver.Solver].
package solvertest

import (
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/contract"
)

// TestSolver holds the solvers that newSolver makes to all that package solver
// promises: statuses, solutions and counts, the limit and the budget, results
// that depend on the puzzle alone, the use of a feed, times, the refusal of bad
// batches, and cancellation. It returns an error that lists the checks that
// failed, or nil. In a test:
//
//	if err := solvertest.TestSolver(mine.New); err != nil {
//		t.Fatal(err)
//	}
//
// It uses the same puzzles in every run, and needs no files. Plain backtracking
// takes a few seconds. A solver that ignores its context never returns, and the
// time-out of go test then shows where.
func TestSolver(newSolver func(solver.Options) solver.Solver) error {
	var failures []error
	for _, check := range contract.Checks {
		if err := run(check.Run, newSolver); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", check.Name, err))
		}
	}
	return errors.Join(failures...)
}

// run returns a check's failure. A panic of the solver's own goes on.
func run(check func(contract.T, contract.Constructor), newSolver contract.Constructor) (err error) {
	var t recorder
	defer func() {
		if err = t.failure; err != nil {
			_ = recover()
		}
	}()
	check(&t, newSolver)
	return nil
}

// A recorder keeps a failure, and ends the check by a panic.
type recorder struct{ failure error }

func (*recorder) Helper() {}

func (r *recorder) Fatalf(format string, args ...any) {
	r.failure = fmt.Errorf(format, args...)
	panic(r.failure)
}
