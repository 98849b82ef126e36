package run

import (
	"cmp"
	"context"
	"errors"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// A Job is what to do with blocks of type B, which embeds [Block]. Its functions add
// rows to the run's outputs, and the run packs and writes them.
type Job[B any] struct {
	// Name is the command's, for the refusal of a puzzle that the job does not take.
	Name string
	// AnySize says that it takes every size, and Pencilmarks those too. Without
	// either, its blocks have no Boards.
	AnySize, Pencilmarks bool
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
	// Salvages keeps the rows of the block at which an interrupted job stopped. Work
	// must then take one that is only partly solved.
	Salvages bool

	// Read, if not nil, stands in the reader around the call of [input.Stream.Read].
	Read func(ctx context.Context, b *B, records int) error
	// Work is called in a worker once the block is parsed and solved. It returns nil
	// when the block is ready to be written, or a batch to be solved before it is
	// called again.
	Work func(w *Worker, b *B) (*solver.Batch, error)
	// Write takes the blocks in order, in the writer, which has a Worker of its own.
	Write func(w *Worker, b *B) error
}

// ErrStop from a job's Write ends [Each] after that block, and is then its error.
var ErrStop = errors.New("stopped early")

// Each takes every block of the run's inputs through a job.
func Each[B any, P interface {
	*B
	base() *Block
}](r *Run, job Job[B]) error {
	if err := r.CanCompute(job.Needs); err != nil {
		return err
	}
	derives := job.Needs&column.Derived != 0
	job.Uneven, job.Rows = job.Uneven || derives, max(job.Rows, 1)
	if job.Read == nil {
		job.Read = func(ctx context.Context, b *B, records int) error {
			return r.Stream.Read(ctx, &P(b).base().Block, records)
		}
	}
	writer := r.NewWorker(r.Context)
	count := make(chan uint64, 1)
	written := make(chan struct{})
	count <- 0
	close(written)
	blocks := pool.Job[B]{
		Uneven: job.Uneven,
		Read: func(ctx context.Context, own *B, records int) error {
			b := P(own).base()
			b.Err, b.rows = nil, 0
			b.countBefore, b.countAfter = count, make(chan uint64, 1)
			b.writtenBefore, b.written = written, make(chan struct{})
			count, written = b.countAfter, b.written
			return job.Read(ctx, own, int(max(int64(records)/job.Rows, 1)))
		},
		Write: func(own *B) (int, error) {
			b := P(own).base()
			rows := len(b.Records) * int(min(job.Rows, 1<<16))
			write := func() error { return job.Write(writer, own) }
			return rows, r.finishBlock(b, write, !job.ReportsMalformed)
		},
	}
	if job.Salvages {
		blocks.Salvage = func(own *B) error {
			if P(own).base().Step < 0 {
				if _, err := job.Work(writer, own); err != nil && !sink.IsInterruption(err) {
					return err
				}
			}
			return r.eachChunk(P(own).base(), (*sink.Sink).Write)
		}
	}
	err := Pool(r, blocks, func(w *Worker, own *B, step int) (batch *solver.Batch, err error) {
		b := P(own).base()
		if step == 0 {
			batch, err = job.begin(w, b)
			if batch != nil || err != nil || b.Err != nil {
				return batch, err
			}
		}
		b.Step++
		batch, err = job.Work(w, own)
		if batch != nil || err != nil {
			return batch, err
		}
		return nil, r.eachChunk(b, (*sink.Sink).Pack)
	})
	if err == nil {
		r.Stream.Finish()
	}
	return err
}

// CanCompute returns why no record could have columns with those needs, or nil.
func (c *Config) CanCompute(needs column.Needs) error {
	if needs&column.Derived != 0 && c.Search.Limit == 1 {
		const message = "only a unique puzzle has a rating or is minimal, and %s 1 proves none unique"
		return advice.Errorf(message, advice.Option("Limit"))
	}
	return nil
}

// begin parses a block, and returns its puzzles if the pool is to solve them.
func (job *Job[B]) begin(w *Worker, b *Block) (*solver.Batch, error) {
	b.ParseAny()
	if job.Numbered {
		// Only parsing tells how many records a block holds. The wait is short, since
		// workers take blocks in order and parse them at once.
		b.First = <-b.countBefore
		b.countAfter <- b.First + uint64(len(b.Records))
	}
	b.Step = -1
	b.Batch.Results = b.Batch.Results[:0]
	b.Batch.Boards = b.Batch.Boards[:0]
	takesAll := job.AnySize && job.Pencilmarks && w.run.Variant.AnySize
	if !takesAll {
		b.Err = b.CheckBoards(func(puzzle solver.Board) error { return job.check(w.run, puzzle) })
	}
	if b.Err == nil && w.run.copies {
		b.Err = b.checkBoxes()
	}
	switch {
	case b.Err != nil, job.Needs&column.Result == 0:
		return nil, nil
	case job.Uneven:
		// The pool's solver would take in many blocks, and keep their work from other cores.
		return nil, w.SolveNow(w.run.Variant, w.run.Search.Limit, b.FillWithAll(&b.Batch, job.Seconds))
	}
	return b.FillWithAll(&b.Batch, job.Seconds), nil
}

// check returns an error unless the job and its solver take a board.
func (job *Job[B]) check(r *Run, puzzle solver.Board) error {
	if !job.AnySize || puzzle.Marks != nil && !job.Pencilmarks {
		return input.Refusal(cmp.Or(job.Name, "this command"), puzzle)
	}
	if job.Needs&column.Result == 0 {
		return nil
	}
	return r.Variant.Check(puzzle)
}

// finishBlock writes and counts a block. The workers' rows go first, or a checkpoint
// could hold the totals of rows that failed to be written.
func (r *Run) finishBlock(b *Block, write func() error, warn bool) error {
	if b.Err != nil {
		return b.Err
	}
	if err := b.UnpairedSolution(); err != nil && r.copies {
		return err
	}
	err := r.eachChunk(b, b.write)
	if err == nil {
		err = write()
	}
	if err != nil && !errors.Is(err, ErrStop) {
		return err
	}
	if err := r.eachChunk(b, b.write); err != nil {
		return err
	}
	b.File.Rows += b.rows
	if warn {
		r.Stream.WarnMalformed(&b.Block)
	}
	r.Stream.Done(&b.Block)
	if err = cmp.Or(err, r.journal.Settle()); err == nil {
		close(b.written)
	}
	return err
}

func (r *Run) eachChunk(b *Block, do func(*sink.Sink, *sink.Chunk) error) (err error) {
	for i := 0; i < len(b.chunks) && err == nil; i++ {
		err = do(r.outputs[i], &b.chunks[i])
	}
	return err
}

func (b *Block) write(out *sink.Sink, chunk *sink.Chunk) error {
	b.rows += int64(chunk.Rows)
	return out.Write(chunk)
}

// Spill keeps the memory flat where a record makes any number of rows. If those of
// the block have filled a chunk, it waits for the blocks before, and writes them.
// The worker must hold no other block, so the job must be Uneven or need no results.
func (w *Worker) Spill(b *Block) error {
	if len(b.chunks) == 0 || len(b.chunks[0].Text) < sink.ChunkSize {
		return nil
	}
	if err := w.run.eachChunk(b, (*sink.Sink).Pack); err != nil {
		return err
	}
	select {
	case <-b.writtenBefore:
	case <-w.Context.Done():
	}
	if err := w.Context.Err(); err != nil {
		return err
	}
	return w.run.eachChunk(b, b.write)
}

// Pool runs a job on the run's workers, for blocks that are not those of its inputs.
// Advance is as in [pool.Worker].
func Pool[B any](
	r *Run, job pool.Job[B], advance func(w *Worker, b *B, step int) (*solver.Batch, error),
) error {
	job.Workers = r.Workers
	job.NewWorker = func(ctx context.Context) pool.Worker[B] {
		w := r.NewWorker(ctx)
		return pool.Worker[B]{
			Solver:  w,
			Advance: func(b *B, step int) (*solver.Batch, error) { return advance(w, b, step) },
		}
	}
	return pool.Run(r.Context, job)
}
