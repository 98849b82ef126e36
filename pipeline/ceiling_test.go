package pipeline_test

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/outfile"
	"github.com/gridmill/gridmill/internal/stored"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// The reader and the writer are one goroutine each, so their rates bound a run
// however many workers it has. These benchmarks measure them on files.

const (
	ceilingRows  = 1_000_000
	ceilingBlock = 1000
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// ceilingInput writes a million rows of puzzle and solution, as Kaggle's sets have.
func ceilingInput(b *testing.B) datasets.Source {
	var rows bytes.Buffer
	_, err := pipeline.Solve(b.Context(), pipeline.Config{
		Source: datasets.Source{Reader: samples.Open()},
		Output: results.Output{Writer: &rows, Columns: []string{"puzzle", "solution"}, NoHeader: true},
	})
	must(b, err)
	path := filepath.Join(b.TempDir(), "in.csv")
	must(b, os.WriteFile(path, bytes.Repeat(rows.Bytes(), ceilingRows/len(samples.Puzzles())), 0o600))
	return datasets.Source{Files: []string{path}}
}

// measureRows times run, which handles a million rows and may write them to out.
func measureRows(b *testing.B, run func(out string)) {
	folder := b.TempDir()
	for b.Loop() {
		run(filepath.Join(folder, "out.csv"))
		b.StopTimer()
		must(b, os.RemoveAll(filepath.Join(folder, "out.csv")))
		b.StartTimer()
	}
	b.ReportMetric(float64(b.N)*ceilingRows/b.Elapsed().Seconds(), "rows/s")
}

func BenchmarkCeilingReader(b *testing.B) {
	source := ceilingInput(b)
	measureRows(b, func(string) {
		stream, err := input.Open(b.Context(), source)
		must(b, err)
		defer stream.Close()
		for block := new(input.Block); err == nil; {
			err = stream.Read(b.Context(), block, ceilingBlock)
		}
		if err != io.EOF { //nolint:errorlint // Read returns it bare
			b.Fatal(err)
		}
	})
}

func BenchmarkCeilingWriter(b *testing.B) {
	var block bytes.Buffer
	summary, err := pipeline.Solve(b.Context(), pipeline.Config{
		Source: datasets.Source{Reader: samples.Open()},
		Output: results.Output{Writer: &block, NoHeader: true},
	})
	must(b, err)
	measureRows(b, func(out string) {
		file, err := outfile.Create(b.Context(), out, nil)
		must(b, err)
		s, err := sink.Continue(file, out, output.Frame{}, 0, new(stored.Digest)) // with a checksum, for checkpoints
		must(b, err)
		for tally := new(results.Tally); tally.Records < ceilingRows; tally.Merge(&summary.Tally) {
			must(b, s.WriteText(block.Bytes(), int(summary.Records)))
		}
		must(b, sink.Close(nil, s))
	})
}

// An idler hands every puzzle back as its own solution, so that a run measures
// all but the solver.
type idler struct{}

func (idler) Solve(_ context.Context, feed solver.Feed) error {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		for i := range batch.Puzzles {
			batch.Results[i] = solver.Result{Solution: batch.Puzzles[i], Status: solver.Unique, Solutions: 1, Time: 100}
		}
		feed.Done(batch)
	}
	return nil
}

func BenchmarkCeilingWholeRun(b *testing.B) {
	registry.Register(registry.Variant{Name: "idler", New: func(solver.Options) solver.Solver { return idler{} }})
	source := ceilingInput(b)
	measureRows(b, func(out string) {
		_, err := pipeline.Solve(b.Context(), pipeline.Config{Source: source, Output: results.Output{Path: out}, Solver: "idler"})
		must(b, err)
	})
}
