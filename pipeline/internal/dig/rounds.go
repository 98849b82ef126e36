package dig

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// A Search asks a solver about one puzzle after another.
type Search interface {
	// Puzzle returns the one that it asks about now.
	Puzzle() *solver.Grid
	// Learn takes two of its solutions before the answer, if the rounds ask for those.
	Learn(first, second *solver.Grid)
	// Resume takes the answer, and reports whether there is another question.
	Resume(*solver.Result) (bool, error)
}

// A BoardSearch is a [Search] of any shape, which learns nothing.
type BoardSearch interface {
	Board() solver.Board
	Resume(*solver.Result) (bool, error)
}

// Rounds runs many searches side by side. The zero value has none.
type Rounds struct {
	// Teach asks the solver for second solutions, and gives them to the searches.
	Teach bool

	waiting []Search      // those that have a puzzle in batch, in its order
	boards  []BoardSearch // likewise for its boards
	batch   solver.Batch
}

// Reset drops the searches, and keeps the memory.
func (r *Rounds) Reset() {
	r.waiting, r.batch.Results = r.waiting[:0], r.batch.Results[:0]
	r.boards, r.batch.Boards = r.boards[:0], r.batch.Boards[:0]
}

// Add adds a search that has its first question, before the first round.
func (r *Rounds) Add(s Search) { r.waiting = append(r.waiting, s) }

// AddBoard is [Rounds.Add] for any shape.
func (r *Rounds) AddBoard(s BoardSearch) { r.boards = append(r.boards, s) }

// Next returns a batch to be solved before the next call, or nil once every search
// has ended. The solver's limit must be at least 2.
func (r *Rounds) Next() (*solver.Batch, error) {
	asking := r.waiting[:0]
	r.batch.Puzzles = r.batch.Puzzles[:0]
	for i, s := range r.waiting {
		if i < len(r.batch.Results) {
			result := &r.batch.Results[i]
			if r.Teach && result.Status == solver.Multiple {
				s.Learn(&result.Solution, &r.batch.Seconds[i])
			}
			if more, err := s.Resume(result); err != nil {
				return nil, err
			} else if !more {
				continue
			}
		}
		asking = append(asking, s)
		r.batch.Puzzles = append(r.batch.Puzzles, *s.Puzzle())
	}
	r.waiting = asking
	r.batch.Results = slices.Grow(r.batch.Results[:0], len(asking))[:len(asking)]
	if r.Teach {
		r.batch.Seconds = slices.Grow(r.batch.Seconds[:0], len(asking))[:len(asking)]
	}
	if err := r.nextBoards(); err != nil || len(asking)+len(r.boards) == 0 {
		return nil, err
	}
	return &r.batch, nil
}

// nextBoards gives the searches of boards their answers, and takes their next questions.
func (r *Rounds) nextBoards() error {
	asking := r.boards[:0]
	for i, s := range r.boards {
		if i < len(r.batch.Boards) {
			if more, err := s.Resume(&r.batch.Boards[i].Result); err != nil {
				return err
			} else if !more {
				continue
			}
		}
		asking = append(asking, s)
	}
	r.boards, r.batch.Boards = asking, r.batch.Boards[:0]
	for _, s := range asking {
		r.batch.AddBoard(s.Board())
	}
	return nil
}
