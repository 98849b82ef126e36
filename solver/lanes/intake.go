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
	clock         *clock
	current       *held   // the latest batch
	size, started int     // puzzles of current
	slots         []*held // all that were ever needed; a free one has no batch
}

// A held is a batch that the solver holds.
type held struct {
	*solver.Batch
	unfinished int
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
	for in.ctx.Err() == nil {
		in.clock.pause()
		batch := in.feed.Next()
		in.clock.resume()
		switch {
		case batch == nil:
			return false
		case len(batch.Puzzles) == 0:
			in.done(batch)
		default:
			clear(batch.Results) // the zero Result is Pending
			in.current, in.size, in.started = in.freeSlot(), len(batch.Puzzles), 0
			*in.current = held{batch, len(batch.Puzzles)}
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
func (in *intake) finished(h *held) {
	if h.unfinished--; h.unfinished == 0 {
		in.done(h.Batch)
		h.Batch = nil
	}
}

func (in *intake) done(batch *solver.Batch) {
	in.clock.pause()
	in.feed.Done(batch)
	in.clock.resume()
}

func (in *intake) reset() {
	in.ctx, in.feed, in.started = nil, nil, in.size
	for _, slot := range in.slots {
		slot.Batch = nil
	}
}
