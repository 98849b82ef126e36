package lanes

import "github.com/gridmill/gridmill/solver"

// A job is the search of one puzzle. It keeps its score in the result, which
// stays [solver.Pending] until the job ends.
type job struct {
	task               // its result is nil if the job is free
	ring   node        // its end and start; its guesses and work are those after the last node
	second solver.Grid // solution, if the batch wants it
}

// open makes a job of the puzzle in a lane's home.
func (e *engine) open(lane int) {
	j := e.freeJobs[len(e.freeJobs)-1]
	e.freeJobs = e.freeJobs[:len(e.freeJobs)-1]
	j.task = e.tasks[lane]

	root := e.pool.get()
	root.board, root.work = e.homes[lane], e.round-j.began
	root.next, root.prev = &j.ring, &j.ring
	j.ring.next, j.ring.prev, j.ring.guesses, j.ring.work = root, root, 0, 0
	e.occupy(lane, j, root)
}

// occupy sets a lane to work on a node of a job.
func (e *engine) occupy(lane int, j *job, n *node) {
	e.seat(lane, n)
	e.owner[lane] = j
	e.busy.add(lane)
	e.away.add(lane)
}

func (e *engine) seat(lane int, n *node) {
	e.boards[lane], e.nodes[lane], n.lane = &n.board, n, int32(lane)
	n.work -= e.round
}

// vacate sends a lane home, idle.
func (e *engine) vacate(lane int) {
	e.boards[lane] = &e.homes[lane]
	e.busy.remove(lane)
	e.away.remove(lane)
}

// retire takes a node that can go no further out of its lane, and moves its
// job on.
func (e *engine) retire(lane int, alive bool) {
	n := e.nodes[lane]
	n.work += e.round
	if alive {
		n.lane = parked
	} else {
		next := n.next
		next.guesses += n.guesses
		next.work += n.work
		n.unlink()
		e.pool.put(n)
		if next.lane == waiting { // plain backtracking
			e.seat(lane, next)
			return
		}
	}
	e.vacate(lane)
	e.advance(e.owner[lane], lane)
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
		e.kernel.store(&r.Solution, &n.board)
	case r.Solutions == 1 && j.from.Seconds != nil:
		e.kernel.store(&j.second, &n.board)
	}
	j.result.Solutions++
	j.take(n)
	n.unlink()
	e.pool.put(n)
}

// take adds the stretch of the search that ends at a node to the result.
func (j *job) take(n *node) {
	j.result.Guesses += int64(n.guesses)
	j.result.Work += n.work
	n.work = 0
}

// status sums up a search that has reached the limit or seen the whole tree.
func (e *engine) status(j *job) solver.Status {
	switch solutions := j.result.Solutions; {
	case solutions > 1:
		if j.from.Seconds != nil {
			j.from.Seconds[j.index] = j.second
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

// finish ends a job, and hands its batch back if it was the last.
func (e *engine) finish(j *job, status solver.Status) {
	result, from := j.result, j.from
	e.drop(j)
	result.Status = status
	e.intake.finished(from, result.Work)
}

// drop frees a job with its nodes and lanes. No puzzle pays for the work that
// is left in them.
func (e *engine) drop(j *job) {
	e.ledger.work -= j.ring.work
	for n := j.ring.next; n != &j.ring; {
		if n.lane >= 0 {
			e.vacate(int(n.lane))
			n.work += e.round
		}
		e.ledger.work -= n.work
		next := n.next
		e.pool.put(n)
		n = next
	}
	j.result = nil
	e.freeJobs = append(e.freeJobs, j)
}
