// Package pipeline runs a job over a dataset: a reader cuts the files into
// blocks, a pool of workers parses, solves and formats them, and a writer keeps
// their order. Memory does not grow with the dataset.
//
// [Solve] and [Rate] are the main jobs. The others are subpackages.
package pipeline

import (
	"context"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Config describes a run of [Solve] or [Rate]. The zero value solves standard input to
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
	// All writes a row for each solution, up to Search.Limit, which is then
	// a million if it is zero.
	All bool
	// MaxRating bounds the work on the columns that need a rating; see [rating.Options].
	MaxRating rating.Tenths
	// FullSummary rates each puzzle to its end for the summary's sake. Otherwise that
	// has lower bounds where the columns need no more, as level alone does.
	FullSummary bool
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
	return (&solveJob{Config: config, command: "solve"}).do(ctx)
}

// Rate is [Solve], but rates every unique puzzle. Its default columns are line,
// puzzle, status, se_rating, technique and level.
func Rate(ctx context.Context, config Config) (*results.Summary, error) {
	return (&solveJob{Config: config, command: "rate"}).do(ctx)
}
