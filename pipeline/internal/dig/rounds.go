package dig

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// A Search asks a solver about one puzzle after another, which are those of a [Digger].
type Search interface {
	// Resume takes the answer, and reports whether there is another question.
	Resume(*solver.Result) (bool, error)
}

type asker struct {
	Search
	digger *Digger
}

// Rounds runs many searches side by side. The zero value has none.
type Rounds struct {
	// Teach asks the solver for second solutions, and gives them to the diggers of 9×9.
	Teach bool

	waiting []asker
	// batch has their puzzles, or none before the first round. Its grids and its boards
	// are each in the order of waiting.
	batch solver.Batch
}

// Reset drops the searches, and keeps the memory.
func (r *Rounds) Reset() {
	r.waiting = r.waiting[:0]
	r.batch.Puzzles, r.batch.Boards = r.batch.Puzzles[:0], r.batch.Boards[:0]
}

// Add adds a search whose digger has its first question, before the first round.
func (r *Rounds) Add(s Search, d *Digger) { r.waiting = append(r.waiting, asker{s, d}) }

// Next returns a batch to be solved before the next call, or nil once every search
// has ended. The solver's limit must be at least 2.
func (r *Rounds) Next() (*solver.Batch, error) {
	b := &r.batch
	if len(b.Puzzles)+len(b.Boards) > 0 {
		if err := r.answer(); err != nil {
			return nil, err
		}
	}
	b.Puzzles, b.Boards = b.Puzzles[:0], b.Boards[:0]
	if len(r.waiting) == 0 {
		return nil, nil
	}
	for _, s := range r.waiting {
		if d := s.digger; d.isGrid {
			b.Puzzles = append(b.Puzzles, solver.Grid(d.puzzle.Cells))
		} else {
			b.AddBoard(d.puzzle)
		}
	}
	n := len(b.Puzzles)
	b.Results = slices.Grow(b.Results[:0], n)[:n]
	if r.Teach {
		b.Seconds = slices.Grow(b.Seconds[:0], n)[:n]
	}
	return b, nil
}

// answer gives each search its result, and drops those that end.
func (r *Rounds) answer() error {
	asking := r.waiting[:0]
	var grids, boards int // answered so far
	for _, s := range r.waiting {
		var result *solver.Result
		if d := s.digger; d.isGrid {
			result = &r.batch.Results[grids]
			if r.Teach && result.Status == solver.Multiple {
				d.learn(&result.Solution, &r.batch.Seconds[grids])
			}
			grids++
		} else {
			result = &r.batch.Boards[boards].Result
			boards++
		}
		more, err := s.Resume(result)
		if err != nil {
			return err
		}
		if more {
			asking = append(asking, s)
		}
	}
	r.waiting = asking
	return nil
}
