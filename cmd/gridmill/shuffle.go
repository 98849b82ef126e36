package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/shuffle"
)

func shuffleCommand() *cli.Command {
	const heading = "Shuffling:"
	var config shuffle.Config
	return &cli.Command{
		Name:      "shuffle",
		Usage:     "replace each puzzle by random equivalent ones",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Relabels the digits of each puzzle, reorders its rows, bands, columns and stacks,
and may transpose it. Every other grid of the record changes with it, even one within
a prompt, and so do gridmill's steps and guesses. Any other column that refers to cells,
as a mask or "r3c4" does, must be named in --drop or --as-is.
Exits with 1 if a record is malformed.

Example:
   gridmill shuffle train.csv --copies 10 --seed 1 -o augmented.csv`,
		Flags: slices.Concat(inputFlags(&config.Source), recordFlags(&config.Output), []cli.Flag{
			countFlag(&config.Copies, "copies", heading, "write `K` shuffled copies of each record", "1"),
			switchFlag(&config.WithOriginal, "with-original", heading,
				"write each record itself before its copies"),
			listFlag(&config.AsIs, asText, "as-is", heading,
				"copy these `COLUMNS` unchanged, or with \"all\" whatever cannot be moved", ""),
			seedFlag(&config.Seed, heading), quietFlag(), workersFlag(&config.Workers),
		}),
		Action: action(func(c *call) error {
			c.connect(&config.Source, &config.Output)
			summary, err := shuffle.Run(c.ctx, config)
			if err != nil {
				return err
			}
			return c.finish(summary, summary.Malformed, nil)
		}),
	}
}
