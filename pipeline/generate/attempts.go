package generate

import (
	"iter"

	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A find is a view of the outcome of an attempt that has met the request.
type find struct {
	BoardPuzzle
	attempt uint64
	result  *solver.Result
}

type rateFunc func(puzzle, solution *solver.Grid, opts ladder.Options) (ladder.Result, error)

// attempts are some that run side by side. The zero
// value is ready for start.
type attempts struct {
	dig.Rounds
	request  Request
	seed     uint64
	rate     rateFunc
	partners []int
	solution solver.Board // room for that of the attempt that starts

	first uint64 // the number of each[0]
	each  []attempt
}

// start begins count attempts, numbered from first, and drops any earlier ones. The
// request must have been settled.
func (g *attempts) start(request Request, rate rateFunc, first uint64, count int) {
	g.first = first
	g.request = request
	g.seed = request.streamSeed()
	g.rate = rate
	g.Teach = request.takesRounds()
	g.Reset()
	g.partners = run.Resize(g.partners, request.Shape.NumCells())
	for c := range g.partners {
		g.partners[c] = request.Symmetry.partner(c, request.Shape.Size())
	}
	g.each = run.Resize(g.each, count)
	for i := range g.each {
		a := &g.each[i]
		a.start(g, first+uint64(i))
		g.Add(a, &a.Digger)
	}
}

// finds yields the puzzles found so far, in the order of their attempts.
func (g *attempts) finds() iter.Seq[find] {
	return func(yield func(find) bool) {
		for i := range g.each {
			a := &g.each[i]
			f := find{BoardPuzzle{a.Puzzle(), a.Solution()}, g.first + uint64(i), &a.result}
			if a.result.Status == solver.Unique && !yield(f) {
				return
			}
		}
	}
}
