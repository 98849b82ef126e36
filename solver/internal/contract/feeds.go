package contract

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridmill/gridmill/internal/host"
	"github.com/gridmill/gridmill/solver"
)

// A queue is a feed that hands out its ready batches, and checks that each
// comes back once, and finished.
type queue struct {
	t     T
	ready []*solver.Batch // a nil stands for a call that finds none ready
	held  []*solver.Batch

	onNext, onDone func() // or nil
}

// Next implements [solver.Feed].
func (q *queue) Next() *solver.Batch {
	if q.onNext != nil {
		q.onNext()
	}
	if len(q.ready) == 0 {
		return nil
	}
	batch := q.ready[0]
	q.ready = q.ready[1:]
	if batch != nil {
		q.held = append(q.held, batch)
	}
	return batch
}

// Done implements [solver.Feed].
func (q *queue) Done(batch *solver.Batch) {
	i := slices.Index(q.held, batch)
	if i < 0 {
		q.t.Fatalf("Done was given a batch that the solver did not hold")
	}
	q.held = slices.Delete(q.held, i, i+1)
	for _, result := range batch.Results {
		if result.Status == solver.Pending || result.Status == solver.Malformed {
			q.t.Fatalf("Done was given a batch with the result %+v", result)
		}
	}
	if q.onDone != nil {
		q.onDone()
	}
}

// serve calls Solve once.
func (q *queue) serve(s solver.Solver) {
	q.t.Helper()
	if err := s.Solve(context.Background(), q); err != nil || len(q.held) > 0 {
		q.t.Fatalf("Solve returned %v, holding %d batches", err, len(q.held))
	}
}

// cutUnevenly cuts puzzles into batches of uneven sizes, some of them empty.
func cutUnevenly(puzzles []solver.Grid) (batches []*solver.Batch) {
	sizes := []int{1, 0, 7, 65, 0, 0, 2, 257}
	for len(puzzles) > 0 {
		n := min(sizes[len(batches)%len(sizes)], len(puzzles))
		batches, puzzles = append(batches, NewBatch(puzzles[:n]...)), puzzles[n:]
	}
	return batches
}

// Quick keeps the searches of a naive solver short.
var Quick = solver.Options{Limit: 3, MaxGuesses: 2000}

func checkNoWork(t T, newSolver Constructor) {
	s := newSolver(solver.Options{})
	(&queue{t: t}).serve(s)

	q := &queue{t: t, ready: []*solver.Batch{{}, NewBatch(), {}}}
	q.serve(s)
	if len(q.ready) > 0 {
		t.Fatalf("Solve left %d empty batches untaken", len(q.ready))
	}
}

// An answer depends on its puzzle alone, whatever the options.
func checkOrder(t T, newSolver Constructor) {
	for _, opts := range []solver.Options{Quick, {Limit: 1, MaxGuesses: 2000}, {Limit: 40, MaxGuesses: 3}} {
		s := newSolver(opts)
		want := Solve(t, s, Mixture()...)

		for i, puzzle := range Mixture()[:100] {
			wantAnswers(t, Solve(t, newSolver(opts), puzzle), want[i:i+1])
		}

		batches := cutUnevenly(Mixture())
		(&queue{t: t, ready: batches}).serve(s)
		wantAnswers(t, answers(batches...), want)

		reversed := NewBatch(Mixture()...)
		slices.Reverse(reversed.Puzzles)
		reversed.Seconds = nil
		(&queue{t: t, ready: []*solver.Batch{reversed}}).serve(s)
		for i, got := range reversed.Results {
			got.Time = 0
			if want := want[len(want)-1-i].Result; got != want {
				t.Fatalf("%s, reversed and without Seconds:\n got %+v\nwant %+v", reversed.Puzzles[i], got, want)
			}
		}
	}
}

