package anysize

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/learning"
)

func kindOfSize(size int) specimen.Kind {
	shape, _ := solver.ShapeOfSize(size)
	return specimen.Kind{Shape: shape}
}

// list counts the solutions of a puzzle, each of which must be right and new.
func list(t *testing.T, puzzle solver.Board) int64 {
	t.Helper()
	seen := map[string]bool{}
	for solution, err := range Solutions(t.Context(), puzzle, 0) {
		if err != nil || seen[solution.String()] || !solution.Solves(puzzle) {
			t.Fatalf("%s gave %s, %v", puzzle, solution, err)
		}
		seen[solution.String()] = true
	}
	return int64(len(seen))
}

func TestTheEmpty4x4Has288Solutions(t *testing.T) {
	empty := kindOfSize(4).Empty()
	if got := list(t, empty); got != 288 {
		t.Errorf("listed %d", got)
	}
	s := learning.New(solver.Options{Limit: 1000})
	conformance.WantBoardCount(t, conformance.SolveBoards(t, s, empty)[0], 288, 1000)
}

func TestTheEmpty6x6Has28200960Solutions(t *testing.T) {
	testkit.Long(t)
	wide, opts := kindOfSize(6), solver.Options{Limit: math.MaxInt64}
	onEnd := specimen.Kind{Shape: wide.Shape.Transposed()}
	got := conformance.SolveBoards(t, New(opts), wide.Empty())[0]
	conformance.WantBoardCount(t, got, 28_200_960, opts.Limit)

	// Each of the 720 first rows has as many.
	oneRow := onEnd.Empty()
	copy(oneRow.Cells, []uint8{1, 2, 3, 4, 5, 6})
	for _, s := range []solver.Solver{New(opts), learning.New(opts)} {
		got = conformance.SolveBoards(t, s, oneRow)[0]
		conformance.WantBoardCount(t, got, 28_200_960/720, opts.Limit)
	}
}

// Wherever the hand-over falls, no solution is lost or found twice.
func TestSolutionsAcrossTheHandOver(t *testing.T) {
	usual := patience
	t.Cleanup(func() { patience = usual })
	patience = func(solver.Shape) int { return 1 }

	const limit = 1000
	maker, opts := specimen.NewMaker(1), solver.Options{Limit: limit}
	judge := learning.New(opts)
	for _, kind := range []specimen.Kind{kindOfSize(8), kindOfSize(12)} {
		s, handOvers := new(searcher), 0
		for range 30 {
			puzzle := maker.SolvableBoard(kind, conformance.HardPercent(kind)+7)
			want := conformance.SolveBoards(t, judge, puzzle)[0].Result.Solutions
			if want == limit {
				continue
			}
			if got := list(t, puzzle); got != want {
				t.Fatalf("%s: listed %d solutions, want %d", puzzle, got, want)
			}
			s.learner = nil
			got := conformance.SolveBoards(t, search.NewAnySize(s, opts), puzzle)[0]
			conformance.WantBoardCount(t, got, want, limit)
			if s.learner != nil && want > 1 {
				handOvers++
			}
		}
		if handOvers < 5 {
			t.Errorf("only %d puzzles of %s were handed over", handOvers, kind)
		}
	}
}

func TestSolutionsEnd(t *testing.T) {
	empty := kindOfSize(12).Empty()
	lastError := func(ctx context.Context, puzzle solver.Board, maxGuesses int64, each func()) (last error) {
		for _, last = range Solutions(ctx, puzzle, maxGuesses) {
			each()
		}
		return last
	}
	if err := lastError(t.Context(), empty, 3, func() {}); !errors.Is(err, ErrUndecided) {
		t.Errorf("three guesses gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := lastError(ctx, empty, 0, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	if err := lastError(t.Context(), solver.Board{}, 0, func() {}); err == nil {
		t.Error("a board with no cells gave no error")
	}
	for range Solutions(t.Context(), empty, 0) {
		break // which panics if the sequence goes on
	}
	empty.Cells[0], empty.Cells[1] = 5, 5
	if got := list(t, empty); got != 0 {
		t.Errorf("a clash has %d solutions", got)
	}
}
