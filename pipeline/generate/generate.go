// Package generate is the job that writes new puzzles, each proven unique.
//
// An attempt fills a random grid and digs: it takes the clues away in random
// order, putting back each one without which the solution would not be unique.
// If the puzzle that remains misses the [Request], the attempt adds a few
// clues and digs again, for a bounded number of rounds, always from the
// nearest puzzle so far.
//
// Attempts are numbered, and the outcome of each depends only on its number
// and the request. The solver has a say only through its counts of guesses.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Config describes a run of [Run]. The zero value writes one minimal puzzle to
// standard output.
type Config struct {
	// Count is the number of puzzles to write. Zero means 1. A greater count
	// only adds puzzles at the end.
	Count   int64
	Request Request
	// Output has the columns puzzle, solution, clues and guesses by default.
	// A request for a difficulty adds se_rating, technique and level. Guesses are those of
	// the default solver.
	Output results.Output
	// MaxRating bounds the work on the columns that need a rating; see [rating.Options].
	// It has no bearing on the puzzles.
	MaxRating rating.Tenths
	// Workers is the number of solvers at work, or 0 for one on each core. It
	// has no bearing on the puzzles.
	Workers int
	// Progress, if not nil, is told how many puzzles are written, and what share
	// of the count that is.
	Progress func(puzzles int64, share float64)
}

// A Summary says what a run wrote.
type Summary struct {
	Puzzles int64
	Seed    uint64 // the request's, or the one that was drawn
	// Clues and Guesses are totals over the puzzles.
	Clues, Guesses int64
	Wall           time.Duration
}

// String returns the summary as a line for a terminal.
func (s *Summary) String() string {
	n := float64(max(s.Puzzles, 1))
	return fmt.Sprintf("generated %s in %s (%s/s), with %s clues and %s guesses on average, from seed %d\n",
		human.Plural(s.Puzzles, "puzzle"), human.Nanoseconds(s.Wall),
		human.Number(float64(s.Puzzles)/s.Wall.Seconds()),
		human.Number(float64(s.Clues)/n), human.Number(float64(s.Guesses)/n), s.Seed)
}

// ErrGaveUp means that a request found no puzzle for too long. That is counted
// in attempts, so a seed gives up at the same point on every machine.
var ErrGaveUp = errors.New("gave up")

// Run writes the puzzles that the request's attempts find, in their order.
//
// If it gives up or ctx ends first, the error says where the finished rows are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	return generate(ctx, config, 0)
}

// generate is [Run], and gives up after maxFailures attempts unless that is 0.
func generate(ctx context.Context, config Config, maxFailures uint64) (*Summary, error) {
	config.Count = cmp.Or(config.Count, 1)
	if config.Count < 0 {
		return nil, errors.New("the number of puzzles cannot be negative")
	}
	if err := config.Request.settle(); err != nil {
		return nil, err
	}
	if config.Output.Columns == nil {
		config.Output.Columns = slices.Clone(column.Generated)
		if config.Request.Rating != nil {
			config.Output.Columns = append(config.Output.Columns, "se_rating", "technique", "level")
		}
		config.Output.Columns = output.DefaultColumns(config.Output.Format, config.Output.Path,
			config.Output.Columns, "puzzle")
	}
	for _, name := range config.Output.Columns {
		if c := column.Lookup(name); c != nil && c.Needs&(column.Place|column.Timing) != 0 {
			return nil, fmt.Errorf("a generated puzzle has no column %s", name)
		}
	}
	maxFailures = cmp.Or(maxFailures, config.Request.maxFailures())
	j := &job{Config: config, maxFailures: maxFailures, summary: Summary{Seed: config.Request.Seed}}
	r, err := run.Do(ctx, run.Config{MaxRating: config.MaxRating, Workers: config.Workers}, j.run)
	if err != nil {
		return nil, err
	}
	j.summary.Wall = r.Wall
	return &j.summary, nil
}
