package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/bench"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/report"
)

func benchCommand() *cli.Command {
	const sample, timing, solvers, gate = "Sample:", "Timing:", "Solvers:", "Gate:"
	var config bench.Config
	var baseline benchmark.Baseline
	return &cli.Command{
		Name:      "bench",
		Usage:     "measure solvers against each other, yours among them",
		ArgsUsage: "[FILE...]",
		Description: `Verifies each solver on the same sample of each file, or of the bundled puzzles,
and then times them in interleaved rounds.
An external reads a puzzle on each line, with "." for a blank, from the file {in} or
else standard input. It writes each solution as a run of digits, in order, to the file
{out} or else standard output. To compare it fairly, add --external gridmill.
Exits with 1 on a wrong answer, a crash, a time-out or a failed gate, and with 2
if the gate cannot compare this run with its baseline.

Examples:
   gridmill bench puzzles.csv --solvers lanes,bitmask -o old.json --report bench.html
   gridmill bench --external 'mine=./mine {in} {out}' --external gridmill
   gridmill bench puzzles.csv --solvers lanes,bitmask --baseline old.json --fail-slower 10%`,
		Flags: append(inputFlags(&config.Source),
			countFlag(&config.Sample, "sample", sample, "give each solver `N` puzzles of each file",
				fmt.Sprint(bench.DefaultSample)),
			seedFlag(&config.Seed, sample),
			switchFlag(&config.NoShuffle, "no-shuffle", sample,
				"take the first puzzles of each file, as written"),
			listFlag(&config.Solvers, asName, "solvers", solvers,
				"measure these `NAMES`, all or none; see gridmill solvers",
				"all").from(append(solverNames(), "all", "none")...),
			externalFlag(&config.Externals, solvers),
			listFlag(&config.Workers, asWorkers, "workers", solvers,
				"measure with each of these worker `COUNTS`, as in 1,2,4", "1"),
			limitFlag(&config.Search.Limit), maxGuessesFlag(&config.Search.MaxGuesses),
			countFlag(&config.Rounds, "rounds", timing, "time each solver `N` times",
				fmt.Sprint(bench.DefaultRounds)),
			newFlag(&config.Time, asDuration, "time", timing,
				"spend about `DURATION` on each solver's rounds, for each file",
				bench.DefaultTime.String()),
			timeoutFlag(&config.Timeout, timing),
			textFlag(&baseline.Name, "baseline", gate,
				"compare with the benchmark in this JSON `FILE`", ""),
			newFlag(&baseline.Tolerance, optional(asPercentage), "fail-slower", gate,
				"exit with 1 on a significant slowdown of over `PERCENT`, as in 10%", ""),
			outputFlag(new(string), "also write `FILE`: .json, .csv, .md, .html, or .txt for benchstat"),
			reportFlag(), quietFlag(),
		),
		Action: action(func(c *call) error { return verdict(runBench(c, config, &baseline)) }),
	}
}

func asWorkers(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, complain("takes numbers between commas, as in 1,2,4, not %q", text)
	}
	return n, nil
}

func runBench(c *call, config bench.Config, baseline *benchmark.Baseline) error {
	if err := readBaseline(c, baseline, cmp.Or(config.Rounds, bench.DefaultRounds)); err != nil {
		return err
	}
	path := c.String("output")
	format := benchmarkFormatOf(path)
	if format == nil && path != "" && path != "-" {
		return fmt.Errorf("cannot tell a format from the name %s: "+
			"end it in .json, .csv, .md, .html, or .txt for benchstat", path)
	}
	// Unlike other commands, this one writes to standard output as well as to -o.
	tables, err := outfile.Create(c.ctx, "", c.App.Writer)
	if err == nil && format != nil {
		err = c.create("output")
	}
	if err != nil {
		return err
	}
	config.Baseline = baseline.Record
	completeBench(c, &config)
	record, err := bench.Run(c.ctx, config)
	if err != nil {
		return err
	}
	c.close()
	if baseline.Record != nil {
		record.Baseline = baseline
	}
	err = c.write(contents{
		"output": func(w io.Writer) error { return format(w, record) },
		"report": func(w io.Writer) error { return report.BenchmarkHTML(w, record) },
	})
	err = cmp.Or(err, report.BenchmarkText(tables, record, terminal.Width(c.App.Writer)))
	if err != nil {
		return err
	}
	return judgeBenchmark(c, record, tables)
}

// completeBench sets what no one flag does.
func completeBench(c *call, config *bench.Config) {
	step := "reading"
	c.showBar = !c.quiet && terminal.Is(c.w) // the tables come only at the end
	c.label = func(int64) string { return step }
	config.Progress = func(now string, share float64) {
		now = safetext.Terminal(now)
		if now != step {
			step, c.drawn = now, time.Time{} // draw at once, since a step may last a minute
		}
		c.progress(0, share)
	}
	if c.Args().Present() {
		c.connect(&config.Source, new(results.Output))
		config.Source.Progress = func(int64, float64) { c.progress(0, 0) }
	} else {
		config.Source = datasets.Source{} // the bundled sample has its own layout
	}
	switch c.String("solvers") {
	case "all":
		config.Solvers = nil
	case "none":
		config.Solvers = []string{}
	}
	fewestWorkers := 1
	if len(config.Workers) > 0 {
		fewestWorkers = slices.Min(config.Workers)
	}
	tuneExternals(config.Externals, fewestWorkers, config.Search.Limit, config.Source.Box)
}
