package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/explain"
	"github.com/gridmill/gridmill/solver"
)

func explainCommand() *cli.Command {
	var config explain.Config
	return &cli.Command{
		Name:      "explain",
		Usage:     "show step by step how puzzles are solved",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Writes the steps of one puzzle in a player's words, or a page that draws them. To
JSON or Parquet it writes a row for each puzzle, with its steps as events and text.

The matching method shows a solver's deductions and guesses. The human method never
guesses: it shows the techniques that rate the puzzle. Exits with 1 if a record is
malformed or undecided, or if the default of --max-steps leaves a trace empty.

Examples:
   gridmill explain puzzles.csv --line 2
   gridmill explain puzzles.csv --line 2 --method human -o steps.html
   gridmill explain puzzles.csv --method human --keep id -o traces.jsonl`,
		Flags: append(inputFlags(&config.Source),
			countFlag(&config.Line, "line", inputHeading,
				"explain the puzzle that starts on line `N`", "the only one"),
			outputFlag(&config.Output.Path,
				"write to `FILE`: a page if it ends in .html, and rows if in .jsonl or .parquet"),
			formatFlag(&config.Output, "text", explain.Formats()...),
			countFlag(&config.MaxSteps, "max-steps", outputHeading,
				"show no more than `N` steps; in rows, leave a longer trace empty",
				fmt.Sprint(explain.DefaultMaxSteps)),
			keepFlag(&config.Keep), summaryFlag(), quietFlag(),
			textFlag(&config.Method, "method", searchHeading,
				"explain by `METHOD`: matching or human", "matching").from("matching", "human"),
			newFlag(&config.MaxRating, asMaxRating, "max-rating", searchHeading,
				"stop the human method before a step that rates above `R`", "never"),
			limitFlag(&config.Search.Limit), maxGuessesFlag(&config.Search.MaxGuesses),
			workersFlag(&config.Workers), shardFlag(&config.Source), resumeFlag(&config.Resume),
		),
		Action: action(func(c *call) error {
			c.connect(&config.Source, &config.Output)
			if config.WantsTraces() {
				return c.explainAll(config)
			}
			return c.explainOne(config)
		}),
	}
}

func (c *call) explainOne(config explain.Config) error {
	if c.IsSet("summary") {
		return errors.New("--summary is for rows; name an output that ends in .jsonl or .parquet")
	}
	result, err := explain.Run(c.ctx, config)
	if err != nil || result.Status != solver.Undecided {
		return err
	}
	c.warn("the puzzle is undecided: raise --max-guesses")
	return errFindings
}

func (c *call) explainAll(config explain.Config) error {
	config.CheckpointEvery = checkpointEvery
	summary, err := explain.Traces(c.ctx, config)
	if err != nil {
		return err
	}
	err = c.finishRun(summary)
	bounded := c.IsSet("max-steps") || c.IsSet("max-rating")
	if err == nil && summary.LeftEmpty > 0 && !bounded {
		return errFindings // no bound was asked for, and some traces are missing
	}
	return err
}
