package main

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/report"
	"github.com/gridmill/gridmill/solver"
)

// checkpointEvery is 0, for the default, except in tests that kill the process.
var checkpointEvery time.Duration

func solveCommand() *cli.Command {
	var config pipeline.Config
	return &cli.Command{
		Name:      "solve",
		Usage:     "solve every puzzle, and prove it unique or not",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Writes a row for each record, in order, with its solution, status and time.
Exits with 1 if a record is malformed or undecided.

Examples:
   gridmill solve puzzles.csv -o solutions.csv --summary summary.json
   gridmill solve train.csv.zst --keep id --only multiple,unsolvable
   gridmill solve huge.csv --shard 3/8 -o part-3.csv.zst --resume`,
		Flags: append(runFlags(&config, column.Usual),
			limitFlag(&config.Search.Limit),
			switchFlag(&config.All, "all", searchHeading,
				"write a row for each solution, up to --limit, which is then 1000000"),
		),
		Action: runAction(&config, pipeline.Solve),
	}
}

// runFlags are those of solve and rate, which differ in their usual columns.
func runFlags(config *pipeline.Config, usual []string) []cli.Flag {
	statuses := column.Lookup("status").Words
	return slices.Concat(inputFlags(&config.Source), rowFlags(&config.Output, usual, 0), []cli.Flag{
		keepFlag(&config.Keep),
		listFlag(&config.Only, asStatus, "only", outputHeading,
			"write only rows with these `STATUSES`: "+strings.Join(statuses, ", "), "").from(statuses...),
		summaryFlag(), reportFlag(), quietFlag(), solverFlag(&config.Solver),
		maxGuessesFlag(&config.Search.MaxGuesses),
		maxRatingFlag(&config.MaxRating, searchHeading), workersFlag(&config.Workers),
		shardFlag(&config.Source),
		resumeFlag(&config.Resume),
	})
}

func keepFlag(to *[]string) cli.Flag {
	return listFlag(to, asName, "keep", outputHeading,
		"copy these input `COLUMNS` to the output, or all", "")
}

func resumeFlag(to *bool) cli.Flag {
	return switchFlag(to, "resume", longRunHeading, "go on from the last checkpoint of the same command")
}

func asStatus(text string) (status solver.Status, err error) {
	err = status.UnmarshalText([]byte(strings.TrimSpace(text)))
	return status, err
}

func runAction(
	config *pipeline.Config, job func(context.Context, pipeline.Config) (*results.Summary, error),
) cli.ActionFunc {
	return action(func(c *call) error {
		c.connect(&config.Source, &config.Output)
		config.CheckpointEvery = checkpointEvery
		config.FullSummary = c.IsSet("summary") || c.IsSet("report")
		summary, err := job(c.ctx, *config)
		if err != nil {
			return err
		}
		summary.Arguments = c.arguments()
		err = c.finishRun(summary)
		if err == nil && summary.CutShort > 0 && !c.IsSet("limit") {
			return errFindings // all solutions were asked for, and some are missing
		}
		return err
	})
}

// finishRun is [call.finish] for solve, rate and explain.
func (c *call) finishRun(s *results.Summary) error {
	advice := undecided
	if s.Command == "explain" {
		advice = "%s undecided: raise --max-guesses"
	}
	c.warnOf(s.Statuses[solver.Undecided], advice)
	c.warnOf(s.LeftEmpty, "the trace is left empty for %s: raise --max-steps, or any --max-rating")
	return c.finish(s, s.Statuses[solver.Undecided]+s.Statuses[solver.Malformed], contents{
		"summary": s.WriteJSON,
		"report":  func(w io.Writer) error { return report.RunHTML(w, s) },
	})
}
