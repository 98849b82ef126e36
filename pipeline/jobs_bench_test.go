package pipeline_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/dedup"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/generate"
	"github.com/gridmill/gridmill/pipeline/repair"
	"github.com/gridmill/gridmill/pipeline/split"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

func onlyError[T any](_ T, err error) error { return err }

// BenchmarkJobs runs jobs on the puzzles of kaggle.csv, with a column of numbers
// added, in memory. Each stands after the one that it should keep up with.
func BenchmarkJobs(b *testing.B) {
	var text bytes.Buffer
	summary, err := pipeline.Solve(b.Context(), pipeline.Config{
		Source: datasets.Source{Files: []string{testkit.Shared(b, "corpus/kaggle.csv")}},
		Output: results.Output{Writer: &text, Columns: []string{"puzzle", "solution", "line"}},
	})
	must(b, err)
	rows, out := summary.Records, results.Output{Writer: io.Discard}
	for _, job := range []struct {
		name string
		run  func(context.Context, datasets.Source) error
	}{
		{"solve", func(ctx context.Context, in datasets.Source) error {
			return onlyError(pipeline.Solve(ctx, pipeline.Config{Source: in, Output: out}))
		}},
		{"select", func(ctx context.Context, in datasets.Source) error {
			return onlyError(filter.Run(ctx, filter.Config{Source: in, Output: out, Where: "line >= 2000"}))
		}},
		{"dedup-by-solution", func(ctx context.Context, in datasets.Source) error {
			return onlyError(dedup.Run(ctx, dedup.Config{Source: in, Output: out, BySolution: true}))
		}},
		{"split", func(ctx context.Context, in datasets.Source) error {
			parts := []split.Part{{Output: out, Share: 0.9}, {Output: results.Output{Path: os.DevNull}, Share: 0.1}}
			return onlyError(split.Run(ctx, split.Config{Source: in, Parts: parts}))
		}},
		{"generate", func(ctx context.Context, _ datasets.Source) error {
			return onlyError(generate.Run(ctx, generate.Config{Count: rows, Output: out}))
		}},
		{"repair-minimal", func(ctx context.Context, in datasets.Source) error {
			return onlyError(repair.Run(ctx, repair.Config{Source: in, Output: out, Minimal: true}))
		}},
		{"solve-all", func(ctx context.Context, _ datasets.Source) error {
			// Each row is a solution of a puzzle with 148,357,268, from Peter Norvig's essay.
			in := datasets.Source{Files: []string{".....6....59.....82....8....45........3........6..3.54...325..6.................."}}
			return onlyError(pipeline.Solve(ctx, pipeline.Config{Source: in, Output: out, All: true, Search: solver.Options{Limit: rows}}))
		}},
	} {
		b.Run(job.name, func(b *testing.B) {
			for b.Loop() {
				must(b, job.run(b.Context(), datasets.Source{Reader: bytes.NewReader(text.Bytes())}))
			}
			b.ReportMetric(float64(rows)*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
