package contract

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// endless are options under which the search of an empty grid never ends. A
// solver that misses its cancellation hangs, and go test says where.
var endless = solver.Options{Limit: math.MaxInt64, MaxGuesses: math.MaxInt64}

func checkCancelledAtOnce(t T, newSolver Constructor) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	batch := NewBatch(solver.Grid{}, solver.Grid{})
	q := &queue{t: t, ready: []*solver.Batch{batch}}
	if err := newSolver(endless).Solve(ctx, q); !errors.Is(err, context.Canceled) {
		t.Fatalf("Solve returned %v, want %v", err, context.Canceled)
	}
	if taken := len(q.ready) == 0; taken && slices.ContainsFunc(batch.Results, finished) {
		t.Fatalf("results %+v, want them pending", batch.Results)
	}
}

func finished(result solver.Result) bool { return result.Status != solver.Pending }

// Finished results stand, the others are pending, and the solver is as new.
func checkCancelledInSearch(t T, newSolver Constructor) {
	maker := specimen.NewMaker(4)
	quick := make([]solver.Grid, 300)
	for i := range quick {
		quick[i] = maker.Solvable(45)
	}
	s := newSolver(endless)
	want := Solve(t, s, quick...)

	// Wait longer and longer, until the cancellation finds something finished.
	const at = 20
	for wait := time.Millisecond; ; wait *= 2 {
		batch := NewBatch(slices.Insert(slices.Clone(quick), at, solver.Grid{})...)
		ctx, cancel := context.WithCancel(context.Background())
		q := &queue{t: t, ready: []*solver.Batch{batch}}
		q.onNext = func() { q.onNext = nil; time.AfterFunc(wait, cancel) }
		if err := s.Solve(ctx, q); !errors.Is(err, context.Canceled) || len(q.held) != 1 {
			t.Fatalf("Solve returned %v and dropped %d batches, want %v and 1",
				err, len(q.held), context.Canceled)
		}
		if finished(batch.Results[at]) {
			t.Fatalf("the endless search gave %+v", batch.Results[at])
		}
		for i, got := range slices.Delete(answers(batch), at, at+1) {
			if finished(got.Result) && got != want[i] {
				t.Fatalf("%s:\n got %+v\nwant %+v, or pending", quick[i], got, want[i])
			}
		}

		dropped := slices.Clone(batch.Results)
		wantAnswers(t, Solve(t, s, quick...), want)
		if !slices.Equal(batch.Results, dropped) {
			t.Fatalf("the solver wrote to a batch that it had dropped")
		}
		if slices.ContainsFunc(dropped, finished) {
			return
		}
		if wait > 5*time.Second {
			t.Fatalf("no finished result outlives a cancellation")
		}
	}
}

// Cancellation must not depend on there being a guess, or even a puzzle.
func checkCancelledWithEndlessFeed(t T, newSolver Constructor) {
	for _, batch := range []*solver.Batch{NewBatch(specimen.NewMaker(5).Full()), NewBatch()} {
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Millisecond)
		err := newSolver(solver.Options{}).Solve(ctx, &Replay{Batch: batch, Times: math.MaxInt})
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("Solve returned %v, want %v", err, context.DeadlineExceeded)
		}
	}
}
