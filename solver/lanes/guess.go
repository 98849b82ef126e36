package lanes

import (
	"slices"

	"github.com/gridmill/gridmill/solver"
)

// guesses are those of one round. Each splits a board at a cell: the lane goes
// on with the first half, and the rest waits its turn.
type guesses struct {
	// The kernel may use as many elements as it has lanes, from wherever it starts.
	cells         [2 * maxLanes]solver.Cell
	firsts, rests [2 * maxLanes]*board
	n             uint
	overBudget    bool // is some search, by its guess
}

// guess makes a guess in each lane that has not just lost its job. Choosing the
// cell with care pays only in the wide lanes: in the others, any guess soon ends
// in a solution or a dead end.
func (e *engine) guess(narrow, wide *laneSet) {
	g := &e.guesses
	g.n, g.overBudget = 0, false
	e.push(narrow)
	e.fork(narrow)
	chosen := g.n
	e.kernel.anyOpen(g.cells[:chosen], g.rests[:chosen])
	for i := range slices.Backward(g.cells[:chosen]) {
		if g.cells[i] == noCell {
			chosen--
			g.swap(uint(i), chosen)
		}
	}
	e.push(wide)
	e.fork(wide)
	e.kernel.choose(g.cells[chosen:g.n], g.rests[chosen:g.n])
	e.kernel.split(g.cells[:g.n], g.firsts[:g.n], g.rests[:g.n])
	if g.overBudget {
		e.parkOverBudget()
	}
}

func (g *guesses) swap(i, j uint) {
	g.cells[i], g.cells[j] = g.cells[j], g.cells[i]
	g.firsts[i], g.firsts[j] = g.firsts[j], g.firsts[i]
	g.rests[i], g.rests[j] = g.rests[j], g.rests[i]
}

// parkOverBudget takes each search that has guessed too often out of its lane.
func (e *engine) parkOverBudget() {
	for lane := range e.stacked.each() {
		if int64(e.stacks[lane].fruitless) > e.budget {
			e.open(lane)
		}
	}
	for lane := range e.away.each() {
		if e.away.has(lane) && e.seats[lane].node.guesses > e.budget {
			e.retire(lane, parked)
		}
	}
}
