package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/solver/rating"
)

func rateCommand() *cli.Command {
	return &cli.Command{
		Name:      "rate",
		Usage:     "rate how hard each puzzle is for a person",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Rates each unique puzzle on the scale of Sudoku Explainer, from 1.0 to 11.9, by
the hardest technique that it needs. Exits with 1 if a record is malformed or undecided.

Examples:
   gridmill rate puzzles.csv -o ratings.csv --report ratings.html
   gridmill rate hardest.txt --max-rating 12 --shard 3/8 -o part-3.csv --resume`,
		Flags:  runFlags(column.Rated),
		Action: func(c *cli.Context) error { return runRows(c, pipeline.Rate) },
	}
}

func maxRatingFlag() *cli.StringFlag {
	return &cli.StringFlag{
		Name: "max-rating", Category: searchCategory, DefaultText: "stop before nested chains",
		Usage: "give only a lower bound for a puzzle that rates above `R`; 12 rates everything",
		Action: func(_ *cli.Context, text string) error {
			var value rating.Tenths
			if err := value.UnmarshalText([]byte(text)); err != nil {
				return fmt.Errorf("--max-rating: %w", err)
			} else if value < 10 {
				return errors.New("--max-rating must be at least 1.0")
			}
			return nil
		},
	}
}

// maxRating reads [maxRatingFlag].
func maxRating(c *cli.Context) (value rating.Tenths) {
	_ = value.UnmarshalText([]byte(c.String("max-rating"))) // the flag has checked it, if it was given
	return value
}

func (con *console) warnOfLowerBounds(puzzles int64) {
	if puzzles > 0 {
		con.warn("only a lower bound for the rating of " + human.Plural(puzzles, "puzzle") + ": --max-rating 12 rates everything")
	}
}
