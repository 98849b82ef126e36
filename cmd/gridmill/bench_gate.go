package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/benchmark"
	"github.com/gridmill/gridmill/results/report"
)

// A speedGate is what --baseline and --fail-slower ask for.
type speedGate struct {
	baseline  *benchmark.Record // or nil
	armed     bool
	tolerance float64
}

// newSpeedGate refuses a gate that could never fail.
func newSpeedGate(c *cli.Context, rounds int) (*speedGate, error) {
	g := &speedGate{armed: c.IsSet("fail-slower")}
	if c.IsSet("baseline") {
		if err := g.readBaseline(c); err != nil {
			return nil, err
		}
	}
	if !g.armed {
		return g, nil
	}
	percent, err := strconv.ParseFloat(strings.TrimSuffix(c.String("fail-slower"), "%"), 64)
	switch {
	case err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0):
		return nil, fmt.Errorf("--fail-slower takes a percentage, as in 10%%, not %q", c.String("fail-slower"))
	case 0 < percent && percent < 1 && !strings.HasSuffix(c.String("fail-slower"), "%"):
		return nil, fmt.Errorf("--fail-slower takes a percentage: write %.6g%% or %v%%", 100*percent, percent)
	case g.baseline == nil:
		return nil, errors.New("--fail-slower needs a --baseline to compare with")
	case min(rounds, g.baseline.Settings.Rounds) < benchmark.MinRounds:
		return nil, fmt.Errorf("no slowdown is significant with %d rounds now and %d in the baseline; both need --rounds %d or more",
			rounds, g.baseline.Settings.Rounds, benchmark.MinRounds)
	}
	g.tolerance = percent / 100
	return g, nil
}

func (g *speedGate) readBaseline(c *cli.Context) error {
	file, release, name, err := openStored(c, c.String("baseline"))
	if err != nil {
		return err
	}
	defer release()
	if g.baseline, err = benchmark.ReadJSON(file); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// judge shows how record compares with the baseline, and reports whether that fails the gate.
func (g *speedGate) judge(record *benchmark.Record, out *benchOutputs, con *console) (bool, error) {
	if g.baseline == nil {
		return false, nil
	}
	comparison := benchmark.Compare(g.baseline, record)
	if len(comparison.Changes) > 0 {
		if err := report.ComparisonText(out.tables, comparison, out.width); err != nil {
			return false, err
		}
	}
	for _, warning := range comparison.Warnings {
		con.warn("warning: " + warning)
	}
	if !g.armed {
		return false, nil
	}
	if len(comparison.Changes) == 0 {
		return false, errors.New("the gate has nothing to compare: no solver has a time on the same file in both benchmarks")
	}
	slower := comparison.Slower(g.tolerance)
	for _, change := range slower {
		con.warn("error: " + change.String())
	}
	if len(slower) == 0 {
		con.summary(fmt.Sprintf("gate passed: no significant slowdown of over %.6g%% in %s\n", 100*g.tolerance, human.Plural(len(comparison.Changes), "comparison")))
	}
	return len(slower) > 0, nil
}
