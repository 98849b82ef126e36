package generate

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A job hands out attempts until its writer has seen enough.
type job struct {
	Config
	maxFailures uint64
	rows        *run.Rows
	needs       column.Needs
	// collect, if not nil, takes each puzzle, and there are no rows.
	collect      func(*find)
	firstAttempt uint64

	usual, serial registry.Variant
	demand        *demand
	failingSince  uint64 // the attempt after that of the last puzzle written
	summary       Summary
}

// A block is a run of attempts on their way to rows.
type block struct {
	run.Block // only for its chunk
	first     uint64
	count     int
	running   int // of those
	attempts  attempts
	puzzles   []find
	record    run.Record
}

func (j *job) run(r *run.Run) (err error) {
	if j.collect == nil {
		if j.rows, err = r.CreateRows(j.Output, nil, nil); err != nil {
			return err
		}
		j.needs = j.rows.Encoder.Table.Needs()
	}
	if j.serial, err = registry.Lookup("bands"); err != nil {
		return err
	}
	j.usual, j.failingSince = r.Variant, j.firstAttempt
	writer := r.NewWorker(r.Context)
	j.demand, j.Workers = newDemand(j.Count), r.Workers
	return run.Pool(r, pool.Job[block]{
		Uneven: j.Request.takesRounds(),
		Read:   j.read,
		Write:  func(b *block) (int, error) { return j.write(writer, b) },
	}, j.advance)
}

// read gives a block the next attempts.
func (j *job) read(ctx context.Context, b *block, attempts int) error {
	wanted, err := j.demand.await(ctx)
	if err != nil {
		return err
	}
	if j.Request.takesRounds() {
		// A block lasts as long as its longest attempt. Many small ones keep the solver full.
		attempts = int(min(1+wanted/uint64(4*j.Workers), 16))
	}
	b.first = j.firstAttempt + j.demand.handedOut
	b.count = int(min(uint64(attempts), wanted))
	j.demand.handedOut += uint64(b.count)
	return nil
}

// fewAttempts is the number for each worker below which the default solver, with most
// of its lanes idle, is slower than one that takes a puzzle at a time.
const fewAttempts = 64

func (j *job) advance(w *run.Worker, b *block, step int) (*solver.Batch, error) {
	if step == 0 {
		b.attempts.start(j.Request, w.Rate, b.first, b.count)
		b.running = b.count
	}
	batch, err := j.next(b)
	// A request for guesses is steered by the default solver's.
	few := j.demand.unfinished() < int64(fewAttempts*j.Workers) && j.Request.Guesses == nil
	serially := batch != nil && few && j.Request.takesRounds()
	for serially && batch != nil {
		if err := w.SolveNow(j.serial, solver.DefaultLimit, batch); err != nil {
			return nil, err
		}
		batch, err = j.next(b)
	}
	if batch != nil || err != nil {
		return batch, err
	}
	b.puzzles = slices.AppendSeq(b.puzzles[:0], b.attempts.finds())
	if j.collect != nil {
		return nil, nil
	}
	if serially {
		if err := j.solveAgain(w, b.puzzles); err != nil {
			return nil, err
		}
	}
	return nil, j.encode(w, b)
}

// next returns the block's next questions, and counts off the attempts that have ended.
func (j *job) next(b *block) (*solver.Batch, error) {
	batch, err := b.attempts.Next()
	running := 0
	if batch != nil {
		running = len(batch.Puzzles) + len(batch.Boards)
	}
	if running != b.running {
		j.demand.ended.Add(int64(b.running - running))
		b.running = running
	}
	return batch, err
}

// solveAgain gives puzzles the default solver's results, whose guesses the rows show.
func (j *job) solveAgain(w *run.Worker, puzzles []find) error {
	var batch solver.Batch
	for i := range puzzles {
		batch.Puzzles = append(batch.Puzzles, *puzzles[i].Givens.Grid())
	}
	err := w.SolveNow(j.usual, solver.DefaultLimit, run.Fill(&batch, batch.Puzzles, false))
	for i := range puzzles {
		*puzzles[i].result = batch.Results[i]
	}
	return err
}

func (j *job) encode(w *run.Worker, b *block) error {
	chunk := j.rows.Chunk(&b.Block)
	chunk.Reset()
	for i := range b.puzzles {
		p := &b.puzzles[i]
		b.record.Block = &b.Block
		b.record.Row = results.Row{Puzzle: &p.Givens, BoardSolution: &p.Solution, Result: p.result}
		if err := w.Compute(&b.record, j.needs); err != nil {
			return err
		}
		if err := j.rows.Add(&b.record); err != nil {
			return err
		}
	}
	return j.rows.Pack(chunk)
}

func (j *job) write(w *run.Worker, b *block) (_ int, err error) {
	taken := j.take(b.puzzles)
	if j.collect == nil {
		err = j.writeRows(w, b, taken)
	}
	if j.Progress != nil {
		j.Progress(j.summary.Puzzles, float64(j.summary.Puzzles)/float64(j.Count))
	}
	switch {
	case err != nil:
	case j.summary.Puzzles == j.Count:
		err = pool.ErrStop
	case b.first+uint64(b.count)-j.failingSince >= j.maxFailures:
		err = j.giveUp()
	default:
		attempts := b.first + uint64(b.count) - j.firstAttempt
		j.demand.update(attempts, j.summary.Puzzles, j.Count-j.summary.Puzzles)
	}
	return b.count, err
}

// writeRows writes the first n of the block's puzzles.
func (j *job) writeRows(w *run.Worker, b *block, n int) error {
	if n < len(b.puzzles) {
		b.puzzles = b.puzzles[:n]
		if err := j.encode(w, b); err != nil {
			return err
		}
	}
	return j.rows.Write(j.rows.Chunk(&b.Block))
}

// giveUp ends the job. Rare puzzles take long to find, so those that were are kept.
func (j *job) giveUp() error {
	err := fmt.Errorf("%w after %s of %s: none found in %s attempts in a row; "+
		"ask for a wider range, or a commoner technique",
		ErrGaveUp, human.Count(j.summary.Puzzles), human.Plural(j.Count, "puzzle"),
		human.Count(int64(j.maxFailures)))
	if j.summary.Puzzles == 0 {
		return err
	}
	return sink.Unfinished{Err: err}
}

// take counts puzzles into the summary until there are enough, or one came too
// late, and returns how many it took.
func (j *job) take(puzzles []find) int {
	for i := range puzzles {
		p := &puzzles[i]
		if j.summary.Puzzles == j.Count || p.attempt-j.failingSince >= j.maxFailures {
			return i
		}
		if j.collect != nil {
			j.collect(p)
		}
		j.failingSince = p.attempt + 1
		j.summary.Puzzles++
		j.summary.Clues += int64(p.Givens.Clues())
		j.summary.Guesses += p.result.Guesses
	}
	return len(puzzles)
}
