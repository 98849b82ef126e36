package generate

import (
	"errors"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
)

func slice(t *testing.T, request Request, start uint64, count, workers int) (grids []Puzzle) {
	t.Helper()
	puzzles, err := Slice(t.Context(), request, start, count, workers)
	if err != nil || len(puzzles) != count {
		t.Fatalf("got %d puzzles and %v, want %d", len(puzzles), err, count)
	}
	for _, p := range puzzles {
		grids = append(grids, Puzzle{*p.Givens.Grid(), *p.Solution.Grid()})
	}
	return grids
}

func firstPuzzles(t *testing.T, request Request, count int) (puzzles []Puzzle) {
	t.Helper()
	for puzzle, err := range Puzzles(t.Context(), request) {
		if err != nil {
			t.Fatal(err)
		}
		if puzzles = append(puzzles, puzzle); len(puzzles) == count {
			break
		}
	}
	return puzzles
}

func TestSliceIsPartOfWhatRunWrites(t *testing.T) {
	for _, request := range []Request{
		{Seed: 7},
		{Seed: 7, Level: "medium"},
		{Seed: 7, Level: "easy"},
		{Seed: 7, Clues: &Range{30, 35}},
		{Seed: 7, Technique: "xy-wing"}, // of which many attempts fail
	} {
		if !slices.Equal(slice(t, request, 5, 7, 3), firstPuzzles(t, request, 12)[5:]) {
			t.Errorf("puzzles 5 to 11 of %+v differ", request)
		}
	}
}

func TestSliceSkipsFailedAttemptsAsRunDoes(t *testing.T) {
	testkit.Long(t)
	request := Request{Seed: 1, Clues: &Range{20, 20}}
	if !slices.Equal(slice(t, request, 2, 4, 2), firstPuzzles(t, request, 6)[2:]) {
		t.Error("puzzles 2 to 5 differ")
	}
}

func TestAWideListCanBeEnteredAnywhere(t *testing.T) {
	const far = 1 << 62
	for _, request := range []Request{
		{Seed: 7, Symmetry: Mirror},
		{Seed: 7, Clues: &Range{25, 40}},
		{Seed: 7, Level: "medium"},
		{Seed: 7, Level: "hard"},
		{Seed: 7, Level: "diabolical"},
	} {
		if !slices.Equal(slice(t, request, far+1, 2, 1), slice(t, request, far, 3, 2)[1:]) {
			t.Errorf("the puzzles of %+v depend on where the slice starts", request)
		}
	}
	if _, err := Slice(t.Context(), Request{Level: "easy"}, far, 1, 0); !errors.Is(err, errFarStart) {
		t.Errorf("a narrow request gives %v", err)
	}
}

func TestSliceGivesUp(t *testing.T) {
	testkit.Long(t)
	request := Request{Seed: 1, Clues: &Range{80, 81}, Guesses: &Range{9, 9}}
	if _, err := Slice(t.Context(), request, 0, 1, 0); !errors.Is(err, ErrGaveUp) {
		t.Errorf("got %v, want to give up", err)
	}
}
