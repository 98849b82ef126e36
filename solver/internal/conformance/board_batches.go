package conformance

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/contract"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func once(batch *solver.Batch) solver.Feed { return &contract.Replay{Batch: batch, Times: 1} }

// mixedBoards has boards of every kind and status, in no order.
var mixedBoards = sync.OnceValue(func() []solver.Board {
	maker, kinds := specimen.NewMaker(4), specimen.Kinds()
	boards := make([]solver.Board, 80)
	for i := range boards {
		kind := kinds[maker.IntN(len(kinds))]
		boards[i] = maker.AnyBoard(kind, HardPercent(kind)+maker.IntN(10))
	}
	return boards
})

// An answer depends on its puzzle alone, and grids and boards can share a batch.
func (v Variant) testMixedBatch(t *testing.T) {
	s, grids := v.New(contract.Quick), contract.Mixture()[:50]
	var want []solver.Entry
	for _, puzzle := range mixedBoards() {
		want = append(want, v.solveBoard(t, puzzle, contract.Quick))
	}
	wantSameAnswers(t, SolveBoards(t, s, mixedBoards()...), want)

	batch := contract.NewBatch(grids...)
	batch.Boards = boardBatch(mixedBoards()...).Boards
	slices.Reverse(batch.Boards)
	if err := solver.SolveBatch(t.Context(), s, batch); err != nil {
		t.Fatal(err)
	}
	slices.Reverse(batch.Boards)
	wantSameAnswers(t, batch.Boards, want)
	for i, alone := range contract.Solve(t, s, grids...) {
		got := batch.Results[i]
		got.Time = 0
		if got != alone.Result {
			t.Fatalf("%s beside boards:\n got %+v\nwant %+v", grids[i], got, alone.Result)
		}
	}
}

func (v Variant) testBadBoards(t *testing.T) {
	four, _ := solver.ShapeOfSize(4)
	s, good := v.New(contract.Quick), mixedBoards()[:5]
	want := SolveBoards(t, s, good...)
	for message, bad := range map[string]solver.Board{
		"board 1: 15 cells":        {Shape: four, Cells: make([]uint8, 15)},
		"board 1: r4c4 holds 5":    {Shape: four, Cells: []uint8{15: 5}},
		"board 1: pencilmarks for": {Cells: make([]uint8, 81), Marks: make([]uint16, 80)},
	} {
		batch := boardBatch(good[0], bad)
		err := s.Solve(t.Context(), once(batch))
		if err == nil || !strings.HasPrefix(err.Error(), message) {
			t.Errorf("Solve returned %v, want %q", err, message)
		}
		if status := batch.Boards[1].Result.Status; status != solver.Pending {
			t.Errorf("a bad board is %s", status)
		}
		wantSameAnswers(t, SolveBoards(t, s, good...), want)
	}
}

// Finished results stand, the others are pending, and the solver is as new.
func (v Variant) testCancelledBoard(t *testing.T, kind specimen.Kind) {
	s := v.New(solver.Options{Limit: math.MaxInt64, MaxGuesses: math.MaxInt64})
	quick := specimen.NewMaker(5).SolvableBoard(kind, 70)
	want := SolveBoards(t, s, quick)[0]

	endless := kind.Empty()
	if kind.Shape.Size() < 8 { // all their solutions can be counted
		endless = specimen.Kind{Marks: true}.Empty()
	}
	batch := contract.NewBatch(solver.Grid{})
	batch.Boards = boardBatch(quick, endless, quick).Boards
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	feed := &cancelling{Feed: once(batch), cancel: cancel}
	if err := s.Solve(ctx, feed); !errors.Is(err, context.Canceled) {
		t.Fatalf("Solve returned %v, want %v", err, context.Canceled)
	}
	pending := solver.Entry{Puzzle: quick}
	pending.Reset()
	for _, got := range []solver.Entry{batch.Boards[0], batch.Boards[2]} {
		if !sameAnswer(got, want) && !sameAnswer(got, pending) {
			t.Errorf("got %+v\nwant %+v, or pending", got, want)
		}
	}
	cut := batch.Boards[1]
	if cut.Result != (solver.Result{}) || !isSound(&cut) || batch.Results[0] != (solver.Result{}) {
		t.Errorf("the endless searches gave %+v and %+v", cut, batch.Results[0])
	}
	wantSameAnswers(t, SolveBoards(t, s, quick), []solver.Entry{want})
}

// A cancelling feed ends the context soon after it hands out a batch.
type cancelling struct {
	solver.Feed
	cancel func()
}

// Next implements [solver.Feed].
func (c *cancelling) Next() *solver.Batch {
	time.AfterFunc(5*time.Millisecond, c.cancel)
	return c.Feed.Next()
}
