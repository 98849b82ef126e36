// Package faults finds the puzzles on which a solver fails, when all that can
// be seen of it is how a run on a batch of puzzles ends.
//
// A [Finder] gives the solver batches that grow until its start-up counts for
// little. It cuts a batch that fails into parts, and those again, down to single
// puzzles. A batch is stopped soon after it should have ended, so a puzzle that
// hangs costs the whole time-out only once, when it runs alone.
package faults

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// A Kind is a way to fail.
type Kind int

// The kinds.
const (
	Wrong   Kind = iota // the answer is false
	Missing             // the run ended well, without an answer
	Crash               // the run ended badly
	Hang                // the run was stopped at its time limit
)

// A Fault is a solver's failure on one puzzle.
type Fault struct {
	Puzzle int // its index
	Kind   Kind
	Detail string
	Answer *solver.Board  // the wrong solution, if there is one
	Cells  findings.Cells // where that is wrong
}

// WrongSolution returns the fault of an answer that does not solve puzzle i.
func WrongSolution(i int, puzzle, answer solver.Board) Fault {
	why, cells := findings.Symbols("").Flaw(answer, puzzle)
	return Fault{
		Puzzle: i, Kind: Wrong, Detail: "its solution " + why, Answer: new(answer.Clone()), Cells: cells,
	}
}

// TimedOut returns the fault of a run that was stopped at its limit.
func TimedOut(puzzle int, limit time.Duration) Fault {
	return Fault{Puzzle: puzzle, Kind: Hang, Detail: fmt.Sprintf("timed out after %v", limit)}
}

// An Outcome is how a run on a batch ended.
type Outcome struct {
	Time time.Duration
	// Faults are in the order of their puzzles, counted from the start of the batch.
	Faults []Fault
	// Unsure says that the batch failed, but that it is only a guess where.
	Unsure bool
}

// A Task is some puzzles for a [Finder] to go through.
type Task struct {
	// From and To bound the indexes of the puzzles, To not included.
	From, To int
	// Run gives the solver a batch, and stops it after limit. It returns an
	// error only for what is not the solver's fault, and that ends the task.
	Run func(ctx context.Context, from, to int, limit time.Duration) (Outcome, error)
	// StopAtFirst ends the task at its first fault.
	StopAtFirst bool
	// Budget, unless zero, ends the task once its runs have taken that long. A
	// batch that has failed is still followed up.
	Budget time.Duration
}

// A Finder tests one solver, and learns its speed on the way. It can do several
// tasks at once.
type Finder struct {
	// Timeout is the longest that any run may take, and what a puzzle gets alone.
	Timeout time.Duration
	pace
}

// BatchSize returns how many puzzles the solver should next get at once.
func (f *Finder) BatchSize() int { return f.batchSize(f.Timeout, math.MaxInt64) }

// Find returns the faults in the order of their puzzles, and the index at which
// it stopped: each puzzle before that has passed or has a fault.
func (f *Finder) Find(ctx context.Context, task Task) (found []Fault, end int, err error) {
	s := &search{Finder: f, Task: task, end: task.From}
	for s.end < s.To && !s.stopped() && s.timeLeft() > 0 {
		size := f.batchSize(f.Timeout, s.timeLeft())
		if _, err = s.test(ctx, s.end, min(s.end+size, s.To)); err != nil {
			break
		}
	}
	return s.found, s.end, err
}

// Narrow returns the faults behind a failed run on all the puzzles of a task.
// There is at least one.
func (f *Finder) Narrow(ctx context.Context, task Task, failed Outcome) ([]Fault, error) {
	s := &search{Finder: f, Task: task, end: task.From}
	var err error
	if failed.Unsure && task.To-task.From > 1 {
		_, err = s.testParts(ctx, task.From, task.To, f.Timeout)
	}
	if len(s.found) == 0 {
		s.accept(task.From, task.To, failed)
	}
	return s.found, err
}

// A search is a task under way.
type search struct {
	*Finder
	Task
	found []Fault
	end   int
	spent time.Duration
}

func (s *search) stopped() bool { return s.StopAtFirst && len(s.found) > 0 }

func (s *search) timeLeft() time.Duration { return cmp.Or(s.Budget, math.MaxInt64) - s.spent }

func (s *search) run(ctx context.Context, from, to int, limit time.Duration) (Outcome, error) {
	outcome, err := s.Run(ctx, from, to, limit)
	s.spent += outcome.Time
	return outcome, err
}

// test finds the faults of a batch, and returns the time that its puzzles took,
// without the start-up.
func (s *search) test(ctx context.Context, from, to int) (time.Duration, error) {
	limit := s.limit(to-from, s.Timeout)
	outcome, err := s.run(ctx, from, to, limit)
	if err != nil {
		return 0, err
	}
	if !outcome.Unsure || to-from == 1 {
		return s.accept(from, to, outcome), nil
	}
	before := len(s.found)
	work, err := s.testParts(ctx, from, to, limit)
	if err != nil || len(s.found) > before {
		return work, err
	}
	if outcome.Faults[0].Kind == Hang {
		if !s.wellWithin(work, limit) {
			return work, nil // the puzzles are slow
		}
		// Either the machine was busy, or the solver hangs only on a batch.
		if outcome, err = s.run(ctx, from, to, s.Timeout); err != nil {
			return 0, err
		}
	}
	return s.accept(from, to, outcome), nil
}

// parts is how many a failed batch is cut into. Halves would take three times
// as many steps, and each step waits for a hang.
const parts = 8

// testParts tests the parts of a batch that failed under limit.
func (s *search) testParts(
	ctx context.Context, from, to int, limit time.Duration,
) (work time.Duration, err error) {
	size := (to - from + parts - 1) / parts
	for from < to && !s.stopped() {
		if work > limit && s.timeLeft() <= 0 {
			break // parts that have outlasted the limit show that the batch was only slow
		}
		end := min(from+min(size, s.BatchSize()), to)
		took, err := s.test(ctx, from, end)
		if err != nil {
			return 0, err
		}
		from, work = end, work+took
	}
	return work, nil
}

// accept takes an outcome as the last word on a batch.
func (s *search) accept(from, to int, outcome Outcome) (work time.Duration) {
	if outcome.Unsure && to-from > 1 {
		fault := outcome.Faults[0]
		fault.Detail += fmt.Sprintf(" (in a batch of %s, and not when that is run in parts)",
			human.Plural(to-from, "puzzle"))
		outcome.Faults = []Fault{fault}
	}
	for _, fault := range outcome.Faults {
		fault.Puzzle += from
		s.found = append(s.found, fault)
	}
	s.end = to
	if outcome.Unsure {
		return 0
	}
	return s.learn(to-from, outcome.Time)
}
