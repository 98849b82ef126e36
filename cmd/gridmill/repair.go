package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/repair"
)

func repairCommand() *cli.Command {
	var config repair.Config
	return &cli.Command{
		Name:      "repair",
		Usage:     "give each puzzle exactly one solution, and store the right one",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `A puzzle with several solutions gains a few clues. One with none has its givens
corrected from its stored solution. A wrong stored solution is replaced, if the header
or --solution-column names its column as one. Labels that gridmill computed are
computed anew. Any other label or trace of a changed puzzle must be named in --drop or
--as-is. Sound records stay as they are. Exits with 1 if a record cannot be mended.

Examples:
   gridmill repair download.csv -o proper.csv --changes changes.csv
   gridmill repair puzzles.txt --minimal -o minimal.txt`,
		Flags: slices.Concat(inputFlags(&config.Source), recordFlags(&config.Output), []cli.Flag{
			textFlag(&config.Changes, "changes", outputHeading, "list each change in `FILE`", ""),
			switchFlag(&config.Minimal, "minimal", rulesHeading,
				"also remove every clue that is not needed"),
			listFlag(&config.AsIs, asText, "as-is", rulesHeading,
				"copy these `COLUMNS` unchanged, or with \"all\" whatever cannot be computed anew", ""),
			quietFlag(), maxGuessesFlag(&config.MaxGuesses), workersFlag(&config.Workers),
		}),
		Action: action(func(c *call) error {
			c.connect(&config.Source, &config.Output)
			summary, err := repair.Run(c.ctx, config)
			if err != nil {
				return err
			}
			return c.finish(summary, summary.Unmended, nil)
		}),
	}
}
