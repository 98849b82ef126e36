package ladder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// drawPuzzle draws a random puzzle, a relative of a specimen, or one of those
// with more clues.
func drawPuzzle(t *rapid.T, hard []specimen) solved {
	seed := rapid.Uint64().Draw(t, "seed")
	s := hard[rapid.IntRange(0, len(hard)-1).Draw(t, "specimen")].relative(seed)
	if rapid.IntRange(0, 3).Draw(t, "random") == 3 {
		s = randomPuzzle(t, seed)
		for _, cell := range rapid.SliceOfN(rapid.IntRange(0, solver.NumCells-1), 0, 60).Draw(t, "clues") {
			s.puzzle[cell] = s.solution[cell]
		}
	}
	return s
}

// requireSame holds the shortcuts against a rater that takes one step at a time,
// searches every origin for chains, and has seen no other puzzle.
func requireSame(t fataler, r *Rater, s *solved) {
	want, wantSteps := s.trace(t, &Rater{plain: true}, 0)
	got, gotSteps := s.trace(t, r, 0)
	for i := range min(len(gotSteps), len(wantSteps)) {
		if !reflect.DeepEqual(gotSteps[i], wantSteps[i]) {
			t.Fatalf("%s, step %d:\n got %+v\nwant %+v", s.puzzle, i, gotSteps[i], wantSteps[i])
		}
	}
	if quick := s.rate(t, r, Options{}); got != want || quick != want {
		t.Fatalf("%s: got %+v with a trace and %+v without, want %+v", s.puzzle, got, quick, want)
	}
}

func TestShortcutsChangeNoStep(t *testing.T) {
	var r Rater
	hard := specimens(t)
	testkit.Check(t, func(t *rapid.T) {
		s := drawPuzzle(t, hard)
		requireSame(t, &r, &s)
	})
}

func TestShortcutsChangeNoNestedStep(t *testing.T) {
	s := solve(t, gridtest.Grid(t, inkala2012))
	s.puzzle[69] = s.solution[69] // which makes it a 10.4
	requireSame(t, new(Rater), &s)
}

func TestShortcutsChangeNoStepOfTheCorpora(t *testing.T) {
	testkit.Long(t)
	var r Rater
	counts := map[string]int{
		"random-minimal.txt": 1500, "17-clue.txt": 5000, "top1465.txt": 50, "hardest-11plus.txt": 2,
	}
	for name, n := range counts {
		for _, s := range solveAll(t, gridtest.Corpus(t, name)[:n]...) {
			requireSame(t, &r, &s)
		}
	}
}

func TestMaximumGivesTheRatingOrALowerBound(t *testing.T) {
	var r Rater
	hard := specimens(t)
	testkit.Check(t, func(t *rapid.T) {
		s := drawPuzzle(t, hard)
		limit := Value(rapid.IntRange(1, 95).Draw(t, "maximum"))
		whole, got := s.rate(t, &r, Options{}), s.rate(t, &r, Options{Max: limit})
		if traced, _ := s.trace(t, &r, limit); traced != got {
			t.Fatalf("got %+v with a trace, and %+v without", traced, got)
		}
		if whole.Rating <= limit {
			if got != whole {
				t.Fatalf("got %+v, want %+v", got, whole)
			}
			return
		}
		if !got.LowerBound || got.Rating <= limit || got.Rating > whole.Rating ||
			got.Pearl != 0 && got.Pearl != whole.Pearl || got.Diamond != 0 && got.Diamond != whole.Diamond {
			t.Fatalf("got %+v as a bound on %+v", got, whole)
		}
	})
}

