package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/explain"
	"github.com/gridmill/gridmill/solver"
)

func explainCommand() *cli.Command {
	maximum := maxRatingFlag()
	maximum.Usage, maximum.DefaultText = "stop the human method before a step that rates above `R`", "never"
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
		Flags: append(inputFlags(),
			countFlag("line", inputCategory, "explain the puzzle that starts on line `N`", "the only one"),
			outputFlag("write the explanation to `FILE`, as a page if it ends in .html"),
			&cli.StringFlag{Name: "format", Category: outputCategory, Usage: "write `FORMAT`: text or html", DefaultText: "by extension, else text"},
			countFlag("max-steps", outputCategory, "show no more than `N` steps", fmt.Sprint(explain.DefaultMaxSteps)),
			&cli.StringFlag{Name: "method", Category: searchCategory, Usage: "explain by `METHOD`: matching or human", DefaultText: "matching"},
			limitFlag(), maxGuessesFlag(), maximum,
		),
		Action: runExplain,
	}
}

func runExplain(c *cli.Context) error {
	con := newConsole(c)
	defer con.close()

	result, err := explain.Run(c.Context, explain.Config{
		Source:    source(c, con),
		Line:      c.Int64("line"),
		Search:    search(c),
		Method:    c.String("method"),
		MaxRating: maxRating(c),
		MaxSteps:  c.Int64("max-steps"),
		Output:    destination(c),
	})
	if err != nil {
		return err
	}
	if result.Status == solver.Undecided {
		con.warn("the puzzle is undecided: raise --max-guesses")
	}
	return findings(result.Status == solver.Undecided)
}
