// Package explain shows how the matching solver solves one puzzle: as text in a
// player's words, or as a page that steps through the units' graphs.
//
// It solves nothing itself. It observes the real solver, and words what that does.
package explain

import (
	"cmp"
	"context"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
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
	// MaxSteps bounds the steps that are shown, but not the search.
	// Zero means [DefaultMaxSteps].
	MaxSteps int64

	// Output's format is "text" or "html", and it has neither columns nor a header.
	Output results.Output
}

// Run explains one puzzle, and returns the matching solver's result for it.
func Run(ctx context.Context, config Config) (solver.Result, error) {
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

	e := explanation{search: config.Search}
	if e.puzzle, e.origin, err = find(ctx, config.Source, config.Line); err != nil {
		return solver.Result{}, err
	}
	if err := e.solve(ctx, cmp.Or(config.MaxSteps, DefaultMaxSteps)); err != nil {
		return solver.Result{}, err
	}
	if format.Name == "html" {
		return e.result, file.Fill(e.writeHTML)
	}
	return e.result, file.Fill(e.writeText)
}
