package pool

import (
	"cmp"
	"context"
	"runtime"

	"github.com/gridmill/gridmill/solver"
)

// A feed joins one worker's solver to the pool's blocks.
type feed[B any] struct {
	Worker[B]
	pool    *pool[B]
	solving map[*solver.Batch]*slot[B] // every batch of the blocks that this worker holds
	ready   []*solver.Batch            // those of them that the solver has yet to take
	stop    context.CancelFunc
	err     error // why stop was called
}

// work waits for a block only when it holds none. To wait with one in hand
// would hold up the writer, and so the reader that it is waiting for.
func (p *pool[B]) work(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	f := &feed[B]{Worker: p.NewWorker(ctx), pool: p, solving: map[*solver.Batch]*slot[B]{}, stop: stop}
	for s := range p.unread {
		p.idle.Add(-1)
		f.advance(s)
		for len(f.ready) > 0 && ctx.Err() == nil {
			if err := f.Solver.Solve(ctx, f); err != nil {
				f.fail(err)
			}
		}
		if ctx.Err() != nil {
			return cmp.Or(f.err, ctx.Err())
		}
		p.idle.Add(1)
	}
	return nil
}

func (f *feed[B]) fail(err error) {
	f.err = cmp.Or(f.err, err)
	f.stop()
}

// advance takes a block one step on, towards the solver or to the writer.
func (f *feed[B]) advance(s *slot[B]) {
	batch, err := f.Advance(&s.block, s.step)
	s.step++
	switch {
	case err != nil:
		f.fail(err)
	case batch != nil:
		f.solving[batch] = s
		f.ready = append(f.ready, batch)
	default:
		s.done <- struct{}{}
		// With a worker on every core, the writer and the reader would otherwise
		// wait for the scheduler, while the solver runs dry.
		runtime.Gosched()
	}
}

// Next implements [solver.Feed]. It leaves new blocks to idle workers.
func (f *feed[B]) Next() *solver.Batch {
	if len(f.ready) == 0 && f.pool.idle.Load() == 0 {
		select {
		case s, ok := <-f.pool.unread:
			if ok {
				f.advance(s)
			}
		default:
		}
	}
	if len(f.ready) == 0 {
		return nil
	}
	batch := f.ready[0]
	f.ready = f.ready[:copy(f.ready, f.ready[1:])]
	return batch
}

// Done implements [solver.Feed].
func (f *feed[B]) Done(batch *solver.Batch) {
	s := f.solving[batch]
	delete(f.solving, batch)
	f.advance(s)
}
