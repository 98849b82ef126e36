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
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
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
	r, err := run.Do(ctx, run.Config{Solver: config.Solver, Search: solver.Options{MaxGuesses: config.MaxGuesses}, MaxRating: config.MaxRating, Workers: config.Workers}, j.run)
	if err != nil {
		return nil, err
	}
	if j.isShard() {
		journal.NameFindings(j.summary, j.summary.Run.Inputs)
	}
	j.summary.Run.Wall = r.Wall
	return j.summary, nil
}

// The options that errors name.
const (
	externalOption, maxRemovedOption                                  advice.Option = "External", "MaxRemoved"
	baselineOption, crossCheckOption, expectCountOption, sampleOption advice.Option = "Baseline", "CrossCheck", "ExpectCount", "Sample"
	requireOption, shardOption                                        advice.Option = "Require", "Shard"
	byOption, gradesOption                                            advice.Option = "By", "Grades"
	predictionsOption, predictionsFileOption, minAccuracyOption       advice.Option = "Predictions", "PredictionsFile", "MinAccuracy"
)

// validate refuses what would check less than it seems to.
func (c *Config) validate() error {
	inputs := append([]string{c.Baseline, c.PredictionsFile}, c.Source.Files...)
	if len(c.Source.Files) == 0 {
		inputs = append(inputs, "-")
	}
	switch {
	case c.ExpectCount != "" && c.Baseline != "":
		return advice.Errorf("%s and %s each say what results to expect: choose one", expectCountOption, baselineOption)
	case c.Sample != 0 && c.CrossCheck == "":
		return advice.Errorf("%s needs %s: every other check covers every puzzle", sampleOption, crossCheckOption)
	case c.MaxRemoved != nil && c.Baseline == "":
		return advice.Errorf("%s needs %s, to tell which puzzles were there", maxRemovedOption, baselineOption)
	case c.MaxRemoved != nil && *c.MaxRemoved < 0:
		return advice.Errorf("%s must be at least 0, not %d", maxRemovedOption, *c.MaxRemoved)
	case c.Sample < 0 || c.MaxGuesses < 0:
		return errors.New("the sample and the guess budget cannot be negative")
	case !(0 <= c.MinAccuracy && c.MinAccuracy <= 1):
		return advice.Errorf("%s is a share from 0 to 1, such as 0.95, not %v", minAccuracyOption, c.MinAccuracy)
	case c.MinAccuracy > 0 && !c.grades():
		return advice.Errorf("%s needs %s or %s", minAccuracyOption, predictionsOption, predictionsFileOption)
	case c.By != "" && !c.grades():
		return advice.Errorf("%s needs %s or %s", byOption, predictionsOption, predictionsFileOption)
	case c.Grades != nil && !c.grades():
		return advice.Errorf("%s needs %s or %s", gradesOption, predictionsOption, predictionsFileOption)
	case c.Grades != nil && c.Grades.Columns != nil:
		return advice.Errorf("%s has its own columns; add others with %s", gradesOption, advice.Option("Keep"))
	case len(c.Keep) > 0 && c.Grades == nil:
		return advice.Errorf("%s needs %s: findings have no columns", advice.Option("Keep"), gradesOption)
	case c.MaxRating != 0 && c.By == "" && len(c.Require) == 0:
		return advice.Errorf("%s needs %s or %s: nothing else is rated", advice.Option("MaxRating"), byOption, requireOption)
	case slices.Contains(inputs[slices.Index(inputs, "-")+1:], "-"):
		return errors.New("standard input is named twice, but can be read only once")
	case c.isShard():
		return c.validateShard()
	}
	return nil
}

func (c *Config) grades() bool { return c.Predictions != "" || c.PredictionsFile != "" }
