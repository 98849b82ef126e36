package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/report"
)

// readBaseline returns what --baseline and --fail-slower ask for, or nil. It
// refuses a gate that could never fail.
func readBaseline(c *cli.Context, rounds int) (baseline *benchmark.Baseline, err error) {
	if c.IsSet("baseline") {
		file, release, name, err := openStored(c, c.String("baseline"))
		if err != nil {
			return nil, err
		}
		defer release()
		baseline = &benchmark.Baseline{Name: name}
		if baseline.Record, err = benchmark.ReadJSON(file); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		baseline.Record.Baseline = nil // or each benchmark would hold all those before it
	}
	if !c.IsSet("fail-slower") {
		return baseline, nil
	}
	percent, err := strconv.ParseFloat(strings.TrimSuffix(c.String("fail-slower"), "%"), 64)
	switch {
	case err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0):
		return nil, fmt.Errorf("--fail-slower takes a percentage, as in 10%%, not %q", c.String("fail-slower"))
	case 0 < percent && percent < 1 && !strings.HasSuffix(c.String("fail-slower"), "%"):
		return nil, fmt.Errorf("--fail-slower takes a percentage: write %.6g%% or %v%%", 100*percent, percent)
	case baseline == nil:
		return nil, errors.New("--fail-slower needs a --baseline to compare with")
	case min(rounds, baseline.Record.Settings.Rounds) < benchmark.MinRounds:
		return nil, fmt.Errorf("no slowdown is significant with %d rounds now and %d in the baseline; both need --rounds %d or more",
			rounds, baseline.Record.Settings.Rounds, benchmark.MinRounds)
	}
	baseline.Tolerance = new(percent / 100)
	return baseline, nil
}

// judgeBenchmark shows the warnings, the errors and the changes from the
// baseline, and returns the error that sets the exit code.
func judgeBenchmark(record *benchmark.Record, out *benchOutputs, con *console) error {
	for _, f := range record.Files {
		for _, doubt := range record.Doubts(&f) {
			con.warn("warning: " + f.Name + ": " + advice.Message(doubt, advice.Flag))
		}
	}
	v := record.Verdict()
	if c := v.Comparison; c != nil {
		if len(c.Changes) > 0 {
			if err := report.ComparisonText(out.tables, c, out.width); err != nil && !v.Failed() {
				return err
			}
		}
		for _, doubt := range c.Doubts {
			con.warn("warning: " + advice.Message(doubt, advice.Flag))
		}
	}
	for _, failure := range v.Failures {
		con.warn("error: " + failure)
	}
	for _, change := range v.Slower {
		con.warn("error: " + change.String())
	}
	switch {
	case v.Failed():
		return errFindings
	case v.EmptyGate:
		return errors.New("the gate has nothing to compare: no solver has a time on the same file in both benchmarks")
	case record.Baseline != nil && record.Baseline.Tolerance != nil:
		con.summary(fmt.Sprintf("gate passed: no significant slowdown of over %.6g%% in %s\n",
			100**record.Baseline.Tolerance, human.Plural(len(v.Comparison.Changes), "comparison")))
	}
	return nil
}
