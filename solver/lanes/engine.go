package lanes

import (
	"cmp"
	"context"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// An engine keeps the lanes of a kernel busy.
//
// A puzzle starts in its lane's home board, and most are solved right there. One
// that is not becomes a job, whose nodes come from the pool.
type engine struct {
	kernel  kernel
	opts    solver.Options
	budget  int32         // of guesses with no new solution, before a job leaves the lanes
	onlyOne solver.Status // of a search that ends with one solution

	all  laneSet // those that the kernel has
	busy laneSet
	away laneSet // the busy ones that work for a job

	// By lane:
	boards [maxLanes]*board // its home, or its node's
	homes  []board
	tasks  [maxLanes]task  // while it is busy at home
	nodes  [maxLanes]*node // while it is away
	owner  [maxLanes]*job  // likewise

	jobs     []job // as many as lanes, since every job has one
	freeJobs []*job
	pool     pool
	intake   intake
	ledger   ledger
	round    int64 // how many have been run
	fallback fallback
	stuck    stuck
}

// A task is a puzzle that has begun.
type task struct {
	from   *held
	index  int            // in from
	result *solver.Result // there
	began  int64          // after so many of the engine's rounds
}

func newEngine(k kernel, opts solver.Options) *engine {
	opts.Limit = cmp.Or(opts.Limit, solver.DefaultLimit)
	opts.MaxGuesses = max(cmp.Or(opts.MaxGuesses, search.DefaultMaxGuesses), 0)
	e := &engine{kernel: k, opts: opts, budget: int32(min(opts.MaxGuesses, handOverGuesses)), onlyOne: solver.Unique}
	if opts.Limit <= 1 {
		e.onlyOne = solver.Solved
	}
	e.homes, e.jobs, e.freeJobs = make([]board, k.lanes()), make([]job, k.lanes()), make([]*job, k.lanes())
	for lane := range k.lanes() {
		e.all.add(lane)
		e.boards[lane], e.freeJobs[lane] = &e.homes[lane], &e.jobs[lane]
	}
	e.intake.ledger = &e.ledger
	return e
}

// Solve implements [solver.Solver].
func (e *engine) Solve(ctx context.Context, feed solver.Feed) error {
	e.intake.ctx, e.intake.feed = ctx, feed
	defer e.reset()
	e.ledger.start()
	for {
		e.fill()
		if err := cmp.Or(e.intake.err, ctx.Err()); err != nil || e.busy == (laneSet{}) {
			return err
		}
		report := e.kernel.round(&e.boards)
		e.round++
		e.ledger.tick(e.busy.len())
		e.serve(&report)
	}
}

// fill gives each idle lane a new puzzle or, failing that, a waiting node.
func (e *engine) fill() {
	for lane := range e.all.minus(e.busy).each {
		from, index := e.intake.next()
		if from == nil {
			e.workAhead()
			return
		}
		t := &e.tasks[lane]
		t.from, t.index, t.result, t.began = from, index, &from.Results[index], e.round
		e.busy.add(lane)
		e.kernel.load(&e.homes[lane], &from.Puzzles[index])
	}
}

// serve attends to the lanes that have come to rest in a round.
func (e *engine) serve(r *report) {
	resting := e.busy.minus(r.alive.and(r.moved))
	solved := resting.and(r.alive).and(r.solved)
	e.deliver(solved.minus(e.away))
	for lane := range resting.minus(solved).minus(e.away).each {
		e.open(lane)
	}
	branched := e.branch(resting.and(r.alive).minus(solved), &r.wide)
	for lane := range resting.and(e.away).minus(branched).each {
		if e.away.has(lane) { // else its job has just ended in another lane
			e.retire(lane, r.alive.has(lane))
		}
	}
}

// deliver fills in the results of puzzles that were solved with no guess.
func (e *engine) deliver(lanes laneSet) {
	e.busy = e.busy.minus(lanes)
	for lane := range lanes.each {
		t := &e.tasks[lane]
		result := t.result
		result.Status, result.Solutions, result.Work = e.onlyOne, 1, e.round-t.began
		e.kernel.store(&result.Solution, &e.homes[lane])
		e.intake.finished(t.from, result.Work)
	}
}

// reset drops the puzzles that an error has cut short, and the caller's data.
func (e *engine) reset() {
	for e.away != (laneSet{}) {
		j := e.owner[e.away.lowest()]
		*j.result = solver.Result{}
		e.drop(j)
	}
	e.busy = laneSet{}
	e.intake.reset()
}
