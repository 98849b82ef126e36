// Package mixed lets a job solve boards without asking which size it has. A 9×9 grid
// still takes the solvers' quickest way.
package mixed

import (
	"context"
	"iter"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
	"github.com/gridmill/gridmill/solver/bands"
)

// An Answer is a view of one puzzle of a solved batch.
type Answer struct {
	Puzzle solver.Board
	Result *solver.Result
	// Solution has no cells unless the status has a solution. Second has none unless
	// it is Multiple, and the batch has room for it.
	Solution, Second solver.Board
}

// At returns puzzle k of a batch. K counts its Puzzles and then its Boards, as the
// index of a record does.
func At(batch *solver.Batch, k int) Answer {
	if k >= len(batch.Puzzles) {
		e := &batch.Boards[k-len(batch.Puzzles)]
		return Answer{e.Puzzle, &e.Result, e.Solution, e.Second}
	}
	a := Answer{Puzzle: batch.Puzzles[k].Board(), Result: &batch.Results[k]}
	if a.Result.Status.HasSolution() {
		a.Solution = a.Result.Solution.Board()
	}
	if a.Result.Status == solver.Multiple && batch.Seconds != nil {
		a.Second = batch.Seconds[k].Board()
	}
	return a
}

// A List is a batch that keeps the order in which its puzzles came. The zero value is empty.
type List struct {
	batch  solver.Batch
	places []int // of each puzzle among the batch's Puzzles, or the complement among its Boards
}

// Reset empties the list, and keeps its memory.
func (l *List) Reset() {
	l.batch.Puzzles = l.batch.Puzzles[:0]
	l.batch.Boards = l.batch.Boards[:0]
	l.places = l.places[:0]
}

// Len returns the number of puzzles.
func (l *List) Len() int { return len(l.places) }

// Add adds a copy of a puzzle. It returns a view of that, which may be changed until
// the next call.
func (l *List) Add(puzzle solver.Board) solver.Board {
	if grid := puzzle.Grid(); grid != nil {
		return l.AddGrid(grid).Board()
	}
	n := len(l.batch.Boards)
	l.places = append(l.places, ^n)
	l.batch.AddBoard(puzzle)
	return l.batch.Boards[n].Puzzle
}

// AddGrid is [List.Add] for 9×9, and quicker.
func (l *List) AddGrid(puzzle *solver.Grid) *solver.Grid {
	n := len(l.batch.Puzzles)
	l.places = append(l.places, n)
	l.batch.Puzzles = append(l.batch.Puzzles, *puzzle)
	return &l.batch.Puzzles[n]
}

// Batch returns the batch to solve, with room for second solutions if asked for.
func (l *List) Batch(seconds bool) *solver.Batch {
	b, n := &l.batch, len(l.batch.Puzzles)
	b.Results = slices.Grow(b.Results[:0], n)[:n]
	if seconds {
		b.Seconds = slices.Grow(b.Seconds[:0], n)[:n]
	} else {
		b.Seconds = nil
	}
	return b
}

// Index returns the place in the batch, as for [At], of the puzzle that came i-th.
func (l *List) Index(i int) int {
	if k := l.places[i]; k < 0 {
		return len(l.batch.Puzzles) + ^k
	}
	return l.places[i]
}

// At returns the puzzle that came i-th, once the batch is solved.
func (l *List) At(i int) Answer { return At(&l.batch, l.Index(i)) }

// Solve solves one puzzle, for its status and its counts.
func Solve(ctx context.Context, puzzle solver.Board, opts solver.Options) (solver.Result, error) {
	if grid := puzzle.Grid(); grid != nil {
		return bands.Solve(ctx, *grid, opts)
	}
	entry, err := anysize.Solve(ctx, puzzle, opts)
	return entry.Result, err
}

// ErrUndecided ends [Solutions] when the search runs out of guesses.
var ErrUndecided = anysize.ErrUndecided

// Solutions is [anysize.Solutions], with the order of [bands.Solutions] for a grid.
func Solutions(
	ctx context.Context, puzzle solver.Board, maxGuesses int64,
) iter.Seq2[solver.Board, error] {
	grid := puzzle.Grid()
	if grid == nil {
		return anysize.Solutions(ctx, puzzle, maxGuesses)
	}
	return func(yield func(solver.Board, error) bool) {
		var current solver.Grid
		for solution, err := range bands.Solutions(ctx, *grid, maxGuesses) {
			current = solution
			if !yield(current.Board(), err) {
				return
			}
		}
	}
}
