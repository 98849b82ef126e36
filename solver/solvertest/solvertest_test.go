package solvertest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/adapter"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/internal/contract"
)

// A fault is some way in which a solver goes wrong. Each field may be nil.
type fault struct {
	opts   func(*solver.Options)
	result func(r *solver.Result, index int)
	err    func(error) error
}

// A faulty solver is bands with a fault. It is that solver's feed.
type faulty struct {
	fault
	sound solver.Solver
	solver.Feed
}

func (f fault) newSolver(opts solver.Options) solver.Solver {
	if f.opts != nil {
		f.opts(&opts)
	}
	return &faulty{fault: f, sound: bands.New(opts)}
}

func (f *faulty) Solve(ctx context.Context, feed solver.Feed) error {
	f.Feed = feed
	err := f.sound.Solve(ctx, f)
	if err != nil && f.err != nil {
		return f.err(err)
	}
	return err
}

func (f *faulty) Done(batch *solver.Batch) {
	for i := 0; f.result != nil && i < len(batch.Results); i++ {
		f.result(&batch.Results[i], i)
	}
	f.Feed.Done(batch)
}

func rename(from, to solver.Status) fault {
	return fault{result: func(r *solver.Result, _ int) {
		if r.Status == from {
			r.Status = to
		}
	}}
}

func TestFaultsFailTheirChecks(t *testing.T) {
	untyped := fault{err: func(err error) error { return errors.New(err.Error()) }}
	faults := map[string]fault{
		"Statuses":                 rename(solver.Multiple, solver.Unique),
		"Clashes":                  rename(solver.Invalid, solver.Unsolvable),
		"Limits":                   rename(solver.Solved, solver.Unique),
		"RandomPositions":          {result: func(r *solver.Result, _ int) { slices.Reverse(r.Solution[:2]) }},
		"Budget":                   {opts: func(o *solver.Options) { o.MaxGuesses++ }},
		"BudgetRestarts":           {opts: func(o *solver.Options) { o.Limit = min(o.Limit, o.MaxGuesses) }},
		"Order":                    {result: func(r *solver.Result, index int) { r.Guesses += int64(index % 2) }},
		"Time":                     {result: func(r *solver.Result, _ int) { r.Time += time.Second }},
		"BadBatches":               untyped,
		"CancelledAtOnce":          untyped,
		"CancelledInSearch":        untyped,
		"CancelledWithEndlessFeed": untyped,
	}
	for _, check := range contract.Checks {
		if f, ok := faults[check.Name]; ok && run(check.Run, f.newSolver) == nil {
			t.Errorf("%s passes its fault", check.Name)
		}
		delete(faults, check.Name)
	}
	for name := range faults {
		t.Errorf("no check is called %s", name)
	}
}

func TestErrorNamesEachFailedCheckAndItsPuzzle(t *testing.T) {
	err := TestSolver(rename(solver.Invalid, solver.Unsolvable).newSolver)
	for _, want := range []string{"Statuses: 55....", "is unsolvable, want invalid", "\nClashes: "} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in %v", want, err)
		}
	}
}

// A wrapper of another program's search may know nothing of its guesses.
func TestSolverNeedNotCountGuesses(t *testing.T) {
	wrapper := func(puzzle solver.Grid, tally *adapter.Tally) {
		for solution := range bands.Solutions(t.Context(), puzzle, 0) {
			if !tally.Found(&solution) {
				return
			}
		}
	}
	if err := TestSolver(func(opts solver.Options) solver.Solver { return adapter.New(wrapper, opts) }); err != nil {
		t.Error(err)
	}
}

func TestSolversOwnPanicIsNotHidden(t *testing.T) {
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v", got)
		}
	}()
	t.Error(TestSolver(func(solver.Options) solver.Solver { panic("broken") }))
}
