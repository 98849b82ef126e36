package generate

import (
	"context"
	"iter"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/lanes"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A Puzzle is a new one, with its only solution.
type Puzzle struct{ Givens, Solution solver.Grid }

// Puzzles yields the puzzles that [Run] would write, without end, and makes them in
// the caller's goroutine. An error comes last: that of a bad request, of ctx, or
// [ErrGaveUp].
func Puzzles(ctx context.Context, request Request) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		if err := each(ctx, request, func(p Puzzle) bool { return yield(p, nil) }); err != nil {
			yield(Puzzle{}, err)
		}
	}
}

func each(ctx context.Context, request Request, yield func(Puzzle) bool) error {
	if err := request.settle(); err != nil {
		return err
	}
	var (
		group        attempts
		rater        ladder.Rater
		failingSince uint64
	)
	rate := func(puzzle, solution *solver.Grid, opts ladder.Options) (ladder.Result, error) {
		return rater.Rate(ctx, puzzle, solution, opts)
	}
	// The groups grow, so that the first puzzle comes soon and the later ones in bulk.
	s, maxFailures := lanes.New(solver.Options{}), request.maxFailures()
	for first, count := uint64(0), 1; first-failingSince < maxFailures; first, count = first+uint64(count), min(2*count, 512) {
		group.start(request, rate, first, count)
		if err := group.finish(ctx, s); err != nil {
			return err
		}
		for found := range group.finds() {
			if found.attempt-failingSince >= maxFailures {
				break
			}
			if failingSince = found.attempt + 1; !yield(Puzzle{found.puzzle, found.result.Solution}) {
				return nil
			}
		}
	}
	return ErrGaveUp
}

// finish runs the attempts to their ends.
func (g *attempts) finish(ctx context.Context, s solver.Solver) error {
	for {
		batch, err := g.Next()
		if batch == nil {
			return err
		}
		if err := solver.SolveBatch(ctx, s, batch); err != nil {
			return err
		}
	}
}
