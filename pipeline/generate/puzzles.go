package generate

import (
	"context"
	"fmt"
	"iter"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/lanes"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A Puzzle is a new one, with its only solution.
type Puzzle struct{ Givens, Solution solver.Grid }

// A BoardPuzzle is a [Puzzle] of any size.
type BoardPuzzle struct{ Givens, Solution solver.Board }

func (p BoardPuzzle) clone() BoardPuzzle { return BoardPuzzle{p.Givens.Clone(), p.Solution.Clone()} }

// Puzzles yields the 9×9 puzzles that [Run] would write, without end, and makes them in
// the caller's goroutine. An error comes last: that of a bad request, of ctx, or
// [ErrGaveUp].
func Puzzles(ctx context.Context, request Request) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		if !request.isGrid() {
			yield(Puzzle{}, fmt.Errorf("a Puzzle is 9×9; for %s, call Boards", request.Shape))
			return
		}
		take := func(p BoardPuzzle) bool {
			return yield(Puzzle{*p.Givens.Grid(), *p.Solution.Grid()}, nil)
		}
		if err := each(ctx, request, take); err != nil {
			yield(Puzzle{}, err)
		}
	}
}

// Boards is [Puzzles] for any [Request.Shape]. Each puzzle owns its cells.
func Boards(ctx context.Context, request Request) iter.Seq2[BoardPuzzle, error] {
	return func(yield func(BoardPuzzle, error) bool) {
		take := func(p BoardPuzzle) bool { return yield(p.clone(), nil) }
		if err := each(ctx, request, take); err != nil {
			yield(BoardPuzzle{}, err)
		}
	}
}

func each(ctx context.Context, request Request, yield func(BoardPuzzle) bool) error {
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
	most := 512
	if !request.isGrid() {
		most = 1 // boards are solved one by one
	}
	first, count := uint64(0), 1
	for first-failingSince < maxFailures {
		group.start(request, rate, first, count)
		if err := group.finish(ctx, s); err != nil {
			return err
		}
		for found := range group.finds() {
			if found.attempt-failingSince >= maxFailures {
				break
			}
			failingSince = found.attempt + 1
			if !yield(found.BoardPuzzle) {
				return nil
			}
		}
		first += uint64(count)
		count = min(2*count, most)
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
