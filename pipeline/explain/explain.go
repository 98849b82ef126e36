// Package explain shows how puzzles are solved, by the matching solver or by the
// techniques that rate them. [Run] explains one, as text in a player's words or as a
// page. [Traces] writes a row for each of many.
//
// It solves nothing itself. It observes the solver or the rater, and words what they do.
package explain

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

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
	// Source is, for [Run], one file or the puzzle itself.
	Source datasets.Source
	// Line is where the puzzle for [Run] starts. It may be 0 if the file holds no other.
	Line   int64
	Search solver.Options
	// Method is "matching", the default, or "human" for the steps that rate the puzzle.
	Method string
	// MaxRating stops the human method before a step that rates higher. Zero never stops it.
	MaxRating rating.Tenths
	// MaxSteps bounds the steps that are shown, but not the search. Those that lead
	// straight to a solution, or outline the proof that there is none, are the last to go.
	// A longer [Trace] is left empty. Zero means [DefaultMaxSteps].
	MaxSteps int64

	// Output's format is "text" or "html" for [Run], and "jsonl", "json" or "parquet" for
	// [Traces]. Its columns and header cannot be chosen.
	Output results.Output

	// These are for [Traces], and are as in pipeline.Config.
	Keep            []string
	Workers         int
	Resume          bool
	CheckpointEvery time.Duration
}

// Validate checks the method and its bounds.
func (c *Config) Validate() error {
	const maxRating, maxSteps advice.Option = "MaxRating", "MaxSteps"
	switch methods := []string{"matching", "human"}; {
	case !slices.Contains(methods, c.method()):
		return advice.Unknown("method", c.Method, methods)
	case c.MaxSteps < 0:
		return advice.Errorf("%s is %d, want 0 or more", maxSteps, c.MaxSteps)
	case c.MaxRating < 0:
		return advice.Errorf("%s is %s, want 0 or more", maxRating, c.MaxRating)
	case c.MaxRating > 0 && !c.isHuman():
		return advice.Errorf("%s needs %s human", maxRating, advice.Option("Method"))
	}
	return nil
}

func (c *Config) method() string { return cmp.Or(c.Method, "matching") }

func (c *Config) isHuman() bool { return c.Method == "human" }

func (c *Config) maxSteps() int64 { return cmp.Or(c.MaxSteps, DefaultMaxSteps) }

func (c *Config) maxRating() ladder.Value {
	return ladder.Value(min(c.MaxRating, rating.Tenths(ladder.Everything)))
}

// Solver returns the name and the options of the solver that gives a puzzle its result.
func (c *Config) Solver() (string, solver.Options) {
	if !c.isHuman() {
		return "matching", c.Search
	}
	options := c.Search
	if options.Limit == 1 {
		options.Limit = 2 // the techniques take for granted that there is one solution
	}
	return "bands", options
}

// Formats lists those of [Run], and then those of [Traces].
func Formats() []string { return append([]string{"text", "html"}, rowFormats...) }

func (c *Config) format() (*output.Format, error) {
	return output.Choose("an explanation", c.Output.Format, c.Output.Path, Formats()...)
}

// WantsTraces reports whether the output is of a format that [Traces] writes.
func (c *Config) WantsTraces() bool {
	format, err := c.format()
	return err == nil && slices.Contains(rowFormats, format.Name)
}

// forTraces returns the name of an option that is set, and that only [Traces] takes.
func (c *Config) forTraces() advice.Option {
	switch {
	case c.Keep != nil:
		return "Keep"
	case c.Resume:
		return "Resume"
	case c.Source.Shard != datasets.Shard{}:
		return "Shard"
	}
	return ""
}

// rowsHint tells how to explain many puzzles.
const rowsHint = "for a row for each puzzle, name an output that ends in .jsonl or .parquet"

// Run explains one puzzle, and returns the matching solver's result for it.
func Run(ctx context.Context, config Config) (solver.Result, error) {
	if err := config.Validate(); err != nil {
		return solver.Result{}, err
	}
	format, err := config.format()
	if err != nil {
		return solver.Result{}, err
	}
	if config.WantsTraces() {
		return solver.Result{}, fmt.Errorf("explain.Traces writes %s, not explain.Run", format.Name)
	}
	if option := config.forTraces(); option != "" {
		return solver.Result{}, advice.Errorf("%s is not for text or a page; "+rowsHint, option)
	}
	ctx = outfile.WithOpener(ctx)
	file, err := outfile.Create(ctx, config.Output.Path, config.Output.Writer)
	if err != nil {
		return solver.Result{}, err
	}
	defer file.Discard()

	var e explanation
	_, e.options = config.Solver()
	if e.puzzle, e.origin, err = find(ctx, config.Source, config.Line); err != nil {
		return solver.Result{}, err
	}
	if config.isHuman() {
		err = e.rate(ctx, config.maxSteps(), config.maxRating())
	} else {
		err = e.search(ctx, config.maxSteps())
	}
	if err != nil {
		return solver.Result{}, err
	}
	if format.Name == "html" {
		return e.result, file.Fill(e.writeHTML)
	}
	return e.result, file.Fill(e.writeText)
}
