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
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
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
	mixed.List
	batches []solver.Batch
	results []solver.Result // of its first pass
}

// fill lays out some passes over puzzles, with their results pending.
func (m *lapMemory) fill(puzzles []solver.Board, passes, workers int) *feed {
	n := passes * len(puzzles)
	m.Reset()
	for i := range n {
		m.Add(puzzles[i%len(puzzles)])
	}
	all := m.Batch(false)
	all.Reset()

	size := maxBatchPuzzles
	if workers > 1 {
		size = min(max(n/(workers*batchesPerWorker), 1), size)
	}
	m.batches = m.batches[:0]
	for start := 0; start < len(all.Puzzles); start += size {
		end := min(start+size, len(all.Puzzles))
		m.batches = append(m.batches, solver.Batch{
			Puzzles: all.Puzzles[start:end], Results: all.Results[start:end],
		})
	}
	for boards := range slices.Chunk(all.Boards, size) {
		m.batches = append(m.batches, solver.Batch{Boards: boards})
	}
	return &feed{batches: m.batches}
}

// firstPending returns the first puzzle of the lap that has no result, or else 0.
func (m *lapMemory) firstPending() int {
	for i := range m.Len() {
		if m.At(i).Result.Status == solver.Pending {
			return i
		}
	}
	return 0
}

// firstPass returns the results of the first n puzzles.
func (m *lapMemory) firstPass(n int) []solver.Result {
	m.results = m.results[:0]
	for i := range n {
		m.results = append(m.results, *m.At(i).Result)
	}
	return m.results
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

func (p *inProcess) run(
	ctx context.Context, from, to, passes int, limit time.Duration,
) (outcome faults.Outcome, _ []solver.Result, _ error) {
	if err := p.judge.learn(ctx, to); err != nil {
		return outcome, nil, err
	}
	if p.workers == nil {
		p.workers = p.newWorkers()
	}
	n := to - from
	perLap := max(min(lapPuzzlesPerWorker*len(p.workers), maxLapPuzzles)/n, 1)
	for laps := (passes + perLap - 1) / perLap; laps > 0; laps-- {
		share := passes / laps
		passes -= share
		feed := p.memory.fill(p.judge.puzzles[from:to], share, len(p.workers))
		elapsed, fault := p.lap(ctx, feed, limit)
		outcome.Time += elapsed
		if outcome.Unsure = fault != nil; outcome.Unsure {
			fault.Puzzle = p.memory.firstPending() % n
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
	return outcome, p.memory.firstPass(n), nil
}

// lap holds the timed region. A solver that does not heed its context cannot be
// stopped, so it is left running, with its memory.
func (p *inProcess) lap(
	ctx context.Context, feed *feed, limit time.Duration,
) (time.Duration, *faults.Fault) {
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
	for i := range p.memory.Len() {
		if i%maxBatchPuzzles == 0 && ctx.Err() != nil {
			break
		}
		if fault := p.judge.verify(from+i%n, p.memory.At(i)); fault != nil {
			fault.Puzzle -= from
			return fault
		}
	}
	return nil
}
