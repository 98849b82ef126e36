package bench

import (
	"context"
	"fmt"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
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
func (j *judge) verify(i int, r *solver.Result) *faults.Fault {
	known := &j.known[i]
	switch {
	case r.Status == solver.Pending:
		return &faults.Fault{Puzzle: i, Kind: faults.Missing, Detail: "its result was left pending"}
	case r.Status.HasSolution() && (!known.Status.HasSolution() || r.Solution != known.Solution) && !r.Solution.Solves(&j.puzzles[i]):
		return new(faults.WrongSolution(i, &j.puzzles[i], r.Solution))
	case r.Status == solver.Undecided || known.Status == solver.Undecided:
		return nil
	case r.Status != known.Status || r.Solutions != known.Solutions:
		return &faults.Fault{Puzzle: i, Kind: faults.Wrong, Detail: fmt.Sprintf("it says %s with a count of %d, and %s says %s with %d",
			r.Status, r.Solutions, registry.Default, known.Status, known.Solutions)}
	}
	return nil
}

// A failure is a solver's own error, which ends its measuring but not the others'.
type failure struct {
	faults.Fault
	line int64
	grid solver.Grid
}

func (j *judge) failure(f faults.Fault) error {
	return &failure{f, j.lines[f.Puzzle], j.puzzles[f.Puzzle]}
}

// Error quotes the puzzle, which shuffling has made unlike its line.
func (f *failure) Error() string {
	lead := "no answer to"
	switch f.Kind {
	case faults.Wrong:
		lead = "wrong answer to"
	case faults.Crash:
		lead = "failed on"
	}
	return fmt.Sprintf("%s puzzle %d of the sample (from line %d): %s; the puzzle is %s", lead, f.Puzzle+1, f.line, f.Detail, f.grid)
}
