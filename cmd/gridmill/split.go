package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/split"
	"github.com/gridmill/gridmill/results"
)

func splitCommand() *cli.Command {
	const heading = "Splitting:"
	var config split.Config
	var by string
	var out results.Output // what the parts share
	return &cli.Command{
		Name:      "split",
		Usage:     "deal a dataset into parts that share no solution",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Puts each record in one part, and never separates two whose solutions differ only
by relabelling, reordering and transposing. A record keeps its part when the dataset
grows. To split a part again, give another --seed. 4×4 and 6×6 have too few
classes, and go by the exact solution. Exits with 1 if a record is malformed.

Example:
   gridmill split all.csv --part train.parquet=90% --part test.parquet=10%`,
		Flags: slices.Concat(inputFlags(&config.Source), []cli.Flag{
			repeatedFlag(&config.Parts, asPart, "part", outputHeading,
				"write a part, given as `FILE=SHARE` such as test.csv=10%; repeat it for each"),
		}, recordShapeFlags(&out), []cli.Flag{
			gridFlag(&by, heading,
				"keep records together whose `GRID` is equivalent: solution or puzzle", "solution"),
			seedFlag(&config.Seed, heading), quietFlag(), solverFlag(&config.Solver),
			maxGuessesFlag(&config.MaxGuesses), workersFlag(&config.Workers),
		}),
		Action: action(func(c *call) error {
			if len(config.Parts) < 2 {
				return errors.New("name two parts or more, as in --part train.csv=90% --part test.csv=10%")
			}
			c.connect(&config.Source, &out)
			for i, part := range config.Parts {
				out.Path = part.Output.Path
				config.Parts[i].Output = out
			}
			config.ByPuzzle = by == "puzzle"
			summary, err := split.Run(c.ctx, config)
			if err != nil {
				return err
			}
			return c.finish(summary, summary.Malformed, nil)
		}),
	}
}

func asPart(text string) (split.Part, error) {
	at := strings.LastIndex(text, "=")
	share, err := asShare(text[at+1:])
	if at < 1 || err != nil {
		return split.Part{}, complain("takes a file and its share, "+
			"as in test.csv=10%% or test.csv=0.1, not %q", text)
	}
	return split.Part{Output: results.Output{Path: text[:at]}, Share: share}, nil
}
