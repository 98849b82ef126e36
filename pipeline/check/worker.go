package check

import (
	"context"
	"math"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A block is some records on their way from text to findings.
type block struct {
	input.Block

	// These have an element for each puzzle, if the check needs them at all.
	first, second solver.Batch
	limits        []int64 // at which each result is wanted
	counts        []int64 // expected, or negative if unreadable
	earlier       []outcome
	clues         clueTrial

	predicted []prediction // for each record, if they come from a file
	picks     []*pick      // for the sample

	err error // for the writer to return, so that the first in the input counts

	record record // the one being judged
	run    results.Tally
	report
}

// A worker takes blocks through their steps.
type worker struct {
	*job
	ctx            context.Context
	counter, rival solvers
}

func (j *job) newWorker(ctx context.Context) pool.Worker[block] {
	w := &worker{job: j, ctx: ctx, counter: j.newSolvers(j.first), rival: j.newSolvers(j.second)}
	return pool.Worker[block]{Solver: j.first.New(solver.Options{MaxGuesses: j.MaxGuesses}), Advance: w.advance}
}

func (w *worker) advance(b *block, step int) (*solver.Batch, error) {
	switch step {
	case 0:
		b.Parse()
		b.err = b.findLateSolution()
		return fill(&b.first, b.Puzzles), nil
	case 1:
		if err := w.solveFurther(b); err != nil {
			return nil, err
		}
	}
	if w.Minimal {
		if batch := b.clues.next(); batch != nil {
			return batch, nil
		}
	}
	w.judge(b, 0)
	return nil, nil
}

// solveFurther counts on where more than two solutions are expected, and gives
// the puzzles to the second solver.
func (w *worker) solveFurther(b *block) error {
	b.limits = resize(b.limits, len(b.Puzzles))
	for k := range b.limits {
		b.limits[k] = solver.DefaultLimit
	}
	if w.countColumns != nil {
		b.readCounts(w.countColumns[b.File.Index])
	}
	if w.baseline != nil {
		w.baseline.lookUp(b)
	}
	if err := w.counter.solve(w.ctx, &b.first, b.limits, solver.DefaultLimit); err != nil {
		return err
	}
	if w.Minimal {
		b.clues.start(&b.first)
	}
	if w.sample != nil {
		w.sample.pick(b)
	} else if w.CrossCheck != "" {
		return w.rival.solve(w.ctx, fill(&b.second, b.Puzzles), b.limits, 0)
	}
	return nil
}

// resize returns s with n elements, which may be stale.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// fill makes batch hold puzzles, with room for their results and second solutions.
func fill(batch *solver.Batch, puzzles []solver.Grid) *solver.Batch {
	*batch = solver.Batch{Puzzles: puzzles, Results: resize(batch.Results, len(puzzles)), Seconds: resize(batch.Seconds, len(puzzles))}
	return batch
}

// solvers run one variant at whatever limits are asked for. A solver's limit is
// fixed, so there is one for each.
type solvers struct {
	variant    registry.Variant
	maxGuesses int64
	byLimit    map[int64]solver.Solver

	part solver.Batch // the puzzles of one limit
	from []int        // their places in the whole batch
}

func (j *job) newSolvers(variant registry.Variant) solvers {
	return solvers{variant: variant, maxGuesses: j.MaxGuesses, byLimit: map[int64]solver.Solver{}}
}

// solve solves each puzzle of batch at its limit, if that is above floor.
func (s *solvers) solve(ctx context.Context, batch *solver.Batch, limits []int64, floor int64) error {
	for {
		next := int64(math.MaxInt64)
		for _, limit := range limits {
			if limit > floor {
				next = min(next, limit)
			}
		}
		if next == math.MaxInt64 {
			return nil
		}
		if err := s.solveAt(ctx, batch, limits, next); err != nil {
			return err
		}
		floor = next
	}
}

func (s *solvers) solveAt(ctx context.Context, batch *solver.Batch, limits []int64, limit int64) error {
	puzzles := s.part.Puzzles[:0]
	s.from = s.from[:0]
	for k := range limits {
		if limits[k] == limit {
			puzzles, s.from = append(puzzles, batch.Puzzles[k]), append(s.from, k)
		}
	}
	if s.byLimit[limit] == nil {
		s.byLimit[limit] = s.variant.New(solver.Options{Limit: limit, MaxGuesses: s.maxGuesses})
	}
	if err := solver.SolveBatch(ctx, s.byLimit[limit], fill(&s.part, puzzles)); err != nil {
		return err
	}
	for i, k := range s.from {
		batch.Results[k], batch.Seconds[k] = s.part.Results[i], s.part.Seconds[i]
	}
	return nil
}
