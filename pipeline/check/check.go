// Package check proves a dataset sound, or says where it is not. By default
// every record must be well formed, have exactly one solution, and match its
// stored solution if the file has those.
//
// A block of records goes through these steps, all but the last in a worker:
//
//	solve ─► test conditions ─► count on ─► cross-check ─► remove clues ─► judge ─► write
//
// The steps before judge only gather results, and run only if asked for. The writer
// judges a block that must wait for an external, or know the blocks before it.
package check

import (
	"context"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Config describes a check. The zero value checks standard input on every
// core, and writes every finding to standard output.
type Config struct {
	Source datasets.Source
	// Output takes the findings. Its format is "text", "jsonl" or "json", and it has
	// neither columns nor a header.
	Output results.Output
	// MaxFindings bounds the findings that are written, but not those that are
	// counted. Zero writes them all, and a negative number none.
	MaxFindings int64
	// FailFast ends the check at its first finding, in the order of the input.
	FailFast bool

	// ExpectCount names a column that holds each puzzle's number of solutions,
	// which then need not be one.
	ExpectCount string
	// Baseline names a result file of an earlier solve. The faults in it pass,
	// and a result that differs from it does not.
	Baseline string
	// MaxRemoved, if not nil, is how many of the baseline's puzzles may be gone,
	// sound or not. Nil lets only the faulty ones go.
	MaxRemoved *int64
	// Minimal wants every clue of a unique puzzle to be needed.
	Minimal bool
	// Require holds conditions, as of package filter, that every record must meet.
	Require []string
	// Distinct wants no puzzle to be equivalent to an earlier one of any input.
	Distinct bool

	// CrossCheck names a second solver, which must agree with the first.
	CrossCheck string
	// Sample, unless zero, is how many puzzles the second solver gets. Seed chooses them.
	Sample int64
	Seed   uint64

	// External, if not nil, is another program to hold against every puzzle.
	External *External

	// Predictions names a column of answers to grade. It is a column of
	// PredictionsFile if that is set, whose rows pair with the source's records.
	Predictions, PredictionsFile string
	// MinAccuracy is the share of the predictions, from 0 to 1, that must be
	// correct. At 1, each wrong one is a finding.
	MinAccuracy float64
	// By names a column, of the source or computed, by whose values to group the grades.
	By string
	// MaxRating bounds the work on the ratings that By and Require need; see [rating.Options].
	MaxRating rating.Tenths
	// Grades, if not nil, takes a row for each answer, with the Keep columns of the
	// source after its own. It has no Columns.
	Grades *results.Output
	Keep   []string

	// Solver is a name in package registry, or "" for the default.
	Solver string
	// MaxGuesses bounds each search; see [solver.Options].
	MaxGuesses int64
	// Workers is the number of solvers at work, or 0 for one on each core.
	Workers int
}

// Run checks the source and writes the findings, in the order of the input.
// Those of a sample, and those about the whole, come last. A finding is not an
// error: ask the summary whether the check passed.
//
// If the source names a shard and the output is a file, that gets a manifest, and
// package merge gives the findings about the whole.
func Run(ctx context.Context, config Config) (*findings.Summary, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	j := &job{Config: &config, summary: new(findings.Summary)}
	setup := run.Config{
		Solver: config.Solver, Search: solver.Options{MaxGuesses: config.MaxGuesses},
		MaxRating: config.MaxRating, Workers: config.Workers,
	}
	r, err := run.Do(ctx, setup, j.run)
	if err != nil {
		return nil, err
	}
	if j.isShard() {
		journal.NameFindings(j.summary, j.summary.Run.Inputs)
	}
	j.summary.Run.Wall = r.Wall
	return j.summary, nil
}
