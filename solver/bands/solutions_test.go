package bands

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/matching"
)

func compare(a, b solver.Grid) int { return bytes.Compare(a[:], b[:]) }

// take returns up to limit solutions, and the error that ended them.
func take(t *testing.T, solutions iter.Seq2[solver.Grid, error], limit int) (grids []solver.Grid, last error) {
	t.Helper()
	for grid, err := range solutions {
		if last != nil || err != nil && grid != (solver.Grid{}) {
			t.Fatalf("%s, %v came after the error %v", grid, err, last)
		}
		if last = err; err == nil {
			if grids = append(grids, grid); len(grids) == limit {
				break
			}
		}
	}
	return grids, last
}

func TestSolutionsAreAllThereInOrder(t *testing.T) {
	maker, total := specimen.NewMaker(1), 0
	for range 150 {
		puzzle := maker.Any()
		want := specimen.Solutions(puzzle, 1e6)
		slices.SortFunc(want, compare)
		total += len(want)
		for _, checkAfter := range []int{0, 2, checkAfterGuesses} {
			var got []solver.Grid
			l := lister{ctx: t.Context(), checkAfter: checkAfter}
			err := l.list(&puzzle, func(g solver.Grid, _ error) bool { got = append(got, g); return true })
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s, checked after %d guesses: %d solutions and %v, want %d in order", puzzle, checkAfter, len(got), err, len(want))
			}
		}
	}
	if total < 1000 {
		t.Errorf("only %d solutions were compared", total)
	}
}

func TestSolutionsGetPastTraps(t *testing.T) {
	const limit = 50
	maker, judge := specimen.NewMaker(2), matching.New(solver.Options{Limit: limit})
	puzzles := append(slices.Clone(traps()), specimen.Impossible, specimen.Vast, solver.Grid{})
	for range 200 {
		puzzles = append(puzzles, maker.Trap())
	}
	for _, puzzle := range puzzles {
		want, _ := solver.Solve(t.Context(), judge, puzzle)
		got, err := take(t, Solutions(t.Context(), puzzle, 0), limit)
		if err != nil || int64(len(got)) != want.Solutions {
			t.Fatalf("%s: %d solutions and %v, want %d", puzzle, len(got), err, want.Solutions)
		}
		for i, grid := range got {
			if !specimen.Solves(grid.Board(), puzzle.Board()) || i > 0 && compare(got[i-1], grid) >= 0 {
				t.Fatalf("%s: solution %d is %s", puzzle, i, grid)
			}
		}
		if len(got) > 0 && compare(want.Solution, got[0]) < 0 {
			t.Fatalf("%s: %s is skipped", puzzle, want.Solution)
		}
	}
}

func TestSolutionsEndWithTheirError(t *testing.T) {
	if _, err := take(t, Solutions(t.Context(), specimen.Impossible, 1), 1); !errors.Is(err, ErrUndecided) {
		t.Errorf("a budget of one guess gave %v", err)
	}
	if _, err := take(t, Solutions(t.Context(), solver.Grid{10}, 0), 1); !errors.As(err, new(*solver.CellError)) {
		t.Errorf("a cell of 10 gave %v", err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range Solutions(ctx, solver.Grid{}, 0) {
		errs = append(errs, err)
		cancel()
	}
	if len(errs) != 2 || errs[0] != nil || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("cancelling at the first solution gave %v", errs)
	}
}

func TestSolutionsStartAgainAndKeepMemoryFlat(t *testing.T) {
	solutions := Solutions(t.Context(), solver.Grid{}, 0)
	first, _ := take(t, solutions, 3)
	if again, _ := take(t, solutions, 3); len(first) != 3 || !slices.Equal(first, again) {
		t.Errorf("%v, and then %v", first, again)
	}
	allocations := testing.AllocsPerRun(1, func() {
		n := 0
		for range solutions {
			if n++; n == 20_000 {
				break
			}
		}
	})
	if allocations > 10 {
		t.Errorf("%v allocations for 20,000 solutions", allocations)
	}
}

// BenchmarkSolutions takes the first million of each puzzle.
func BenchmarkSolutions(b *testing.B) {
	maker := specimen.NewMaker(1)
	some := func(draw func() solver.Grid) (puzzles []solver.Grid) {
		for range 8 {
			puzzles = append(puzzles, draw())
		}
		return puzzles
	}
	for _, c := range []struct {
		name    string
		puzzles []solver.Grid
	}{
		{"empty", []solver.Grid{{}}},
		{"vast", []solver.Grid{specimen.Vast}},
		{"22-clues", some(func() solver.Grid { return maker.Solvable(22) })},
		{"traps", some(maker.Trap)},
	} {
		b.Run(c.name, func(b *testing.B) {
			total := 0
			for b.Loop() {
				for _, puzzle := range c.puzzles {
					n := 0
					for _, err := range Solutions(b.Context(), puzzle, 0) {
						if err != nil {
							b.Fatal(err)
						}
						if n++; n == 1e6 {
							break
						}
					}
					total += n
				}
			}
			b.ReportMetric(float64(total)/b.Elapsed().Seconds(), "solutions/s")
		})
	}
}
