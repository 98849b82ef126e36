package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/external"
	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// An External is another program, which must solve each puzzle that has a
// solution. Under ExpectCount it must list all the solutions, or print a line that
// starts with the puzzle and their number. As many copies of it run at once as
// the check has workers.
type External struct {
	// Name, Command and Program are as in package bench.
	Name, Command, Program string
	// Timeout is the longest that it may take for a puzzle, with its start-up.
	// Zero means a minute.
	Timeout time.Duration
	// TimeEach gives it one puzzle at a time, and lists the slowest in the summary.
	TimeEach bool
}

// maxExternalBlock bounds a block to some tens of megabytes.
const maxExternalBlock = 1 << 16

// An externalRunner runs the program on blocks. It does so beside the workers,
// since one of those takes many blocks at once to keep its solver full.
type externalRunner struct {
	*External
	program *external.Program
	finder  faults.Finder
	// slots has an element for each block from its reading to the end of its run.
	// So a block is sized by all that is known of the program's speed.
	slots   chan struct{}
	running sync.WaitGroup
	// ctx outlasts the workers, which end before the last runs do.
	ctx    context.Context
	cancel context.CancelFunc
	// slowTime is what a puzzle must take to be among the slowest so far.
	slowTime atomic.Int64
}

// An externalRun is what came of a block.
type externalRun struct {
	// known has the puzzles in the order of their records, and places has those records.
	// counts is nil unless the program must count.
	known  []mixed.Answer
	places []int
	counts []int64

	done   chan struct{}
	faults []faults.Fault
	times  []time.Duration // of each puzzle, if they are timed
	err    error
}

// newExternalRunner returns a runner that must be closed.
func newExternalRunner(r *run.Run, e *External, summary *findings.External) (*externalRunner, error) {
	program, err := external.New(e.Command, e.Program)
	if err != nil {
		return nil, advice.Errorf("%s %s: %w", externalOption, e.Name, err)
	}
	if e.Name == "" || e.Timeout < 0 {
		return nil, advice.Errorf("%s needs a name, and its time-out cannot be negative", externalOption)
	}
	*summary = findings.External{
		Name: e.Name, Command: e.Command, Timeout: cmp.Or(e.Timeout, external.DefaultTimeout),
	}
	x := &externalRunner{
		External: e, program: program, finder: faults.Finder{Timeout: summary.Timeout},
		slots: make(chan struct{}, r.Workers),
	}
	x.ctx, x.cancel = context.WithCancel(r.Context)
	return x, nil
}

// close returns once no copy of the program is left.
func (x *externalRunner) close() {
	x.cancel()
	x.running.Wait()
}

// blockSize waits until a copy of the program can start.
func (x *externalRunner) blockSize(ctx context.Context) int {
	select {
	case x.slots <- struct{}{}:
	case <-ctx.Done():
	}
	if x.TimeEach {
		return 1
	}
	return min(x.finder.BatchSize(), maxExternalBlock)
}

// start runs the program on a solved block.
func (x *externalRunner) start(b *block, stopAtFirst bool) {
	r := &b.external
	*r = externalRun{
		done: make(chan struct{}), times: r.times[:0], known: r.known[:0], places: r.places[:0],
	}
	for i, record := range b.Records {
		if record.Index < 0 {
			continue
		}
		r.known = append(r.known, mixed.At(&b.Batch, record.Index))
		r.places = append(r.places, i)
		if b.counts != nil {
			r.counts = append(r.counts, b.provenCount(record.Index))
		}
	}
	x.running.Go(func() {
		defer close(r.done)
		if x.TimeEach {
			r.err = x.timeEach(r)
		} else {
			r.faults, _, r.err = x.finder.Find(x.ctx, faults.Task{
				To: len(r.known), Run: x.runOn(r), StopAtFirst: stopAtFirst,
			})
		}
		select {
		case <-x.slots:
		case <-x.ctx.Done():
		}
	})
}

func (x *externalRunner) runOn(
	r *externalRun,
) func(context.Context, int, int, time.Duration) (faults.Outcome, error) {
	return func(ctx context.Context, from, to int, limit time.Duration) (faults.Outcome, error) {
		if r.counts != nil {
			return x.program.Count(ctx, r.known[from:to], r.counts[from:to], limit)
		}
		return x.program.Run(ctx, r.known[from:to], limit)
	}
}

// A puzzle that seems to be among the slowest is timed up to this many times,
// and keeps its best, unless it takes so long that a busy machine cannot be why.
const (
	timings    = 3
	surelySlow = time.Second
)

func (x *externalRunner) timeEach(r *externalRun) error {
	r.times = run.Resize(r.times, len(r.known))
	for k := range r.known {
		r.times[k] = x.finder.Timeout
		for range timings {
			outcome, err := x.runOn(r)(x.ctx, k, k+1, x.finder.Timeout)
			if err != nil {
				return err
			}
			if len(outcome.Faults) > 0 {
				outcome.Faults[0].Puzzle = k
				r.faults = append(r.faults, outcome.Faults[0])
				break
			}
			best := min(r.times[k], outcome.Time)
			r.times[k] = best
			if best < time.Duration(x.slowTime.Load()) || best > surelySlow {
				break
			}
		}
	}
	return nil
}

// await waits for a block's run, in the writer, which knows the slowest so far.
func (x *externalRunner) await(b *block, soFar *findings.External) error {
	// The list is full once a timed puzzle has been left off it.
	if n := len(soFar.Slowest); n > 0 && soFar.Puzzles-soFar.Failed > int64(n) {
		x.slowTime.Store(int64(soFar.Slowest[n-1].Time))
	}
	<-b.external.done
	return b.external.err
}

var externalKinds = map[faults.Kind]findings.Kind{
	faults.Wrong: findings.WrongAnswer, faults.Missing: findings.MissingAnswer,
	faults.Crash: findings.Crash, faults.Hang: findings.Hang,
}

// judge counts a record's puzzle, and returns the program's fault on it, or nil.
func (x *externalRunner) judge(b *block, r *record) *finding {
	tally := &b.tally.External
	tally.Puzzles++
	nth, _ := slices.BinarySearch(b.external.places, r.place)
	at, failed := slices.BinarySearchFunc(b.external.faults, nth, func(f faults.Fault, k int) int {
		return f.Puzzle - k
	})
	if !failed {
		if x.TimeEach {
			took := b.external.times[nth]
			tally.Quickest = min(cmp.Or(tally.Quickest, took), took)
			tally.Slowest = append(tally.Slowest, findings.TimedPuzzle{
				File: b.File.Name, Line: b.Records[r.place].Line, Puzzle: r.puzzle.Clone(), Time: took,
			})
		}
		return nil
	}
	tally.Failed++
	fault := &b.external.faults[at]
	detail := x.Name + ": " + fault.Detail
	var grids []solver.Board
	if fault.Answer != nil {
		grids = append(grids, *fault.Answer)
	}
	if fault.Answer != nil && r.Status.HasSolution() {
		detail = fmt.Sprintf("%s; %s solves the puzzle", detail, r.solution)
		grids = append(grids, r.solution)
	}
	f := r.fault(externalKinds[fault.Kind], detail, fault.Cells, grids...)
	f.Symbols = "" // the program has the usual ones
	return f
}
