package shuffle

import (
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// edits says what becomes of gridmill's own columns. A search depends on the order of
// the cells, so its figures are found anew. The other labels hold for every equivalent.
var edits = run.Edits{
	Recomputes: []string{"guesses", "work"},
	Sets:       []string{"steps"},
	Keeps:      []string{"minlex"},
}

// batchSize is how many copies are made, and solved if need be, at a time.
const batchSize = 1024

// A job is what [Run] does with each block.
type job struct {
	Config
	out     *run.Records
	watched [][]watched // by file
}

// A block is some records on their way to their copies.
type block struct {
	run.Block
	pending []pending
	puzzles []solver.Grid // of those copies, if their labels need a search
	batch   solver.Batch

	// These are of the copy being written; here they cost no allocation.
	transform *symmetry.Transform
	apply     func(*solver.Grid)
	stored    solver.Grid
	mover     stepMover
}

// A pending copy is one that is yet to be written.
type pending struct {
	record    int
	nth       int64 // -1 for the record itself
	transform symmetry.Transform
}

func (j *job) run(r *run.Run) (err error) {
	edits := edits
	edits.AsIs = j.AsIs
	if j.out, err = r.Transform(j.Source, j.Output, edits); err != nil {
		return err
	}
	for _, f := range r.Stream.Files {
		j.watched = append(j.watched, j.watch(f))
	}
	write := func(*run.Worker, *block) error { return nil }
	return run.Each(r, run.Job[block]{Numbered: true, Rows: j.Copies, Work: j.work, Write: write})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	if b.apply == nil {
		b.apply = func(g *solver.Grid) { *g = b.transform.Apply(g) }
	}
	b.checkSolutions()
	// As the block's error, the first in the input is the one that ends the job.
	b.Err = j.addCopies(w, b)
	return nil, w.Context.Err()
}

func (j *job) addCopies(w *run.Worker, b *block) error {
	b.pending = b.pending[:0]
	for i := range b.Records {
		malformed := b.Records[i].Index < 0
		if malformed || j.WithOriginal {
			b.pending = append(b.pending, pending{record: i, nth: -1})
		}
		for nth := int64(0); nth < j.Copies && !malformed; nth++ {
			transform := symmetry.Random(j.Seed, copyIndex(b.First+uint64(i), nth))
			b.pending = append(b.pending, pending{i, nth, transform})
			if len(b.pending) < batchSize {
				continue
			}
			if err := j.flush(w, b); err != nil {
				return err
			}
		}
	}
	return j.flush(w, b)
}

// flush writes the pending copies.
func (j *job) flush(w *run.Worker, b *block) error {
	results, err := j.solvePending(b)
	if err != nil {
		return err
	}
	for i := range b.pending {
		p := &b.pending[i]
		record := w.Record(&b.Block, p.record)
		switch {
		case p.nth < 0:
			err = j.out.Copy(record)
		case results == nil:
			err = j.addCopy(b, record, p, nil)
		default:
			err = j.addCopy(b, record, p, &results[0])
			results = results[1:]
		}
		if err != nil {
			return err
		}
		if err := w.Spill(&b.Block); err != nil {
			return err
		}
	}
	b.pending = b.pending[:0]
	return nil
}

// solvePending returns the result of each shuffled copy, or nil if no label needs it.
func (j *job) solvePending(b *block) ([]solver.Result, error) {
	if !j.out.NeedsResults(b.File) {
		return nil, nil
	}
	b.puzzles = b.puzzles[:0]
	for i := range b.pending {
		if p := &b.pending[i]; p.nth >= 0 {
			b.puzzles = append(b.puzzles, p.transform.Apply(&b.Puzzles[b.Records[p.record].Index]))
		}
	}
	err := j.out.Solve(run.Fill(&b.batch, b.puzzles, false))
	return b.batch.Results, err
}

func (j *job) addCopy(b *block, record *run.Record, p *pending, result *solver.Result) error {
	b.transform = &p.transform
	cells := b.mover.move(record, j.out.Settable(b.File), b.transform)
	left, err := j.out.Map(record, run.Change{Grids: b.apply, Cells: cells, Result: result})
	if err != nil {
		return err
	}
	if len(left.Labels) > 0 {
		return refuse(record, left.Labels[0], "holds the figures of another search than gridmill's")
	}
	if p.nth == 0 {
		left.Cells = append(left.Cells, unmoved(record, j.watched[b.File.Index])...)
	}
	for _, column := range left.Cells {
		if !b.mover.hasMoved(column) {
			return refuse(record, column, "tells of cells in a way that shuffle cannot move")
		}
	}
	return nil
}

// refuse is the error for a column that would not fit the copies of a record.
func refuse(record *run.Record, column int, why string) error {
	const drop, asIs advice.Option = "Output.Drop", "AsIs"
	layout := record.Block.Layout()
	var err error
	switch {
	case column < 0:
		err = advice.Errorf("a part of the record beyond its columns %s; to keep it, give %s all",
			why, asIs)
	case column == layout.PuzzleColumn():
		err = advice.Errorf("beside the puzzle, column %q %s; to keep that all the same, name it in %s",
			layout.Columns()[column], why, asIs)
	default:
		err = advice.Errorf("column %q %s; name it in %s, or in %s to keep it all the same",
			layout.Columns()[column], why, drop, asIs)
	}
	return &datasets.Error{File: record.File, Line: record.Line, Err: err}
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
