package bench

import (
	"context"
	"fmt"

	"github.com/gridmill/gridmill/pipeline/internal/flaw"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A judge verifies answers to a sample. A solution is held against the rules.
// A status or a count cannot be, so it must agree with the default solver's.
type judge struct {
	*sample
	known []solver.Result
}

func newJudge(ctx context.Context, s *sample, limit int64) (*judge, error) {
	j := &judge{s, make([]solver.Result, len(s.puzzles))}
	err := solver.SolveBatch(ctx, defaultVariant().New(solver.Options{Limit: limit}), &solver.Batch{Puzzles: s.puzzles, Results: j.known})
	if err != nil {
		return nil, err
	}
	for i := range j.known {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Even the judge's solutions are not taken on trust.
		if known := &j.known[i]; known.Status.HasSolution() && !known.Solution.Solves(&s.puzzles[i]) {
			*known = solver.Result{Status: solver.Undecided}
		}
	}
	return j, nil
}

// verify returns what is wrong with a result for puzzle i, or nil.
func (j *judge) verify(i int, r *solver.Result) error {
	known := &j.known[i]
	switch {
	case r.Status == solver.Pending:
		return j.fault("no answer to", i, "its result was left pending")
	case r.Status.HasSolution() && !j.solves(i, &r.Solution):
		return j.wrongSolution(i, &r.Solution)
	case r.Status == solver.Undecided || known.Status == solver.Undecided:
		return nil
	case r.Status != known.Status || r.Solutions != known.Solutions:
		return j.fault("wrong answer to", i, fmt.Sprintf("it says %s with a count of %d, and %s says %s with %d",
			r.Status, r.Solutions, registry.Default, known.Status, known.Solutions))
	}
	return nil
}

func (j *judge) solves(i int, g *solver.Grid) bool {
	return j.known[i].Status.HasSolution() && *g == j.known[i].Solution || g.Solves(&j.puzzles[i])
}

func (j *judge) wrongSolution(i int, g *solver.Grid) error {
	why, _ := flaw.Of(g, &j.puzzles[i])
	return j.fault("wrong answer to", i, "its solution "+why)
}

// fault quotes the puzzle, which shuffling has made unlike its line.
func (j *judge) fault(kind string, i int, detail string) error {
	return fmt.Errorf("%s puzzle %d of the sample (from line %d): %s; the puzzle is %s", kind, i+1, j.lines[i], detail, j.puzzles[i])
}
