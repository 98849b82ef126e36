// Package split is the job that deals a dataset out into parts, such as training
// and test, so that no puzzle of one gives away the answer to a puzzle of another.
package split

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A Config describes a run of [Run].
type Config struct {
	Source datasets.Source
	// Parts are two or more, and their shares add up to 1.
	Parts []Part
	// ByPuzzle keeps together only the records whose puzzles are equivalent, and not
	// all whose solutions are.
	ByPuzzle bool
	// Seed chooses the part of each class of equivalent records. Nothing else does,
	// besides the shares and their order.
	Seed uint64

	// Solver and MaxGuesses find the solutions. Their zero values are the defaults.
	Solver     string
	MaxGuesses int64
	// Workers is the number of goroutines at work, or 0 for one on each core.
	Workers int
}

// A Part is one of the outputs.
type Part struct {
	// Output has no Columns and no NoHeader. The records keep their layout, unless its
	// Format or the extension of its Path asks for another.
	Output results.Output
	// Share is the chance, from 0 to 1, that a class goes to this part.
	Share float64
}

// A Summary says where a run's records went.
type Summary struct {
	Inputs []results.Input
	// Parts are those of the config, and Written counts the records of each.
	Parts   []Part
	Written []int64
	Records int64
	// Malformed counts the records that are no puzzles, which go to the first part.
	Malformed int64
	// Unsolved counts the puzzles that were placed by their givens, having neither a
	// unique solution nor a valid stored one.
	Unsolved int64
	Wall     time.Duration
}

// String returns the summary as lines for a terminal.
func (s *Summary) String() string {
	var parts []string
	for i, p := range s.Parts {
		line := fmt.Sprintf("%s: %s, %s (asked for %s)",
			p.name(), human.Plural(s.Written[i], "record"), human.Percent(s.share(i)),
			human.Percent(p.Share))
		parts = append(parts, line)
	}
	if s.Unsolved > 0 {
		parts = append(parts,
			human.Plural(s.Unsolved, "puzzle")+" placed by givens, having no unique or stored solution")
	}
	var text human.Sheet
	text.Section("input", human.FileLines(s.Inputs)...)
	text.Section("parts", parts...)
	text.Speed("puzzles", float64(s.Records)/s.Wall.Seconds(), s.Wall)
	return text.String()
}

func (s *Summary) share(part int) float64 {
	return float64(s.Written[part]) / float64(max(s.Records, 1))
}

func (p *Part) name() string {
	if p.Output.Path == "" || p.Output.Path == "-" {
		return "standard output"
	}
	return p.Output.Path
}

// Run writes each record to one part, unchanged and in order. The parts take their
// names together, once all are complete. A part that misses its share by much gets
// a warning, and one that gets nothing is an error.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished records are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	if len(config.Parts) < 2 {
		return nil, errors.New("a split needs two parts or more")
	}
	j := &job{Config: config, classes: map[uint64]struct{}{}}
	total := 0.0
	for _, p := range config.Parts {
		if !(p.Share > 0) {
			return nil, fmt.Errorf("the share of %s must be above 0", p.name())
		}
		total += p.Share
		j.bounds = append(j.bounds, total)
	}
	// Three parts of 33.3% will do.
	if math.Abs(total-1) > 0.00101 {
		return nil, fmt.Errorf("the shares add up to %.6g%%, not 100%%", 100*total)
	}
	setup := run.Config{
		Solver: config.Solver, Search: solver.Options{MaxGuesses: config.MaxGuesses},
		Workers: config.Workers,
	}
	r, err := run.Do(ctx, setup, j.run)
	if err != nil {
		return nil, err
	}
	j.summary.Inputs = r.Inputs
	j.summary.Malformed = r.Malformed
	j.summary.Wall = r.Wall
	return &j.summary, nil
}
