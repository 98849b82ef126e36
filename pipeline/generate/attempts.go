package generate

import (
	"iter"

	"github.com/gridmill/gridmill/pipeline/internal/dig"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A find is a view of the outcome of an attempt, which has met the request if the
// status is Unique.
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
	request Request
	seed    uint64
	rate    rateFunc
	numbers []uint64

	// These serve 9×9,
	each     []attempt
	partners [solver.NumCells]uint8
	// and these any other size.
	boards        []boardAttempt
	boardPartners []int
}

// start begins count attempts, numbered from first, and drops any earlier ones. The
// request must have been settled.
func (g *attempts) start(request Request, rate rateFunc, first uint64, count int) {
	g.numbers = g.numbers[:0]
	for i := range uint64(count) {
		g.numbers = append(g.numbers, first+i)
	}
	g.request = request
	g.seed = request.streamSeed()
	g.rate = rate
	g.Teach = request.takesRounds()
	g.Reset()
	if !request.isGrid() {
		g.startBoards()
		return
	}
	for c := range g.partners {
		g.partners[c] = uint8(request.Symmetry.partner(c, 9))
	}
	g.each = run.Resize(g.each, len(g.numbers))
	for i, number := range g.numbers {
		g.each[i].start(g, number)
		g.Add(&g.each[i])
	}
}

func (g *attempts) startBoards() {
	shape := g.request.Shape
	g.boardPartners = run.Resize(g.boardPartners, shape.NumCells())
	for c := range g.boardPartners {
		g.boardPartners[c] = g.request.Symmetry.partner(c, shape.Size())
	}
	g.boards = run.Resize(g.boards, len(g.numbers))
	for i, number := range g.numbers {
		g.boards[i].start(g, number)
		g.AddBoard(&g.boards[i])
	}
}

// outcome returns that of the attempt in place i, and whether it has found a puzzle.
func (g *attempts) outcome(i int) (f find, found bool) {
	if g.request.isGrid() {
		f = g.each[i].find()
	} else {
		f = g.boards[i].find()
	}
	f.attempt = g.numbers[i]
	return f, f.result.Status == solver.Unique
}

// finds yields the puzzles found so far, in the order of their attempts.
func (g *attempts) finds() iter.Seq[find] {
	return func(yield func(find) bool) {
		for i := range g.numbers {
			if f, found := g.outcome(i); found && !yield(f) {
				return
			}
		}
	}
}
