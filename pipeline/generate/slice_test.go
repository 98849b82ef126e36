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
	request := Request{Seed: 7, Level: "medium"}
	if !slices.Equal(slice(t, request, 5, 15, 3), firstPuzzles(t, request, 20)[5:]) {
		t.Error("puzzles 5 to 19 differ")
	}
}

func TestSliceFillsThePlaceOfAFailedAttempt(t *testing.T) {
	testkit.Long(t)
	request := Request{Seed: 1, Clues: &Range{20, 20}}
	whole := slice(t, request, 0, 6, 2)
	if slices.Equal(whole, firstPuzzles(t, request, 6)) {
		t.Fatal("no attempt failed, so the request is too easy for this test")
	}
	if !slices.Equal(slice(t, request, 2, 3, 1), whole[2:5]) {
		t.Error("puzzles 2 to 4 depend on where the slice starts")
	}
	for i, puzzle := range whole {
		if puzzle.Givens.Clues() != 20 || slices.Index(whole, puzzle) != i {
			t.Errorf("puzzle %d is %s, which misses the request or came before", i, puzzle.Givens)
		}
	}
}

func TestSliceGivesUp(t *testing.T) {
	testkit.Long(t)
	request := Request{Seed: 1, Clues: &Range{80, 81}, Guesses: &Range{9, 9}}
	if _, err := Slice(t.Context(), request, 0, 1, 0); !errors.Is(err, ErrGaveUp) {
		t.Errorf("got %v, want to give up", err)
	}
}
