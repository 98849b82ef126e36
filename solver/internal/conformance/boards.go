package conformance

import (
	"errors"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/contract"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// runBoards holds a solver to the same promises on every kind of board.
func (v Variant) runBoards(t *testing.T) {
	for _, kind := range specimen.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			t.Run("Statuses", func(t *testing.T) { v.testBoardStatuses(t, kind) })
			t.Run("RandomPositions", func(t *testing.T) { v.testRandomBoards(t, kind) })
			t.Run("Budget", func(t *testing.T) { v.testBoardBudget(t, kind) })
			t.Run("BudgetRestarts", func(t *testing.T) { v.testBoardBudgetRestarts(t, kind) })
			t.Run("Cancelled", func(t *testing.T) { v.testCancelledBoard(t, kind) })
		})
	}
	t.Run("MixedBatch", v.testMixedBatch)
	t.Run("BadBoards", v.testBadBoards)
	t.Run("BoardAllocation", func(t *testing.T) {
		v.testAllocation(t, boardBatch(mixedBoards()...))
	})
	t.Run("SizesSample", v.testSizesSample)
}

// boardBatch returns a batch whose answers are rubbish, as those of a reused one are.
func boardBatch(puzzles ...solver.Board) *solver.Batch {
	batch := new(solver.Batch)
	for i, puzzle := range puzzles {
		batch.AddBoard(puzzle)
		e := &batch.Boards[i]
		e.Result = solver.Result{Solution: specimen.Hard, Status: solver.Malformed, Guesses: -7}
		e.Solution.Cells, e.Second.Cells = []uint8{7, 7}, []uint8{7}
	}
	return batch
}

// SolveBoards gives the puzzles to s as one batch, and verifies every solution.
// It leaves out the times.
func SolveBoards(t testing.TB, s solver.Solver, puzzles ...solver.Board) []solver.Entry {
	t.Helper()
	batch := boardBatch(puzzles...)
	if err := s.Solve(t.Context(), once(batch)); err != nil {
		t.Fatal(err)
	}
	for i := range batch.Boards {
		e := &batch.Boards[i]
		if !e.Puzzle.Equal(puzzles[i]) || !isSound(e) {
			t.Fatalf("%s gave %+v", puzzles[i], *e)
		}
		e.Result.Time = 0
	}
	return batch.Boards
}

func isSound(e *solver.Entry) bool {
	r := e.Result
	switch {
	case min(int64(r.Time), r.Guesses, r.Work) < 0 || r.Solution != solver.Grid{}:
		return false
	case !r.Status.HasSolution():
		return len(e.Solution.Cells)+len(e.Second.Cells) == 0
	case !specimen.Solves(e.Solution, e.Puzzle):
		return false
	case r.Status == solver.Multiple:
		return specimen.Solves(e.Second, e.Puzzle) && !e.Second.Equal(e.Solution)
	default:
		return len(e.Second.Cells) == 0
	}
}

func (v Variant) solveBoard(t *testing.T, puzzle solver.Board, opts solver.Options) solver.Entry {
	t.Helper()
	return SolveBoards(t, v.New(opts), puzzle)[0]
}

// WantBoardCount is [contract.WantCount] for an entry.
func WantBoardCount(t testing.TB, got solver.Entry, count, limit int64) {
	t.Helper()
	contract.WantCount(t, got.Puzzle, got.Result, count, limit)
}

func (v Variant) testBoardStatuses(t *testing.T, kind specimen.Kind) {
	size, last := kind.Shape.Size(), kind.Shape.NumCells()-1
	full := specimen.NewMaker(1).FullBoard(kind.Shape)
	with := func(change func(b solver.Board)) solver.Board {
		b := kind.Empty()
		change(b)
		return b
	}
	type plainCase struct {
		puzzle solver.Board
		status solver.Status
	}
	cases := map[string]plainCase{
		"empty":     {kind.Empty(), solver.Multiple},
		"full":      {with(func(b solver.Board) { copy(b.Cells, full.Cells) }), solver.Unique},
		"one blank": {with(func(b solver.Board) { copy(b.Cells, full.Cells[:last]) }), solver.Unique},
		"a clash":   {with(func(b solver.Board) { b.Cells[0], b.Cells[size+1] = 3, 3 }), solver.Invalid},
		"a cell with no digit": {with(func(b solver.Board) {
			copy(b.Cells, full.Cells[:size-1])
			b.Cells[last] = full.Cells[size-1]
		}), solver.Unsolvable},
	}
	if kind.Marks {
		noMark := with(func(b solver.Board) { b.Marks[last] = 0 })
		unmarked := with(func(b solver.Board) { b.Cells[last], b.Marks[last] = 9, 0xff })
		cases["a cell with no mark"] = plainCase{noMark, solver.Unsolvable}
		cases["a given that is not marked"] = plainCase{unmarked, solver.Unsolvable}
	}
	s := v.New(solver.Options{})
	for name, c := range cases {
		got := SolveBoards(t, s, c.puzzle)[0].Result
		if got.Status != c.status || (got.Guesses > 0) != (name == "empty") {
			t.Errorf("%s: %s after %d guesses, want %s", name, got.Status, got.Guesses, c.status)
		}
	}
}

