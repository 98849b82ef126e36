package lanes

import (
	"context"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

// patience is the number of guesses with no new solution after which a puzzle
// is handed over. The hardest proper puzzles take a few hundred. Beyond that,
// the cause is most likely a pigeonhole conflict that the circuit cannot see,
// and that matching sees at once.
const patience = 1000

// A fallback gives one puzzle at a time to the matching solver. It is that
// solver's feed, so that a hand-over allocates nothing.
type fallback struct {
	solver solver.Solver // made on first use
	batch  solver.Batch
	ready  bool
}

// giveUp ends a job that is over its budget in the lanes: by handing it over,
// if the options leave any guesses for that.
func (e *engine) giveUp(j *job) {
	if e.opts.MaxGuesses == e.budget {
		j.result.Solution = solver.Grid{}
		e.finish(j, solver.Undecided)
		return
	}
	f, result := &e.fallback, j.result
	if f.solver == nil {
		f.solver = matching.New(solver.Options{Limit: e.opts.Limit, MaxGuesses: e.opts.MaxGuesses - e.budget})
	}
	inLanes := *result
	e.clock.pause()
	err := f.solve(e.intake.ctx, j.from.Batch, j.index)
	e.clock.resume()
	if err != nil && result.Status == solver.Pending {
		e.drop(j)
		return
	}
	// Matching starts again, so it has counted the same solutions and more,
	// unless it ran out of guesses first.
	result.Solutions = max(result.Solutions, inLanes.Solutions)
	result.Guesses += inLanes.Guesses
	e.finish(j, result.Status)
}

// solve overwrites the result of one puzzle of a batch.
func (f *fallback) solve(ctx context.Context, from *solver.Batch, i int) error {
	f.batch, f.ready = solver.Batch{Puzzles: from.Puzzles[i : i+1], Results: from.Results[i : i+1]}, true
	if from.Seconds != nil {
		f.batch.Seconds = from.Seconds[i : i+1]
	}
	err := f.solver.Solve(ctx, f)
	f.batch = solver.Batch{}
	return err
}

// Next implements [solver.Feed].
func (f *fallback) Next() *solver.Batch {
	if !f.ready {
		return nil
	}
	f.ready = false
	return &f.batch
}

// Done implements [solver.Feed].
func (*fallback) Done(*solver.Batch) {}
