// Package pipeline runs a job over a dataset: a reader cuts the files into
// blocks, a pool of workers parses, solves and formats them, and a writer keeps
// their order. Memory does not grow with the dataset.
//
// [Solve] is the main job. The others are subpackages.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A Config describes a run of [Solve]. The zero value solves standard input to
// standard output on every core, and proves uniqueness.
type Config struct {
	Source datasets.Source
	Output results.Output
	// Keep lists input columns to copy to the output, each by name or by number
	// from 1. The one name "all" copies them all.
	Keep []string
	// Only, if not empty, lists the statuses of the rows to write. The summary
	// still counts every row.
	Only []solver.Status

	// Solver is a name in package registry, or "" for the default.
	Solver string
	Search solver.Options
	// Workers is the number of solvers at work, or 0 for one on each core.
	Workers int

	// Resume goes on from the last checkpoint of a run with the same files and
	// the same config, Workers aside. If there is none, the run starts afresh.
	Resume bool
	// CheckpointEvery is the time between the checkpoints of a run from files to
	// a file. Zero means a second, and a negative value takes none. Every
	// sixtieth is made safe from a power cut.
	CheckpointEvery time.Duration
}

// Solve writes a row for each record of the source, in order. A record that is
// no puzzle gets a row and a warning, and is not an error.
//
// If the source names a shard, the output must be a file. It gets a manifest
// beside it, with which package merge joins the shards.
//
// If ctx ends first, the error wraps ctx.Err() and says where the finished rows are.
func Solve(ctx context.Context, config Config) (*results.Summary, error) {
	start := time.Now()
	if config.Search.Limit < 0 || config.Search.MaxGuesses < 0 {
		return nil, errors.New("the limit and the guess budget cannot be negative")
	}
	variant, err := registry.Lookup(config.Solver)
	if err != nil {
		return nil, err
	}
	plan := journal.Plan{Command: "solve", Source: config.Source, Output: config.Output, Resume: config.Resume, Every: config.CheckpointEvery}
	if err := plan.Check(); err != nil {
		return nil, err
	}
	stream, err := input.Open(ctx, config.Source)
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	job, err := newSolveJob(&config, variant, stream)
	if err != nil {
		return nil, err
	}
	job.journal, err = plan.Open(ctx, journal.Job{
		Start: start, Stream: stream, Flags: job.flags(), Head: job.encoder.AppendHeader(nil), Totals: &job.totals,
	})
	if err != nil {
		return nil, err
	}
	workers := pool.Workers(config.Workers)
	job.totals.Setup = results.NewSetup(variant, cmp.Or(config.Search.Limit, solver.DefaultLimit), workers)
	if err := job.journal.Close(job.run(ctx, workers)); err != nil {
		return nil, err
	}
	return job.totals.Summary(stream.Finish(), job.journal.Wall()), nil
}
