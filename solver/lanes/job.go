package lanes

// A job is the search of one puzzle, which several lanes can share.
type job struct {
	// ring is the end and the start of its nodes. Its guesses and work are those
	// after the last node.
	ring    node
	account // which is from no batch if the job is free
}

// A seat is what a lane works on while it is away.
type seat struct {
	node *node
	job  *job
}

// open makes a job of a lane's stack, with a node for each board.
func (e *engine) open(lane int) *job {
	if len(e.freeJobs) == 0 {
		e.addJobs()
	}
	j, s := e.freeJobs[len(e.freeJobs)-1], &e.stacks[lane]
	e.freeJobs = e.freeJobs[:len(e.freeJobs)-1]
	j.account, j.ring.next, j.ring.guesses, j.ring.work = e.accounts[lane], &j.ring, 0, 0
	for _, level := range e.levels[:s.depth+1] {
		n := e.pool.get()
		*n = node{board: level[lane], next: j.ring.next, lane: waiting}
		j.ring.next = n
	}
	first := j.ring.next
	first.guesses, first.work = int64(s.fruitless), e.round-e.tasks[lane].since
	e.stacked.remove(lane)
	e.occupy(lane, j, first)
	return j
}

func (e *engine) addJobs() {
	jobs := written[job](32)
	for i := range jobs {
		e.jobs, e.freeJobs = append(e.jobs, &jobs[i]), append(e.freeJobs, &jobs[i])
	}
}

// occupy sets a lane to work on a node of a job.
func (e *engine) occupy(lane int, j *job, n *node) {
	e.boards[lane], e.seats[lane], n.lane = &n.board, seat{n, j}, lane
	n.work -= e.round
	e.idle.remove(lane)
	e.away.add(lane)
}

// vacate sends a node's lane home, idle.
func (e *engine) vacate(n *node) {
	n.work += e.round
	e.boards[n.lane] = &e.homes[n.lane]
	e.idle.add(n.lane)
	e.away.remove(n.lane)
}

// fork adds a guess in each away lane of a set. The rest becomes a new node.
func (e *engine) fork(lanes *laneSet) {
	g := &e.guesses
	for lane := range lanes.and(&e.away) {
		n, rest := e.seats[lane].node, e.pool.get()
		rest.board, rest.lane, rest.guesses, rest.work = n.board, waiting, 0, 0
		rest.next, n.next = n.next, rest
		n.guesses++
		g.firsts[g.n], g.rests[g.n] = &n.board, &rest.board
		g.n, g.overBudget = g.n+1, g.overBudget || n.guesses > e.budget
	}
}

// backtrack gives each away lane of a set, whose node is dead, the next node of
// its job, unless another lane has that or there is none.
func (e *engine) backtrack(lanes *laneSet) {
	var stranded laneSet
	for lane := range lanes.and(&e.away) {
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

// advance counts the solutions that have reached the front of a job, and then
// either ends the job or sees to it that its first node has a lane.
func (e *engine) advance(j *job, idleLane int) {
	for {
		first := j.ring.next
		switch {
		case first.guesses > e.budget:
			e.giveUp(&j.account)
			e.drop(j)
		case first == &j.ring:
			j.take(first)
			e.conclude(&j.account)
			e.drop(j)
		case first.lane == dead:
			e.pool.unlinkNext(&j.ring)
			continue
		case first.lane == waiting:
			e.occupy(idleLane, j, first)
		case first.lane == parked:
			if e.count(j, first); j.solutions < e.opts.Limit {
				continue
			}
			e.conclude(&j.account)
			e.drop(j)
		}
		return
	}
}

// count takes a solved node off the front of a job.
func (e *engine) count(j *job, n *node) {
	if solution := j.countSolution(); solution != nil {
		e.lists.solutions[0], e.lists.boards[0] = solution, &n.board
		e.kernel.store(e.lists.solutions[:1], e.lists.boards[:1])
	}
	j.take(n)
	e.pool.unlinkNext(&j.ring)
}

// take moves the stretch of the search that ends at a node to the account.
func (j *job) take(n *node) {
	j.add(n.guesses, n.work)
	n.guesses, n.work = 0, 0
}

// drop frees a job with its nodes and lanes. No puzzle pays for the work that
// is left in them.
func (e *engine) drop(j *job) {
	e.ledger.work -= j.ring.work
	for n := j.ring.next; n != &j.ring; {
		if n.lane >= 0 {
			e.vacate(n)
		}
		e.ledger.work -= n.work
		next := n.next
		e.pool.put(n)
		n = next
	}
	j.from = nil
	e.freeJobs = append(e.freeJobs, j)
}
