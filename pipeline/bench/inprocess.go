package bench

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gridmill/gridmill/internal/ctxio"
	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/solver"
)

// A round is cut into laps so that all the answers of a lap can wait in memory
// until the clock has stopped. A lap is long enough that filling and draining
// a solver that holds hundreds of puzzles at once is a small part of it.
const (
	lapPuzzlesPerWorker = 1 << 17
	maxLapPuzzles       = 1 << 21
)

// Batches are small enough that the workers finish a lap together.
const (
	batchesPerWorker = 64
	maxBatchPuzzles  = 1024
)

// A lapMemory holds one lap. All solvers take turns to use it.
type lapMemory struct {
	puzzles []solver.Grid
	results []solver.Result
	batches []solver.Batch
}

// fill lays out some passes over puzzles, with their results pending.
func (m *lapMemory) fill(puzzles []solver.Grid, passes, workers int) *feed {
	n := passes * len(puzzles)
	m.puzzles = slices.Grow(m.puzzles[:0], n)
	for range passes {
		m.puzzles = append(m.puzzles, puzzles...)
	}
	m.results = slices.Grow(m.results[:0], n)[:n]
	clear(m.results)

	size := maxBatchPuzzles
	if workers > 1 {
		size = min(max(n/(workers*batchesPerWorker), 1), size)
	}
	m.batches = m.batches[:0]
	for start := 0; start < n; start += size {
		end := min(start+size, n)
		m.batches = append(m.batches, solver.Batch{Puzzles: m.puzzles[start:end], Results: m.results[start:end]})
	}
	return &feed{batches: m.batches}
}

// A feed hands out the batches of a lap, to all the workers at once.
type feed struct {
	batches []solver.Batch
	taken   atomic.Int64
}

// Next implements [solver.Feed].
func (f *feed) Next() *solver.Batch {
	if i := f.taken.Add(1) - 1; i < int64(len(f.batches)) {
		return &f.batches[i]
	}
	return nil
}

// Done implements [solver.Feed].
func (*feed) Done(*solver.Batch) {}

// An inProcess runner runs a solver of the registry.
type inProcess struct {
	newWorkers func() []solver.Solver
	workers    []solver.Solver // or nil, if they have yet to be made
	memory     *lapMemory
	judge      *judge
	now        func() time.Duration
}

func (p *inProcess) run(ctx context.Context, from, to, passes int, limit time.Duration) (outcome faults.Outcome, _ []solver.Result, _ error) {
	if p.workers == nil {
		p.workers = p.newWorkers()
	}
	n := to - from
	perLap := max(min(lapPuzzlesPerWorker*len(p.workers), maxLapPuzzles)/n, 1)
	for laps := (passes + perLap - 1) / perLap; laps > 0; laps-- {
		share := passes / laps
		passes -= share
		elapsed, fault := p.lap(ctx, p.memory.fill(p.judge.puzzles[from:to], share, len(p.workers)), limit)
		outcome.Time += elapsed
		if outcome.Unsure = fault != nil; outcome.Unsure {
			fault.Puzzle = max(slices.IndexFunc(p.memory.results, func(r solver.Result) bool { return r.Status == solver.Pending }), 0) % n
		} else {
			fault = p.verify(ctx, from, n)
		}
		if err := ctx.Err(); err != nil {
			return outcome, nil, err
		}
		if fault != nil {
			outcome.Faults = []faults.Fault{*fault}
			return outcome, nil, nil
		}
	}
	return outcome, p.memory.results[:n], nil
}

// lap holds the timed region. A solver that does not heed its context cannot be
// stopped, so it is left running, with its memory.
func (p *inProcess) lap(ctx context.Context, feed *feed, limit time.Duration) (time.Duration, *faults.Fault) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var returned atomic.Bool
	workers := p.workers
	elapsed, err := ctxio.Do(ctx, func() (time.Duration, error) {
		defer returned.Store(true)
		group, ctx := errgroup.WithContext(ctx)
		start := p.now()
		for _, worker := range workers {
			group.Go(func() error { return solve(ctx, worker, feed) })
		}
		err := group.Wait()
		return p.now() - start, err
	})
	switch {
	case err == nil:
		return elapsed, nil
	case !returned.Load():
		p.workers, *p.memory = nil, lapMemory{}
		fault := faults.TimedOut(0, limit)
		fault.Detail += ", and is still running, which may slow the other solvers"
		return limit, &fault
	case ctx.Err() != nil:
		return elapsed, new(faults.TimedOut(0, limit))
	}
	p.workers = nil // they may be in any state
	return elapsed, &faults.Fault{Kind: faults.Crash, Detail: "crashed: " + err.Error()}
}

// solve turns a panic into an error.
func solve(ctx context.Context, s solver.Solver, feed *feed) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return s.Solve(ctx, feed)
}

// verify returns the first fault in a lap over n puzzles, counted from the first of them.
func (p *inProcess) verify(ctx context.Context, from, n int) *faults.Fault {
	for i := range p.memory.results {
		if i%maxBatchPuzzles == 0 && ctx.Err() != nil {
			break
		}
		if fault := p.judge.verify(from+i%n, &p.memory.results[i]); fault != nil {
			fault.Puzzle -= from
			return fault
		}
	}
	return nil
}
