package merge_test

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

// easyRun writes a file of puzzles with half their cells given. They cost the
// least to solve, and so show any other cost at its largest.
func easyRun(b *testing.B, rows int) pipeline.Config {
	b.Chdir(b.TempDir())
	var text []byte
	for _, puzzle := range sample {
		solution := solved(b, puzzle)
		for cell := 0; cell < solver.NumCells; cell += 3 {
			puzzle[cell] = solution[cell]
		}
		text = append(puzzle.Append(text, '0'), '\n')
	}
	runtest.Must(b, os.WriteFile("in.txt", slices.Repeat(text, rows/len(sample)), 0o600))
	return pipeline.Config{Source: datasets.Source{Files: []string{"in.txt"}}, Output: results.Output{Path: "out.csv"}}
}

// seconds times a run. Its output is removed, or the next would pay for that.
func seconds(b *testing.B, config pipeline.Config) float64 {
	start := time.Now()
	_, err := pipeline.Solve(b.Context(), config)
	took := time.Since(start)
	runtest.Must(b, err, os.Remove(config.Output.Path))
	return took.Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkShardShare reports the time of the first, a middle and the last of
// eight shards, each over an eighth of the time of the whole file.
func BenchmarkShardShare(b *testing.B) {
	const count = 8
	config := easyRun(b, 4_000_000)
	ratios := map[int][]float64{}
	for b.Loop() {
		share := seconds(b, config) / count
		for _, index := range []int{0, count / 2, count - 1} {
			shard := config
			shard.Source.Shard = datasets.Shard{Index: index, Count: count}
			ratios[index] = append(ratios[index], seconds(b, shard)/share)
		}
	}
	for index := range ratios {
		b.ReportMetric(median(ratios[index]), fmt.Sprintf("shard%d/share", index))
	}
}

// BenchmarkCheckpoints reports the time of a run over that of one without
// checkpoints. The run lasts for several, and the two take turns to go first.
func BenchmarkCheckpoints(b *testing.B) {
	with := easyRun(b, 10_000_000)
	without := with
	without.CheckpointEvery = -1
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, (seconds(b, with)/seconds(b, without)+1/(seconds(b, without)/seconds(b, with)))/2)
	}
	b.ReportMetric(median(ratios), "with/without")
}

func BenchmarkMerge(b *testing.B) {
	const rows = 1_000_000
	parts, err := solveShards(b, easyRun(b, rows), 8)
	runtest.Must(b, err)
	for b.Loop() {
		_, err := merge.Run(b.Context(), merge.Config{Parts: parts, Path: "out.csv"})
		runtest.Must(b, err, os.Remove("out.csv"))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/rows, "ns/row")
}
