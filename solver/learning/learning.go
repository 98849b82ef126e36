// Package learning solves boards of any size by conflict-driven clause learning,
// as a SAT solver does. It is the solver for large and hard puzzles, on which
// plain guessing meets the same dead end again and again.
//
//  1. Each candidate is a variable. It is in four groups, of which exactly one
//     member is placed: its cell, and its digit in its row, column and box. A
//     group is a bit mask, so singles and locked candidates need no clauses.
//  2. A guess places a candidate that has had much to do with recent dead ends.
//  3. At a dead end, the search traces the causes back, and learns a clause that
//     forbids them. It then jumps back to where that clause first decides something.
//  4. Now and then it takes back all its guesses, and forgets the less useful
//     clauses. Their number has a bound, and so has the memory.
//  5. It forbids its first solution by a clause. From the second on it goes
//     through the rest depth first, so counting takes no memory.
//
// All its arithmetic is on integers, so a result is the same on every CPU.
package learning

import (
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/cdcl"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return search.NewAnySize(new(cdcl.Searcher), opts) }
