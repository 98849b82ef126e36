// Package check proves a dataset sound, or says where it is not. By default
// every record must be well formed, have exactly one solution, and match its
// stored solution if the file has those.
//
// A block of records goes through these steps, all but the last in a worker:
//
//	solve ─► count on ─► cross-check ─► remove clues ─► judge ─► write
//
// The steps before judge only gather results, and run only if asked for.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
)

// A Config describes a check. The zero value checks standard input on every
// core, and writes every finding to standard output.
type Config struct {
	Source datasets.Source
	// Output takes the findings. Its format is "text" or "jsonl", and it has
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
	// Minimal wants every clue of a unique puzzle to be needed.
	Minimal bool

	// CrossCheck names a second solver, which must agree with the first.
	CrossCheck string
	// Sample, unless zero, is how many puzzles the second solver gets. Seed chooses them.
	Sample int64
	Seed   uint64

	// Predictions names a column of answers to grade. It is a column of
	// PredictionsFile if that is set, whose rows pair with the source's records.
	Predictions, PredictionsFile string
	// MinAccuracy is the share of the predictions, from 0 to 1, that must be
	// correct. At 1, each wrong one is a finding.
	MinAccuracy float64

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
	start := time.Now()
	if err := config.validate(); err != nil {
		return nil, err
	}
	j, err := newJob(&config)
	if err != nil {
		return nil, err
	}
	defer j.close()
	if err := j.open(ctx, start); err != nil {
		return nil, err
	}
	if err := j.sink.Close(j.run(ctx)); err != nil {
		return nil, err
	}
	if j.isShard() {
		journal.NameFindings(j.summary, j.summary.Run.Inputs)
	}
	j.summary.Run.Wall = time.Since(start)
	return j.summary, nil
}

// validate refuses what would check less than it seems to.
func (c *Config) validate() error {
	inputs := c.inputs()
	switch {
	case c.ExpectCount != "" && c.Baseline != "":
		return errors.New("--expect-count and --baseline each say what results to expect: choose one")
	case c.Sample != 0 && c.CrossCheck == "":
		return errors.New("--sample needs --cross-check: every other check covers every puzzle")
	case c.Sample < 0 || c.MaxGuesses < 0:
		return errors.New("the sample and the guess budget cannot be negative")
	case !(0 <= c.MinAccuracy && c.MinAccuracy <= 1):
		return fmt.Errorf("--min-accuracy is a share from 0 to 1, such as 0.95, not %v", c.MinAccuracy)
	case c.MinAccuracy > 0 && !c.grades():
		return errors.New("--min-accuracy needs --predictions or --predictions-file")
	case slices.Contains(inputs[slices.Index(inputs, "-")+1:], "-"):
		return errors.New("standard input is named twice, but can be read only once")
	case c.isShard():
		return c.validateShard()
	}
	return nil
}

func (c *Config) grades() bool { return c.Predictions != "" || c.PredictionsFile != "" }

// inputs lists every file that the check reads.
func (c *Config) inputs() []string {
	names := slices.Clone(c.Source.Files)
	if len(names) == 0 {
		names = []string{"-"}
	}
	for _, name := range []string{c.Baseline, c.PredictionsFile} {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// open opens the inputs and then the output, so that a bad one costs no work.
func (j *job) open(ctx context.Context, start time.Time) (err error) {
	source := j.Source
	if j.Predictions != "" && j.PredictionsFile == "" {
		source.NotSolution = append(slices.Clone(source.NotSolution), j.Predictions)
	}
	if j.stream, err = input.Open(ctx, source); err != nil {
		return err
	}
	if j.ExpectCount != "" {
		if j.countColumns, err = findColumn(j.stream.Files, "--expect-count", j.ExpectCount); err != nil {
			return err
		}
	}
	if j.grades() {
		if j.predictions, err = openPredictions(ctx, j.Config, j.stream.Files); err != nil {
			return err
		}
		j.summary.Predictions = findings.Predictions{Name: j.predictions.name(), MinAccuracy: j.MinAccuracy}
	}
	if j.Baseline != "" {
		if j.baseline, err = loadBaseline(ctx, j.Baseline, &source); err != nil {
			return err
		}
		j.summary.Baseline.Name, j.pardons = j.baseline.name, j.baseline.malformed
	}
	source.Files = j.inputs()
	plan := journal.Plan{Command: "check", Source: source, Output: j.Output, Every: -1}
	j.sink, err = plan.Open(ctx, journal.Job{Start: start, Stream: j.stream, Flags: j.flags(), Totals: j.summary})
	return err
}

// findColumn returns the column of that name or number in each of the files.
func findColumn(files []*input.File, flag, name string) ([]int, error) {
	columns := make([]int, len(files))
	for i, f := range files {
		var err error
		if columns[i], err = f.Layout.Column(name); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", f.Name, flag, err)
		}
	}
	return columns, nil
}
