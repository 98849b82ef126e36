package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/pipeline/check"
	"github.com/gridmill/gridmill/results"
	found "github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/report"
)

const rulesCategory = "Rules:"

func checkCommand() *cli.Command {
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
   gridmill check puzzles.csv --external 'mine=./mine {in} {out}' --timeout 5s
   gridmill check test.csv --predictions-file answers.txt --min-accuracy 95%
   gridmill check replies.jsonl --predictions completion --by level --grades grades.csv`,
		Flags: slices.Concat(inputFlags(), ruleFlags(), gradingFlags(), externalFlags(), []cli.Flag{
			outputFlag("write the findings to `FILE`, compressed if it ends in .gz or .zst"),
			&cli.StringFlag{Name: "format", Category: outputCategory, Usage: "write `FORMAT`: text or jsonl", DefaultText: "by extension, else text"},
			&cli.Int64Flag{Name: "max-findings", Category: outputCategory, Usage: "write at most `N` findings, and still count all", DefaultText: "all"},
			switchFlag("fail-fast", outputCategory, "stop at the first finding"),
			junitFlag(), summaryFlag(), reportFlag(), quietFlag(), solverFlag(), maxGuessesFlag(), workersFlag(), shardFlag(),
		}),
		Action: runCheck,
	}
}

func junitFlag() cli.Flag {
	return &cli.StringFlag{Name: "junit", Category: outputCategory, Usage: "write the check as a JUnit XML report to `FILE`", TakesFile: true}
}

func ruleFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "expect-count", Category: rulesCategory, Usage: "want as many solutions as `COLUMN` says, in place of one"},
		&cli.StringFlag{Name: "baseline", Category: rulesCategory, Usage: "fail only on regressions from `FILE`, which solve wrote", TakesFile: true},
		&cli.Int64Flag{Name: "max-removed", Category: rulesCategory, Base: 10, Usage: "fail if over `N` of the baseline's puzzles are gone", DefaultText: "any"},
		switchFlag("minimal", rulesCategory, "want every clue to be needed"),
		&cli.StringFlag{Name: "cross-check", Category: rulesCategory, Usage: "want a second `SOLVER` to agree"},
		countFlag("sample", rulesCategory, "cross-check only `N` puzzles, drawn at random", "all"),
		seedFlag(rulesCategory),
	}
}

func gradingFlags() []cli.Flag {
	const category = "Grading:"
	rated := maxRatingFlag()
	rated.Category = category
	return []cli.Flag{
		&cli.StringFlag{Name: "predictions", Category: category, Usage: "grade the answers in `COLUMN`"},
		&cli.StringFlag{Name: "predictions-file", Category: category, Usage: "grade the answers in `FILE`, row by row", TakesFile: true},
		&cli.StringFlag{Name: "min-accuracy", Category: category, DefaultText: "0",
			Usage: "fail if fewer than `SHARE` of the answers are correct, as in 95% or 0.95; 100% lists the wrong ones"},
		&cli.StringFlag{Name: "by", Category: category, Usage: "group the accuracy by `COLUMN`, of the input or computed", DefaultText: "clues"},
		&cli.StringFlag{Name: "grades", Category: category, Usage: "write a row for each answer to `FILE`, or - for standard output", TakesFile: true},
		&cli.StringFlag{Name: "keep", Category: category, Usage: "copy these input `COLUMNS` to the grades, or all"},
		rated,
	}
}

func runCheck(c *cli.Context) error {
	files, err := openSideFiles(c)
	if err != nil {
		return err
	}
	defer files.discard()
	if err := refuseIdleFlags(c); err != nil {
		return err
	}
	con := newConsole(c)
	defer con.close()

	config := checkConfig(c, con)
	if config.Source.Shard, err = shard(c); err != nil {
		return err
	}
	if config.MinAccuracy, err = minAccuracy(c); err != nil {
		return err
	}
	if config.External, err = checkExternal(c); err != nil {
		return err
	}
	summary, err := check.Run(c.Context, config)
	if err != nil {
		return verdict(err)
	}
	return finishCheck(summary, con, files)
}

// finishCheck shows and stores the summary of a check, and judges it.
func finishCheck(summary *found.Summary, con *console, files sideFiles) error {
	if doubt := summary.Predictions.Doubt(); doubt != nil {
		con.warn(advice.Message(doubt, advice.Flag))
	}
	con.summary(summary.String())
	err := cmp.Or(
		files.write("summary", summary.WriteJSON),
		files.write("junit", summary.WriteJUnit),
		files.write("report", func(w io.Writer) error { return report.CheckHTML(w, summary) }))
	if err != nil {
		return verdict(err)
	}
	return findings(!summary.Passed())
}

// refuseIdleFlags refuses flags that would not do what they seem to.
func refuseIdleFlags(c *cli.Context) error {
	path := c.String("output")
	var instead string
	for flag, format := range map[string]string{"--report": "html", "--junit": "xml"} {
		if output.Promises(path) && output.Lookup(format).Fits(path) {
			instead = flag
		}
	}
	switch {
	case c.IsSet("seed") && !c.IsSet("sample"):
		return errors.New("--seed needs --sample: nothing else is random")
	case instead != "" && !c.IsSet("format"):
		return fmt.Errorf("-o takes the findings as text or JSON Lines; for %s, use %s", path, instead)
	case c.Int64("max-findings") < 0:
		return fmt.Errorf("--max-findings must be at least 0, not %d", c.Int64("max-findings"))
	}
	return nil
}

func minAccuracy(c *cli.Context) (float64, error) {
	text := cmp.Or(c.String("min-accuracy"), "0")
	share, ok := parseShare(text)
	if !ok {
		return 0, fmt.Errorf("--min-accuracy takes a share, as in 95%% or 0.95, not %q", text)
	}
	return share, nil
}

func checkConfig(c *cli.Context, con *console) check.Config {
	config := check.Config{
		Source:          source(c, con),
		Output:          destination(c),
		MaxFindings:     c.Int64("max-findings"),
		FailFast:        c.Bool("fail-fast"),
		ExpectCount:     c.String("expect-count"),
		Baseline:        c.String("baseline"),
		Minimal:         c.Bool("minimal"),
		CrossCheck:      c.String("cross-check"),
		Sample:          c.Int64("sample"),
		Seed:            c.Uint64("seed"),
		Predictions:     c.String("predictions"),
		PredictionsFile: c.String("predictions-file"),
		By:              c.String("by"),
		MaxRating:       maxRating(c),
		Keep:            list(c, "keep"),
		Solver:          c.String("solver"),
		MaxGuesses:      c.Int64("max-guesses"),
		Workers:         workers(c),
	}
	if terminal.Is(c.App.Writer) && terminal.Is(con.w) && !con.quiet {
		// Findings are rare, so they can share the screen with the bar.
		con.showBar, config.Output.Writer = true, aboveBar{con, c.App.Writer}
	}
	if path := c.String("grades"); path != "" {
		config.Grades = &results.Output{Path: path, Writer: c.App.Writer}
		if path == "-" && !c.IsSet("output") { // the findings make way
			config.Output.Writer = aboveBar{con, con.w}
		}
	}
	if c.IsSet("max-removed") {
		config.MaxRemoved = new(c.Int64("max-removed"))
	}
	if c.IsSet("max-findings") && config.MaxFindings == 0 {
		config.MaxFindings = -1
	}
	return config
}

// aboveBar writes whole lines to the terminal that shows the progress bar.
type aboveBar struct {
	con *console
	w   io.Writer
}

func (a aboveBar) Write(lines []byte) (int, error) {
	a.con.mu.Lock()
	defer a.con.mu.Unlock()
	a.con.bar.Clear()
	return a.w.Write(lines)
}
