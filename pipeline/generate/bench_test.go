package generate

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/results"
)

var discard = results.Output{Writer: io.Discard}

func mustGenerate(b *testing.B, count int64, request Request, out results.Output) {
	b.Helper()
	request.Seed = 1
	if _, err := Run(b.Context(), Config{Count: count, Request: request, Output: out, Workers: 1}); err != nil {
		b.Fatal(err)
	}
}

func reportRate(b *testing.B, puzzles int64) {
	b.Helper()
	b.ReportMetric(float64(puzzles)*float64(b.N)/b.Elapsed().Seconds(), "puzzles/s")
}

func BenchmarkGenerate(b *testing.B) {
	const count = 10_000
	for b.Loop() {
		mustGenerate(b, count, Request{}, discard)
	}
	reportRate(b, count)
}

// BenchmarkAgainstFiltering holds a request for a difficulty against making random
// puzzles, and selecting those that have it.
func BenchmarkAgainstFiltering(b *testing.B) {
	for _, c := range []struct {
		technique string
		rating    int64
		random    int64 // how many random puzzles have about 100 of that rating
	}{{"x-wing", 32, 50_000}, {"xy-wing", 42, 2500}} {
		b.Run(c.technique+"/filter", func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "random.csv")
			config := filter.Config{Source: datasets.Source{Files: []string{path}}, Output: discard, Workers: 1}
			config.Where = "technique = " + c.technique
			var kept int64
			for b.Loop() {
				mustGenerate(b, c.random, Request{}, results.Output{Path: path})
				summary, err := filter.Run(b.Context(), config)
				if err != nil {
					b.Fatal(err)
				}
				kept = summary.Written
			}
			reportRate(b, kept)
		})
		requests := []Request{{Rating: &Range{c.rating, c.rating}}, {Technique: c.technique}}
		for i, flag := range []string{"rating", "technique"} {
			for _, count := range []int64{10, 100, 1000} {
				b.Run(fmt.Sprintf("%s/%s/n=%d", c.technique, flag, count), func(b *testing.B) {
					for b.Loop() {
						mustGenerate(b, count, requests[i], discard)
					}
					reportRate(b, count)
				})
			}
		}
	}
}
