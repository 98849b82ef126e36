package lanes

// A stack is the depth-first search of a puzzle in one lane. Its boards are that
// lane's in the engine's levels: the lane works on the one at depth, and those
// below it wait their turn. So to backtrack is only to step down.
type stack struct {
	fruitless int32 // guesses since the last solution
	depth     uint8
}

// startStacks begins to search those puzzles of a batch that are at home in some lanes.
func (e *engine) startStacks(from *held, lanes *laneSet) {
	for lane := range from.atHome.and(lanes) {
		e.stacks[lane] = stack{}
		e.accounts[lane].open(from, e.tasks[lane].index)
	}
	for i := range lanes {
		e.stacked[i] |= from.atHome[i] & lanes[i]
		from.atHome[i] &^= lanes[i]
	}
}

// push adds a guess in each stacked lane of a set.
func (e *engine) push(lanes *laneSet) {
	if e.levels[e.deepest+1] == nil {
		e.levels[e.deepest+1] = make([]board, e.lanes)
	}
	g := &e.guesses
	n, deepest, longest := g.n, e.deepest, int32(0)
	for lane := range lanes.and(&e.stacked) {
		s := &e.stacks[lane]
		depth, fruitless := s.depth+1, s.fruitless+1
		s.depth, s.fruitless = depth, fruitless
		deepest, longest = max(deepest, int(depth)), max(longest, fruitless)
		first := &e.levels[depth][lane]
		g.firsts[n%maxLanes], g.rests[n%maxLanes], e.boards[lane] = first, e.boards[lane], first
		n++
	}
	g.n, g.overBudget, e.deepest = n, g.overBudget || int64(longest) > e.budget, deepest
}

// pop moves each stacked lane of a set on to its next board, or ends its search.
func (e *engine) pop(lanes *laneSet) {
	var ended laneSet
	for lane := range lanes.and(&e.stacked) {
		if s := &e.stacks[lane]; s.depth > 0 {
			s.depth--
			e.boards[lane] = &e.levels[s.depth][lane]
		} else {
			ended.add(lane)
		}
	}
	for lane := range ended.each() {
		e.conclude(e.settle(lane))
		e.boards[lane] = &e.homes[lane]
	}
	for i := range ended {
		e.stacked[i] &^= ended[i]
		e.idle[i] |= ended[i]
	}
}

// settle moves the stretch of a lane's search since its last solution to its account.
func (e *engine) settle(lane int) *account {
	a, s, t := &e.accounts[lane], &e.stacks[lane], &e.tasks[lane]
	a.add(int64(s.fruitless), e.round-t.since)
	s.fruitless, t.since = 0, e.round
	return a
}

// countStacked counts the solution in each lane, and empties the stacks that
// have reached the limit.
func (e *engine) countStacked(solved *laneSet) {
	solutions, boards, n := &e.lists.solutions, &e.lists.boards, 0
	for lane := range solved.and(&e.stacked) {
		a := e.settle(lane)
		if solutions[n], boards[n] = a.countSolution(), e.boards[lane]; solutions[n] != nil {
			n++
		}
		if a.solutions >= e.opts.Limit {
			e.stacks[lane].depth = 0
		}
	}
	e.kernel.store(solutions[:n], boards[:n])
}
