package bench

import (
	"context"
	"fmt"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A judge verifies answers to a sample. A solution is held against the rules.
// A status or a count cannot be, so it must agree with the default solver's.
type judge struct {
	*sample
	solver solver.Solver
	known  []mixed.Answer // to the puzzles that any solver has been given so far
}

func newJudge(s *sample, limit int64) *judge {
	return &judge{sample: s, solver: defaultVariant().New(solver.Options{Limit: limit})}
}

// learn solves the puzzles up to end, if they are new. To solve the whole sample
// beforehand could take hours on 25×25, of which the solvers get to see only a few.
func (j *judge) learn(ctx context.Context, end int) error {
	if end <= len(j.known) {
		return nil
	}
	var list mixed.List
	for _, puzzle := range j.puzzles[len(j.known):end] {
		list.Add(puzzle)
	}
	if err := solver.SolveBatch(ctx, j.solver, list.Batch(false)); err != nil {
		return err
	}
	for i := range list.Len() {
		known := list.At(i)
		// Even the judge's solutions are not taken on trust.
		if known.Result.Status.HasSolution() && !known.Solution.Solves(known.Puzzle) {
			known = mixed.Answer{Puzzle: known.Puzzle, Result: &solver.Result{Status: solver.Undecided}}
		}
		j.known = append(j.known, known)
	}
	return nil
}

// verify returns what is wrong with a result for puzzle i, or nil.
func (j *judge) verify(i int, a mixed.Answer) *faults.Fault {
	r, known := a.Result, j.known[i].Result
	isKnown := known.Status.HasSolution() && a.Solution.Equal(j.known[i].Solution)
	switch {
	case r.Status == solver.Pending:
		return &faults.Fault{Puzzle: i, Kind: faults.Missing, Detail: "its result was left pending"}
	case r.Status.HasSolution() && !isKnown && !a.Solution.Solves(j.puzzles[i]):
		return new(faults.WrongSolution(i, j.puzzles[i], a.Solution))
	case r.Status == solver.Undecided || known.Status == solver.Undecided:
		return nil
	case r.Status != known.Status || r.Solutions != known.Solutions:
		detail := fmt.Sprintf("it says %s with a count of %d, and %s says %s with %d",
			r.Status, r.Solutions, registry.Default, known.Status, known.Solutions)
		return &faults.Fault{Puzzle: i, Kind: faults.Wrong, Detail: detail}
	}
	return nil
}

// A failure is a solver's own error, which ends its measuring but not the others'.
type failure struct {
	faults.Fault
	line int64
	grid solver.Board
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
	return fmt.Sprintf("%s puzzle %d of the sample (from line %d): %s; the puzzle is %s",
		lead, f.Puzzle+1, f.line, f.Detail, f.grid)
}
