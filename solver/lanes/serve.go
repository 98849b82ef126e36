package lanes

import "github.com/gridmill/gridmill/solver"

// serve attends to the lanes that have come to rest in a round.
func (e *engine) serve(r *report) {
	// A grid that the last sweep has filled is cheaper to check than to sweep again.
	var filled laneSet
	for i := range filled {
		filled[i] = r.alive[i] & r.moved[i] & r.solved[i] &^ e.idle[i]
	}
	for lane := range filled.each() {
		if e.boards[lane].followsRules() {
			r.moved.remove(lane)
		}
	}

	var solved, failed, narrow, wide, unsolved laneSet
	for i := range solved {
		busy := e.all[i] &^ e.idle[i]
		resting := busy & r.alive[i] &^ r.moved[i]
		stuck := resting &^ r.solved[i]
		solved[i], failed[i] = resting&r.solved[i], busy&^r.alive[i]
		narrow[i], wide[i], unsolved[i] = stuck&^r.wide[i], stuck&r.wide[i], stuck|failed[i]
	}
	for _, from := range e.intake.slots {
		if !from.atHome.empty() {
			e.deliver(from, &solved)
			for lane := range from.atHome.and(&unsolved) {
				e.open(from, lane)
			}
		}
	}
	// Guessing comes last, so that it reuses the nodes just freed, which are in cache.
	e.backtrack(&failed)
	for lane := range solved.and(&e.away) {
		e.retire(lane, parked)
	}
	e.branch(&narrow, &wide)
}

// deliver fills in the results of a batch's puzzles that were solved at home.
func (e *engine) deliver(from *held, solved *laneSet) {
	results, solutions, boards := from.Results, e.lists.solutions, e.lists.boards
	n, total := 0, int64(0)
	for lane := range from.atHome.and(solved) {
		r, work := &results[e.tasks[lane].index], e.round-e.tasks[lane].began
		r.Status, r.Solutions, r.Guesses, r.Work, r.Time = e.onlyOne, 1, 0, work, e.ledger.price(work)
		solutions[n], boards[n] = &r.Solution, &e.homes[lane]
		n, total = n+1, total+work
	}
	e.kernel.store(solutions[:n], boards[:n])
	e.ledger.charge(total)
	from.unfinished -= n
	for i := range solved {
		e.idle[i] |= from.atHome[i] & solved[i]
		from.atHome[i] &^= solved[i]
	}
}

// backtrack gives each lane, whose node is dead, the next node of its job, unless
// another lane has that or there is none.
func (e *engine) backtrack(lanes *laneSet) {
	var stranded laneSet
	for lane := range lanes.each() {
		n := e.seats[lane].node
		next := n.next
		if next.lane != waiting {
			stranded.add(lane)
			continue
		}
		n.board, n.next = next.board, next.next
		n.guesses += next.guesses
		n.work += next.work
		e.pool.put(next)
	}
	for lane := range stranded.each() {
		e.retire(lane, dead)
	}
}

// retire leaves a lane's node parked or dead, and moves its job on.
func (e *engine) retire(lane, state int) {
	if !e.away.has(lane) { // its job has just ended in another lane
		return
	}
	s := e.seats[lane]
	e.vacate(s.node)
	s.node.lane = state
	e.advance(s.job, lane)
}

// branch makes a guess in each lane. Choosing the cell with care pays only in the
// wide lanes: in the others, any guess soon ends in a solution or a dead end.
func (e *engine) branch(narrow, wide *laneSet) {
	var overBudget laneSet
	for lane := range narrow.and(&e.away) {
		n := e.seats[lane].node
		if cell, ok := n.anyOpen(); ok {
			e.guess(n, cell, &overBudget)
		} else {
			wide.add(lane)
		}
	}
	nodes, boards, count := e.lists.nodes, e.lists.boards, 0
	for lane := range wide.and(&e.away) {
		nodes[count], boards[count] = e.seats[lane].node, e.boards[lane]
		count++
	}
	cells := e.lists.cells[:count]
	e.kernel.choose(cells, boards[:count])
	for i, cell := range cells {
		e.guess(nodes[i], cell, &overBudget)
	}
	for lane := range overBudget.each() {
		e.retire(lane, parked)
	}
}

// guess places a cell's lowest candidate and leaves the others to a new node,
// unless that guess is over the budget.
func (e *engine) guess(n *node, cell solver.Cell, overBudget *laneSet) {
	if n.guesses++; n.guesses > e.budget {
		overBudget.add(n.lane)
		return
	}
	rest := e.pool.get()
	rest.lane, rest.guesses, rest.work = waiting, 0, 0
	n.split(cell, &rest.board)
	rest.next, n.next = n.next, rest
}
