package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// checkpointEvery is 0, for the default, except in tests that kill the process.
var checkpointEvery time.Duration

func solveCommand() *cli.Command {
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
		Flags: slices.Concat(runFlags(column.Usual), []cli.Flag{
			limitFlag(), switchFlag("all", searchCategory, "write a row for each solution, up to --limit, which is then 1000000"),
		}),
		Action: func(c *cli.Context) error { return runRows(c, pipeline.Solve) },
	}
}

// runFlags are those that [runRows] reads, with those default columns.
func runFlags(columns []string) []cli.Flag {
	return slices.Concat(inputFlags(), rowFlags(columns, 0), []cli.Flag{
		&cli.StringFlag{Name: "keep", Category: outputCategory, Usage: "copy these input `COLUMNS` to the output, or all"},
		&cli.StringFlag{Name: "only", Category: outputCategory,
			Usage: "write only rows with these `STATUSES`: " + strings.Join(column.Lookup("status").Words, ", ")},
		summaryFlag(), reportFlag(), quietFlag(), solverFlag(), maxGuessesFlag(), maxRatingFlag(), workersFlag(), shardFlag(),
		switchFlag("resume", longRunCategory, "go on from the last checkpoint of the same command"),
	})
}

// runRows runs a job that writes rows for each record.
func runRows(c *cli.Context, job func(context.Context, pipeline.Config) (*results.Summary, error)) error {
	only, err := statuses(list(c, "only"))
	if err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	files, err := openSideFiles(c)
	if err != nil {
		return err
	}
	defer files.discard()
	con := newConsole(c)
	defer con.close()

	src := source(c, con)
	if src.Shard, err = shard(c); err != nil {
		return err
	}
	summary, err := job(c.Context, pipeline.Config{
		Source:    src,
		Output:    destination(c),
		Keep:      list(c, "keep"),
		Only:      only,
		Solver:    c.String("solver"),
		Search:    search(c),
		All:       c.Bool("all"),
		MaxRating: maxRating(c),
		Workers:   workers(c),

		Resume:          c.Bool("resume"),
		CheckpointEvery: checkpointEvery,
	})
	if err != nil {
		return err
	}
	return finishRun(summary, con, files)
}

// finishRun shows and stores the summary of a run, and judges it.
func finishRun(summary *results.Summary, con *console, files sideFiles) error {
	undecided := summary.Statuses[solver.Undecided]
	con.warnOfUndecided(undecided)
	con.warnOfLowerBounds(summary.Ratings.Stopped())
	con.summary(summary.String())
	if err := cmp.Or(files.write("summary", summary.WriteJSON), files.writeReport(summary)); err != nil {
		return err
	}
	return findings(undecided+summary.Statuses[solver.Malformed] > 0)
}

func (con *console) warnOfUndecided(puzzles int64) {
	if puzzles > 0 {
		con.warn(human.Plural(puzzles, "puzzle") + " undecided: raise --max-guesses, or try another --solver")
	}
}

func statuses(names []string) ([]solver.Status, error) {
	parsed := make([]solver.Status, len(names))
	for i, name := range names {
		if err := parsed[i].UnmarshalText([]byte(name)); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}
