package ladder

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// BenchmarkRate rates the first 3,000 puzzles of a corpus.
func BenchmarkRate(b *testing.B) {
	for _, name := range []string{"random-minimal.txt", "17-clue.txt", "kaggle.csv"} {
		b.Run(name, func(b *testing.B) { benchmarkRate(b, gridtest.Corpus(b, name)[:3000]) })
	}
}

// BenchmarkRateHardest rates 20 puzzles from all over a list that goes roughly by rating.
func BenchmarkRateHardest(b *testing.B) {
	all := gridtest.Corpus(b, "hardest-11plus.txt")
	sample := make([]solver.Grid, 20)
	for i := range sample {
		sample[i] = all[i*len(all)/len(sample)]
	}
	benchmarkRate(b, sample)
}

// benchmarkRate leaves out the time to solve the puzzles.
func benchmarkRate(b *testing.B, puzzles []solver.Grid) {
	all := solveAll(b, puzzles...)
	var r Rater
	for b.Loop() {
		for i := range all {
			all[i].rate(b, &r, Options{Max: Everything})
		}
	}
	b.ReportMetric(float64(b.N*len(all))/b.Elapsed().Seconds(), "puzzles/s")
}
