package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/shuffle"
)

func shuffleCommand() *cli.Command {
	const category = "Shuffling:"
	return &cli.Command{
		Name:      "shuffle",
		Usage:     "replace each puzzle by random equivalent ones",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Relabels the digits of each puzzle, reorders its rows, bands, columns and stacks,
and may transpose it. Every other grid of the record changes with it, in a prompt
too, and all else stays as it is. Exits with 1 if a record is malformed.

Example:
   gridmill shuffle train.csv --copies 10 --seed 1 -o augmented.csv`,
		Flags: slices.Concat(inputFlags(), recordFlags(), []cli.Flag{
			countFlag("copies", category, "write `K` shuffled copies of each record", "1"),
			switchFlag("with-original", category, "write each record itself before its copies"),
			seedFlag(category), quietFlag(), workersFlag(),
		}),
		Action: runShuffle,
	}
}

func runShuffle(c *cli.Context) error {
	con := newConsole(c)
	defer con.close()

	summary, err := shuffle.Run(c.Context, shuffle.Config{
		Source:       source(c, con),
		Output:       destination(c),
		Copies:       c.Int64("copies"),
		WithOriginal: c.Bool("with-original"),
		Seed:         c.Uint64("seed"),
		Workers:      workers(c),
	})
	if err != nil {
		return err
	}
	con.summary(summary.String())
	return findings(summary.Malformed > 0)
}
