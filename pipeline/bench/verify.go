package bench

import (
	"context"
	"time"

	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/solver"
)

// minVerifyTime is the least that a solver gets to answer the whole sample.
const minVerifyTime = 10 * time.Second

// A verifier tests one solver on the sample, apart from the timing, and finds
// the puzzle behind a failure.
type verifier struct {
	finder faults.Finder
	judge  *judge
	// end is the first puzzle that the solver has yet to answer.
	end int
	// gaveUp holds the puzzles that it left undecided, with no answer to verify.
	gaveUp map[int]bool
}

func (v *verifier) task(r runner, from, to int) faults.Task {
	run := func(ctx context.Context, from, to int, limit time.Duration) (faults.Outcome, error) {
		outcome, results, err := r.run(ctx, from, to, 1, limit)
		v.noteUndecided(from, results)
		return outcome, err
	}
	return faults.Task{From: from, To: to, Run: run, StopAtFirst: true}
}

func (v *verifier) noteUndecided(from int, results []solver.Result) {
	for i := range results {
		if results[i].Status == solver.Undecided {
			v.gaveUp[from+i] = true
		}
	}
}

// verifyUpTo goes on through the sample for about the time given.
func (v *verifier) verifyUpTo(ctx context.Context, r runner, to int, budget time.Duration) error {
	task := v.task(r, v.end, to)
	task.Budget = budget
	found, end, err := v.finder.Find(ctx, task)
	v.end = end
	if err != nil || len(found) == 0 {
		return err
	}
	v.end = found[0].Puzzle
	return v.judge.failure(found[0])
}

// explain returns the failure behind a run on a prefix that went wrong.
func (v *verifier) explain(ctx context.Context, r runner, prefix int, failed faults.Outcome) error {
	found, err := v.finder.Narrow(ctx, v.task(r, 0, prefix), failed)
	if err != nil {
		return err
	}
	v.end = min(v.end, found[0].Puzzle)
	return v.judge.failure(found[0])
}

// verified returns how many of the solver's answers are known to be right.
func (v *verifier) verified() (n int) {
	for i := range v.end {
		if !v.gaveUp[i] && v.judge.known[i].Result.Status != solver.Undecided {
			n++
		}
	}
	return n
}
