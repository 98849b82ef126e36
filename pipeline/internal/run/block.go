package run

import (
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/solver"
)

// A Block is some records of one file. A job embeds it in a type of its own, with
// what its Work leaves for its Write. Blocks are reused, as their last use left them.
type Block struct {
	input.Block
	// Batch holds the puzzles' results, if the job needs those.
	Batch solver.Batch
	// First is the number of the first record among all that the run reads, from 0,
	// if the job is Numbered.
	First uint64
	// Step counts the earlier calls of Work for these records. It is -1 until they are solved.
	Step int
	// Err, if Work sets it, ends the job when the block's turn comes, so that the first
	// in the input counts.
	Err error

	stored solver.Board // room for a stored solution
	chunks []sink.Chunk // for each of the run's outputs
	rows   int64        // written from them

	// The blocks form two chains, from the one read before to this. On the first comes
	// the count of records, and the second is closed once that block is written.
	countBefore, countAfter chan uint64
	writtenBefore, written  chan struct{}
}

func (b *Block) base() *Block { return b }

// FillWithAll is [Fill] with all the block's puzzles, in the order of their indexes.
func (b *Block) FillWithAll(batch *solver.Batch, seconds bool) *solver.Batch {
	batch.Boards = batch.Boards[:0]
	for i := range b.Boards {
		batch.AddBoard(b.Boards[i].Board)
	}
	return Fill(batch, b.Puzzles, seconds)
}

// Fill makes batch hold puzzles, with room for their results and, if asked for,
// their second solutions. It reuses the batch's memory.
func Fill(batch *solver.Batch, puzzles []solver.Grid, seconds bool) *solver.Batch {
	batch.Puzzles, batch.Results = puzzles, Resize(batch.Results, len(puzzles))
	if seconds {
		batch.Seconds = Resize(batch.Seconds, len(puzzles))
	}
	return batch
}

// Resize returns s with n elements, which may be stale.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
