package lanes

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

	var solved, failed, careful, quick, ended, unsolved laneSet
	for i := range solved {
		busy := e.all[i] &^ e.idle[i]
		resting := busy & r.alive[i] &^ r.moved[i]
		stuck := resting &^ r.solved[i]
		solved[i], failed[i] = resting&r.solved[i], busy&^r.alive[i]
		// Care pays in a puzzle's first guess, and while the position is wide.
		// Any other guess soon ends in a solution or a dead end.
		quick[i] = stuck & (e.stacked[i] | e.away[i]) &^ r.wide[i]
		careful[i] = stuck &^ quick[i]
		ended[i], unsolved[i] = solved[i]|failed[i], stuck|failed[i]
	}
	for _, from := range e.intake.slots {
		if !from.atHome.empty() {
			e.deliver(from, &solved)
			e.startStacks(from, &unsolved)
		}
	}
	e.countStacked(&solved)
	e.pop(&ended)
	e.backtrack(&failed)
	for lane := range solved.and(&e.away) {
		e.retire(lane, parked)
	}
	e.guess(&careful, &quick)
}

// deliver fills in the results of a batch's puzzles that were solved at home.
func (e *engine) deliver(from *held, solved *laneSet) {
	results, solutions, boards := from.Results, &e.lists.solutions, &e.lists.boards
	n, total := 0, int64(0)
	for lane := range from.atHome.and(solved) {
		r, work := &results[e.tasks[lane].index], e.round-e.tasks[lane].since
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
