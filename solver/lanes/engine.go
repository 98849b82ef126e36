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
// that needs a guess goes on in that lane, as a stack. If other lanes have nothing
// to do, it becomes a job, which they can share.
type engine struct {
	kernel  kernel
	opts    solver.Options
	budget  int64         // of guesses with no new solution, before a job leaves the lanes
	onlyOne solver.Status // of a search that ends with one solution
	round   int64         // how many have been run
	report  report        // of the last

	// A lane is idle, at home, stacked or away. A batch knows those at home.
	lanes   int     // that the kernel has
	all     laneSet // likewise
	idle    laneSet
	stacked laneSet
	away    laneSet // those that work for a job

	homes   []board
	levels  [256][]board // of the stacks, by depth and lane; the first is homes
	deepest int          // that a stack has ever been

	jobs     []*job // all that were ever needed
	freeJobs []*job
	pool     pool
	intake   intake
	ledger   ledger
	fallback fallback
	// marks is nil, except in the engine for pencilmarks, which takes one batch
	// at a time. There it has those of each puzzle.
	marks [][]uint16

	// By lane:
	boards   [maxLanes]*board  // the one that it works on
	tasks    [maxLanes]task    // while it is at home or stacked
	stacks   [maxLanes]stack   // while it is stacked
	accounts [maxLanes]account // likewise
	seats    [maxLanes]seat    // while it is away

	guesses guesses
	// lists are room, an element for each lane, for what a load or a store takes.
	lists struct {
		boards    [maxLanes]*board
		solutions [maxLanes]*solver.Grid
	}
}

// A task is a puzzle that has begun.
type task struct {
	index int   // in its batch
	since int64 // the engine's rounds before it began, or at its last solution
}

func newEngine(k kernel, opts solver.Options) *engine {
	others := otherBoards{kernel: k, opts: opts}
	opts.Limit = cmp.Or(opts.Limit, solver.DefaultLimit)
	opts.MaxGuesses = max(cmp.Or(opts.MaxGuesses, search.DefaultMaxGuesses), 0)
	n := k.lanes()
	e := &engine{
		kernel: k, opts: opts, budget: min(opts.MaxGuesses, search.HandOverGuesses), onlyOne: solver.Unique,
		lanes: n, homes: written[board](n), ledger: ledger{lanes: n},
	}
	if opts.Limit <= 1 {
		e.onlyOne = solver.Solved
	}
	for lane := range n {
		e.all.add(lane)
		e.boards[lane] = &e.homes[lane]
	}
	e.idle, e.levels[0], e.intake.ledger = e.all, e.homes, &e.ledger
	e.intake.others = others
	return e
}

// written returns n zero elements. Fresh memory that is read before it is written
// costs two page faults, of which the second interrupts the other cores.
func written[T any](n int) []T {
	elements := make([]T, n)
	clear(elements)
	return elements
}

// Solve implements [solver.Solver].
func (e *engine) Solve(ctx context.Context, feed solver.Feed) error {
	e.intake.ctx, e.intake.feed = ctx, feed
	defer e.reset()
	e.ledger.resume()
	for {
		e.fill()
		busy := e.all.len() - e.idle.len()
		if err := cmp.Or(e.intake.err, ctx.Err()); err != nil || busy == 0 {
			return err
		}
		e.ledger.book()
		e.kernel.round(e.boards[:e.lanes], &e.report)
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
	tasks, homes, boards, round, n := &e.tasks, e.homes, &e.lists.boards, e.round, 0
	for lane := range lanes.each() {
		tasks[lane], boards[n] = task{first + n, round}, &homes[lane]
		n++
	}
	if !e.kernel.load(boards[:n], puzzles, from.Results[first:]) {
		e.intake.refuse(from.Batch)
	}
	if e.marks != nil {
		for i, b := range boards[:n] {
			b.keepTo(e.marks[first+i])
		}
	}
}

// reset drops the puzzles that an error has cut short, and the caller's data.
func (e *engine) reset() {
	for _, from := range e.intake.slots {
		for lane := range from.atHome.each() {
			from.Results[e.tasks[lane].index] = solver.Result{}
		}
	}
	for lane := range e.stacked.each() {
		*e.accounts[lane].result(), e.boards[lane] = solver.Result{}, &e.homes[lane]
	}
	for _, j := range e.jobs {
		if j.from != nil {
			*j.result() = solver.Result{}
			e.drop(j)
		}
	}
	clear(e.lists.solutions[:])
	e.idle, e.stacked, e.ledger.work = e.all, laneSet{}, 0
	e.intake.reset()
}
