package shuffle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/pool"
	"github.com/gridmill/gridmill/pipeline/internal/verbatim"
	"github.com/gridmill/gridmill/solver"
)

// chunkSize bounds a block's text, however many copies are asked for. The
// writer itself makes those that do not fit.
const chunkSize = 1 << 20

// A job is what [Run] does with each block.
type job struct {
	config *Config
	stream *input.Stream
	out    *verbatim.Writer
	packer *codec.Packer // the writer's

	numbered uint64 // the reader's count of records
	summary  Summary
}

// A block is some records on their way to their copies.
type block struct {
	input.Block
	first     uint64   // the number of its first record among all
	solutions []stored // for each puzzle
	record    int      // whose copy comes next
	copies    int64    // how many that record has
	chunk     verbatim.Chunk

	puzzle, solution solver.Grid // of the copy being written; here they cost no allocation
}

type stored struct {
	grid    solver.Grid
	present bool
}

func (j *job) run(ctx context.Context) error {
	return pool.Run(ctx, pool.Job[block]{
		Workers: j.config.Workers,
		Read:    j.read,
		NewWorker: func() pool.Worker[block] {
			packer := j.out.NewPacker()
			return pool.Worker[block]{Advance: func(b *block, _ int) (*solver.Batch, error) {
				b.readSolutions()
				return nil, j.fill(b, packer)
			}}
		},
		Write: func(b *block) (int, error) { return j.write(ctx, b) },
	})
}

// read takes enough records for about that many copies. It also parses them,
// which other jobs leave to workers, since a transform depends on the record's
// number and only parsing tells how many a block holds.
func (j *job) read(ctx context.Context, b *block, copies int) error {
	if err := j.stream.Read(ctx, &b.Block, int(max(int64(copies)/j.config.Copies, 1))); err != nil {
		return err
	}
	b.Parse()
	b.first, b.record, b.copies = j.numbered, 0, 0
	j.numbered += uint64(len(b.Records))
	return nil
}

// readSolutions reads the stored solutions. A record whose solution is no grid
// becomes malformed, since shuffling its puzzle alone would part the two.
func (b *block) readSolutions() {
	b.solutions = slices.Grow(b.solutions[:0], len(b.Puzzles))[:len(b.Puzzles)]
	if !b.Layout().HasSolution() {
		clear(b.solutions)
		return
	}
	sound := 0
	for i := range b.Records {
		record := &b.Records[i]
		if record.Index < 0 {
			continue
		}
		err := b.Stored(i, &b.solutions[sound].grid)
		if err != nil && !errors.Is(err, datasets.ErrEmpty) {
			record.Index, record.Err = -1, fmt.Errorf("stored solution %w", err)
			continue
		}
		b.solutions[sound].present = err == nil
		b.Puzzles[sound], record.Index = b.Puzzles[record.Index], sound
		sound++
	}
	b.Puzzles = b.Puzzles[:sound]
}

// fill makes the block's next chunk.
func (j *job) fill(b *block, packer *codec.Packer) error {
	b.chunk.Reset()
	for b.record < len(b.Records) && len(b.chunk.Text) < chunkSize {
		j.out.Begin(&b.chunk)
		if b.Records[b.record].Index < 0 {
			b.chunk.Text = append(b.chunk.Text, b.Raw(b.record)...)
			b.record++
			continue
		}
		b.appendCopy(symmetry.Random(j.config.Seed, copyIndex(b.first+uint64(b.record), b.copies)))
		if b.copies++; b.copies == j.config.Copies {
			b.record, b.copies = b.record+1, 0
		}
	}
	return j.out.Pack(&b.chunk, packer)
}

// copyIndex numbers a copy regardless of how many there are, so that asking for
// more leaves the first ones as they were. Stepping by 2⁶⁴ over the golden
// ratio keeps all numbers apart until records times copies nears 2⁶².
func copyIndex(record uint64, nth int64) uint64 { return record + uint64(nth)*0x9e3779b97f4a7c15 }

func (b *block) appendCopy(t symmetry.Transform) {
	index := b.Records[b.record].Index
	b.puzzle = t.Apply(&b.Puzzles[index])
	var solution *solver.Grid
	if b.solutions[index].present {
		b.solution, solution = t.Apply(&b.solutions[index].grid), &b.solution
	}
	b.chunk.Text = b.AppendRewritten(b.chunk.Text, b.record, &b.puzzle, solution)
}

func (j *job) write(ctx context.Context, b *block) (int, error) {
	copies := b.chunk.Records
	for {
		if err := j.out.Write(&b.chunk); err != nil {
			return 0, err
		}
		j.summary.Written += int64(b.chunk.Records)
		if b.record == len(b.Records) {
			break
		}
		if err := cmp.Or(ctx.Err(), j.fill(b, j.packer)); err != nil {
			return 0, err
		}
	}
	j.summary.Records += int64(len(b.Records))
	j.summary.Malformed += int64(len(b.Records) - len(b.Puzzles))
	j.stream.WarnMalformed(&b.Block)
	j.stream.Done(&b.Block)
	return copies, nil
}
