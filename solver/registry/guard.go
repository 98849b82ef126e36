package registry

import (
	"context"

	"github.com/gridmill/gridmill/solver"
)

// Check returns a [*solver.SizeError] if the variant cannot solve a puzzle of
// that kind. A job can call it to refuse a record before it makes a batch.
func (v Variant) Check(puzzle solver.Board) error {
	if v.AnySize || puzzle.Grid() != nil {
		return nil
	}
	return &solver.SizeError{Solver: v.Name, Kind: puzzle.Kind()}
}

// guarded returns a constructor like the variant's, whose solvers refuse boards.
func guarded(v Variant) func(solver.Options) solver.Solver {
	return func(opts solver.Options) solver.Solver {
		return &guard{name: v.Name, solver: v.New(opts)}
	}
}

// A guard stands between a feed and a solver that knows only 9×9, which might
// hand a batch back as done without having looked at its boards.
type guard struct {
	name   string
	solver solver.Solver
	feed   solver.Feed
	err    error
}

// Solve implements [solver.Solver].
func (g *guard) Solve(ctx context.Context, feed solver.Feed) error {
	g.feed, g.err = feed, nil
	err := g.solver.Solve(ctx, g)
	g.feed = nil
	if err != nil {
		return err
	}
	return g.err
}

// Next implements [solver.Feed]. The feed runs dry at the first batch with boards.
func (g *guard) Next() *solver.Batch {
	if g.err != nil {
		return nil
	}
	batch := g.feed.Next()
	if batch == nil || len(batch.Boards) == 0 {
		return batch
	}
	batch.Reset()
	g.err = &solver.SizeError{Solver: g.name, Kind: batch.Boards[0].Puzzle.Kind()}
	return nil
}

// Done implements [solver.Feed].
func (g *guard) Done(batch *solver.Batch) { g.feed.Done(batch) }
