package lanes

import (
	"context"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func TestConformance(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernelKind) {
		conformance.Run(t, conformance.Variant{New: k.solver, AnySize: true})
	})
}

// A row is all that a solver says about a puzzle, time aside.
type row struct {
	solver.Result
	second solver.Grid
}

type failer interface{ Fatal(args ...any) }

func solve(t failer, s solver.Solver, puzzles ...solver.Grid) []row {
	batch := solver.Batch{Puzzles: puzzles, Results: make([]solver.Result, len(puzzles)), Seconds: make([]solver.Grid, len(puzzles))}
	if err := solver.SolveBatch(context.Background(), s, &batch); err != nil {
		t.Fatal(err)
	}
	rows := make([]row, len(puzzles))
	for i, result := range batch.Results {
		result.Time = 0
		rows[i] = row{result, batch.Seconds[i]}
	}
	return rows
}

// A recursion is the textbook depth-first search that the engine must match,
// whatever its idle lanes do. It borrows only the plain kernel's rules.
type recursion struct {
	kernel    plain
	opts      solver.Options
	row       row
	fruitless int64 // guesses since the last solution
	rounds    int64 // likewise
}

// search reports whether to go on.
func (r *recursion) search(b *board) bool {
	boards, report := slices.Repeat([]*board{b}, r.kernel.lanes()), new(report)
	filledRight := func() bool { return report.solved.has(0) && !specimen.Clashes(new(solutionOf(&r.kernel, b)).Board()) }
	for moving := true; moving; moving = report.alive.has(0) && report.moved.has(0) && !filledRight() {
		r.kernel.round(boards, report)
		r.rounds++
	}
	switch {
	case !report.alive.has(0):
		return true
	case report.solved.has(0):
		if r.row.Solutions < 2 {
			*[]*solver.Grid{&r.row.Solution, &r.row.second}[r.row.Solutions] = solutionOf(&r.kernel, b)
		}
		r.row.Solutions, r.fruitless = r.row.Solutions+1, 0
		r.row.Work, r.rounds = r.row.Work+r.rounds, 0
		return r.row.Solutions < r.opts.Limit
	case r.fruitless == r.opts.MaxGuesses:
		r.row.Status, r.row.Solution, r.row.second = solver.Undecided, solver.Grid{}, solver.Grid{}
		r.rounds = roundsPerGuess * r.fruitless
		return false
	}
	if r.row.Guesses == 0 || report.wide.has(0) {
		r.kernel.choose([]*board{b})
	}
	r.row.Guesses, r.fruitless = r.row.Guesses+1, r.fruitless+1
	var first board
	split(&first, b)
	return r.search(&first) && r.search(b)
}

// loosened returns a hard puzzle less a clue: it has many solutions, with long
// dead ends between them.
func loosened(maker specimen.Maker) solver.Grid {
	puzzle := maker.Shuffle(specimen.Hard)
	puzzle[slices.IndexFunc(puzzle[:], func(digit uint8) bool { return digit != 0 })] = 0
	return puzzle
}

// With one lane a search stays a stack. With a few it becomes a job part of the
// way, and with all of them at once.
func TestWorkingAheadChangesNoRow(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		maker := specimen.NewMaker(rapid.Uint64().Draw(t, "seed"))
		opts := solver.Options{Limit: rapid.Int64Range(1, 40).Draw(t, "limit"), MaxGuesses: rapid.Int64Range(1, 100).Draw(t, "budget")}
		puzzles := []solver.Grid{maker.Any(), maker.Trap(), maker.Shuffle(specimen.Hard), loosened(maker)}
		lanes := rapid.SampledFrom([]int{1, 3, maxLanes}).Draw(t, "lanes")

		want := make([]row, len(puzzles))
		for i, puzzle := range puzzles {
			r := recursion{opts: opts}
			r.search(boardOf(&r.kernel, puzzle))
			want[i] = r.row
			want[i].Work += r.rounds
		}
		for _, k := range kernels {
			if !k.runs {
				continue
			}
			e := newEngine(k.new(), opts)
			e.idle.move(lanes, &e.all)
			e.idle = e.all
			for i, got := range solve(t, e, puzzles...) {
				if want[i].Status == solver.Pending && got.Status != solver.Undecided {
					want[i].Status = got.Status // which the conformance suite checks
				}
				if got != want[i] {
					t.Fatalf("%s under %s:\n got %+v\nwant %+v", puzzles[i], k.name, got, want[i])
				}
			}
		}
	})
}

// Wherever the bad puzzle is, each result is right or pending, and never stale.
func TestBadCellIsAnError(t *testing.T) {
	maker, puzzles := specimen.NewMaker(1), make([]solver.Grid, 3*maxLanes)
	for i := range puzzles {
		puzzles[i] = maker.Solvable(30 + i%30)
	}
	s := New(solver.Options{})
	want := solve(t, s, puzzles...)
	for _, bad := range []int{0, maxLanes + 1, len(puzzles) - 1} {
		batch := solver.Batch{Puzzles: slices.Clone(puzzles), Results: slices.Repeat([]solver.Result{{Status: solver.Malformed}}, len(puzzles))}
		batch.Puzzles[bad][7] = 16
		err := solver.SolveBatch(t.Context(), s, &batch)
		if got, ok := errors.AsType[*solver.CellError](err); !ok || *got != (solver.CellError{Cell: 7, Value: 16, Index: bad}) {
			t.Fatalf("puzzle %d gave %v", bad, err)
		}
		for i, got := range batch.Results {
			if got.Time = 0; got != (solver.Result{}) && (i == bad || got != want[i].Result) {
				t.Fatalf("with puzzle %d bad, puzzle %d has %+v", bad, i, got)
			}
		}
	}
}

// All kernels give the same rows, bitmask agrees on a sample, and no proper
// puzzle is handed over.
func TestCorpus(t *testing.T) {
	for name, sampleEvery := range map[string]int{
		"kaggle.csv": 1, "random-minimal.txt": 1, "17-clue.txt": 4, "top1465.txt": 1, "hardest-1106.txt": 4,
		"hardest-11plus.txt": 100, "multi-solution.txt": 1, "random-givens.txt": 1, "traps.txt": 4,
	} {
		t.Run(name, func(t *testing.T) {
			if name == "hardest-11plus.txt" {
				testkit.Long(t)
			}
			puzzles, classic := gridtest.Corpus(t, name), bitmask.New(solver.Options{MaxGuesses: 10 * search.HandOverGuesses})
			plain := solve(t, newEngine(new(plain), solver.Options{}), puzzles...)
			eachVectorKernel(t, func(t *testing.T, k kernelKind) {
				for i, got := range solve(t, k.solver(solver.Options{}), puzzles...) {
					if got != plain[i] {
						t.Fatalf("%s:\n got %+v\nwant %+v", puzzles[i], got, plain[i])
					}
				}
			})
			for i, got := range plain {
				switch puzzle := puzzles[i]; {
				case got.Status == solver.Undecided,
					got.Status.HasSolution() && !specimen.Solves(got.Solution.Board(), puzzle.Board()),
					got.Status == solver.Unique && got.Guesses >= search.HandOverGuesses:
					t.Fatalf("%s: %+v", puzzle, got)
				case i%sampleEvery == 0:
					if want := solve(t, classic, puzzle)[0].Status; got.Status != want && want != solver.Undecided {
						t.Fatalf("%s is %s, but bitmask says %s", puzzle, got.Status, want)
					}
				}
			}
		})
	}
}
