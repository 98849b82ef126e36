package rating_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"reflect"
	"sync"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/rating"
)

const needsBUG = ".34.1...9......5...2.....3....9..61...5346.............9...8..3......16.7..6259.."

func ExampleRate() {
	puzzle, err := solver.ParseGrid(".34.1...9......5...2.....3....9..61...5346.............9...8..3......16.7..6259..")
	if err != nil {
		log.Fatal(err)
	}
	r, err := rating.Rate(context.Background(), puzzle, rating.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Value, r.Technique, r.Level)
	// Output: 5.7 bug diabolical
}

func TestStepsFillThePuzzle(t *testing.T) {
	puzzle := gridtest.Grid(t, needsBUG)
	r, err := rating.Rate(t.Context(), puzzle, rating.Options{Steps: true})
	if err != nil {
		t.Fatal(err)
	}
	grid := puzzle
	for _, step := range r.Steps {
		grid[step.Cell] = step.Digit
	}
	if len(r.Steps) != solver.NumCells-puzzle.Clues() || !grid.Solves(&puzzle) || r.Steps[len(r.Steps)-1].Technique != "full-house" {
		t.Errorf("got %v", r.Steps)
	}
}

func TestNestedChainsAreRatedByDefault(t *testing.T) {
	testkit.Long(t)
	r, err := rating.Rate(t.Context(), specimen.Hard, rating.Options{})
	if err != nil || r.LowerBound || r.Value <= 95 || r.Technique != "nested-chain" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestMaximum(t *testing.T) {
	puzzle := gridtest.Grid(t, needsBUG)
	exact := rating.Rating{Value: 57, Pearl: 12, Diamond: 12, Technique: "bug", Level: "diabolical"}
	for limit, want := range map[rating.Tenths]rating.Rating{
		0: exact, 57: exact, 120: exact, 256 + 20: exact,
		20: {Value: 23, Pearl: 12, Diamond: 12, Level: "medium", LowerBound: true},
		5:  {Value: 10, Level: "easy", LowerBound: true},
	} {
		if got, err := rating.Rate(t.Context(), puzzle, rating.Options{Max: limit}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("maximum %s: got %+v, %v, want %+v", limit, got, err, want)
		}
	}
	if _, err := rating.Rate(t.Context(), puzzle, rating.Options{Max: -1}); err == nil {
		t.Error("a negative maximum was accepted")
	}
}

func TestOnlyUniquePuzzlesAreRated(t *testing.T) {
	for want, puzzle := range map[solver.Status]solver.Grid{
		solver.Multiple: specimen.Vast, solver.Unsolvable: specimen.Impossible, solver.Invalid: {1, 1},
	} {
		_, err := rating.Rate(t.Context(), puzzle, rating.Options{})
		if got, ok := errors.AsType[*rating.NotUniqueError](err); !ok || got.Status != want {
			t.Errorf("got %v, want the status %s", err, want)
		}
	}
	_, err := rating.Rate(t.Context(), solver.Grid{80: 10}, rating.Options{})
	if got, ok := errors.AsType[*solver.CellError](err); !ok || got.Cell != 80 {
		t.Errorf("got %v, want an error for the last cell", err)
	}
}

func TestEndedContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := rating.Rate(ctx, specimen.Hard, rating.Options{Max: 120}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestManyGoroutines(t *testing.T) {
	puzzle, opts := gridtest.Grid(t, needsBUG), rating.Options{Steps: true}
	want, err := rating.Rate(t.Context(), puzzle, opts)
	if err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for range 20 {
				if got, err := rating.Rate(t.Context(), puzzle, opts); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v, %v, want %+v", got, err, want)
				}
			}
		})
	}
	all.Wait()
}

func TestTenthsAsText(t *testing.T) {
	for text, want := range map[string]rating.Tenths{"7.2": 72, "12": 120, "1.10": 11, "0": 0, "7.25": -1, "-1": -1, "hard": -1, "": -1} {
		got := rating.Tenths(-1)
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want < 0) {
			t.Errorf("%q: got %d, %v, want %d", text, got, err, want)
		}
	}
}
