// Package explain shows how one puzzle is solved, by the matching solver or by
// the techniques that rate it: as text in a player's words, or as a page.
//
// It solves nothing itself. It observes the solver or the rater, and words what they do.
package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// DefaultMaxSteps is several times what a puzzle for people takes. The hardest
// take thousands.
const DefaultMaxSteps = 1000

// A Config says what to explain, and where.
type Config struct {
	// Source is one file, or the puzzle itself.
	Source datasets.Source
	// Line is where the puzzle starts. It may be 0 if the file holds no other.
	Line   int64
	Search solver.Options
	// Method is "matching", the default, or "human" for the steps that rate the puzzle.
	Method string
	// MaxRating stops the human method before a step that rates higher. Zero never
	// stops it, since one puzzle is worth the seconds that nested chains take.
	MaxRating rating.Tenths
	// MaxSteps bounds the steps that are shown, but not the search. Those that
	// lead straight to a solution are the last to go. Zero means [DefaultMaxSteps].
	MaxSteps int64

	// Output's format is "text" or "html", and it has neither columns nor a header.
	Output results.Output
}

func (c *Config) validate() error {
	switch methods := []string{"matching", "human"}; {
	case c.Method != "" && !slices.Contains(methods, c.Method):
		return advice.Unknown("method", c.Method, methods)
	case c.MaxRating < 0:
		return advice.Errorf("%s is %s, want 0 or more", advice.Option("MaxRating"), c.MaxRating)
	case c.MaxRating > 0 && c.Method != "human":
		return advice.Errorf("%s needs %s human", advice.Option("MaxRating"), advice.Option("Method"))
	}
	return nil
}

// Run explains one puzzle, and returns the matching solver's result for it.
func Run(ctx context.Context, config Config) (solver.Result, error) {
	if err := config.validate(); err != nil {
		return solver.Result{}, err
	}
	format, err := output.Choose("an explanation", config.Output.Format, config.Output.Path, "text", "html")
	if err != nil {
		return solver.Result{}, err
	}
	ctx = outfile.WithOpener(ctx)
	file, err := outfile.Create(ctx, config.Output.Path, config.Output.Writer)
	if err != nil {
		return solver.Result{}, err
	}
	defer file.Discard()

	e := explanation{options: config.Search}
	if e.puzzle, e.origin, err = find(ctx, config.Source, config.Line); err != nil {
		return solver.Result{}, err
	}
	if maxSteps := cmp.Or(config.MaxSteps, DefaultMaxSteps); config.Method == "human" {
		err = e.rate(ctx, maxSteps, cmp.Or(ladder.Value(min(config.MaxRating, rating.Tenths(ladder.Everything))), ladder.Everything))
	} else {
		err = e.search(ctx, maxSteps)
	}
	if err != nil {
		return solver.Result{}, err
	}
	if format.Name == "html" {
		return e.result, file.Fill(e.writeHTML)
	}
	return e.result, file.Fill(e.writeText)
}
