package conformance

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// solve gives the puzzles to s as one batch, and verifies every solution.
func solve(t failer, s solver.Solver, puzzles ...solver.Grid) []answer {
	t.Helper()
	batch := newBatch(puzzles...)
	if err := solver.SolveBatch(context.Background(), s, batch); err != nil {
		t.Fatalf("SolveBatch: %v", err)
	}
	if !slices.Equal(batch.Puzzles, puzzles) {
		t.Fatalf("the solver changed the puzzles")
	}
	all := answers(batch)
	for i, a := range all {
		switch puzzle := puzzles[i]; {
		case a.Guesses < 0 || a.Work < 0 || batch.Results[i].Time < 0:
			t.Fatalf("%s: negative figures in %+v", puzzle, batch.Results[i])
		case !a.Status.HasSolution() && a.Solution != solver.Grid{}:
			t.Fatalf("%s is %s, yet has the solution %s", puzzle, a.Status, a.Solution)
		case a.Status.HasSolution() && !specimen.Solves(a.Solution, puzzle):
			t.Fatalf("%s is not solved by %s", puzzle, a.Solution)
		case a.Status == solver.Multiple && (a.Second == a.Solution || !specimen.Solves(a.Second, puzzle)):
			t.Fatalf("%s: %s is no second solution after %s", puzzle, a.Second, a.Solution)
		}
	}
	return all
}

func (v Variant) solveOne(t failer, opts solver.Options, puzzle solver.Grid) answer {
	t.Helper()
	return solve(t, v.New(opts), puzzle)[0]
}

// wantCount fails unless the answer is right for a puzzle that has so many
// solutions, when the search stops at limit.
func wantCount(t failer, puzzle solver.Grid, got answer, count, limit int64) {
	t.Helper()
	want := solver.Multiple
	switch count = min(count, limit); {
	case specimen.Clashes(puzzle):
		want = solver.Invalid
	case count == 0:
		want = solver.Unsolvable
	case limit == 1:
		want = solver.Solved
	case count == 1:
		want = solver.Unique
	}
	if got.Status != want || got.Solutions != count {
		t.Fatalf("%s under limit %d: %s with %d solutions, want %s with %d", puzzle, limit, got.Status, got.Solutions, want, count)
	}
}

func (v Variant) testStatuses(t *testing.T) {
	full := specimen.NewMaker(1).Full()
	oneBlank := full
	oneBlank[80] = 0
	for _, c := range []struct {
		name    string
		puzzle  solver.Grid
		want    solver.Status
		guesses bool // whether a solver that deduces has to guess
	}{
		{"full", full, solver.Unique, false},
		{"one blank", oneBlank, solver.Unique, false},
		{"hard", specimen.Hard, solver.Unique, true},
		{"empty", solver.Grid{}, solver.Multiple, true},
		{"a cell with no digit", solver.Grid{1: 1, 2, 3, 4, 5, 6, 7, 8, 72: 9}, solver.Unsolvable, false},
		{"a digit with no cell", solver.Grid{3: 2, 3, 4, 5, 6, 7, 9: 1}, solver.Unsolvable, false},
		{"a clash", solver.Grid{5, 5}, solver.Invalid, false},
	} {
		got := v.solveOne(t, solver.Options{}, c.puzzle)
		if got.Status != c.want {
			t.Errorf("%s: %s, want %s", c.name, got.Status, c.want)
		}
		if !v.Naive && c.guesses != (got.Guesses > 0) {
			t.Errorf("%s: %d guesses", c.name, got.Guesses)
		}
	}
}

// Two equal givens are invalid if they are peers, and nowhere else.
func (v Variant) testClashes(t *testing.T) {
	var puzzles []solver.Grid
	for a := range solver.NumCells {
		for b := range a {
			var g solver.Grid
			g[a], g[b] = uint8(a%9+1), uint8(a%9+1)
			puzzles = append(puzzles, g)
		}
	}
	for i, got := range solve(t, v.New(solver.Options{MaxGuesses: 1}), puzzles...) {
		want := answer{Result: solver.Result{Status: solver.Undecided, Guesses: 1}}
		if specimen.Clashes(puzzles[i]) {
			want = answer{Result: solver.Result{Status: solver.Invalid}}
		}
		if want.Work = got.Work; got != want {
			t.Fatalf("%s:\n got %+v\nwant %+v", puzzles[i], got, want)
		}
	}
}

// A higher limit only takes the same search further.
func (v Variant) testLimits(t *testing.T) {
	puzzle := specimen.NewMaker(2).Solvable(29)
	count := int64(len(specimen.Solutions(puzzle, 1e6)))
	if count < 10 {
		t.Fatalf("%s has only %d solutions, too few for this test", puzzle, count)
	}
	last := v.solveOne(t, solver.Options{Limit: 1}, puzzle)
	wantCount(t, puzzle, last, count, 1)
	for _, limit := range []int64{2, 3, count - 1, count, count + 1, 1 << 40} {
		got := v.solveOne(t, solver.Options{Limit: limit}, puzzle)
		wantCount(t, puzzle, got, count, limit)
		if got.Solution != last.Solution || got.Guesses < last.Guesses {
			t.Errorf("limit %d gives %+v, but a lower one gave %+v", limit, got, last)
		}
		last = got
	}
}

func (v Variant) testRandomPositions(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		puzzle := specimen.NewMaker(rapid.Uint64().Draw(t, "seed")).Any()
		limit := rapid.IntRange(1, 50).Draw(t, "limit")
		got := v.solveOne(t, solver.Options{Limit: int64(limit)}, puzzle)
		wantCount(t, puzzle, got, int64(len(specimen.Solutions(puzzle, limit))), int64(limit))
	})
}

// The search of a proper puzzle has two stretches, before its solution and
// after. The budget must be exactly enough for the longer.
func (v Variant) testBudget(t *testing.T) {
	maker, ranOutAfter := specimen.NewMaker(3), false
	for range 8 {
		puzzle := maker.Shuffle(specimen.Hard)
		if v.Naive {
			puzzle = maker.Minimal() // hard enough for it
		}
		whole := v.solveOne(t, solver.Options{}, puzzle)
		before := v.solveOne(t, solver.Options{Limit: 1}, puzzle).Guesses
		after := whole.Guesses - before

		for _, budget := range []int64{before - 1, max(before, after) - 1, max(before, after)} {
			want := whole
			switch {
			case budget < 1:
				continue
			case budget < before:
				want.Result = solver.Result{Status: solver.Undecided, Guesses: budget}
			case budget < after:
				want.Result = solver.Result{Status: solver.Undecided, Guesses: before + budget, Solutions: 1}
				ranOutAfter = true
			}
			got := v.solveOne(t, solver.Options{MaxGuesses: budget}, puzzle)
			if want.Status == solver.Undecided {
				want.Work = got.Work
			}
			if got != want {
				t.Fatalf("%s with a budget of %d:\n got %+v\nwant %+v", puzzle, budget, got, want)
			}
		}
		if v.Naive && ranOutAfter {
			break // each search still takes it a long time
		}
	}
	if !ranOutAfter {
		t.Error("no search ran out after its solution, so that went untested")
	}
}

func (v Variant) testBudgetRestarts(t *testing.T) {
	opts := solver.Options{Limit: 5000, MaxGuesses: 2000}
	got := v.solveOne(t, opts, solver.Grid{})
	wantCount(t, solver.Grid{}, got, opts.Limit, opts.Limit)
	if got.Guesses <= opts.MaxGuesses {
		t.Errorf("%d guesses found %d solutions", got.Guesses, got.Solutions)
	}
}
