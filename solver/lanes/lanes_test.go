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
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func TestConformance(t *testing.T) { conformance.Run(t, conformance.Variant{New: New}) }

func TestConformancePlain(t *testing.T) { conformance.Run(t, conformance.Variant{New: NewPlain}) }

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
	var boards [maxLanes]*board
	for lane := range boards {
		boards[lane] = b
	}
	report := r.kernel.round(&boards)
	for r.rounds++; report.alive.has(0) && report.moved.has(0); r.rounds++ {
		report = r.kernel.round(&boards)
	}
	switch {
	case !report.alive.has(0):
		return true
	case report.solved.has(0):
		if r.row.Solutions < 2 {
			r.kernel.store([]*solver.Grid{&r.row.Solution, &r.row.second}[r.row.Solutions], b)
		}
		r.row.Solutions, r.fruitless = r.row.Solutions+1, 0
		r.row.Work, r.rounds = r.row.Work+r.rounds, 0
		return r.row.Solutions < r.opts.Limit
	case r.fruitless == r.opts.MaxGuesses:
		r.row.Status, r.row.Solution, r.row.second = solver.Undecided, solver.Grid{}, solver.Grid{}
		r.rounds = roundsPerGuess * r.fruitless
		return false
	}
	r.row.Guesses, r.fruitless = r.row.Guesses+1, r.fruitless+1
	cell, ok := b.anyOpen()
	if !ok || report.wide.has(0) {
		cell = r.kernel.chooser.choose(b)
	}
	var rest board
	b.split(cell, &rest)
	return r.search(b) && r.search(&rest)
}

// loosened returns a hard puzzle less a clue: it has many solutions, with long
// dead ends between them.
func loosened(maker specimen.Maker) solver.Grid {
	puzzle := maker.Shuffle(specimen.Hard)
	puzzle[slices.IndexFunc(puzzle[:], func(digit uint8) bool { return digit != 0 })] = 0
	return puzzle
}

func TestWorkingAheadChangesNoRow(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		maker := specimen.NewMaker(rapid.Uint64().Draw(t, "seed"))
		opts := solver.Options{Limit: rapid.Int64Range(1, 40).Draw(t, "limit"), MaxGuesses: rapid.Int64Range(1, 100).Draw(t, "budget")}
		puzzles := []solver.Grid{maker.Any(), maker.Trap(), maker.Shuffle(specimen.Hard), loosened(maker)}

		fast, plain := solve(t, New(opts), puzzles...), solve(t, NewPlain(opts), puzzles...)
		for i, puzzle := range puzzles {
			r, b := recursion{opts: opts}, new(board)
			r.kernel.load(b, &puzzle)
			r.search(b)
			r.row.Work += r.rounds
			if r.row.Status != solver.Undecided && fast[i].Status != solver.Undecided {
				r.row.Status = fast[i].Status // which the conformance suite checks
			}
			if fast[i] != r.row || plain[i] != r.row {
				t.Fatalf("%s:\n  New %+v\nPlain %+v\n want %+v", puzzle, fast[i], plain[i], r.row)
			}
		}
	})
}

func TestBadCellIsAnError(t *testing.T) {
	for _, s := range []solver.Solver{New(solver.Options{}), NewPlain(solver.Options{})} {
		for c := range solver.Cell(solver.NumCells) {
			for _, value := range []uint8{10, 16, 128, 137, 255} {
				batch := solver.Batch{Puzzles: make([]solver.Grid, 3), Results: make([]solver.Result, 3)}
				batch.Puzzles[1][c] = value
				err := solver.SolveBatch(t.Context(), s, &batch)
				if got, ok := errors.AsType[*solver.CellError](err); !ok || *got != (solver.CellError{Cell: c, Value: value, Index: 1}) {
					t.Fatalf("%d in %s gave %v", value, c, err)
				}
			}
		}
		if got := solve(t, s, specimen.Hard)[0]; got.Status != solver.Unique {
			t.Errorf("afterwards, a proper puzzle is %s", got.Status)
		}
	}
}

// Both kernels give the same rows, bitmask agrees on a sample, and no proper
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
			puzzles, classic := testkit.Corpus(t, name), bitmask.New(solver.Options{MaxGuesses: 10 * handOverGuesses})
			plain := solve(t, NewPlain(solver.Options{}), puzzles...)
			for i, got := range solve(t, New(solver.Options{}), puzzles...) {
				switch puzzle := puzzles[i]; {
				case got != plain[i]:
					t.Fatalf("%s:\n  New %+v\nPlain %+v", puzzle, got, plain[i])
				case got.Status == solver.Undecided,
					got.Status.HasSolution() && !specimen.Solves(got.Solution, puzzle),
					got.Status == solver.Unique && got.Guesses >= handOverGuesses:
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
