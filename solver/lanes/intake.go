package lanes

import (
	"context"

	"github.com/gridmill/gridmill/solver"
)

// An intake turns a feed's batches into one stream of puzzles, and hands each
// batch back as soon as its last puzzle is finished.
type intake struct {
	ctx           context.Context
	feed          solver.Feed
	ledger        *ledger
	err           error   // of a batch that was refused
	current       *held   // the latest batch
	size, started int     // puzzles of current
	slots         []*held // all that were ever needed; a free one has no batch
}

// A held is a batch that the solver holds.
type held struct {
	*solver.Batch
	unfinished int
	work       int64 // of the finished puzzles that have no time yet
}

// next returns the next puzzle's batch and index, or nil if none is ready.
func (in *intake) next() (*held, int) {
	if in.started == in.size && !in.take() {
		return nil, 0
	}
	in.started++
	return in.current, in.started - 1
}

// take makes the feed's next batch with any puzzles the current one.
func (in *intake) take() bool {
	for in.err == nil && in.ctx.Err() == nil {
		in.ledger.pause()
		batch := in.feed.Next()
		in.ledger.resume()
		if batch == nil {
			return false
		}
		clear(batch.Results) // the zero Result is Pending
		switch in.err = batch.Validate(); {
		case in.err != nil:
		case len(batch.Puzzles) == 0:
			in.done(&held{Batch: batch})
		default:
			in.current, in.size, in.started = in.freeSlot(), len(batch.Puzzles), 0
			*in.current = held{Batch: batch, unfinished: len(batch.Puzzles)}
			return true
		}
	}
	return false
}

func (in *intake) freeSlot() *held {
	for _, slot := range in.slots {
		if slot.Batch == nil {
			return slot
		}
	}
	in.slots = append(in.slots, new(held))
	return in.slots[len(in.slots)-1]
}

// finished notes that one more puzzle of a batch has its result.
func (in *intake) finished(h *held, work int64) {
	h.work += work
	if h.unfinished--; h.unfinished == 0 {
		in.done(h)
	}
}

func (in *intake) done(h *held) {
	in.ledger.pause()
	in.ledger.charge(h.Results, h.work)
	in.feed.Done(h.Batch)
	h.Batch = nil
	in.ledger.resume()
}

func (in *intake) reset() {
	in.ctx, in.feed, in.err, in.started = nil, nil, nil, in.size
	for _, slot := range in.slots {
		if slot.Batch != nil {
			in.ledger.charge(slot.Results, slot.work)
			slot.Batch = nil
		}
	}
}
