package shuffle

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/solver"
)

// A job is what [Run] does with each block.
type job struct {
	Config
	out     *run.Records
	summary Summary
}

// A block is some records on their way to their copies.
type block struct {
	run.Block
	solutions []stored // for each puzzle
	record    int      // whose copy comes next
	copies    int64    // how many that record has
	chunk     sink.Chunk

	puzzle, solution solver.Grid // of the copy being written; here they cost no allocation
}

type stored struct {
	grid    solver.Grid
	present bool
}

func (j *job) run(r *run.Run) (err error) {
	if err := r.Read(j.Source); err != nil {
		return err
	}
	if j.out, err = r.CreateRecords(j.Output, r.Stream.Files); err != nil {
		return err
	}
	return run.Each(r, run.Job[block]{Numbered: true, Rows: j.Copies, Work: j.work, Write: j.write})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	b.readSolutions()
	b.record, b.copies = 0, 0
	return nil, j.fill(w, b)
}

// readSolutions reads the stored solutions. A record whose solution is no grid
// becomes malformed, since shuffling its puzzle alone would part the two.
func (b *block) readSolutions() {
	b.solutions = run.Resize(b.solutions, len(b.Puzzles))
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

// fill makes the block's next chunk. The writer itself makes the copies that do not
// fit the first, however many are asked for.
func (j *job) fill(w *run.Worker, b *block) (err error) {
	for b.chunk.Reset(); err == nil && b.record < len(b.Records) && len(b.chunk.Text) < sink.ChunkSize; {
		record := w.Record(&b.Block, b.record)
		if record.Puzzle == nil {
			err, b.copies = j.out.Copy(&b.chunk, record), j.Copies
		} else {
			err = j.addCopy(b, record, symmetry.Random(j.Seed, copyIndex(b.First+uint64(b.record), b.copies)))
			b.copies++
		}
		if b.copies == j.Copies {
			b.record, b.copies = b.record+1, 0
		}
	}
	return cmp.Or(err, j.out.Pack(&b.chunk))
}

// copyIndex numbers a copy regardless of how many there are, so that asking for
// more leaves the first ones as they were. Stepping by 2⁶⁴ over the golden
// ratio keeps all numbers apart until records times copies nears 2⁶².
func copyIndex(record uint64, nth int64) uint64 { return record + uint64(nth)*0x9e3779b97f4a7c15 }

func (j *job) addCopy(b *block, record *run.Record, t symmetry.Transform) error {
	b.puzzle = t.Apply(record.Puzzle)
	var solution *solver.Grid
	if stored := &b.solutions[b.Records[b.record].Index]; stored.present {
		b.solution, solution = t.Apply(&stored.grid), &b.solution
	}
	return j.out.Rewrite(&b.chunk, record, &b.puzzle, solution)
}

func (j *job) write(w *run.Worker, b *block) error {
	j.summary.Records += int64(len(b.Records))
	j.summary.Malformed += int64(len(b.Records) - len(b.Puzzles))
	for {
		if err := j.out.Write(&b.chunk); err != nil || b.record == len(b.Records) {
			return err
		}
		if err := cmp.Or(w.Context.Err(), j.fill(w, b)); err != nil {
			return err
		}
	}
}
