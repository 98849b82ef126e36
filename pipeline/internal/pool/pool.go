// Package pool runs a job over blocks of records, on every core and in order:
//
//	Read ─► blocks ─► workers: Advance, solve, Advance, … ─► Write, in the order of Read
//
// A puzzle can cost under 200 ns, so the pool does nothing per record. Blocks
// are reused and bounded in number, which bounds memory even while one slow
// block holds up the writer.
package pool

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gridmill/gridmill/solver"
)

// blocksPerWorker bounds the blocks between Read and Write. A solver that holds
// hundreds of puzzles needs many behind its slowest one to stay full.
const blocksPerWorker = 8

// workersPerCore bounds the workers that really run. More gain nothing, and a signal
// would have to wait for each to have its turn on a core.
const workersPerCore = 16

// MaxWorkers is far above any machine's cores, and keeps a slip of the finger
// from using up its memory.
const MaxWorkers = 4096

// ErrStop ends the job early and well, if [Job.Write] returns it.
var ErrStop = errors.New("stop")

// A Job is the work to do on blocks of type B. A block starts as B's zero value
// and is then reused, as its last use left it.
type Job[B any] struct {
	// Workers is the number of goroutines that advance blocks; see [Workers].
	Workers int
	// Uneven says that one record may cost as much as thousands of others. More blocks
	// may then wait behind it, so that the other workers go on.
	Uneven bool

	// Read refills a block with about that many records. It returns io.EOF at
	// the end. Any other error ends the job once the earlier blocks are written.
	// It must return soon after ctx ends.
	Read func(ctx context.Context, block *B, records int) error

	// NewWorker is called once in each worker's goroutine, with a context that ends
	// when the job does, for whatever reason.
	NewWorker func(ctx context.Context) Worker[B]

	// Write takes the finished blocks in the order in which they were read. It
	// returns how many records the block held, which sizes the later ones.
	Write func(block *B) (records int, err error)

	// Salvage, if not nil, is called when the caller's context ends the job. It
	// gets the block after the last one written, if Advance has begun on it.
	Salvage func(block *B) error
}

// A Worker is the state of one goroutine.
type Worker[B any] struct {
	// Solver solves what Advance returns. It may be nil if that is always nil.
	Solver solver.Solver

	// Advance takes a block one step on, counting steps from 0. It returns a
	// batch to be solved before the next step, or nil once the block is ready
	// to be written. Steps of several blocks interleave, so what one step leaves
	// for the next belongs in the block.
	Advance func(block *B, step int) (*solver.Batch, error)
}

// Workers returns how many workers to run when asked for n: all cores for 0.
func Workers(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(n, MaxWorkers)
}

// A pool is one run of a job.
type pool[B any] struct {
	Job[B]
	spare   *spares[B]
	unread  chan *slot[B] // blocks that no worker has taken yet
	inOrder chan *slot[B] // every block between Read and Write
	head    *slot[B]      // the block that the writer is waiting for
	idle    atomic.Int32  // workers that have nothing to do
	pace    pace
	readErr error
	spoiled bool // a Write failed, so no later block may follow
}

// Run runs job to its end, its first error, or the end of ctx. In the last case
// it still writes the blocks that are finished and next in order.
func Run[B any](ctx context.Context, job Job[B]) error {
	job.Workers = min(Workers(job.Workers), workersPerCore*runtime.GOMAXPROCS(0))
	blocks := job.Workers * blocksPerWorker
	if job.Uneven {
		blocks *= 8
	}
	p := &pool[B]{
		Job:     job,
		spare:   newSpares[B](blocks),
		unread:  make(chan *slot[B], job.Workers),
		inOrder: make(chan *slot[B], blocks),
	}
	p.pace.uneven = job.Uneven
	p.idle.Store(int32(job.Workers))

	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return p.read(groupCtx) })
	for range job.Workers {
		group.Go(func() error { return p.work(groupCtx) })
	}
	group.Go(func() error { return p.write(groupCtx) })

	err := group.Wait()
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		if salvageErr := p.salvage(); salvageErr != nil {
			err = salvageErr
		}
	}
	if errors.Is(err, ErrStop) {
		return nil
	}
	return err
}

func (p *pool[B]) read(ctx context.Context) error {
	defer close(p.unread)
	defer close(p.inOrder)
	for {
		s, err := p.spare.take(ctx)
		if err == nil {
			err = p.Read(ctx, &s.block, p.pace.blockSize(p.Workers))
		}
		if err != nil {
			if !errors.Is(err, io.EOF) {
				p.readErr = err // for the writer to return, once it has caught up
			}
			return nil
		}
		p.inOrder <- s
		select {
		case p.unread <- s:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (p *pool[B]) write(ctx context.Context) error {
	for p.head = range p.inOrder {
		select {
		case <-p.head.done:
		case <-ctx.Done():
			return ctx.Err()
		}
		s := p.head
		p.head = nil
		records, err := p.Write(&s.block)
		if err != nil {
			p.spoiled = true
			return err
		}
		p.pace.written.Add(int64(records))
		p.spare.give(s)
	}
	return p.readErr
}

// salvage writes what an interrupted job has finished, up to the first gap.
func (p *pool[B]) salvage() error {
	s := p.head
	if s == nil {
		s = <-p.inOrder
	}
	for ; s != nil && !p.spoiled; s = <-p.inOrder {
		if len(s.done) == 0 {
			if s.step == 0 || p.Salvage == nil {
				return nil
			}
			return p.Salvage(&s.block)
		}
		if _, err := p.Write(&s.block); err != nil {
			return err
		}
	}
	return nil
}
