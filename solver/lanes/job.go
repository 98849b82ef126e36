package lanes

import "github.com/gridmill/gridmill/solver"

// A job is the search of one puzzle. It keeps its score in the result, which
// stays [solver.Pending] until the job ends.
type job struct {
	ring   node // its end and start; ring.guesses are those after the last node
	from   *held
	index  int            // in from
	result *solver.Result // nil if the job is free
	share  share          // of time, less the clock's reading for each lane that it has
	second solver.Grid    // solution, if the batch wants it
}

// start begins the search of a puzzle in an idle lane.
func (e *engine) start(lane int, from *held, index int) {
	j := e.freeJobs[len(e.freeJobs)-1]
	e.freeJobs = e.freeJobs[:len(e.freeJobs)-1]
	j.from, j.index, j.result, j.share = from, index, &from.Results[index], 0

	root := e.pool.get()
	root.next, root.prev = &j.ring, &j.ring
	j.ring.next, j.ring.prev, j.ring.guesses = root, root, 0
	e.kernel.load(&root.board, &from.Puzzles[index])
	e.occupy(lane, j, root)
}

// retire takes a node that can go no further out of its lane, and moves its
// job on.
func (e *engine) retire(lane int, alive bool) {
	n, j := e.nodes[lane], e.owner[lane]
	e.vacate(lane)
	if alive {
		n.lane = parked
	} else {
		n.next.guesses += n.guesses
		n.unlink()
		e.pool.put(n)
	}
	e.advance(j, lane)
}

// advance counts the solutions that have reached the front of a job, and then
// either ends the job or sees to it that its first node has a lane.
func (e *engine) advance(j *job, idleLane int) {
	for {
		first := j.ring.next
		switch {
		case first.guesses > e.budget:
			j.result.Guesses += e.budget
			e.giveUp(j)
		case first == &j.ring:
			j.result.Guesses += first.guesses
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
	j.result.Guesses += n.guesses
	n.unlink()
	e.pool.put(n)
}

// status sums up a search that has reached the limit or seen the whole tree.
func (e *engine) status(j *job) solver.Status {
	switch solutions := j.result.Solutions; {
	case solutions > 1:
		if j.from.Seconds != nil {
			j.from.Seconds[j.index] = j.second
		}
		return solver.Multiple
	case solutions == 1 && e.opts.Limit <= 1:
		return solver.Solved
	case solutions == 1:
		return solver.Unique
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
	result.Time += j.share.duration()
	e.intake.finished(from)
}

// drop frees a job with its nodes and lanes.
func (e *engine) drop(j *job) {
	for n := j.ring.next; n != &j.ring; {
		if n.lane >= 0 {
			e.vacate(n.lane)
		}
		next := n.next
		e.pool.put(n)
		n = next
	}
	j.result = nil
	e.freeJobs = append(e.freeJobs, j)
}
