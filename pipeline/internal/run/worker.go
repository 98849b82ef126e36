package run

import (
	"context"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
	"github.com/gridmill/gridmill/solver/registry"
)

// A Worker is the state of one goroutine of a run.
type Worker struct {
	// Context ends when the job does, for whatever reason.
	Context context.Context

	run     *Run
	main    solver.Solver
	solvers map[solverKey]solver.Solver
	record  Record
	rater   *ladder.Rater
	rating  rating.Rating
	fewer   solver.Board // a puzzle without one of its clues
}

type solverKey struct {
	name  string
	limit int64
}

// NewWorker returns the state for a goroutine. Its solvers are made when first used.
func (r *Run) NewWorker(ctx context.Context) *Worker {
	return &Worker{Context: ctx, run: r, solvers: map[solverKey]solver.Solver{}}
}

// Solve implements [solver.Solver] with the run's solver, for the pool.
func (w *Worker) Solve(ctx context.Context, feed solver.Feed) error {
	if w.main == nil {
		w.main = w.run.Variant.New(w.run.Search)
	}
	return w.main.Solve(ctx, feed)
}

// SolveNow solves a batch beside those that the pool's solver holds, with any
// variant and limit.
func (w *Worker) SolveNow(variant registry.Variant, limit int64, batch *solver.Batch) error {
	key := solverKey{variant.Name, limit}
	if w.solvers[key] == nil {
		w.solvers[key] = variant.New(solver.Options{Limit: limit, MaxGuesses: w.run.Search.MaxGuesses})
	}
	return solver.SolveBatch(w.Context, w.solvers[key], batch)
}

// A Record is one record of a block, with what is known of it.
type Record struct {
	results.Row
	Block *Block
	Index int // in the block's records

	// These are the cells of the row that is being encoded. Kept here, and with
	// cells bound once, they cost no allocation.
	own    [][]byte
	kept   []Field
	cells  output.Cells
	text   []byte
	stored solver.Board
	view   solver.Board // of a 9×9 puzzle
}

var malformed, unsolved = solver.Result{Status: solver.Malformed}, solver.Result{}

// Record returns record i of a block. It is valid until the next call.
func (w *Worker) Record(b *Block, i int) *Record {
	r, record := &w.record, &b.Records[i]
	r.Rating, r.WithoutClue = nil, solver.Pending
	r.Block = b
	r.Index = i
	r.File = b.File.Name
	r.Line = record.Line
	r.Zeros = record.Zeros
	r.Symbols, r.BoardSolution, r.Result = "", nil, &unsolved
	switch k := record.Index; {
	case k < 0:
		r.Puzzle, r.Result = nil, &malformed
	case k < len(b.Puzzles):
		r.SetGrid(&b.Puzzles[k])
		if len(b.Batch.Results) > 0 {
			r.Result = &b.Batch.Results[k]
		}
	default:
		k -= len(b.Puzzles)
		r.Puzzle, r.Symbols = &b.Boards[k].Board, b.Boards[k].Symbols
		if len(b.Batch.Boards) > 0 {
			r.Result, r.BoardSolution = &b.Batch.Boards[k].Result, &b.Batch.Boards[k].Solution
		}
	}
	return r
}

// SetGrid makes the record's puzzle a view of a grid.
func (r *Record) SetGrid(puzzle *solver.Grid) { r.view.Cells, r.Puzzle = puzzle[:], &r.view }

// Answer returns the board that a solved record gives away, if there is one: its only
// solution, or else a stored one that is valid. It is valid until the next call.
func (r *Record) Answer() (solver.Board, bool) {
	if r.Result.Status == solver.Unique {
		return r.Solution(), true
	}
	isValid := r.Block.StoredBoard(r.Index, &r.stored) == nil && r.stored.Solves(*r.Puzzle)
	return r.stored, isValid
}

// HasFewClasses reports whether a shape is 4×4 or 6×6. Their solutions fall into only 2
// and 49 classes, so a job that keeps answers apart goes by the exact solution there.
func HasFewClasses(shape solver.Shape) bool { return shape.Size() <= 6 }

// FewClassesWarning tells the user that some things, in the plural, have followed that rule.
func FewClassesWarning(things string) string {
	return "4×4 and 6×6 have too few classes of solution, so their " + things +
		" go by the exact solution, and not by its equivalents"
}

// Locate gives an error the record's file and line.
func (r *Record) Locate(err error) error {
	return &datasets.Error{File: r.File, Line: r.Line, Err: err}
}