func checkDryFeed(t T, newSolver Constructor) {
	s, q, batches := newSolver(Quick), &queue{t: t}, cutUnevenly(Mixture())
	for i, batch := range batches {
		q.ready = append(append(q.ready, batch), make([]*solver.Batch, i%4)...)
	}
	for len(q.ready) > 0 {
		q.serve(s)
	}
	wantAnswers(t, answers(batches...), Solve(t, s, Mixture()...))
}

// Each batch is ready only once the one before is done, so a solver that waited
// for more work, or did not ask again after its last Done, would miss it.
func checkFollowUps(t T, newSolver Constructor) {
	s, batches := newSolver(Quick), cutUnevenly(Mixture())
	q, waiting := &queue{t: t, ready: batches[:1]}, batches[1:]
	q.onDone = func() {
		if len(waiting) > 0 {
			q.ready, waiting = waiting[:1], waiting[1:]
		}
	}
	q.serve(s)
	wantAnswers(t, answers(batches...), Solve(t, s, Mixture()...))
}

// The puzzles' times add up to no more than the solver had. The bound is
// measured and not assumed, so it holds on a machine of any speed.
func checkTime(t T, newSolver Constructor) {
	var inFeed, total time.Duration
	sleep := func() {
		start := host.Now()
		time.Sleep(time.Millisecond)
		inFeed += host.Now() - start
	}
	batches := cutUnevenly(slices.Repeat(Mixture(), 3))
	q := &queue{t: t, ready: batches, onDone: sleep}
	q.onNext = func() {
		if len(q.ready) > 0 {
			sleep()
		}
	}
	s, start := newSolver(Quick), host.Now()
	q.serve(s)
	had := host.Now() - start - inFeed

	for _, batch := range batches {
		for _, result := range batch.Results {
			total += result.Time
		}
	}
	if total <= 0 || total > had {
		t.Fatalf("the times add up to %v, but the solver had %v", total, had)
	}
}

// A bad batch ends the call as a cancellation does, but with its own error.
func checkBadBatches(t T, newSolver Constructor) {
	s, good := newSolver(Quick), Mixture()[:20]
	want := Solve(t, s, good...)
	refusal := func(bad *solver.Batch) error {
		q := &queue{t: t, ready: []*solver.Batch{NewBatch(good...), bad}}
		err := s.Solve(context.Background(), q)
		if !slices.Contains(q.held, bad) {
			t.Fatalf("Solve returned %v, and did not drop a batch with this fault: %v", err, bad.Validate())
		}
		wantAnswers(t, Solve(t, s, good...), want)
		return err
	}

	for i, value := range []uint8{10, 16, 17, 128, 255} {
		bad, fault := NewBatch(good...), solver.CellError{Cell: solver.Cell(20 * i), Value: value, Index: 4 * i}
		bad.Puzzles[fault.Index][fault.Cell] = value
		err := refusal(bad)
		if got, ok := errors.AsType[*solver.CellError](err); !ok || *got != fault {
			t.Fatalf("Solve returned %v, want a CellError of %+v", err, fault)
		}
		if finished(bad.Results[fault.Index]) {
			t.Fatalf("a puzzle that holds %d has the result %+v, want it pending", value, bad.Results[fault.Index])
		}
	}
	for _, bad := range []*solver.Batch{
		{Puzzles: good},
		{Puzzles: good, Results: make([]solver.Result, len(good)-1)},
		{Puzzles: good, Results: make([]solver.Result, len(good)), Seconds: make([]solver.Grid, len(good)-1)},
	} {
		if err := refusal(bad); !errors.As(err, new(*solver.LengthError)) {
			t.Fatalf("Solve returned %v, want a LengthError: %v", err, bad.Validate())
		}
	}
}

// A Replay is a feed that hands out one batch so many times.
type Replay struct {
	Batch *solver.Batch
	Times int
	held  bool
}

// Next implements [solver.Feed].
func (r *Replay) Next() *solver.Batch {
	if r.held || r.Times == 0 {
		return nil
	}
	r.held = true
	r.Times--
	return r.Batch
}

// Done implements [solver.Feed].
func (r *Replay) Done(*solver.Batch) { r.held = false }
