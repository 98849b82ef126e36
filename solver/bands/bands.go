// Package bands is the solver for one puzzle at a time. [Solve] solves one, and
// [Solutions] lists all the solutions of one. Package lanes is faster in bulk.
//
// It keeps the candidates of each digit as a word for each band. A band is
// three rows that cross three boxes, and the cells that a row shares with a box
// are a triad. The digit stands in three triads that share no row and no box,
// which is called an order. One look-up finds the triads that are in no order,
// and a few more do the same for the stacks. That is both kinds of locked
// candidates, and hidden singles follow from them.
//
// A guess places a cell's lowest candidate. The few puzzles on which guessing
// makes no headway are handed over to package matching.
package bands

import (
	"context"
	"sync"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/matching"
)

// New returns a solver that works on one puzzle at a time.
func New(opts solver.Options) solver.Solver { return newSerial(opts) }

func newSerial(opts solver.Options) *search.Serial {
	makeTables()
	s := search.New(new(searcher), opts)
	s.HandOverTo(matching.New)
	return s
}

// Solve solves one puzzle. It needs no setting up, and is safe to call from many
// goroutines at once. Its error is that of ctx, or a [*solver.CellError].
func Solve(ctx context.Context, puzzle solver.Grid, opts solver.Options) (solver.Result, error) {
	s := idle.Get().(*search.Serial)
	defer idle.Put(s)
	return s.SolveOne(ctx, &puzzle, opts)
}

var idle = sync.Pool{New: func() any { return newSerial(solver.Options{}) }}

// A path holds a position, after those that wait for it to be explored. Each
// has more cells filled than the one before.
type path [solver.NumCells + 1]position

type searcher struct {
	path     path
	solution solver.Grid
}

// Search implements [search.Searcher].
func (s *searcher) Search(puzzle *solver.Grid, tally *search.Tally) {
	s.path[0].start(puzzle)
	for depth := 0; depth >= 0; {
		switch p := &s.path[depth]; {
		case !p.propagate():
			depth--
		case p.solved():
			if tally.KeepsNext() {
				p.write(&s.solution)
			}
			if !tally.Found(&s.solution) {
				return
			}
			depth--
		case tally.Guess():
			depth++
			p.split(p.choose(), &s.path[depth])
		default:
			return
		}
	}
}
