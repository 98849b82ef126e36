package conformance_test

import (
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
	"github.com/gridmill/gridmill/solver/registry"
)

func TestTheDefaultsDecideAMillionTraps(t *testing.T) {
	testkit.Long(t)
	variant, err := registry.Lookup(registry.Default)
	if err != nil {
		t.Fatal(err)
	}
	s, maker := variant.New(solver.Options{}), specimen.NewMaker(1)
	batch := solver.Batch{Puzzles: make([]solver.Grid, 10_000), Results: make([]solver.Result, 10_000)}
	statuses, most := map[solver.Status]int{}, int64(0)
	for range 100 {
		for i := range batch.Puzzles {
			batch.Puzzles[i] = maker.Trap()
		}
		if err := solver.SolveBatch(t.Context(), s, &batch); err != nil {
			t.Fatal(err)
		}
		for i, got := range batch.Results {
			if got.Status != solver.Unsolvable && !specimen.Solves(got.Solution.Board(), batch.Puzzles[i].Board()) {
				t.Fatalf("%s: %+v", batch.Puzzles[i], got)
			}
			statuses[got.Status]++
			most = max(most, got.Guesses)
		}
	}
	t.Logf("%v, in at most %d guesses", statuses, most)
}
