package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/solver/registry"
)

func newApp() *cli.App {
	app := &cli.App{
		Name:      "gridmill",
		HelpName:  "gridmill",
		Usage:     "solve, rate, check and shape Sudoku datasets, and benchmark solvers",
		UsageText: "gridmill COMMAND [flags] [FILE...]",
		Description: `Files are read as they are: CSV, text, grids, JSON, Parquet, NumPy or xlsx,
plain or compressed, in folders and archives too.
"-" or no file is standard input. Data goes to -o FILE or to standard output.

Exit codes: 0 done, 1 done with findings, 2 could not do the job.

Example:
   gridmill solve puzzles.csv -o solutions.csv --summary summary.json`,
		Commands: slices.Concat(
			group("Analyse puzzles",
				solveCommand(), rateCommand(), explainCommand(), mergeCommand(), reportCommand()),
			group("Check and measure", checkCommand(), benchCommand(), solversCommand()),
			group("Make and shape datasets",
				generateCommand(), shuffleCommand(), selectCommand(),
				splitCommand(), dedupCommand(), repairCommand()),
			group("Set up", completionCommand(), serveCommand()),
		),
		Version:                   version(),
		Action:                    unknownCommand,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // run reports the error
		DisableSliceFlagSeparator: true,
	}
	for _, command := range app.Commands {
		command.OnUsageError = usageError
		command.HideHelpCommand = true // "help" may be a file
	}
	return app
}

// group puts commands under one heading. The help sorts the headings by name.
func group(heading string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category = heading
	}
	return commands
}

func version() string {
	variant, _ := registry.Lookup(registry.Default)
	return fmt.Sprintf("%s (commit %s, %s kernel)", host.Version(), host.Commit(), variant.Kernel)
}

func unknownCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	var names []string
	for _, command := range c.App.VisibleCommands() {
		if command.Name != "help" {
			names = append(names, command.Name)
		}
	}
	return advice.Unknown("command", c.Args().First(), names)
}

// usageError reports a bad flag in one line, in place of a page of usage.
func usageError(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w (see %s --help)", err, c.Command.HelpName)
}
