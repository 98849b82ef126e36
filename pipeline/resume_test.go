package pipeline_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/journal"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/output"
	"github.com/gridmill/gridmill/solver"
)

const longRunRows = 2000

// longRun starts a fresh folder that holds in.csv, and returns a config for it.
func longRun(t *testing.T) pipeline.Config {
	t.Chdir(t.TempDir())
	runtest.Write(t, "in.csv", runtest.CSV(longRunRows))
	return pipeline.Config{
		Source:  datasets.Source{Files: []string{"in.csv"}},
		Output:  results.Output{Path: "out.csv", Columns: append([]string{"file", "line"}, timeless...)},
		Workers: 1, Resume: true, CheckpointEvery: time.Hour,
	}
}

// An outcome is what a run leaves, its times aside.
type outcome struct {
	Rows     string
	Totals   runtest.Totals
	Warnings []string
}

// finish runs config to its end. The notices are the warnings about the output.
func finish(t *testing.T, config pipeline.Config) (got outcome, notices string) {
	t.Helper()
	config.Source.Warn = func(message string) {
		if strings.Contains(message, config.Output.Path) {
			notices += message + "\n"
		} else {
			got.Warnings = append(got.Warnings, message)
		}
	}
	summary, err := pipeline.Solve(t.Context(), config)
	runtest.Must(t, err)
	for _, slow := range summary.Slowest {
		if !slices.Contains(config.Source.Files, slow.File) {
			t.Errorf("a slow puzzle is in %q", slow.File)
		}
	}
	got.Rows, got.Totals = runtest.Read(t, config.Output.Path), runtest.TotalsOf(summary)
	return got, notices
}

// wantAsUnbroken finishes config, and then runs it again from the start.
func wantAsUnbroken(t *testing.T, config pipeline.Config, notice string) {
	t.Helper()
	got, notices := finish(t, config)
	if !strings.Contains(notices, notice) || notice == "" && notices != "" {
		t.Errorf("the run says %q, want %q", notices, notice)
	}
	if folder := runtest.Folder(t); strings.Contains(folder, ".partial") || strings.Contains(folder, ".checkpoint") {
		t.Errorf("the run leaves %s", folder)
	}
	config.Resume = false
	want, _ := finish(t, config)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-unbroken +resumed:\n%s", diff)
	}
}

// midRun calls act, in the writer, once the run has done that many records.
func midRun(config pipeline.Config, records int64, act func()) pipeline.Config {
	acted := false
	config.Source.Progress = func(done int64, _ float64) {
		if done >= records && !acted {
			acted = true
			act()
		}
	}
	return config
}

// interrupt runs config for that many records, and some that are under way.
func interrupt(t *testing.T, config pipeline.Config, records int64) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := pipeline.Solve(ctx, midRun(config, records, cancel))
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), ".partial; the same command with Resume goes on") {
		t.Fatalf("the interrupted run returns %v", err)
	}
}

func TestResumedRunEqualsAnUnbrokenOne(t *testing.T) {
	var grids []byte
	for _, puzzle := range samples.Puzzles() {
		grids = append(output.DrawGrid(append(grids, "A title\n"...), &puzzle, nil), '\n')
	}
	for name, c := range map[string]struct {
		inputs, output string
		shard          datasets.Shard
		only           []solver.Status
	}{
		"plain":         {inputs: "in.csv", output: "out.csv"},
		"gzip to zstd":  {inputs: "in.csv.gz", output: "out.jsonl.zst"},
		"zstd to gzip":  {inputs: "in.csv.zst", output: "out.tsv.gz"},
		"many files":    {inputs: "few.csv few.csv.gz few.csv grids.txt few.csv", output: "out.csv"},
		"no rows":       {inputs: "in.csv", output: "out.jsonl", only: []solver.Status{solver.Undecided}},
		"one array":     {inputs: "in.csv", output: "out.json"},
		"packed array":  {inputs: "in.csv", output: "out.json.gz"},
		"grids":         {inputs: "grids.txt grids.txt", output: "out.grid"},
		"shard":         {inputs: "in.csv in.csv", output: "out.csv", shard: datasets.Shard{Index: 1, Count: 3}},
		"shard of many": {inputs: "in.csv few.csv.gz in.csv", output: "out.csv.gz", shard: datasets.Shard{Index: 1, Count: 3}},
	} {
		t.Run(name, func(t *testing.T) {
			config := longRun(t)
			for file, text := range map[string]string{
				"in.csv.gz": runtest.CSV(longRunRows), "in.csv.zst": runtest.CSV(longRunRows),
				"few.csv": runtest.CSV(40), "few.csv.gz": runtest.CSV(40), "grids.txt": string(grids),
			} {
				runtest.Write(t, file, text)
			}
			config.Source.Files, config.Source.Shard = strings.Fields(c.inputs), c.shard
			config.Output.Path, config.Only = c.output, c.only
			for _, records := range []int64{1, 20, 30} {
				interrupt(t, config, records)
			}
			config.Workers = 3
			wantAsUnbroken(t, config, "resuming "+c.output+" after ")
		})
	}
}

