// Package adapter makes a [solver.Solver] from a function on one puzzle.
//
// It does all that is the same for every solver: it takes batches from the feed,
// refuses bad ones, finds clashing givens, reads the clock, enforces the limit
// and the budget, and watches for cancellation. The function only searches.
package adapter

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// New returns a solver that calls f for each puzzle whose givens do not clash,
// from one goroutine at a time. f tells tally of each guess and each solution,
// and returns when it has found every solution or tally says to stop.
//
// If opts.MaxGuesses is zero, the budget is a million guesses.
func New(f func(puzzle solver.Grid, tally *Tally), opts solver.Options) solver.Solver {
	return search.New(searchFunc(f), opts)
}

type searchFunc func(solver.Grid, *Tally)

func (f searchFunc) Search(puzzle *solver.Grid, tally *search.Tally) { f(*puzzle, (*Tally)(tally)) }

// A Tally keeps the score of one search, and decides when it must stop. It is
// valid until the search returns.
type Tally search.Tally

// Guess is called before each guess, and reports whether the search may go on.
// A search that never calls it has no budget, and can be cancelled only as it
// finds solutions.
func (t *Tally) Guess() bool { return (*search.Tally)(t).Guess() }

// Found is called once for each solution, and reports whether the search is to
// look for more. The search may change the grid afterwards.
func (t *Tally) Found(solution *solver.Grid) bool { return (*search.Tally)(t).Found(solution) }
