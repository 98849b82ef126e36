package generate

import (
	"iter"
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// A find is the outcome of an attempt that met the request.
type find struct {
	attempt uint64
	puzzle  solver.Grid
	result  solver.Result
}

// A digger runs many attempts side by side, so that a solver gets their
// uniqueness tests in bulk. The zero value is ready for start.
type digger struct {
	request  Request
	first    uint64
	attempts []attempt
	waiting  []*attempt // those that have a puzzle in batch, in its order
	batch    solver.Batch
}

// start begins count attempts, numbered from first, and drops any earlier
// ones. The request must be valid.
func (d *digger) start(request Request, first uint64, count int) {
	d.request, d.first = request, first
	d.attempts = slices.Grow(d.attempts[:0], count)[:count]
	d.waiting, d.batch.Results = d.waiting[:0], d.batch.Results[:0]
	for i := range d.attempts {
		d.attempts[i].start(&d.request, first+uint64(i))
		d.waiting = append(d.waiting, &d.attempts[i])
	}
}

// next returns a batch to be solved before the next call, or nil once every
// attempt has ended. The solver's limit must be at least 2.
func (d *digger) next() *solver.Batch {
	for i := range d.batch.Results {
		d.waiting[i].resume(&d.batch.Results[i])
	}
	d.waiting = slices.DeleteFunc(d.waiting, func(a *attempt) bool { return a.state == found || a.state == failed })
	d.batch.Puzzles = d.batch.Puzzles[:0]
	for _, a := range d.waiting {
		d.batch.Puzzles = append(d.batch.Puzzles, a.puzzle)
	}
	d.batch.Results = slices.Grow(d.batch.Results[:0], len(d.waiting))[:len(d.waiting)]
	if len(d.waiting) == 0 {
		return nil
	}
	return &d.batch
}

// finds yields the puzzles found so far, in the order of their attempts.
func (d *digger) finds() iter.Seq[find] {
	return func(yield func(find) bool) {
		for i := range d.attempts {
			a := &d.attempts[i]
			if a.state == found && !yield(find{d.first + uint64(i), a.puzzle, a.result}) {
				return
			}
		}
	}
}