// easyPercent says how much of a board a plain search needs to be told.
func easyPercent(kind specimen.Kind) int {
	if kind.Marks {
		return 58
	}
	return map[int]int{4: 30, 6: 35, 8: 40, 9: 42, 12: 50, 16: 56, 25: 63}[kind.Shape.Size()]
}

// A higher limit only takes the same search further.
func (v Variant) testRandomBoards(t *testing.T, kind specimen.Kind) {
	maker, puzzles := specimen.NewMaker(2), make([]solver.Board, 20)
	counts := make([]int64, len(puzzles))
	for i := range puzzles {
		puzzles[i] = maker.AnyBoard(kind, easyPercent(kind)+maker.IntN(20))
		counts[i] = specimen.CountSolutions(puzzles[i], 30)
	}
	var lower []solver.Entry
	for _, limit := range []int64{1, 2, 30} {
		entries := SolveBoards(t, v.New(solver.Options{Limit: limit}), puzzles...)
		for i, got := range entries {
			WantBoardCount(t, got, counts[i], limit)
			if lower != nil && !got.Solution.Equal(lower[i].Solution) {
				t.Fatalf("limit %d gives %+v, but a lower one gave %+v", limit, got, lower[i])
			}
		}
		lower = entries
	}
}

// HardPercent says how much of a board leaves a search some dead ends.
func HardPercent(kind specimen.Kind) int {
	if kind.Marks {
		return 35
	}
	return map[int]int{4: 15, 6: 22, 8: 28, 9: 28, 12: 36, 16: 41, 25: 51}[kind.Shape.Size()]
}

// The budget must be exactly enough for the longer stretch: that before the
// first solution, or that after it.
func (v Variant) testBoardBudget(t *testing.T, kind specimen.Kind) {
	maker, stopped := specimen.NewMaker(3), 0
	for range 4 {
		puzzle := maker.SolvableBoard(kind, HardPercent(kind))
		whole := v.solveBoard(t, puzzle, solver.Options{}).Result
		before := v.solveBoard(t, puzzle, solver.Options{Limit: 1}).Result.Guesses
		after := whole.Guesses - before
		for _, budget := range []int64{before - 1, max(before, after) - 1, max(before, after)} {
			if budget < 1 {
				continue
			}
			got := v.solveBoard(t, puzzle, solver.Options{MaxGuesses: budget}).Result
			want := whole
			if budget < max(before, after) {
				want = solver.Result{Status: solver.Undecided, Guesses: budget, Work: got.Work}
				stopped++
			}
			if before <= budget && budget < after {
				want.Solutions, want.Guesses = 1, before+budget
			}
			if got != want {
				t.Fatalf("%s with a budget of %d:\n got %+v\nwant %+v", puzzle, budget, got, want)
			}
		}
	}
	if stopped == 0 {
		t.Error("no search ran out of guesses")
	}
}

// So many solutions take more guesses than the budget, which each of them renews.
func (v Variant) testBoardBudgetRestarts(t *testing.T, kind specimen.Kind) {
	opts := solver.Options{Limit: 3000, MaxGuesses: 2000}
	if kind.Shape.Size() == 4 {
		opts = solver.Options{Limit: 288, MaxGuesses: 30}
	}
	WantBoardCount(t, v.solveBoard(t, kind.Empty(), opts), opts.Limit, opts.Limit)
}

func sameAnswer(a, b solver.Entry) bool {
	a.Result.Time, b.Result.Time = 0, 0
	return a.Result == b.Result && a.Solution.Equal(b.Solution) && a.Second.Equal(b.Second)
}

func wantSameAnswers(t *testing.T, got, want []solver.Entry) {
	t.Helper()
	if !slices.EqualFunc(got, want, sameAnswer) {
		t.Fatalf("\n got %+v\nwant %+v", got, want)
	}
}

func (v Variant) testRefusesBoards(t *testing.T) {
	batch := boardBatch(specimen.Kind{Marks: true}.Empty())
	err := v.New(solver.Options{}).Solve(t.Context(), once(batch))
	if !errors.As(err, new(*solver.SizeError)) || batch.Boards[0].Result.Status != solver.Pending {
		t.Errorf("Solve returned %v, and left %+v", err, batch.Boards[0])
	}
}
