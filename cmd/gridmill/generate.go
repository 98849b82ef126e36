package main

import (
	"cmp"
	"fmt"
	"slices"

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
   gridmill generate -n 50 --clues 28-32 --symmetry rotational --guesses 0`,
		Flags: slices.Concat(rowFlags([]string{"puzzle", "solution", "clues", "guesses"}, column.Place|column.Timing), []cli.Flag{
			count, seedFlag(category),
			&cli.StringFlag{Name: "clues", Category: category, Usage: "stop digging at a number of clues in `RANGE`", DefaultText: "minimal"},
			&cli.StringFlag{Name: "guesses", Category: category, Usage: "make puzzles whose number of guesses is in `RANGE`", DefaultText: "any"},
			&cli.StringFlag{Name: "symmetry", Category: category, Usage: "the clues' `PATTERN`: none, rotational, mirror or diagonal", Value: "none"},
			quietFlag(), workersFlag(),
		}),
		Action: runGenerate,
	}
}

func runGenerate(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("generate reads no file, but got %q: use -n for the number of puzzles and -o for the output", c.Args().First())
	}
	clues, errClues := rangeFlag(c, "clues")
	guesses, errGuesses := rangeFlag(c, "guesses")
	symmetry, errSymmetry := generate.ParseSymmetry(c.String("symmetry"))
	if err := cmp.Or(errClues, errGuesses, errSymmetry); err != nil {
		return err
	}
	con := newConsole(c)
	defer con.close()

	summary, err := generate.Run(c.Context, generate.Config{
		Count:    c.Int64("count"),
		Request:  generate.Request{Seed: c.Uint64("seed"), Clues: clues, Guesses: guesses, Symmetry: symmetry},
		Output:   destination(c),
		Workers:  workers(c),
		Progress: con.progress,
	})
	if err != nil {
		return err
	}
	con.summary(summary.String())
	return nil
}

// rangeFlag reads a flag's range, which is nil if the flag was not given.
func rangeFlag(c *cli.Context, name string) (*generate.Range, error) {
	if !c.IsSet(name) {
		return nil, nil
	}
	bounds, err := generate.ParseRange(c.String(name))
	if err != nil {
		return nil, fmt.Errorf("--%s: %w", name, err)
	}
	return &bounds, nil
}
