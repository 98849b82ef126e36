package explain_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/explain"
	"github.com/gridmill/gridmill/pipeline/filter"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

const (
	// inkala is Arto Inkala's puzzle of 2012.
	inkala     = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	unsolvable = "1...5.2.9..7.......6.......2...........5.1..2....2.39.3.4.9...15...1...3...8...4."
)

type row struct {
	Puzzle, Status, Solution, Text string
	Events                         []event
}

func (e *event) UnmarshalJSON(data []byte) error {
	type plain event
	*e = event{Cell: -1, Digit: -1, Depth: -1}
	return json.Unmarshal(data, (*plain)(e))
}

func rowsIn(t runtest.T, text io.Reader) (rows []row) {
	for decoder := json.NewDecoder(text); decoder.More(); {
		var r row
		runtest.Must(t, decoder.Decode(&r))
		rows = append(rows, r)
	}
	return rows
}

func traced(t runtest.T, config explain.Config, puzzles ...string) []row {
	var text bytes.Buffer
	config.Source.Reader = strings.NewReader(strings.Join(puzzles, "\n"))
	config.Output.Writer = &text
	_, err := explain.Traces(context.Background(), config)
	runtest.Must(t, err)
	return rowsIn(t, &text)
}

func wantSound(t runtest.T, r row) {
	solution, err := replay(r.Puzzle, r.Events)
	if err != nil || solution != r.Solution {
		t.Fatal(r.Puzzle, "is", r.Status, "and its events lead to", solution, err)
	}
}

// spoiled returns a sample with a few cells changed, so that it may have any number of solutions.
func spoiled(random *rand.Rand, puzzles []solver.Grid) solver.Grid {
	puzzle := puzzles[random.IntN(len(puzzles))]
	for range random.IntN(12) {
		changed := puzzle
		changed[random.IntN(solver.NumCells)] = uint8(max(0, random.IntN(15)-5))
		if _, clash := changed.Clash(); !clash {
			puzzle = changed
		}
	}
	return puzzle
}

func TestEveryEventIsTrue(t *testing.T) {
	puzzles, seen := samples.Puzzles(), map[string]bool{}
	testkit.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		sample := puzzles[random.IntN(len(puzzles))].String()
		rows := slices.Concat(
			traced(t, explain.Config{Method: "human"}, sample),
			traced(t, explain.Config{}, sample, spoiled(random, puzzles).String()),
		)
		for _, r := range rows {
			wantSound(t, r)
			seen[r.Status] = true
			for _, e := range r.Events {
				seen[e.Kind], seen[e.Technique] = true, true
			}
		}
	})
	const wanted = "unique multiple unsolvable place remove guess dead-end back solved " +
		"naked-single hidden-single-line hidden-pair pointing direct-pointing forcing-chain"
	for _, word := range strings.Fields(wanted) {
		if !seen[word] {
			t.Error("no trace had", word)
		}
	}
}

func TestLongSearchesAreTrue(t *testing.T) {
	for _, r := range traced(t, explain.Config{MaxSteps: 5000}, inkala, unsolvable, solver.Grid{}.String()) {
		wantSound(t, r)
	}
}

func TestTheRefereeSeesAFalseEvent(t *testing.T) {
	r := traced(t, explain.Config{MaxSteps: 5000}, inkala)[0]
	for _, kind := range []string{"place", "guess", "dead-end", "back", "solved"} {
		i := slices.IndexFunc(r.Events, func(e event) bool { return e.Kind == kind })
		if _, err := replay(inkala, slices.Delete(slices.Clone(r.Events), i, i+1)); err == nil {
			t.Error("the events pass without the first", kind)
		}
	}
	for _, e := range []event{{"remove", "naked-pair", 1, 2, 0}, {"remove", "x-wing", 1, 1, 0}} {
		if (&referee{position: pencilled(inkala)}).take(e) {
			t.Error("the referee takes", e)
		}
	}
}

