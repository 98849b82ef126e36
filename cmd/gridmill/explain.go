package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/explain"
	"github.com/gridmill/gridmill/solver"
)

func explainCommand() *cli.Command {
	var config explain.Config
	return &cli.Command{
		Name:      "explain",
		Usage:     "show step by step how one puzzle is solved",
		ArgsUsage: "[PUZZLE or FILE]",
		Description: `Writes each step in a player's words, or a page that draws them. The matching
method shows a solver's deductions and guesses. The human method never guesses:
it shows the techniques that rate the puzzle. Exits with 1 if it is undecided.

Examples:
   gridmill explain puzzles.csv --line 2
   gridmill explain puzzles.csv --line 2 --method human -o steps.html`,
		Flags: append(inputFlags(&config.Source),
			countFlag(&config.Line, "line", inputHeading, "explain the puzzle that starts on line `N`", "the only one"),
			outputFlag(&config.Output.Path, "write the explanation to `FILE`, as a page if it ends in .html"),
			formatFlag(&config.Output, "text", "text", "html"),
			countFlag(&config.MaxSteps, "max-steps", outputHeading, "show no more than `N` steps", fmt.Sprint(explain.DefaultMaxSteps)),
			textFlag(&config.Method, "method", searchHeading, "explain by `METHOD`: matching or human", "matching").from("matching", "human"),
			newFlag(&config.MaxRating, asMaxRating, "max-rating", searchHeading, "stop the human method before a step that rates above `R`", "never"),
			limitFlag(&config.Search.Limit), maxGuessesFlag(&config.Search.MaxGuesses),
		),
		Action: action(func(c *call) error {
			c.connect(&config.Source, &config.Output)
			result, err := explain.Run(c.ctx, config)
			if err != nil || result.Status != solver.Undecided {
				return err
			}
			c.warn("the puzzle is undecided: raise --max-guesses")
			return errFindings
		}),
	}
}
