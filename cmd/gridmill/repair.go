package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/repair"
)

func repairCommand() *cli.Command {
	return &cli.Command{
		Name:      "repair",
		Usage:     "give each puzzle exactly one solution, and store the right one",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Adds a few clues to a puzzle with several solutions, corrects the givens of one with
none by its stored solution, and replaces a wrong stored solution. Sound records stay
as they are. Exits with 1 if a record cannot be mended.

Examples:
   gridmill repair download.csv -o proper.csv --changes changes.csv
   gridmill repair puzzles.txt --minimal -o minimal.txt`,
		Flags: slices.Concat(inputFlags(), recordFlags(), []cli.Flag{
			&cli.StringFlag{Name: "changes", Category: outputCategory, TakesFile: true, Usage: "list each change in `FILE`"},
			switchFlag("minimal", rulesCategory, "also remove every clue that is not needed"),
			quietFlag(), maxGuessesFlag(), workersFlag(),
		}),
		Action: runRepair,
	}
}

func runRepair(c *cli.Context) error {
	con := newConsole(c)
	defer con.close()

	summary, err := repair.Run(c.Context, repair.Config{
		Source:     source(c, con),
		Output:     destination(c),
		Changes:    c.String("changes"),
		Minimal:    c.Bool("minimal"),
		MaxGuesses: c.Int64("max-guesses"),
		Workers:    workers(c),
	})
	if err != nil {
		return err
	}
	con.summary(summary.String())
	return findings(summary.Unmended > 0)
}
