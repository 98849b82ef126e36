package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/results/column"
)

func selectCommand() *cli.Command {
	const heading = "Choosing:"
	var config filter.Config
	var conditions []string
	return &cli.Command{
		Name:      "select",
		Usage:     "keep some records, or convert a dataset to another format",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Writes the records that meet a condition, or a sample of them, in order. A condition
compares columns with = != < <= > >=, and joins the comparisons with "and", "or", "not"
and brackets. It can use the input's own columns and the computed ones below, which
are also called gridmill.NAME. It computes only as far as the answer needs, and fails
if --limit or --max-rating stops it sooner. Exits with 1 if a record is malformed or
undecided.

Columns:
` + columnHelp() + `
Examples:
   gridmill select train.csv --where 'clues <= 24 and status = unique' -o sparse.csv
   gridmill select train.csv --sample 1000 --per level -o curriculum.csv
   gridmill select train.csv -o train.parquet`,
		Flags: slices.Concat(inputFlags(&config.Source), recordFlags(&config.Output), []cli.Flag{
			repeatedFlag(&conditions, asText, "where", heading,
				"keep the records that meet `CONDITION`; if it is repeated, all must hold"),
			countFlag(&config.Sample, "sample", heading,
				"draw `N` of those records, each as likely as any other", "all"),
			textFlag(&config.Per, "per", heading,
				"draw the sample for each value of `COLUMN`", "").from(column.Names(0)...),
			seedFlag(&config.Seed, heading), quietFlag(), solverFlag(&config.Solver),
			countFlag(&config.Search.Limit, "limit", searchHeading,
				"count up to `N` solutions", "as the condition needs"),
			maxGuessesFlag(&config.Search.MaxGuesses),
			maxRatingFlag(&config.MaxRating, searchHeading), workersFlag(&config.Workers),
		}),
		Action: action(func(c *call) error {
			if c.IsSet("seed") && config.Sample == 0 {
				return errIdleSeed
			}
			config.Where = strings.Join(conditions, ") and (")
			if len(conditions) > 1 {
				config.Where = "(" + config.Where + ")"
			}
			c.connect(&config.Source, &config.Output)
			summary, err := filter.Run(c.ctx, config)
			if err != nil {
				return err
			}
			c.warnOf(summary.Undecided, undecided)
			return c.finish(summary, summary.Malformed+summary.Undecided, nil)
		}),
	}
}

var errIdleSeed = errors.New("--seed needs --sample: nothing else is random")

func columnHelp() (text string) {
	for _, name := range column.Names(0) {
		text += fmt.Sprintf("   %-11s %s\n", name, column.Lookup(name).Help)
	}
	return text
}
