package generate

import (
	"iter"

	"github.com/gridmill/gridmill/internal/ladder"
	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// A find is the outcome of an attempt that met the request.
type find struct {
	attempt uint64
	puzzle  solver.Grid
	result  solver.Result
}

type rateFunc func(puzzle, solution *solver.Grid, opts ladder.Options) (ladder.Result, error)

// attempts are some with consecutive numbers, which run side by side. The zero
// value is ready for start.
type attempts struct {
	dig.Rounds
	request  Request
	seed     uint64
	partners [solver.NumCells]uint8
	rate     rateFunc

	first uint64
	each  []attempt
}

// start begins count attempts, numbered from first, and drops any earlier ones. The
// request must have been settled.
func (g *attempts) start(request Request, rate rateFunc, first uint64, count int) {
	g.request, g.seed, g.rate, g.first, g.each = request, request.streamSeed(), rate, first, run.Resize(g.each, count)
	for c := range g.partners {
		g.partners[c] = request.Symmetry.partner(uint8(c))
	}
	g.Reset()
	for i := range g.each {
		g.each[i].start(g, first+uint64(i))
		g.Add(&g.each[i])
	}
}

// finds yields the puzzles found so far, in the order of their attempts.
func (g *attempts) finds() iter.Seq[find] {
	return func(yield func(find) bool) {
		for i := range g.each {
			a := &g.each[i]
			if a.result.Status == solver.Unique && !yield(find{g.first + uint64(i), *a.Puzzle(), a.result}) {
				return
			}
		}
	}
}
