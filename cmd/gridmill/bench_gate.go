package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/terminal"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/report"
)

// asPercentage reads "10%" or "10" as 0.1.
func asPercentage(text string) (float64, error) {
	number, marked := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(number, 64)
	switch {
	case err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0):
		return 0, complain("takes a percentage, as in 10%%, not %q", text)
	case 0 < percent && percent < 1 && !marked:
		return 0, complain("takes a percentage: write %.6g%% or %v%%", 100*percent, percent)
	}
	return percent / 100, nil
}

// readBaseline reads the record of a baseline, if that has a name. It refuses a gate
// that could never fail.
func readBaseline(c *call, baseline *benchmark.Baseline, rounds int) error {
	if baseline.Name == "" && baseline.Tolerance != nil {
		return errors.New("--fail-slower needs a --baseline to compare with")
	} else if baseline.Name == "" {
		return nil
	}
	return c.readStored(baseline.Name, func(in io.Reader, name string) error {
		record, err := benchmark.ReadJSON(in)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if baseline.Tolerance != nil && min(rounds, record.Settings.Rounds) < benchmark.MinRounds {
			return fmt.Errorf("no slowdown is significant with %d rounds now and %d in the baseline; "+
				"both need --rounds %d or more",
				rounds, record.Settings.Rounds, benchmark.MinRounds)
		}
		record.Baseline = nil // or each benchmark would hold all those before it
		baseline.Name, baseline.Record = name, record
		return nil
	})
}

// judgeBenchmark shows the warnings, the errors and the changes from the
// baseline, and returns the error that sets the exit code.
func judgeBenchmark(c *call, record *benchmark.Record, tables io.Writer) error {
	for _, f := range record.Files {
		for _, doubt := range record.Doubts(&f) {
			c.warn("warning: " + f.Name + ": " + advice.Message(doubt, advice.Flag))
		}
	}
	v := record.Verdict()
	if compared := v.Comparison; compared != nil {
		if len(compared.Changes) > 0 {
			err := report.ComparisonText(tables, compared, terminal.Width(c.App.Writer))
			if err != nil && !v.Failed() {
				return err
			}
		}
		for _, doubt := range compared.Doubts {
			c.warn("warning: " + advice.Message(doubt, advice.Flag))
		}
	}
	for _, failure := range v.Failures {
		c.warn("error: " + failure)
	}
	for _, change := range v.Slower {
		c.warn("error: " + change.String())
	}
	switch {
	case v.Failed():
		return errFindings
	case v.Open != nil:
		return advice.Errorf("the gate has no verdict: %w", v.Open)
	case record.Baseline != nil && record.Baseline.Tolerance != nil:
		c.summary(fmt.Sprintf("gate passed: no significant slowdown of over %.6g%% in %s\n",
			100**record.Baseline.Tolerance, human.Plural(len(v.Comparison.Changes), "comparison")))
	}
	return nil
}
