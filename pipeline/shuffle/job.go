package shuffle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// A job is what [Run] does with each block.
type job struct {
	Config
	stream *input.Stream
	out    *run.Records
	warned map[leftField]bool
}

// A leftField is a column in which something has not been shuffled.
type leftField struct{ file, column int }

// A block is some records on their way to their copies.
type block struct {
	run.Block
	// left has the first line at which each column has kept something.
	left map[int]int64

	// These are of the copy being written; here they cost no allocation.
	transform symmetry.Transform
	apply     func(*solver.Grid)
	stored    solver.Grid
}

func (j *job) run(r *run.Run) (err error) {
	if j.out, err = r.Transform(j.Source, j.Output); err != nil {
		return err
	}
	j.stream, j.warned = r.Stream, map[leftField]bool{}
	return run.Each(r, run.Job[block]{Numbered: true, Rows: j.Copies, Work: j.work, Write: j.write})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	if b.apply == nil {
		b.apply, b.left = func(g *solver.Grid) { *g = b.transform.Apply(g) }, map[int]int64{}
	}
	clear(b.left)
	b.checkSolutions()
	for i := range b.Records {
		if err := j.addCopies(w, b, w.Record(&b.Block, i)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (j *job) addCopies(w *run.Worker, b *block, record *run.Record) error {
	if record.Puzzle == nil || j.WithOriginal {
		if err := j.out.Copy(record); err != nil || record.Puzzle == nil {
			return err
		}
	}
	for nth := range j.Copies {
		b.transform = symmetry.Random(j.Seed, copyIndex(b.First+uint64(record.Index), nth))
		left, err := j.out.Map(record, b.apply, nil)
		for _, column := range left {
			b.left[column] = cmp.Or(b.left[column], record.Line)
		}
		if err != nil {
			return err
		}
		if err := w.Spill(&b.Block); err != nil {
			return err
		}
	}
	return nil
}

// checkSolutions makes a record malformed if its stored solution is no grid, since
// shuffling its puzzle alone would part the two.
func (b *block) checkSolutions() {
	if !b.Layout().HasSolution() {
		return
	}
	sound := 0
	for i := range b.Records {
		record := &b.Records[i]
		if record.Index < 0 {
			continue
		}
		err := b.Stored(i, &b.stored)
		if err != nil && !errors.Is(err, datasets.ErrEmpty) {
			record.Index, record.Err = -1, fmt.Errorf("stored solution %w", err)
			continue
		}
		b.Puzzles[sound], record.Index = b.Puzzles[record.Index], sound
		sound++
	}
	b.Puzzles = b.Puzzles[:sound]
}

// copyIndex numbers a copy regardless of how many there are, so that asking for
// more leaves the first ones as they were. Stepping by 2⁶⁴ over the golden
// ratio keeps all numbers apart until records times copies nears 2⁶².
func copyIndex(record uint64, nth int64) uint64 { return record + uint64(nth)*0x9e3779b97f4a7c15 }

// write names each column that still tells of the original, once for a file.
func (j *job) write(_ *run.Worker, b *block) error {
	byLine := func(a, c int) int { return cmp.Or(cmp.Compare(b.left[a], b.left[c]), a-c) }
	for _, column := range slices.SortedFunc(maps.Keys(b.left), byLine) {
		field, what := leftField{b.File.Index, column}, "a part of the record beyond its columns"
		if column >= 0 {
			what = fmt.Sprintf("column %.40q", b.Layout().Columns()[column])
		}
		if !j.warned[field] {
			j.warned[field] = true
			j.stream.Warnf("%s:%d: %s tells of cells in a way that cannot be shuffled, so there it still describes the original", b.File.Name, b.left[column], what)
		}
	}
	return nil
}
