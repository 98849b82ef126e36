package symmetry

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// checkCanonical holds Canonical to both halves of its promise: it never
// leaves the class of g, and never splits it.
func checkCanonical(t rapid.TB, g *solver.Grid, seed uint64) {
	t.Helper()
	canonical := Canonical(g)
	if Minlex(&canonical) != Minlex(g) {
		t.Fatalf("Canonical(%s) = %s, which is not equivalent", g, canonical)
	}
	for i := range uint64(3) {
		transform := Random(seed, i)
		image := transform.Apply(g)
		if other := Canonical(&image); other != canonical {
			t.Fatalf("the equivalent %s and %s have the forms %s and %s", g, image, canonical, other)
		}
	}
}

func TestCanonical(t *testing.T) {
	testkit.Check(t, func(rt *rapid.T) {
		g := anyGrid(t).Draw(rt, "grid")
		checkCanonical(rt, &g, rapid.Uint64().Draw(rt, "transforms"))
	})
}

func TestCanonicalOfAwkwardGrids(t *testing.T) {
	for _, g := range awkwardGrids(t) {
		checkCanonical(t, &g, 1)
	}
}

func TestCanonicalOfCorpus(t *testing.T) {
	for _, name := range []string{"17-clue.txt", "kaggle.csv", "hardest-11plus.txt", "multi-solution.txt"} {
		for i, g := range gridtest.Corpus(t, name)[:1000] {
			checkCanonical(t, &g, uint64(i))
		}
	}
}

func BenchmarkCanonical(b *testing.B) { benchmarkForm(b, Canonical) }
func BenchmarkMinlex(b *testing.B)    { benchmarkForm(b, Minlex) }

func benchmarkForm(b *testing.B, form func(*solver.Grid) solver.Grid) {
	over := func(grids []solver.Grid) func(*testing.B) {
		return func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				form(&grids[i%len(grids)])
			}
		}
	}
	b.Run("17-clue", over(gridtest.Corpus(b, "17-clue.txt")))
	grids := gridtest.Corpus(b, "kaggle.csv")
	b.Run("kaggle", over(grids))

	batch := solver.Batch{Puzzles: grids, Results: make([]solver.Result, len(grids))}
	if err := solver.SolveBatch(b.Context(), bitmask.New(solver.Options{}), &batch); err != nil {
		b.Fatal(err)
	}
	for i, result := range batch.Results {
		grids[i] = result.Solution
	}
	b.Run("solutions", over(grids))
}
