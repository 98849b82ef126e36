package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/generate"
	"github.com/gridmill/gridmill/results/column"
)

func generateCommand() *cli.Command {
	const heading = "Puzzles:"
	config := generate.Config{Request: generate.Request{Seed: generate.RandomSeed(), ZeroSeed: true}}
	request, levels := &config.Request, column.Lookup("level").Words
	techniques := generate.Techniques()
	var size int64
	var box string
	count := countFlag(&config.Count, "count", heading, "make `N` puzzles", "1")
	count.Aliases = []string{"n"}
	return &cli.Command{
		Name:      "generate",
		Usage:     "make new puzzles, each proven unique",
		UsageText: "gridmill generate [flags]",
		Description: `Takes clues out of random grids until each one is needed. Each run draws a seed and
shows it. With that --seed, the same flags give the same puzzles on every machine.
A RANGE is MIN-MAX, MIN-, -MAX or one number.

Examples:
   gridmill generate -n 1000000 --seed 1 -o train.csv.zst
   gridmill generate -n 50 --level medium --clues 28-32 --symmetry rotational
   gridmill generate -n 20 --technique x-wing
   gridmill generate -n 10 --size 16 --clues 110-120`,
		Flags: append(rowFlags(&config.Output, column.Generated, column.Place|column.Timing),
			count,
			countFlag(&size, "size", heading,
				"make grids with `N` digits: 4, 6, 8, 9, 12, 16 or 25", "9"),
			textFlag(&box, "box", heading, "boxes have `ROWSxCOLUMNS`, such as 3x2", "square or wide"),
			newFlag(&request.Seed, asSeedOrRandom, "seed", heading,
				"draw every random choice from seed `S`, a number or random", "random"),
			textFlag(&request.Level, "level", heading,
				"make puzzles of `LEVEL`: "+strings.Join(levels, ", "), "any").from(levels...),
			textFlag(&request.Technique, "technique", heading,
				"make puzzles whose hardest step is `NAME`: "+strings.Join(techniques, ", "),
				"any").from(techniques...),
			newFlag(&request.Rating, optional(generate.ParseRatings), "rating", heading,
				"make puzzles whose se_rating is in `RANGE`", "any"),
			newFlag(&request.Clues, optional(generate.ParseRange), "clues", heading,
				"make puzzles whose number of clues is in `RANGE`", "minimal"),
			newFlag(&request.Guesses, optional(generate.ParseRange), "guesses", heading,
				"make puzzles whose number of guesses is in `RANGE`", "any"),
			newFlag(&request.Symmetry, generate.ParseSymmetry, "symmetry", heading,
				"the clues' `PATTERN`: none, rotational, mirror or diagonal", "none").
				from("none", "rotational", "mirror", "diagonal"),
			quietFlag(), maxRatingFlag(&config.MaxRating, searchHeading), workersFlag(&config.Workers),
		),
		Action: action(func(c *call) error {
			if c.Args().Present() {
				return fmt.Errorf("generate reads no file, but got %q: "+
					"use -n for the number of puzzles and -o for the output", c.Args().First())
			}
			shape, err := generate.ParseShape(int(min(size, math.MaxInt32)), box)
			if err != nil {
				return err
			}
			request.Shape = shape
			config.Output.Writer, config.Progress = c.App.Writer, c.progress
			summary, err := generate.Run(c.ctx, config)
			drawn := !c.IsSet("seed") || c.String("seed") == "random"
			cutShort := errors.Is(err, generate.ErrGaveUp) || errors.Is(err, context.Canceled)
			noSummary := cutShort || err == nil && c.quiet
			if drawn && noSummary {
				c.warn(fmt.Sprint("the seed was ", request.Seed))
			}
			if err != nil {
				return err
			}
			return c.finish(summary, 0, nil)
		}),
	}
}

func asSeedOrRandom(text string) (uint64, error) {
	if text == "random" {
		return generate.RandomSeed(), nil
	}
	if seed, err := asSeed(text); err == nil {
		return seed, nil
	}
	return 0, wanted("a number from 0, or random")
}
