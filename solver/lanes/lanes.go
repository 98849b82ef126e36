// Package lanes solves hundreds of puzzles at once, with one bit for each.
//
// Every candidate of every cell is a machine word, and bit l of all those words
// belongs to the position in lane l. Propagation is then a fixed circuit with no
// branches, which advances 256 positions at once under AVX2, and 64 in plain Go
// on any CPU. Between rounds of the circuit, each lane that has come to rest
// branches, backtracks or takes the next puzzle. The few puzzles on which that
// makes no headway are handed over to package matching.
//
// The solver is at its best when it holds many more puzzles than it has lanes.
// Since they share every instruction, the time in a result is the puzzle's
// share of the measured time. The file docs/lanes.md explains the design.
package lanes

//go:generate go run -C _generate . -out ../kernel_amd64.s -pkg lanes

import (
	"cmp"
	"context"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// New returns a solver with the fastest kernel that this CPU can run.
func New(opts solver.Options) solver.Solver { return newEngine(fastest(), opts) }

// NewPlain returns a solver with the plain Go kernel. Its results are those of
// [New], time aside.
func NewPlain(opts solver.Options) solver.Solver { return newEngine(new(plain), opts) }

// Kernel names the kernel that [New] uses: "avx2" or "go".
func Kernel() string {
	if hasAVX2 {
		return "avx2"
	}
	return "go"
}

// An engine keeps the lanes of a kernel busy.
type engine struct {
	kernel kernel
	opts   solver.Options
	budget int64 // of guesses with no new solution, before a job leaves the lanes

	nodes [maxLanes]*node // by lane; &spare if it is idle
	owner [maxLanes]*job  // by lane
	busy  laneSet
	all   laneSet // the lanes that the kernel has
	spare node

	jobs     []job // as many as lanes, since every job has one
	freeJobs []*job
	pool     pool
	intake   intake
	clock    clock
	fallback fallback
	stuck    stuck
}

func newEngine(k kernel, opts solver.Options) *engine {
	opts.Limit = cmp.Or(opts.Limit, solver.DefaultLimit)
	opts.MaxGuesses = cmp.Or(opts.MaxGuesses, search.DefaultMaxGuesses)
	e := &engine{kernel: k, opts: opts, budget: min(opts.MaxGuesses, patience)}
	e.jobs, e.freeJobs = make([]job, k.lanes()), make([]*job, k.lanes())
	for lane := range e.jobs {
		e.all.add(lane)
		e.nodes[lane], e.freeJobs[lane] = &e.spare, &e.jobs[lane]
	}
	e.intake.clock = &e.clock
	return e
}

// Solve implements [solver.Solver].
func (e *engine) Solve(ctx context.Context, feed solver.Feed) error {
	e.intake.ctx, e.intake.feed = ctx, feed
	defer e.reset()
	e.clock.start()
	for {
		e.fill()
		if err := ctx.Err(); err != nil || e.busy == (laneSet{}) {
			return err
		}
		report := e.kernel.round(&e.nodes)
		e.clock.tick(e.busy.len())
		e.serve(&report)
	}
}

// fill gives each idle lane a new puzzle or, failing that, a waiting node.
func (e *engine) fill() {
	for lane := range e.all.minus(e.busy).each {
		from, index := e.intake.next()
		if from == nil {
			e.share()
			return
		}
		e.start(lane, from, index)
	}
}

// serve attends to the lanes that have come to rest in a round.
func (e *engine) serve(r *report) {
	var stuck, resting laneSet
	for i, busy := range e.busy {
		still := busy & r.alive[i] &^ r.moved[i]
		stuck[i], resting[i] = still&^r.solved[i], still&r.solved[i]|busy&^r.alive[i]
	}
	e.branch(stuck, &r.wide, &resting)
	for lane := range resting.each {
		if e.busy.has(lane) { // else its job has just ended in another lane
			e.retire(lane, r.alive.has(lane))
		}
	}
}

// reset drops the jobs that cancellation has cut short, and the caller's data.
func (e *engine) reset() {
	for lane := range e.busy.each {
		if j := e.owner[lane]; e.busy.has(lane) {
			*j.result = solver.Result{}
			e.drop(j)
		}
	}
	e.intake.reset()
}

// occupy sets a lane to work on a node.
func (e *engine) occupy(lane int, j *job, n *node) {
	e.nodes[lane], e.owner[lane], n.lane = n, j, lane
	e.busy.add(lane)
	j.share -= e.clock.perLane
}

// vacate leaves a lane idle.
func (e *engine) vacate(lane int) {
	e.nodes[lane] = &e.spare
	e.busy.remove(lane)
	e.owner[lane].share += e.clock.perLane
}
