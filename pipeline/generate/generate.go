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
	"strings"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver/registry"
)

// A Config describes a run of [Run]. The zero value writes one minimal puzzle to
// standard output.
type Config struct {
	// Count is the number of puzzles to write. Zero means 1. A greater count
	// only adds puzzles at the end.
	Count   int64
	Request Request
	// Output has the columns puzzle, solution, clues and guesses by default.
	// Guesses are those of the default solver.
	Output results.Output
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
	// Clues and Guesses are totals over the puzzles.
	Clues, Guesses int64
	Wall           time.Duration
}

// String returns the summary as a line for a terminal.
func (s *Summary) String() string {
	n := float64(max(s.Puzzles, 1))
	return fmt.Sprintf("generated %s in %s (%s/s), with %s clues and %s guesses on average\n",
		human.Plural(s.Puzzles, "puzzle"), human.Nanoseconds(s.Wall), human.Number(float64(s.Puzzles)/s.Wall.Seconds()),
		human.Number(float64(s.Clues)/n), human.Number(float64(s.Guesses)/n))
}

// ErrGaveUp means that a request found no puzzle for too long. That is counted
// in attempts, so a seed gives up at the same point on every machine.
var ErrGaveUp = errors.New("gave up")

// Run writes the puzzles that the request's attempts find, in their order.
//
// If it gives up or ctx ends first, the error says where the finished rows are.
func Run(ctx context.Context, config Config) (*Summary, error) { return run(ctx, config, patience) }

// patience is how many attempts in a row may fail, at hundreds of digs each.
const patience = 1000

func run(ctx context.Context, config Config, patience uint64) (*Summary, error) {
	start := time.Now()
	if config.Count = cmp.Or(config.Count, 1); config.Count < 0 {
		return nil, errors.New("the number of puzzles cannot be negative")
	}
	if err := config.Request.validate(); err != nil {
		return nil, err
	}
	variant, errSolver := registry.Lookup(registry.Default)
	encoder, errOutput := newEncoder(config.Output)
	if err := cmp.Or(errSolver, errOutput); err != nil {
		return nil, err
	}
	noInput := datasets.Source{Reader: strings.NewReader("")}
	out, err := sink.Open(ctx, config.Output, noInput, encoder.AppendHeader(nil))
	if err != nil {
		return nil, err
	}
	j := &job{config: &config, patience: patience, variant: variant, encoder: encoder, sink: out}
	if err := j.finish(j.run(ctx)); err != nil {
		return nil, err
	}
	j.summary.Wall = time.Since(start)
	return &j.summary, nil
}

func newEncoder(out results.Output) (*results.Encoder, error) {
	if out.Columns == nil {
		out.Columns = []string{"puzzle", "solution", "clues", "guesses"}
	}
	for _, name := range []string{"file", "line", "time_ns"} {
		if slices.Contains(out.Columns, name) {
			return nil, fmt.Errorf("a generated puzzle has no column %s", name)
		}
	}
	return results.NewEncoder(out, nil)
}

// finish closes the output. Rare puzzles take long to find, so it keeps those
// of a run that gave up.
func (j *job) finish(err error) error {
	if !errors.Is(err, ErrGaveUp) {
		return j.sink.Close(err)
	}
	err = fmt.Errorf("%w after %s of %s: none found in %s attempts in a row; widen the range of clues or guesses",
		err, human.Count(j.summary.Puzzles), human.Plural(j.config.Count, "puzzle"), human.Count(int64(j.patience)))
	if j.summary.Puzzles == 0 {
		return j.sink.Close(err)
	}
	where, keepErr := j.sink.Keep()
	return cmp.Or(keepErr, fmt.Errorf("%w (those found are kept in %s)", err, where))
}
