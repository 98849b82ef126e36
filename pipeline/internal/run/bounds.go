package run

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A search or a rating that stops early gives a lower bound. That can stand for the
// value in a comparison with anything below it, and nowhere else.

// exactCountLimit ends a count that no comparison bounds, unless the run has a limit.
const exactCountLimit = 1_000_000

// A Comparand is what a column is compared with.
type Comparand struct {
	Text     []byte
	Number   float64
	IsNumber bool
	// TieIsAbove says that equal and greater give the same answer, as for < and >=.
	TieIsAbove bool
}

// settledAt returns the least lower bound that settles the comparison, counted in steps
// of 1/scale. Any number settles one with text.
func (c *Comparand) settledAt(scale float64) int64 {
	if !c.IsNumber || c.Number < 0 {
		return 0
	}
	bound := math.Round(min(c.Number*scale, 1<<53))
	if bound/scale < c.Number || bound/scale == c.Number && !c.TieIsAbove {
		bound++
	}
	return int64(bound)
}

// An OpenError says that a bound on the work has left a column's value open.
type OpenError struct{ error }

func (e OpenError) Unwrap() error { return e.error }

func leftOpen(f *Field, why string, bound advice.Option) error {
	return OpenError{advice.Errorf("%s is left open, since %s; raise %s", f.Name, why, bound)}
}

func outOfGuesses(f *Field) error { return leftOpen(f, "the search is undecided", "MaxGuesses") }

// Against returns text that compares with other just as the field's value does, and
// computes no further than that takes. If other is nil, it returns the value itself.
// The text is valid until the next call. The error may be an [OpenError].
func (w *Worker) Against(r *Record, f *Field, other *Comparand) ([]byte, error) {
	if f.Computed == nil {
		err := w.checkStored(r, f, other)
		return f.Cell(r), err
	}
	err := f.Needs().Check(r.Puzzle)
	switch needs := f.Needs(); {
	case err != nil:
		return nil, err
	case f.Name == "solutions":
		return w.countAgainst(r, f, other)
	case f.Name == "status":
		err = statusAgainst(r, f, other)
	case r.Result.Status == solver.Undecided && (needs&column.Derived != 0 || f.Name == "solution"):
		err = outOfGuesses(f)
	case r.Result.Status != solver.Unique:
	case needs&column.Rating != 0:
		return w.rateAgainst(r, f, other)
	case needs&column.Minimality != 0:
		err = w.tryClues(r)
		if r.WithoutClue == solver.Undecided {
			err = outOfGuesses(f)
		}
	}
	r.text = f.Computed.Append(r.text[:0], &r.Row)
	return r.text, err
}

// markers has the [Field.marker] of each stored column that has one.
var markers = map[string]string{"solutions": "status", "se_rating": "technique"}

// checkStored fails if a result row holds only a bound, which does not settle the comparison.
func (w *Worker) checkStored(r *Record, f *Field, other *Comparand) error {
	if f.marker == nil || other == nil || r.Puzzle == nil {
		return nil
	}
	held, err := strconv.ParseFloat(string(f.Cell(r)), 64)
	if err != nil {
		return nil //nolint:nilerr // the condition judges a cell that is no number
	}
	isBound := false
	switch string(f.marker.Cell(r)) {
	case column.LowerBound:
		isBound = int64(math.Round(10*held)) < other.settledAt(10)
	case "multiple", "solved", "undecided":
		// A row does not say what its limit was.
		if count := int64(held); count > 0 && count < other.settledAt(1) {
			result, err := w.solveOne(r.Puzzle, count+1)
			if err != nil {
				return err
			}
			isBound = result.Solutions > count || result.Status == solver.Undecided
		}
	}
	if !isBound {
		return nil
	}
	const message = "the input's %s is %v, which is only a lower bound; write %s%[1]s to compute it"
	return OpenError{fmt.Errorf(message, f.Name, held, computedPrefix)}
}

// statusAgainst fails if a longer search could end in the other status.
func statusAgainst(r *Record, f *Field, other *Comparand) error {
	if other == nil {
		return nil
	}
	wanted := string(other.Text)
	solvable := wanted == "unique" || wanted == "multiple"
	switch status := r.Result.Status; {
	case status == solver.Solved && solvable:
		return leftOpen(f, "the search stopped at the first solution", "Limit")
	case status == solver.Undecided && (solvable || wanted == "unsolvable"):
		return outOfGuesses(f)
	}
	return nil
}

func (w *Worker) countAgainst(r *Record, f *Field, other *Comparand) (_ []byte, err error) {
	enough := int64(exactCountLimit + 1)
	if other != nil {
		enough = other.settledAt(1)
	}
	result, limit := *r.Result, w.run.Search.Limit
	if !w.run.limited && result.Solutions == limit && enough > limit {
		limit = enough
		if result, err = w.solveOne(r.Puzzle, limit); err != nil {
			return nil, err
		}
	}
	r.text = strconv.AppendInt(r.text[:0], result.Solutions, 10)
	switch {
	case other != nil && result.Solutions >= enough:
	case result.Status == solver.Undecided:
		err = outOfGuesses(f)
	case result.Solutions == limit:
		err = leftOpen(f, "the count stopped at "+string(r.text), "Limit")
	}
	return r.text, err
}

func (w *Worker) rateAgainst(r *Record, f *Field, other *Comparand) ([]byte, error) {
	ceiling := ratingCeiling(f, other)
	var err error
	if ceiling == ladder.Everything || f.Needs()&column.Opening != 0 && ceiling > nestingStart {
		err = w.Compute(r, f.Needs())
	} else {
		err = w.rateUpTo(r, ceiling, false)
	}
	if err != nil {
		return nil, err
	}
	r.MarksBounds = false
	r.text = f.Computed.Append(r.text[:0], &r.Row)
	bound := ladder.Value(r.Rating.Value)
	switch {
	case !r.Rating.LowerBound:
		return r.text, nil
	case f.Name == "technique":
		// Its value marks the bound, and is no answer to whether it is some technique.
		if other == nil || string(other.Text) == column.LowerBound || bound > ceiling {
			return r.text, nil
		}
	case len(r.text) > 0:
		return r.text, nil
	case bound > ceiling && f.Name == "level":
		return append(r.text, bound.Level().String()...), nil
	case bound > ceiling:
		return bound.Append(r.text), nil
	}
	return nil, leftOpen(f, "the rating is "+bound.String()+" or more", "MaxRating")
}

// ratingCeiling returns the rating above which all puzzles compare alike with other.
func ratingCeiling(f *Field, other *Comparand) ladder.Value {
	if other == nil || f.Type == column.Steps {
		return ladder.Everything
	}
	var ceiling int64
	switch word := string(other.Text); {
	case f.Name == "level":
		if level := slices.Index(f.Computed.Words, word); level >= 0 {
			_, highest := ladder.Level(level).Range()
			ceiling = int64(min(highest, levelsEnd))
		}
	case f.Name == "technique" && word == column.LowerBound:
		return ladder.Everything
	case f.Name == "technique":
		ceiling = int64(ladder.TechniqueNamed(word).Ceiling())
	default:
		ceiling = other.settledAt(10) - 1
	}
	return ladder.Value(min(max(ceiling, 1), int64(ladder.Everything)))
}