func TestResumeRefusesAndKeepsEverything(t *testing.T) {
	for want, spoil := range map[string]func(*testing.T, *pipeline.Config){
		"had --limit 2, not --limit 3":       func(_ *testing.T, c *pipeline.Config) { c.Search.Limit = 3 },
		"had no --max-guesses 9":             func(_ *testing.T, c *pipeline.Config) { c.Search.MaxGuesses = 9 },
		"had --solver lanes, not --solver d": func(_ *testing.T, c *pipeline.Config) { c.Solver = "dlx" },
		"had no --keep id":                   func(_ *testing.T, c *pipeline.Config) { c.Keep = []string{"id"} },
		"had no --only unique":               func(_ *testing.T, c *pipeline.Config) { c.Only = []solver.Status{solver.Unique} },
		"had no --no-header":                 func(_ *testing.T, c *pipeline.Config) { c.Output.NoHeader = true },
		"had --format csv, not --format tsv": func(_ *testing.T, c *pipeline.Config) { c.Output.Format = "tsv" },
		"had --columns file,line,":           func(_ *testing.T, c *pipeline.Config) { c.Output.Columns = nil },
		"had no --puzzle-column 2":           func(_ *testing.T, c *pipeline.Config) { c.Source.PuzzleColumn = "2" },
		"had no --shard 0/1":                 func(_ *testing.T, c *pipeline.Config) { c.Source.Shard.Count = 1 },
		"read 1 file, not 2":                 func(_ *testing.T, c *pipeline.Config) { c.Source.Files = []string{"in.csv", "in.csv"} },
		"read in.csv, not ./in.csv":          func(_ *testing.T, c *pipeline.Config) { c.Source.Files = []string{"./in.csv"} },

		"in.csv has changed (178,":          func(t *testing.T, _ *pipeline.Config) { runtest.Edit(t, "in.csv", "row900,", ",") },
		"in.csv has changed (the same size": func(t *testing.T, _ *pipeline.Config) { runtest.Edit(t, "in.csv", "row1,", "ROW1,") },
		"in.csv may have changed (it was modified at 2001-": func(t *testing.T, _ *pipeline.Config) {
			runtest.Edit(t, "in.csv", "row90,", "ROW90,") // between two samples
			runtest.Must(t, os.Chtimes("in.csv", time.Time{}, time.Unix(1e9, 0)))
		},

		"out.csv.checkpoint: damaged (it is not whole JSON)": func(t *testing.T, _ *pipeline.Config) {
			runtest.Must(t, os.Truncate("out.csv.checkpoint", 100))
		},
		"out.csv.checkpoint: damaged (it does not match": func(t *testing.T, _ *pipeline.Config) {
			runtest.Edit(t, "out.csv.checkpoint", `"offset":`, `"offset":1`)
		},
		"gridmill-checkpoint version 2 is newer": func(t *testing.T, _ *pipeline.Config) {
			runtest.Edit(t, "out.csv.checkpoint", `"version":1`, `"version":2`)
		},
		"out.csv.partial is damaged (it has 99 bytes": func(t *testing.T, _ *pipeline.Config) {
			runtest.Must(t, os.Truncate("out.csv.partial", 99))
		},
		"out.csv.partial is damaged (it does not match": func(t *testing.T, _ *pipeline.Config) {
			runtest.Edit(t, "out.csv.partial", "unique", "UNIQUE")
		},
	} {
		t.Run(want, func(t *testing.T) {
			config := longRun(t)
			interrupt(t, config, 30)
			spoil(t, &config)
			left := func() string { return runtest.Read(t, "out.csv.checkpoint") + runtest.Read(t, "out.csv.partial") }
			before := left()
			if _, err := pipeline.Solve(t.Context(), config); err == nil || !strings.Contains(advice.Message(err, advice.Flag), want) {
				t.Errorf("got %v", err)
			}
			if left() != before {
				t.Error("the refusal changed what the earlier run left")
			}
		})
	}
}

