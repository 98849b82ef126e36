package conformance

import (
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/internal/contract"
	"github.com/gridmill/gridmill/solver/internal/search"
)

// corpora are public sets in which all puzzles have the same status.
var corpora = []struct {
	name   string
	status solver.Status
	sample int // how many to test, for about the same time in each
}{
	{"kaggle.csv", solver.Unique, 1000},
	{"multi-solution.txt", solver.Multiple, 500},
	{"random-minimal.txt", solver.Unique, 500},
	{"17-clue.txt", solver.Unique, 500},
	{"top1465.txt", solver.Unique, 100},
	{"hardest-11plus.txt", solver.Unique, 30},
}

// spread returns n puzzles from all through a corpus.
func spread(puzzles []solver.Grid, n int) []solver.Grid {
	sample := make([]solver.Grid, n)
	for i := range sample {
		sample[i] = puzzles[i*len(puzzles)/n]
	}
	return sample
}

func (v Variant) testCorpusSample(t *testing.T) {
	// No proper puzzle comes near the default budget.
	within, opts := corpora, solver.Options{MaxGuesses: search.DefaultMaxGuesses / 100}
	if v.Naive {
		within, opts = corpora[:1], solver.Options{}
	}
	for _, corpus := range within {
		puzzles := spread(gridtest.Corpus(t, corpus.name), corpus.sample)
		for i, got := range contract.Solve(t, v.New(opts), puzzles...) {
			if got.Status != corpus.status {
				t.Fatalf("%s: %s is %s, want %s", corpus.name, puzzles[i], got.Status, corpus.status)
			}
		}
	}
}

func (v Variant) testPublishedCounts(t *testing.T) {
	file, err := os.Open(testkit.Shared(t, "corpus/counts.csv"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		t.Fatal(err)
	}

	opts := solver.Options{Limit: 1000}
	if v.Naive {
		opts.MaxGuesses = 50_000
	}
	s := v.New(opts)
	for _, row := range rows[1:] {
		puzzle := gridtest.Grid(t, row[0])
		count, err := strconv.ParseInt(row[1], 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		if got := contract.Solve(t, s, puzzle)[0]; !v.Naive || got.Status != solver.Undecided {
			contract.WantCount(t, puzzle.Board(), got.Result, count, opts.Limit)
		}
	}
}

// Benchmark measures a solver on an even sample of each corpus, or of those named.
func Benchmark(b *testing.B, newSolver func(solver.Options) solver.Solver, only ...string) {
	b.Helper()
	for _, corpus := range corpora {
		if len(only) > 0 && !slices.Contains(only, corpus.name) {
			continue
		}
		b.Run(corpus.name, func(b *testing.B) {
			puzzles := spread(gridtest.Corpus(b, corpus.name), 10*corpus.sample)
			measure(b, newSolver(solver.Options{}), contract.NewBatch(puzzles...))
		})
	}
}

// measure solves a batch again and again, and reports the speed and the guesses.
func measure(b *testing.B, s solver.Solver, batch *solver.Batch) {
	for b.Loop() {
		if err := solver.SolveBatch(b.Context(), s, batch); err != nil {
			b.Fatal(err)
		}
	}
	var guesses int64
	for _, result := range batch.Results {
		guesses += result.Guesses
	}
	for _, e := range batch.Boards {
		if !e.Result.Status.HasSolution() || !isSound(&e) {
			b.Fatalf("a wrong answer: %+v", e)
		}
		guesses += e.Result.Guesses
	}
	puzzles := float64(len(batch.Puzzles) + len(batch.Boards))
	b.ReportMetric(float64(b.N)*puzzles/b.Elapsed().Seconds(), "puzzles/s")
	b.ReportMetric(float64(guesses)/puzzles, "guesses/puzzle")
}
