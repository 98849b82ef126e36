package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/bench"
	"github.com/gridmill/gridmill/pipeline/check"
	"github.com/gridmill/gridmill/solver"
)

func externalFlag(category string) cli.Flag {
	return &cli.StringSliceFlag{Name: "external", Category: category, KeepSpace: true,
		Usage: "test another `PROGRAM`: 'NAME=COMMAND {in} {out}', or gridmill"}
}

func timeoutFlag(category string) cli.Flag {
	return durationFlag("timeout", category, "fail a solver that takes over `DURATION` for a puzzle", bench.DefaultTimeout)
}

// parseExternal reads NAME=COMMAND, or the word gridmill for this program with
// those workers and that limit.
func parseExternal(text string, workers int, limit int64) (bench.External, error) {
	if text == "gridmill" {
		command := fmt.Sprintf("gridmill solve {in} -o {out} --quiet --workers %d --limit %d", workers, cmp.Or(limit, solver.DefaultLimit))
		program, err := os.Executable()
		return bench.External{Name: text, Command: command, Program: program}, err
	}
	name, command, found := strings.Cut(text, "=")
	if !found || name == "" || strings.ContainsAny(name, " \t") {
		return bench.External{}, fmt.Errorf("--external takes NAME=COMMAND, as in 'mine=./mine {in} {out}', not %q", text)
	}
	return bench.External{Name: name, Command: command}, nil
}

// externalFlags are those that [checkExternal] reads.
func externalFlags() []cli.Flag {
	const category = "Another solver:"
	return []cli.Flag{
		externalFlag(category), timeoutFlag(category),
		switchFlag("time-each", category, "time the program on each puzzle alone, and list the slowest"),
	}
}

// checkExternal returns the program that a check is to test, or nil.
func checkExternal(c *cli.Context) (*check.External, error) {
	switch given := c.StringSlice("external"); {
	case len(given) > 1:
		return nil, errors.New("check takes one --external; gridmill bench compares several")
	case len(given) == 1:
		e, err := parseExternal(given[0], 1, 0)
		return &check.External{Name: e.Name, Command: e.Command, Program: e.Program, Timeout: c.Duration("timeout"), TimeEach: c.Bool("time-each")}, err
	case c.IsSet("timeout") || c.Bool("time-each"):
		return nil, errors.New("--timeout and --time-each need --external: --max-guesses bounds gridmill's own solvers")
	}
	return nil, nil
}
