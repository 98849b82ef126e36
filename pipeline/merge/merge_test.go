package merge_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/pipeline/merge"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

var timeless = []string{"file", "line", "puzzle", "solution", "status", "solutions", "guesses", "clues"}

// An outcome is what a run leaves, its times aside.
type outcome struct {
	Rows     string
	Totals   runtest.Totals
	Warnings []string
}

func (o *outcome) warn(message string) { o.Warnings = append(o.Warnings, message) }

// solveShard writes one part, whose name ends as that of config's output.
func solveShard(t testing.TB, config pipeline.Config, index, count int) (string, error) {
	config.Source.Shard = datasets.Shard{Index: index, Count: count}
	config.Output.Path = fmt.Sprintf("part-%d-%s", index, config.Output.Path)
	_, err := pipeline.Solve(t.Context(), config)
	return config.Output.Path, err
}

func solveShards(t testing.TB, config pipeline.Config, count int) (parts []string, err error) {
	parts = make([]string, count)
	for i := 0; i < count && err == nil; i++ {
		parts[i], err = solveShard(t, config, i, count)
	}
	return parts, err
}

// wantAsSingle merges the parts, and compares that with a single run of config.
func wantAsSingle(t *testing.T, report runtest.T, config pipeline.Config, parts []string) {
	report.Helper()
	var got, want outcome
	merged, err := merge.Run(t.Context(), merge.Config{Parts: parts, Path: "merged-" + config.Output.Path, Warn: got.warn})
	runtest.Must(report, err)
	got.Rows, got.Totals = runtest.Read(report, "merged-"+config.Output.Path), runtest.TotalsOf(merged.Solve)

	config.Source.Warn = want.warn
	single, err := pipeline.Solve(t.Context(), config)
	runtest.Must(report, err)
	want.Rows, want.Totals = runtest.Read(report, config.Output.Path), runtest.TotalsOf(single)
	if diff := cmp.Diff(want, got); diff != "" {
		report.Fatal("-single +merged:\n" + diff)
	}

	var places strings.Builder
	config.Output, config.Keep, config.Only = results.Output{Writer: &places, Format: "jsonl", Columns: timeless[:3]}, nil, nil
	_, err = pipeline.Solve(t.Context(), config)
	runtest.Must(report, err)
	for _, slow := range merged.Solve.Slowest {
		file, _ := json.Marshal(slow.File)
		if !strings.Contains(places.String(), fmt.Sprintf(`{"file":%s,"line":%d,"puzzle":"%s"}`, file, slow.Line, slow.Puzzle.String())) {
			report.Fatal("the slow puzzle is not at ", slow.File, slow.Line)
		}
	}
	if len(merged.Solve.Slowest) != len(single.Slowest) {
		report.Fatal("slowest: ", merged.Solve.Slowest)
	}
}

// drawCount draws a number of shards that is at times above that of the rows.
func drawCount(t *rapid.T) int {
	return rapid.SampledFrom([]int{2, 3, 1, 4, 5, 13}).Draw(t, "shards")
}

func isUnsplittable(files []string, err error) bool {
	return err != nil && len(files) == 1 && strings.Contains(err.Error(), "cannot be cut into shards")
}

func TestMergedShardsEqualASingleRun(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Sample(t, 25, func(rt *rapid.T) {
		columns := rapid.Permutation(timeless).Draw(rt, "columns")
		config := pipeline.Config{
			Source: datasets.Source{Files: drawFiles(rt)},
			Output: results.Output{
				Path:     rapid.SampledFrom([]string{"out.csv", "out.tsv", "out.jsonl", "out.json", "out.csv.gz", "out.jsonl.zst"}).Draw(rt, "output"),
				Columns:  columns[rapid.IntRange(0, len(columns)-1).Draw(rt, "dropped"):],
				NoHeader: rapid.Bool().Draw(rt, "no header"),
			},
			Keep:    rapid.SampledFrom([][]string{{"all"}, nil, {"1"}}).Draw(rt, "keep"),
			Only:    rapid.SampledFrom([][]solver.Status{nil, nil, {solver.Multiple, solver.Malformed}}).Draw(rt, "only"),
			Workers: 1, Solver: "bitmask",
		}
		parts, err := solveShards(t, config, drawCount(rt))
		if isUnsplittable(config.Source.Files, err) {
			rt.Skip(err)
		}
		runtest.Must(rt, err)
		wantAsSingle(t, rt, config, rapid.Permutation(parts).Draw(rt, "order"))
	})
}

