package generate

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/dlx"
)

func search(t testing.TB, s solver.Solver, request Request, first uint64, count int) []find {
	t.Helper()
	var group attempts
	group.start(request, nil, first, count)
	if err := group.finish(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(group.finds())
}

func solve(t testing.TB, s solver.Solver, puzzle solver.Grid) solver.Result {
	t.Helper()
	result, err := solver.Solve(t.Context(), s, puzzle)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestPuzzlesMeetTheRequest(t *testing.T) {
	digger, judge := bitmask.New(solver.Options{}), dlx.New(solver.Options{})
	for name, request := range map[string]Request{
		"minimal":           {},
		"easy":              {Clues: &Range{40, 50}},
		"full":              {Clues: &Range{81, 99}},
		"sparse":            {Clues: &Range{0, 22}},
		"no guess":          {Guesses: &Range{0, 0}},
		"hard":              {Guesses: &Range{8, math.MaxInt64}},
		"generous but hard": {Clues: &Range{34, 36}, Guesses: &Range{1, 3}},
		"rotational":        {Symmetry: Rotational},
		"rotational, odd":   {Symmetry: Rotational, Clues: &Range{31, 31}},
		"rotational, even":  {Symmetry: Rotational, Clues: &Range{26, 26}},
		"mirror":            {Symmetry: Mirror, Clues: &Range{28, 34}},
		"diagonal":          {Symmetry: Diagonal},
	} {
		t.Run(name, func(t *testing.T) {
			const attempts = 10
			puzzles := search(t, digger, request, 0, attempts)
			if len(puzzles) != attempts {
				t.Errorf("%d of %d attempts found a puzzle", len(puzzles), attempts)
			}
			for _, p := range puzzles {
				if r := solve(t, judge, *p.Givens.Grid()); r.Status != solver.Unique || r.Solution != p.result.Solution {
					t.Errorf("%s is %s, with the solution %s, not %s", p.Givens, r.Status, r.Solution, p.result.Solution)
				}
				guesses := solve(t, digger, *p.Givens.Grid()).Guesses
				if guesses != p.result.Guesses || !holds(request.Guesses, guesses) || !holds(request.Clues, int64(p.Givens.Clues())) {
					t.Errorf("%s has %d clues and takes %d guesses (reported: %d)", *p.Givens.Grid(), p.Givens.Clues(), guesses, p.result.Guesses)
				}
				if request.Clues == nil {
					checkMinimal(t, judge, *p.Givens.Grid(), request.Symmetry)
				}
				checkPattern(t, *p.Givens.Grid(), request.Symmetry)
			}
		})
	}
}

func holds(r *Range, n int64) bool { return r == nil || r.Min <= n && n <= r.Max }

func checkMinimal(t *testing.T, judge solver.Solver, puzzle solver.Grid, symmetry Symmetry) {
	t.Helper()
	for c, digit := range puzzle {
		less := puzzle
		less[c], less[symmetry.partner(c, 9)] = 0, 0
		if digit != 0 && solve(t, judge, less).Status != solver.Multiple {
			t.Errorf("%s does not need %s", puzzle, solver.Cell(c))
		}
	}
}

func checkPattern(t *testing.T, puzzle solver.Grid, symmetry Symmetry) {
	t.Helper()
	for i := range puzzle {
		r, c := i/9, i%9
		image := [][2]int{None: {r, c}, Rotational: {8 - r, 8 - c}, Mirror: {r, 8 - c}, Diagonal: {c, r}}[symmetry]
		if puzzle[i] != 0 && puzzle[9*image[0]+image[1]] == 0 {
			t.Errorf("%s is not symmetric at %s", puzzle, solver.Cell(i))
		}
	}
}

func TestClueCountsCoverTheRange(t *testing.T) {
	counts := map[int]int{}
	for _, p := range search(t, bitmask.New(solver.Options{}), Request{Clues: &Range{40, 50}}, 0, 1100) {
		counts[p.Givens.Clues()]++
	}
	for clues := 40; clues <= 50; clues++ {
		if counts[clues] < 65 {
			t.Errorf("%d of 1100 puzzles have %d clues, want about 100", counts[clues], clues)
		}
	}
}

func TestAnAttemptDependsOnNeitherSolverNorCompany(t *testing.T) {
	request := Request{Seed: 7, Clues: &Range{22, 23}}
	together := search(t, bitmask.New(solver.Options{}), request, 0, 8)
	for _, p := range together[4:] {
		alone := search(t, dlx.New(solver.Options{}), request, p.attempt, 1)
		if len(alone) != 1 || !alone[0].Givens.Equal(p.Givens) {
			t.Errorf("attempt %d found %s in company, and %v alone", p.attempt, *p.Givens.Grid(), alone)
		}
	}
}

// What an attempt remembers, and the proofs that it skips, must not change what it finds.
func TestShortcutsChangeNoPuzzle(t *testing.T) {
	for _, request := range []Request{
		{Seed: 1, Clues: &Range{21, 22}},
		{Seed: 1, Clues: &Range{23, 24}, Symmetry: Rotational},
		{Seed: 1, Guesses: &Range{6, 9}},
	} {
		s := bitmask.New(solver.Options{})
		var plain attempts
		plain.start(request, nil, 0, 6)
		plain.Teach = false
		for i := range plain.each {
			plain.each[i].Memory = nil
		}
		if err := plain.finish(t.Context(), s); err != nil {
			t.Fatal(err)
		}
		got, want := search(t, s, request, 0, 6), slices.Collect(plain.finds())
		same := func(a, b find) bool { return a.attempt == b.attempt && a.Givens.Equal(b.Givens) }
		if len(want) == 0 || !slices.EqualFunc(got, want, same) {
			t.Errorf("%+v: got %v, want %v", request, got, want)
		}
	}
}

func TestAnUndecidedTestFailsTheAttempt(t *testing.T) {
	const attempts = 50
	puzzles := search(t, bitmask.New(solver.Options{MaxGuesses: 10}), Request{}, 0, attempts)
	if len(puzzles) == 0 || len(puzzles) == attempts {
		t.Fatalf("%d of %d attempts found a puzzle, want some", len(puzzles), attempts)
	}
	for _, p := range puzzles {
		checkMinimal(t, bitmask.New(solver.Options{}), *p.Givens.Grid(), None)
	}
}

func TestValidate(t *testing.T) {
	for want, request := range map[string]Request{
		"at least 17":         {Clues: &Range{10, 16}},
		"has 81 cells":        {Clues: &Range{82, 90}},
		"30-20 is empty":      {Clues: &Range{30, 20}},
		"or negative":         {Guesses: &Range{-2, -1}},
		"did you mean hard":   {Level: "hrad"},
		"no easy puzzle":      {Level: "easy", Rating: &Range{20, 30}},
		"from 1.0 to 11.9":    {Rating: &Range{0, 9}},
		"did you mean x-wing": {Technique: "xwing"},
		"unknown technique":   {Technique: "lower-bound"},
		"never the hardest":   {Technique: "x-wing", Rating: &Range{33, 40}},
		"not for 6×6":         {Shape: boxed(t, "2x3"), Level: "easy"},
		"minimal 25×25":       {Shape: boxed(t, "5x5")},
		"takes too long":      {Shape: boxed(t, "4x4"), Clues: &Range{60, 70}},
		"come in pairs":       {Shape: boxed(t, "2x2"), Clues: &Range{7, 7}, Symmetry: Mirror},
		"has 16 cells":        {Shape: boxed(t, "2x2"), Clues: &Range{17, 30}},
		"unknown symmetry":    {Symmetry: Diagonal + 1},
	} {
		if err := request.settle(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestParseRange(t *testing.T) {
	for text, want := range map[string]Range{"17": {17, 17}, "0-0": {}, "22-25": {22, 25}, "5-": {5, math.MaxInt64}, "-30": {0, 30}} {
		got, err := ParseRange(text)
		if again, _ := ParseRange(got.String()); err != nil || got != want || again != want {
			t.Errorf("ParseRange(%q) = %v, %v, want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "-", "x", "1-2-3", "--3", "25-22", "2.5", "9223372036854775808"} {
		if got, err := ParseRange(text); err == nil {
			t.Errorf("ParseRange(%q) = %v, want an error", text, got)
		}
	}
}
