package ladder

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/lanes"
)

// A solved puzzle is what [Rater.Rate] takes.
type solved struct{ puzzle, solution solver.Grid }

func solveAll(t testing.TB, puzzles ...solver.Grid) []solved {
	t.Helper()
	batch := solver.Batch{Puzzles: puzzles, Results: make([]solver.Result, len(puzzles))}
	if err := solver.SolveBatch(t.Context(), lanes.New(solver.Options{}), &batch); err != nil {
		t.Fatal(err)
	}
	all := make([]solved, len(puzzles))
	for i, res := range batch.Results {
		if res.Status != solver.Unique {
			t.Fatalf("%s is %s", puzzles[i], res.Status)
		}
		all[i] = solved{puzzles[i], res.Solution}
	}
	return all
}

func (s *solved) rate(t testing.TB, r *Rater, opts Options) Result {
	res, err := r.Rate(t.Context(), &s.puzzle, &s.solution, opts)
	if err != nil {
		t.Fatal(err)
	}
	return res
}

func readTable(t testing.TB, name string) [][]string {
	t.Helper()
	file, err := os.Open(testkit.Shared(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func parseValue(t testing.TB, text string) Value {
	t.Helper()
	f, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatal(err)
	}
	return Value(math.Round(f * 10))
}

func TestPublishedRatings(t *testing.T) {
	var r Rater
	for _, row := range readTable(t, "ratings/ratings.csv")[1:] {
		if parseValue(t, row[1]) >= 70 {
			continue
		}
		want := parseValue(t, row[1])
		got := solveAll(t, testkit.Grid(t, row[0]))[0].rate(t, &r, Options{})
		if got.Rating > want || got.Rating < want && !got.LowerBound {
			t.Errorf("%s: got %+v, want %s", row[0], got, want)
		}
	}
}
