package lanes

import (
	"context"

	"github.com/gridmill/gridmill/solver"
)

// An intake turns a feed's batches into one stream of puzzles, and hands each
// batch back as soon as its last puzzle is finished.
type intake struct {
	ctx     context.Context
	feed    solver.Feed
	ledger  *ledger
	others  otherBoards
	err     error   // of a batch that is refused or cut short
	current *held   // the latest batch, while it has puzzles that have not begun
	slots   []*held // all that were ever needed; a free one has no batch
}

// A held is a batch that the solver holds. A result is written only when its
// puzzle ends or becomes a job, so until then it may be rubbish.
type held struct {
	*solver.Batch
	begun, unfinished int
	atHome            laneSet // the lanes that have one of its puzzles in their home
}

// next begins up to n puzzles of one batch, and returns the index of the first.
// There are none if the feed has none ready.
func (in *intake) next(n int) (from *held, first int, puzzles []solver.Grid) {
	if in.current == nil && !in.take() {
		return nil, 0, nil
	}
	from, first = in.current, in.current.begun
	if from.begun += n; from.begun >= len(from.Puzzles) {
		from.begun, in.current = len(from.Puzzles), nil
	}
	return from, first, from.Puzzles[first:from.begun]
}

// take makes the feed's next batch with any puzzles the current one.
func (in *intake) take() bool {
	in.ledger.book()
	defer in.ledger.resume()
	for in.err == nil && in.ctx.Err() == nil {
		switch batch := in.feed.Next(); {
		case batch == nil:
			return false
		case len(batch.Boards) > 0 && !in.solveBoards(batch):
			return false
		case len(batch.Puzzles) == 0:
			in.feed.Done(batch)
		case len(batch.Results) < len(batch.Puzzles), batch.Seconds != nil && len(batch.Seconds) < len(batch.Puzzles):
			clear(batch.Results) // the zero Result is Pending
			in.refuse(batch)
		default:
			in.current = in.freeSlot()
			*in.current = held{Batch: batch, unfinished: len(batch.Puzzles)}
			return true
		}
	}
	return false
}

// solveBoards finishes a batch's boards, before any of its grids begins. It
// reports whether the stream goes on.
func (in *intake) solveBoards(batch *solver.Batch) bool {
	in.err = batch.Validate()
	if in.err != nil {
		batch.Reset()
		return false
	}
	in.err = in.others.solve(in.ctx, batch.Boards)
	if in.err != nil {
		clear(batch.Results)
	}
	return in.err == nil
}

// refuse ends the stream at a batch that is not valid. Only such a batch pays
// for Validate: the kernel sees a cell above 9 as it loads.
func (in *intake) refuse(batch *solver.Batch) { in.err = batch.Validate() }

func (in *intake) freeSlot() *held {
	for _, slot := range in.slots {
		if slot.Batch == nil {
			return slot
		}
	}
	in.slots = append(in.slots, new(held))
	return in.slots[len(in.slots)-1]
}

// handBack returns the finished batches to the feed.
func (in *intake) handBack() {
	for _, h := range in.slots {
		if h.unfinished == 0 && h.Batch != nil {
			in.ledger.book()
			in.feed.Done(h.Batch)
			in.ledger.resume()
			h.Batch = nil
		}
	}
}

// reset drops the batches, and leaves pending the puzzles that have not begun.
func (in *intake) reset() {
	if h := in.current; h != nil {
		clear(h.Results[h.begun:len(h.Puzzles)])
	}
	for _, slot := range in.slots {
		*slot = held{}
	}
	in.ctx, in.feed, in.err, in.current = nil, nil, nil, nil
}
