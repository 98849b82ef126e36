// Package rating rates how hard a puzzle is for a person, on the scale of Sudoku
// Explainer 1.2.1: from 1.0 to 11.9, by the hardest technique that it needs.
package rating

import (
	"context"
	"fmt"
	"sync"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// Tenths is a point on the scale: 72 is the rating 7.2.
type Tenths int

// String returns the rating with one decimal, as in "7.2".
func (t Tenths) String() string { return fmt.Sprintf("%.1f", float64(t)/10) }

// Options say how far to rate a puzzle, and what to record.
type Options struct {
	// Max stops the work as soon as the rating is known to be higher. Zero never stops
	// it. The hardest puzzles then take seconds.
	Max Tenths
	// Steps asks for [Rating.Steps]. It does not change the rating.
	Steps bool
}

// A Rating says how hard a puzzle is. It depends only on the puzzle and the maximum.
type Rating struct {
	// Value (ER) is that of the hardest step, or 0 for a full grid.
	Value Tenths
	// Pearl (EP) is the value of the hardest step up to the first placement, and
	// Diamond (ED) that of the first step.
	Pearl, Diamond Tenths
	// Technique names the hardest step, such as "x-wing".
	Technique string
	// Level is "easy" below 1.5, "medium" below 2.5, "hard" below 5.0, and else
	// "diabolical".
	Level string
	// LowerBound says that the maximum stopped the work, so that the puzzle is
	// at least as hard as Value and Level say. Pearl, Diamond and Technique are
	// then zero if they were not yet known, and Steps ends early.
	LowerBound bool
	// Steps has the empty cells in the order in which they are filled.
	Steps []Step
}

// A Step fills a cell.
type Step struct {
	Cell      solver.Cell
	Digit     uint8
	Technique string
}

// A NotUniqueError says that a puzzle has no rating, since it is not known to
// have exactly one solution.
type NotUniqueError struct {
	// Status is what the puzzle is instead, such as [solver.Multiple].
	Status solver.Status
}

func (e *NotUniqueError) Error() string {
	return fmt.Sprintf("only a puzzle with one solution has a rating, and the status of this one is %s",
		e.Status)
}

var raters = sync.Pool{New: func() any { return new(ladder.Rater) }}

// Rate rates a puzzle. It is safe to call from many goroutines, and returns
// ctx.Err() soon after ctx ends. For a puzzle without exactly one solution it
// returns a [*NotUniqueError], and for a cell above 9 a [*solver.CellError].
func Rate(ctx context.Context, puzzle solver.Grid, opts Options) (Rating, error) {
	if opts.Max < 0 {
		return Rating{}, fmt.Errorf("the maximum rating is %s, want 0 or more", opts.Max)
	}
	solved, err := bands.Solve(ctx, puzzle, solver.Options{})
	if err != nil {
		return Rating{}, err
	}
	if solved.Status != solver.Unique {
		return Rating{}, &NotUniqueError{solved.Status}
	}
	rater := raters.Get().(*ladder.Rater)
	defer raters.Put(rater)
	limit := ladder.Everything
	if opts.Max != 0 && opts.Max < Tenths(limit) {
		limit = ladder.Value(opts.Max)
	}
	res, err := rater.Rate(ctx, &puzzle, &solved.Solution,
		ladder.Options{Max: limit, Placements: opts.Steps})
	if err != nil {
		return Rating{}, err
	}
	rating := Rating{
		Value: Tenths(res.Rating), Pearl: Tenths(res.Pearl), Diamond: Tenths(res.Diamond),
		Technique: res.Technique.String(), Level: res.Rating.Level().String(), LowerBound: res.LowerBound,
	}
	for _, p := range rater.Placements() {
		rating.Steps = append(rating.Steps, Step{p.Cell, p.Digit, p.Technique.String()})
	}
	return rating, nil
}
