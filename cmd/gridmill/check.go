package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/bench"
	"github.com/gridmill/gridmill/pipeline/check"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/results/report"
)

func checkCommand() *cli.Command {
	const grading, another = "Grading:", "Another solver:"
	var config check.Config
	var externals []bench.External
	var external check.External
	var grades results.Output
	return &cli.Command{
		Name:      "check",
		Usage:     "prove a dataset sound, or say where it is not",
		ArgsUsage: "[FILE or PUZZLE...]",
		Description: `Every record must be well formed, have exactly one solution, and match its
stored solution if the file has those. Each fault is a line
"file:line: kind: detail". Exits with 1 if there are any.

Examples:
   gridmill check puzzles.csv --junit check.xml
   gridmill check puzzles.csv --baseline results.csv --cross-check dlx --sample 1000
   gridmill check bank.csv --distinct --require 'level = gridmill.level'
   gridmill check puzzles.csv --external 'mine=./mine {in} {out}' --timeout 5s
   gridmill check test.csv --predictions-file answers.txt --min-accuracy 95%
   gridmill check replies.jsonl --predictions completion --by level --grades grades.csv`,
		Flags: append(inputFlags(&config.Source),
			textFlag(&config.ExpectCount, "expect-count", rulesHeading,
				"want as many solutions as `COLUMN` says, in place of one", ""),
			textFlag(&config.Baseline, "baseline", rulesHeading,
				"fail only on regressions from `FILE`, which solve wrote", ""),
			newFlag(&config.MaxRemoved, optional(atLeast[int64](0)), "max-removed", rulesHeading,
				"let `N` of the baseline's puzzles be gone", "only faulty ones"),
			switchFlag(&config.Minimal, "minimal", rulesHeading, "want every clue to be needed"),
			repeatedFlag(&config.Require, asText, "require", rulesHeading,
				"want every record to meet `CONDITION`, as in select --where"),
			switchFlag(&config.Distinct, "distinct", rulesHeading,
				"want no puzzle to be equivalent to an earlier one"),
			textFlag(&config.CrossCheck, "cross-check", rulesHeading,
				"want a second `SOLVER` to agree", "").from(solverNames()...),
			countFlag(&config.Sample, "sample", rulesHeading,
				"cross-check only `N` puzzles, drawn at random", "all"),
			seedFlag(&config.Seed, rulesHeading),

			textFlag(&config.Predictions, "predictions", grading, "grade the answers in `COLUMN`", ""),
			textFlag(&config.PredictionsFile, "predictions-file", grading,
				"grade the answers in `FILE`, row by row", ""),
			newFlag(&config.MinAccuracy, asShare, "min-accuracy", grading,
				"fail if fewer than `SHARE` of the answers are correct, as in 95% or 0.95; "+
					"100% lists the wrong ones", "0"),
			textFlag(&config.By, "by", grading,
				"group the accuracy by `COLUMN`, of the input or computed",
				"clues").from(column.Names(0)...),
			textFlag(&grades.Path, "grades", grading,
				"write a row for each answer to `FILE`, or - for standard output", ""),
			listFlag(&config.Keep, asName, "keep", grading,
				"copy these input `COLUMNS` to the grades, or all", ""),
			maxRatingFlag(&config.MaxRating, grading),

			externalFlag(&externals, another), timeoutFlag(&external.Timeout, another),
			switchFlag(&external.TimeEach, "time-each", another,
				"time the program on each puzzle alone, and list the slowest"),

			dataFlag(&config.Output.Path, "findings"),
			formatFlag(&config.Output, "text", "text", "jsonl", "json"),
			newFlag(&config.MaxFindings, atLeast[int64](0), "max-findings", outputHeading,
				"write at most `N` findings, and still count all", "all"),
			switchFlag(&config.FailFast, "fail-fast", outputHeading, "stop at the first finding"),
			junitFlag(), summaryFlag(), reportFlag(), quietFlag(),
			solverFlag(&config.Solver), maxGuessesFlag(&config.MaxGuesses),
			workersFlag(&config.Workers), shardFlag(&config.Source),
		),
		Action: action(func(c *call) error {
			tuneForCheck(externals, config.ExpectCount != "", config.Source.Box)
			switch {
			case len(externals) > 1:
				return errors.New("check takes one --external; gridmill bench compares several")
			case len(externals) == 1:
				external.Name = externals[0].Name
				external.Command = externals[0].Command
				external.Program = externals[0].Program
				config.External = &external
			case external != check.External{}:
				return errors.New("--timeout and --time-each need --external: " +
					"--max-guesses bounds gridmill's own solvers")
			}
			grades.Writer = c.App.Writer
			if grades.Path != "" {
				config.Grades = &grades
			}
			return runCheck(c, config)
		}),
	}
}

func runCheck(c *call, config check.Config) error {
	if c.IsSet("seed") && config.Sample == 0 {
		return errIdleSeed
	}
	for flag, format := range map[string]string{"--report": "html", "--junit": "xml"} {
		path := config.Output.Path
		if config.Output.Format == "" && output.Promises(path) && output.Lookup(format).Fits(path) {
			return fmt.Errorf("-o takes the findings as text or JSON Lines; for %s, use %s", path, flag)
		}
	}
	if c.IsSet("max-findings") && config.MaxFindings == 0 {
		config.MaxFindings = -1
	}
	c.connect(&config.Source, &config.Output)
	if terminal.Is(c.App.Writer) && terminal.Is(c.w) && !c.quiet {
		// Findings are rare, so they can share the screen with the bar.
		c.showBar, config.Output.Writer = true, aboveBar{c.console, c.App.Writer}
	}
	if c.String("grades") == "-" && config.Output.Path == "" { // the findings make way
		config.Output.Writer = aboveBar{c.console, c.w}
	}
	summary, err := check.Run(c.ctx, config)
	if err != nil {
		return verdict(err)
	}
	summary.Run.Arguments = c.arguments()
	return c.finishCheck(summary)
}

// finishCheck is [call.finish] for check.
func (c *call) finishCheck(s *findings.Summary) error {
	if doubt := s.Predictions.Doubt(); doubt != nil {
		c.warn(advice.Message(doubt, advice.Flag))
	}
	if s.Counts[findings.Undecided] > 0 {
		c.warn("to decide more puzzles, raise --max-guesses, or try another --solver")
	}
	if s.Baseline.Name != "" && s.Counts[findings.Malformed] > 0 {
		c.warn("to accept malformed records, write the baseline with solve --keep all")
	}
	if s.Counts[findings.LowAccuracy] > 0 {
		c.warn("--min-accuracy 1 lists the wrong answers")
	}
	return verdict(c.finish(s, s.Total(), contents{
		"summary": s.WriteJSON,
		"junit":   s.WriteJUnit,
		"report":  func(w io.Writer) error { return report.CheckHTML(w, s) },
	}))
}
