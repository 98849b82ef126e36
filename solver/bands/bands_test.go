package bands

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/search"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/matching"
)

func TestConformance(t *testing.T) { conformance.Run(t, conformance.Variant{New: New}) }

func BenchmarkCorpus(b *testing.B) { conformance.Benchmark(b, New) }

// untimed returns a result without its time.
func untimed(result solver.Result, err error) (solver.Result, error) {
	result.Time = 0
	return result, err
}

func TestSolveAgreesWithNewFromManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for worker := range int64(8) {
		group.Go(func() {
			maker, opts := specimen.NewMaker(uint64(worker)), solver.Options{Limit: worker, MaxGuesses: worker / 4 * 3}
			s := New(opts)
			for range 100 {
				puzzle := maker.Any()
				want, _ := untimed(solver.Solve(t.Context(), s, puzzle))
				if got, err := untimed(Solve(t.Context(), puzzle, opts)); err != nil || got != want {
					t.Errorf("%s under %+v:\n got %+v, %v\nwant %+v", puzzle, opts, got, err, want)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestSolveReturnsErrorsAlone(t *testing.T) {
	got, err := Solve(t.Context(), solver.Grid{3: 17}, solver.Options{})
	if bad, ok := errors.AsType[*solver.CellError](err); !ok || bad.Cell != 3 || got != (solver.Result{}) {
		t.Errorf("a cell of 17 gave %+v, %v", got, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := Solve(ctx, specimen.Hard, solver.Options{}); !errors.Is(err, context.Canceled) || got != (solver.Result{}) {
		t.Errorf("an ended context gave %+v, %v", got, err)
	}
}

// The race detector makes a pool lose some of its items, but not half of them.
func TestSolveDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(200, func() { _, _ = Solve(t.Context(), specimen.Hard, solver.Options{}) }); n > 0 {
		t.Errorf("%v allocations a call", n)
	}
}

// traps returns puzzles on which the search gives up unless it may hand them over.
var traps = sync.OnceValue(func() (traps []solver.Grid) {
	for maker := specimen.NewMaker(1); len(traps) < 10; {
		puzzle := maker.Trap()
		if got, _ := Solve(context.Background(), puzzle, solver.Options{MaxGuesses: search.HandOverGuesses}); got.Status == solver.Undecided {
			traps = append(traps, puzzle)
		}
	}
	return traps
})

func TestHandOverAddsUpTheGuessesWithinTheBudget(t *testing.T) {
	for _, puzzle := range traps() {
		alone, _ := Solve(t.Context(), puzzle, solver.Options{MaxGuesses: search.HandOverGuesses})
		for _, rest := range []int64{1, 10_000} {
			want, _ := untimed(solver.Solve(t.Context(), matching.New(solver.Options{MaxGuesses: rest}), puzzle))
			want.Guesses += alone.Guesses
			want.Work += alone.Guesses
			got, err := untimed(Solve(t.Context(), puzzle, solver.Options{MaxGuesses: search.HandOverGuesses + rest}))
			if err != nil || got != want || rest > 1 && got.Status == solver.Undecided {
				t.Errorf("%s:\n got %+v, %v\nwant %+v", puzzle, got, err, want)
			}
		}
	}
}

// candidates returns the digits, from bit 0, that each cell has left after
// singles and locked candidates, or false for a dead end. It shares no code with
// the solver.
func candidates(puzzle solver.Grid) (may [solver.NumCells]uint64, alive bool) {
	for c, given := range puzzle {
		if may[c] = 1<<9 - 1; given != 0 {
			may[c] = 1 << (given - 1)
		}
	}
	for before := [solver.NumCells]uint64{}; may != before; {
		before = may
		for unit := range solver.Unit(solver.NumUnits) {
			for digit := uint64(1); digit < 1<<9; digit <<= 1 {
				if !confine(&may, unit, digit) {
					return may, false
				}
			}
		}
	}
	return may, !slices.Contains(may[:], 0)
}

// confine applies what one unit shows about one digit, unless that has no cell there.
func confine(may *[solver.NumCells]uint64, unit solver.Unit, digit uint64) bool {
	var homes []solver.Cell
	for _, c := range unit.Cells() {
		if may[c] == digit {
			homes = []solver.Cell{c}
			break
		} else if may[c]&digit != 0 {
			homes = append(homes, c)
		}
	}
	if len(homes) == 0 {
		return false
	}
	if len(homes) == 1 {
		may[homes[0]] = digit
	}
	for kind, shared := range homes[0].Units() {
		if !slices.ContainsFunc(homes, func(c solver.Cell) bool { return c.Units()[kind] != shared }) {
			for _, c := range shared.Cells() {
				if !slices.Contains(homes, c) {
					may[c] &^= digit
				}
			}
		}
	}
	return true
}

func TestPropagationIsSinglesAndLockedCandidates(t *testing.T) {
	makeTables()
	maker, outcomes := specimen.NewMaker(1), map[bool]int{}
	for range 1000 {
		puzzle := maker.Scatter(solver.Grid{}, 15+maker.IntN(16))
		if maker.IntN(4) == 0 {
			puzzle = maker.Any()
		}
		var p position
		p.start(&puzzle)
		want, alive := candidates(puzzle)
		if p.propagate() != alive {
			t.Fatalf("%s: want alive to be %v", puzzle, alive)
		}
		outcomes[alive]++
		for c := solver.Cell(0); alive && c < solver.NumCells; c++ {
			if got := p.open.at(placeOf(c)) | p.placed.at(placeOf(c)); got != want[c] {
				t.Fatalf("%s: %s has the candidates %09b, want %09b", puzzle, c, got, want[c])
			}
		}
	}
	if min(outcomes[true], outcomes[false]) < 100 {
		t.Errorf("alive and dead positions are out of balance: %v", outcomes)
	}
}

// The hand-over must be for traps alone.
func TestProperPuzzlesAreNotHandedOver(t *testing.T) {
	testkit.Long(t)
	most := int64(0)
	for _, name := range []string{"17-clue.txt", "top1465.txt", "hardest-11plus.txt", "hardest-1106.txt"} {
		for _, puzzle := range gridtest.Corpus(t, name) {
			got, err := Solve(t.Context(), puzzle, solver.Options{MaxGuesses: search.HandOverGuesses})
			if err != nil || got.Status != solver.Unique || !got.Solution.Solves(&puzzle) {
				t.Fatalf("%s: %+v, %v", puzzle, got, err)
			}
			most = max(most, got.Guesses)
		}
	}
	t.Logf("at most %d guesses", most)
}
