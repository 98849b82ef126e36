package bands

import (
	"context"
	"iter"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// ErrUndecided ends the sequence of [Solutions] when the search runs out of
// guesses. There may be more solutions.
var ErrUndecided = search.ErrUndecided

// Solutions returns every solution of a puzzle, in ascending order of their 81
// digits. It finds each as it is asked for, and its memory does not grow.
//
// A sequence that ends with no error is complete, and is empty if the givens
// clash. An error comes last, with an empty grid. It is that of ctx, a
// [*solver.CellError], or [ErrUndecided] if maxGuesses were too few to tell
// whether some position has a solution. Zero means the default of [Solve].
func Solutions(ctx context.Context, puzzle solver.Grid, maxGuesses int64) iter.Seq2[solver.Grid, error] {
	return func(yield func(solver.Grid, error) bool) {
		l := lister{ctx: ctx, maxGuesses: maxGuesses, checkAfter: checkAfterGuesses}
		if err := l.list(&puzzle, yield); err != nil {
			yield(solver.Grid{}, err)
		}
	}
}

// checkAfterGuesses is how many guesses with no new solution go unchecked.
const checkAfterGuesses = 100

// A lister guesses at the first unfilled cell, which gives the order.
//
// That is quick where solutions are dense, but can take for ever to leave a
// position that has none. So once it has gone checkAfter guesses without a
// solution, it guesses only in positions for which [Solve] finds one. The next
// solution is then at most nine such checks away for each cell.
type lister struct {
	ctx        context.Context
	maxGuesses int64
	checkAfter int
	path       path
}

func (l *lister) list(puzzle *solver.Grid, yield func(solver.Grid, error) bool) error {
	if err := puzzle.Validate(); err != nil {
		return err
	}
	makeTables()
	l.path[0].start(puzzle)
	var grid solver.Grid
	for depth, fruitless := 0, 0; depth >= 0; {
		if err := l.ctx.Err(); err != nil {
			return err
		}
		p := &l.path[depth]
		alive := p.propagate()
		if alive && fruitless >= l.checkAfter && !p.solved() {
			var err error
			if alive, err = l.mayHaveSolution(p); err != nil {
				return err
			}
		}
		switch {
		case !alive:
			depth--
		case p.solved():
			p.write(&grid)
			if !yield(grid, nil) {
				return nil
			}
			depth, fruitless = depth-1, 0
		default:
			depth, fruitless = depth+1, fruitless+1
			p.split(p.filled.others().first(), &l.path[depth])
		}
	}
	return nil
}

// mayHaveSolution reports whether the placed digits can be completed. That is
// exact, but for the digits already tried in the first unfilled cell.
func (l *lister) mayHaveSolution(p *position) (bool, error) {
	var placed solver.Grid
	p.write(&placed)
	result, err := Solve(l.ctx, placed, solver.Options{Limit: 1, MaxGuesses: l.maxGuesses})
	if result.Status == solver.Undecided {
		return false, ErrUndecided
	}
	return result.Status.HasSolution(), err
}