func TestRunStartsAfresh(t *testing.T) {
	t.Run("with nothing to resume", func(t *testing.T) {
		config := longRun(t)
		runtest.Write(t, "out.csv.partial", "from a run killed before its first checkpoint")
		wantAsUnbroken(t, config, "")
	})
	t.Run("if the rows were deleted", func(t *testing.T) {
		config := longRun(t)
		interrupt(t, config, 30)
		runtest.Must(t, os.Remove("out.csv.partial"))
		wantAsUnbroken(t, config, "out.csv.partial is gone: starting afresh")
	})
	t.Run("unless asked to resume", func(t *testing.T) {
		config := longRun(t)
		interrupt(t, config, 30)
		config.Resume, config.Search.Limit = false, 1
		wantAsUnbroken(t, midRun(config, 1, func() {
			if folder := runtest.Folder(t); strings.Contains(folder, "checkpoint") {
				t.Errorf("the new run leaves %s", folder)
			}
		}), "")
	})
}

// A power cut may keep a checkpoint but lose the rows before it, or the reverse.
func TestResumeGoesBackToTheSyncedCheckpoint(t *testing.T) {
	for _, lost := range []string{"out.csv.checkpoint", "out.csv.partial"} {
		t.Run(lost, func(t *testing.T) {
			config := longRun(t)
			config.CheckpointEvery = time.Nanosecond
			interrupt(t, config, 30)
			config.CheckpointEvery = time.Hour
			interrupt(t, config, 30)
			latest, err := journal.Checkpoint.Read("out.csv")
			runtest.Must(t, err)
			kept := map[string]int64{"out.csv.checkpoint": 0, "out.csv.partial": latest.Output.Size - 1}
			runtest.Must(t, os.Truncate(lost, kept[lost]))
			wantAsUnbroken(t, config, "went back to out.csv.checkpoint.synced, since "+lost)
		})
	}
}

func TestRunKilledAsItsOutputTakesItsNameIsNotRepeated(t *testing.T) {
	for _, rowsIn := range []string{"out.csv.partial", "out.csv"} {
		t.Run(rowsIn, func(t *testing.T) {
			config := longRun(t)
			interrupt(t, config, 30)
			// A folder in the way stops the run just before the rename.
			_, err := pipeline.Solve(t.Context(), midRun(config, 1, func() { _ = os.MkdirAll("out.csv/in the way", 0o700) }))
			if err == nil || !strings.Contains(err.Error(), "2,000 rows kept in out.csv.partial") {
				t.Fatalf("got %v", err)
			}
			runtest.Must(t, os.RemoveAll("out.csv"), os.Rename("out.csv.partial", rowsIn))
			wantAsUnbroken(t, config, "out.csv was already finished")
		})
	}
}

func TestFaultThatResumingCannotMendLeavesNothing(t *testing.T) {
	config := longRun(t)
	runtest.Write(t, "cut.csv.gz", runtest.CSV(20_000))
	info, err := os.Stat("cut.csv.gz")
	runtest.Must(t, err, os.Truncate("cut.csv.gz", info.Size()-9))
	config.Source.Files, config.CheckpointEvery = []string{"cut.csv.gz"}, time.Nanosecond
	checkpointed := false
	config = midRun(config, 100, func() { checkpointed = strings.Contains(runtest.Folder(t), "checkpoint") })
	if _, err := pipeline.Solve(t.Context(), config); err == nil || !checkpointed || runtest.Folder(t) != "cut.csv.gz in.csv" {
		t.Errorf("got %v, and the folder holds %s", err, runtest.Folder(t))
	}
}

