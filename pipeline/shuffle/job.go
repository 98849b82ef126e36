package shuffle

import (
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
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
	out *run.Records
}

// A block is some records on their way to their copies.
type block struct {
	run.Block
	pending []pending
	copies  mixed.List // their puzzles, if their labels need a search

	// These are of the copy being written; here they cost no allocation.
	mapping mapping
	apply   func(solver.Board)
	answer  mixed.Answer
	stored  solver.Board
	mover   stepMover
}

// A pending copy is one that is yet to be written.
type pending struct {
	record int
	nth    int64 // -1 for the record itself
}

func (j *job) run(r *run.Run) (err error) {
	edits := edits
	edits.AsIs = j.AsIs
	if j.out, err = r.Transform(j.Source, j.Output, edits); err != nil {
		return err
	}
	write := func(*run.Worker, *block) error { return nil }
	return run.Each(r, run.Job[block]{
		Name: "shuffle", AnySize: true,
		Numbered: true, Rows: j.Copies, Work: j.work, Write: write,
	})
}

func (j *job) work(w *run.Worker, b *block) (*solver.Batch, error) {
	if b.apply == nil {
		b.apply = b.mapping.apply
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
			b.pending = append(b.pending, pending{i, nth})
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
	needsAnswers := j.out.NeedsResults(b.File)
	if needsAnswers {
		if err := j.solvePending(b); err != nil {
			return err
		}
	}
	solved := 0
	for _, p := range b.pending {
		var err error
		switch record := w.Record(&b.Block, p.record); {
		case p.nth < 0:
			err = j.out.Copy(record)
		case needsAnswers:
			b.answer = b.copies.At(solved)
			solved++
			err = j.addCopy(b, record, p, &b.answer)
		default:
			err = j.addCopy(b, record, p, nil)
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

// solvePending solves the shuffled copies.
func (j *job) solvePending(b *block) error {
	b.copies.Reset()
	for _, p := range b.pending {
		if p.nth >= 0 {
			puzzle := b.copies.Add(b.Puzzle(p.record))
			b.mapping.draw(puzzle.Shape, j.Seed, b.First+uint64(p.record), p.nth)
			b.mapping.apply(puzzle)
		}
	}
	return j.out.Solve(b.copies.Batch(false))
}

func (j *job) addCopy(b *block, record *run.Record, p pending, answer *mixed.Answer) error {
	b.mapping.draw(record.Puzzle.Shape, j.Seed, b.First+uint64(p.record), p.nth)
	cells := b.mover.move(record, j.out.Settable(b.File), &b.mapping.grid)
	left, err := j.out.Map(record, run.Change{Grids: b.apply, Cells: cells, Answer: answer})
	if err != nil {
		return err
	}
	if len(left.Labels) > 0 {
		return run.Misfit(record, left.Labels[0], "holds the figures of another search than gridmill's")
	}
	if p.nth == 0 {
		left.Cells = append(left.Cells, j.out.CellNumbers(record)...)
	}
	for _, column := range left.Cells {
		if !b.mover.hasMoved(column) {
			return run.Misfit(record, column, "refers to cells, and shuffle cannot move it with them")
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
	for i := range b.Records {
		if b.Records[i].Index < 0 {
			continue
		}
		if err := b.StoredBoard(i, &b.stored); err != nil && !errors.Is(err, datasets.ErrEmpty) {
			b.Reject(i, fmt.Errorf("stored solution %w", err))
		}
	}
}

// copyIndex numbers a copy regardless of how many there are, so that asking for
// more leaves the first ones as they were. Stepping by 2⁶⁴ over the golden
// ratio keeps all numbers apart until records times copies nears 2⁶².
func copyIndex(record uint64, nth int64) uint64 { return record + uint64(nth)*0x9e3779b97f4a7c15 }
