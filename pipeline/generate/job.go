package generate

import (
	"context"
	"slices"

	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A job hands out attempts without end, until its writer has seen enough.
type job struct {
	config   *Config
	patience uint64
	variant  registry.Variant
	encoder  *results.Encoder
	sink     *sink.Sink

	handedOut uint64 // the reader's count of attempts
	drySince  uint64 // the attempt after that of the last puzzle written
	summary   Summary
}

// A block is a run of attempts on their way to rows.
type block struct {
	first    uint64
	attempts int
	digger   digger
	puzzles  []find
	text     []byte
}

func (j *job) run(ctx context.Context) error {
	return pool.Run(ctx, pool.Job[block]{
		Workers: j.config.Workers,
		Read: func(_ context.Context, b *block, attempts int) error {
			b.first, b.attempts = j.handedOut, attempts
			j.handedOut += uint64(attempts)
			return nil
		},
		NewWorker: j.newWorker,
		Write:     j.write,
	})
}

func (j *job) newWorker() pool.Worker[block] {
	packer := j.sink.NewPacker()
	return pool.Worker[block]{
		Solver: j.variant.New(solver.Options{}),
		Advance: func(b *block, step int) (_ *solver.Batch, err error) {
			if step == 0 {
				b.digger.start(j.config.Request, b.first, b.attempts)
			}
			if batch := b.digger.next(); batch != nil {
				return batch, nil
			}
			b.puzzles = slices.AppendSeq(b.puzzles[:0], b.digger.finds())
			b.text, err = packer.Pack(j.format(b.text[:0], b.puzzles))
			return nil, err
		},
	}
}

func (j *job) format(dst []byte, puzzles []find) []byte {
	result := solver.Result{Status: solver.Unique, Solutions: 1}
	for i := range puzzles {
		result.Solution, result.Guesses = puzzles[i].solution, puzzles[i].guesses
		dst = j.encoder.Append(dst, &results.Row{Puzzle: &puzzles[i].puzzle, Result: &result}, nil)
	}
	return dst
}

func (j *job) write(b *block) (_ int, err error) {
	switch taken := j.take(b.puzzles); taken {
	case 0:
	case len(b.puzzles):
		err = j.sink.Write(b.text, taken)
	default:
		err = j.sink.WriteText(j.format(b.text[:0], b.puzzles[:taken]), taken)
	}
	if j.config.Progress != nil {
		j.config.Progress(j.summary.Puzzles, float64(j.summary.Puzzles)/float64(j.config.Count))
	}
	switch {
	case err != nil:
	case j.summary.Puzzles == j.config.Count:
		err = pool.ErrStop
	case b.first+uint64(b.attempts)-j.drySince >= j.patience:
		err = ErrGaveUp
	}
	return b.attempts, err
}

// take counts puzzles into the summary until there are enough, or one came too
// late, and returns how many it took.
func (j *job) take(puzzles []find) int {
	for i := range puzzles {
		p := &puzzles[i]
		if j.summary.Puzzles == j.config.Count || p.attempt-j.drySince >= j.patience {
			return i
		}
		j.drySince = p.attempt + 1
		j.summary.Puzzles++
		j.summary.Clues += int64(p.puzzle.Clues())
		j.summary.Guesses += p.guesses
	}
	return len(puzzles)
}
