package check

import (
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
)

func TestCrossCheckCatchesABrokenSolver(t *testing.T) {
	text := lines(sound()[0].puzzle, sound()[1].loosened().puzzle, sound()[2].puzzle)
	mustCheck(t, text, Config{Solver: hasty}).want(t) // nothing else can
	for _, sample := range []int64{0, 3} {
		f := mustCheck(t, text, Config{Solver: hasty, CrossCheck: "dlx", Sample: sample}).
			want(t, "2: disagreement: hasty says unique, but dlx says multiple").written[0]
		if f.Grids[0].Equal(f.Grids[1]) || !f.Grids[0].Solves(*f.Puzzle) || !f.Grids[1].Solves(*f.Puzzle) {
			t.Errorf("the evidence does not hold: %s", &f)
		}
		mustCheck(t, text, Config{CrossCheck: hasty, Sample: sample}).
			want(t, "2: multiple", "2: disagreement: lanes says multiple, but hasty says unique")
	}
}

func TestProgressGoesOnThroughTheSample(t *testing.T) {
	config := Config{CrossCheck: "dlx", Sample: 5}
	last := 0.0
	config.Source.Progress = func(_ int64, share float64) { last = share }
	if mustCheck(t, dataset(20, nil), config).want(t); last != 1 {
		t.Errorf("the last share is %v", last)
	}
}

func TestUndecidedCrossCheckConfirmsNothing(t *testing.T) {
	mustCheck(t, dataset(1, nil), Config{CrossCheck: idle}).want(t, "2: undecided: idle gave up on the cross-check")
	mustCheck(t, dataset(1, nil), Config{CrossCheck: "dlx", Solver: idle}).want(t, "2: undecided: idle gave up:")
}

func TestCrossCheckComparesExpectedCounts(t *testing.T) {
	short := registerLiar("short", func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) { r.Solutions-- })
	loose := sound()[0].loosened().puzzle
	text := "puzzle,count\n" + loose.String() + "," + lines(reference(loose, 1<<20).Solutions)
	mustCheck(t, text, Config{ExpectCount: "count", CrossCheck: short}).want(t, "2: disagreement: solutions)")
}

func TestRulesDisproveASolver(t *testing.T) {
	p := sound()[0]
	for want, tell := range map[string]lie{
		"breaks a rule":       func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) { r.Solution = p.misfilled().solution },
		"contradicts":         func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) { r.Solution = p.relabelled().solution },
		"same solution twice": func(_ *solver.Grid, r *solver.Result, g *solver.Grid) { r.Status, *g = solver.Multiple, r.Solution },
		"leaves 81 cells":     func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) { r.Status = solver.Multiple },
		"givens clash":        func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) { r.Status = solver.Invalid },
		"no answer":           func(_ *solver.Grid, r *solver.Result, _ *solver.Grid) { r.Status = solver.Solved },
	} {
		liar := registerLiar("liar", tell)
		mustCheck(t, lines(p.puzzle), Config{Solver: liar}).want(t, "1: solver-fault: "+want)
		mustCheck(t, lines(p.puzzle), Config{CrossCheck: liar}).want(t, "1: solver-fault: "+want)
	}
}

func TestValidGridsInTheFileDisproveASolver(t *testing.T) {
	p := sound()[0]
	mustCheck(t, lines(p), Config{Solver: gloomy}).want(t, "1: solver-fault: gloomy says unsolvable, but the stored solution")
	other := otherSolution(t, p.loosened().puzzle)
	mustCheck(t, lines(other), Config{Solver: hasty}).want(t, "1: solver-fault: the stored solution is valid too")
	mustCheck(t, lines("puzzle,guess", other), Config{Solver: hasty, Predictions: "guess"}).want(t, "2: solver-fault: the prediction is valid too")
}

func TestSampleIsExactAndRepeatable(t *testing.T) {
	text := dataset(2000, map[int]any{5: "not a puzzle," + sound()[0].solution.String()})
	// gloomy disagrees on every puzzle, so the findings show the sample.
	drawn := func(size int64, seed uint64, workers int) (lines []int64) {
		c := mustCheck(t, text, Config{CrossCheck: gloomy, Sample: size, Seed: seed, Workers: workers})
		for _, f := range c.written[1:] {
			lines = append(lines, f.Line)
		}
		if want := min(size, 1999); c.CrossCheck.Puzzles != want || len(slices.Compact(slices.Clone(lines))) != int(want) || !slices.IsSorted(lines) {
			t.Errorf("a sample of %d has %d puzzles and the lines %v", size, c.CrossCheck.Puzzles, lines)
		}
		return lines
	}
	sample := drawn(100, 1, 1)
	if !slices.Equal(sample, drawn(100, 1, 5)) || slices.Equal(sample, drawn(100, 2, 1)) {
		t.Error("the sample does not depend on the seed alone")
	}
	if median := sample[50]; median < 700 || median > 1300 {
		t.Errorf("the sample is lopsided: %v", sample)
	}
	drawn(1, 1, 2)
	drawn(1<<62, 1, 2)
	c := mustCheck(t, dataset(50, nil), Config{CrossCheck: gloomy, Sample: 20, FailFast: true})
	if c.Total() != 1 || c.CrossCheck.Puzzles != 1 {
		t.Errorf("went on after the first finding:\n%s", c)
	}
}
