package lanes

import "github.com/gridmill/gridmill/solver"

// A job is the search of one puzzle. It keeps its score in the result, which
// stays [solver.Pending] until the job ends.
type job struct {
	// ring is the end and the start of its nodes. Its guesses and work are those
	// after the last node, and its board is room for the second solution.
	ring   node
	from   *held
	index  int            // in from
	result *solver.Result // there, or nil if the job is free
}

// A seat is what a lane works on while it is away.
type seat struct {
	node *node
	job  *job
}

// open makes a job of the puzzle in a lane's home.
func (e *engine) open(from *held, lane int) {
	if len(e.freeJobs) == 0 {
		e.addJobs()
	}
	j, t := e.freeJobs[len(e.freeJobs)-1], &e.tasks[lane]
	e.freeJobs = e.freeJobs[:len(e.freeJobs)-1]
	j.from, j.index, j.result = from, t.index, &from.Results[t.index]
	*j.result = solver.Result{}

	root := e.pool.get()
	root.board = e.homes[lane]
	root.next, root.guesses, root.work = &j.ring, 0, e.round-t.began
	j.ring.next, j.ring.guesses, j.ring.work = root, 0, 0
	from.atHome.remove(lane)
	e.occupy(lane, j, root)
}

func (e *engine) addJobs() {
	jobs := make([]job, 32)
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

// advance counts the solutions that have reached the front of a job, and then
// either ends the job or sees to it that its first node has a lane.
func (e *engine) advance(j *job, idleLane int) {
	for {
		first := j.ring.next
		switch {
		case first.guesses > e.budget:
			e.giveUp(j)
		case first == &j.ring:
			j.take(first)
			e.finish(j, e.status(j))
		case first.lane == dead:
			e.pool.unlinkNext(&j.ring)
			continue
		case first.lane == waiting:
			e.occupy(idleLane, j, first)
		case first.lane == parked:
			if e.count(j, first); j.result.Solutions < e.opts.Limit {
				continue
			}
			e.finish(j, e.status(j))
		}
		return
	}
}

// count takes a solved node off the front of a job.
func (e *engine) count(j *job, n *node) {
	switch r := j.result; {
	case r.Solutions == 0:
		e.store(&r.Solution, &n.board)
	case r.Solutions == 1 && j.from.Seconds != nil:
		j.ring.board = n.board
	}
	j.result.Solutions++
	j.take(n)
	e.pool.unlinkNext(&j.ring)
}

func (e *engine) store(solution *solver.Grid, b *board) {
	e.lists.solutions[0], e.lists.boards[0] = solution, b
	e.kernel.store(e.lists.solutions[:1], e.lists.boards[:1])
}

// take adds the stretch of the search that ends at a node to the result.
func (j *job) take(n *node) {
	j.result.Guesses += n.guesses
	j.result.Work += n.work
	n.guesses, n.work = 0, 0
}

// status sums up a search that has reached the limit or seen the whole tree.
func (e *engine) status(j *job) solver.Status {
	switch solutions := j.result.Solutions; {
	case solutions > 1:
		if j.from.Seconds != nil {
			e.store(&j.from.Seconds[j.index], &j.ring.board)
		}
		return solver.Multiple
	case solutions == 1:
		return e.onlyOne
	}
	// To the circuit, clashing givens are a dead end like any other.
	if _, clash := j.from.Puzzles[j.index].Clash(); clash {
		return solver.Invalid
	}
	return solver.Unsolvable
}

func (e *engine) finish(j *job, status solver.Status) {
	j.result.Status, j.result.Time = status, e.ledger.charge(j.result.Work)
	j.from.unfinished--
	e.drop(j)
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
	j.result = nil
	e.freeJobs = append(e.freeJobs, j)
}