// The text is that of one puzzle, up to its first solution, without drawings or padding.
func TestTextIsThatOfOnePuzzle(t *testing.T) {
	drawing := regexp.MustCompile(`(?m)^ *(\+-.*|\|.*\||\(\* marks.*)\n`)
	for _, method := range []string{"matching", "human"} {
		for _, puzzle := range samples.Puzzles()[:30] {
			var text bytes.Buffer
			config := explain.Config{Method: method, Search: solver.Options{Limit: 1}}
			got := traced(t, config, puzzle.String())[0].Text
			config.Source.Files, config.Output.Writer = []string{puzzle.String()}, &text
			_, err := explain.Run(t.Context(), config)
			runtest.Must(t, err)
			want := strings.Split(drawing.ReplaceAllString(text.String(), ""), "\n\n")[0]
			if !slices.Equal(strings.Fields(got), strings.Fields(want)) {
				t.Fatalf("the trace of %s reads\n%s\nwant\n%s", puzzle, got, want)
			}
		}
	}
}

func TestATraceIsWholeOrEmpty(t *testing.T) {
	const solvedAt = 1653
	for maxSteps, whole := range map[int64]bool{solvedAt: true, solvedAt - 1: false} {
		r := traced(t, explain.Config{MaxSteps: maxSteps}, inkala)[0]
		if (r.Events != nil) != whole || (r.Text != "") != whole || r.Solution == "" {
			t.Errorf("under %d steps: %d events, %d bytes of text", maxSteps, len(r.Events), len(r.Text))
		}
	}
}

func TestParquetHoldsTheSameRows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "traces.parquet")
	puzzles := []string{inkala} // whose trace is left empty
	for _, puzzle := range samples.Puzzles()[:20] {
		puzzles = append(puzzles, puzzle.String())
	}
	traced(t, explain.Config{Output: results.Output{Path: path}}, puzzles...)
	var text bytes.Buffer
	_, err := filter.Run(t.Context(), filter.Config{
		Source: datasets.Source{Files: []string{path}},
		Output: results.Output{Writer: &text, Format: "jsonl"},
	})
	runtest.Must(t, err)
	if !reflect.DeepEqual(rowsIn(t, &text), traced(t, explain.Config{}, puzzles...)) {
		t.Error("the rows differ")
	}
}

func TestResumingGivesTheSameFile(t *testing.T) {
	t.Chdir(t.TempDir())
	runtest.Write(t, "in.csv", runtest.CSV(300))
	config := explain.Config{
		Source: datasets.Source{Files: []string{"in.csv"}}, Output: results.Output{Path: "whole.jsonl"},
		Method: "human", MaxSteps: 60, Keep: []string{"id"}, Workers: 1, CheckpointEvery: time.Nanosecond,
	}
	whole, err := explain.Traces(t.Context(), config)
	runtest.Must(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	config.Output.Path, config.Resume = "parts.jsonl", true
	config.Source.Progress = func(records int64, _ float64) {
		if records > 20 {
			cancel()
		}
	}
	if _, err := explain.Traces(ctx, config); err == nil {
		t.Fatal("the run was not interrupted")
	}
	other := config
	other.MaxSteps++
	if _, err := explain.Traces(t.Context(), other); err == nil {
		t.Error("it resumed under another bound")
	}
	resumed, err := explain.Traces(t.Context(), config)
	runtest.Must(t, err)
	if runtest.Read(t, "parts.jsonl") != runtest.Read(t, "whole.jsonl") {
		t.Error("the rows differ")
	}
	if whole.LeftEmpty == 0 || resumed.LeftEmpty != whole.LeftEmpty {
		t.Errorf("%d traces were left empty, and %d in one run", resumed.LeftEmpty, whole.LeftEmpty)
	}
}

// BenchmarkTraces runs the human method and rate with the steps column in turn. It
// reports the ratio of their times, which should be under 3.
func BenchmarkTraces(b *testing.B) {
	for _, name := range []string{"kaggle.csv", "17-clue.txt", "random-minimal.txt", "top1465.txt"} {
		b.Run(name, func(b *testing.B) {
			source := datasets.Source{Files: []string{testkit.Shared(b, "corpus/"+name)}}
			steps := results.Output{Path: os.DevNull, Columns: []string{"steps"}}
			traces := results.Output{Path: os.DevNull}
			var rating, tracing time.Duration
			for b.Loop() {
				start := time.Now()
				_, err := pipeline.Rate(b.Context(), pipeline.Config{Source: source, Output: steps})
				runtest.Must(b, err)
				rated := time.Now()
				_, err = explain.Traces(b.Context(), explain.Config{Source: source, Output: traces, Method: "human"})
				runtest.Must(b, err)
				rating, tracing = rating+rated.Sub(start), tracing+time.Since(rated)
			}
			b.ReportMetric(float64(tracing)/float64(rating), "times-rate")
		})
	}
}
