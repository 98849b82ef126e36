package contract

import (
	"context"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// Solve gives the puzzles to s as one batch, and verifies every solution.
func Solve(t T, s solver.Solver, puzzles ...solver.Grid) []Answer {
	t.Helper()
	batch := NewBatch(puzzles...)
	if err := solver.SolveBatch(context.Background(), s, batch); err != nil {
		t.Fatalf("SolveBatch: %v", err)
	}
	if !slices.Equal(batch.Puzzles, puzzles) {
		t.Fatalf("the solver changed the puzzles")
	}
	all := answers(batch)
	for i, a := range all {
		puzzle := puzzles[i].Board()
		switch {
		case a.Guesses < 0 || a.Work < 0 || batch.Results[i].Time < 0:
			t.Fatalf("%s: negative figures in %+v", puzzle, batch.Results[i])
		case !a.Status.HasSolution() && a.Solution != solver.Grid{}:
			t.Fatalf("%s is %s, yet has the solution %s", puzzle, a.Status, a.Solution)
		case a.Status.HasSolution() && !specimen.Solves(a.Solution.Board(), puzzle):
			t.Fatalf("%s is not solved by %s", puzzle, a.Solution)
		case a.Status == solver.Multiple &&
			(a.Second == a.Solution || !specimen.Solves(a.Second.Board(), puzzle)):
			t.Fatalf("%s: %s is no second solution after %s", puzzle, a.Second, a.Solution)
		}
	}
	return all
}

func solveOne(t T, s solver.Solver, puzzle solver.Grid) Answer {
	t.Helper()
	return Solve(t, s, puzzle)[0]
}

// WantCount fails unless the answer is right for a puzzle that has so many
// solutions, when the search stops at limit.
func WantCount(t T, puzzle solver.Board, got solver.Result, count, limit int64) {
	t.Helper()
	want := solver.Multiple
	count = min(count, limit)
	switch {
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
		t.Fatalf("%s under limit %d: %s with %d solutions, want %s with %d",
			puzzle, limit, got.Status, got.Solutions, want, count)
	}
}

// A Case is a puzzle with its status.
type Case struct {
	Name   string
	Puzzle solver.Grid
	Status solver.Status
	// NeedsGuess says that singles do not decide the puzzle.
	NeedsGuess bool
}

// Cases returns the plainest puzzles of each status.
func Cases() []Case {
	full := specimen.NewMaker(1).Full()
	oneBlank := full
	oneBlank[80] = 0
	return []Case{
		{"full", full, solver.Unique, false},
		{"one blank", oneBlank, solver.Unique, false},
		{"hard", specimen.Hard, solver.Unique, true},
		{"empty", solver.Grid{}, solver.Multiple, true},
		{"a cell with no digit", solver.Grid{1: 1, 2, 3, 4, 5, 6, 7, 8, 72: 9}, solver.Unsolvable, false},
		{"a digit with no cell", solver.Grid{3: 2, 3, 4, 5, 6, 7, 9: 1}, solver.Unsolvable, false},
		{"a clash", solver.Grid{5, 5}, solver.Invalid, false},
	}
}

// ample is far more guesses than a solver that deduces needs for any case here.
// One that does not may spend them all, and is then rightly undecided.
const ample = 50_000

func spentAmple(got Answer) bool { return got.Status == solver.Undecided && got.Guesses >= ample }

func checkStatuses(t T, newSolver Constructor) {
	for _, c := range Cases() {
		got := solveOne(t, newSolver(solver.Options{MaxGuesses: ample}), c.Puzzle)
		if got.Status != c.Status && !spentAmple(got) {
			t.Fatalf("%s (%s) is %s, want %s", c.Puzzle, c.Name, got.Status, c.Status)
		}
	}
}

// Two equal givens are invalid if they are peers, and nowhere else.
func checkClashes(t T, newSolver Constructor) {
	var puzzles []solver.Grid
	for a := range solver.NumCells {
		for b := range a {
			var g solver.Grid
			g[a], g[b] = uint8(a%9+1), uint8(a%9+1)
			puzzles = append(puzzles, g)
		}
	}
	for i, got := range Solve(t, newSolver(solver.Options{MaxGuesses: 1}), puzzles...) {
		want := Answer{Result: solver.Result{Status: solver.Undecided, Guesses: 1}}
		if specimen.Clashes(puzzles[i].Board()) {
			want = Answer{Result: solver.Result{Status: solver.Invalid}}
		} else if got.Status == solver.Multiple && got.Guesses <= 2 {
			continue // a solver need not count what it does as guesses
		}
		want.Work = got.Work
		if got != want {
			t.Fatalf("%s:\n got %+v\nwant %+v", puzzles[i], got, want)
		}
	}
}

// A higher limit only takes the same search further.
func checkLimits(t T, newSolver Constructor) {
	puzzle := specimen.NewMaker(2).Solvable(29)
	count := specimen.CountSolutions(puzzle.Board(), 1e6)
	if count < 10 {
		t.Fatalf("%s has only %d solutions, too few for this test", puzzle, count)
	}
	last := solveOne(t, newSolver(solver.Options{Limit: 1}), puzzle)
	WantCount(t, puzzle.Board(), last.Result, count, 1)
	for _, limit := range []int64{2, 3, count - 1, count, count + 1, 1 << 40} {
		got := solveOne(t, newSolver(solver.Options{Limit: limit}), puzzle)
		WantCount(t, puzzle.Board(), got.Result, count, limit)
		if got.Solution != last.Solution || got.Guesses < last.Guesses {
			t.Fatalf("limit %d gives %+v, but a lower one gave %+v", limit, got, last)
		}
		last = got
	}
}

func checkRandomPositions(t T, newSolver Constructor) {
	maker := specimen.NewMaker(6)
	for range 100 {
		puzzle, limit := maker.Any(), int64(1+maker.IntN(50))
		got := solveOne(t, newSolver(solver.Options{Limit: limit, MaxGuesses: ample}), puzzle)
		if !spentAmple(got) {
			count := specimen.CountSolutions(puzzle.Board(), limit)
			WantCount(t, puzzle.Board(), got.Result, count, limit)
		}
	}
}

// The search of a proper puzzle has two stretches, before its solution and
// after. The budget must be exactly enough for the longer.
func checkBudget(t T, newSolver Constructor) {
	// A strong solver guesses only on the first kind, and a weak one finishes only the second.
	maker, puzzles := specimen.NewMaker(3), []solver.Grid(nil)
	for range 8 {
		puzzles = append(puzzles, maker.Shuffle(specimen.Hard))
	}
	puzzles = append(puzzles, Mixture()[:60]...)

	const most = search.HandOverGuesses // beyond it, a solver may change its method
	for i, whole := range Solve(t, newSolver(solver.Options{MaxGuesses: most}), puzzles...) {
		if whole.Status == solver.Unique {
			before := solveOne(t, newSolver(solver.Options{Limit: 1, MaxGuesses: most}), puzzles[i]).Guesses
			checkStretches(t, newSolver, puzzles[i], whole, before)
		}
	}
}

func checkStretches(t T, newSolver Constructor, puzzle solver.Grid, whole Answer, before int64) {
	after := whole.Guesses - before
	for _, budget := range []int64{before - 1, max(before, after) - 1, max(before, after)} {
		if budget < 1 {
			continue
		}
		got, want := solveOne(t, newSolver(solver.Options{MaxGuesses: budget}), puzzle), whole
		switch {
		case budget < before:
			want.Result = solver.Result{Status: solver.Undecided, Guesses: budget, Work: got.Work}
		case budget < after:
			want.Result = solver.Result{Status: solver.Undecided, Guesses: before + budget, Solutions: 1, Work: got.Work}
		}
		if got != want {
			t.Fatalf("%s with a budget of %d:\n got %+v\nwant %+v", puzzle, budget, got, want)
		}
	}
}

// So many solutions take more guesses than the budget, which each of them renews.
func checkBudgetRestarts(t T, newSolver Constructor) {
	opts := solver.Options{Limit: 5000, MaxGuesses: 2000}
	var empty solver.Grid
	WantCount(t, empty.Board(), solveOne(t, newSolver(opts), empty).Result, opts.Limit, opts.Limit)
}
