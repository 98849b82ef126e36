package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/bench"
)

func benchCommand() *cli.Command {
	const sample, timing, solvers, gate = "Sample:", "Timing:", "Solvers:", "Gate:"
	return &cli.Command{
		Name:      "bench",
		Usage:     "measure solvers against each other, yours among them",
		ArgsUsage: "[FILE...]",
		Description: `Verifies each solver on the same sample of each file, or of the bundled puzzles,
and then times them in interleaved rounds.
An external reads lines of 81 cells, with "." for a blank, from the file {in} or
else standard input. It writes each solution as 81 digits, in order, to the file
{out} or else standard output. To compare it fairly, add --external gridmill.
Exits with 1 on a wrong answer, a crash, a time-out or a failed gate.

Examples:
   gridmill bench puzzles.csv --solvers lanes,bitmask -o old.json --report bench.html
   gridmill bench --external 'mine=./mine {in} {out}' --external gridmill
   gridmill bench puzzles.csv --solvers lanes,bitmask --baseline old.json --fail-slower 10%`,
		Flags: slices.Concat(inputFlags(), []cli.Flag{
			countFlag("sample", sample, "give each solver `N` puzzles of each file", fmt.Sprint(bench.DefaultSample)),
			seedFlag(sample),
			switchFlag("no-shuffle", sample, "take the first puzzles of each file, as written"),
			&cli.StringFlag{Name: "solvers", Category: solvers, Usage: "measure these `NAMES`, all or none; see gridmill solvers", DefaultText: "all"},
			externalFlag(solvers),
			&cli.StringFlag{Name: "workers", Category: solvers, Usage: "measure with each of these worker `COUNTS`, as in 1,2,4", DefaultText: "1"},
			limitFlag(), maxGuessesFlag(),
			countFlag("rounds", timing, "time each solver `N` times", fmt.Sprint(bench.DefaultRounds)),
			durationFlag("time", timing, "spend about `DURATION` on each solver's rounds, for each file", bench.DefaultTime),
			timeoutFlag(timing),
			&cli.StringFlag{Name: "baseline", Category: gate, Usage: "compare with the benchmark in this JSON `FILE`", TakesFile: true},
			&cli.StringFlag{Name: "fail-slower", Category: gate, Usage: "exit with 1 on a significant slowdown of over `PERCENT`, as in 10%"},
			outputFlag("also write `FILE`: .json, .csv, .md, .html, or .txt for benchstat"), reportFlag(), quietFlag(),
		}),
		Action: func(c *cli.Context) error { return verdict(runBench(c)) },
	}
}

// durationFlag makes a flag that takes a time above zero, and is 0 unless given.
func durationFlag(name, category, usage string, byDefault time.Duration) cli.Flag {
	return &cli.DurationFlag{
		Name: name, Category: category, Usage: usage, DefaultText: byDefault.String(),
		Action: func(_ *cli.Context, d time.Duration) error {
			if d <= 0 {
				return fmt.Errorf("--%s must be above zero, not %v", name, d)
			}
			return nil
		},
	}
}

func runBench(c *cli.Context) error {
	con := newConsole(c)
	con.showBar = !con.quiet && terminal.Is(con.w) // the tables come only at the end
	defer con.close()
	config, err := benchConfig(c, con)
	if err != nil {
		return err
	}
	baseline, err := readBaseline(c, cmp.Or(config.Rounds, bench.DefaultRounds))
	if err != nil {
		return err
	}
	if baseline != nil {
		config.Baseline = baseline.Record
	}
	outputs, err := openBenchOutputs(c)
	if err != nil {
		return err
	}
	defer outputs.files.discard()

	record, err := bench.Run(c.Context, config)
	if err != nil {
		return err
	}
	con.close()
	record.Baseline = baseline
	if err := outputs.write(record); err != nil {
		return err
	}
	return judgeBenchmark(record, outputs, con)
}

func benchConfig(c *cli.Context, con *console) (bench.Config, error) {
	config := bench.Config{
		Sample:    int(min(c.Int64("sample"), math.MaxInt32)),
		Seed:      c.Uint64("seed"),
		NoShuffle: c.Bool("no-shuffle"),
		Solvers:   list(c, "solvers"),
		Search:    search(c),
		Rounds:    int(min(c.Int64("rounds"), math.MaxInt32)),
		Time:      c.Duration("time"),
		Timeout:   c.Duration("timeout"),
	}
	step := "reading"
	con.label = func(int64) string { return step }
	config.Progress = func(now string, share float64) {
		if now = safetext.Terminal(now); now != step {
			step, con.drawn = now, time.Time{} // draw at once, since a step may last a minute
		}
		con.progress(0, share)
	}
	if c.Args().Present() {
		config.Source = source(c, con)
		config.Source.Progress = func(int64, float64) { con.progress(0, 0) }
	}
	switch c.String("solvers") {
	case "all":
		config.Solvers = nil
	case "none":
		config.Solvers = []string{}
	}
	for _, text := range list(c, "workers") {
		n, err := strconv.Atoi(text)
		if err != nil {
			return config, fmt.Errorf("--workers takes numbers between commas, as in 1,2,4, not %q", text)
		}
		config.Workers = append(config.Workers, n)
	}
	fewestWorkers := 1
	if len(config.Workers) > 0 {
		fewestWorkers = slices.Min(config.Workers)
	}
	for _, text := range c.StringSlice("external") {
		external, err := parseExternal(text, fewestWorkers, config.Search.Limit)
		if err != nil {
			return config, err
		}
		config.Externals = append(config.Externals, external)
	}
	return config, nil
}
