// Package solver holds what all Sudoku solvers share: the grid, the result of
// solving one, and the interface through which they take puzzles in bulk.
//
// The solvers themselves are its subpackages, and package registry finds them
// by name. None of them does any I/O. To solve one puzzle, call bands.Solve. To
// write a solver of your own, see packages adapter and solvertest.
//
// A [Grid] is 9×9. A [Board] has any [Shape] from 4×4 to 25×25, or pencilmarks.
// To solve one, call anysize.Solve.
package solver

import (
	"context"
	"slices"
)

// A Solver solves batches of puzzles. It serves one goroutine at a time.
//
// A result depends only on its puzzle and the solver's [Options], its time
// aside: not on the other puzzles, on how they are batched, or on the CPU.
type Solver interface {
	// Solve solves the batches that feed hands out. It may hold several at
	// once and finish them in any order. It returns nil when it holds none and
	// feed has none ready.
	//
	// If ctx ends first, Solve soon returns ctx.Err() and drops the batches
	// that it holds. Their finished results stand and the others are [Pending].
	// The solver can then be used again. It does the same with the error of a
	// batch that fails [Batch.Validate].
	//
	// A solver that knows only 9×9 may ignore [Batch.Boards]. [SolveBatch] and
	// the solvers of package registry then return a [*SizeError].
	Solve(ctx context.Context, feed Feed) error
}

// A Feed supplies a [Solver] with work. The time spent in its methods counts
// towards no puzzle.
type Feed interface {
	// Next returns a batch, or nil if none is ready. It never waits: a solver
	// that gets nil goes on with the puzzles that it holds, and asks again.
	Next() *Batch
	// Done takes back a batch with all its results filled in.
	Done(*Batch)
}

// A Batch is some puzzles, possibly none, and room for their results.
type Batch struct {
	Puzzles []Grid
	// Results has an element for each puzzle. The solver overwrites them all.
	Results []Result
	// Seconds is nil, or has an element for each puzzle. Where a result is
	// [Multiple], the solver stores a second solution in it.
	Seconds []Grid
	// Boards are further puzzles, of any size or with pencilmarks, each with its
	// own result. It is nil in a plain 9×9 batch.
	Boards []Entry
}

// An Entry is a board in a [Batch]. The solver overwrites all but the puzzle.
type Entry struct {
	Puzzle Board
	// Result is as for a grid, except that its Solution is always empty.
	Result Result
	// Solution has no cells unless the status has a solution, and Second has
	// none unless it is [Multiple]. The solver reuses the memory of their cells.
	Solution, Second Board
}

// AddBoard appends an entry with a copy of the puzzle to b.Boards. It reuses
// the memory of any entry that has been cut off the list, so a batch that is
// emptied by b.Boards = b.Boards[:0] and filled again soon allocates nothing.
func (b *Batch) AddBoard(puzzle Board) {
	b.Boards = slices.Grow(b.Boards, 1)[:len(b.Boards)+1]
	e := &b.Boards[len(b.Boards)-1]
	e.Puzzle.CopyFrom(puzzle)
	e.Reset()
}

// Reset makes the entry [Pending], with no solutions.
func (e *Entry) Reset() {
	e.Result = Result{}
	e.Solution.Shape, e.Solution.Cells = e.Puzzle.Shape, e.Solution.Cells[:0]
	e.Second.Shape, e.Second.Cells = e.Puzzle.Shape, e.Second.Cells[:0]
}

// Reset makes every result of the batch [Pending].
func (b *Batch) Reset() {
	clear(b.Results)
	for i := range b.Boards {
		b.Boards[i].Reset()
	}
}

// DefaultLimit is the least number of solutions to look for that proves a
// puzzle unique.
const DefaultLimit = 2

// Options bound a search. The zero value proves uniqueness.
type Options struct {
	// Limit is the number of solutions at which the search stops.
	// Zero means [DefaultLimit].
	Limit int64
	// MaxGuesses bounds the guesses since the last solution found: a search
	// that needs one more is [Undecided]. Zero means the solver's own default.
	MaxGuesses int64
}

// Solve gives one puzzle to s. [SolveBatch] is much faster for many, and
// bands.Solve for one, if any solver will do.
func Solve(ctx context.Context, s Solver, puzzle Grid) (Result, error) {
	batch := Batch{Puzzles: []Grid{puzzle}, Results: make([]Result, 1)}
	err := SolveBatch(ctx, s, &batch)
	return batch.Results[0], err
}

// SolveBatch fills in the results of one batch.
func SolveBatch(ctx context.Context, s Solver, batch *Batch) error {
	for i := range batch.Boards {
		batch.Boards[i].Reset()
	}
	if err := s.Solve(ctx, &singleFeed{batch}); err != nil {
		return err
	}
	for i := range batch.Boards {
		if e := &batch.Boards[i]; e.Result.Status == Pending {
			return &SizeError{Kind: e.Puzzle.Kind()}
		}
	}
	return nil
}

// A singleFeed hands out one batch.
type singleFeed struct{ batch *Batch }

func (f *singleFeed) Next() *Batch {
	batch := f.batch
	f.batch = nil
	return batch
}

func (*singleFeed) Done(*Batch) {}
