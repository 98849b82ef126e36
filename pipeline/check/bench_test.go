package check

import (
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results"
)

var discard = results.Output{Writer: io.Discard}

func TestCleanRowsAllocateNothing(t *testing.T) {
	full := sound()[0].solution.String()
	row := "." + full[1:] + "," + full + ",1," + full + "\n" // quick to solve
	baseline := save(t, solved(t, row, pipeline.Config{}))
	for name, config := range map[string]Config{
		"plain":       {},
		"counts":      {ExpectCount: "count", Predictions: "guess"},
		"cross-check": {Baseline: baseline, CrossCheck: "lanes-go", Sample: 10},
	} {
		allocations := func(rows int) float64 {
			config.Source.Reader = strings.NewReader("puzzle,solution,count,guess\n" + strings.Repeat(row, rows))
			config.Output, config.Workers = discard, 1
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if summary, err := Run(t.Context(), config); err != nil || !summary.Passed() {
				t.Fatal(summary, err)
			}
			runtime.ReadMemStats(&after)
			return float64(after.Mallocs - before.Mallocs)
		}
		// A block, of 16 rows at the least, may allocate a few times.
		const rows = 20000
		if perRow := (allocations(rows+2000) - allocations(2000)) / rows; perRow > .5 {
			t.Errorf("%s: %.2f allocations a row", name, perRow)
		}
	}
}

func TestFindingsOfSeveralSolutionsAllocateNothing(t *testing.T) {
	row := "123456789456789123789123456" + strings.Repeat(".", 54) + "\n"
	allocations := func(rows int) float64 {
		return testing.AllocsPerRun(1, func() {
			config := Config{Source: datasets.Source{Reader: strings.NewReader(strings.Repeat(row, rows))}, Output: discard, Workers: 1}
			if summary, err := Run(t.Context(), config); err != nil || summary.Total() != int64(rows) {
				t.Fatal(summary, err)
			}
		})
	}
	const rows = 10000
	if perRow := (allocations(rows+2000) - allocations(2000)) / rows; perRow > .5 {
		t.Errorf("%.2f allocations a row", perRow)
	}
}

// BenchmarkAgainstSolve runs check and solve on the same files. Solve's rows go
// nowhere, which favours it.
func BenchmarkAgainstSolve(b *testing.B) {
	for _, name := range []string{"sample", "kaggle.csv", "rrn-test.csv", "17-clue.txt", "multi-solution.txt"} {
		b.Run(name, func(b *testing.B) {
			source := benchSource(b, name)
			b.Run("job=solve", func(b *testing.B) {
				measure(b, func() (*results.Summary, error) {
					return pipeline.Solve(b.Context(), pipeline.Config{Source: source, Output: discard})
				})
			})
			b.Run("job=check", func(b *testing.B) { measureCheck(b, Config{Source: source}) })
		})
	}
}

func BenchmarkOptions(b *testing.B) {
	text := dataset(100_000, nil)
	source := datasets.Source{Files: []string{save(b, text)}}
	baseline := save(b, solved(b, text, pipeline.Config{}))
	b.Run("baseline", func(b *testing.B) { measureCheck(b, Config{Source: source, Baseline: baseline}) })
	b.Run("sample", func(b *testing.B) { measureCheck(b, Config{Source: source, CrossCheck: "dlx", Sample: 100}) })
	b.Run("predictions", func(b *testing.B) { measureCheck(b, Config{Source: source, Predictions: "solution"}) })
	b.Run("predictions-file", func(b *testing.B) { measureCheck(b, Config{Source: source, PredictionsFile: source.Files[0]}) })
	b.Run("minimal", func(b *testing.B) {
		measureCheck(b, Config{Source: datasets.Source{Files: []string{save(b, dataset(10_000, nil))}}, Minimal: true})
	})
}

// benchSource returns a file of some 200,000 rows, so that starting up does not count.
func benchSource(b *testing.B, name string) datasets.Source {
	const rows = 200_000
	if name == "sample" {
		return datasets.Source{Files: []string{save(b, dataset(rows, nil))}}
	}
	data, err := os.ReadFile(testkit.Shared(b, "corpus/"+name))
	if err != nil {
		b.Fatal(err)
	}
	text := strings.TrimSpace(string(data)) + "\n"
	_, rest, _ := strings.Cut(text, "\n")
	return datasets.Source{Files: []string{save(b, text+strings.Repeat(rest, rows/strings.Count(rest, "\n")-1))}}
}

func measureCheck(b *testing.B, config Config) {
	config.Output = discard
	measure(b, func() (*results.Summary, error) {
		summary, err := Run(b.Context(), config)
		if err != nil {
			return nil, err
		}
		return &summary.Run, nil
	})
}

func measure(b *testing.B, run func() (*results.Summary, error)) {
	b.ReportAllocs()
	var records int64
	for b.Loop() {
		summary, err := run()
		if err != nil {
			b.Fatal(err)
		}
		records += summary.Records
	}
	b.ReportMetric(float64(records)/b.Elapsed().Seconds(), "puzzles/s")
}
