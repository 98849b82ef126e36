package run

import (
	"context"
	"slices"
	"sync"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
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

	turn uint64 // its place among the blocks
}

func (b *Block) base() *Block { return b }

// A Job is what to do with blocks of type B, which embeds [Block].
type Job[B any] struct {
	// Needs are those of the columns that the job may ask for.
	Needs column.Needs
	// Seconds asks the solver for second solutions, and Numbered for [Block.First].
	Seconds, Numbered bool
	// Rows, if above 1, is about how many rows a record makes, and so shrinks the blocks.
	Rows int64
	// Uneven says that Work may take far longer than solving, as it does if it rates.
	Uneven bool
	// ReportsMalformed turns off the warnings about malformed records.
	ReportsMalformed bool

	// BlockSize, if not nil, is called in the reader before each read, and returns
	// how many records to ask for in place of the pool's choice. It may wait.
	BlockSize func(ctx context.Context) int
	// Follow, if not nil, is called in the reader after each read, with that read's
	// error, and returns the one that counts.
	Follow func(ctx context.Context, b *B, err error) error
	// Work is called in a worker once the block is parsed and solved. It returns nil
	// when the block is ready to be written, or a batch to be solved before it is
	// called again.
	Work func(w *Worker, b *B) (*solver.Batch, error)
	// Write takes the blocks in order, in the writer, which has a Worker of its own.
	Write func(w *Worker, b *B) error
	// Salvage, if not nil, gets the block at which an interrupted job stopped, with
	// whatever Work had done.
	Salvage func(w *Worker, b *B) error
}

// Each takes every block of the run's inputs through a job.
func Each[B any, P interface {
	*B
	base() *Block
}](r *Run, job Job[B]) error {
	if job.Needs&column.Rating != 0 && r.Search.Limit == 1 {
		return advice.Errorf("only unique puzzles are rated, and %s 1 proves none unique", advice.Option("Limit"))
	}
	var (
		turns   uint64
		counter counter
		writer  = r.NewWorker(r.Context)
	)
	job.Uneven = job.Uneven || job.Needs&column.Rating != 0
	counter.next.L = new(sync.Mutex)
	advance := func(w *Worker, own *B, step int) (*solver.Batch, error) {
		b := P(own).base()
		if step > 0 {
			b.Step++
			return job.Work(w, own)
		}
		if b.Parse(); job.Numbered {
			b.First = counter.count(b.turn, len(b.Records))
		}
		switch b.Step, b.Batch.Results = -1, b.Batch.Results[:0]; {
		case job.Needs&column.Result == 0:
		case !job.Uneven:
			return Fill(&b.Batch, b.Puzzles, job.Seconds), nil
		default:
			// The pool's solver would take in many blocks, and keep their work from other cores.
			if err := w.SolveNow(r.Variant, r.Search.Limit, Fill(&b.Batch, b.Puzzles, job.Seconds)); err != nil {
				return nil, err
			}
		}
		b.Step = 0
		return job.Work(w, own)
	}
	blocks := pool.Job[B]{
		Workers: r.Workers,
		Uneven:  job.Uneven,
		Read: func(ctx context.Context, own *B, records int) error {
			b := P(own).base()
			b.turn, turns = turns, turns+1
			if job.BlockSize != nil {
				records = job.BlockSize(ctx)
			}
			err := r.Stream.Read(ctx, &b.Block, int(max(int64(records)/max(job.Rows, 1), 1)))
			if job.Follow != nil {
				return job.Follow(ctx, own, err)
			}
			return err
		},
		NewWorker: func(ctx context.Context) pool.Worker[B] {
			w := r.NewWorker(ctx)
			return pool.Worker[B]{Solver: w, Advance: func(b *B, step int) (*solver.Batch, error) { return advance(w, b, step) }}
		},
		Write: func(own *B) (int, error) {
			b := P(own).base()
			if err := job.Write(writer, own); err != nil {
				return 0, err
			}
			if !job.ReportsMalformed {
				r.Stream.WarnMalformed(&b.Block)
			}
			r.Stream.Done(&b.Block)
			return len(b.Records) * int(min(max(job.Rows, 1), 1<<16)), r.journal.Settle()
		},
	}
	if job.Salvage != nil {
		blocks.Salvage = func(b *B) error { return job.Salvage(writer, b) }
	}
	if err := pool.Run(r.Context, blocks); err != nil {
		return err
	}
	r.Inputs = r.Stream.Finish()
	return nil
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

// A counter numbers records. Only parsing tells how many a block holds, so a worker
// waits for the blocks before its own. Those are being parsed at the same time,
// since workers take blocks in order and parse them at once.
type counter struct {
	next          sync.Cond
	turn, records uint64
}

// count adds the records of the block whose turn that is, and returns the number of its first.
func (c *counter) count(turn uint64, records int) (first uint64) {
	c.next.L.Lock()
	defer c.next.L.Unlock()
	for c.turn != turn {
		c.next.Wait()
	}
	first, c.records, c.turn = c.records, c.records+uint64(records), turn+1
	c.next.Broadcast()
	return first
}