func TestInputThatIsAwayForAWhileCanBeResumed(t *testing.T) {
	config := longRun(t)
	runtest.Write(t, "later.csv", runtest.CSV(10))
	config.Source.Files = append(config.Source.Files, "later.csv")
	_, err := pipeline.Solve(t.Context(), midRun(config, 1, func() { _ = os.Rename("later.csv", "away") }))
	if !errors.Is(err, os.ErrNotExist) {
		t.Fatalf("got %v", err)
	}
	runtest.Must(t, os.Rename("away", "later.csv"))
	wantAsUnbroken(t, config, "resuming out.csv after 2,000 records")
}

func TestSecondRunOfAnOutputIsRefused(t *testing.T) {
	config := longRun(t)
	interrupt(t, config, 30)
	var second error
	wantAsUnbroken(t, midRun(config, 50, func() { _, second = pipeline.Solve(t.Context(), config) }), "resuming")
	if second == nil || !strings.Contains(second.Error(), "another run is writing it") {
		t.Errorf("the second run returns %v", second)
	}
}

func TestSecondRunOfAShardWaitsAndFindsItFinished(t *testing.T) {
	config := longRun(t)
	config.Source.Shard = datasets.Shard{Index: 1, Count: 2}
	second, notices, done := config, make(chan string, 100), make(chan error)
	second.Source.Warn = func(message string) { notices <- message }
	var first string
	finish(t, midRun(config, 1, func() {
		go func() {
			_, err := pipeline.Solve(t.Context(), second)
			done <- err
		}()
		first = <-notices
	}))
	runtest.Must(t, <-done)
	if got := first + "; " + <-notices; got != "waiting for another run that is writing out.csv; out.csv was already finished" {
		t.Errorf("the second run says: %s", got)
	}
	wantAsUnbroken(t, config, "out.csv was already finished")
	config.Search.Limit = 1
	wantAsUnbroken(t, config, "")
}

// testdata/checkpoint-vN is a run that was interrupted under that version.
func TestResumesEveryVersion(t *testing.T) {
	for _, version := range []string{"v1"} {
		t.Run(version, func(t *testing.T) {
			folder := t.TempDir()
			runtest.Must(t, os.CopyFS(folder, os.DirFS("testdata/checkpoint-"+version)))
			t.Chdir(folder)
			runtest.Must(t, os.Chtimes("in.csv", time.Time{}, time.Unix(1e9, 0)))
			config := pipeline.Config{
				Source: datasets.Source{Files: []string{"in.csv"}},
				Output: results.Output{Path: "out.csv", Columns: []string{"line", "solution", "status"}},
				Solver: "dlx", Keep: []string{"id"}, Resume: true,
			}
			got, notices := finish(t, config)
			want, _ := finish(t, config)
			if notices != "resuming out.csv after 36 records\n" || got.Rows != want.Rows || got.Totals.Statuses != want.Totals.Statuses {
				t.Errorf("%s%v:\n%s", notices, got.Totals.Statuses, got.Rows)
			}
		})
	}
}

// testdata/checkpoint-strings is a run that was interrupted while it kept JSON's values as strings.
func TestRowsOfTwoRevisionsNeverShareAFile(t *testing.T) {
	folder := t.TempDir()
	runtest.Must(t, os.CopyFS(folder, os.DirFS("testdata/checkpoint-strings")))
	t.Chdir(folder)
	runtest.Must(t, os.Chtimes("in.jsonl", time.Time{}, time.Unix(1e9, 0)))
	config := pipeline.Config{
		Source: datasets.Source{Files: []string{"in.jsonl"}},
		Output: results.Output{Path: "out.jsonl", Columns: []string{"line", "status"}},
		Solver: "backtrack", Keep: []string{"id"}, Resume: true,
	}
	wantAsUnbroken(t, config, "wrote these columns otherwise: starting afresh")
}
