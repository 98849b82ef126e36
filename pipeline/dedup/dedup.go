// Package dedup is the job that keeps the first record of each class of
// equivalent puzzles, and finds those that occur in another dataset.
//
// It remembers a 128-bit hash of each class's canonical form, in at most 64
// bytes of memory.
package dedup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/verbatim"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver/registry"
)

// A Config describes a run of [Run]. The zero value deduplicates standard input
// to standard output, under the whole symmetry group.
type Config struct {
	// Source's files must share a layout, which the output has too.
	Source datasets.Source
	// Against lists files, in any layouts, whose puzzles are dropped from the
	// output. They are read first, with Source's options.
	Against []string
	// Output has only a Path or a Writer, since the records keep their layout.
	Output results.Output
	// Duplicates, if not "", names a file that gets a row for each dropped
	// record, in the format that its extension asks for. "-" stands for the output's Writer.
	Duplicates string

	// Exact compares cells as they stand, and not up to symmetry.
	Exact bool
	// BySolution compares a unique puzzle by its solution.
	BySolution bool
	// Solver and MaxGuesses serve BySolution. Their zero values are the defaults.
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
	start := time.Now()
	if config.MaxGuesses < 0 {
		return nil, errors.New("the guess budget cannot be negative")
	}
	variant, err := registry.Lookup(config.Solver)
	if err != nil {
		return nil, err
	}
	stream, err := openInputs(ctx, &config)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	j := &job{config: &config, variant: variant, stream: stream}
	if err := j.openOutputs(ctx); err != nil {
		return nil, err
	}
	if err := j.out.Close(j.dropped.close(j.run(ctx))); err != nil {
		return nil, err
	}
	inputs := stream.Finish()
	j.summary.Against, j.summary.Inputs = inputs[:len(config.Against)], inputs[len(config.Against):]
	j.summary.Wall = time.Since(start)
	return &j.summary, nil
}

// openInputs makes one stream of the files to test against and then the others,
// which become config's source.
func openInputs(ctx context.Context, config *Config) (*input.Stream, error) {
	for _, name := range config.Against {
		// The stream would take a puzzle for a file, and join it to the next.
		if _, err := os.Stat(name); name != "-" && errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("%s: no such file to test against", name)
		}
	}
	if len(config.Source.Files) == 0 {
		config.Source.Files = []string{"-"}
	}
	config.Source.Files = slices.Concat(config.Against, config.Source.Files)
	return input.Open(ctx, config.Source)
}

func (j *job) openOutputs(ctx context.Context) (err error) {
	c := j.config
	out := c.Output
	out.Path, out.Writer = cmp.Or(out.Path, "-"), cmp.Or[io.Writer](out.Writer, os.Stdout)
	if err := outfile.Distinct(nil, []string{out.Path, c.Duplicates}, nil, out.Writer); err != nil {
		return err
	}
	if j.dropped, err = openList(ctx, results.Output{Path: c.Duplicates, Writer: out.Writer}, c.Source); err != nil {
		return err
	}
	if j.out, err = verbatim.Open(ctx, out, c.Source, j.stream.Files[len(c.Against):]); err != nil {
		return j.dropped.close(err)
	}
	j.packer = j.out.NewPacker()
	return nil
}
