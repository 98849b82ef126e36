package run

import (
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A puzzle that rates above levelsEnd has the last level, and one that rates above
// nestingStart costs a thousand times as much as most.
var (
	_, levelsEnd = ladder.Hard.Range()
	nestingStart = ladder.NestedChain.Base() - 1
)

// Compute gives a record what a row with some columns needs beyond its result, and no
// more. Only a unique puzzle gets a rating, which is valid until the next one.
// It fails if the puzzle is of a kind that cannot have the columns.
func (w *Worker) Compute(r *Record, needs column.Needs) error {
	if err := needs.Check(r.Puzzle); err != nil {
		return err
	}
	if r.Result.Status != solver.Unique {
		return nil
	}
	if needs&column.Minimality != 0 {
		if err := w.tryClues(r); err != nil {
			return err
		}
	}
	r.MarksBounds = needs&column.Mark != 0
	switch {
	case needs&column.Rating == 0:
		return nil
	case needs&column.Hardest != 0:
		return w.rateUpTo(r, ladder.Everything, needs&column.Placements != 0)
	case needs&column.Opening == 0:
		return w.rateUpTo(r, levelsEnd, false)
	}
	for _, ceiling := range []ladder.Value{levelsEnd, nestingStart, ladder.Everything} {
		if err := w.rateUpTo(r, ceiling, false); err != nil || r.Rating.Pearl != 0 {
			return err
		}
	}
	return nil
}

// rateUpTo rates a unique puzzle until its rating is known, or known to be above the
// ceiling or the run's maximum.
func (w *Worker) rateUpTo(r *Record, ceiling ladder.Value, steps bool) error {
	if most := w.run.MaxRating; most != 0 && most < rating.Tenths(ceiling) {
		ceiling = ladder.Value(most)
	}
	if known := r.Rating; known != nil && (!steps || len(known.Steps) > 0) {
		if !known.LowerBound || known.Value > rating.Tenths(ceiling) {
			return nil
		}
	}
	rated, err := w.Rate(r.Puzzle.Grid(), r.Solution().Grid(),
		ladder.Options{Max: ceiling, Placements: steps})
	if err != nil {
		return err
	}
	w.rating = rating.Rating{
		Value:      rating.Tenths(rated.Rating),
		Pearl:      rating.Tenths(rated.Pearl),
		Diamond:    rating.Tenths(rated.Diamond),
		Technique:  rated.Technique.String(),
		LowerBound: rated.LowerBound,
		Steps:      w.rating.Steps[:0],
	}
	for _, p := range w.rater.Placements() {
		step := rating.Step{Cell: p.Cell, Digit: p.Digit, Technique: p.Technique.String()}
		w.rating.Steps = append(w.rating.Steps, step)
	}
	r.Rating = &w.rating
	return nil
}

// Rate rates a puzzle that has that one solution.
func (w *Worker) Rate(puzzle, solution *solver.Grid, opts ladder.Options) (ladder.Result, error) {
	if w.rater == nil {
		w.rater = new(ladder.Rater)
	}
	return w.rater.Rate(w.Context, puzzle, solution, opts)
}

// tryClues solves a unique puzzle without each clue in turn, until one is spare.
func (w *Worker) tryClues(r *Record) error {
	if r.WithoutClue != solver.Pending {
		return nil
	}
	outcome := solver.Multiple
	fewer := &w.fewer
	fewer.CopyFrom(*r.Puzzle)
	for c := 0; c < len(fewer.Cells) && outcome != solver.Unique; c++ {
		if fewer.Cells[c] == 0 {
			continue
		}
		fewer.Cells[c] = 0
		result, err := w.solveOne(fewer, solver.DefaultLimit)
		fewer.Cells[c] = r.Puzzle.Cells[c]
		if err != nil {
			return err
		}
		if result.Status != solver.Multiple {
			outcome = result.Status
		}
	}
	r.WithoutClue = outcome
	return nil
}

func (w *Worker) solveOne(puzzle *solver.Board, limit int64) (solver.Result, error) {
	opts := solver.Options{Limit: limit, MaxGuesses: w.run.Search.MaxGuesses}
	return mixed.Solve(w.Context, *puzzle, opts)
}
