package lanes

// guesses are those of one round. Each splits a board at a cell: the lane goes
// on with the first half, and the rest waits its turn.
type guesses struct {
	firsts, rests [maxLanes]*board
	n             uint
	overBudget    bool // is some search, by its guess
}

// guess makes a guess in each lane that has not just lost its job. The quick
// lanes make the one that the circuit has proposed.
func (e *engine) guess(careful, quick *laneSet) {
	g := &e.guesses
	g.n, g.overBudget = 0, false
	e.push(careful)
	e.fork(careful)
	e.kernel.choose(g.rests[:g.n])
	e.push(quick)
	e.fork(quick)
	e.kernel.split(g.firsts[:g.n], g.rests[:g.n])
	if g.overBudget {
		e.parkOverBudget()
	}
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
