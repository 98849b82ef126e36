package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/dedup"
)

func dedupCommand() *cli.Command {
	const heading = "Comparing:"
	var config dedup.Config
	var by string
	return &cli.Command{
		Name:      "dedup",
		Usage:     "drop puzzles that are equivalent to an earlier one, or to one in another file",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Puzzles are equivalent if they differ only by relabelling, reordering and transposing.
Of each such class, dedup writes the first record, unchanged. Exits with 1 if a solution
occurs in an --against file, or a record is malformed or undecided.

Sizes other than 4×4, 6×6 and 9×9 need --exact. In 4×4 and 6×6, --against goes by the
exact solution.

Examples:
   gridmill dedup collection.txt -o distinct.txt --duplicates twins.csv
   gridmill dedup test.csv --against train.csv -o clean-test.csv`,
		Flags: slices.Concat(inputFlags(&config.Source), recordFlags(&config.Output), []cli.Flag{
			textFlag(&config.Duplicates, "duplicates", outputHeading,
				"list each dropped record in `FILE`, with the file and line of its twin", ""),
			repeatedFlag(&config.Against, asText, "against", heading,
				"drop the puzzles whose solutions occur in `FILE`; may be repeated"),
			gridFlag(&by, heading,
				"compare each `GRID`: puzzle or solution", "overlaps by solution, duplicates by puzzle"),
			switchFlag(&config.Exact, "exact", heading,
				"compare the cells as they stand, not up to symmetry"),
			switchFlag(&config.OnlyOverlaps, "only-overlaps", heading,
				"drop only the puzzles of the --against files, and keep the input's own duplicates"),
			summaryFlag(), quietFlag(), solverFlag(&config.Solver),
			maxGuessesFlag(&config.MaxGuesses), workersFlag(&config.Workers),
		}),
		Action: action(func(c *call) error {
			c.connect(&config.Source, &config.Output)
			config.ByPuzzle, config.BySolution = by == "puzzle", by == "solution"
			summary, err := dedup.Run(c.ctx, config)
			if err != nil && len(config.Against) > 0 {
				return verdict(err)
			} else if err != nil {
				return err
			}
			c.warnOf(summary.Undecided,
				"%s undecided, and compared by givens: raise --max-guesses, or try another --solver")
			if summary.Overlaps > 0 {
				c.warn(human.Plural(summary.Overlaps, "puzzle") + " also found in " +
					strings.Join(config.Against, " or "))
			}
			faults := summary.Overlaps + summary.Malformed + summary.Undecided
			return verdict(c.finish(summary, faults, contents{"summary": summary.WriteJSON}))
		}),
	}
}
