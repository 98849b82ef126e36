package ladder

import (
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
)

// BenchmarkRate rates the first 3,000 puzzles of a corpus, whose solutions it knows.
func BenchmarkRate(b *testing.B) {
	for _, name := range []string{"random-minimal.txt", "17-clue.txt", "kaggle.csv"} {
		b.Run(name, func(b *testing.B) {
			puzzles := solveAll(b, testkit.Corpus(b, name)[:3000]...)
			ctx := b.Context()
			var r Rater
			for b.Loop() {
				for i := range puzzles {
					if _, err := r.Rate(ctx, &puzzles[i].puzzle, &puzzles[i].solution, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.N*len(puzzles))/b.Elapsed().Seconds(), "puzzles/s")
		})
	}
}
