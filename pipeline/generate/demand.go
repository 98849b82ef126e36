package generate

import (
	"context"
	"sync/atomic"
)

// A demand keeps the reader from handing out many more attempts than the count needs.
// Attempts run side by side, so one too many costs as much as one that is needed.
type demand struct {
	handedOut uint64        // the reader's own
	allowed   atomic.Int64  // the writer's estimate of all that it will take
	ended     atomic.Int64  // the workers' count
	changed   chan struct{} // holds a token once allowed has changed
}

func newDemand(count int64) *demand {
	d := &demand{changed: make(chan struct{}, 1)}
	d.update(0, 0, count)
	return d
}

// update takes the number of attempts that are written, of the puzzles that they found,
// and of those that are still wanted.
func (d *demand) update(attempts uint64, found, wanted int64) {
	perPuzzle := float64(attempts+1) / float64(found+1)
	d.allowed.Store(int64(attempts) + int64(min(float64(wanted)*perPuzzle, 1<<62)))
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// await returns how many more attempts are called for, once there are any.
func (d *demand) await(ctx context.Context) (uint64, error) {
	for {
		if allowed := uint64(d.allowed.Load()); allowed > d.handedOut {
			return allowed - d.handedOut, nil
		}
		select {
		case <-d.changed:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

// unfinished returns how many of the attempts that are called for have not ended.
func (d *demand) unfinished() int64 { return d.allowed.Load() - d.ended.Load() }