// sharded starts a fresh folder, and solves in.csv there in three shards.
func sharded(t *testing.T, text, output string) (pipeline.Config, []string) {
	t.Chdir(t.TempDir())
	runtest.Write(t, "in.csv", text)
	runtest.Must(t, os.Chtimes("in.csv", time.Time{}, time.Unix(1e9, 0)))
	config := pipeline.Config{
		Source: datasets.Source{Files: []string{"in.csv"}},
		Output: results.Output{Path: output, Columns: timeless},
	}
	parts, err := solveShards(t, config, 3)
	runtest.Must(t, err)
	return config, parts
}

// With as many shards as bytes, one starts at every place in a line end, a
// header and a comment.
func TestShardsMayStartAnywhere(t *testing.T) {
	text := "\ufeff# title\r\n" + strings.ReplaceAll(runtest.CSV(2), "\n", "\r\n") + "\r\n# end"
	config, _ := sharded(t, text, "out.csv")
	config.Solver, config.Workers = "bitmask", 1
	parts, err := solveShards(t, config, len(text)+5)
	runtest.Must(t, err)
	wantAsSingle(t, t, config, parts)
}

func TestPatternMayMatchManifestsToo(t *testing.T) {
	config, _ := sharded(t, runtest.CSV(100), "out.csv")
	for _, pattern := range []string{"part-*", "part-*.manifest"} {
		names, err := filepath.Glob(pattern)
		runtest.Must(t, err)
		wantAsSingle(t, t, config, names)
	}
}

func TestShardsMayReadCopies(t *testing.T) {
	for _, output := range []string{"out.csv", "out.jsonl"} {
		config, parts := sharded(t, runtest.CSV(2000), output)
		elsewhere := config
		elsewhere.Source.Files = []string{"copy, 2.csv"}
		runtest.Write(t, "copy, 2.csv", runtest.CSV(2000))
		_, err := solveShard(t, elsewhere, 1, 3)
		runtest.Must(t, err)
		wantAsSingle(t, t, config, parts)

		var got outcome
		runtest.Must(t, os.Remove("in.csv"), os.Remove("copy, 2.csv"))
		_, err = merge.Run(t.Context(), merge.Config{Parts: parts, Path: output, Warn: got.warn})
		if err != nil || !strings.Contains(got.Warnings[0], "none is here to compare in full") {
			t.Errorf("without the input: %v, %q", err, got.Warnings)
		}
	}
}

func TestMergeRefusesByName(t *testing.T) {
	const first, middle = "part-0-out.csv", "part-1-out.csv"
	type setup struct {
		*testing.T
		config pipeline.Config
		merge  merge.Config
	}
	again := func(s *setup, index, count int) {
		_, err := solveShard(s, s.config, index, count)
		runtest.Must(s, err)
	}
	for want, spoil := range map[string]func(*setup){
		"shard 0/3 is missing":           func(s *setup) { s.merge.Parts = s.merge.Parts[1:] },
		"shards 1/3, 2/3 are missing":    func(s *setup) { s.merge.Parts = s.merge.Parts[:1] },
		"shard 1/3 is given twice":       func(s *setup) { s.merge.Parts = append(s.merge.Parts, middle) },
		middle + " is missing":           func(s *setup) { runtest.Must(s, os.Remove(middle)) },
		middle + " is unfinished":        func(s *setup) { runtest.Must(s, os.Rename(middle, middle+".partial")) },
		middle + " has no manifest":      func(s *setup) { runtest.Must(s, os.Remove(middle+".manifest")) },
		middle + " is damaged (it has 9": func(s *setup) { runtest.Must(s, os.Truncate(middle, 9)) },
		middle + " is damaged (it does":  func(s *setup) { runtest.Edit(s, middle, "unique", "UNIQUE") },
		middle + " is damaged (it does ": func(s *setup) { runtest.Edit(s, middle, "unique", `"nique`) },
		middle + ".manifest: damaged":    func(s *setup) { runtest.Edit(s, middle+".manifest", `"lines": `, `"lines": 1`) },
		"manifest version 2 is newer":    func(s *setup) { runtest.Edit(s, middle+".manifest", `"version": 1`, `"version": 2`) },

		first + " is from another run than ": func(s *setup) { s.config.Search.Limit = 1; again(s, 0, 3) },
		"it had Limit 1, not Limit 2":        func(s *setup) { s.config.Search.Limit = 1; again(s, 1, 3) },
		"it is one of 4 shards, not 3":       func(s *setup) { again(s, 1, 4) },
		"it read a different in.csv (2,":     func(s *setup) { runtest.Edit(s, "in.csv", "row9,", ","); again(s, 1, 3) },
		"in.csv (the same size, but other":   func(s *setup) { runtest.Edit(s, "in.csv", "row1,", "ROW1,"); again(s, 1, 3) },
		// This edit lies between two samples.
		first + " is from another run: it read other content": func(s *setup) { runtest.Edit(s, "in.csv", "row90,", "ROW90,"); again(s, 1, 3) },

		"merge does not convert it to jsonl":    func(s *setup) { s.merge.Path = "out.jsonl" },
		"in.csv is both an input and an output": func(s *setup) { s.merge.Path = "in.csv" },
		first + " is both":                      func(s *setup) { s.merge.Path = first },
	} {
		t.Run(want, func(t *testing.T) {
			rows := 30
			if strings.Contains(want, "other content") {
				rows = 2000 // more than the samples cover
			}
			config, parts := sharded(t, runtest.CSV(rows), "out.csv")
			s := &setup{t, config, merge.Config{Parts: parts, Path: "out.csv"}}
			spoil(s)
			before := runtest.Folder(t)
			if _, err := merge.Run(t.Context(), s.merge); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v", err)
			}
			if after := runtest.Folder(t); after != before {
				t.Errorf("the folder held %s, and now %s", before, after)
			}
		})
	}
}

