package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/generate"
	"github.com/gridmill/gridmill/results/column"
)

func generateCommand() *cli.Command {
	const heading = "Puzzles:"
	config := generate.Config{Request: generate.Request{Seed: 1}}
	request, levels := &config.Request, column.Lookup("level").Words
	count := countFlag(&config.Count, "count", heading, "make `N` puzzles", "1")
	count.Aliases = []string{"n"}
	return &cli.Command{
		Name:      "generate",
		Usage:     "make new puzzles, each proven unique",
		UsageText: "gridmill generate [flags]",
		Description: `Digs minimal puzzles out of random grids. A seed gives the same puzzles on every
machine. A RANGE is MIN-MAX, MIN-, -MAX or one number.

Examples:
   gridmill generate -n 1000000 --seed 1 -o train.csv.zst
   gridmill generate -n 50 --level medium --clues 28-32 --symmetry rotational --seed random`,
		Flags: append(rowFlags(&config.Output, column.Generated, column.Place|column.Timing),
			count,
			newFlag(&request.Seed, asSeedOrRandom, "seed", heading, "draw every random choice from seed `S`, a number or random", "1"),
			textFlag(&request.Level, "level", heading, "make puzzles of `LEVEL`: "+strings.Join(levels, ", "), "any").from(levels...),
			newFlag(&request.Rating, optional(generate.ParseRatings), "rating", heading, "make puzzles whose se_rating is in `RANGE`", "any"),
			newFlag(&request.Clues, optional(generate.ParseRange), "clues", heading, "stop digging at a number of clues in `RANGE`", "minimal"),
			newFlag(&request.Guesses, optional(generate.ParseRange), "guesses", heading, "make puzzles whose number of guesses is in `RANGE`", "any"),
			newFlag(&request.Symmetry, generate.ParseSymmetry, "symmetry", heading, "the clues' `PATTERN`: none, rotational, mirror or diagonal", "none").
				from("none", "rotational", "mirror", "diagonal"),
			quietFlag(), maxRatingFlag(&config.MaxRating, searchHeading), workersFlag(&config.Workers),
		),
		Action: action(func(c *call) error {
			if c.Args().Present() {
				return fmt.Errorf("generate reads no file, but got %q: use -n for the number of puzzles and -o for the output", c.Args().First())
			}
			config.Output.Writer, config.Progress = c.App.Writer, c.progress
			summary, err := generate.Run(c.ctx, config)
			switch {
			case err != nil:
				return err
			case c.String("seed") == "random" && c.quiet:
				c.warn(fmt.Sprint("the seed was ", request.Seed)) // or the set could never be made again
			case !c.IsSet("seed") && request.Level == "" && request.Rating == nil:
				c.warn("with no --seed, every set has the same solution grids, whatever its clues or symmetry: give each its own --seed, or --seed random")
			}
			return c.finish(summary, 0, nil)
		}),
	}
}

func asSeedOrRandom(text string) (uint64, error) {
	if text == "random" {
		return rand.Uint64() >> 11, nil // which survives a program that takes numbers for floats
	}
	if seed, err := asSeed(text); err == nil {
		return seed, nil
	}
	return 0, wanted("a number from 0, or random")
}
