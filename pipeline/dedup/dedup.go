// Package dedup is the job that keeps the first record of each class of
// equivalent puzzles, and finds those that occur in another dataset.
//
// It remembers a 128-bit hash of each class's canonical form, in at most 64
// bytes of memory.
package dedup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/files"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// A Config describes a run of [Run]. The zero value deduplicates standard input
// to standard output, under the whole symmetry group.
type Config struct {
	Source datasets.Source
	// Against lists files, in any layouts, whose puzzles are dropped from the
	// output. They are read first, with Source's options.
	Against []string
	// Output has no Columns and no NoHeader. The records keep their layout, unless its
	// Format or the extension of its Path asks for another.
	Output results.Output
	// Duplicates, if not "", names a file that gets a row for each dropped
	// record, in the format that its extension asks for. "-" stands for the output's Writer.
	Duplicates string

	// OnlyOverlaps drops only the puzzles that occur in the Against files, and keeps
	// the source's own duplicates.
	OnlyOverlaps bool
	// Exact compares cells as they stand, and not up to symmetry.
	Exact bool
	// By default overlaps are judged by solution, so that no answer leaks, and duplicates
	// by puzzle. BySolution and ByPuzzle each judge both in one way.
	BySolution, ByPuzzle bool
	// Solver and MaxGuesses find the solutions. Their zero values are the defaults.
	Solver     string
	MaxGuesses int64
	// Workers is the number of goroutines at work, or 0 for one on each core.
	Workers int
}

// Run writes the records whose puzzles it has not met before, unchanged and in
// order. A malformed record gets a warning, and is written too.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished records are.
func Run(ctx context.Context, config Config) (*Summary, error) {
	if config.OnlyOverlaps && len(config.Against) == 0 {
		return nil, advice.Errorf("%s needs %s, or it would drop nothing",
			advice.Option("OnlyOverlaps"), advice.Option("Against"))
	}
	if config.BySolution && config.ByPuzzle {
		return nil, errors.New("BySolution and ByPuzzle exclude each other")
	}
	j := &job{Config: config}
	setup := run.Config{
		Solver: config.Solver, Search: solver.Options{MaxGuesses: config.MaxGuesses},
		Workers: config.Workers,
	}
	r, err := run.Do(ctx, setup, j.run)
	if err != nil {
		return nil, err
	}
	j.summary.Malformed = r.Malformed
	j.summary.Against = r.Inputs[:j.against]
	j.summary.Inputs = r.Inputs[j.against:]
	j.summary.Wall = r.Wall
	return &j.summary, nil
}

// open makes one stream of the files to test against and then the others, and
// starts the outputs.
func (j *job) open(r *run.Run) (err error) {
	for _, name := range j.Against {
		// The stream would take a puzzle for a file, and join it to the next.
		if name != "-" && !files.Exists(name) {
			return fmt.Errorf("%s: no such file to test against", name)
		}
	}
	if len(j.Source.Files) == 0 {
		j.Source.Files = []string{"-"}
	}
	j.Source.Files = slices.Concat(j.Against, j.Source.Files)
	if err := r.Read(j.Source); err != nil {
		return err
	}
	j.files = r.Stream.Files
	j.against = slices.IndexFunc(j.files, func(f *input.File) bool { return f.Arg >= len(j.Against) })
	for _, f := range j.files[:j.against] {
		f.Narrow(f.Layout.SolutionColumn())
	}
	if j.out, err = r.CreateRecords(j.Output, j.files[j.against:]); err != nil {
		return err
	}
	j.dropped, err = r.CreateList(j.Duplicates, j.Output, []string{"file", "line", "puzzle"},
		"kind", "twin_file", "twin_line")
	return err
}