// The head of this file does not show that a record can take several lines.
func TestRecordAcrossABorderIsReadOnce(t *testing.T) {
	half := runtest.CSV(1000)
	_, body, _ := strings.Cut(half, "\n")
	config, _ := sharded(t, half+`"`+strings.Repeat("a long, long remark\n", 9)+`",`+sample[0].String()+"\n"+body, "out.csv")
	config.Keep = []string{"id"}
	parts, err := solveShards(t, config, 2)
	runtest.Must(t, err)
	wantAsSingle(t, t, config, parts)
	if first := runtest.Read(t, parts[0]); !strings.HasSuffix(first, "remark\n\"\n") {
		t.Errorf("the first shard ends in %q", first[len(first)-50:])
	}
}

// Two copies that are out of reach differ in where a record starts.
func TestShardsThatDoNotMeetAreRefused(t *testing.T) {
	text := runtest.CSV(2000)
	config, _ := sharded(t, text, "out.csv")
	parts, err := solveShards(t, config, 2)
	runtest.Must(t, err)
	border := len(text) / 2
	runtest.Write(t, "in.csv", text[:border]+"\n"+text[border+1:])
	_, err = solveShard(t, config, 1, 2)
	runtest.Must(t, err, os.Remove("in.csv"))
	_, err = merge.Run(t.Context(), merge.Config{Parts: parts, Path: "out.csv"})
	if err == nil || !strings.Contains(err.Error(), "part-1-out.csv starts at byte") {
		t.Errorf("got %v", err)
	}
}

// testdata/manifest-vN holds shards that were written under that version.
func TestMergesEveryVersion(t *testing.T) {
	for _, version := range []string{"v1"} {
		folder := filepath.Join("testdata", "manifest-"+version)
		var rows, found strings.Builder
		solve, err := merge.Run(t.Context(), merge.Config{Parts: []string{folder + "/solve-0.csv", folder + "/solve-1.csv"}, Writer: &rows})
		runtest.Must(t, err)
		check, err := merge.Run(t.Context(), merge.Config{Parts: []string{folder + "/check-0.txt", folder + "/check-1.txt"}, Writer: &found})
		runtest.Must(t, err)

		// Each id holds the line of its record.
		lines := strings.Split(strings.TrimSpace(rows.String()), "\n")
		for i, row := range lines[1:] {
			if !strings.HasPrefix(row, fmt.Sprint(i+2, ",")) || !strings.HasSuffix(row, fmt.Sprint(",row", i+2)) {
				t.Errorf("%s: line %d is %s", version, i+2, row)
			}
		}
		places := regexp.MustCompile(`(?m)^\S+ [a-z]+:`).FindAllString(found.String(), -1)
		got := fmt.Sprint(len(lines), " lines; ", solve.Solve.Statuses, "; ", check.Check.Verdict(), "; ", places)
		const want = "31 lines; 28 unique, 1 multiple, 1 malformed; 2 findings: 1 malformed, 1 multiple; [in.csv:23: malformed: in.csv:29: multiple:]"
		if got != want {
			t.Errorf("%s: got %s", version, got)
		}
	}
}
