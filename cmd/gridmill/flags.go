package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/registry"
)

// A flag means the same in every command, so each that several take is made here.

// The headings under which help lists flags.
const (
	inputHeading   = "Input:"
	outputHeading  = "Output:"
	searchHeading  = "Search:"
	rulesHeading   = "Rules:"
	longRunHeading = "Long runs:"
)

func inputFlags(to *datasets.Source) []cli.Flag {
	return []cli.Flag{
		textFlag(&to.Format, "input-format", inputHeading,
			"read the input as `FORMAT`: "+strings.Join(datasets.Formats(), ", "),
			"auto").from(datasets.Formats()...),
		textFlag(&to.PuzzleColumn, "puzzle-column", inputHeading,
			"the puzzle's `COLUMN`, by name or by number from 1", "detected"),
		textFlag(&to.SolutionColumn, "solution-column", inputHeading,
			"the stored solution's `COLUMN`, by name or by number from 1, or none", "detected"),
		newFlag(&to.CellOffset, asOffset, "cell-offset", inputHeading,
			"cells stored as numbers have `N` added: 1 if a blank is 1 and a nine is 10", "detected"),
		textFlag(&to.Box, "box", inputHeading,
			"boxes have `ROWSxCOLUMNS`, such as 3x2", "square or wide"),
		textFlag(&to.Symbols, "symbols", inputHeading,
			"`CHARACTERS` stand for the digits from 1 up, such as 0123456789ABCDEF", "detected"),
	}
}

func shardFlag(to *datasets.Source) cli.Flag {
	return newFlag(&to.Shard, datasets.ParseShard, "shard", longRunHeading,
		"do only part `I/N` of the input, with I from 0, for gridmill merge", "")
}

func outputFlag(to *string, usage string) cli.Flag {
	flag := textFlag(to, "output", outputHeading, usage, "")
	flag.Aliases = []string{"o"}
	return flag
}

// dataFlag is [outputFlag] for a file that may be compressed. What names its content.
func dataFlag(to *string, what string) cli.Flag {
	return outputFlag(to, "write the "+what+" to `FILE`, compressed if it ends in .gz or .zst")
}

func formatFlag(to *results.Output, byDefault string, formats ...string) cli.Flag {
	return textFlag(&to.Format, "format", outputHeading,
		"write `FORMAT`: "+strings.Join(formats, ", "), "by extension, else "+byDefault).from(formats...)
}

func outputCellOffsetFlag(to *results.Output) cli.Flag {
	return newFlag(&to.CellOffset, asOffset, "output-cell-offset", outputHeading,
		"add `N` to each cell of a grid in npy and npz", "none")
}

// rowFlags are those of a command that writes columns. Without is what it cannot give to one.
func rowFlags(to *results.Output, usual []string, without column.Needs) []cli.Flag {
	names := column.Names(without)
	return []cli.Flag{
		dataFlag(&to.Path, "rows"), formatFlag(to, "csv", output.RowFormats()...),
		outputCellOffsetFlag(to),
		listFlag(&to.Columns, asName, "columns", outputHeading,
			"write these `COLUMNS`: "+strings.Join(names, ", "), strings.Join(usual, ",")).from(names...),
		switchFlag(&to.NoHeader, "no-header", outputHeading, "leave out the header row"),
	}
}

// recordFlags are those of a command that writes records like its input.
func recordFlags(to *results.Output) []cli.Flag {
	return append([]cli.Flag{dataFlag(&to.Path, "records")}, recordShapeFlags(to)...)
}

// recordShapeFlags are those of [recordFlags] that name no file.
func recordShapeFlags(to *results.Output) []cli.Flag {
	computed := column.Names(0)
	return []cli.Flag{
		formatFlag(to, "as they are", output.RowFormats()...), outputCellOffsetFlag(to),
		listFlag(&to.Drop, asText, "drop", outputHeading, "leave out these `COLUMNS` of the input", ""),
		listFlag(&to.Add, asName, "add", outputHeading,
			"add these computed `COLUMNS`: "+strings.Join(computed, ", "), "").from(computed...),
	}
}

// These four are in no config. A [call] reads them by name.

func summaryFlag() cli.Flag {
	return textFlag(new(string), "summary", outputHeading, "write the summary to `FILE` as JSON", "")
}

func reportFlag() cli.Flag {
	return textFlag(new(string), "report", outputHeading, "write a report to `FILE` as one HTML page", "")
}

func junitFlag() cli.Flag {
	return textFlag(new(string), "junit", outputHeading,
		"write the check as a JUnit XML report to `FILE`", "")
}

func quietFlag() cli.Flag {
	flag := switchFlag(nil, "quiet", outputHeading,
		"show no progress and no summary, only warnings and errors")
	flag.Aliases = []string{"q"}
	return flag
}

func solverFlag(to *string) cli.Flag {
	return textFlag(to, "solver", searchHeading,
		"solve with `NAME`; see gridmill solvers", registry.Default).from(solverNames()...)
}

func limitFlag(to *int64) cli.Flag {
	return countFlag(to, "limit", searchHeading,
		"count up to `N` solutions; 2 proves uniqueness", fmt.Sprint(solver.DefaultLimit))
}

func maxGuessesFlag(to *int64) cli.Flag {
	return countFlag(to, "max-guesses", searchHeading,
		"give up as undecided after `N` guesses with no new solution",
		"1000000; 10000000 for backtrack, other sizes and pencilmarks")
}

func maxRatingFlag(to *rating.Tenths, heading string) cli.Flag {
	return newFlag(to, asMaxRating, "max-rating", heading,
		"stop rating a puzzle once it is known to rate above `R`", "never")
}

func workersFlag(to *int) cli.Flag {
	return countFlag(to, "workers", searchHeading, "run `N` workers", "all cores")
}

func seedFlag(to *uint64, heading string) cli.Flag {
	*to = 1
	return newFlag(to, asSeed, "seed", heading, "draw every random choice from seed `S`", "1")
}

// gridFlag makes a flag --by, which names the grid by which records are compared.
func gridFlag(to *string, heading, usage, byDefault string) cli.Flag {
	grids := []string{"puzzle", "solution"}
	return newFlag(to, func(grid string) (string, error) {
		if !slices.Contains(grids, grid) {
			return "", advice.Unknown("grid", grid, grids)
		}
		return grid, nil
	}, "by", heading, usage, byDefault).from(grids...)
}
