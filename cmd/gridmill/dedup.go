package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/suggest"
	"github.com/gridmill/gridmill/pipeline/dedup"
)

func dedupCommand() *cli.Command {
	const category = "Comparing:"
	return &cli.Command{
		Name:      "dedup",
		Usage:     "drop puzzles that are equivalent to an earlier one, or to one in another file",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Writes the first record of each class of puzzles that differ only by relabelling,
reordering and transposing, unchanged. Exits with 1 if a puzzle occurs in an
--against file, or a record is malformed or undecided.

Examples:
   gridmill dedup collection.txt -o distinct.txt --duplicates twins.csv
   gridmill dedup test.csv --against train.csv -o clean-test.csv`,
		Flags: slices.Concat(inputFlags(), recordFlags(), []cli.Flag{
			&cli.StringFlag{Name: "duplicates", Category: outputCategory, TakesFile: true,
				Usage: "list each dropped record in `FILE`, with the file and line of its twin"},
			&cli.StringSliceFlag{Name: "against", Category: category, TakesFile: true, KeepSpace: true,
				Usage: "drop the puzzles that occur in `FILE`; may be repeated"},
			&cli.StringFlag{Name: "by", Category: category, Value: "puzzle", Usage: "compare each `GRID`: puzzle, or solution where it is unique"},
			switchFlag("exact", category, "compare the cells as they stand, not up to symmetry"),
			switchFlag("only-overlaps", category, "drop only the puzzles of the --against files, and keep the input's own duplicates"),
			summaryFlag(), quietFlag(), solverFlag(), maxGuessesFlag(), workersFlag(),
		}),
		Action: runDedup,
	}
}

// comparesSolutions reads a flag --by that names a grid.
func comparesSolutions(c *cli.Context) (bool, error) {
	if grids := []string{"puzzle", "solution"}; !slices.Contains(grids, c.String("by")) {
		return false, fmt.Errorf("--by: %w", suggest.Unknown("grid", c.String("by"), grids))
	}
	return c.String("by") == "solution", nil
}

func runDedup(c *cli.Context) error {
	bySolution, err := comparesSolutions(c)
	if err != nil {
		return err
	}
	files, err := openSideFiles(c)
	if err != nil {
		return err
	}
	defer files.discard()
	against := c.StringSlice("against")
	con := newConsole(c)
	defer con.close()

	summary, err := dedup.Run(c.Context, dedup.Config{
		Source:       source(c, con),
		Against:      against,
		Output:       destination(c),
		Duplicates:   c.String("duplicates"),
		Exact:        c.Bool("exact"),
		BySolution:   bySolution,
		OnlyOverlaps: c.Bool("only-overlaps"),
		Solver:       c.String("solver"),
		MaxGuesses:   c.Int64("max-guesses"),
		Workers:      workers(c),
	})
	if err != nil && len(against) > 0 {
		return verdict(err)
	} else if err != nil {
		return err
	}
	if summary.Undecided > 0 {
		con.warn(human.Plural(summary.Undecided, "puzzle") + " undecided, and compared by givens: raise --max-guesses, or try another --solver")
	}
	if summary.Overlaps > 0 {
		con.warn(fmt.Sprintf("%s also found in %s", human.Plural(summary.Overlaps, "puzzle"), strings.Join(against, " or ")))
	}
	con.summary(summary.String())
	if err := files.write("summary", summary.WriteJSON); err != nil {
		return verdict(err)
	}
	return findings(summary.Overlaps+summary.Malformed+summary.Undecided > 0)
}
