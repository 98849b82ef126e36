package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/pipeline/generate"
)

func generateCommand() *cli.Command {
	const category = "Puzzles:"
	count := countFlag("count", category, "make `N` puzzles", "1")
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
		Flags: slices.Concat(rowFlags([]string{"puzzle", "solution", "clues", "guesses"}, column.Place|column.Timing), []cli.Flag{
			count,
			&cli.StringFlag{Name: "seed", Category: category, Value: "1", Usage: "draw every random choice from seed `S`, a number or random"},
			&cli.StringFlag{Name: "level", Category: category, DefaultText: "any", Usage: "make puzzles of `LEVEL`: " + strings.Join(column.Lookup("level").Words, ", ")},
			&cli.StringFlag{Name: "rating", Category: category, DefaultText: "any", Usage: "make puzzles whose se_rating is in `RANGE`"},
			&cli.StringFlag{Name: "clues", Category: category, Usage: "stop digging at a number of clues in `RANGE`", DefaultText: "minimal"},
			&cli.StringFlag{Name: "guesses", Category: category, Usage: "make puzzles whose number of guesses is in `RANGE`", DefaultText: "any"},
			&cli.StringFlag{Name: "symmetry", Category: category, Usage: "the clues' `PATTERN`: none, rotational, mirror or diagonal", Value: "none"},
			quietFlag(), maxRatingFlag(), workersFlag(),
		}),
		Action: runGenerate,
	}
}

func runGenerate(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("generate reads no file, but got %q: use -n for the number of puzzles and -o for the output", c.Args().First())
	}
	clues, errClues := rangeFlag(c, "clues", generate.ParseRange)
	guesses, errGuesses := rangeFlag(c, "guesses", generate.ParseRange)
	rating, errRating := rangeFlag(c, "rating", generate.ParseRatings)
	seed, errSeed := seedOrRandom(c.String("seed"))
	symmetry, errSymmetry := generate.ParseSymmetry(c.String("symmetry"))
	if err := cmp.Or(errClues, errGuesses, errRating, errSeed, errSymmetry); err != nil {
		return err
	}
	con := newConsole(c)
	defer con.close()

	summary, err := generate.Run(c.Context, generate.Config{
		Count:     c.Int64("count"),
		Request:   generate.Request{Seed: seed, Clues: clues, Guesses: guesses, Rating: rating, Level: c.String("level"), Symmetry: symmetry},
		Output:    destination(c),
		MaxRating: maxRating(c),
		Workers:   workers(c),
		Progress:  con.progress,
	})
	if err != nil {
		return err
	}
	switch {
	case c.String("seed") == "random" && con.quiet:
		con.warn(fmt.Sprint("the seed was ", seed)) // or the set could never be made again
	case !c.IsSet("seed") && !c.IsSet("level") && rating == nil:
		con.warn("with no --seed, every set has the same solution grids, whatever its clues or symmetry: give each its own --seed, or --seed random")
	}
	con.summary(summary.String())
	return nil
}

func seedOrRandom(text string) (uint64, error) {
	if text == "random" {
		return rand.Uint64() >> 11, nil // which survives a program that takes numbers for floats
	}
	seed, err := strconv.ParseUint(notOctal(text), 0, 64)
	if err != nil {
		return 0, fmt.Errorf("invalid value %q for --seed: want a number from 0, or random", text)
	}
	return seed, nil
}

// rangeFlag reads a flag's range, which is nil if the flag was not given.
func rangeFlag(c *cli.Context, name string, parse func(string) (generate.Range, error)) (*generate.Range, error) {
	if !c.IsSet(name) {
		return nil, nil
	}
	bounds, err := parse(c.String(name))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", name, err)
	}
	return &bounds, nil
}
