package lanes

const (
	// lookahead is how far along a job's ring idle lanes look for work, in nodes
	// for each lane. Solved nodes stay in the ring until they reach its front, so
	// while counting, work done further ahead would only pile up.
	lookahead = 4
	// maxNodes is the memory, 8 MiB, at which idle lanes stop working ahead.
	maxNodes = 1 << 16
)

// workAhead puts the idle lanes to work on waiting nodes, spread over the jobs.
// For the lanes that are left, it makes jobs of stacks.
func (e *engine) workAhead() {
	lanes, jobs := e.idle.len(), len(e.jobs)-len(e.freeJobs)
	for i := 0; jobs > 0 && lanes > 0 && e.pool.inUse() < maxNodes; i++ {
		if j := e.jobs[i]; j.from != nil {
			lanes -= e.help(j, (lanes+jobs-1)/jobs)
			jobs--
		}
	}
	for lane := range e.stacked.each() {
		if lanes == 0 || e.pool.inUse() >= maxNodes {
			return
		}
		if e.stacks[lane].depth > 0 {
			lanes -= e.help(e.open(lane), lanes)
		}
	}
}

// help gives up to quota idle lanes to a job's earliest waiting nodes, and
// returns how many it gave.
func (e *engine) help(j *job, quota int) (given int) {
	before := &j.ring
	for left := lookahead * e.lanes; left > 0 && given < quota && before.next != &j.ring; left-- {
		switch n := before.next; n.lane {
		case dead:
			e.pool.unlinkNext(before)
			continue
		case waiting:
			e.occupy(e.idle.lowest(), j, n)
			given++
		}
		before = before.next
	}
	return given
}
