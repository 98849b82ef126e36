package bench

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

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

// A track is the memory of one lap, which all solvers take turns to use.
type track struct {
	puzzles []solver.Grid
	results []solver.Result
	batches []solver.Batch
	taken   atomic.Int64
}

// lay sets out some passes over prefix, with their results pending.
func (t *track) lay(prefix []solver.Grid, passes, workers int) {
	n := passes * len(prefix)
	t.puzzles = slices.Grow(t.puzzles[:0], n)
	for range passes {
		t.puzzles = append(t.puzzles, prefix...)
	}
	t.results = slices.Grow(t.results[:0], n)[:n]
	clear(t.results)

	size := maxBatchPuzzles
	if workers > 1 {
		size = min(max(n/(workers*batchesPerWorker), 1), size)
	}
	t.batches = t.batches[:0]
	for start := 0; start < n; start += size {
		end := min(start+size, n)
		t.batches = append(t.batches, solver.Batch{Puzzles: t.puzzles[start:end], Results: t.results[start:end]})
	}
	t.taken.Store(0)
}

// Next implements [solver.Feed], for all the workers at once.
func (t *track) Next() *solver.Batch {
	if i := t.taken.Add(1) - 1; i < int64(len(t.batches)) {
		return &t.batches[i]
	}
	return nil
}

// Done implements [solver.Feed].
func (*track) Done(*solver.Batch) {}

// An inProcess runner times a solver of the registry.
type inProcess struct {
	workers []solver.Solver
	track   *track
	judge   *judge
	now     func() time.Time
}

func (p *inProcess) run(ctx context.Context, prefix, passes int) (time.Duration, []solver.Result, error) {
	perLap := max(min(lapPuzzlesPerWorker*len(p.workers), maxLapPuzzles)/prefix, 1)
	var total time.Duration
	for laps := (passes + perLap - 1) / perLap; laps > 0; laps-- {
		share := passes / laps
		passes -= share
		p.track.lay(p.judge.puzzles[:prefix], share, len(p.workers))
		elapsed, err := p.lap(ctx)
		if err == nil {
			err = p.verify(ctx, prefix)
		}
		if err != nil {
			return 0, nil, err
		}
		total += elapsed
	}
	return total, p.track.results[:prefix], nil
}

// lap is the timed region.
func (p *inProcess) lap(ctx context.Context) (time.Duration, error) {
	group, ctx := errgroup.WithContext(ctx)
	start := p.now()
	for _, worker := range p.workers {
		group.Go(func() error { return worker.Solve(ctx, p.track) })
	}
	err := group.Wait()
	return p.now().Sub(start), err
}

func (p *inProcess) verify(ctx context.Context, prefix int) error {
	for i := range p.track.results {
		if i%maxBatchPuzzles == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if err := p.judge.verify(i%prefix, &p.track.results[i]); err != nil {
			return err
		}
	}
	return nil
}
