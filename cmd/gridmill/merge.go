package main

import (
	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/merge"
)

func mergeCommand() *cli.Command {
	var config merge.Config
	return &cli.Command{
		Name:      "merge",
		Usage:     "join the shards of a run",
		ArgsUsage: "PART...",
		Description: `Takes the files that --shard wrote, in any order, with their manifests beside
them. Gives the rows, line numbers, totals and exit code of a single run.

Example:
   gridmill solve huge.csv --shard 0/2 -o part-0.csv
   gridmill solve huge.csv --shard 1/2 -o part-1.csv
   gridmill merge part-* -o solutions.csv --summary summary.json`,
		Flags: []cli.Flag{
			dataFlag(&config.Path, "rows"), summaryFlag(), reportFlag(), junitFlag(), quietFlag(),
			workersFlag(&config.Workers),
		},
		Action: action(func(c *call) error {
			c.label = func(rows int64) string { return human.Plural(rows, "row") }
			config.Parts = c.Args().Slice()
			config.Writer = c.App.Writer
			config.Warn = c.warn
			config.Progress = c.progress
			if c.IsSet("junit") {
				config.Command = "check"
			}
			result, err := merge.Run(c.ctx, config)
			switch {
			case err != nil:
				return err
			case result.Check != nil:
				return c.finishCheck(result.Check)
			}
			err = c.finishRun(result.Solve)
			if err == nil && result.Incomplete {
				return errFindings
			}
			return err
		}),
	}
}
