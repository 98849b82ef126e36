// Package search turns a search of one puzzle into a [solver.Solver].
//
// It does all that is the same for every such search: it takes batches from the
// feed, rejects clashing givens, reads the clock, enforces the limit and the
// budget, and watches for cancellation. What is left to a variant is its
// algorithm.
package search

import (
	"cmp"
	"context"

	"github.com/gridmill/gridmill/internal/clock"
	"github.com/gridmill/gridmill/solver"
)

// DefaultMaxGuesses is the budget of every solver but backtrack. It is hundreds
// of times what the hardest known proper puzzles need, and at a microsecond or
// so a guess it ends a hopeless search in about a second.
const DefaultMaxGuesses = 1_000_000

// A Searcher looks for the solutions of one puzzle at a time.
type Searcher interface {
	// Search tells tally of each guess and each solution, until it has seen the
	// whole tree or tally says to stop. The puzzle's givens do not clash.
	Search(puzzle *solver.Grid, tally *Tally)
}

// New returns a solver that gives each puzzle to searcher.
func New(searcher Searcher, opts solver.Options) solver.Solver {
	opts.Limit = cmp.Or(opts.Limit, solver.DefaultLimit)
	opts.MaxGuesses = cmp.Or(opts.MaxGuesses, DefaultMaxGuesses)
	return &serial{searcher: searcher, opts: opts}
}

// A serial solver finishes each puzzle before it starts the next.
type serial struct {
	searcher Searcher
	opts     solver.Options
	tally    Tally // here, because on the stack it would escape
}

// Solve implements [solver.Solver].
func (s *serial) Solve(ctx context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		if err := batch.Validate(); err != nil {
			clear(batch.Results) // the zero Result is Pending
			return err
		}
		for i := range batch.Puzzles {
			if err := s.solve(ctx, batch, i); err != nil {
				clear(batch.Results[i:])
				return err
			}
		}
		feed.Done(batch)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// solve fills in the result of the batch's puzzle i, unless ctx ends first.
func (s *serial) solve(ctx context.Context, batch *solver.Batch, i int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	start := clock.Now()
	puzzle, result := &batch.Puzzles[i], &batch.Results[i]
	if _, clash := puzzle.Clash(); clash {
		*result = solver.Result{Status: solver.Invalid, Work: 1, Time: clock.Now() - start}
		return nil
	}

	s.tally = Tally{ctx: ctx, opts: s.opts}
	s.searcher.Search(puzzle, &s.tally)
	*result = s.tally.result()
	result.Time = clock.Now() - start
	if result.Status == solver.Multiple && batch.Seconds != nil {
		batch.Seconds[i] = s.tally.found[1]
	}
	return s.tally.err
}
