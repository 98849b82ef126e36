package matching

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func TestConformance(t *testing.T) { conformance.Run(t, conformance.Variant{New: New}) }

func BenchmarkCorpus(b *testing.B) { conformance.Benchmark(b, New) }

func TestImpossibleNeedsNoGuess(t *testing.T) {
	got, err := solver.Solve(t.Context(), New(solver.Options{}), specimen.Impossible)
	if err != nil || got.Status != solver.Unsolvable || got.Guesses != 0 {
		t.Errorf("%+v, %v; want it unsolvable with no guess", got, err)
	}
}

// The default solver counts on this one to finish what it cannot.
func TestNoHeavyTail(t *testing.T) {
	maker, s := specimen.NewMaker(1), New(solver.Options{MaxGuesses: 500})
	for range 5000 {
		puzzle := maker.Trap()
		if got, err := solver.Solve(t.Context(), s, puzzle); err != nil || got.Status == solver.Undecided {
			t.Fatalf("%s: %+v, %v", puzzle, got, err)
		}
	}
}

// A replay follows a search by its steps alone.
type replay struct {
	path               [][solver.NumCells]Digits
	guesses, solutions int64
}

func (r *replay) take(t *rapid.T, step *Step) {
	switch step.Kind {
	case Start:
		r.path = append(r.path, step.Candidates)
	case Retract:
		r.path = r.path[:len(r.path)-1]
	}
	p := &r.path[len(r.path)-1]
	if step.Depth != len(r.path)-1 || step.Candidates != *p {
		t.Fatalf("the steps so far do not lead to %+v", *step)
	}

	switch step.Kind {
	case Filter:
		for i, cell := range step.Unit.Cells() {
			p[cell] &= step.Components[i]
		}
		if *p == step.Candidates {
			t.Fatalf("%+v removes nothing", *step)
		}
	case Guess:
		r.guesses++
		r.path = append(r.path, *p)
		r.path[len(r.path)-1][step.Cell] = step.Digits
	case Retract:
		p[step.Cell] &^= step.Digits
	case Solution:
		r.solutions++
	}
}

func TestObserverSeesEveryChangeAndMakesNone(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		maker := specimen.NewMaker(rapid.Uint64().Draw(t, "seed"))
		opts := solver.Options{MaxGuesses: 20}
		for _, puzzle := range []solver.Grid{maker.Any(), maker.Trap(), maker.Shuffle(specimen.Hard)} {
			var r replay
			observed := NewObserved(opts, func(step *Step) { r.take(t, step) })
			got, err1 := solver.Solve(t.Context(), observed, puzzle)
			want, err2 := solver.Solve(t.Context(), New(opts), puzzle)
			got.Time, want.Time = 0, 0
			if err1 != nil || err2 != nil || got != want {
				t.Fatalf("%s observed: %+v, %v\nunobserved: %+v, %v", puzzle, got, err1, want, err2)
			}
			if r.guesses != got.Guesses || r.solutions != got.Solutions {
				t.Fatalf("%s: saw %d guesses and %d solutions, but got %+v", puzzle, r.guesses, r.solutions, got)
			}
		}
	})
}
