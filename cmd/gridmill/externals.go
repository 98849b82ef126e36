package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/pipeline/bench"
	"github.com/gridmill/gridmill/solver"
)

func externalFlag(to *[]bench.External, heading string) cli.Flag {
	return repeatedFlag(to, asExternal, "external", heading,
		"test another `PROGRAM`: 'NAME=COMMAND {in} {out}', or gridmill")
}

// asExternal reads NAME=COMMAND, or the word gridmill for this program.
func asExternal(text string) (bench.External, error) {
	if text == "gridmill" {
		program, err := os.Executable()
		return bench.External{
			Name: text, Command: "gridmill solve {in} -o {out} --quiet", Program: program,
		}, err
	}
	name, command, found := strings.Cut(text, "=")
	if !found || name == "" || strings.ContainsAny(name, " \t") {
		const message = "takes NAME=COMMAND, as in 'mine=./mine {in} {out}', not %q"
		return bench.External{}, complain(message, text)
	}
	return bench.External{Name: name, Command: command}, nil
}

// tuneExternals gives this program, where it is among the externals, its workers, its limit
// and any boxes.
func tuneExternals(externals []bench.External, workers int, limit int64, box string) {
	flags := fmt.Sprintf(" --workers %d --limit %d", workers, cmp.Or(limit, solver.DefaultLimit))
	if shape, err := solver.ParseBox(box); err == nil {
		flags += " --box " + shape.Box()
	}
	for i := range externals {
		if externals[i].Program != "" {
			externals[i].Command += flags
		}
	}
}

func timeoutFlag(to *time.Duration, heading string) cli.Flag {
	return newFlag(to, asDuration, "timeout", heading,
		"fail a solver that takes over `DURATION` for a puzzle", bench.DefaultTimeout.String())
}

// tuneForCheck is [tuneExternals], and has this program print its counts if those are wanted.
func tuneForCheck(externals []bench.External, counting bool, box string) {
	if !counting {
		tuneExternals(externals, 1, 0, box)
		return
	}
	const noLimit = 1 << 40
	tuneExternals(externals, 1, noLimit, box)
	for i := range externals {
		if externals[i].Program != "" {
			externals[i].Command += " --format csv --columns puzzle,solutions,solution"
		}
	}
}
