package search

import (
	"context"

	"github.com/gridmill/gridmill/solver"
)

// pollEvery is how many guesses pass between looks at the context: a few
// milliseconds for the slowest solver, and no measurable cost for the fastest.
const pollEvery = 256

// A Tally keeps the score of one search, and decides when it must stop.
type Tally struct {
	ctx  context.Context
	opts solver.Options

	found     [2]solver.Grid // the first two solutions
	solutions int64
	guesses   int64
	fruitless int64 // guesses since the last solution

	undecided bool  // a guess was refused for want of budget
	err       error // a guess was refused because ctx had ended
}

// Guess asks for one more guess, and reports whether the search may make it.
// If not, the search must stop.
func (t *Tally) Guess() bool {
	if t.fruitless >= t.opts.MaxGuesses {
		t.undecided = true
		return false
	}
	t.fruitless++
	t.guesses++
	if t.guesses%pollEvery == 0 {
		t.err = t.ctx.Err()
	}
	return t.err == nil
}

// Found counts a solution, and reports whether the search is to look for more.
func (t *Tally) Found(solution *solver.Grid) bool {
	if t.solutions < int64(len(t.found)) {
		t.found[t.solutions] = *solution
	}
	t.solutions++
	t.fruitless = 0
	return t.solutions < t.opts.Limit
}

// result sums up a search that has ended.
func (t *Tally) result() solver.Result {
	result := solver.Result{Status: t.status(), Solutions: t.solutions, Guesses: t.guesses, Work: 1 + t.guesses}
	if result.Status.HasSolution() {
		result.Solution = t.found[0]
	}
	return result
}

func (t *Tally) status() solver.Status {
	switch {
	case t.undecided:
		return solver.Undecided
	case t.solutions == 0:
		return solver.Unsolvable
	case t.solutions > 1:
		return solver.Multiple
	case t.opts.Limit <= 1:
		return solver.Solved
	default:
		return solver.Unique
	}
}
