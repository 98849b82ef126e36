package search

import (
	"context"
	"errors"

	"github.com/gridmill/gridmill/solver"
)

// pollEvery is how many guesses or solutions pass between looks at the context: a
// few milliseconds for the slowest solver, and no measurable cost for the fastest.
const pollEvery = 256

// ErrUndecided ends a list of solutions that may not be complete.
var ErrUndecided = errors.New("the search ran out of guesses")

// A Tally keeps the score of one search, and decides when it must stop. Once it
// has said so, it counts nothing more.
type Tally struct {
	ctx    context.Context
	limit  int64 // of solutions
	budget int64 // of guesses since the last solution

	// Of a board, the first two solutions go to entry, or else all of them to each.
	entry *solver.Entry
	each  func(cells []uint8) bool

	found     [2]solver.Grid // the first two solutions of a grid
	solutions int64
	guesses   int64
	fruitless int64 // guesses since the last solution

	stopped   bool
	undecided bool  // it stopped for want of budget
	err       error // it stopped because ctx had ended
}

// Guess asks for one more guess, and reports whether the search may make it.
// If not, the search must stop.
func (t *Tally) Guess() bool {
	if t.stopped {
		return false
	}
	if t.fruitless >= t.budget {
		t.stopped, t.undecided = true, true
		return false
	}
	t.fruitless++
	t.guesses++
	if t.guesses%pollEvery == 0 {
		t.poll()
	}
	return !t.stopped
}

// KeepsNext reports whether [Tally.Found] will look at the next solution, and
// not merely count it.
func (t *Tally) KeepsNext() bool { return t.solutions < int64(len(t.found)) }

// Found counts a solution, and reports whether the search is to look for more.
func (t *Tally) Found(solution *solver.Grid) bool {
	if t.stopped {
		return false
	}
	if t.KeepsNext() {
		t.found[t.solutions] = *solution
	}
	return t.count()
}

// ReadsNextBoard reports whether [Tally.FoundBoard] will look at the next
// solution, and not merely count it.
func (t *Tally) ReadsNextBoard() bool { return t.KeepsNext() || t.each != nil }

// FoundBoard is like [Tally.Found], but takes the cells of a board.
func (t *Tally) FoundBoard(cells []uint8) bool {
	switch {
	case t.stopped:
		return false
	case t.each != nil:
		t.stopped = !t.each(cells)
		return !t.stopped && t.count()
	case t.entry == nil:
		return t.Found((*solver.Grid)(cells))
	case t.solutions == 0:
		t.entry.Solution.Cells = append(t.entry.Solution.Cells, cells...)
	case t.solutions == 1:
		t.entry.Second.Cells = append(t.entry.Second.Cells, cells...)
	}
	return t.count()
}

func (t *Tally) count() bool {
	t.solutions++
	t.fruitless = 0
	t.stopped = t.solutions >= t.limit
	if !t.stopped && t.solutions%pollEvery == 0 {
		t.poll()
	}
	return !t.stopped
}

func (t *Tally) poll() {
	t.err = t.ctx.Err()
	t.stopped = t.err != nil
}

// sumUp overwrites result with that of a search that has ended.
func (t *Tally) sumUp(result *solver.Result) {
	*result = solver.Result{
		Status: t.status(), Solutions: t.solutions, Guesses: t.guesses, Work: 1 + t.guesses,
	}
	if result.Status.HasSolution() {
		result.Solution = t.found[0]
	}
}

func (t *Tally) status() solver.Status {
	switch {
	case t.undecided:
		return solver.Undecided
	case t.solutions == 0:
		return solver.Unsolvable
	case t.solutions > 1:
		return solver.Multiple
	case t.limit <= 1:
		return solver.Solved
	default:
		return solver.Unique
	}
}
