package lanes

import (
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/internal/conformance"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

func BenchmarkCorpus(b *testing.B) {
	for _, k := range kernels {
		if k.runs {
			b.Run(k.name, func(b *testing.B) { conformance.Benchmark(b, k.solver) })
		}
	}
}

func BenchmarkSizes(b *testing.B) { conformance.BenchmarkSizes(b, New) }

func BenchmarkTraps(b *testing.B) {
	s, puzzles := New(solver.Options{}), gridtest.Corpus(b, "traps.txt")
	for b.Loop() {
		solve(b, s, puzzles...)
	}
}

func BenchmarkOnePuzzle(b *testing.B) {
	for _, c := range []struct {
		name   string
		puzzle solver.Grid
		limit  int64
	}{
		{"easy", specimen.NewMaker(1).Solvable(60), 2},
		{"hard", specimen.Hard, 2},
		{"impossible", specimen.Impossible, 2},
		{"count-to-a-million", solver.Grid{}, 1e6},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := New(solver.Options{Limit: c.limit})
			for b.Loop() {
				solve(b, s, c.puzzle)
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		New(solver.Options{})
	}
}
