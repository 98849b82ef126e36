package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/pipeline/filter"
)

func selectCommand() *cli.Command {
	const category = "Choosing:"
	return &cli.Command{
		Name:      "select",
		Usage:     "keep some records, or convert a dataset to another format",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Writes the records that meet a condition, or a sample of them, in order. A condition
compares columns by = != < <= > >=, with and, or, not and brackets. Besides the
input's own columns it knows the computed ones below. Exits with 1 if a record is
malformed or undecided.

Columns:
` + columnHelp() + `
Examples:
   gridmill select train.csv --where 'clues <= 24 and status = unique' -o sparse.csv
   gridmill select train.csv --sample 1000 --per level -o curriculum.csv
   gridmill select train.csv -o train.parquet`,
		Flags: slices.Concat(inputFlags(), recordFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "where", Category: category, KeepSpace: true, Usage: "keep the records that meet `CONDITION`, and any others given"},
			countFlag("sample", category, "draw `N` of them, each as likely as any other", "all"),
			&cli.StringFlag{Name: "per", Category: category, Usage: "draw the sample for each value of `COLUMN`"},
			seedFlag(category), quietFlag(), solverFlag(), limitFlag(), maxGuessesFlag(), maxRatingFlag(), workersFlag(),
		}),
		Action: runSelect,
	}
}

func columnHelp() (text string) {
	for _, name := range column.Names(0) {
		text += fmt.Sprintf("   %-11s %s\n", name, column.Lookup(name).Help)
	}
	return text
}

func runSelect(c *cli.Context) error {
	if c.IsSet("seed") && !c.IsSet("sample") {
		return errors.New("--seed needs --sample: nothing else is random")
	}
	where := strings.Join(c.StringSlice("where"), ") and (")
	if len(c.StringSlice("where")) > 1 {
		where = "(" + where + ")"
	}
	con := newConsole(c)
	defer con.close()

	summary, err := filter.Run(c.Context, filter.Config{
		Source:    source(c, con),
		Output:    destination(c),
		Where:     where,
		Sample:    c.Int64("sample"),
		Seed:      c.Uint64("seed"),
		Per:       c.String("per"),
		Solver:    c.String("solver"),
		Search:    search(c),
		MaxRating: maxRating(c),
		Workers:   workers(c),
	})
	if err != nil {
		return err
	}
	con.warnOfUndecided(summary.Undecided)
	con.warnOfLowerBounds(summary.LowerBounds)
	con.summary(summary.String())
	return findings(summary.Malformed+summary.Undecided > 0)
}
