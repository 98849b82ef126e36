// Package filter is the job of gridmill select. It keeps the records that meet a
// condition, or a sample of them, and converts between formats.
package filter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Config describes a run of [Run]. The zero value copies standard input to
// standard output.
type Config struct {
	Source datasets.Source
	// Output has no Columns and no NoHeader. The records keep their layout, unless its
	// Format or the extension of its Path asks for another.
	Output results.Output

	// Where, if not "", is a condition on input and computed columns, such as
	// "clues <= 24 and status = unique". docs/shaping.md has the language.
	Where string
	// Sample, unless zero, is how many to draw of the records that meet the
	// condition. Seed chooses them. They are held in memory until the input ends.
	Sample int64
	Seed   uint64
	// Per names a column, for each of whose values a sample is drawn.
	Per string

	// These serve the computed columns, which by default are computed as far as the
	// condition needs. It is an error if a bound leaves a record's fate open.
	Solver    string
	Search    solver.Options
	MaxRating rating.Tenths
	// Workers is the number of goroutines at work, or 0 for one on each core.
	Workers int
}

// A Summary says what a run read and wrote.
type Summary struct {
	Inputs []results.Input
	// Records counts those read, Matched those that met the condition, and Written
	// those that were then drawn.
	Records, Matched, Written int64
	Malformed                 int64
	// Undecided counts the searches that ran out of guesses.
	Undecided int64
	Wall      time.Duration
}

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	counts := human.Count(s.Records) + " read, "
	if s.Matched != s.Records && s.Matched != s.Written {
		counts += human.Count(s.Matched) + " met the condition, "
	}
	counts += human.Count(s.Written) + " written"
	if s.Malformed > 0 {
		counts += fmt.Sprintf(" (%s of those read malformed)", human.Count(s.Malformed))
	}
	var text human.Sheet
	text.Section("input", human.FileLines(s.Inputs)...)
	text.Section("records", counts)
	text.Speed("puzzles", float64(s.Records)/s.Wall.Seconds(), s.Wall)
	return text.String()
}

// Run writes the records that are chosen, in the order of the input. A malformed
// record gets a warning, and is chosen or not like any other.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished records are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	switch {
	case config.Sample < 0:
		return nil, errors.New("the sample cannot be negative")
	case config.Per != "" && config.Sample == 0:
		return nil, advice.Errorf("%s needs %s, the number to draw for each value",
			advice.Option("Per"), advice.Option("Sample"))
	}
	j := &job{Config: config}
	setup := run.Config{
		Solver: config.Solver, Search: config.Search, MaxRating: config.MaxRating,
		Workers: config.Workers,
	}
	r, err := run.Do(ctx, setup, j.run)
	if err != nil {
		return nil, err
	}
	j.summary.Records, j.summary.Malformed = r.Records, r.Malformed
	j.summary.Inputs, j.summary.Written, j.summary.Wall = r.Inputs, j.out.Rows(), r.Wall
	return &j.summary, nil
}