func TestMaximumStopsBeforeNestedChains(t *testing.T) {
	s := solve(t, gridtest.Grid(t, easterMonster))
	want := Result{Rating: 95, LowerBound: true, Empty: 60}
	if got := s.rate(t, new(Rater), Options{Max: 94}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPlacementsAreThoseOfTheTrace(t *testing.T) {
	var r Rater
	for _, s := range specimens(t) {
		var want []Placement
		_, steps := s.trace(t, &r, 0)
		for _, step := range steps {
			if step.Placed.Digit != 0 {
				want = append(want, Placement{step.Placed, step.Technique})
			}
		}
		if res := s.rate(t, &r, Options{Placements: true}); res != s.want || !slices.Equal(r.Placements(), want) {
			t.Errorf("%s: got %+v and %v, want %+v and %v", s.puzzle, res, r.Placements(), s.want, want)
		}
		if s.rate(t, &r, Options{}); len(r.Placements()) != 0 {
			t.Errorf("%s: placements are left from the last call", s.puzzle)
		}
	}
}

func TestNearlyFullGrids(t *testing.T) {
	s := specimens(t)[0].solved
	s.puzzle = s.solution
	if got := s.rate(t, new(Rater), Options{}); got != (Result{}) {
		t.Errorf("a full grid: got %+v", got)
	}
	s.puzzle[40] = 0
	if got := s.rate(t, new(Rater), Options{}); got != (Result{Rating: 10, Pearl: 10, Diamond: 10, Technique: FullHouse}) {
		t.Errorf("one empty cell: got %+v", got)
	}
}

// A countdown is a context that ends when it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestContextEndsAnySearch(t *testing.T) {
	var r Rater
	monster, all := solve(t, gridtest.Grid(t, easterMonster)), specimens(t)
	for _, asks := range []int{0, 1, 5, 100, 1000, 3000} {
		ctx := &countdown{t.Context(), asks}
		if res, err := r.Rate(ctx, &monster.puzzle, &monster.solution, Options{Max: Everything}); !errors.Is(err, context.Canceled) || res != (Result{}) {
			t.Fatalf("after %d asks: got %+v, %v", asks, res, err)
		}
		// A search that goes on asks once for each cell, at each depth of nesting.
		if ctx.left < -4*solver.NumCells {
			t.Errorf("after %d asks: it asked %d more times", asks, -ctx.left)
		}
		if s := all[len(all)-1]; s.rate(t, &r, Options{}) != s.want {
			t.Errorf("after %d asks: the next rating is wrong", asks)
		}
	}
}

func TestStepAgainstTheSolutionIsAnError(t *testing.T) {
	var r Rater
	for _, s := range specimens(t) {
		_, steps := s.trace(t, &r, 0)
		for _, step := range steps {
			if len(step.Removed) == 0 {
				continue
			}
			c := step.Removed[0]
			r.start(&step.Grid, &s.solution)
			r.begin(step.Technique).remove(candidateAt(int(c.Cell), int(s.solution[c.Cell])-1))
			if r.makeMove() || !errors.Is(r.err, errWrongStep) {
				t.Fatalf("%s: a true candidate was removed from %s", s.puzzle, c.Cell)
			}
			return
		}
	}
	t.Fatal("no specimen removes a candidate")
}

func TestWarmRaterAllocatesNothing(t *testing.T) {
	var r Rater
	all, ctx := specimens(t), t.Context()
	rateAll := func() {
		for i := range all {
			for _, placements := range [2]bool{false, true} {
				if _, err := r.Rate(ctx, &all[i].puzzle, &all[i].solution, Options{Placements: placements}); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if n := testing.AllocsPerRun(1, rateAll); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestScale(t *testing.T) {
	for v, want := range map[Value]string{0: "0.0 easy", 12: "1.2 easy", 15: "1.5 medium", 23: "2.3 medium", 25: "2.5 hard", 48: "4.8 hard", 50: "5.0 diabolical", 119: "11.9 diabolical"} {
		if got := v.String() + " " + v.Level().String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for size, want := range map[int]Value{4: 0, 6: 0, 7: 1, 8: 1, 10: 2, 11: 3, 14: 3, 18: 4, 26: 5, 27: 6, 514: 14, 515: 15} {
		if got := lengthBonus(size); got != want {
			t.Errorf("%d nodes add %s, want %s", size, got, want)
		}
	}
}

// The manual's table is the promise that the numbers in result files rest on.
func TestManualListsEveryTechnique(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/rating.md")
	if err != nil {
		t.Fatal(err)
	}
	for technique := FullHouse; technique < NumTechniques; technique++ {
		if row := fmt.Sprintf("\n| %d | `%s` | %s", technique, technique, technique.Base()); !strings.Contains(string(manual), row) {
			t.Errorf("no row starts with %q", row)
		}
	}
}
