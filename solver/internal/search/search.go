// Package search turns a search of one puzzle into a [solver.Solver].
//
// It does all that is the same for every such search: it takes batches from the
// feed, rejects clashing givens, reads the clock, enforces the limit and the
// budget, and watches for cancellation. What is left to a variant is its
// algorithm. Package adapter is its public face.
package search

import (
	"cmp"
	"context"

	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/solver"
)

// DefaultMaxGuesses is the budget for a grid, except under backtrack. It is hundreds
// of times what the hardest known proper puzzles need, and at a microsecond or
// so a guess it ends a hopeless search in about a second.
const DefaultMaxGuesses = 1_000_000

// HandOverGuesses is the number of guesses with no new solution after which the
// fast solvers hand a puzzle over. The hardest proper puzzles take a few
// hundred. Beyond that, the cause is most likely a pigeonhole conflict that
// their rules cannot see, and that package matching sees at once.
const HandOverGuesses = 1000

// A Searcher looks for the solutions of one puzzle at a time.
type Searcher interface {
	// Search tells tally of each guess and each solution, until it has seen the
	// whole tree or tally says to stop. The puzzle's givens do not clash.
	Search(puzzle *solver.Grid, tally *Tally)
}

// A Serial solver finishes each puzzle before it starts the next.
type Serial struct {
	searcher Searcher
	boards   BoardSearcher // or nil, if it knows only 9×9
	opts     solver.Options

	newFallback func(solver.Options) solver.Solver // or nil
	fallback    Searcher                           // made on first use

	// These are here because on the stack they would escape.
	tally  Tally
	puzzle solver.Grid
}

// New returns a solver that gives each puzzle to searcher.
func New(searcher Searcher, opts solver.Options) *Serial {
	return &Serial{searcher: searcher, opts: opts}
}

// HandOverTo names the solver, itself a Serial, that takes a puzzle after
// [HandOverGuesses]. It starts again from the givens, with the rest of the budget.
func (s *Serial) HandOverTo(newSolver func(solver.Options) solver.Solver) { s.newFallback = newSolver }

// Solve implements [solver.Solver].
func (s *Serial) Solve(ctx context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		if err := s.admit(batch); err != nil {
			batch.Reset()
			return err
		}
		if err := s.solveBoards(ctx, batch.Boards, false); err != nil {
			clear(batch.Results) // the zero Result is Pending
			return err
		}
		if err := s.solveBatch(ctx, batch); err != nil {
			return err
		}
		feed.Done(batch)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// admit returns the reason to refuse a batch, if there is one.
func (s *Serial) admit(batch *solver.Batch) error {
	if len(batch.Boards) > 0 && s.boards == nil {
		return &solver.SizeError{Kind: batch.Boards[0].Puzzle.Kind()}
	}
	return batch.Validate()
}

func (s *Serial) solveBatch(ctx context.Context, batch *solver.Batch) error {
	start := host.Now()
	for i := range batch.Puzzles {
		result := &batch.Results[i]
		if err := s.solve(ctx, &batch.Puzzles[i], s.opts, result); err != nil {
			clear(batch.Results[i:])
			return err
		}
		if result.Status == solver.Multiple && batch.Seconds != nil {
			batch.Seconds[i] = s.tally.found[1]
		}
		end := host.Now()
		result.Time, start = end-start, end
	}
	return nil
}

// SolveOne solves one puzzle, under options of its own.
func (s *Serial) SolveOne(
	ctx context.Context, puzzle *solver.Grid, opts solver.Options,
) (result solver.Result, err error) {
	if err := puzzle.Validate(); err != nil {
		return result, err
	}
	s.puzzle = *puzzle
	start := host.Now()
	if err := s.solve(ctx, &s.puzzle, opts, &result); err != nil {
		return result, err
	}
	result.Time = host.Now() - start
	return result, nil
}

// solve overwrites result, unless ctx ends first.
func (s *Serial) solve(
	ctx context.Context, puzzle *solver.Grid, opts solver.Options, result *solver.Result,
) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if _, clash := puzzle.Clash(); clash {
		*result = solver.Result{Status: solver.Invalid, Work: 1}
		return nil
	}

	t, budget := &s.tally, cmp.Or(opts.MaxGuesses, DefaultMaxGuesses)
	*t = Tally{ctx: ctx, limit: cmp.Or(opts.Limit, solver.DefaultLimit), budget: budget}
	if s.newFallback != nil {
		t.budget = min(budget, HandOverGuesses)
	}
	s.searcher.Search(puzzle, t)
	if t.undecided && t.budget < budget {
		s.handOver(puzzle, budget-t.budget)
	}
	if t.err == nil {
		t.sumUp(result)
	}
	return t.err
}

func (s *Serial) handOver(puzzle *solver.Grid, budget int64) {
	if s.fallback == nil {
		s.fallback = s.newFallback(solver.Options{}).(*Serial).searcher
	}
	t := &s.tally
	before := t.solutions
	*t = Tally{ctx: t.ctx, limit: t.limit, budget: budget, guesses: t.guesses}
	s.fallback.Search(puzzle, t)
	// It has counted the same solutions and more, unless it ran out of guesses first.
	t.solutions = max(t.solutions, before)
}
