package dedup

import (
	"cmp"
	"context"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/verbatim"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// A job is what [Run] does with each block. Workers find the keys. The writer
// looks them up, since which record is the first depends on their order.
type job struct {
	config  *Config
	variant registry.Variant
	stream  *input.Stream
	out     *verbatim.Writer
	dropped *list

	seen    table
	chunk   verbatim.Chunk
	packer  *codec.Packer
	summary Summary
}

// A block is some records and the key of each one's puzzle.
type block struct {
	input.Block
	batch     solver.Batch
	keys      []key
	undecided int64
}

func (j *job) run(ctx context.Context) error {
	return pool.Run(ctx, pool.Job[block]{
		Workers: j.config.Workers,
		Read: func(ctx context.Context, b *block, records int) error {
			return j.stream.Read(ctx, &b.Block, records)
		},
		NewWorker: j.newWorker,
		Write:     j.write,
	})
}

func (j *job) newWorker() pool.Worker[block] {
	worker := pool.Worker[block]{Advance: j.advance}
	if j.config.BySolution {
		worker.Solver = j.variant.New(solver.Options{MaxGuesses: j.config.MaxGuesses})
	}
	return worker
}

func (j *job) advance(b *block, step int) (*solver.Batch, error) {
	if step == 0 {
		if b.Parse(); j.config.BySolution {
			return b.Fill(&b.batch), nil
		}
	}
	b.keys, b.undecided = b.keys[:0], 0
	for i := range b.Puzzles {
		// A solution never has the key of a puzzle that is compared by its
		// givens: if those were a solution, the puzzle would be unique.
		grid := &b.Puzzles[i]
		if j.config.BySolution {
			switch result := &b.batch.Results[i]; result.Status {
			case solver.Unique:
				grid = &result.Solution
			case solver.Undecided:
				b.undecided++
			default:
			}
		}
		b.keys = append(b.keys, j.key(grid))
	}
	return nil, nil
}

func (j *job) key(grid *solver.Grid) key {
	form := *grid
	if !j.config.Exact {
		form = symmetry.Canonical(grid)
	}
	hash := xxh3.Hash128(form[:])
	return key{uint32(hash.Lo), uint32(hash.Lo >> 32), uint32(hash.Hi), uint32(hash.Hi >> 32)}
}

func (j *job) write(b *block) (int, error) {
	j.chunk.Reset()
	j.seen.warm(b.keys)
	for i := range b.Records {
		if err := j.judge(b, i); err != nil {
			return 0, err
		}
	}
	if err := j.out.Pack(&j.chunk, j.packer); err != nil {
		return 0, err
	}
	if err := cmp.Or(j.out.Write(&j.chunk), j.dropped.flush()); err != nil {
		return 0, err
	}
	j.summary.Malformed += int64(len(b.Records) - len(b.Puzzles))
	j.summary.Undecided += b.undecided
	j.stream.WarnMalformed(&b.Block)
	j.stream.Done(&b.Block)
	return len(b.Records), nil
}

// judge remembers record i, and keeps or drops it.
func (j *job) judge(b *block, i int) (err error) {
	record := &b.Records[i]
	var twin place
	var seen bool
	if record.Index >= 0 {
		if twin, seen, err = j.seen.add(b.keys[record.Index], place{b.File.Index, record.Line}); err != nil {
			return err
		}
	}
	switch against := len(j.config.Against); {
	case b.File.Index < against:
	case seen && twin.input < against:
		j.summary.Overlaps++
		j.dropped.add(b, i, "overlap", j.stream.Files[twin.input].Name, twin.line)
	case seen:
		j.summary.Duplicates++
		j.dropped.add(b, i, "duplicate", j.stream.Files[twin.input].Name, twin.line)
	default:
		if record.Index >= 0 {
			j.summary.Kept++
		}
		j.out.Begin(&j.chunk)
		j.chunk.Text = append(j.chunk.Text, b.Raw(i)...)
	}
	return nil
}
