// Package repair is the job that makes each puzzle of a dataset proper, and its
// stored solution right, with few changes.
package repair

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A Config describes a run of [Run]. The zero value repairs standard input to
// standard output.
type Config struct {
	Source datasets.Source
	// Output has no Columns and no NoHeader. The records keep their layout, unless its
	// Format or the extension of its Path asks for another.
	Output results.Output
	// Changes, if not "", names a file that gets a row for each change, in the format
	// that its extension asks for. "-" stands for the output's Writer.
	Changes string
	// Minimal also removes every clue that a puzzle does not need.
	Minimal bool
	// AsIs names columns to copy unchanged, or is the one name "all". Any other that
	// describes a changed puzzle, and cannot be computed anew, is an error.
	AsIs []string

	// MaxGuesses bounds each search; see [solver.Options].
	MaxGuesses int64
	// Workers is the number of goroutines at work, or 0 for one on each core.
	Workers int
}

// A Summary says what became of a run's records.
type Summary struct {
	Inputs []results.Input
	// Each record is one of these three. A malformed one is among the last.
	Sound, Repaired, Unmended int64
	// Added, Corrected and Removed count clues, and Solutions the stored ones that
	// were replaced.
	Added, Corrected, Removed, Solutions int64
	Wall                                 time.Duration
}

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	records := s.Sound + s.Repaired + s.Unmended
	var changes []string
	note := func(n int64, noun, verb string) {
		if n > 0 {
			changes = append(changes, human.Plural(n, noun)+" "+verb)
		}
	}
	note(s.Added, "clue", "added")
	note(s.Corrected, "clue", "corrected")
	note(s.Removed, "clue", "removed")
	note(s.Solutions, "stored solution", "replaced")
	var text human.Sheet
	text.Section("input", human.FileLines(s.Inputs)...)
	text.Section("records", fmt.Sprintf("%s: %s sound, %s repaired, %s not mended",
		human.Count(records), human.Count(s.Sound), human.Count(s.Repaired), human.Count(s.Unmended)))
	if changes != nil {
		text.Section("changes", strings.Join(changes, ", "))
	}
	text.Speed("puzzles", float64(records)/s.Wall.Seconds(), s.Wall)
	return text.String()
}

// Run writes every record in order: a sound one byte for byte, and one that cannot
// be mended likewise, with a warning.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished records are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	j := &job{Config: config}
	setup := run.Config{Search: solver.Options{MaxGuesses: config.MaxGuesses}, Workers: config.Workers}
	r, err := run.Do(ctx, setup, j.run)
	if err != nil {
		return nil, err
	}
	j.summary.Inputs, j.summary.Wall = r.Inputs, r.Wall
	return &j.summary, nil
}
