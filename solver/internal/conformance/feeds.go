package conformance

import (
	"slices"
	"testing"
	"time"

	"github.com/gridmill/gridmill/internal/clock"
	"github.com/gridmill/gridmill/solver"
)

// A queue is a feed that hands out its ready batches, and checks that each
// comes back once, and finished.
type queue struct {
	t     *testing.T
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
		q.t.Fatal("Done was given a batch that the solver did not hold")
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
	if err := s.Solve(q.t.Context(), q); err != nil || len(q.held) > 0 {
		q.t.Fatalf("Solve returned %v, holding %d batches", err, len(q.held))
	}
}

// chop cuts puzzles into batches of uneven sizes, some of them empty.
func chop(puzzles []solver.Grid) (batches []*solver.Batch) {
	sizes := []int{1, 0, 7, 65, 0, 0, 2, 257}
	for len(puzzles) > 0 {
		n := min(sizes[len(batches)%len(sizes)], len(puzzles))
		batches, puzzles = append(batches, newBatch(puzzles[:n]...)), puzzles[n:]
	}
	return batches
}

// brisk keeps the searches of a naive solver short.
var brisk = solver.Options{Limit: 3, MaxGuesses: 2000}

func (v Variant) testNoWork(t *testing.T) {
	s := v.New(solver.Options{})
	(&queue{t: t}).serve(s)

	q := &queue{t: t, ready: []*solver.Batch{{}, newBatch(), {}}}
	q.serve(s)
	if len(q.ready) > 0 {
		t.Errorf("Solve left %d empty batches untaken", len(q.ready))
	}
}

// An answer depends on its puzzle alone, whatever the options.
func (v Variant) testOrder(t *testing.T) {
	for _, opts := range []solver.Options{brisk, {Limit: 1, MaxGuesses: 2000}, {Limit: 40, MaxGuesses: 3}} {
		s := v.New(opts)
		want := solve(t, s, mixture()...)

		for i, puzzle := range mixture()[:100] {
			wantAnswers(t, solve(t, v.New(opts), puzzle), want[i:i+1])
		}

		batches := chop(mixture())
		(&queue{t: t, ready: batches}).serve(s)
		wantAnswers(t, answers(batches...), want)

		reversed := newBatch(mixture()...)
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

func (v Variant) testDryFeed(t *testing.T) {
	s, q, batches := v.New(brisk), &queue{t: t}, chop(mixture())
	for i, batch := range batches {
		q.ready = append(append(q.ready, batch), make([]*solver.Batch, i%4)...)
	}
	for len(q.ready) > 0 {
		q.serve(s)
	}
	wantAnswers(t, answers(batches...), solve(t, s, mixture()...))
}

// Each batch is ready only once the one before is done, so a solver that waited
// for more work, or did not ask again after its last Done, would miss it.
func (v Variant) testFollowUps(t *testing.T) {
	s, batches := v.New(brisk), chop(mixture())
	q, waiting := &queue{t: t, ready: batches[:1]}, batches[1:]
	q.onDone = func() {
		if len(waiting) > 0 {
			q.ready, waiting = waiting[:1], waiting[1:]
		}
	}
	q.serve(s)
	wantAnswers(t, answers(batches...), solve(t, s, mixture()...))
}

// The puzzles' times add up to no more than the solver had. The bound is
// measured and not assumed, so it holds on a machine of any speed.
func (v Variant) testTime(t *testing.T) {
	var inFeed, total time.Duration
	dawdle := func() {
		start := clock.Now()
		time.Sleep(time.Millisecond)
		inFeed += clock.Now() - start
	}
	batches := chop(slices.Repeat(mixture(), 3))
	q := &queue{t: t, ready: batches, onDone: dawdle}
	q.onNext = func() {
		if len(q.ready) > 0 {
			dawdle()
		}
	}
	s, start := v.New(brisk), clock.Now()
	q.serve(s)
	had := clock.Now() - start - inFeed

	for _, batch := range batches {
		for _, result := range batch.Results {
			total += result.Time
		}
	}
	if total <= 0 || total > had {
		t.Errorf("the times add up to %v, but the solver had %v", total, had)
	}
}

// A replay is a feed that hands out one batch so many times.
type replay struct {
	batch *solver.Batch
	times int
	held  bool
}

// Next implements [solver.Feed].
func (r *replay) Next() *solver.Batch {
	if r.held || r.times == 0 {
		return nil
	}
	r.held = true
	r.times--
	return r.batch
}

// Done implements [solver.Feed].
func (r *replay) Done(*solver.Batch) { r.held = false }

func (v Variant) testAllocation(t *testing.T) {
	s, feed, ctx := v.New(brisk), &replay{batch: newBatch(mixture()...)}, t.Context()
	allocations := testing.AllocsPerRun(2, func() {
		feed.times = 1
		if err := s.Solve(ctx, feed); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations a batch, want none once the solver is warm", allocations)
	}
}
