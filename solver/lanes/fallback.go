package lanes

import (
	"context"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

// The usual cost, in rounds of one lane, of the work that is not counted in them.
const (
	roundsPerGuess        = 3
	roundsPerMatchingStep = 100
)

// A fallback gives one batch at a time to another solver. It is that solver's
// feed, so that a hand-over allocates nothing.
type fallback struct {
	solver solver.Solver // made on first use
	batch  solver.Batch
	ready  bool
}

// giveUp ends a search that is over its budget in the lanes: by handing it over,
// if the options leave any guesses for that.
func (e *engine) giveUp(a *account) {
	// Lanes that worked ahead have blurred the round in which the budget ran
	// out, so the work of this last stretch is reckoned from its guesses.
	a.add(e.budget, roundsPerGuess*e.budget)
	e.ledger.addWork(roundsPerGuess * e.budget)
	*a.result() = solver.Result{}
	if a.solutions > 1 && a.from.Seconds != nil {
		a.from.Seconds[a.index] = solver.Grid{}
	}
	if e.opts.MaxGuesses == e.budget {
		e.finish(a, solver.Undecided)
		return
	}
	e.handOver(a)
}

// handOver ends a search with the answer of the matching solver.
func (e *engine) handOver(inLanes *account) {
	f, result := &e.fallback, inLanes.result()
	if f.solver == nil {
		f.solver = matching.New(solver.Options{Limit: e.opts.Limit, MaxGuesses: e.opts.MaxGuesses - e.budget})
	}
	e.ledger.book()
	err := f.solve(e.intake.ctx, inLanes.from.Batch, inLanes.index)
	e.ledger.resume()
	if err != nil && result.Status == solver.Pending {
		return
	}
	// Matching starts again, so it has counted the same solutions and more,
	// unless it ran out of guesses first.
	result.Solutions = max(result.Solutions, inLanes.solutions)
	result.Guesses += inLanes.guesses
	result.Work = inLanes.work + roundsPerMatchingStep*result.Work
	result.Time += e.ledger.charge(inLanes.work)
	inLanes.from.unfinished--
}

// solve overwrites the result of one puzzle of a batch.
func (f *fallback) solve(ctx context.Context, from *solver.Batch, i int) error {
	one := solver.Batch{Puzzles: from.Puzzles[i : i+1], Results: from.Results[i : i+1]}
	if from.Seconds != nil {
		one.Seconds = from.Seconds[i : i+1]
	}
	return f.solveBatch(ctx, one)
}

func (f *fallback) solveBatch(ctx context.Context, batch solver.Batch) error {
	f.batch, f.ready = batch, true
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
