package merge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/check"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
)

func checkShards(t *testing.T, config check.Config, count int) (parts []string, err error) {
	for i := 0; i < count && err == nil; i++ {
		shard := config
		shard.Source.Shard = datasets.Shard{Index: i, Count: count}
		shard.Output.Path = fmt.Sprintf("part-%d-%s", i, config.Output.Path)
		_, err = check.Run(t.Context(), shard)
		parts = append(parts, shard.Output.Path)
	}
	return parts, err
}

// wantAsSingleCheck merges the parts, and compares that with a single run of config.
func wantAsSingleCheck(t *testing.T, report runtest.T, config check.Config, parts []string) *findings.Summary {
	report.Helper()
	var got, want outcome
	merged, err := merge.Run(t.Context(), merge.Config{Parts: parts, Path: "merged-" + config.Output.Path, Warn: got.warn})
	runtest.Must(report, err)
	got.Rows, got.Totals = runtest.Read(report, "merged-"+config.Output.Path), runtest.TotalsOf(&merged.Check.Run)

	config.Source.Warn = want.warn
	single, err := check.Run(t.Context(), config)
	runtest.Must(report, err)
	want.Rows, want.Totals = runtest.Read(report, config.Output.Path), runtest.TotalsOf(&single.Run)
	if diff := cmp.Diff(want, got) + cmp.Diff(single.Tally, merged.Check.Tally); diff != "" {
		report.Fatal("-single +merged:\n" + diff)
	}
	return merged.Check
}

func TestMergedChecksEqualASingleCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Sample(t, 25, func(rt *rapid.T) {
		config := check.Config{
			Source:      datasets.Source{Files: drawFiles(rt)},
			Output:      results.Output{Path: rapid.SampledFrom([]string{"out.txt", "out.jsonl", "out.txt.gz"}).Draw(rt, "output")},
			MaxFindings: rapid.SampledFrom([]int64{0, 0, -1, 1, 9}).Draw(rt, "max findings"),
			CrossCheck:  rapid.SampledFrom([]string{"", "", "", "dlx"}).Draw(rt, "cross-check"),
			Require:     rapid.SampledFrom([][]string{nil, {"clues > 24", "status = unique"}}).Draw(rt, "require"),
			Workers:     1, Solver: "bitmask",
		}
		parts, err := checkShards(t, config, drawCount(rt))
		if isUnsplittable(config.Source.Files, err) {
			rt.Skip(err)
		}
		runtest.Must(rt, err)
		wantAsSingleCheck(t, rt, config, parts)
	})
}

// Half the answers are right, all of them in the first shard.
func TestMergeJudgesTheWholeAccuracy(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "puzzle,answer\n"
	for i, puzzle := range sample[:40] {
		answer := solved(t, puzzle)
		if i >= 20 {
			answer = solved(t, sample[0])
		}
		text += puzzle.String() + "," + answer.String() + "\n"
	}
	name := `a:1: "b".csv`
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Skip("needs a colon in a file's name:", err)
	}
	for accuracy, want := range map[float64]string{0.5: "no findings", 0.6: "1 low-accuracy", 1: "20 wrong-prediction"} {
		config := check.Config{
			Source: datasets.Source{Files: []string{name}}, Output: results.Output{Path: "out.txt"},
			Predictions: "answer", MinAccuracy: accuracy, Minimal: true,
		}
		parts, err := checkShards(t, config, 2)
		runtest.Must(t, err)
		if got := wantAsSingleCheck(t, t, config, parts).Verdict(); !strings.HasSuffix(got, want) {
			t.Errorf("at %v: %s", accuracy, got)
		}
	}
}

// Each shard holds the answers to the other's puzzles, and neither can tell.
func TestMergeRefusesAnswersOutOfOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "puzzle,answer\n"
	for i, puzzle := range sample[:40] {
		text += puzzle.String() + "," + solved(t, sample[39-i]).String() + "\n"
	}
	runtest.Write(t, "in.csv", text)
	config := check.Config{Source: datasets.Source{Files: []string{"in.csv"}}, Output: results.Output{Path: "out.txt"}, Predictions: "answer"}
	parts, err := checkShards(t, config, 2)
	runtest.Must(t, err)
	_, err = merge.Run(t.Context(), merge.Config{Parts: parts, Path: "merged.txt"})
	if _, absent := os.Stat("merged.txt"); err == nil || !strings.Contains(err.Error(), "out of order") || absent == nil {
		t.Errorf("got %v, and for the output %v", err, absent)
	}
}
