package lanes

import "github.com/gridmill/gridmill/solver"

// An account is what the search of a puzzle has found and cost, up to its
// latest solution.
type account struct {
	from                     *held
	index                    int // in from
	solutions, guesses, work int64
}

// open sets the fields one by one, since a copy of a new account would stall the CPU.
func (a *account) open(from *held, index int) {
	a.from, a.index = from, index
	a.solutions, a.guesses, a.work = 0, 0, 0
}

func (a *account) result() *solver.Result { return &a.from.Results[a.index] }

// add counts a stretch of the search.
func (a *account) add(guesses, work int64) { a.guesses, a.work = a.guesses+guesses, a.work+work }

// countSolution returns where to store the solution, or nil if nobody wants it.
func (a *account) countSolution() *solver.Grid {
	switch a.solutions++; {
	case a.solutions == 1:
		return &a.result().Solution
	case a.solutions == 2 && a.from.Seconds != nil:
		return &a.from.Seconds[a.index]
	}
	return nil
}

// conclude ends a search that has reached the limit or seen the whole tree.
func (e *engine) conclude(a *account) {
	switch {
	case a.solutions > 1:
		e.finish(a, solver.Multiple)
	case a.solutions == 1:
		e.finish(a, e.onlyOne)
	default:
		// To the circuit, clashing givens are a dead end like any other.
		status := solver.Unsolvable
		if _, clash := a.from.Puzzles[a.index].Clash(); clash {
			status = solver.Invalid
		}
		a.result().Solution = solver.Grid{}
		e.finish(a, status)
	}
}

// finish writes all of the result but its solution.
func (e *engine) finish(a *account, status solver.Status) {
	r := a.result()
	r.Status, r.Solutions, r.Guesses, r.Work, r.Time = status, a.solutions, a.guesses, a.work, e.ledger.charge(a.work)
	a.from.unfinished--
}
