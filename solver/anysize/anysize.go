// Package anysize solves boards of every shape, and pencilmarks. [Solve] solves
// one, and [Solutions] lists all the solutions of one.
//
// It keeps candidates as bit masks, places singles, and guesses at a cell with
// few candidates. Up to 8×8 a mask is the cells of a digit, and above that the
// digits of a cell. A 4×4 with one solution is not searched, but looked up.
//
// That is the quickest way through a small or easy puzzle, and hopeless on a
// large and hard one. So after some dead ends with no new solution it hands over
// to the search of package learning, and tells it which branches are done. No
// solution is found twice, and the budget runs on.
package anysize

import (
	"context"
	"iter"
	"sync"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return search.NewAnySize(new(searcher), opts) }

var idle = sync.Pool{New: func() any { return New(solver.Options{}) }}

// Solve solves one board. It needs no setting up, and is safe to call from many
// goroutines at once. Its error is that of ctx or of [solver.Board.Validate].
func Solve(ctx context.Context, puzzle solver.Board, opts solver.Options) (solver.Entry, error) {
	s := idle.Get().(*search.Serial)
	defer idle.Put(s)
	entry := solver.Entry{Puzzle: puzzle}
	err := s.SolveOneBoard(ctx, &entry, opts)
	return entry, err
}

// ErrUndecided ends the sequence of [Solutions] when the search runs out of
// guesses. There may be more solutions. It is the same error as in package bands.
var ErrUndecided = search.ErrUndecided

// Solutions returns every solution of a board, in an order that depends on the
// board alone. It finds each as it is asked for, and its memory is bounded. The
// cells of a solution are overwritten by the next: to keep one, clone it.
//
// A sequence that ends with no error is complete, and is empty if the givens
// clash. An error comes last, with no cells. It is one that [Solve] returns, or
// [ErrUndecided] after maxGuesses with no new solution. Zero means the default.
func Solutions(
	ctx context.Context, puzzle solver.Board, maxGuesses int64,
) iter.Seq2[solver.Board, error] {
	return func(yield func(solver.Board, error) bool) {
		s := idle.Get().(*search.Serial)
		defer idle.Put(s)
		err := s.ListBoard(ctx, puzzle, maxGuesses, func(cells []uint8) bool {
			return yield(solver.Board{Shape: puzzle.Shape, Cells: cells}, nil)
		})
		if err != nil {
			yield(solver.Board{}, err)
		}
	}
}
