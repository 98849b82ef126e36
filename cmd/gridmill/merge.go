package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/merge"
)

const longRunCategory = "Long runs:"

func shardFlag() cli.Flag {
	return &cli.StringFlag{Name: "shard", Category: longRunCategory, Usage: "do only part `I/N` of the input, with I from 0, for gridmill merge"}
}

// shard reads [shardFlag].
func shard(c *cli.Context) (s datasets.Shard, err error) {
	if c.IsSet("shard") {
		if s, err = datasets.ParseShard(c.String("shard")); err != nil {
			err = fmt.Errorf("--shard: %w", err)
		}
	}
	return s, err
}

func mergeCommand() *cli.Command {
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
			outputFlag("write the rows to `FILE`, compressed if it ends in .gz or .zst"),
			summaryFlag(), reportFlag(), junitFlag(), quietFlag(), workersFlag(),
		},
		Action: mergeShards,
	}
}

func mergeShards(c *cli.Context) error {
	files, err := openSideFiles(c)
	if err != nil {
		return err
	}
	defer files.discard()
	con := newConsole(c)
	con.label = func(rows int64) string { return human.Plural(rows, "row") }
	defer con.close()

	config := merge.Config{
		Parts:    c.Args().Slice(),
		Path:     c.String("output"),
		Writer:   c.App.Writer,
		Workers:  workers(c),
		Warn:     con.warn,
		Progress: con.progress,
	}
	if c.String("junit") != "" {
		config.Command = "check"
	}
	result, err := merge.Run(c.Context, config)
	switch {
	case err != nil:
		return err
	case result.Check != nil:
		return finishCheck(result.Check, con, files)
	}
	return finishRun(result.Solve, con, files)
}
