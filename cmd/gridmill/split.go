package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/split"
)

func splitCommand() *cli.Command {
	const category = "Splitting:"
	return &cli.Command{
		Name:      "split",
		Usage:     "deal a dataset into parts that share no solution",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Puts each record in one part, and never separates two whose solutions differ only
by relabelling, reordering and transposing. A record keeps its part when the dataset
grows. Exits with 1 if a record is malformed.

Example:
   gridmill split all.csv --part train.parquet=90% --part test.parquet=10%`,
		Flags: slices.Concat(inputFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "part", Category: outputCategory, KeepSpace: true, Usage: "write `FILE=SHARE`, as in test.csv=10%; give it for each part"},
			formatFlag("by extension, else as they are"), outputCellOffsetFlag(),
			&cli.StringFlag{Name: "by", Category: category, Value: "solution", Usage: "keep together the equivalents of each `GRID`: solution, or only puzzle"},
			seedFlag(category), quietFlag(), solverFlag(), maxGuessesFlag(), workersFlag(),
		}),
		Action: runSplit,
	}
}

func runSplit(c *cli.Context) error {
	bySolution, err := comparesSolutions(c)
	if err != nil {
		return err
	}
	parts, err := readParts(c)
	if err != nil {
		return err
	}
	con := newConsole(c)
	defer con.close()

	summary, err := split.Run(c.Context, split.Config{
		Source:     source(c, con),
		Parts:      parts,
		ByPuzzle:   !bySolution,
		Seed:       c.Uint64("seed"),
		Solver:     c.String("solver"),
		MaxGuesses: c.Int64("max-guesses"),
		Workers:    workers(c),
	})
	if err != nil {
		return err
	}
	if summary.Unsolved > 0 {
		con.warn(human.Plural(summary.Unsolved, "puzzle") + " placed by givens, for want of one solution: gridmill repair makes them proper")
	}
	con.summary(summary.String())
	return findings(summary.Malformed > 0)
}

func readParts(c *cli.Context) (parts []split.Part, err error) {
	for _, text := range c.StringSlice("part") {
		at := strings.LastIndex(text, "=")
		share, ok := parseShare(text[at+1:])
		if at < 1 || !ok {
			return nil, fmt.Errorf("--part takes a file and its share, as in test.csv=10%% or test.csv=0.1, not %q", text)
		}
		part := split.Part{Output: destination(c), Share: share}
		part.Output.Path = text[:at]
		parts = append(parts, part)
	}
	if len(parts) < 2 {
		return nil, fmt.Errorf("name two parts or more, as in --part train.csv=90%% --part test.csv=10%%")
	}
	return parts, nil
}
