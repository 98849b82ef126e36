package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A flag means the same in every command, so each that several take is made and
// read here.

// The headings under which help lists flags.
const (
	inputCategory  = "Input:"
	outputCategory = "Output:"
	searchCategory = "Search:"
)

// inputFlags are those that [source] reads.
func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "input-format", Category: inputCategory, DefaultText: "auto",
			Usage: "read the input as `FORMAT`: " + strings.Join(datasets.Formats(), ", ")},
		&cli.StringFlag{Name: "puzzle-column", Category: inputCategory, Usage: "the puzzle's `COLUMN`, by name or by number from 1", DefaultText: "detected"},
		&cli.StringFlag{Name: "solution-column", Category: inputCategory, Usage: "the stored solution's `COLUMN`, likewise", DefaultText: "detected"},
		&cli.IntFlag{Name: "cell-offset", Category: inputCategory, DefaultText: "detected",
			Usage: "cells stored as numbers have `N` added: 1 if a blank is 1 and a nine is 10"},
	}
}

// source returns the command's files, reporting to con as they are read.
func source(c *cli.Context, con *console) datasets.Source {
	if !c.Args().Present() && terminal.Is(c.App.Reader) {
		con.warn("reading puzzles from the keyboard: end with Ctrl-D, or name a file")
	}
	return datasets.Source{
		Files:  c.Args().Slice(),
		Reader: c.App.Reader,
		Options: datasets.Options{
			Format:         c.String("input-format"),
			PuzzleColumn:   c.String("puzzle-column"),
			SolutionColumn: c.String("solution-column"),
			CellOffset:     optionalInt(c, "cell-offset"),
		},
		Warn:     con.warn,
		Progress: con.progress,
	}
}

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Category: outputCategory, Usage: usage, TakesFile: true}
}

// rowFlags are those that [destination] reads. Columns lists the default ones,
// and without is what the command cannot give to a column.
func rowFlags(columns []string, without column.Needs) []cli.Flag {
	return []cli.Flag{
		outputFlag("write the rows to `FILE`, compressed if it ends in .gz or .zst"),
		formatFlag("by extension, else csv"),
		&cli.StringFlag{Name: "columns", Category: outputCategory, DefaultText: strings.Join(columns, ","),
			Usage: "write these `COLUMNS`: " + strings.Join(column.Names(without), ", ")},
		switchFlag("no-header", outputCategory, "leave out the header row"),
		outputCellOffsetFlag(),
	}
}

// recordFlags are those that [destination] reads for a command that writes records like its input.
func recordFlags() []cli.Flag {
	return []cli.Flag{
		outputFlag("write the records to `FILE`, compressed if it ends in .gz or .zst"), formatFlag("by extension, else as they are"), outputCellOffsetFlag(),
	}
}

func outputCellOffsetFlag() cli.Flag {
	return &cli.IntFlag{Name: "output-cell-offset", Category: outputCategory, Base: 10, DefaultText: "none", Usage: "add `N` to each cell of a grid in npy and npz"}
}

func formatFlag(byDefault string) cli.Flag {
	return &cli.StringFlag{Name: "format", Category: outputCategory, DefaultText: byDefault, Usage: "write `FORMAT`: " + strings.Join(output.RowFormats(), ", ")}
}

func destination(c *cli.Context) results.Output {
	return results.Output{
		Path:       c.String("output"),
		Writer:     c.App.Writer,
		Format:     c.String("format"),
		Columns:    list(c, "columns"),
		NoHeader:   c.Bool("no-header"),
		CellOffset: optionalInt(c, "output-cell-offset"),
	}
}

func summaryFlag() cli.Flag {
	return &cli.StringFlag{Name: "summary", Category: outputCategory, Usage: "write the summary to `FILE` as JSON", TakesFile: true}
}

func quietFlag() cli.Flag {
	flag := switchFlag("quiet", outputCategory, "show no progress and no summary, only warnings and errors")
	flag.Aliases = []string{"q"}
	return flag
}

func solverFlag() cli.Flag {
	return &cli.StringFlag{Name: "solver", Category: searchCategory, Usage: "solve with `NAME`; see gridmill solvers", Value: registry.Default}
}

func limitFlag() cli.Flag {
	return countFlag("limit", searchCategory, "count up to `N` solutions; 2 proves uniqueness", fmt.Sprint(solver.DefaultLimit))
}

func maxGuessesFlag() cli.Flag {
	return countFlag("max-guesses", searchCategory, "give up as undecided after `N` guesses with no new solution", "1000000; backtrack 10000000")
}

// search reads [limitFlag] and [maxGuessesFlag].
func search(c *cli.Context) solver.Options {
	return solver.Options{Limit: c.Int64("limit"), MaxGuesses: c.Int64("max-guesses")}
}

func workersFlag() cli.Flag {
	return countFlag("workers", searchCategory, "run `N` workers", "all cores")
}

func workers(c *cli.Context) int { return int(min(c.Int64("workers"), math.MaxInt32)) }

func seedFlag(category string) cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Category: category, Value: 1, Usage: "draw every random choice from seed `S`"}
}

// switchFlag makes a flag that takes no value.
func switchFlag(name, category, usage string) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Category: category, Usage: usage, DisableDefaultText: true}
}

// countFlag makes a flag that takes a number from 1, and is 0 unless given.
func countFlag(name, category, usage, byDefault string) *cli.Int64Flag {
	return &cli.Int64Flag{
		Name: name, Category: category, Usage: usage, DefaultText: byDefault,
		Action: func(_ *cli.Context, n int64) error {
			if n < 1 {
				return fmt.Errorf("--%s must be at least 1, not %d", name, n)
			}
			return nil
		},
	}
}

// optionalInt returns a flag's value, or nil if the flag was not given.
func optionalInt(c *cli.Context, name string) *int {
	if !c.IsSet(name) {
		return nil
	}
	return new(c.Int(name))
}

// list splits a flag's value at commas. It is nil if the flag was not given.
func list(c *cli.Context, name string) []string {
	if !c.IsSet(name) {
		return nil
	}
	items := strings.Split(c.String(name), ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return items
}

// parseShare reads a share from 0 to 1, which may be written as a percentage.
func parseShare(text string) (float64, bool) {
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		text = percent + "e-2" // unlike a division, this makes 99.9% exactly 0.999
	}
	share, err := strconv.ParseFloat(text, 64)
	return share, err == nil && 0 <= share && share <= 1
}
