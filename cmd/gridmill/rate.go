package main

import (
	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results/column"
)

func rateCommand() *cli.Command {
	var config pipeline.Config
	return &cli.Command{
		Name:      "rate",
		Usage:     "rate how hard each puzzle is for a person",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Rates each unique puzzle on the scale of Sudoku Explainer, from 1.0 to 11.9, by
the hardest technique that it needs. Exits with 1 if a record is malformed or undecided.

Examples:
   gridmill rate puzzles.csv -o ratings.csv --report ratings.html
   gridmill rate hardest.txt --shard 3/8 -o part-3.csv --resume`,
		Flags:  runFlags(&config, column.Rated),
		Action: runAction(&config, pipeline.Rate),
	}
}
