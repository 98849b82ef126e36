package generate

import (
	"cmp"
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
)

// A job hands out attempts without end, until its writer has seen enough.
type job struct {
	Config
	maxFailures uint64
	rows        *run.Rows
	needs       column.Needs

	handedOut    uint64 // the reader's count of attempts
	failingSince uint64 // the attempt after that of the last puzzle written
	summary      Summary
}

// A block is a run of attempts on their way to rows.
type block struct {
	run.Block // only for its chunk
	first     uint64
	count     int
	attempts  attempts
	puzzles   []find
	record    run.Record
}

func (j *job) run(r *run.Run) (err error) {
	if j.rows, err = r.CreateRows(j.Output, nil, nil); err != nil {
		return err
	}
	j.needs = j.rows.Encoder.Table.Needs()
	writer := r.NewWorker(r.Context)
	return run.Pool(r, pool.Job[block]{
		Read: func(_ context.Context, b *block, attempts int) error {
			b.first, b.count = j.handedOut, attempts
			j.handedOut += uint64(attempts)
			return nil
		},
		Write: func(b *block) (int, error) { return j.write(writer, b) },
	}, j.advance)
}

func (j *job) advance(w *run.Worker, b *block, step int) (*solver.Batch, error) {
	if step == 0 {
		b.attempts.start(j.Request, w.Rate, b.first, b.count)
	}
	if batch, err := b.attempts.Next(); batch != nil || err != nil {
		return batch, err
	}
	b.puzzles = slices.AppendSeq(b.puzzles[:0], b.attempts.finds())
	return nil, j.encode(w, b)
}

func (j *job) encode(w *run.Worker, b *block) error {
	chunk := j.rows.Chunk(&b.Block)
	chunk.Reset()
	for i := range b.puzzles {
		b.record.Block, b.record.Row = &b.Block, results.Row{Puzzle: &b.puzzles[i].puzzle, Result: &b.puzzles[i].result}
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
	if taken := j.take(b.puzzles); taken < len(b.puzzles) {
		b.puzzles = b.puzzles[:taken]
		err = j.encode(w, b)
	}
	if err = cmp.Or(err, j.rows.Write(j.rows.Chunk(&b.Block))); j.Progress != nil {
		j.Progress(j.summary.Puzzles, float64(j.summary.Puzzles)/float64(j.Count))
	}
	switch {
	case err != nil:
	case j.summary.Puzzles == j.Count:
		err = pool.ErrStop
	case b.first+uint64(b.count)-j.failingSince >= j.maxFailures:
		err = j.giveUp()
	}
	return b.count, err
}

// giveUp ends the job. Rare puzzles take long to find, so those that were are kept.
func (j *job) giveUp() error {
	err := fmt.Errorf("%w after %s of %s: none found in %s attempts in a row; widen the range of clues or guesses, or of ratings",
		ErrGaveUp, human.Count(j.summary.Puzzles), human.Plural(j.Count, "puzzle"), human.Count(int64(j.maxFailures)))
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
		j.failingSince = p.attempt + 1
		j.summary.Puzzles++
		j.summary.Clues += int64(p.puzzle.Clues())
		j.summary.Guesses += p.result.Guesses
	}
	return len(puzzles)
}
