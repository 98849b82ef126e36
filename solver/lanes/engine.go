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
	budget  int64         // of guesses with no new solution, before a job leaves the lanes
	onlyOne solver.Status // of a search that ends with one solution
	round   int64         // how many have been run
	report  report        // of the last

	all  laneSet // those that the kernel has
	idle laneSet
	away laneSet // those that work for a job; a batch knows those at home

	// By lane:
	boards []*board // its home, or its node's
	homes  []board
	tasks  []task // while it is busy at home
	seats  []seat // while it is away

	jobs     []*job // all that were ever needed
	freeJobs []*job
	pool     pool
	intake   intake
	ledger   ledger
	fallback fallback
	lists    lists
}

// A task is a puzzle that has begun.
type task struct {
	index int   // in its batch
	began int64 // after so many of the engine's rounds
}

// lists are room, an element for each lane, for what one call of the kernel takes.
type lists struct {
	boards    []*board
	solutions []*solver.Grid
	nodes     []*node
	cells     []solver.Cell
}

func newEngine(k kernel, opts solver.Options) *engine {
	opts.Limit = cmp.Or(opts.Limit, solver.DefaultLimit)
	opts.MaxGuesses = max(cmp.Or(opts.MaxGuesses, search.DefaultMaxGuesses), 0)
	n := k.lanes()
	e := &engine{
		kernel: k, opts: opts, budget: min(opts.MaxGuesses, search.HandOverGuesses), onlyOne: solver.Unique,
		boards: make([]*board, n), homes: make([]board, n), tasks: make([]task, n), seats: make([]seat, n),
		ledger: ledger{lanes: n},
		lists:  lists{make([]*board, n), make([]*solver.Grid, n), make([]*node, n), make([]solver.Cell, n)},
	}
	if opts.Limit <= 1 {
		e.onlyOne = solver.Solved
	}
	for lane := range n {
		e.all.add(lane)
		e.boards[lane] = &e.homes[lane]
	}
	e.idle, e.intake.ledger = e.all, &e.ledger
	return e
}

// Solve implements [solver.Solver].
func (e *engine) Solve(ctx context.Context, feed solver.Feed) error {
	e.intake.ctx, e.intake.feed = ctx, feed
	defer e.reset()
	e.ledger.resume()
	for {
		e.fill()
		busy := len(e.boards) - e.idle.len()
		if err := cmp.Or(e.intake.err, ctx.Err()); err != nil || busy == 0 {
			return err
		}
		e.ledger.book()
		e.kernel.round(e.boards, &e.report)
		e.ledger.endRound(busy)
		e.round++
		e.serve(&e.report)
		e.intake.handBack()
	}
}

// fill gives each idle lane a new puzzle or, failing that, a waiting node.
func (e *engine) fill() {
	for !e.idle.empty() && e.intake.err == nil {
		from, first, puzzles := e.intake.next(e.idle.len())
		if len(puzzles) == 0 {
			e.workAhead()
			return
		}
		e.begin(from, first, puzzles)
	}
}

// begin loads some puzzles of a batch, from first on, into the homes of idle lanes.
func (e *engine) begin(from *held, first int, puzzles []solver.Grid) {
	var lanes laneSet
	e.idle.move(len(puzzles), &lanes)
	for i := range lanes {
		from.atHome[i] |= lanes[i]
	}
	tasks, homes, boards, round, n := e.tasks, e.homes, e.lists.boards, e.round, 0
	for lane := range lanes.each() {
		tasks[lane], boards[n] = task{first + n, round}, &homes[lane]
		n++
	}
	if !e.kernel.load(boards[:n], puzzles, from.Results[first:]) {
		e.intake.refuse(from.Batch)
	}
}

// reset drops the puzzles that an error has cut short, and the caller's data.
func (e *engine) reset() {
	for _, from := range e.intake.slots {
		for lane := range from.atHome.each() {
			from.Results[e.tasks[lane].index] = solver.Result{}
		}
	}
	for _, j := range e.jobs {
		if j.result != nil {
			*j.result = solver.Result{}
			e.drop(j)
		}
	}
	clear(e.lists.solutions)
	e.idle, e.ledger.work = e.all, 0
	e.intake.reset()
}
